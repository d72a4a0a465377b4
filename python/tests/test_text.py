import importlib.metadata
import io
import pickle

import charwire
import pytest
from charwire import wire
from samples import BINARY, ENCODED, JAPANESE


def test_the_version_is_the_librarys():
    assert charwire.__version__ == importlib.metadata.version("charwire")


@pytest.mark.parametrize(("text", "codec"), ENCODED)
def test_decode_detects(text, codec):
    assert charwire.decode(text.encode(codec)) == text


def test_decode_keeps_nuls_and_long_texts_whole():
    assert charwire.decode(b"") == charwire.decode(b"", "cp932") == ""
    assert charwire.decode(b"a\0\xe9", "latin1") == "a\0é"
    assert charwire.decode("a\0é".encode("utf-16")) == "a\0é"
    assert charwire.decode(JAPANESE.encode("cp932") * 9999, "Shift_JIS") == JAPANESE * 9999


def test_an_error_has_its_offset_and_survives_pickling():
    with pytest.raises(charwire.Error, match="^offset 200000: ") as caught:
        charwire.decode(b"a" * 200_000 + b"\xff!", "utf-8")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, UnicodeError) and (copy.offset, str(copy)) == (200_000, str(caught.value))
    with pytest.raises(charwire.Error) as caught:
        charwire.decode(b"ab\xe2\x82", "utf-8")
    assert caught.value.offset == 2
    with pytest.raises(charwire.Error) as caught:
        charwire.decode(b"\xff\xfea\0\0\xdcb\0")
    assert caught.value.offset == 4


def test_faults_are_replaced_or_dropped_on_request():
    assert charwire.decode(b"a\xffb", "utf-8", "replace") == charwire.clean(b"a\xffb", "utf-8", "replace") == "a�b"
    assert charwire.decode(b"a\xffb", "utf-8", "ignore") == charwire.clean(b"a\xffb", "utf-8", "ignore") == "ab"


def test_binary_data_needs_a_fallback():
    for read in charwire.decode, charwire.clean:
        with pytest.raises(charwire.Error) as caught:
            read(BINARY)
        assert caught.value.offset is None
    hints = charwire.Hints(fallback="latin1")
    with pytest.warns(UnicodeWarning):
        assert len(charwire.decode(BINARY, hints=hints)) == len(BINARY)
    assert "PNG" in charwire.clean(BINARY, hints=hints)
    assert "PNG" in charwire.clean(BINARY, "latin1")


@pytest.mark.parametrize("call", [charwire.decode, charwire.clean, wire.decode_header])
def test_a_bad_argument_is_named(call):
    with pytest.raises(LookupError, match="klingon"):
        call(b"a", "klingon")
    with pytest.raises(ValueError, match="null"):
        call(b"a", "utf-8\0junk")
    with pytest.raises(ValueError, match="errors must be one of 'strict', 'replace'"):
        call(b"a", errors="shrug")


def test_clean_takes_bytes_or_text():
    assert (
        charwire.clean(b"caf\xc3\xa9 \x93ferm\xe9\x94, d\xc3\x83\xc2\xa9j\xc3\x83\xc2\xa0 vu\x1d")
        == "café “fermé”, déjà vu"
    )
    assert charwire.clean("la fenÃªtre fermÃ©e") == "la fenêtre fermée"
    assert charwire.clean("a\0b\0c\0d\0", controls="keep") == "a\0b\0c\0d\0"


def test_an_offset_in_text_counts_characters():
    for text, options in ("日本\ud800", {}), ("éé\U0001f600", {"repertoire": "ascii"}):
        with pytest.raises(charwire.Error) as caught:
            charwire.clean(text, **options)
        assert caught.value.offset == 2


@pytest.mark.parametrize(
    ("options", "before", "after"),
    [
        ({"repair": False}, "la fenÃªtre", "la fenÃªtre"),
        ({"decode_references": True}, "caf&eacute;", "café"),
        ({"controls": "space"}, "a\1b", "a b"),
        ({"normalize": "NFC"}, "e\u0301ﬁ", "éﬁ"),
        ({"normalize": "NFKC"}, "e\u0301ﬁ", "éfi"),
        ({"line_ends": "lf"}, "a\r\nb", "a\nb"),
        ({"line_ends": "crlf"}, "a\nb", "a\r\nb"),
        ({"repertoire": "ascii", "language": "de"}, "Müller", "Mueller"),
        ({"repertoire": "entities"}, "é", "&#xE9;"),
        ({"repertoire": "ascii", "format": "json"}, '"“a”"', '"\\"a\\""'),
        ({"repertoire": "ascii", "format": "csv"}, '"“a”"', '"""a"""'),
        ({"repertoire": "ascii", "format": "xml"}, "<p>a≤b</p>", "<p>a&lt;=b</p>"),
    ],
)
def test_the_cleaners_options(options, before, after):
    assert charwire.clean(before, **options) == after


def test_clean_takes_escaped_bytes_as_bytes():
    line = "Le garçon a déjà fermé la fenêtre."
    assert charwire.clean(line.encode("cp1252").decode(errors="surrogateescape")) == line


@pytest.mark.filterwarnings("error")
def test_json_keys_that_fold_to_one_are_reported():
    options = {"format": "json", "repertoire": "ascii"}
    assert charwire.clean('{"é": 1, "a": {"e": 2}}', **options) == '{"e": 1, "a": {"e": 2}}'
    with pytest.warns(UnicodeWarning, match="keys") as caught:
        charwire.clean('{"é": 1, "e": 2}', **options)
    assert caught[0].filename == __file__
    with pytest.warns(UnicodeWarning, match="keys"):
        charwire.open(io.BytesIO('{"é": 1, "e": 2}'.encode()), clean=options).read()


def test_a_bad_option_is_named():
    with pytest.raises(TypeError, match="ascii"):
        charwire.clean("a", ascii=True)
    with pytest.raises(ValueError, match="controls must be one of"):
        charwire.clean("a", controls="eat")


def test_the_wire():
    assert wire.decode_body(b"\xd1", "text/plain; charset=koi8-r") == "я"
    assert wire.decode_body("déjà vu, garçon, fenêtre".encode(), "text/plain; charset=latin1").startswith("déjà")
    assert wire.decode_body("é".encode(), "text/plain; charset=latin1", trust_labels=True) == "Ã©"
    assert wire.decode_body(b"+AOk-", "text/plain; charset=utf-7", mail=True) == "é"
    assert wire.decode_header("=?utf-8?q?a=2Cb?= <c@d>", phrase=True) == '"a,b" <c@d>'
    assert wire.decode_header("=?gbk?B?1tDOxA==?=") == "中文"
    assert wire.decode_header("\udcd1", "koi8-r") == wire.decode_header(b"\xd1", "koi8-r") == "я"
    disposition = "attachment; filename*=utf-8''..%2F%C3%A9.txt"
    assert (wire.decode_filename(disposition), wire.decode_filename(disposition, base_name=True)) == (
        "../é.txt",
        "é.txt",
    )
    assert wire.decode_percent("a+%E9%00", "latin1") == "a+é\0"
    assert wire.decode_percent("a+%u65E5%26%2326412%3B", plus=True, percent_u=True, references=True) == "a 日本"
    assert wire.decode_form("q=%97%5C%92%E8&r=%00&s", "Shift_JIS") == [("q", "予定"), ("r", "\0"), ("s", "")]
    assert wire.decode_url("http://xn--bcher-kva.example/%C3%A9%2F") == "http://bücher.example/é%2F"
    assert wire.decode_host("xn--80ak6aa92e.example") == "аррӏе.example"
    assert wire.display_host("аррӏе.example") == "xn--80ak6aa92e.example"


def test_errors_on_the_wire():
    with pytest.raises(charwire.Error) as caught:
        wire.decode_percent("ab%FF", "utf-8")
    assert caught.value.offset == 2
    assert wire.decode_percent("ab%FF", "utf-8", "replace") == "ab�"
    with pytest.raises(charwire.Error):
        wire.decode_header(b"a" * 300_000)
