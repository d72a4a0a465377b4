"""What the caller knows about the input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from . import _library as c


@dataclass(frozen=True)
class Hints:
    """What is known about the input. The label, languages and fallback tip the balance; the bytes can overrule them."""

    declared: str | None = None
    """The label that came with the input, in its web meaning. One that is unknown is passed over."""
    languages: str | None = None
    """A locale such as "ko_KR", or an Accept-Language value."""
    allow: Sequence[str] = ()
    """The only encodings that may be answered."""
    exclude: Sequence[str] = ()
    """Encodings that are never answered."""
    fallback: str | None = None
    """The encoding to prefer when the bytes do not tell, and to read binary input in."""


def handle_for(hints: Hints | None) -> c.Handle | None:
    if hints is None:
        return None
    if not isinstance(hints, Hints) or not isinstance(hints.languages or "", str):
        raise TypeError("hints must be a Hints, whose languages are one string")
    handle = c.Handle(c.hints_new, c.hints_free)
    # The label comes from outside, so a bad one is no fault of the caller's.
    c.hints_set_declared(handle, (hints.declared or "").replace("\0", "?").encode(errors="replace"))
    c.check(c.hints_set_languages(handle, c.c_string(hints.languages)), hints.languages)
    c.check(c.hints_set_fallback(handle, c.c_string(hints.fallback)), hints.fallback)
    for add, names in (c.hints_allow, hints.allow), (c.hints_exclude, hints.exclude):
        for name in [names] if isinstance(names, str) else names:
            c.check(add(handle, c.c_string(name)), name)
    return handle
