"""Detection, with chardet's interface."""

from __future__ import annotations

from codecs import BOM_UTF8
from ctypes import c_size_t
from threading import Lock
from typing import Any, NamedTuple, TypedDict

from . import _library as c
from ._codecs import WIDE_EUC_JP, EucJpCharacters, codec_for
from ._hints import Hints
from ._lazy import LazyLanguage
from ._stream import detector_after, language_of, new_detector

_BEST = c_size_t(0)
_PLAIN_CODECS = {b"UTF-8": "utf-8", b"US-ASCII": "ascii"}
# Up to this size, finding the language of ASCII or UTF-8 costs more than all else, so it waits until it is needed.
_LONGEST_KEPT = 1 << 17
# Detectors without hints that no call is using. A list's pop and append are atomic.
_idle: list[c.Handle] = []


class Detection(TypedDict):
    encoding: str | None
    confidence: float
    language: str | None


class Candidate(NamedTuple):
    """One way to read the data."""

    encoding: str
    """charwire's name, which `charwire.decode` takes."""
    confidence: float
    language: str | None
    words: list[str]
    """A few words as it reads them. They are the same places of the data for each candidate."""


def _answer(detector: c.Handle, euc_jp: EucJpCharacters | bytes) -> Detection:
    encoding = c.detector_encoding(detector, 0)
    if encoding is None:
        return {"encoding": None, "confidence": 0.0, "language": None}
    codec = codec_for(encoding, bool(c.detector_has_bom(detector)))
    if codec == "euc_jp" and (EucJpCharacters(euc_jp) if isinstance(euc_jp, bytes) else euc_jp).need_wide_codec():
        codec = WIDE_EUC_JP
    return {"encoding": codec, "confidence": c.detector_confidence(detector, 0), "language": language_of(detector)}


def detect(data: c.Bytes, *, hints: Hints | None = None) -> Detection:
    """Gives the `encoding`, `confidence` and `language` of the data. The encoding is None for empty or binary data.

    The encoding is the name of the Python codec that reads the data as charwire does. Where there is none, it is
    charwire's own name, which `charwire.decode` takes.
    """
    if not isinstance(data, bytes):
        data = c.as_bytes(data)
    if hints is not None:
        return _answer(detector_after(data, hints), data)
    try:
        detector = _idle.pop()
    except IndexError:
        detector = new_detector(None)
    c.quick_reset(detector)
    if status := c.quick_feed(detector, data, c_size_t(len(data))) or c.quick_finish(detector):
        c.check(status)
    codec = _PLAIN_CODECS.get(c.quick_encoding(detector, _BEST))
    answer: Any
    if codec and len(data) <= _LONGEST_KEPT:
        answer = LazyLanguage()
        answer["encoding"] = "utf-8-sig" if data[:3] == BOM_UTF8 else codec
        answer["confidence"], answer.data = c.quick_confidence(detector, _BEST), data
    else:
        answer = _answer(detector, data)
    _idle.append(detector)
    return answer  # type: ignore[no-any-return]


def explain(data: c.Bytes, *, hints: Hints | None = None) -> list[Candidate]:
    """Gives the ways to read the data, the best first, with the words in which they differ."""
    detector = detector_after(data, hints)

    def candidate(rank: int) -> Candidate:
        with c.Text(c.detector_explain, detector, rank) as text:
            words = list(filter(None, c.content_of(text).split("\n")))
        encoding, confidence = c.detector_encoding(detector, rank).decode(), c.detector_confidence(detector, rank)
        return Candidate(encoding, confidence, language_of(detector, rank), words)

    return [candidate(rank) for rank in range(c.detector_count(detector))]


class UniversalDetector:
    """Detects a stream piece by piece, in bounded memory."""

    done: bool
    """Whether it is closed. Until then any piece can change the answer, so a loop that asks reads on."""

    def __init__(self, *, hints: Hints | None = None) -> None:
        self._detector = new_detector(hints)
        self._euc_jp = EucJpCharacters()
        # A handle serves one thread at a time.
        self._turn = Lock()
        self.done = False

    def feed(self, data: c.Bytes) -> None:
        """Takes the next piece."""
        data = c.as_bytes(data)
        with self._turn:
            c.check(c.detector_feed(self._detector, data, len(data)))
            self._euc_jp.feed(data)

    def close(self) -> Detection:
        """Ends the input and gives the result."""
        with self._turn:
            c.check(c.detector_finish(self._detector))
            self.done = True
            return _answer(self._detector, self._euc_jp)

    def reset(self) -> None:
        """Forgets the input and keeps the hints."""
        with self._turn:
            c.detector_reset(self._detector)
            self._euc_jp = EucJpCharacters()
            self.done = False

    @property
    def result(self) -> Detection:
        """What `detect` gives, for the input so far."""
        with self._turn:
            return _answer(self._detector, self._euc_jp)
