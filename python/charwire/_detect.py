"""Detection, with chardet's interface."""

from __future__ import annotations

import codecs
from functools import cache
from threading import Lock
from typing import TypedDict

from . import _library as c
from ._hints import Hints
from ._stream import detector_after, new_detector
from ._text import decode

_RUNTIME_PYTHON = 1
# The codecs that take a BOM off.
_WITH_BOM = {
    b"UTF-8": "utf-8-sig",
    b"UTF-16LE": "utf-16",
    b"UTF-16BE": "utf-16",
    b"UTF-32LE": "utf-32",
    b"UTF-32BE": "utf-32",
}


class Detection(TypedDict):
    encoding: str | None
    confidence: float
    language: str | None


@cache
def _codec_for(encoding: bytes) -> str:
    name: bytes | None = c.encoding_name_in(encoding, _RUNTIME_PYTHON)
    # Python's own spelling gives the "ascii" and "utf-8" that programs written for chardet compare with.
    return codecs.lookup(name.decode()).name if name else encoding.decode()


def _answer(detector: c.Handle) -> Detection:
    encoding = c.detector_encoding(detector, 0)
    if encoding is None:
        return {"encoding": None, "confidence": 0.0, "language": None}
    language = c.detector_language(detector, 0)
    has_bom = encoding in _WITH_BOM and c.detector_has_bom(detector)
    return {
        "encoding": _WITH_BOM[encoding] if has_bom else _codec_for(encoding),
        "confidence": c.detector_confidence(detector, 0),
        "language": language and language.decode(),
    }


def _needs_wider_euc_jp(data: bytes) -> bool:
    """Python's euc_jp lacks the circled digits and other signs of NEC. euc_jis_2004 has them, but not IBM's kanji."""
    if "\ufffd" not in data.decode("euc_jp", "replace"):
        return False
    return data.decode("euc_jis_2004", "replace") == decode(data, "EUC-JP", "replace")


def detect(data: c.Bytes, *, hints: Hints | None = None) -> Detection:
    """Gives the `encoding`, `confidence` and `language` of the data. The encoding is None for empty or binary data.

    The encoding is the name of the Python codec that reads the data as charwire does. Where there is none, it is
    charwire's own name, which `charwire.decode` takes.
    """
    data = c.as_bytes(data)
    answer = _answer(detector_after(data, hints))
    if answer["encoding"] == "euc_jp" and _needs_wider_euc_jp(data):
        answer["encoding"] = "euc_jis_2004"
    return answer


class UniversalDetector:
    """Detects a stream piece by piece, in bounded memory."""

    done: bool
    """Whether it is closed. Until then any piece can change the answer, so a loop that asks reads on."""

    def __init__(self, *, hints: Hints | None = None) -> None:
        self._detector = new_detector(hints)
        # A handle serves one thread at a time.
        self._turn = Lock()
        self.done = False

    def feed(self, data: c.Bytes) -> None:
        """Takes the next piece."""
        data = c.as_bytes(data)
        with self._turn:
            c.check(c.detector_feed(self._detector, data, len(data)))

    def close(self) -> Detection:
        """Ends the input and gives the result."""
        with self._turn:
            c.check(c.detector_finish(self._detector))
            self.done = True
            return _answer(self._detector)

    def reset(self) -> None:
        """Forgets the input and keeps the hints."""
        with self._turn:
            c.detector_reset(self._detector)
            self.done = False

    @property
    def result(self) -> Detection:
        """What `detect` gives, for the input so far."""
        with self._turn:
            return _answer(self._detector)
