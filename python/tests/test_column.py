import math

import charwire
import pandas
import pyarrow
import pytest

TOWNS = ["Москва", "Тверь", "Омск", "Уфа", "Нижний Новгород", "Орёл", "Пермь", "Сочи", "Яя", "Ростов-на-Дону"]
LEGACY = [town.encode("cp1251") for town in TOWNS]
MISREAD = [town.encode().decode("cp1252", "replace") for town in ["Köln", "Besançon", "Málaga"]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("column", [list, iter, pandas.Series, pyarrow.array, lambda it: pyarrow.chunked_array([it])])
def test_any_column_is_read_as_a_whole(column):
    assert charwire.decode_many(column([*LEGACY, None, b""])) == [*TOWNS, None, ""]
    cleaned = charwire.clean_many(column([*MISREAD, "Zürich", None]))
    assert cleaned[:4] == ["Köln", "Besançon", "Málaga", "Zürich"] and pandas.isna(cleaned[4])
    assert charwire.clean_many([]) == []


def test_missing_values_pass_through_and_the_input_stays():
    values = [math.nan, pandas.NA, None, b"a"]
    nan, missing, none, text = charwire.clean_many(values)
    assert math.isnan(nan) and missing is pandas.NA and (none, text, values[3]) == (None, "a", b"a")


def test_decoding_changes_nothing_else():
    values = [*MISREAD, "a\0b", "two\r\nlines\n", "\x1d"]
    assert charwire.decode_many(values) == charwire.decode_many(value.encode() for value in values) == values


def test_escaped_text_is_bytes_and_other_text_is_not():
    escaped = [data.decode(errors="surrogateescape") for data in LEGACY]
    for encoding in None, "cp1251":
        assert charwire.decode_many([*escaped, "Köln", bytearray(b"a")], encoding) == [*TOWNS, "Köln", "a"]


def test_details():
    legacy, *_, repaired, sound, missing = charwire.clean_many([*LEGACY, *MISREAD, "Bern", None], details=True)
    assert legacy == ("Москва", "windows-1251", None, pytest.approx(1, abs=0.1), True)
    assert (repaired.text, repaired.accident, repaired.changed) == ("Málaga", ("UTF-8", "windows-1252"), True)
    assert (sound, missing) == (charwire.Cleaned("Bern", "UTF-8", None, 1.0, False), None)


def test_a_doubtful_value_is_a_warning():
    with pytest.warns(UnicodeWarning, match="value 1"):
        charwire.decode_many([b"plain", b"\xfe"])


def test_a_fault_names_its_value():
    with pytest.raises(charwire.Error, match="value 3") as caught:
        charwire.decode_many([b"abc", None, b"", b"de\xff"], "utf-8")
    assert caught.value.offset == 2
    assert charwire.decode_many([b"de\xff"], "utf-8", "replace") == ["de�"]
    with pytest.raises(TypeError, match="value 1"):
        charwire.clean_many(["a", 7])
    for whole in "text", b"bytes", pandas.DataFrame({"name": ["a"]}):
        with pytest.raises(TypeError, match="one column"):
            charwire.clean_many(whole)
    with pytest.raises(LookupError):
        charwire.decode_many([], "klingon")
