import csv
import gzip
import io
import itertools
import os
import random
from concurrent.futures import ThreadPoolExecutor

import charwire
import pandas
import pytest
from samples import BINARY, JAPANESE, RUSSIAN

ROWS = [["番号", "予定"], *([str(number), f"{JAPANESE}\r\n{number}"] for number in range(5000))]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "予定.csv"
    with open(path, "w", encoding="cp932", newline="") as file:
        csv.writer(file).writerows(ROWS)
    return path


def test_csv_reads_it(table):
    with charwire.open(table, newline="") as file:
        assert list(csv.reader(file)) == ROWS
        assert file.name == str(table)
    assert file.closed


@pytest.mark.parametrize("engine", ["c", "python"])
def test_pandas_reads_it(table, engine):
    with charwire.open(str(table), newline="") as file:
        frame = pandas.read_csv(file, dtype=str, engine=engine)
    assert [list(frame.columns), *frame.values.tolist()] == ROWS


def test_line_ends_and_boms_are_as_in_open():
    data = "a\r\nb\rc".encode("utf-16")
    assert charwire.open(io.BytesIO(data)).readlines() == ["a\n", "b\n", "c"]
    assert charwire.open(io.BytesIO(data), "rt", newline="").read() == "a\r\nb\rc"
    assert charwire.open(io.BytesIO()).read() == ""


def test_a_binary_file_stays_open():
    packed = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(RUSSIAN.encode("koi8-r"))))
    with charwire.open(packed) as file:
        assert file.read() == RUSSIAN
    assert not packed.closed


def test_it_streams():
    class Endless:
        def read(self, size):
            return f"{RUSSIAN}\n".encode("cp1251") * 100

    assert set(itertools.islice(charwire.open(Endless()), 10_000)) == {f"{RUSSIAN}\n"}


@pytest.mark.parametrize("clean", [False, True])
@pytest.mark.parametrize("buffering", [0, -1])
def test_a_pipe_gives_each_line_while_its_writer_is_open(clean, buffering):
    reading, writing = os.pipe()
    with ThreadPoolExecutor(1) as pool, open(reading, "rb", buffering) as pipe, open(writing, "wb", 0) as writer:
        file = charwire.open(pipe, clean=clean)
        for line in "plain\n", f"{RUSSIAN}\n", "plain again\n", f"{RUSSIAN}\n":
            writer.write(line.encode("cp1251"))
            assert pool.submit(file.readline).result(timeout=60) == line
        writer.close()
        assert file.read() == ""


def test_it_cleans_on_request():
    data = "la fenÃªtre fermÃ©e\n".encode() + RUSSIAN.encode("cp1251")
    for clean in True, {}:
        assert charwire.open(io.BytesIO(data), clean=clean).read() == f"la fenêtre fermée\n{RUSSIAN}"
    assert charwire.open(io.BytesIO(data), clean={"repertoire": "ascii"}).readline() == "la fenetre fermee\n"


def test_an_error_comes_after_the_lines_before_it_and_stays():
    file = charwire.open(io.BytesIO(b"line\n" * 30_000 + b"\xff\nmore\n"), encoding="utf-8")
    assert len(list(itertools.islice(file, 30_000))) == 30_000
    for read in file.readline, file.readline, file.read:
        with pytest.raises(charwire.Error) as caught:
            read()
        assert caught.value.offset == 150_000


def test_what_it_refuses(table):
    for clean in False, True:
        with pytest.raises(charwire.Error):
            charwire.open(io.BytesIO(BINARY), clean=clean).read()
    with pytest.raises(TypeError):
        charwire.open(io.StringIO("text")).read()
    with pytest.raises(ValueError, match="mode"):
        charwire.open(table, "w")
    with pytest.raises(FileNotFoundError):
        charwire.open(table.with_name("absent"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "read",
    [
        lambda data: charwire.decode(data, errors="replace"),
        lambda data: charwire.open(io.BytesIO(data), errors="replace").read(),
        lambda data: charwire.wire.decode_body(data, "text/csv", "replace"),
    ],
)
def test_a_poor_guess_is_a_warning(read):
    assert (read(b""), read(b"plain"), read(RUSSIAN.encode("cp1251"))) == ("", "plain", RUSSIAN)
    with pytest.warns(UnicodeWarning, match="mixes"):
        read(f"{RUSSIAN}\n".encode() + f"{RUSSIAN}\n".encode("cp1251") * 3)
    noise = random.Random(1).choices(range(0xA1, 0xFF), k=61)
    with pytest.warns(UnicodeWarning, match="doubtful"):
        read(bytes(noise))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("read", [charwire.clean, lambda data: charwire.open(io.BytesIO(data), clean=True).read()])
def test_cleaning_warns_of_what_it_cannot_read(read):
    line = f"{RUSSIAN}\n"
    assert read(line.encode() + line.encode("cp1251")) == line * 2
    with pytest.warns(UnicodeWarning, match="doubtful"):
        read(b"\xfe\n")
    with pytest.warns(UnicodeWarning, match="mixes|doubtful"):
        read((line * 5).encode("utf-16") + b"The backup finished without any errors.\n" * 5)


def test_the_start_of_a_long_file_is_read_by_its_end(tmp_path):
    text = "1;Paweł\n" + "2;Smith\n" * 30_000 + "3;Zażółć gęślą jaźń, będzie padał śnieg\n"
    (tmp_path / "f").write_bytes(text.encode("cp1250"))
    assert charwire.clean(text.encode("cp1250")) == text
    for clean in False, True:
        with charwire.open(tmp_path / "f", clean=clean) as file:
            assert file.read() == text
