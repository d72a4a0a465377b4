<?xml version="1.0" encoding="ISO-8859-2"?>
<item>Żółty ręcznik kąpielowy z bawełny</item>
