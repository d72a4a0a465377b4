"""Detects, decodes and cleans text in unknown encodings.

`charwire.wire` reads headers, forms and URLs, and `charwire.spark` has column functions for Spark.
"""

from . import wire
from ._detect import UniversalDetector, detect
from ._file import open
from ._hints import Hints
from ._library import Error
from ._library import version as _version
from ._text import clean, decode

__all__ = ["Error", "Hints", "UniversalDetector", "clean", "decode", "detect", "open", "wire"]
__version__: str = _version().decode()
