"""Decoding and cleaning a whole buffer."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _library as c
from ._doubt import KIND_MIXED, SURE, warn_if_doubtful
from ._hints import Hints, handle_for
from ._stream import CHUNK, CleanOptions, duplicate_keys, new_cleaner, warn_of_duplicate_keys, with_verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack


def decoded(data: c.Bytes, encoding: str | None, errors: c.Errors, hints: Hints | None) -> c.Text:
    data = c.as_bytes(data)
    if encoding is None:
        return c.Text(c.text_decode, data, len(data), hints and handle_for(hints), c.on_error(errors))
    return c.Text(c.text_convert, data, len(data), c.c_string(encoding), b"UTF-8", c.on_error(errors), subject=encoding)


def decode(
    data: c.Bytes, encoding: str | None = None, errors: c.Errors = "strict", *, hints: Hints | None = None
) -> str:
    """Gives the text of the data, without a BOM. The encoding is detected unless it is named.

    A doubtful guess, and input in more than one encoding, give a UnicodeWarning.
    """
    with decoded(data, encoding, errors, hints) as text:
        confidence, kind = c.text_confidence(text), c.text_kind(text)
        if confidence < SURE or kind == KIND_MIXED:
            warn_if_doubtful(c.text_encoding(text), confidence, kind)
        return c.content_of(text)


def escaped_bytes(text: str) -> bytes | None:
    """The bytes that `surrogateescape` made the text of, or None if it has other surrogates."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return None


class CleanText(NamedTuple):
    text: str
    encoding: bytes | None
    confidence: float
    replaced: int
    duplicate_keys: int


def cleaned(
    data: bytes, encoding: str | None, errors: c.Errors, hints: Hints | None, options: CleanOptions
) -> CleanText:
    if encoding is None and len(data) > CHUNK:
        hints = with_verdict(hints, [data])
    cleaner = new_cleaner(encoding, errors, hints, options)
    with c.Text(c.text_clean, data, len(data), cleaner) as text:
        facts = c.text_encoding(text), c.text_confidence(text), c.text_replaced(text), duplicate_keys(cleaner)
        return CleanText(c.content_of(text), *facts)


def clean(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: c.Errors = "strict",
    *,
    hints: Hints | None = None,
    **options: Unpack[CleanOptions],
) -> str:
    """Decodes mixed encodings, repairs mojibake, and drops stray controls and BOMs.

    Text with `surrogateescape` is taken as its bytes. Other text is not decoded again. The offset of an error in text
    counts characters.
    """
    if not isinstance(data, str):
        result = cleaned(c.as_bytes(data), encoding, errors, hints, options)
    elif encoding is not None:
        raise TypeError("text has no encoding")
    else:
        try:
            raw, encoding, handler = data.encode(), "UTF-8", "strict"
        except UnicodeEncodeError:
            encoding, handler = (None, "surrogateescape") if escaped_bytes(data) else ("UTF-8", "surrogatepass")
            raw = data.encode(errors=handler)
        try:
            result = cleaned(raw, encoding, errors, hints, options)
        except c.Error as error:
            index = None if error.offset is None else len(raw[: error.offset].decode(errors=handler))
            raise c.Error(error.reason, index) from None
    if encoding is None:
        warn_if_doubtful(result.encoding, result.confidence)
    warn_of_duplicate_keys(result.duplicate_keys)
    return result.text
