"""Prints a message a line for the clients, as its bytes and its UTF-8 in hex, from the detector's test cases."""

import json
import sys
from pathlib import Path

for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
    case = json.loads(line)
    if case.get("text") and case.get("encoding") and "hex" not in case:
        data = case["text"].encode(case["encoding"])
        # charlock_holmes calls input with a NUL binary, and asks no detector.
        if b"\0" not in data:
            print(data.hex(), case["text"].encode().hex())
