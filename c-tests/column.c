/* Many strings from one source, the cleaner's flush, and what it tells of each run. */
#include "check.h"

static void values_are_read_together(void) {
    const char *values[] = {"\x8E\xE2\xE7\xA5\xE2", "\x8F\xA8\xE1\xEC\xAC\xAE \xA4\xAE\xAC\xAE\xA9", "\xEF", "a\r\n", "KÃ¶ln"};
    const char *read_as = "";
    charwire_column *column;
    size_t len = 9;
    CHECK(charwire_column_clean(values, NULL, 5, NULL, &column) == CHARWIRE_OK);
    CHECK_STRING(charwire_column_text(column, 2, &len), "я");
    CHECK(len == 2 && charwire_column_changed(column, 2) && charwire_column_confidence(column, 2) > 0.5);
    CHECK_STRING(charwire_column_encoding(column, 2), "IBM866");
    CHECK(charwire_column_accident(column, 2, &read_as) == NULL && read_as == NULL);
    CHECK_STRING(charwire_column_text(column, 3, NULL), "a\r\n");
    CHECK(!charwire_column_changed(column, 3) && charwire_column_confidence(column, 3) == 1);
    CHECK(charwire_column_text(column, 3, NULL) == charwire_column_text(column, 2, NULL) + 3);
    CHECK_STRING(charwire_column_text(column, 4, NULL), "Köln");
    CHECK_STRING(charwire_column_accident(column, 4, &read_as), "UTF-8");
    CHECK_STRING(read_as, "windows-1252");
    CHECK(charwire_column_text(column, 5, &len) == NULL && len == 0 && charwire_column_encoding(column, 5) == NULL);
    charwire_column_free(column);
}

static void bad_input_is_refused(void) {
    const char *values[] = {"a\0b", NULL, "c\xFF"};
    size_t lengths[] = {3, 0, 2}, len;
    charwire_cleaner *cleaner;
    charwire_column *column;
    CHECK(charwire_column_clean(values, NULL, 3, NULL, &column) == CHARWIRE_ERROR_INVALID_ARGUMENT && column == NULL);
    CHECK(charwire_column_clean(NULL, NULL, 1, NULL, &column) == CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK(charwire_column_clean(values, lengths, 3, NULL, NULL) == CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK(charwire_column_clean(NULL, NULL, 0, NULL, &column) == CHARWIRE_OK && !charwire_column_text(column, 0, NULL));
    charwire_column_free(column);
    CHECK(!charwire_column_text(NULL, 0, NULL) && !charwire_column_changed(NULL, 0) && !charwire_column_confidence(NULL, 0));
    charwire_column_free(NULL);

    CHECK(charwire_cleaner_new(&cleaner) == CHARWIRE_OK);
    CHECK(charwire_cleaner_set_source(cleaner, "UTF-8") == CHARWIRE_OK);
    CHECK(charwire_cleaner_set_controls(cleaner, CHARWIRE_CONTROLS_KEEP) == CHARWIRE_OK);
    CHECK(charwire_cleaner_set_on_error(cleaner, CHARWIRE_ON_ERROR_STOP) == CHARWIRE_OK);
    CHECK(charwire_column_clean(values, lengths, 3, cleaner, &column) == CHARWIRE_ERROR_MALFORMED && column == NULL);
    CHECK(charwire_cleaner_error_offset(cleaner) == 4);
    CHECK(charwire_column_clean(values, lengths, 2, cleaner, &column) == CHARWIRE_OK);
    CHECK(memcmp(charwire_column_text(column, 0, &len), "a\0b", 4) == 0 && len == 3);
    CHECK_STRING(charwire_column_text(column, 1, NULL), "");
    charwire_column_free(column);
    charwire_cleaner_free(cleaner);
}

struct run {
    uint64_t line, offset;
    const char *encoding;
    double confidence;
};

static void note(void *context, uint64_t line, uint64_t offset, const char *encoding, double confidence) {
    struct run run = {line, offset, encoding, confidence};
    *(struct run *)context = run;
}

static void a_flush_writes_what_waits(void) {
    struct run run = {0, 0, "", 0};
    charwire_cleaner *cleaner;
    char out[32] = "";
    size_t consumed, written, more;
    CHECK(charwire_cleaner_new(&cleaner) == CHARWIRE_OK);
    CHECK(charwire_cleaner_set_run_callback(cleaner, note, &run) == CHARWIRE_OK);
    CHECK(charwire_cleaner_clean(cleaner, BYTES("ok\nM\xFCller\n"), out, 3, &consumed, &written) == CHARWIRE_OK);
    CHECK(written == 3 && run.line == 0);
    CHECK(charwire_cleaner_flush(cleaner, out, 2, &written) == CHARWIRE_OUTPUT_FULL && written == 2);
    CHECK(charwire_cleaner_flush(cleaner, out + 2, sizeof out - 2, &more) == CHARWIRE_OK);
    CHECK_STRING(out, "Müller\n");
    CHECK_STRING(run.encoding, "windows-1252");
    CHECK(run.line == 2 && run.offset == 4 && run.confidence > 0.9 && run.confidence == charwire_cleaner_confidence(cleaner));
    CHECK(charwire_cleaner_clean(cleaner, BYTES("on\n"), out, sizeof out, &consumed, &written) == CHARWIRE_OK && written == 3);
    CHECK(charwire_cleaner_finish(cleaner, out, sizeof out, &written) == CHARWIRE_OK);
    CHECK(charwire_cleaner_flush(cleaner, out, sizeof out, &written) == CHARWIRE_ERROR_WRONG_STATE);
    CHECK(charwire_cleaner_flush(NULL, out, sizeof out, &written) == CHARWIRE_ERROR_INVALID_ARGUMENT);
    CHECK(charwire_cleaner_confidence(NULL) == 0);
    charwire_cleaner_free(cleaner);
}

static void binary_data_is_refused(void) {
    charwire_text *text;
    CHECK(charwire_text_clean(BYTES("\x1F\x8B\x08\0\0\0\0\0\0\x03\xCB\x48"), NULL, &text) == CHARWIRE_ERROR_NOT_TEXT);
    charwire_text_free(text);
}

int main(void) {
    values_are_read_together();
    bad_input_is_refused();
    a_flush_writes_what_waits();
    binary_data_is_refused();
    return 0;
}
