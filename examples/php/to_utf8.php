<?php
// Prints a file of any encoding as UTF-8: php to_utf8.php ../sample.txt

$declarations = file_get_contents(getenv("CHARWIRE_CDEF") ?: "/usr/local/include/charwire.cdef");
$library = FFI::cdef($declarations, "libcharwire.so.1");

/** Returns the text and the encoding it was in, or throws. */
function decode(FFI $library, string $bytes): array
{
    $text = $library->new("charwire_text *");
    $stop = $library->CHARWIRE_ON_ERROR_STOP;
    $status = $library->charwire_text_decode($bytes, strlen($bytes), null, $stop, FFI::addr($text));
    try {
        if ($status !== $library->CHARWIRE_OK) {
            $offset = $library->charwire_text_error_offset($text);
            throw new UnexpectedValueException("offset $offset: " . $library->charwire_status_message($status));
        }
        $content = FFI::string($library->charwire_text_data($text), $library->charwire_text_length($text));
        return [$content, $library->charwire_text_encoding($text)];
    } finally {
        $library->charwire_text_free($text);
    }
}

$bytes = file_get_contents($argv[1] ?? "php://stdin");
if ($bytes === false) {
    exit(1);
}
try {
    [$content, $encoding] = decode($library, $bytes);
} catch (UnexpectedValueException $error) {
    fwrite(STDERR, $error->getMessage() . "\n");
    exit(1);
}
fwrite(STDERR, "encoding: " . ($encoding ?? "none") . "\n");
echo $content;
