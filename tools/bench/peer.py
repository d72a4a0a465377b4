"""Answers for a peer that is a Python package: `peer.py chardet` or `peer.py pycld2`.

Each input is a line of hexadecimal. Each answer is a line: the encoding or the language, a tab, and the confidence.
"""

import importlib
import sys

# CLD2 has older tags for these.
TAGS = {"iw": "he", "no": "nb"}


def answer(package: str, data: bytes) -> tuple[str, float]:
    peer = importlib.import_module(package)
    if package == "chardet":
        result = peer.detect(data)
        return result["encoding"] or "", result["confidence"]
    try:
        _, tag, percent, _ = peer.detect(data, isPlainText=True, bestEffort=True)[2][0]
    except peer.error:  # It refuses controls.
        return "", 0
    return TAGS.get(tag, tag), percent / 100


for line in sys.stdin:
    print(*answer(sys.argv[1], bytes.fromhex(line)), sep="\t", flush=True)
