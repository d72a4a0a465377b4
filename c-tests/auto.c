/* What a converter that detects says of its own output. */
#include "check.h"

#define LEGACY "Le caf\xe9 est d\xe9j\xe0 ferm\xe9, et la fen\xeatre est cass\xe9" "e.\n"
#define RUSSIAN "\xd4\xcf\xd7\xc1\xd2 \xcf\xd4\xd0\xd2\xc1\xd7\xcc\xc5\xce \xd3\xcf \xd3\xcb\xcc\xc1\xc4\xc1\n"
#define UTF8 "Le café est déjà fermé, et la fenêtre est cassée.\n"
#define ROW "1042,shipped,18.50\n"

static charwire_converter *converter;
static char output[256 << 10];

static void feed(const void *data, size_t len, int times) {
    size_t consumed, written;
    while (times--)
        CHECK_OK(charwire_converter_convert(converter, data, len, output, sizeof output, &consumed, &written));
}

static charwire_kind finish(void) {
    charwire_kind kind;
    size_t written;
    CHECK_OK(charwire_converter_finish(converter, output, sizeof output, &written));
    CHECK_OK(charwire_converter_kind(converter, &kind));
    return kind;
}

static void doubt_is_told(void) {
    CHECK(charwire_converter_confidence(converter) == 0);
    feed(BYTES(LEGACY), 1);
    CHECK(finish() == CHARWIRE_KIND_ISO_8859 && charwire_converter_confidence(converter) > 0.9);
    charwire_converter_reset(converter);
    feed(BYTES("\xf0\n"), 1);
    finish();
    CHECK(charwire_converter_confidence(converter) > 0 && charwire_converter_confidence(converter) < 0.9);
    charwire_converter_reset(converter);
    CHECK(finish() == CHARWIRE_KIND_EMPTY && charwire_converter_confidence(converter) == 1);
}

static void input_after_the_choice_still_counts(void) {
    feed(BYTES(UTF8), 5000);
    feed(BYTES(LEGACY), 3);
    CHECK(finish() == CHARWIRE_KIND_MIXED);
}

static void a_new_choice_is_a_fault_only_if_it_reads_the_start_otherwise(void) {
    feed(BYTES("\xe9\n"), 1);
    feed(BYTES(ROW), 12000);
    feed(BYTES(RUSSIAN), 20);
    finish();
    CHECK_STRING(charwire_converter_source(converter), "KOI8-R");
    CHECK(charwire_converter_confidence(converter) == 0);

    charwire_converter_reset(converter);
    feed(BYTES(LEGACY), 5000);
    feed(BYTES("Le c\xbdur de l'\xbduvre co\xfbte 14 \xa4.\n"), 1);
    finish();
    CHECK_STRING(charwire_converter_source(converter), "ISO-8859-15");
    CHECK(charwire_converter_confidence(converter) > 0.5);
}

static void a_false_declaration_is_told(void) {
    static const struct {
        const char *document;
        int32_t is_false;
    } cases[] = {{"<?xml version='1.0' encoding='ISO-8859-1'?>" LEGACY, 1},
                 {"<?xml version='1.0' encoding='ISO-8859-1'?><a/>", 0},
                 {"<?xml version='1.0' encoding='utf-8'?>" UTF8, 0},
                 {"<?xml version='1.0'?>" LEGACY, 0},
                 {LEGACY, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        charwire_converter_reset(converter);
        feed(cases[i].document, strlen(cases[i].document), 1);
        finish();
        CHECK(charwire_converter_has_false_declaration(converter) == cases[i].is_false);
    }
}

static void flushes(const char *expected) {
    size_t length = 0, written;
    charwire_status status;
    do {
        status = charwire_converter_flush(converter, output + length, 1, &written);
        length += written;
    } while (status == CHARWIRE_OUTPUT_FULL);
    CHECK_OK(status);
    output[length] = 0;
    CHECK_STRING(output, expected);
}

static void a_flush_writes_what_has_come_and_the_stream_goes_on(void) {
    size_t written;
    flushes("");
    feed(BYTES(ROW), 1);
    flushes(ROW);
    feed(BYTES(LEGACY), 1);
    flushes(UTF8);
    flushes("");
    CHECK(finish() == CHARWIRE_KIND_ISO_8859 && charwire_converter_confidence(converter) > 0.9);
    CHECK_STATUS(charwire_converter_flush(converter, output, 1, &written), CHARWIRE_ERROR_WRONG_STATE);
    CHECK_STATUS(charwire_converter_flush(NULL, output, 1, &written), CHARWIRE_ERROR_INVALID_ARGUMENT);
}

static void a_flush_splits_no_character(void) {
    feed(BYTES("caf\xc3"), 1);
    flushes("caf");
    feed(BYTES("\xa9\n"), 1);
    flushes("é\n");
}

static void an_early_guess_gives_way_and_is_told(void) {
    feed(BYTES("\xe9\n"), 1);
    flushes("é\n");
    feed(BYTES(RUSSIAN), 1);
    flushes("товар отправлен со склада\n");
    CHECK(charwire_converter_confidence(converter) == 0);
}

static void others_have_nothing_to_tell(void) {
    charwire_converter *named;
    charwire_kind kind;
    size_t written;
    CHECK_OK(charwire_converter_new("latin1", "UTF-8", &named));
    CHECK(charwire_converter_flush(named, output, 1, &written) == CHARWIRE_OK && written == 0);
    CHECK(charwire_converter_confidence(named) == 1 && !charwire_converter_has_false_declaration(named));
    CHECK_STATUS(charwire_converter_kind(named, &kind), CHARWIRE_ERROR_WRONG_STATE);
    charwire_converter_free(named);
    CHECK(charwire_converter_confidence(NULL) == 0 && !charwire_converter_has_false_declaration(NULL));
    CHECK_STATUS(charwire_converter_kind(NULL, &kind), CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(charwire_converter_kind(converter, NULL), CHARWIRE_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    void (*const tests[])(void) = {doubt_is_told, input_after_the_choice_still_counts,
                                   a_new_choice_is_a_fault_only_if_it_reads_the_start_otherwise,
                                   a_false_declaration_is_told, a_flush_writes_what_has_come_and_the_stream_goes_on,
                                   a_flush_splits_no_character, an_early_guess_gives_way_and_is_told,
                                   others_have_nothing_to_tell};
    CHECK_OK(charwire_converter_new_auto(NULL, "UTF-8", &converter));
    CHECK_OK(charwire_converter_set_on_error(converter, CHARWIRE_ON_ERROR_REPLACE));
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        charwire_converter_reset(converter);
        tests[i]();
    }
    charwire_converter_free(converter);
    return 0;
}
