"""A `str` cannot say that it is a poor guess, so a warning does."""

from __future__ import annotations

import warnings

_KIND_MIXED = 6
_DOUBTFUL = 0.5


def warn_if_doubtful(encoding: bytes | None, confidence: float, kind: int) -> None:
    if kind == _KIND_MIXED:
        warnings.warn("the input mixes encodings, so part of the text is likely wrong; clean it", UnicodeWarning, 3)
    elif encoding is not None and confidence < _DOUBTFUL:
        warnings.warn(f"{encoding.decode()} is a doubtful guess; name the encoding or give hints", UnicodeWarning, 3)
