"""Which of Python's codecs reads text as charwire does."""

from __future__ import annotations

import codecs
from functools import cache

from . import _library as c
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
WIDE_EUC_JP = "euc_jis_2004"


@cache
def codec_for(encoding: bytes, has_bom: bool) -> str:
    if has_bom and encoding in _WITH_BOM:
        return _WITH_BOM[encoding]
    name: bytes | None = c.encoding_name_in(encoding, _RUNTIME_PYTHON)
    # Python's own spelling gives the "ascii" and "utf-8" that programs written for chardet compare with.
    return codecs.lookup(name.decode()).name if name else encoding.decode()


class EucJpCharacters:
    """Collects the characters of input that may be EUC-JP, to choose between Python's two codecs for it.

    euc_jp lacks the circled digits and other signs of NEC. euc_jis_2004 has them, but reads IBM's kanji as others.
    """

    def __init__(self, data: bytes = b"") -> None:
        self._decoder = codecs.getincrementaldecoder(WIDE_EUC_JP)()
        self._seen: set[str] | None = set()
        self.feed(data)

    def feed(self, data: bytes) -> None:
        if self._seen is None or (data.isascii() and not self._decoder.getstate()[0]):
            return
        try:
            self._seen.update(self._decoder.decode(data))
        except UnicodeDecodeError:
            self._seen = None

    def need_wide_codec(self) -> bool:
        codes = {char: char.encode(WIDE_EUC_JP, "replace") for char in self._seen or ()}
        beyond = {char: code for char, code in codes.items() if code.decode("euc_jp", "replace") != char}
        return bool(beyond) and decode(b"".join(beyond.values()), "EUC-JP", "replace") == "".join(beyond)
