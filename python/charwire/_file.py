"""A text file that decodes or cleans as it is read."""

from __future__ import annotations

import builtins
import io
import os
from collections.abc import Callable, Iterator
from ctypes import byref, c_int32
from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol

from . import _library as c
from ._doubt import warn_if_doubtful
from ._hints import Hints
from ._stream import CHUNK, CleanOptions, Stream, cleaner, converter, with_verdict

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class _Utf8Reader(io.RawIOBase):
    """The output of a stream, as a binary file."""

    def __init__(self, pieces: Iterator[bytes], source: Readable, owned: io.IOBase | None) -> None:
        self.name = getattr(source, "name", None)
        self._owned = owned
        self._pieces = pieces
        self._piece = memoryview(b"")
        self._failure: BaseException | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer, /) -> int:
        # A generator that has raised is at its end, which must not pass for the end of the file.
        if self._failure is not None:
            raise self._failure
        try:
            self._piece = self._piece or memoryview(next(filter(None, self._pieces), b""))
        except BaseException as failure:
            self._failure = failure
            raise
        room = memoryview(buffer)
        size = min(len(room), len(self._piece))
        room[:size], self._piece = self._piece[:size], self._piece[size:]
        return size

    def close(self) -> None:
        if self._owned is not None:
            self._owned.close()
        super().close()


def _chunks(source: Readable) -> Iterator[bytes]:
    while chunk := c.as_bytes(source.read(CHUNK)):
        yield chunk


def _is_long_file(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > CHUNK


def _converted(stream: Stream, chunks: Iterator[bytes]) -> Iterator[bytes]:
    yield from stream.run(chunks)
    kind = c_int32()
    # Only a converter that detects has a kind.
    if c.converter_kind(stream.handle, byref(kind)) == c.OK:
        warn_if_doubtful(stream.source(stream.handle), c.converter_confidence(stream.handle), kind.value)


def open(
    file: str | bytes | os.PathLike[str] | os.PathLike[bytes] | Readable,
    mode: Literal["r", "rt"] = "r",
    *,
    encoding: str | None = None,
    errors: c.Errors = "strict",
    newline: str | None = None,
    hints: Hints | None = None,
    clean: bool | CleanOptions = False,
) -> io.TextIOWrapper:
    """Opens a path or a binary file for reading as text, in bounded memory. It cannot seek.

    The encoding is detected unless it is named, for a path from all of the file.
    `clean` is True, or a dictionary of the options of `charwire.clean`.
    `newline` is as for the built-in `open`. A binary file stays the caller's to close.
    """
    c.constant("mode", mode, ["r", "rt"])
    if encoding is None and isinstance(file, (str, bytes, os.PathLike)) and _is_long_file(file):
        with builtins.open(file, "rb", buffering=0) as whole:
            hints = with_verdict(hints, _chunks(whole))
    if clean is False:
        run: Callable[[Iterator[bytes]], Iterator[bytes]] = partial(_converted, converter(encoding, errors, hints))
    else:
        run = cleaner(encoding, errors, hints, {} if clean is True else clean).run
    if isinstance(file, (str, bytes, os.PathLike)):
        opened = builtins.open(file, "rb", buffering=0)  # noqa: SIM115 (the reader closes it)
        reader = _Utf8Reader(run(_chunks(opened)), opened, opened)
    else:
        reader = _Utf8Reader(run(_chunks(file)), file, None)
    return io.TextIOWrapper(io.BufferedReader(reader, CHUNK), encoding="utf-8", newline=newline)
