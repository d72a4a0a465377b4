import io
import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import bs4
import charwire as chardet
import pytest
import requests
from charwire import Hints
from samples import BINARY, ENCODED, RUSSIAN

NOTHING = {"encoding": None, "confidence": 0.0, "language": None}


@pytest.mark.parametrize(("text", "codec"), ENCODED)
def test_python_reads_the_data_with_the_answer(text, codec):
    data = text.encode(codec)
    assert data.decode(chardet.detect(data)["encoding"]) == text


def test_the_dictionary_is_chardets():
    answer = chardet.detect(RUSSIAN.encode("cp1251"))
    assert answer == {"encoding": "cp1251", "confidence": pytest.approx(1, abs=0.1), "language": "ru"}
    assert chardet.detect(b"plain")["encoding"] == "ascii"
    assert chardet.detect(RUSSIAN.encode())["encoding"] == "utf-8"
    assert chardet.detect(b"") == chardet.detect(BINARY) == NOTHING


def test_euc_jp_gets_the_codec_that_has_its_signs():
    for text, codec in (
        ("明日の予定を順に表示します。", "euc_jp"),
        ("明日の予定を①〜⑤の順に表示します。", "euc_jis_2004"),
    ):
        data, detector = text.encode(codec), chardet.UniversalDetector()
        for at in range(len(data)):
            detector.feed(data[at : at + 1])
        assert detector.close() == chardet.detect(data)
        assert detector.result["encoding"] == codec
    # euc_jis_2004 would read IBM's 髙 as another kanji.
    assert chardet.detect(text.encode(codec) + b"\xfc\xe2\xb6\xb6")["encoding"] == "euc_jp"


@pytest.mark.parametrize(
    "language_in",
    [
        lambda answer: answer["language"],
        lambda answer: answer.get("language"),
        lambda answer: answer.pop("language"),
        lambda answer: {**answer}["language"],
        lambda answer: ({} | answer)["language"],
        lambda answer: list(answer.values())[2],
        lambda answer: repr(answer)[-4:-2],
        lambda answer: json.loads(json.dumps(answer))["language"],
        lambda answer: pickle.loads(pickle.dumps(answer))["language"],
    ],
)
def test_the_language_of_utf8_is_there_however_it_is_asked_for(language_in):
    for data in RUSSIAN.encode(), RUSSIAN.encode() * 2000:
        answer = chardet.detect(data)
        assert answer and answer["encoding"] == answer.get("encoding") == "utf-8"
        assert language_in(answer) == "ru"
        assert answer.get("nonsense") is None


def test_explain_shows_where_the_readings_differ():
    data = "1;Smith\n2;Paweł\n".encode("cp1250")
    candidates = chardet.explain(data)
    assert len(candidates) > 1 and len({tuple(each.words) for each in candidates[:2]}) == 2
    for each in candidates[:2]:
        assert each.words and all(word in chardet.decode(data, each.encoding) for word in each.words)
    assert chardet.explain(BINARY) == []


def test_an_encoding_that_python_lacks_keeps_its_name():
    answer = chardet.detect(b"\xc4\xa1\xc4\xa2", hints=Hints(allow=["EUC-TW"]))
    assert answer["encoding"] == "EUC-TW"
    assert chardet.decode(b"\xc4\xa1", answer["encoding"]) == "一"


def test_any_buffer_will_do_but_not_text():
    data = RUSSIAN.encode("koi8-r")
    assert chardet.detect(bytearray(data)) == chardet.detect(memoryview(b"xx" + data)[2:]) == chardet.detect(data)
    for wrong in "text", 7, None:
        with pytest.raises(TypeError):
            chardet.detect(wrong)


def test_hints():
    assert chardet.detect(b"\xd1", hints=Hints(declared="koi8-r"))["encoding"] == "koi8-r"
    assert chardet.detect(b"\xd1", hints=Hints(allow="cp866"))["encoding"] == "cp866"
    assert chardet.detect(b"\xd1", hints=Hints(declared="no\0\udcffsuch")) == chardet.detect(b"\xd1")
    assert chardet.detect(RUSSIAN.encode("cp1251"), hints=Hints(exclude=["cp1251"]))["encoding"] != "cp1251"
    with pytest.raises(LookupError, match="klingon"):
        chardet.detect(b"\xd1", hints=Hints(allow=["klingon"]))


@pytest.mark.parametrize(("text", "codec"), ENCODED)
def test_pieces_give_what_the_whole_gives(text, codec):
    data = text.encode(codec)
    detector = chardet.UniversalDetector()
    for at in range(len(data)):
        detector.feed(data[at : at + 1])
        assert not detector.done
    assert detector.close() == detector.result == detector.close() == chardet.detect(data)
    assert detector.done


def test_a_closed_detector_needs_a_reset():
    detector = chardet.UniversalDetector(hints=Hints(declared="koi8-r"))
    assert detector.result == detector.close() == NOTHING
    with pytest.raises(ValueError):
        detector.feed(b"\xd1")
    detector.reset()
    detector.feed(b"\xd1")
    assert not detector.done and detector.close()["encoding"] == "koi8-r"


def test_threads_may_share_a_detector():
    detector = chardet.UniversalDetector()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(detector.feed, [RUSSIAN.encode("cp1251") * 100] * 200))
    assert detector.close()["encoding"] == "cp1251"


def test_other_threads_run_while_the_library_works():
    data, gate, ran = RUSSIAN.encode("cp1251") * 500_000, threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    other.start()
    # The interpreter then changes threads only where one lets go of it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        gate.release()
        assert not ran
        assert any(chardet.detect(data) and ran for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize(("text", "codec"), ENCODED)
def test_as_the_detector_of_requests(text, codec, monkeypatch):
    monkeypatch.setattr(requests.models, "chardet", chardet)
    response = requests.Response()
    response.raw = io.BytesIO(text.encode(codec))
    assert response.text == text
    assert response.apparent_encoding == chardet.detect(response.content)["encoding"]


@pytest.mark.parametrize(("text", "codec"), [each for each in ENCODED if not each[1].startswith("utf")])
def test_as_the_detector_of_beautiful_soup(text, codec, monkeypatch):
    monkeypatch.setattr(bs4.dammit, "chardet_module", chardet)
    page = f"<p>{text}</p>".encode(codec)
    soup = bs4.BeautifulSoup(page, "html.parser")
    assert (soup.p.string, soup.original_encoding) == (text, chardet.detect(page)["encoding"])
