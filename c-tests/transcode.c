/* From unknown bytes to UTF-8: in one call, and as a stream. */
#include "check.h"

#define LEGACY "Le caf\xe9 est d\xe9j\xe0 ferm\xe9."
#define UTF8 "Le caf\xc3\xa9 est d\xc3\xa9j\xc3\xa0 ferm\xc3\xa9."
#define BINARY "\x7f" "ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0\1\0\0\0\x10\x15"

static void check_decoded(const void *data, size_t len, const charwire_hints *hints, const char *expected,
                          const char *encoding, charwire_basis basis) {
    charwire_text *text;
    CHECK_OK(charwire_text_decode(data, len, hints, CHARWIRE_ON_ERROR_STOP, &text));
    CHECK_STRING(charwire_text_data(text), expected);
    CHECK_STRING(charwire_text_encoding(text), encoding);
    CHECK(charwire_text_length(text) == strlen(expected) && charwire_text_basis(text) == basis);
    CHECK(charwire_text_replaced(text) == 0 && charwire_text_error_message(text) == NULL);
    charwire_text_free(text);
}

static void one_call_says_what_decided(void) {
    charwire_hints *hints;
    check_decoded(NULL, 0, NULL, "", "US-ASCII", CHARWIRE_BASIS_GIVEN);
    check_decoded(BYTES(LEGACY), NULL, UTF8, "windows-1252", CHARWIRE_BASIS_DETECTION);
    check_decoded(BYTES("\xff\xfeh\0i\0"), NULL, "hi", "UTF-16LE", CHARWIRE_BASIS_BOM);
    check_decoded(BYTES("<meta charset=koi8-r>\xd1"), NULL, "<meta charset=koi8-r>\xd1\x8f", "KOI8-R", CHARWIRE_BASIS_DECLARATION);
    CHECK_OK(charwire_hints_new(&hints));
    CHECK_OK(charwire_hints_set_declared(hints, "latin1"));
    check_decoded(BYTES(LEGACY), hints, UTF8, "windows-1252", CHARWIRE_BASIS_LABEL);
    CHECK_OK(charwire_hints_set_fallback(hints, "latin1"));
    check_decoded(BYTES("\1\2\3"), hints, "\1\2\3", "ISO-8859-1", CHARWIRE_BASIS_FALLBACK);
    charwire_hints_free(hints);
}

static void check_told(const void *data, size_t len, double least, double most, charwire_kind kind) {
    charwire_text *text;
    CHECK_OK(charwire_text_decode(data, len, NULL, CHARWIRE_ON_ERROR_REPLACE, &text));
    CHECK(charwire_text_confidence(text) >= least && charwire_text_confidence(text) <= most);
    CHECK(charwire_text_kind(text) == kind);
    charwire_text_free(text);
}

static void one_call_says_whether_to_trust_it(void) {
    check_told(BYTES("plain"), 1, 1, CHARWIRE_KIND_ASCII);
    check_told(BYTES(LEGACY), 0.9, 0.999, CHARWIRE_KIND_ISO_8859);
    check_told(BYTES("\xf0\xe8"), 0, 0.9, CHARWIRE_KIND_ISO_8859);
    check_told(BYTES(UTF8 "\n" LEGACY), 0, 1, CHARWIRE_KIND_MIXED);
    CHECK(charwire_text_confidence(NULL) == 0 && charwire_text_kind(NULL) == CHARWIRE_KIND_EMPTY);
}

static void one_call_loses_nothing_silently(void) {
    charwire_text *text;
    CHECK_STATUS(charwire_text_decode(BYTES(UTF8 UTF8 "\xe2\x82"), NULL, CHARWIRE_ON_ERROR_STOP, &text), CHARWIRE_ERROR_TRUNCATED);
    CHECK(charwire_text_error_offset(text) == 2 * strlen(UTF8) && charwire_text_error_message(text) != NULL);
    CHECK_STRING(charwire_text_data(text), "");
    charwire_text_free(text);

    CHECK_OK(charwire_text_decode(BYTES(UTF8 UTF8 "\xe2\x82"), NULL, CHARWIRE_ON_ERROR_REPLACE, &text));
    CHECK_STRING(charwire_text_data(text), UTF8 UTF8 "\xef\xbf\xbd");
    CHECK(charwire_text_replaced(text) == 1);
    charwire_text_free(text);

    CHECK_STATUS(charwire_text_decode(BYTES(BINARY), NULL, CHARWIRE_ON_ERROR_REPLACE, &text), CHARWIRE_ERROR_NOT_TEXT);
    charwire_text_free(text);
}

static void streams_through_one_byte_of_room(void) {
    charwire_converter *converter;
    char *byte = malloc(1), output[sizeof UTF8] = "";
    size_t consumed, written, length = 0;
    charwire_status status;
    CHECK_OK(charwire_converter_new_auto(NULL, "UTF-8", &converter));
    CHECK_OK(charwire_converter_convert(converter, BYTES(LEGACY), NULL, 0, &consumed, &written));
    CHECK(consumed == strlen(LEGACY) && written == 0 && charwire_converter_source(converter) == NULL);
    do {
        status = charwire_converter_finish(converter, byte, 1, &written);
        CHECK(written == 1);
        output[length++] = *byte;
    } while (status == CHARWIRE_OUTPUT_FULL);
    CHECK_OK(status);
    CHECK_STRING(output, UTF8);
    CHECK_STRING(charwire_converter_source(converter), "windows-1252");
    CHECK_OK(charwire_converter_finish(converter, byte, 1, &written));
    CHECK_STATUS(charwire_converter_convert(converter, "a", 1, byte, 1, &consumed, &written), CHARWIRE_ERROR_WRONG_STATE);

    charwire_converter_reset(converter);
    CHECK_OK(charwire_converter_convert(converter, BYTES(BINARY), byte, 1, &consumed, &written));
    CHECK_STATUS(charwire_converter_finish(converter, byte, 1, &written), CHARWIRE_ERROR_NOT_TEXT);
    CHECK(written == 0 && charwire_converter_source(converter) == NULL);
    charwire_converter_free(converter);
    free(byte);
}

static void a_text_tells_its_language_and_a_failed_one_its_encoding(void) {
    charwire_text *text;
    CHECK_OK(charwire_text_decode(BYTES("Die T\xfcr bleibt bis Montag geschlossen"), NULL, CHARWIRE_ON_ERROR_STOP, &text));
    CHECK_STRING(charwire_text_language(text), "de");
    charwire_text_free(text);
    CHECK_STATUS(charwire_text_decode(BYTES("Поезд отправляется через десять \xff минут"), NULL, CHARWIRE_ON_ERROR_STOP, &text),
                 CHARWIRE_ERROR_MALFORMED);
    CHECK_STRING(charwire_text_encoding(text), "UTF-8");
    CHECK(!charwire_text_language(text) && !charwire_text_language(NULL));
    charwire_text_free(text);
}

static void rivals_are_shown_by_the_words_that_differ(void) {
    charwire_detector *detector;
    charwire_hints *hints;
    charwire_text *best, *second;
    CHECK_OK(charwire_detector_new(&detector));
    CHECK_OK(charwire_hints_new(&hints));
    CHECK_OK(charwire_hints_allow(hints, "windows-1252"));
    CHECK_OK(charwire_hints_allow(hints, "windows-1257"));
    CHECK_OK(charwire_hints_set_fallback(hints, "windows-1257"));
    CHECK_OK(charwire_detector_set_hints(detector, hints));
    CHECK_OK(charwire_detector_feed(detector, BYTES("id;name\n1;Bob\n2;Vasar\xeb\n")));
    CHECK_OK(charwire_detector_explain(detector, 0, &best));
    CHECK_OK(charwire_detector_explain(detector, 1, &second));
    CHECK_STRING(charwire_text_data(best), "Vasarė");
    CHECK_STRING(charwire_text_data(second), "Vasarë");
    CHECK_STRING(charwire_text_encoding(second), "windows-1252");
    CHECK(charwire_text_basis(second) == CHARWIRE_BASIS_DETECTION);
    CHECK(charwire_text_confidence(best) == charwire_detector_confidence(detector, 0));
    charwire_text_free(best);
    charwire_text_free(second);
    CHECK_STATUS(charwire_detector_explain(detector, 99, &best), CHARWIRE_ERROR_INVALID_ARGUMENT);
    charwire_text_free(best);
    CHECK_STATUS(charwire_detector_explain(NULL, 0, &best), CHARWIRE_ERROR_INVALID_ARGUMENT);
    charwire_text_free(best);
    CHECK_STATUS(charwire_detector_explain(detector, 0, NULL), CHARWIRE_ERROR_INVALID_ARGUMENT);
    charwire_hints_free(hints);
    charwire_detector_free(detector);
}

static void refuses_misuse(void) {
    const charwire_status invalid = CHARWIRE_ERROR_INVALID_ARGUMENT;
    charwire_converter *converter;
    charwire_text *text;
    CHECK_STATUS(charwire_converter_new_auto(NULL, "klingon", &converter), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_converter_new_auto(NULL, NULL, &converter), invalid);
    CHECK_STATUS(charwire_converter_new_auto(NULL, "UTF-8", NULL), invalid);
    CHECK_STATUS(charwire_text_decode("a", 1, NULL, CHARWIRE_ON_ERROR_STOP, NULL), invalid);
    CHECK_STATUS(charwire_text_decode(NULL, 1, NULL, CHARWIRE_ON_ERROR_STOP, &text), invalid);
    charwire_text_free(text);
    CHECK_STATUS(charwire_text_decode("a", 1, NULL, 99, &text), invalid);
    charwire_text_free(text);
    CHECK_STRING(charwire_text_data(NULL), "");
    CHECK(!charwire_text_length(NULL) && !charwire_text_encoding(NULL) && !charwire_text_basis(NULL));
    CHECK(!charwire_text_replaced(NULL) && !charwire_text_error_offset(NULL) && !charwire_text_error_message(NULL));
    charwire_text_free(NULL);
}

int main(void) {
    one_call_says_what_decided();
    one_call_says_whether_to_trust_it();
    one_call_loses_nothing_silently();
    streams_through_one_byte_of_room();
    a_text_tells_its_language_and_a_failed_one_its_encoding();
    rivals_are_shown_by_the_words_that_differ();
    refuses_misuse();
    return 0;
}
