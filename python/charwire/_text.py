"""Decoding and cleaning a whole buffer."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _library as c
from ._doubt import warn_if_doubtful
from ._hints import Hints, handle_for
from ._stream import CHUNK, CleanOptions, cleaner, converter, with_verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Decoded(NamedTuple):
    text: str
    encoding: bytes | None
    confidence: float
    replaced: int
    kind: int = 0


def decode_in_detail(data: c.Bytes, encoding: str | None, errors: c.Errors, hints: Hints | None) -> Decoded:
    data = c.as_bytes(data)
    if encoding is not None:
        stream = converter(encoding, errors, None)
        return Decoded(stream.read_all(data), stream.source(stream.handle), 1.0, stream.replaced(stream.handle))
    with c.text_from(c.text_decode, data, len(data), handle_for(hints), c.on_error(errors)) as text:
        getters = c.content_of, c.text_encoding, c.text_confidence, c.text_replaced, c.text_kind
        return Decoded._make(get(text) for get in getters)


def decode(
    data: c.Bytes, encoding: str | None = None, errors: c.Errors = "strict", *, hints: Hints | None = None
) -> str:
    """Gives the text of the data, without a BOM. The encoding is detected unless it is named.

    A doubtful guess, and input in more than one encoding, give a UnicodeWarning.
    """
    decoded = decode_in_detail(data, encoding, errors, hints)
    warn_if_doubtful(decoded.encoding, decoded.confidence, decoded.kind)
    return decoded.text


def clean(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: c.Errors = "strict",
    *,
    hints: Hints | None = None,
    **options: Unpack[CleanOptions],
) -> str:
    """Decodes mixed encodings, repairs mojibake, and drops stray controls and BOMs.

    Text is not decoded again, and the offset of an error in it counts characters.
    """
    if not isinstance(data, str):
        data = c.as_bytes(data)
        if encoding is None and len(data) > CHUNK:
            hints = with_verdict(hints, [data])
        return cleaner(encoding, errors, hints, options).read_all(data)
    if encoding is not None:
        raise TypeError("text has no encoding")
    utf8 = data.encode(errors="surrogatepass")
    try:
        return cleaner("UTF-8", errors, hints, options).read_all(utf8)
    except c.Error as error:
        index = None if error.offset is None else len(utf8[: error.offset].decode(errors="surrogatepass"))
        raise c.Error(error.reason, index) from None
