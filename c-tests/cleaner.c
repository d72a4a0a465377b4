/* The cleaner: streaming, options, the map, changes and misuse. */
#include "check.h"

static const char DIRTY[] = "caf\xc3\xa9 \x93" "ferm\xe9\x94\x1d\r\nd\xc3\x83\xc2\xa9j\xc3\x83\xc2\xa0 vu";
static const char CLEAN[] = "café “fermé”\r\ndéjà vu";

static charwire_cleaner *make(void) {
    charwire_cleaner *cleaner;
    CHECK_OK(charwire_cleaner_new(&cleaner));
    return cleaner;
}

/* Cleans `input` in one call, and leaves the cleaner ready for new options. */
static void expect(charwire_cleaner *cleaner, const char *input, const char *expected) {
    charwire_text *text;
    CHECK_OK(charwire_text_clean(input, strlen(input), cleaner, &text));
    CHECK_STRING(charwire_text_data(text), expected);
    charwire_text_free(text);
    charwire_cleaner_reset(cleaner);
}

static void streams_through_any_buffers(void) {
    charwire_cleaner *cleaner = make();
    for (size_t chunk = 1; chunk < sizeof DIRTY; chunk++) {
        for (size_t room = 1; room < 5; room++) {
            char out[sizeof CLEAN] = "", *dst = malloc(room);
            size_t at = 0, length = 0, consumed = 0, written;
            charwire_status status;
            int is_end;
            do {
                size_t left = sizeof DIRTY - 1 - at, size = left < chunk ? left : chunk;
                char *src = memcpy(malloc(size + !size), DIRTY + at, size);
                is_end = left == 0;
                status = is_end ? charwire_cleaner_finish(cleaner, dst, room, &written)
                                : charwire_cleaner_clean(cleaner, src, size, dst, room, &consumed, &written);
                CHECK((status == CHARWIRE_OK || status == CHARWIRE_OUTPUT_FULL) && length + written < sizeof out);
                memcpy(out + length, dst, written);
                length += written;
                at += is_end ? 0 : consumed;
                free(src);
            } while (!is_end || status != CHARWIRE_OK);
            CHECK_STRING(out, CLEAN);
            CHECK(charwire_cleaner_count(cleaner, CHARWIRE_CHANGE_DECODED) == 2);
            CHECK(charwire_cleaner_count(cleaner, CHARWIRE_CHANGE_REPAIRED) == 2);
            CHECK_STRING(charwire_cleaner_source(cleaner), "windows-1252");
            charwire_cleaner_reset(cleaner);
            CHECK(charwire_cleaner_count(cleaner, CHARWIRE_CHANGE_DECODED) == 0);
            free(dst);
        }
    }
    charwire_cleaner_free(cleaner);
}

static void each_option_has_its_effect(void) {
    static const struct {
        charwire_status (*set)(charwire_cleaner *, int32_t);
        int32_t value;
        const char *input, *expected;
    } cases[] = {
        {charwire_cleaner_set_repair, 0, "cafÃ©", "cafÃ©"},
        {charwire_cleaner_set_decode_references, 1, "&#153;", "™"},
        {charwire_cleaner_set_controls, CHARWIRE_CONTROLS_KEEP, "a\x1d", "a\x1d"},
        {charwire_cleaner_set_controls, CHARWIRE_CONTROLS_SPACE, "a\x1d", "a "},
        {charwire_cleaner_set_normalization, CHARWIRE_NORMALIZE_NFC, "e\xcc\x81ﬁ", "éﬁ"},
        {charwire_cleaner_set_normalization, CHARWIRE_NORMALIZE_NFKC, "ﬁ", "fi"},
        {charwire_cleaner_set_line_ends, CHARWIRE_LINE_ENDS_LF, "a\r", "a\n"},
        {charwire_cleaner_set_line_ends, CHARWIRE_LINE_ENDS_CRLF, "a\n", "a\r\n"},
        {charwire_cleaner_set_repertoire, CHARWIRE_REPERTOIRE_ASCII, "ü™", "u(TM)"},
        {charwire_cleaner_set_repertoire, CHARWIRE_REPERTOIRE_ENTITIES, "日", "&#x65E5;"},
    };
    static const char *const folded[] = {"\"<\\", "\"\"\"<\\\"", "'</", "\"&lt;\\", "\\\"<\\\\"};
    charwire_cleaner *cleaner;
    charwire_hints *hints;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cleaner = make();
        CHECK_OK(cases[i].set(cleaner, cases[i].value));
        CHECK_STATUS(cases[i].set(cleaner, -1), CHARWIRE_ERROR_INVALID_ARGUMENT);
        CHECK_STATUS(cases[i].set(cleaner, 99), CHARWIRE_ERROR_INVALID_ARGUMENT);
        CHECK_STATUS(cases[i].set(NULL, 0), CHARWIRE_ERROR_INVALID_ARGUMENT);
        expect(cleaner, cases[i].input, cases[i].expected);
        charwire_cleaner_free(cleaner);
    }

    cleaner = make();
    CHECK_OK(charwire_hints_new(&hints));
    CHECK_OK(charwire_hints_allow(hints, "KOI8-R"));
    CHECK_OK(charwire_cleaner_set_hints(cleaner, hints));
    charwire_hints_free(hints);
    expect(cleaner, "\xe0", "Ю");
    CHECK_OK(charwire_cleaner_set_hints(cleaner, NULL));
    CHECK_OK(charwire_cleaner_set_source(cleaner, "greek"));
    CHECK_STATUS(charwire_cleaner_set_source(cleaner, "no such"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    expect(cleaner, "\xe1", "α");
    CHECK_OK(charwire_cleaner_set_source(cleaner, NULL));
    CHECK_OK(charwire_cleaner_set_repertoire(cleaner, CHARWIRE_REPERTOIRE_ASCII));
    CHECK_OK(charwire_cleaner_set_language(cleaner, "de_DE"));
    expect(cleaner, "Müller", "Mueller");
    CHECK_OK(charwire_cleaner_set_language(cleaner, NULL));
    expect(cleaner, "Müller", "Muller");
    for (int32_t format = CHARWIRE_FORMAT_TEXT; format <= CHARWIRE_FORMAT_JSON; format++) {
        CHECK_OK(charwire_cleaner_set_format(cleaner, format));
        expect(cleaner, "“＜＼", folded[format]);
    }
    charwire_cleaner_free(cleaner);
}

static void substitutions(void) {
    charwire_cleaner *cleaner = make();
    uint64_t line = 7;
    CHECK_OK(charwire_cleaner_add_substitution(cleaner, BYTES("☃"), NULL, 0));
    CHECK_OK(charwire_cleaner_load_map(cleaner, BYTES("# marks\nU+2122\t[tm]\n"), &line));
    CHECK(line == 0 && !charwire_cleaner_error_message(cleaner));
    CHECK_STATUS(charwire_cleaner_load_map(cleaner, BYTES("a\tb\nc\n"), &line), CHARWIRE_ERROR_MALFORMED);
    CHECK(line == 2 && strstr(charwire_cleaner_error_message(cleaner), "no tab"));
    CHECK_STATUS(charwire_cleaner_load_map(cleaner, BYTES("c"), NULL), CHARWIRE_ERROR_MALFORMED);
    CHECK_STATUS(charwire_cleaner_load_map(cleaner, NULL, 1, &line), CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(charwire_cleaner_add_substitution(cleaner, NULL, 0, BYTES("x")), CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(charwire_cleaner_add_substitution(cleaner, BYTES("x"), NULL, 1), CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(charwire_cleaner_add_substitution(cleaner, BYTES("\xe9"), BYTES("x")), CHARWIRE_ERROR_MALFORMED);
    expect(cleaner, "a☃™", "a[tm]");
    charwire_cleaner_free(cleaner);
}

static void log_change(void *log, int32_t kind, uint64_t line, uint64_t offset, const char *before, size_t before_len,
                       const char *after, size_t after_len) {
    sprintf(strchr(log, 0), "%d %d %d %.*s>%.*s;", (int)kind, (int)line, (int)offset, (int)before_len, before,
            (int)after_len, after);
}

static void changes_are_told(void) {
    charwire_cleaner *cleaner = make();
    char log[256] = "";
    CHECK_OK(charwire_cleaner_set_callback(cleaner, log_change, log));
    expect(cleaner, DIRTY, CLEAN);
    CHECK_OK(charwire_cleaner_set_callback(cleaner, NULL, NULL));
    expect(cleaner, DIRTY, CLEAN);
    CHECK_STRING(log, "0 1 6 \x93>“;0 1 11 \xe9\x94>é”;3 1 13 \x1d>;2 2 17 Ã©>é;2 2 22 Ã\xc2\xa0>à;");
    charwire_cleaner_free(cleaner);
}

static void log_accident(void *log, uint64_t line, uint64_t offset, const char *was, const char *read_as) {
    sprintf(strchr(log, 0), "%d %d %s as %s;", (int)line, (int)offset, was, read_as);
}

static void accidents_are_named(void) {
    charwire_cleaner *cleaner = make();
    char log[256] = "";
    CHECK_OK(charwire_cleaner_set_accident_callback(cleaner, log_accident, log));
    expect(cleaner, "ok\nъДТБЧУФЧХКФЕ\n", "ok\nЗдравствуйте\n");
    CHECK_OK(charwire_cleaner_set_callback(cleaner, log_change, log));
    expect(cleaner, "cafÃ©", "café");
    CHECK_OK(charwire_cleaner_set_accident_callback(cleaner, NULL, NULL));
    expect(cleaner, "cafÃ©", "café");
    CHECK_STRING(log, "2 3 KOI8-R as windows-1251;1 3 UTF-8 as windows-1252;2 1 3 Ã©>é;2 1 3 Ã©>é;");
    CHECK_STATUS(charwire_cleaner_set_accident_callback(NULL, NULL, NULL), CHARWIRE_ERROR_INVALID_ARGUMENT);
    charwire_cleaner_free(cleaner);
}

static void a_cleaned_text_tells_what_it_was(void) {
    static const struct {
        const char *input;
        int32_t kind;
        double least, most;
    } cases[] = {{"", CHARWIRE_KIND_EMPTY, 1, 1},
                 {"plain", CHARWIRE_KIND_ASCII, 1, 1},
                 {"déjà vu", CHARWIRE_KIND_UNICODE, 0.99, 1},
                 {"\xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0", CHARWIRE_KIND_ISO_8859, 0.9, 1},
                 {"\xe8\xf0", CHARWIRE_KIND_ISO_8859, 0.01, 0.9},
                 {DIRTY, CHARWIRE_KIND_MIXED, 0.5, 1}};
    size_t i;
    for (i = 0; i < sizeof cases / sizeof *cases; i++) {
        charwire_text *text;
        CHECK_OK(charwire_text_clean(cases[i].input, strlen(cases[i].input), NULL, &text));
        CHECK(charwire_text_kind(text) == cases[i].kind);
        CHECK(charwire_text_confidence(text) >= cases[i].least && charwire_text_confidence(text) <= cases[i].most);
        charwire_text_free(text);
    }
}

static void bytes_appended_to_utf16_leave_no_confidence(void) {
    static const char input[] = "\xff\xfe" "t\0h\0e\0 \0c\0o\0p\0y\0 \0i\0s\0 \0d\0o\0n\0e\0\n\0" "Caf\xe9 closed today.\n";
    charwire_text *text;
    CHECK_OK(charwire_text_clean(input, sizeof input - 1, NULL, &text));
    CHECK(charwire_text_kind(text) == CHARWIRE_KIND_MIXED && charwire_text_confidence(text) == 0);
    charwire_text_free(text);
}

static void errors_come_in_their_place(void) {
    charwire_cleaner *cleaner = make();
    charwire_text *text;
    char dst[8];
    size_t consumed, written;
    CHECK_OK(charwire_cleaner_set_repertoire(cleaner, CHARWIRE_REPERTOIRE_ASCII));
    CHECK_OK(charwire_text_clean(BYTES("é☃"), cleaner, &text));
    CHECK(charwire_text_replaced(text) == 1 && charwire_cleaner_count(cleaner, CHARWIRE_CHANGE_NO_SUBSTITUTE) == 1);
    charwire_text_free(text);
    charwire_cleaner_reset(cleaner);

    CHECK_OK(charwire_cleaner_set_on_error(cleaner, CHARWIRE_ON_ERROR_STOP));
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("é☃b\n"), NULL, 0, &consumed, &written), CHARWIRE_OUTPUT_FULL);
    CHECK(consumed == 7 && written == 0);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, NULL, 0, dst, 8, &consumed, &written), CHARWIRE_ERROR_UNMAPPABLE);
    CHECK(written == 1 && dst[0] == 'e');
    CHECK(charwire_cleaner_error_offset(cleaner) == 2 && charwire_cleaner_error_length(cleaner) == 3);
    CHECK_OK(charwire_cleaner_finish(cleaner, dst, 8, &written));
    CHECK(written == 2 && dst[0] == 'b');

    CHECK_STATUS(charwire_text_clean(BYTES("abc☃"), cleaner, &text), CHARWIRE_ERROR_UNMAPPABLE);
    CHECK(charwire_text_error_offset(text) == 3 && charwire_text_length(text) == 0);
    charwire_text_free(text);
    charwire_cleaner_free(cleaner);
}

static void misuse_is_refused(void) {
    charwire_cleaner *cleaner = make();
    charwire_text *text;
    char dst[8] = "";
    size_t consumed, written;
    const charwire_status invalid = CHARWIRE_ERROR_INVALID_ARGUMENT;
    CHECK_STATUS(charwire_cleaner_new(NULL), invalid);
    CHECK_STATUS(charwire_cleaner_clean(NULL, BYTES("a"), dst, 8, &consumed, &written), invalid);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, NULL, 1, dst, 8, &consumed, &written), invalid);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("a"), NULL, 8, &consumed, &written), invalid);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("a"), dst, 8, NULL, &written), invalid);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("a"), dst, 8, &consumed, NULL), invalid);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, dst, 4, dst, 8, &consumed, &written), invalid);
    CHECK_STATUS(charwire_cleaner_finish(NULL, dst, 8, &written), invalid);
    CHECK_STATUS(charwire_cleaner_finish(cleaner, dst, 8, NULL), invalid);
    CHECK_STATUS(charwire_text_clean(BYTES("a"), cleaner, NULL), invalid);
    CHECK_STATUS(charwire_text_clean(NULL, 1, NULL, &text), invalid);
    charwire_text_free(text);
    CHECK(charwire_cleaner_count(NULL, 0) == 0 && charwire_cleaner_count(cleaner, 99) == 0);
    CHECK(!charwire_cleaner_source(NULL) && !charwire_cleaner_error_message(NULL));
    CHECK(charwire_cleaner_error_offset(NULL) == 0 && charwire_cleaner_error_length(NULL) == 0);

    charwire_cleaner_reset(cleaner);
    CHECK_OK(charwire_cleaner_clean(cleaner, BYTES("a"), dst, 8, &consumed, &written));
    CHECK_STATUS(charwire_cleaner_set_repair(cleaner, 0), CHARWIRE_ERROR_WRONG_STATE);
    CHECK_STATUS(charwire_cleaner_set_callback(cleaner, log_change, dst), CHARWIRE_ERROR_WRONG_STATE);
    CHECK_OK(charwire_cleaner_finish(cleaner, dst, 8, &written));
    CHECK_OK(charwire_cleaner_finish(cleaner, dst, 8, &written));
    CHECK(written == 0);
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("a"), dst, 8, &consumed, &written), CHARWIRE_ERROR_WRONG_STATE);
    charwire_cleaner_free(cleaner);
    charwire_cleaner_free(NULL);
}

static void a_target_keeps_what_it_has(void) {
    charwire_cleaner *cleaner = make();
    char dst[16];
    size_t consumed, written;
    CHECK_OK(charwire_cleaner_set_target(cleaner, "ISO-8859-1"));
    CHECK_STATUS(charwire_cleaner_set_target(cleaner, "no such"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_cleaner_set_target(NULL, "UTF-8"), CHARWIRE_ERROR_INVALID_ARGUMENT);
    expect(cleaner, "Müller € “Łódź”", "M\xFCller EUR \"L\xF3" "dz\"");
    CHECK_OK(charwire_cleaner_set_target(cleaner, "ISO-2022-JP"));
    CHECK_OK(charwire_cleaner_clean(cleaner, BYTES("é駅"), dst, sizeof dst, &consumed, &written));
    CHECK_STATUS(charwire_cleaner_set_target(cleaner, NULL), CHARWIRE_ERROR_WRONG_STATE);
    CHECK_OK(charwire_cleaner_finish(cleaner, dst, sizeof dst, &written));
    CHECK(written == 9 && memcmp(dst, "e\x1B$B1X\x1B(B", 9) == 0);
    charwire_cleaner_reset(cleaner);
    CHECK_OK(charwire_cleaner_set_target(cleaner, NULL));
    expect(cleaner, "€", "€");
    charwire_cleaner_free(cleaner);
}

static void doubtful_results_are_told(void) {
    charwire_cleaner *cleaner = make();
    charwire_text *text;
    uint64_t line = 7;
    CHECK_OK(charwire_cleaner_load_map(cleaner, BYTES("é\te\nü\tue \n"), NULL));
    CHECK(strstr(charwire_cleaner_map_warning(cleaner, 0, &line), "space") && line == 2);
    CHECK(!charwire_cleaner_map_warning(cleaner, 1, &line) && line == 0);
    CHECK(charwire_cleaner_map_warning(cleaner, 0, NULL) && !charwire_cleaner_map_warning(NULL, 0, &line));
    CHECK_OK(charwire_cleaner_set_format(cleaner, CHARWIRE_FORMAT_JSON));
    CHECK_OK(charwire_text_clean(BYTES("{\"e\": 1, \"é\": 2}"), cleaner, &text));
    CHECK(charwire_cleaner_count(cleaner, CHARWIRE_CHANGE_DUPLICATE_KEY) == 1);
    charwire_text_free(text);
    charwire_cleaner_free(cleaner);
}

int main(void) {
    expect(NULL, DIRTY, CLEAN);
    expect(NULL, "", "");
    streams_through_any_buffers();
    each_option_has_its_effect();
    substitutions();
    a_target_keeps_what_it_has();
    doubtful_results_are_told();
    changes_are_told();
    accidents_are_named();
    a_cleaned_text_tells_what_it_was();
    bytes_appended_to_utf16_leave_no_confidence();
    errors_come_in_their_place();
    misuse_is_refused();
    return 0;
}
