"""Column functions for Spark 4.1 and later. They need the `spark` extra, and charwire on every executor.

Each takes a binary or string column and gives a struct. A row that cannot be read has the reason in the field `error`,
and null in the others. A null row has null in all. Encodings have charwire's names, as in the command.

Each row is read alone. `decode_many` and `clean_many` would make its result depend on how Spark batches the rows.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pyarrow as pa
from pyspark.sql import Column
from pyspark.sql.functions import arrow_udf, col  # type: ignore[attr-defined]
from pyspark.sql.pandas.types import from_arrow_type

from . import _library as c
from ._hints import Hints
from ._stream import DUPLICATE_KEYS, CleanOptions, detector_after
from ._text import cleaned, decoded

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["clean", "decode", "detect"]

_Row = tuple[object, ...]


def _apply(column: Column | str, name: str, read: Callable[[bytes], _Row], **fields: pa.DataType) -> Column:
    """`read` gives the values of the `fields` for one row."""
    # A bad option is the caller's fault, so it is raised here and not once for each row.
    read(b"")
    struct = pa.struct({**fields, "error": pa.string()})
    nothing = (None,) * len(fields)

    def row(data: bytes | None) -> _Row:
        try:
            return (*(nothing if data is None else read(data)), None)
        except (c.Error, MemoryError, RuntimeError) as error:
            return (*nothing, str(error))

    def batch(contents: pa.Array) -> pa.Array:
        return pa.array([row(content.as_py()) for content in contents], struct)

    # A string column may hold bytes that are not UTF-8.
    contents = (col(column) if isinstance(column, str) else column).cast("binary")
    result: Column = arrow_udf(batch, from_arrow_type(struct))(contents)
    return result.alias(name)


def detect(column: Column | str, *, hints: Hints | None = None) -> Column:
    """Gives `encoding`, `confidence`, `language` and `error`. Empty and binary content have no encoding."""

    def read(data: bytes) -> _Row:
        detector = detector_after(data, hints)
        return c.detector_encoding(detector, 0), c.detector_confidence(detector, 0), c.detector_language(detector, 0)

    return _apply(column, "detected", read, encoding=pa.string(), confidence=pa.float64(), language=pa.string())


def decode(
    column: Column | str, encoding: str | None = None, errors: c.Errors = "strict", *, hints: Hints | None = None
) -> Column:
    """Gives `text`, `encoding`, `confidence`, the number of faults `replaced`, and `error`."""

    def read(data: bytes) -> _Row:
        with decoded(data, encoding, errors, hints) as text:
            return c.content_of(text), c.text_encoding(text), c.text_confidence(text), c.text_replaced(text)

    fields = {"text": pa.string(), "encoding": pa.string(), "confidence": pa.float64(), "replaced": pa.int64()}
    return _apply(column, "decoded", read, **fields)


def clean(
    column: Column | str,
    encoding: str | None = None,
    errors: c.Errors = "strict",
    *,
    hints: Hints | None = None,
    **options: Unpack[CleanOptions],
) -> Column:
    """Gives `text`, the number of faults `replaced`, and `error`. The options are those of `charwire.clean`."""

    def read(data: bytes) -> _Row:
        result = cleaned(data, encoding, errors, hints, options)
        # Nobody would see a warning on an executor.
        if result.duplicate_keys and errors == "strict":
            raise c.Error(DUPLICATE_KEYS)
        return result.text, result.replaced + result.duplicate_keys

    return _apply(column, "cleaned", read, text=pa.string(), replaced=pa.int64())
