// The C++ wrapper's calls for the wire, lengths and escapes.
#include "check.h"
#include <charwire.hpp>

int main() {
    using namespace charwire;
    CHECK_STRING(content_type_charset("a/b;charset=sjis"), "Shift_JIS");
    CHECK(set_content_type_charset("a/b", "utf8") == "a/b;charset=UTF-8");
    CHECK(decode_body("\xC4\xC1", std::string("a/b;charset=koi8-r")).data == "да");
    CHECK(rewrite_declaration("<meta charset=gbk>", "UTF-8") == "<meta charset=UTF-8>");
    CHECK(decode_header(encode_header("日本", {"ISO-2022-JP", CHARWIRE_WRITE_FOLD})).data == "日本");
    CHECK(decode_filename(encode_filename("a/é"), {nullptr, CHARWIRE_READ_BASE_NAME}).data == "é");
    CHECK(decode_percent(encode_percent("я/", part::path, {"KOI8-R"}), {"KOI8-R"}).data == "я/");
    CHECK(decode_url(encode_url("http://例え.jp/é")).data == "http://例え.jp/é");
    CHECK(decode_host(encode_host("例え.jp")).data == "例え.jp");

    hints german;
    german.set_languages("de");
    CHECK(display_host("例え.jp", german).reason == host_reason::unfamiliar_script);
    form_fields fields = {{"a", std::string("x\0y", 3)}, {"да", ""}};
    form got = decode_form(encode_form(fields, {"KOI8-R"}), {"KOI8-R", german});
    CHECK(got.fields == fields && got.basis == basis::given);
    CHECK(encode_form({}).empty());

    CHECK(length("🤔", unit::utf16) == 2);
    CHECK(charwire::truncate("aப்", unit::bytes, 6) == "a" && fit("日本", "EUC-JP", 3) == "日");
    CHECK(unescape(escape("ツ", escape_style::code_point)) == "ツ");

    error failure;
    validate("ab\xFF", "UTF-8", failure);
    CHECK(failure.code() == errc::malformed && failure.offset() == 2);
    CHECK(decode_form("a=%FF", {"UTF-8", CHARWIRE_READ_STRICT}, failure).fields.empty() && failure.offset() == 2);
    CHECK(fit(nullptr, "UTF-8", 1, failure).empty() && failure.code() == errc::invalid_argument);
    return 0;
}
