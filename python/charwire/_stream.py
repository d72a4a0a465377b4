"""The handles: the detector, and the converter and the cleaner as streams from bytes to UTF-8."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from ctypes import byref, c_char, c_char_p, c_int32, c_size_t, c_void_p, cast, string_at
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Literal, TypedDict

from . import _library as c
from ._doubt import DOUBTFUL, KIND_MIXED, warn_if_doubtful
from ._hints import Hints, handle_for

CHUNK = 1 << 16
_CHANGE_MALFORMED, _CHANGE_NO_SUBSTITUTE = 1, 10
_LEGACY_KINDS, _KIND_BINARY = range(3, 6), 7


class CleanOptions(TypedDict, total=False):
    repair: bool
    decode_references: bool
    controls: Literal["drop", "keep", "space", "stray"]
    normalize: Literal["NFC", "NFKC"] | None
    line_ends: Literal["keep", "lf", "crlf"]
    repertoire: Literal["unicode", "ascii", "entities"]
    language: str | None
    format: Literal["text", "csv", "tsv", "xml", "json"]


# Each option's setter, and its values in the order of their constants.
_CHOICES: dict[str, tuple[Callable[..., int], list[object]]] = {
    "repair": (c.cleaner_set_repair, [False, True]),
    "decode_references": (c.cleaner_set_decode_references, [False, True]),
    "controls": (c.cleaner_set_controls, ["drop", "keep", "space", "stray"]),
    "normalize": (c.cleaner_set_normalization, [None, "NFC", "NFKC"]),
    "line_ends": (c.cleaner_set_line_ends, ["keep", "lf", "crlf"]),
    "repertoire": (c.cleaner_set_repertoire, ["unicode", "ascii", "entities"]),
    "format": (c.cleaner_set_format, ["text", "csv", "tsv", "xml", "json"]),
}


@dataclass
class Stream:
    handle: c.Handle
    step: Callable[..., int]
    finish: Callable[..., int]
    error_offset: Callable[..., int]
    source: Callable[..., bytes | None]
    replaced: Callable[..., int]
    admit: Callable[[Iterable[bytes]], Iterable[bytes]] = iter

    def run(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Yields the output in pieces, which may end inside a character. All that is before a fault comes first."""
        room, consumed, written = (c_char * CHUNK)(), c_size_t(), c_size_t()
        for chunk in self.admit(chunks):
            start, left, status = cast(c_char_p(chunk), c_void_p).value or 0, len(chunk), c.OUTPUT_FULL
            while status == c.OUTPUT_FULL:
                status = self.step(self.handle, start, left, room, CHUNK, byref(consumed), byref(written))
                start, left = start + consumed.value, left - consumed.value
                yield string_at(room, written.value)
            c.check(status, offset=self.error_offset(self.handle))
        status = c.OUTPUT_FULL
        while status == c.OUTPUT_FULL:
            status = self.finish(self.handle, room, CHUNK, byref(written))
            yield string_at(room, written.value)
        c.check(status, offset=self.error_offset(self.handle))

    def read_all(self, data: bytes) -> str:
        return b"".join(self.run([data])).decode()


def new_detector(hints: Hints | None) -> c.Handle:
    detector = c.Handle(c.detector_new, c.detector_free)
    if hints is not None:
        c.check(c.detector_set_hints(detector, handle_for(hints)))
    return detector


def detector_after(data: c.Bytes, hints: Hints | None) -> c.Handle:
    data = c.as_bytes(data)
    detector = new_detector(hints)
    c.check(c.detector_feed(detector, data, len(data)) or c.detector_finish(detector))
    return detector


def converter(encoding: str | None, errors: c.Errors, hints: Hints | None) -> Stream:
    if encoding is None:
        handle = c.Handle(c.converter_new_auto, c.converter_free, handle_for(hints), b"UTF-8")
    else:
        handle = c.Handle(c.converter_new, c.converter_free, c.c_string(encoding), b"UTF-8", subject=encoding)
    c.check(c.converter_set_on_error(handle, c.on_error(errors)))
    return Stream(
        handle,
        c.converter_convert,
        c.converter_finish,
        c.converter_error_offset,
        c.converter_source,
        lambda handle: c.converter_replaced(handle) + c.converter_skipped(handle),
    )


def _kind(detector: c.Handle) -> int:
    kind = c_int32()
    c.check(c.detector_kind(detector, byref(kind)))
    return kind.value


def with_verdict(hints: Hints | None, chunks: Iterable[bytes]) -> Hints | None:
    """The hints and what all of the input tells, since a stream guesses from its start."""
    detector = new_detector(hints)
    for chunk in chunks:
        c.check(c.detector_feed(detector, chunk, len(chunk)))
    c.check(c.detector_finish(detector))
    if _kind(detector) not in _LEGACY_KINDS or c.detector_confidence(detector, 0) < DOUBTFUL:
        return hints
    hints = hints or Hints()
    excluded = [hints.exclude] if isinstance(hints.exclude, str) else hints.exclude
    return replace(hints, declared=c.detector_encoding(detector, 0).decode(), exclude=[*excluded, "UTF-8"])


def _watched(hints: Hints | None, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The cleaner makes text of anything, so a detector refuses binary data for it, and warns of a poor guess."""
    detector, start, rest = new_detector(hints), b"", iter(chunks)
    while len(start) < CHUNK and (chunk := next(rest, None)) is not None:
        start += chunk
    for number, chunk in enumerate(chain([start], rest)):
        c.check(c.detector_feed(detector, chunk, len(chunk)))
        if number == 0 and _kind(detector) == _KIND_BINARY and not (hints and hints.fallback):
            c.check(c.NOT_TEXT)
        yield chunk
    c.check(c.detector_finish(detector))
    encoding, kind = c.detector_encoding(detector, 0), _kind(detector)
    if kind != KIND_MIXED or encoding.startswith((b"UTF-16", b"UTF-32")):
        warn_if_doubtful(encoding, c.detector_confidence(detector, 0), kind)


def cleaner(encoding: str | None, errors: c.Errors, hints: Hints | None, options: CleanOptions) -> Stream:
    handle = c.Handle(c.cleaner_new, c.cleaner_free)
    c.check(c.cleaner_set_source(handle, c.c_string(encoding)), encoding)
    c.check(c.cleaner_set_hints(handle, handle_for(hints)))
    c.check(c.cleaner_set_on_error(handle, c.on_error(errors)))
    c.check(c.cleaner_set_language(handle, c.c_string(options.get("language"))), options.get("language"))
    for name, value in options.items():
        if name in _CHOICES:
            setter, choices = _CHOICES[name]
            c.check(setter(handle, c.constant(name, value, choices)))
        elif name != "language":
            raise TypeError(f"unknown option of the cleaner: {name!r}")
    return Stream(
        handle,
        c.cleaner_clean,
        c.cleaner_finish,
        c.cleaner_error_offset,
        c.cleaner_source,
        lambda handle: c.cleaner_count(handle, _CHANGE_MALFORMED) + c.cleaner_count(handle, _CHANGE_NO_SUBSTITUTE),
        iter if encoding else partial(_watched, hints),
    )
