// The core of charwire.hpp. It also builds without exceptions and as later standards (tests/c_api.rs).
#include "check.h"

#include <charwire.hpp>
#if __cplusplus >= 201703L
#include <string_view>
#endif

using charwire::errc;

static_assert(!std::is_copy_constructible<charwire::converter>::value, "a handle has one owner");
static_assert(std::is_nothrow_move_assignable<charwire::converter>::value, "containers can move handles");
static_assert(std::is_nothrow_copy_constructible<charwire::error>::value, "as an exception must be");

static void encodings() {
    CHECK_STRING(charwire::encoding_name_in("sjis", charwire::runtime::java), "windows-31j");
    CHECK_STRING(charwire::version(), CHARWIRE_VERSION);
    CHECK_STRING(charwire::encoding_for_name(std::string("latin1")), "ISO-8859-1");
    CHECK_STRING(charwire::encoding_for_name(std::string("latin1\0x", 8)), nullptr);
    CHECK_STRING(charwire::encoding_for_label("latin1"), "windows-1252");
    CHECK_STRING(charwire::encoding_for_locale("ko"), "EUC-KR");
    CHECK_STRING(charwire::encoding_iconv_name("Shift_JIS"), "CP932");
    CHECK(charwire::encodings().size() > 80 && !charwire::encoding_aliases("Shift_JIS").empty());
    for (const char *encoding : charwire::encodings())
        for (const char *alias : charwire::encoding_aliases(encoding))
            CHECK_STRING(charwire::encoding_for_name(alias), encoding);
}

static void arguments() {
    std::error_code code;
    CHECK(charwire::convert({"a\0\xe9", 3}, "latin1", "UTF-8", code) == std::string("a\0é", 4));
    CHECK(charwire::convert(std::vector<unsigned char>{0xe9}, "latin1", "UTF-8", code) == "é");
    CHECK(charwire::convert(std::vector<char>(), "latin1", "UTF-8", code).empty() && !code);
    CHECK(charwire::convert(std::string(100000, '\xe9'), "latin1", "UTF-8", code).size() == 200000);
#if __cplusplus >= 201703L
    CHECK(charwire::convert(std::string_view("\xe9!", 1), std::string_view("latin10", 6), "UTF-8", code) == "é");
#endif
    charwire::convert(nullptr, "latin1", "UTF-8", code);
    CHECK(code == errc::invalid_argument);
}

static void stored_errors() {
    std::error_code code;
    charwire::convert("x", "klingon", "UTF-8", code);
    CHECK(code == errc::unknown_encoding && code.message() == "unknown encoding");
    CHECK(charwire::convert("aא", "UTF-8", "latin1", charwire::on_error::escape, code) == "a&#x5D0;" && !code);

    charwire::error error;
    CHECK(charwire::convert("ab\xc3", "UTF-8", "latin1", error).empty());
    CHECK(error && error.code() == errc::truncated && error.offset() == 2);
    CHECK_STRING(error.what(), "offset 2: the input ends inside a character");
    CHECK(charwire::convert("ab", "UTF-8", "latin1", error) == "ab" && !error);
}

static void streaming() {
    charwire::error error;
    charwire::converter first("UTF-8", "UTF-16BE", error);
    charwire::converter stream = std::move(first);
    std::string out, input = "\xa9\xffz";
    first.convert("x", out, error);
    CHECK(!first && stream && error.code() == errc::invalid_argument);

    stream.set_bom(CHARWIRE_BOM_WRITE, error);
    stream.convert("\xc3", out, error);
    stream.convert(input, out, error);
    CHECK(error.code() == errc::malformed && error.offset() == 2 && stream.error_length() == 1);
    stream.convert(input.substr(stream.consumed()), out, error);
    stream.finish(out, error);
    CHECK(!error && out == std::string("\xfe\xff\0\xe9\0z", 6));
    stream.convert("x", out, error);
    CHECK(error.code() == errc::wrong_state && error.offset() == 0);

    stream.reset();
    stream.set_on_error(charwire::on_error::skip, error);
    stream.convert("\xff\xff", out, error);
    CHECK(!error && stream.skipped() == 2 && stream.replaced() == 0 && stream.escaped() == 0);
    CHECK_STRING(stream.source(), "UTF-8");
}

static const char french[] = "Le caf\xe9 de la gare est ferm\xe9 ce soir";

static void detection() {
    std::error_code code;
    charwire::candidate best = charwire::detect(french, code);
    CHECK_STRING(best.encoding, "windows-1252");
    CHECK_STRING(best.language, "fr");
    CHECK(best.confidence > 0.9 && !charwire::detect("", code).encoding && !code);

    charwire::hints hints;
    hints.allow("KOI8-R", code).allow("ISO-8859-7", code).allow("IBM866", code).exclude("IBM866", code);
    hints.set_languages("el", code).set_limit(100, code);
    charwire::detector detector(code);
    detector.set_hints(hints, code);
    detector.feed("\xe4\xe1", code);
    detector.finish(code);
    std::vector<charwire::candidate> all = detector.candidates();
    CHECK(!code && !all.empty() && all.size() <= 2 && all[0].confidence == detector.confidence());
    CHECK_STRING(all[0].encoding, "ISO-8859-7");
    CHECK(detector.kind(code) == charwire::kind::iso_8859 && !detector.has_bom());
    detector.feed("x", code);
    CHECK(code == errc::wrong_state);
    detector.reset();
    CHECK(detector.kind(code) == charwire::kind::empty && !code);

    hints.set_declared("klingon", code);
    CHECK(code == errc::unknown_encoding);
}

static void decoding() {
    charwire::error error;
    charwire::text text = charwire::decode(french, error);
    CHECK(text.data == "Le café de la gare est fermé ce soir" && text.basis == charwire::basis::detection);
    CHECK_STRING(text.encoding, "windows-1252");

    std::string out;
    auto stream = charwire::converter::detecting("UTF-8", error);
    stream.convert(french, out, error);
    stream.finish(out, error);
    CHECK(!error && out == text.data);
    CHECK_STRING(stream.source(), "windows-1252");

    const char damaged[] = "\xef\xbb\xbf" "été à Noël \xff là";
    CHECK(charwire::decode(damaged, error).data.empty() && error.code() == errc::malformed && error.offset() == 18);
    text = charwire::decode(damaged, {}, charwire::on_error::replace, error);
    CHECK(!error && text.replaced == 1 && text.basis == charwire::basis::bom);

    std::string binary("\0\0\0\1\2\x89\0\0\0\0\4", 11);
    charwire::decode(binary, error);
    CHECK(error.code() == errc::not_text);
    CHECK(charwire::decode(binary, charwire::hints().set_fallback("latin1", error), error).data.size() == 12);
}

static void mail_and_targets() {
    charwire::error error;
    CHECK_STRING(charwire::mail_charset("a/b; charset = (c) utf-7", error), "UTF-7");
    CHECK(charwire::set_mail_charset("a/b; charset=gbk (c)", "UTF-8", error) == "a/b; charset=UTF-8 (c)");

    charwire::cleaner cleaner(error);
    cleaner.set_target("latin1", error).load_map("a\tb\nc\td \n", error);
    CHECK(cleaner.map_warnings().size() == 1 && cleaner.map_warnings()[0].line == 2);
    CHECK(cleaner.clean_all("“é”", error).data == "\"\xe9\"" && !error);
}

static void confidence() {
    charwire::error error;
    charwire::text text = charwire::decode("\xef\xbb\xbf" "é", error);
    CHECK(text.confidence > 0.99 && text.kind == charwire::kind::unicode);
    CHECK(charwire::decode("\xd1", error).confidence < 0.99);
    CHECK(charwire::decode_form("a=b", {}, error).confidence == 1);

    std::string out;
    auto stream = charwire::converter::detecting("UTF-8", error);
    stream.convert("<?xml version='1.0' encoding='koi8-r'?><a>\xc4\xcf\xd6\xc4\xd8</a>", out, error);
    stream.finish(out, error);
    CHECK(stream.confidence() > 0.9 && stream.kind(error) == charwire::kind::iso_8859 && stream.has_false_declaration());
#ifdef __cpp_structured_bindings
    auto &[data, encoding, basis, replaced] = text;
    data += "!";
    CHECK(text.data == "é!" && encoding == text.encoding && basis == charwire::basis::bom && replaced == 0);
    const auto [fields, source, reason, count] = charwire::decode_form("a=b", {}, error);
    CHECK(fields.size() == 1 && source && reason == charwire::basis::given && count == 0);
#endif
}

static void exceptions() {
#ifdef __cpp_exceptions
    CHECK(charwire::convert("\xe9", "latin1", "UTF-8") == "é");
    try {
        charwire::convert("aא", "UTF-8", "latin1");
        CHECK(false);
    } catch (const charwire::error &error) {
        CHECK(error.code() == errc::unmappable && error.offset() == 1);
    }
    try {
        charwire::converter stream("UTF-8", "klingon");
        CHECK(false);
    } catch (const std::system_error &error) {
        CHECK_STRING(error.what(), "unknown encoding");
    }
#endif
}

int main() {
    encodings();
    arguments();
    stored_errors();
    streaming();
    detection();
    decoding();
    mail_and_targets();
    confidence();
    exceptions();
}
