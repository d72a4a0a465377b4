"""Answers for a peer that is a Python package: `peer.py chardet`, `peer.py pycld2` or `peer.py ftfy`.

Each input is a line of hexadecimal. Each answer is a line of JSON: the encoding, the language or the repaired text, and
the confidence.
"""

from __future__ import annotations

import importlib
import json
import sys

# CLD2 has older tags for these.
TAGS = {"iw": "he", "no": "nb"}


def answer(package: str, data: bytes) -> tuple[str, float | None]:
    peer = importlib.import_module(package)
    if package == "chardet":
        result = peer.detect(data)
        return result["encoding"] or "", result["confidence"]
    if package == "ftfy":
        return peer.fix_encoding(data.decode()), None
    try:
        _, tag, percent, _ = peer.detect(data, isPlainText=True, bestEffort=True)[2][0]
    except peer.error:  # It refuses controls.
        return "", 0
    return TAGS.get(tag, tag), percent / 100


for line in sys.stdin:
    print(json.dumps(answer(sys.argv[1], bytes.fromhex(line))), flush=True)
