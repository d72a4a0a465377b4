/* Listing encodings, and looking them up by name, label and locale. */
#include "check.h"

static void every_listed_name_opens(void) {
    size_t count = 0, aliases = 0;
    for (const char *name; (name = charwire_encoding_at(count)); count++) {
        charwire_converter *converter;
        CHECK_OK(charwire_converter_new(name, name, &converter));
        CHECK_STRING(charwire_converter_source(converter), name);
        charwire_converter_free(converter);
        for (size_t i = 0; charwire_encoding_alias(name, i); i++, aliases++)
            CHECK_STRING(charwire_encoding_for_name(charwire_encoding_alias(name, i)), name);
    }
    CHECK(count >= 90 && aliases > count);
    CHECK_STRING(charwire_encoding_at((size_t)-1), NULL);
    CHECK_STRING(charwire_encoding_alias("UTF-8", (size_t)-1), NULL);
}

static void look_ups_answer(void) {
    CHECK_STRING(charwire_encoding_for_name("Latin 1"), "ISO-8859-1");
    CHECK_STRING(charwire_encoding_for_label(" latin1\r\n"), "windows-1252");
    CHECK_STRING(charwire_encoding_for_label("utf-7"), NULL);
    CHECK_STRING(charwire_encoding_for_locale("ko"), "EUC-KR");
    CHECK_STRING(charwire_encoding_iconv_name("sjis"), "CP932");
    CHECK_STRING(charwire_encoding_iconv_name("HZ"), NULL);
    CHECK_STRING(charwire_encoding_iconv_name("CP720"), NULL);
}

static void other_runtimes_have_their_own_names(void) {
    CHECK_STRING(charwire_encoding_name_in("Shift_JIS", CHARWIRE_RUNTIME_ICONV), "CP932");
    CHECK_STRING(charwire_encoding_name_in("windows-874", CHARWIRE_RUNTIME_PYTHON), "cp874");
    CHECK_STRING(charwire_encoding_name_in("macintosh", CHARWIRE_RUNTIME_JAVA), "x-MacRoman");
    CHECK_STRING(charwire_encoding_name_in("EUC-KR", CHARWIRE_RUNTIME_ICU), "windows-949");
    CHECK_STRING(charwire_encoding_name_in("CP949", CHARWIRE_RUNTIME_BROWSER), "EUC-KR");
    CHECK_STRING(charwire_encoding_name_in("cp1251", CHARWIRE_RUNTIME_POSTGRESQL), "WIN1251");
    CHECK_STRING(charwire_encoding_name_in("KOI8-R", CHARWIRE_RUNTIME_WINDOWS), "20866");
    CHECK_STRING(charwire_encoding_name_in("windows-1252", CHARWIRE_RUNTIME_MYSQL), "latin1");
    CHECK_STRING(charwire_encoding_name_in("Shift_JIS", CHARWIRE_RUNTIME_RUBY), "Windows-31J");
    CHECK_STRING(charwire_encoding_name_in("IBM437", CHARWIRE_RUNTIME_BROWSER), NULL);
    CHECK_STRING(charwire_encoding_name_in("UTF-8", -1), NULL);
    CHECK_STRING(charwire_encoding_name_in("UTF-8", 999), NULL);
}

static void nonsense_has_no_answer(void) {
    const char *inputs[] = {NULL, "", "nonsense", "\xFF\xFE"};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        CHECK_STRING(charwire_encoding_for_name(inputs[i]), NULL);
        CHECK_STRING(charwire_encoding_for_label(inputs[i]), NULL);
        CHECK_STRING(charwire_encoding_for_locale(inputs[i]), NULL);
        CHECK_STRING(charwire_encoding_iconv_name(inputs[i]), NULL);
        CHECK_STRING(charwire_encoding_name_in(inputs[i], CHARWIRE_RUNTIME_JAVA), NULL);
        CHECK_STRING(charwire_encoding_alias(inputs[i], 0), NULL);
    }
}

int main(void) {
    every_listed_name_opens();
    look_ups_answer();
    other_runtimes_have_their_own_names();
    nonsense_has_no_answer();
    return 0;
}
