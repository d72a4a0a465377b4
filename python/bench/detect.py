"""Times `detect` beside its peers on the files under a folder.

pip install chardet charset-normalizer faust-cchardet && python python/bench/detect.py FOLDER
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import cchardet
import chardet
import charset_normalizer
import charwire

DETECTORS: dict[str, Callable[[bytes], object]] = {
    "charwire": charwire.detect,
    "faust-cchardet": cchardet.detect,
    "chardet": chardet.detect,
    "charset-normalizer": charset_normalizer.detect,
}
TURNS = 3


def snippet(data: bytes, size: int) -> bytes:
    """From the first byte that is not ASCII, since a start of plain markup would tell nothing."""
    start = next((at for at, byte in enumerate(data) if byte > 0x7F), 0)
    return data[start : start + size]


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def microseconds(detect: Callable[[bytes], object], inputs: list[bytes]) -> float:
    start = time.process_time()
    for data in inputs:
        detect(data)
    return (time.process_time() - start) / len(inputs) * 1e6


def main() -> None:
    files = [path.read_bytes() for path in sorted(Path(sys.argv[1]).rglob("*")) if path.is_file()]
    print(f"| Microseconds of CPU a call | {' | '.join(DETECTORS)} |\n|---|{'---:|' * len(DETECTORS)}")
    for subset, chosen in ("all", files), ("only ASCII and UTF-8", list(filter(is_utf8, files))):
        for label, size in ("64 B", 64), ("1 KiB", 1024), ("Whole files", None):
            inputs = [snippet(data, size) if size else data for data in chosen]
            if inputs:
                turns = [[microseconds(detect, inputs) for detect in DETECTORS.values()] for _ in range(TURNS)]
                best = " | ".join(f"{min(times):,.1f}" for times in zip(*turns))
                print(f"| {label}, {subset} ({len(inputs)}) | {best} |", flush=True)


if __name__ == "__main__":
    main()
