"""Usage: read.py python|icu|postgresql|mysql FILE

For each line of the file, which has a name and a code in hex, prints the code's UTF-8 in hex, or "-".
"""

import ctypes
import ctypes.util
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

Jobs = list[tuple[str, bytes]]
NOBODY = 65534


def python(jobs: Jobs) -> Iterator[str]:
    for name, code in jobs:
        yield code.decode(name, "replace").encode().hex()


def icu(jobs: Jobs) -> Iterator[str]:
    library = ctypes.util.find_library("icuuc") or sys.exit("no ICU")
    convert = ctypes.CDLL(library)["ucnv_convert_" + library.rpartition(".")[2]]
    text = ctypes.create_string_buffer(64)
    for name, code in jobs:
        status = ctypes.c_int()
        length = convert(b"UTF-8", name.encode(), text, len(text), code, len(code), ctypes.byref(status))
        yield text.raw[:length].hex() if status.value <= 0 else "-"


def postgresql(jobs: Jobs) -> Iterator[str]:
    """Runs a server of its own, in single-user mode, which opens no socket."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
    user = NOBODY if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            os.chown(folder, user, user)
        Path(folder, "codes").write_text("".join(f"{name}\t{code.hex()}\n" for name, code in jobs))
        commands = [
            "create table codes (name text, code text, number serial)",
            f"copy codes (name, code) from '{folder}/codes'",
            (
                "create function reading(name text, code text) returns text language plpgsql as $$ begin "
                "return encode(convert(decode(code, 'hex'), name, 'UTF8'), 'hex'); "
                "exception when data_exception then return '-'; end $$"
            ),
            f"copy (select reading(name, code) from codes order by number) to '{folder}/answers'",
        ]
        for command, script in [
            ([f"{programs}/initdb", "--no-sync", "--locale=C", "-E", "UTF8", "-D", "data"], ""),
            ([f"{programs}/postgres", "--single", "-F", "-D", "data", "postgres"], "\n".join(commands)),
        ]:
            subprocess.run(command, input=script, text=True, cwd=folder, user=user, check=True, stdout=sys.stderr)
        yield from Path(folder, "answers").read_text().splitlines()


def mysql(jobs: Jobs) -> Iterator[str]:
    """Runs the statements while a server of its own sets up its data, when it opens no socket."""
    with tempfile.TemporaryDirectory() as folder:
        rows = (f"{number}\t{name}\t{code.hex()}\n" for number, (name, code) in enumerate(jobs))
        Path(folder, "codes").write_text("".join(rows))
        reading = " ".join(
            f"when '{name}' then hex(convert(convert(unhex(code) using {name}) using utf8mb4))"
            for name in {name for name, _ in jobs}
        )
        statements = [
            "create database test",
            "create table test.codes (number int primary key, name varchar(16), code varchar(32))",
            f"load data infile '{folder}/codes' into table test.codes",
            f"select ifnull(case name {reading} end, '-') from test.codes order by number into outfile '{folder}/answers'",
        ]
        Path(folder, "script").write_text("".join(f"{statement};\n" for statement in statements))
        options = [f"--datadir={folder}/data", f"--init-file={folder}/script", f"--secure-file-priv={folder}"]
        subprocess.run(["mysqld", "--no-defaults", "--initialize-insecure", *options], check=True, stdout=sys.stderr)
        answers = Path(folder, "answers").read_text().splitlines()
    # MySQL writes a question mark for a code that it lacks.
    yield from ("-" if answer == "3F" and b"?" not in code else answer for answer, (_, code) in zip(answers, jobs))


def main() -> None:
    runtime, file = sys.argv[1:]
    jobs = [(name, bytes.fromhex(code)) for name, code in map(str.split, Path(file).read_text().splitlines())]
    print(*{"python": python, "icu": icu, "postgresql": postgresql, "mysql": mysql}[runtime](jobs), sep="\n")


if __name__ == "__main__":
    main()
