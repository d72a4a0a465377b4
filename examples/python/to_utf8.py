"""Prints a file of any encoding as UTF-8, through cffi: python3 to_utf8.py ../sample.txt

This shows the C API. Python programs have the package `charwire`.
"""

import os
import sys
from pathlib import Path

from cffi import FFI

ffi = FFI()
ffi.cdef(Path(os.environ.get("CHARWIRE_CDEF", "/usr/local/include/charwire.cdef")).read_text())
library = ffi.dlopen("libcharwire.so.1")


def decode(data: bytes) -> tuple[str, str]:
    """Returns the text and the encoding it was in, or raises ValueError."""
    out = ffi.new("charwire_text **")
    status = library.charwire_text_decode(data, len(data), ffi.NULL, library.CHARWIRE_ON_ERROR_STOP, out)
    text = out[0]
    try:
        if status != library.CHARWIRE_OK:
            offset = library.charwire_text_error_offset(text)
            raise ValueError(f"offset {offset}: {ffi.string(library.charwire_status_message(status)).decode()}")
        utf8 = ffi.unpack(library.charwire_text_data(text), library.charwire_text_length(text))
        encoding = library.charwire_text_encoding(text)
        return utf8.decode(), ffi.string(encoding).decode() if encoding else "none"
    finally:
        library.charwire_text_free(text)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: to_utf8.py FILE")
    try:
        content, found = decode(Path(sys.argv[1]).read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print("encoding:", found, file=sys.stderr)
    sys.stdout.buffer.write(content.encode())
