"""Detects, decodes and cleans text in unknown encodings.

`charwire.wire` reads headers, forms and URLs, and `charwire.spark` has column functions for Spark.
"""

from . import wire
from ._column import Cleaned, clean_many, decode_many
from ._detect import Candidate, UniversalDetector, detect, explain
from ._file import open
from ._hints import Hints
from ._library import Error
from ._library import version as _version
from ._text import clean, decode

__all__ = [
    "Candidate",
    "Cleaned",
    "Error",
    "Hints",
    "UniversalDetector",
    "clean",
    "clean_many",
    "decode",
    "decode_many",
    "detect",
    "explain",
    "open",
    "wire",
]
__version__: str = _version().decode()
