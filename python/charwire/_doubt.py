"""A `str` cannot say that it is a poor guess, so a warning does."""

from __future__ import annotations

import warnings

KIND_MIXED = 6
DOUBTFUL = 0.5


def warn_if_doubtful(encoding: bytes | None, confidence: float, kind: int) -> None:
    if kind == KIND_MIXED:
        warnings.warn("the input mixes encodings, so part of the text is likely wrong", UnicodeWarning, 3)
    elif encoding is not None and confidence < DOUBTFUL:
        warnings.warn(f"{encoding.decode()} is a doubtful guess; name the encoding or give hints", UnicodeWarning, 3)
