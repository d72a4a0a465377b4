"""A text file that decodes or cleans as it is read."""

from __future__ import annotations

import builtins
import io
import os
import select
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Protocol

from . import _library as c
from ._hints import Hints
from ._stream import CHUNK, CleanOptions, cleaner, converter, with_verdict

if TYPE_CHECKING:
    from typing_extensions import Buffer

# For how many seconds input from a pipe or a socket may wait for more to be judged with.
_PATIENCE = 0.1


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
    # A buffered file's `read` would wait until it has all that is asked for.
    read = source.read1 if isinstance(source, (io.BufferedReader, io.BufferedRWPair)) else source.read
    while chunk := c.as_bytes(read(CHUNK)):
        yield chunk


def _is_long_file(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > CHUNK


def _live_chunks(source: Readable) -> Iterator[bytes | None]:
    """The chunks as they come, with None wherever one has waited long enough and no more is there."""
    deadline = None
    for chunk in _chunks(source):
        yield chunk
        deadline = deadline or time.monotonic() + _PATIENCE
        if _stays_quiet(source, len(chunk), deadline):
            yield None
            deadline = None


def _stays_quiet(source: Readable, last_length: int, deadline: float) -> bool:
    try:
        descriptor = source.fileno()  # type: ignore[attr-defined]
    except (AttributeError, OSError, ValueError):
        return False
    if not hasattr(select, "poll"):
        # Windows cannot wait on a pipe, but a short read shows that it is empty.
        return last_length < CHUNK and not os.path.isfile(descriptor)
    waiter = select.poll()
    waiter.register(descriptor, select.POLLIN)
    return not waiter.poll(max(0.0, deadline - time.monotonic()) * 1000)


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
    From a pipe or a socket, a line is there to read a tenth of a second after it came.
    `clean` is True, or a dictionary of the options of `charwire.clean`.
    `newline` is as for the built-in `open`. A binary file stays the caller's to close.
    """
    c.constant("mode", mode, ["r", "rt"])
    if encoding is None and isinstance(file, (str, bytes, os.PathLike)) and _is_long_file(file):
        with builtins.open(file, "rb", buffering=0) as whole:
            hints = with_verdict(hints, _chunks(whole))
    if clean is False:
        stream = converter(encoding, errors, hints)
    else:
        stream = cleaner(encoding, errors, hints, {} if clean is True else clean)
    if isinstance(file, (str, bytes, os.PathLike)):
        opened = builtins.open(file, "rb", buffering=0)  # noqa: SIM115 (the reader closes it)
        reader = _Utf8Reader(stream.run(_live_chunks(opened)), opened, opened)
    else:
        reader = _Utf8Reader(stream.run(_live_chunks(file)), file, None)
    return io.TextIOWrapper(io.BufferedReader(reader, CHUNK), encoding="utf-8", newline=newline)
