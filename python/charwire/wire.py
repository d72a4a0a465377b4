"""Decoders for text in HTTP and mail.

Each takes bytes as they came, or text, which stands for its UTF-8. `encoding` is that of whatever has no label of its
own. A label counts unless the bytes rule it out; with `trust_labels` it always does. With `mail` the rules
are those of mail and not of the web: UTF-7 counts, and an unknown charset is an error.
"""

from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, c_size_t
from typing import Literal

from . import _library as c
from ._doubt import warn_if_doubtful
from ._hints import Hints, handle_for

__all__ = [
    "decode_body",
    "decode_filename",
    "decode_form",
    "decode_header",
    "decode_host",
    "decode_percent",
    "decode_url",
    "display_host",
]

_Errors = Literal["strict", "replace"]
_STRICT, _REPLACE, _BASE_NAME, _REFERENCES, _PERCENT_U, _PLUS, _MAIL, _PHRASE = 1, 2, 8, 16, 32, 64, 128, 256


def _as_bytes(data: c.Bytes | str) -> bytes:
    # The email package keeps raw bytes in text as surrogates.
    return data.encode(errors="surrogateescape") if isinstance(data, str) else c.as_bytes(data)


def _read(
    decoder: Callable[..., int],
    data: c.Bytes | str,
    encoding: str | None,
    errors: _Errors,
    hints: Hints | None,
    flags: int,
) -> c.Text:
    data = _as_bytes(data)
    flags |= _REPLACE * c.constant("errors", errors, ["strict", "replace"])
    return c.Text(decoder, data, len(data), c.c_string(encoding), handle_for(hints), flags, subject=encoding)


def decode_body(
    data: c.Bytes,
    content_type: str | None = None,
    errors: _Errors = "strict",
    *,
    hints: Hints | None = None,
    trust_labels: bool = False,
    mail: bool = False,
) -> str:
    """Decodes a body by its BOM, the charset of its Content-Type, its own declaration or detection."""
    flags = _STRICT * trust_labels | _MAIL * mail
    with _read(c.body_decode, c.as_bytes(data), content_type, errors, hints, flags) as text:
        warn_if_doubtful(c.text_encoding(text), c.text_confidence(text), c.text_kind(text))
        return c.content_of(text)


def decode_header(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: _Errors = "strict",
    *,
    hints: Hints | None = None,
    trust_labels: bool = False,
    mail: bool = False,
    phrase: bool = False,
) -> str:
    """Decodes a header's value, with its RFC 2047 words and raw bytes. CR, LF and NUL become spaces.

    For a header of addresses set `phrase`, which puts a decoded name in quotes if it has punctuation.
    """
    flags = _STRICT * trust_labels | _MAIL * mail | _PHRASE * phrase
    with _read(c.header_decode, data, encoding, errors, hints, flags) as text:
        return c.content_of(text)


def decode_filename(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: _Errors = "strict",
    *,
    hints: Hints | None = None,
    trust_labels: bool = False,
    mail: bool = False,
    base_name: bool = False,
) -> str:
    """Gives the file name in a Content-Disposition value, or "". Only with `base_name` is it safe to create."""
    flags = _STRICT * trust_labels | _MAIL * mail | _BASE_NAME * base_name
    with _read(c.filename_decode, data, encoding, errors, hints, flags) as text:
        return c.content_of(text)


def decode_percent(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: _Errors = "strict",
    *,
    hints: Hints | None = None,
    plus: bool = False,
    references: bool = False,
    percent_u: bool = False,
) -> str:
    """Decodes percent-encoded text. The options also undo "+", "&#26085;" and "%u65E5"."""
    flags = _PLUS * plus | _REFERENCES * references | _PERCENT_U * percent_u
    with _read(c.percent_decode, data, encoding, errors, hints, flags) as text:
        return c.content_of(text)


def decode_form(
    data: c.Bytes | str,
    encoding: str | None = None,
    errors: _Errors = "strict",
    *,
    hints: Hints | None = None,
    trust_labels: bool = False,
    references: bool = False,
    percent_u: bool = False,
) -> list[tuple[str, str]]:
    """Gives the names and values of a form or query string. The options are as for `decode_percent`."""
    flags = _STRICT * trust_labels | _REFERENCES * references | _PERCENT_U * percent_u
    with _read(c.form_decode, data, encoding, errors, hints, flags) as form:

        def part(getter: Callable[..., int], index: int) -> str:
            length = c_size_t()
            return c.string_at(getter(form, index, byref(length)), length.value)

        return [(part(c.form_name, index), part(c.form_value, index)) for index in range(c.form_count(form))]


def decode_url(data: c.Bytes | str, encoding: str | None = None, *, hints: Hints | None = None) -> str:
    """Gives a URL as text to show a person. What is malformed or would change its structure stays escaped."""
    with _read(c.url_decode, data, encoding, "strict", hints, 0) as text:
        return c.content_of(text)


def decode_host(data: c.Bytes | str, encoding: str | None = None, *, hints: Hints | None = None) -> str:
    """Gives a host name in Unicode, whether it came in Punycode or raw."""
    with _read(c.host_decode, data, encoding, "strict", hints, 0) as text:
        return c.content_of(text)


def display_host(data: c.Bytes | str, *, hints: Hints | None = None) -> str:
    """Gives a host name to show a person: in Unicode, or in Punycode if it could pass for another."""
    data = _as_bytes(data)
    with c.Text(c.host_display, data, len(data), handle_for(hints), 0, None) as text:
        return c.content_of(text)
