"""A `str` cannot say that it is a poor guess, so a warning does."""

from __future__ import annotations

import sys
import warnings
from types import FrameType

KIND_MIXED = 6
SURE = 0.9


def warn(message: str) -> None:
    """Warns at the line of the first caller outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, UnicodeWarning, level)


def warn_if_doubtful(encoding: bytes | None, confidence: float, kind: int = 0) -> None:
    if kind == KIND_MIXED:
        warn("the input mixes encodings, so part of the text is likely wrong")
    elif encoding is not None and confidence < SURE:
        warn(f"{encoding.decode()} is a doubtful guess; name the encoding or give hints")
