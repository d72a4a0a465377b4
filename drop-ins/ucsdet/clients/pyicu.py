"""Prints how many of the messages PyICU reads right."""

import sys
from pathlib import Path

import icu  # type: ignore[import-not-found]


def is_right(line: str) -> bool:
    data, text = map(bytes.fromhex, line.split())
    try:
        return str(icu.CharsetDetector(data).detect()).lstrip("\ufeff") == text.decode().lstrip("\ufeff")
    except icu.ICUError:
        return False


print(sum(map(is_right, Path(sys.argv[1]).read_text().splitlines())))
