"""Many short strings from one source, which are read in the light of each other."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from contextlib import suppress
from ctypes import byref, c_char_p, c_size_t, sizeof
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _library as c
from ._doubt import SURE, warn
from ._hints import Hints
from ._stream import CleanOptions, new_cleaner
from ._text import escaped_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SIZE = "Q" if sizeof(c_size_t) == array("Q").itemsize else "I"


class Cleaned(NamedTuple):
    """One value of `decode_many` or `clean_many`, with how it came about. Encodings have charwire's names."""

    text: str
    encoding: str
    """What the value's bytes were read as: UTF-8 for ASCII and for text."""
    accident: tuple[str, str] | None
    """For repaired mojibake, the encoding that the text was in and the one that it was misread as."""
    confidence: float
    changed: bool


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float) and value != value  # noqa: PLR0124
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _as_list(values: Iterable[Any]) -> list[Any]:
    if isinstance(values, (str, bytes, bytearray, memoryview)) or getattr(values, "ndim", 1) != 1:
        raise TypeError(f"values must be one column of strings, not a {type(values).__name__}")
    # Arrow's columns would yield wrappers, and pandas' are slow to walk.
    whole = getattr(values, "to_pylist", None) or getattr(values, "tolist", None)
    return whole() if whole else list(values)


class _Batch:
    """The values that one call cleans, by their places in the whole."""

    def __init__(self) -> None:
        self.places: list[int] = []
        self.values: list[bytes] = []

    def clean(self, cleaner: c.Handle) -> c.Handle:
        joined, lengths = b"".join(self.values), array(_SIZE, map(len, self.values))
        starts = array(_SIZE, accumulate(lengths, initial=c.address_of(joined)))
        arrays = starts.buffer_info()[0], lengths.buffer_info()[0], len(lengths)
        try:
            return c.Handle(c.column_clean, c.column_free, *arrays, cleaner)
        except c.Error as error:
            offset = c.cleaner_error_offset(cleaner)
            for place, length in zip(self.places, lengths):
                if offset < length:
                    raise c.Error(f"value {place}: {error.reason}", offset) from None
                offset -= length
            raise


def _sorted(values: list[Any]) -> tuple[_Batch, _Batch]:
    """The values that are text, and those that are still to be decoded."""
    texts, undecoded = _Batch(), _Batch()
    # A column of nothing but sound text needs no loop in Python.
    with suppress(TypeError, UnicodeEncodeError):
        texts.values, texts.places = list(map(str.encode, values)), list(range(len(values)))
        return texts, undecoded
    for place, value in enumerate(values):
        if isinstance(value, str):
            try:
                batch, data = texts, value.encode()
            except UnicodeEncodeError:
                escaped = escaped_bytes(value)
                batch, data = (undecoded, escaped) if escaped else (texts, value.encode(errors="surrogatepass"))
        elif isinstance(value, (bytes, bytearray, memoryview)):
            batch, data = undecoded, bytes(value)
        elif _is_missing(value):
            continue
        else:
            raise TypeError(f"value {place} is a {type(value).__name__}, not bytes or text")
        batch.places.append(place)
        batch.values.append(data)
    return texts, undecoded


def _texts(column: c.Handle, count: int) -> list[str]:
    length = c_size_t()
    start, last = c.column_text(column, 0, None), c.column_text(column, count - 1, byref(length))
    # They lie one after another, with a NUL after each.
    texts = c.string_at(start, last + length.value - start).split("\0")
    if len(texts) == count:
        return texts
    return [c.string_at(c.column_text(column, index, byref(length)), length.value) for index in range(count)]


def _details(column: c.Handle, index: int, text: str) -> Cleaned:
    read_as = c_char_p()
    was = c.column_accident(column, index, byref(read_as))
    accident = (was.decode(), read_as.value.decode()) if was and read_as.value else None
    encoding, confidence = c.column_encoding(column, index).decode(), c.column_confidence(column, index)
    return Cleaned(text, encoding, accident, confidence, bool(c.column_changed(column, index)))


def clean_many(
    values: Iterable[Any],
    encoding: str | None = None,
    errors: c.Errors = "strict",
    *,
    hints: Hints | None = None,
    details: bool = False,
    **options: Unpack[CleanOptions],
) -> list[Any]:
    """Cleans the bytes or texts of a column, and gives a list of texts, or with `details` one of `Cleaned`.

    None and NaN pass through. Text with `surrogateescape` is taken as its bytes, and other text is not decoded again.
    Without `details`, doubtful guesses give one UnicodeWarning.
    """
    results = _as_list(values)
    texts, undecoded = _sorted(results)
    doubtful: list[int] = []
    for batch, source in (texts, "UTF-8"), (undecoded, encoding):
        cleaner = new_cleaner(source, errors, hints, options)
        if not batch.values:
            continue
        column = batch.clean(cleaner)
        cleaned: list[Any] = _texts(column, len(batch.places))
        if details:
            cleaned = [_details(column, index, text) for index, text in enumerate(cleaned)]
        elif source is None:
            doubtful = [place for index, place in enumerate(batch.places) if c.column_confidence(column, index) < SURE]
        for place, value in zip(batch.places, cleaned):
            results[place] = value
    if doubtful:
        warn(f"{len(doubtful)} values are doubtful guesses, from value {doubtful[0]} on; details=True tells which")
    return results


def decode_many(
    values: Iterable[Any],
    encoding: str | None = None,
    errors: c.Errors = "strict",
    *,
    hints: Hints | None = None,
    details: bool = False,
) -> list[Any]:
    """`clean_many` that only decodes: it repairs no mojibake and drops no controls."""
    return clean_many(values, encoding, errors, hints=hints, details=details, repair=False, controls="keep")
