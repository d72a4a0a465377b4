"""Prints a file of any encoding as UTF-8: python3 to_utf8.py ../sample.txt"""

import sys
from ctypes import CDLL, byref, c_char_p, c_int32, c_size_t, c_uint64, c_void_p, string_at
from pathlib import Path

ON_ERROR_STOP = 0

library = CDLL("libcharwire.so.1")
# Without these, ctypes would cut pointers and sizes down to an int.
for name, result, *parameters in [
    ("charwire_status_message", c_char_p, c_int32),
    ("charwire_text_decode", c_int32, c_char_p, c_size_t, c_void_p, c_int32, c_void_p),
    ("charwire_text_data", c_void_p, c_void_p),
    ("charwire_text_length", c_size_t, c_void_p),
    ("charwire_text_encoding", c_char_p, c_void_p),
    ("charwire_text_error_offset", c_uint64, c_void_p),
    ("charwire_text_free", None, c_void_p),
]:
    function = getattr(library, str(name))
    function.restype, function.argtypes = result, parameters


def decode(data: bytes) -> tuple[str, str | None]:
    """Returns the text and the encoding it was in, or raises ValueError."""
    text = c_void_p()
    status = library.charwire_text_decode(data, len(data), None, ON_ERROR_STOP, byref(text))
    try:
        if status != 0:
            offset = library.charwire_text_error_offset(text)
            raise ValueError(f"offset {offset}: {library.charwire_status_message(status).decode()}")
        utf8 = string_at(library.charwire_text_data(text), library.charwire_text_length(text))
        encoding = library.charwire_text_encoding(text)
        return utf8.decode(), encoding and encoding.decode()
    finally:
        library.charwire_text_free(text)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: to_utf8.py FILE")
    try:
        content, found = decode(Path(sys.argv[1]).read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print("encoding:", found or "none", file=sys.stderr)
    sys.stdout.buffer.write(content.encode())
