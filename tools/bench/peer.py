"""The benchmark's side in Python.

`peer.py chardet`, `peer.py pycld2` and `peer.py ftfy` answer each input with the encoding, the language or the repaired
text, and a confidence. `peer.py time JOB` takes inputs that NULs part, and answers with the job's best time in seconds.

Each input is a line of hexadecimal, and each answer a line of JSON.
"""

from __future__ import annotations

import json
import sys
import time
import timeit
from functools import cache
from importlib import import_module

# CLD2 has older tags for these.
TAGS = {"iw": "he", "no": "nb"}
load = cache(import_module)


def answer(package: str, data: bytes) -> tuple[str, float | None]:
    peer = load(package)
    if package == "chardet":
        result = peer.detect(data)
        return result["encoding"] or "", result["confidence"]
    if package == "ftfy":
        return peer.fix_encoding(decode(data)), None
    try:
        _, tag, percent, _ = peer.detect(data, isPlainText=True, bestEffort=True)[2][0]
    except peer.error:  # It refuses controls.
        return "", 0
    return TAGS.get(tag, tag), percent / 100


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(answer("chardet", data)[0] or "utf-8", "replace")


def seconds(job: str, inputs: list[bytes]) -> float:
    """The job is a function's name, such as `chardet.detect`."""
    package, name = job.split(".")
    call = getattr(load(package), name)
    values = inputs if name == "detect" else [data.decode() for data in inputs]

    def run() -> object:
        return call(values) if name.endswith("_many") else [call(value) for value in values]

    return min(timeit.repeat(run, timer=time.process_time, number=1, repeat=3))


for line in sys.stdin:
    data = bytes.fromhex(line)
    reply = ("", seconds(sys.argv[2], data.split(b"\0"))) if sys.argv[1] == "time" else answer(sys.argv[1], data)
    print(json.dumps(reply), flush=True)
