# The shared library as the wheel carries it: one file, since a wheel holds no links.

set_property(TARGET charwire PROPERTY VERSION)
set_property(TARGET charwire PROPERTY SOVERSION)
install(TARGETS charwire LIBRARY DESTINATION charwire COMPONENT python RUNTIME DESTINATION charwire COMPONENT python)
