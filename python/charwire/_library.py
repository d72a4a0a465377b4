"""The functions of charwire.h that the package calls, and its statuses as exceptions.

ctypes releases the interpreter's lock for each call.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from ctypes import CDLL, byref, c_char, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p, cast
from pathlib import Path
from typing import Any, Literal, Union, get_args

Bytes = Union[bytes, bytearray, memoryview]
Errors = Literal["strict", "replace", "ignore"]
_Memory = c_char * sys.maxsize

_FILE = {"win32": "charwire.dll", "darwin": "libcharwire.dylib"}.get(sys.platform, "libcharwire.so")
_library = CDLL(str(Path(__file__).with_name(_FILE)))


def _function(name: str, result: type | None, *parameters: type) -> Callable[..., Any]:
    # Without the types, ctypes would cut pointers and sizes down to an int.
    function = _library[f"charwire_{name}"]
    function.restype, function.argtypes = result, parameters or None  # type: ignore[assignment]
    return function


_STATUS, _HANDLE, _OUT, _NAME = c_int32, c_void_p, c_void_p, c_char_p
_DATA = (c_void_p, c_size_t)

version = _function("version", _NAME)
_status_message = _function("status_message", _NAME, _STATUS)
encoding_name_in = _function("encoding_name_in", _NAME, _NAME, c_int32)

hints_new = _function("hints_new", _STATUS, _OUT)
hints_set_declared = _function("hints_set_declared", _STATUS, _HANDLE, _NAME)
hints_set_languages = _function("hints_set_languages", _STATUS, _HANDLE, _NAME)
hints_allow = _function("hints_allow", _STATUS, _HANDLE, _NAME)
hints_exclude = _function("hints_exclude", _STATUS, _HANDLE, _NAME)
hints_set_fallback = _function("hints_set_fallback", _STATUS, _HANDLE, _NAME)
hints_free = _function("hints_free", None, _HANDLE)

detector_new = _function("detector_new", _STATUS, _OUT)
detector_set_hints = _function("detector_set_hints", _STATUS, _HANDLE, _HANDLE)
detector_feed = _function("detector_feed", _STATUS, _HANDLE, *_DATA)
detector_finish = _function("detector_finish", _STATUS, _HANDLE)
detector_count = _function("detector_count", c_size_t, _HANDLE)
detector_explain = _function("detector_explain", _STATUS, _HANDLE, c_size_t, _OUT)
detector_encoding = _function("detector_encoding", _NAME, _HANDLE, c_size_t)
detector_language = _function("detector_language", _NAME, _HANDLE, c_size_t)
detector_confidence = _function("detector_confidence", c_double, _HANDLE, c_size_t)
detector_kind = _function("detector_kind", _STATUS, _HANDLE, _OUT)
detector_has_bom = _function("detector_has_bom", c_int32, _HANDLE)
detector_reset = _function("detector_reset", None, _HANDLE)
detector_free = _function("detector_free", None, _HANDLE)

converter_new = _function("converter_new", _STATUS, _NAME, _NAME, _OUT)
converter_new_auto = _function("converter_new_auto", _STATUS, _HANDLE, _NAME, _OUT)
converter_set_on_error = _function("converter_set_on_error", _STATUS, _HANDLE, c_int32)
converter_convert = _function("converter_convert", _STATUS, _HANDLE, *_DATA, *_DATA, _OUT, _OUT)
converter_flush = _function("converter_flush", _STATUS, _HANDLE, *_DATA, _OUT)
converter_finish = _function("converter_finish", _STATUS, _HANDLE, *_DATA, _OUT)
converter_error_offset = _function("converter_error_offset", c_uint64, _HANDLE)
converter_source = _function("converter_source", _NAME, _HANDLE)
converter_confidence = _function("converter_confidence", c_double, _HANDLE)
converter_kind = _function("converter_kind", _STATUS, _HANDLE, _OUT)
converter_free = _function("converter_free", None, _HANDLE)

cleaner_new = _function("cleaner_new", _STATUS, _OUT)
cleaner_set_source = _function("cleaner_set_source", _STATUS, _HANDLE, _NAME)
cleaner_set_hints = _function("cleaner_set_hints", _STATUS, _HANDLE, _HANDLE)
cleaner_set_repair = _function("cleaner_set_repair", _STATUS, _HANDLE, c_int32)
cleaner_set_decode_references = _function("cleaner_set_decode_references", _STATUS, _HANDLE, c_int32)
cleaner_set_controls = _function("cleaner_set_controls", _STATUS, _HANDLE, c_int32)
cleaner_set_normalization = _function("cleaner_set_normalization", _STATUS, _HANDLE, c_int32)
cleaner_set_line_ends = _function("cleaner_set_line_ends", _STATUS, _HANDLE, c_int32)
cleaner_set_repertoire = _function("cleaner_set_repertoire", _STATUS, _HANDLE, c_int32)
cleaner_set_language = _function("cleaner_set_language", _STATUS, _HANDLE, _NAME)
cleaner_set_format = _function("cleaner_set_format", _STATUS, _HANDLE, c_int32)
cleaner_set_on_error = _function("cleaner_set_on_error", _STATUS, _HANDLE, c_int32)
cleaner_clean = _function("cleaner_clean", _STATUS, _HANDLE, *_DATA, *_DATA, _OUT, _OUT)
cleaner_flush = _function("cleaner_flush", _STATUS, _HANDLE, *_DATA, _OUT)
cleaner_finish = _function("cleaner_finish", _STATUS, _HANDLE, *_DATA, _OUT)
cleaner_count = _function("cleaner_count", c_uint64, _HANDLE, c_int32)
cleaner_source = _function("cleaner_source", _NAME, _HANDLE)
cleaner_confidence = _function("cleaner_confidence", c_double, _HANDLE)
cleaner_error_offset = _function("cleaner_error_offset", c_uint64, _HANDLE)
cleaner_free = _function("cleaner_free", None, _HANDLE)

column_clean = _function("column_clean", _STATUS, c_void_p, c_void_p, c_size_t, _HANDLE, _OUT)
column_text = _function("column_text", c_void_p, _HANDLE, c_size_t, _OUT)
column_encoding = _function("column_encoding", _NAME, _HANDLE, c_size_t)
column_accident = _function("column_accident", _NAME, _HANDLE, c_size_t, _OUT)
column_confidence = _function("column_confidence", c_double, _HANDLE, c_size_t)
column_changed = _function("column_changed", c_int32, _HANDLE, c_size_t)
column_free = _function("column_free", None, _HANDLE)

text_decode = _function("text_decode", _STATUS, *_DATA, _HANDLE, c_int32, _OUT)
text_convert = _function("text_convert", _STATUS, *_DATA, _NAME, _NAME, c_int32, _OUT)
text_clean = _function("text_clean", _STATUS, *_DATA, _HANDLE, _OUT)
# Not _NAME, which ctypes would cut at the first NUL.
text_data = _function("text_data", c_void_p, _HANDLE)
text_length = _function("text_length", c_size_t, _HANDLE)
text_encoding = _function("text_encoding", _NAME, _HANDLE)
text_confidence = _function("text_confidence", c_double, _HANDLE)
text_kind = _function("text_kind", c_int32, _HANDLE)
text_replaced = _function("text_replaced", c_uint64, _HANDLE)
_text_error_offset = _function("text_error_offset", c_uint64, _HANDLE)
_text_error_message = _function("text_error_message", _NAME, _HANDLE)
_text_free = _function("text_free", None, _HANDLE)

_DECODER = (_STATUS, *_DATA, _NAME, _HANDLE, c_uint32, _OUT)
body_decode = _function("body_decode", *_DECODER)
header_decode = _function("header_decode", *_DECODER)
filename_decode = _function("filename_decode", *_DECODER)
percent_decode = _function("percent_decode", *_DECODER)
form_decode = _function("form_decode", *_DECODER)
url_decode = _function("url_decode", *_DECODER)
host_decode = _function("host_decode", *_DECODER)
host_display = _function("host_display", _STATUS, *_DATA, _HANDLE, c_uint32, _OUT, _OUT)
form_count = _function("form_count", c_size_t, _HANDLE)
form_name = _function("form_name", c_void_p, _HANDLE, c_size_t, _OUT)
form_value = _function("form_value", c_void_p, _HANDLE, c_size_t, _OUT)

OK, OUTPUT_FULL, _MALFORMED, _TRUNCATED, _UNMAPPABLE, _UNKNOWN_ENCODING, _INVALID_ARGUMENT, _WRONG_STATE = range(8)
_OUT_OF_MEMORY, _TOO_LARGE, NOT_TEXT = range(8, 11)


class Error(UnicodeError):
    """The input is malformed, cut, binary or too large. `offset` is the place of the fault, if it has one."""

    __module__ = "charwire"

    def __init__(self, reason: str, offset: int | None = None) -> None:
        super().__init__(reason, offset)
        self.reason, self.offset = reason, offset

    def __str__(self) -> str:
        return self.reason if self.offset is None else f"offset {self.offset}: {self.reason}"


def check(status: int, subject: str | None = None, offset: int = 0, message: bytes | None = None) -> None:
    """Raises the exception for a status. `subject` is the argument that may be at fault."""
    if status == OK:
        return
    reason = (message or _status_message(status)).decode()
    if status in (_MALFORMED, _TRUNCATED, _UNMAPPABLE):
        raise Error(reason, offset)
    if status in (_TOO_LARGE, NOT_TEXT):
        raise Error(reason)
    kind = {
        _UNKNOWN_ENCODING: LookupError,
        _INVALID_ARGUMENT: ValueError,
        _WRONG_STATE: ValueError,
        _OUT_OF_MEMORY: MemoryError,
    }.get(status, RuntimeError)
    raise kind(reason if subject is None else f"{reason}: {subject!r}")


class Handle(c_void_p):
    """Owns what a `_new` function makes."""

    def __init__(
        self, new: Callable[..., int], free: Callable[..., None], *arguments: object, subject: str | None = None
    ) -> None:
        self._free = free
        check(new(*arguments, byref(self)), subject)

    def __del__(self) -> None:
        self._free(self)


class Text(c_void_p):
    """What a function that makes a charwire_text has made. `with` frees it."""

    def __init__(self, function: Callable[..., int], *arguments: object, subject: str | None = None) -> None:
        if status := function(*arguments, byref(self)):
            with self:
                check(status, subject, _text_error_offset(self), _text_error_message(self))

    def __enter__(self) -> c_void_p:
        return self

    def __exit__(self, *_: object) -> None:
        _text_free(self)


# Checking arguments costs half as much as a call. These copies check none, and are given only what has its C type.
quick_reset = _function("detector_reset", None)
quick_feed = _function("detector_feed", _STATUS)
quick_finish = _function("detector_finish", _STATUS)
quick_encoding = _function("detector_encoding", _NAME)
quick_confidence = _function("detector_confidence", c_double)


def string_at(address: int, length: int) -> str:
    # Not ctypes.string_at, which stops at 2 GiB.
    return str(memoryview(_Memory.from_address(address))[:length], "utf-8")


def content_of(text: c_void_p) -> str:
    return string_at(text_data(text), text_length(text))


def address_of(data: bytes) -> int:
    return cast(data, c_void_p).value or 0  # type: ignore[arg-type]


def as_bytes(data: Bytes) -> bytes:
    """Anything else is copied, since another thread could change it while the library reads."""
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


def c_string(name: str | None) -> bytes | None:
    if name is not None and "\0" in name:
        raise ValueError(f"embedded null character: {name!r}")
    return None if name is None else name.encode()


def constant(what: str, given: object, choices: Sequence[object]) -> int:
    """`choices` are in the order of the constants, from 0."""
    if given not in choices:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, choices))}, not {given!r}")
    return choices.index(given)


def on_error(errors: Errors) -> int:
    return 0 if errors == "strict" else constant("errors", errors, get_args(Errors))
