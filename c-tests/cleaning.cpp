// The cleaner of charwire.hpp.
#include "check.h"

#include <charwire.hpp>

using charwire::change_kind;
using charwire::errc;

static void whole_buffers() {
    CHECK(charwire::clean("cafÃ©\x1d").data == "café");
    charwire::cleaner cleaner;
    cleaner.set_repertoire(charwire::repertoire::ascii).set_language("de").set_format(charwire::file_format::json);
    cleaner.set_controls(charwire::controls::space).set_line_ends(charwire::line_ends::lf).set_decode_references(true);
    cleaner.set_normalization(charwire::normalization::nfc).set_hints(charwire::hints()).set_repair(false);
    cleaner.add_substitution("☃", "snow").load_map("™\t[tm]\n");
    CHECK(cleaner.clean_all("“M&uuml;ller™”\x1d☃\r\n").data == "\\\"Mueller[tm]\\\" snow\n");
    CHECK(cleaner.count(change_kind::mapped) == 2);

    charwire::cleaner owner = std::move(cleaner);
    std::error_code code;
    CHECK(cleaner.clean_all("a", code).data.empty() && code == errc::invalid_argument);
}

static void streams_and_errors() {
    charwire::cleaner cleaner;
    charwire::error failure;
    cleaner.load_map("a\tb\nc", failure);
    CHECK(failure.offset() == 2 && std::string(failure.what()).find("line 2: no tab") == 0);

    std::string out;
    cleaner.set_source("UTF-8").set_on_error(charwire::on_error::stop);
    cleaner.clean("ab\xff", out);
    cleaner.clean("c\nd", out, failure);
    CHECK(failure.code() == errc::malformed && failure.offset() == 2 && cleaner.error_length() == 1);
    CHECK(out == "ab" && cleaner.consumed() == 3);
    cleaner.finish(out);
    CHECK(out == "abc\nd");
}

static void callbacks() {
    std::vector<charwire::change> changes;
    charwire::cleaner first;
    first.set_callback([&](const charwire::change &change) { changes.push_back(change); });
    charwire::cleaner cleaner = std::move(first);
    CHECK(cleaner.clean_all("ok\n123\x99").data == "ok\n123™");
    CHECK(changes.size() == 1 && changes[0].kind == change_kind::decoded && changes[0].line == 2);
    CHECK(changes[0].offset == 6 && changes[0].before == "\x99" && changes[0].after == "™");
    CHECK_STRING(cleaner.source(), "windows-1252");

    cleaner.reset();
    std::string blamed;
    cleaner.set_accident_callback([&](const charwire::accident &it) { blamed = std::string(it.was) + ">" + it.read_as; });
    CHECK(cleaner.clean_all("cafÃ©").data == "café" && blamed == "UTF-8>windows-1252" && changes.size() == 2);

    cleaner.reset();
    cleaner.set_callback([](const charwire::change &) { throw 7; });
    int caught = 0;
    try {
        cleaner.clean_all("stray\x1d\x1d controls");
    } catch (int thrown) {
        caught = thrown;
    }
    CHECK(caught == 7 && cleaner.clean_all("fine").data == "fine");
}

static void many_strings() {
    std::vector<std::string> towns = {"\xCC\xEE\xF1\xEA\xE2\xE0", "\xD2\xE2\xE5\xF0\xFC", "\xD3\xF4\xE0", "a\nb", "cafÃ©"};
    std::vector<charwire::cleaned> all = charwire::clean_many(towns);
    CHECK(all.size() == 5 && all[2].data == "Уфа" && all[2].changed && !all[2].was && all[2].confidence > 0.5);
    CHECK_STRING(all[2].encoding, "windows-1251");
    CHECK(all[3].data == "a\nb" && !all[3].changed && all[4].data == "café");
    CHECK_STRING(all[4].read_as, "windows-1252");
    CHECK(charwire::clean_many(std::vector<const char *>()).empty());

    charwire::cleaner strict;
    std::error_code code;
    strict.set_source("UTF-8").set_on_error(charwire::on_error::stop);
    CHECK(strict.clean_many(towns, code).empty() && code == errc::malformed);
}

static void live_streams() {
    const char *line = "\xCF\xF0\xE8\xE2\xE5\xF2, \xEA\xE0\xEA \xE4\xE5\xEB\xE0\n";
    std::string cleaned, converted, heard;
    charwire::cleaner cleaner;
    cleaner.set_run_callback([&](const charwire::run &run) { heard = run.encoding; });
    auto converter = charwire::converter::detecting("UTF-8");
    for (std::string all = "Привет, как дела\n"; all.size() < 100; all += "Привет, как дела\n") {
        cleaner.clean(line, cleaned);
        cleaner.flush(cleaned);
        converter.convert(line, converted);
        converter.flush(converted);
        CHECK(cleaned == all && converted == all);
    }
    CHECK(heard == "windows-1251" && cleaner.confidence() > 0.9);
    CHECK_STRING(charwire::decode(line).language(), "ru");
}

static void rival_readings() {
    charwire::detector detector;
    detector.feed("1;Smith\n2;Pawe\xB3\n");
    detector.finish();
    for (size_t rank = 0; rank < 2; rank++) {
        charwire::text words = detector.explain(rank);
        CHECK(words.data.find(charwire::convert("Pawe\xB3", detector.encoding(rank), "UTF-8")) != std::string::npos);
        CHECK_STRING(words.encoding, detector.encoding(rank));
    }
}

int main() {
    many_strings();
    live_streams();
    rival_readings();
    whole_buffers();
    streams_and_errors();
    callbacks();
}
