"""The handles: the detector, and the converter and the cleaner as streams from bytes to UTF-8."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from ctypes import byref, c_char, c_int32, c_size_t, string_at
from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from . import _library as c
from ._doubt import warn, warn_if_doubtful
from ._hints import Hints, handle_for

CHUNK = 1 << 16
DUPLICATE_KEYS = "keys of a JSON object have become the same"
_CHANGE_DUPLICATE_KEY = 12
_LEGACY_KINDS = range(3, 6)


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
    flush: Callable[..., int]
    finish: Callable[..., int]
    error_offset: Callable[..., int]
    warn: Callable[[c.Handle], None]
    """Is called at the end, for what the text cannot say."""
    detector: c.Handle | None = None
    """Is shown the input too."""

    def run(self, chunks: Iterable[bytes | None]) -> Iterator[bytes]:
        """Yields the output in pieces, which may end inside a character. All that is before a fault comes first.

        None in place of a chunk says that the input has gone quiet.
        """
        room, consumed, written = (c_char * CHUNK)(), c_size_t(), c_size_t()
        start = left = 0

        def drain(call: Callable[[], int]) -> Iterator[bytes]:
            status = c.OUTPUT_FULL
            while status == c.OUTPUT_FULL:
                status = call()
                yield string_at(room, written.value)
            c.check(status, offset=self.error_offset(self.handle))

        def step() -> int:
            nonlocal start, left
            status = self.step(self.handle, start, left, room, CHUNK, byref(consumed), byref(written))
            start, left = start + consumed.value, left - consumed.value
            return status

        for chunk in chunks:
            if chunk is None:
                yield from drain(lambda: self.flush(self.handle, room, CHUNK, byref(written)))
            else:
                start, left = c.address_of(chunk), len(chunk)
                if self.detector:
                    c.check(c.detector_feed(self.detector, start, left))
                yield from drain(step)
        yield from drain(lambda: self.finish(self.handle, room, CHUNK, byref(written)))
        self.warn(self.handle)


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


def language_of(detector: c.Handle, rank: int = 0) -> str | None:
    language: bytes | None = c.detector_language(detector, rank)
    return language.decode() if language else None


def converter(encoding: str | None, errors: c.Errors, hints: Hints | None) -> Stream:
    if encoding is None:
        handle = c.Handle(c.converter_new_auto, c.converter_free, handle_for(hints), b"UTF-8")
    else:
        handle = c.Handle(c.converter_new, c.converter_free, c.c_string(encoding), b"UTF-8", subject=encoding)
    c.check(c.converter_set_on_error(handle, c.on_error(errors)))
    return Stream(
        handle, c.converter_convert, c.converter_flush, c.converter_finish, c.converter_error_offset, _warn_of_converter
    )


def _warn_of_converter(handle: c.Handle) -> None:
    kind = c_int32()
    # Only a converter that detects has a kind.
    if c.converter_kind(handle, byref(kind)) == c.OK:
        warn_if_doubtful(c.converter_source(handle), c.converter_confidence(handle), kind.value)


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
    if _kind(detector) not in _LEGACY_KINDS or c.detector_confidence(detector, 0) < 0.5:
        return hints
    hints = hints or Hints()
    excluded = [hints.exclude] if isinstance(hints.exclude, str) else hints.exclude
    return replace(hints, declared=c.detector_encoding(detector, 0).decode(), exclude=[*excluded, "UTF-8"])


def new_cleaner(encoding: str | None, errors: c.Errors, hints: Hints | None, options: CleanOptions) -> c.Handle:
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
    return handle


def cleaner(encoding: str | None, errors: c.Errors, hints: Hints | None, options: CleanOptions) -> Stream:
    def warn_of_cleaner(handle: c.Handle) -> None:
        if detector:
            c.check(c.detector_finish(detector))
            # The cleaner reads every mixture but that of UTF-16 or UTF-32 with 8-bit text.
            is_wide = (c.detector_encoding(detector, 0) or b"").startswith((b"UTF-16", b"UTF-32"))
            warn_if_doubtful(c.cleaner_source(handle), c.cleaner_confidence(handle), _kind(detector) if is_wide else 0)
        warn_of_duplicate_keys(duplicate_keys(handle))

    handle = new_cleaner(encoding, errors, hints, options)
    detector = None if encoding else new_detector(hints)
    calls = c.cleaner_clean, c.cleaner_flush, c.cleaner_finish, c.cleaner_error_offset
    return Stream(handle, *calls, warn_of_cleaner, detector)


def duplicate_keys(handle: c.Handle) -> int:
    count: int = c.cleaner_count(handle, _CHANGE_DUPLICATE_KEY)
    return count


def warn_of_duplicate_keys(count: int) -> None:
    if count:
        warn(f"{DUPLICATE_KEYS} ({count}), so a parser will drop values")
