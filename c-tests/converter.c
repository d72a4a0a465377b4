/* The converter between named encodings. Buffers are on the heap and of exact size, so that valgrind sees overruns. */
#include "check.h"

typedef struct {
    char data[8192];
    size_t length;
} buffer;

static charwire_converter *open_converter(const char *from, const char *to, int32_t policy) {
    charwire_converter *converter;
    CHECK_OK(charwire_converter_new(from, to, &converter));
    CHECK_OK(charwire_converter_set_on_error(converter, policy));
    return converter;
}

/* Converts `data`, or finishes if it is NULL, through `room` bytes at a time, up to the first error. */
static charwire_status push(charwire_converter *converter, const char *data, size_t length, size_t room, buffer *out) {
    char *src = malloc(length), *dst = malloc(room);
    size_t at = 0, consumed = 0, written;
    charwire_status status;
    if (data) memcpy(src, data, length);
    do {
        status = data ? charwire_converter_convert(converter, src + at, length - at, dst, room, &consumed, &written)
                      : charwire_converter_finish(converter, dst, room, &written);
        CHECK(written <= room && written <= sizeof out->data - out->length);
        CHECK(status != CHARWIRE_OUTPUT_FULL || written > 0);
        memcpy(out->data + out->length, dst, written);
        out->length += written;
        at += consumed;
    } while (status == CHARWIRE_OUTPUT_FULL);
    CHECK(status != CHARWIRE_OK || at == length);
    free(src);
    free(dst);
    return status;
}

static void convert_all(charwire_converter *converter, const char *data, size_t length, size_t room, buffer *out) {
    charwire_converter_reset(converter);
    out->length = 0;
    CHECK_OK(push(converter, data, length, room, out));
    CHECK_OK(push(converter, NULL, 0, room, out));
}

static int holds(const buffer *out, const char *data, size_t length) {
    return out->length == length && memcmp(out->data, data, length) == 0;
}

static void any_room_gives_the_same_in_every_encoding(void) {
    static const char *words[] = {"plain ", "d\xC3\xA9j\xC3\xA0 ", "\xD0\xB4\xD0\xB0 ", "\xE4\xB8\xAD\xE6\x96\x87"};
    static buffer text, encoded, decoded, again;
    for (size_t i = 0; i < 160; i++) strcat(text.data, words[i / 40]);
    for (size_t i = 0; charwire_encoding_at(i); i++) {
        charwire_converter *writer = open_converter("UTF-8", charwire_encoding_at(i), CHARWIRE_ON_ERROR_REPLACE);
        charwire_converter *reader = open_converter(charwire_encoding_at(i), "UTF-8", CHARWIRE_ON_ERROR_STOP);
        convert_all(writer, text.data, strlen(text.data), 1, &encoded);
        convert_all(reader, encoded.data, encoded.length, 1, &decoded);
        CHECK(charwire_converter_replaced(writer) > 0 || holds(&decoded, text.data, strlen(text.data)));
        const size_t rooms[] = {3, 131, encoded.length, decoded.length};
        for (size_t r = 0; r < sizeof rooms / sizeof *rooms; r++) {
            convert_all(writer, text.data, strlen(text.data), rooms[r], &again);
            CHECK(holds(&again, encoded.data, encoded.length));
            convert_all(reader, encoded.data, encoded.length, rooms[r], &again);
            CHECK(holds(&again, decoded.data, decoded.length));
        }
        charwire_converter_free(writer);
        charwire_converter_free(reader);
    }
}

static void errors_are_told_apart_and_the_stream_goes_on(void) {
    charwire_converter *converter = open_converter("UTF-8", "ISO-8859-1", CHARWIRE_ON_ERROR_STOP);
    buffer out = {{0}, 0};
    size_t consumed, written;
    CHECK_STATUS(charwire_converter_convert(converter, BYTES("a\xFFz"), out.data, 9, &consumed, &out.length),
                 CHARWIRE_ERROR_MALFORMED);
    CHECK(consumed == 2 && holds(&out, BYTES("a")));
    CHECK(charwire_converter_error_offset(converter) == 1 && charwire_converter_error_length(converter) == 1);

    CHECK_OK(push(converter, BYTES("b\xE2\x82"), 1, &out));
    CHECK_STATUS(push(converter, BYTES("\xAC"), 1, &out), CHARWIRE_ERROR_UNMAPPABLE);
    CHECK(charwire_converter_error_offset(converter) == 3 && charwire_converter_error_length(converter) == 3);

    CHECK_OK(push(converter, BYTES("c\xF0\x9F"), 1, &out));
    CHECK_STATUS(push(converter, NULL, 0, 1, &out), CHARWIRE_ERROR_TRUNCATED);
    CHECK(charwire_converter_error_offset(converter) == 7 && charwire_converter_error_length(converter) == 2);
    CHECK_OK(push(converter, NULL, 0, 1, &out));
    CHECK(holds(&out, BYTES("abc")));

    CHECK_STATUS(charwire_converter_convert(converter, BYTES("d"), out.data, 9, &consumed, &written),
                 CHARWIRE_ERROR_WRONG_STATE);
    CHECK(consumed == 0 && written == 0);
    convert_all(converter, BYTES("d"), 1, &out);
    CHECK(holds(&out, BYTES("d")) && charwire_converter_error_length(converter) == 0);
    charwire_converter_free(converter);
}

static void policies_count_and_outlive_a_reset(void) {
    static const char *expected[] = {NULL, "a?", "a", "a&#x5D0;"};
    for (int32_t policy = CHARWIRE_ON_ERROR_REPLACE; policy <= CHARWIRE_ON_ERROR_ESCAPE; policy++) {
        charwire_converter *converter = open_converter("UTF-8", "ISO-8859-1", policy);
        buffer out;
        for (int round = 0; round < 2; round++) convert_all(converter, BYTES("a\xD7\x90"), 1, &out);
        CHECK(holds(&out, expected[policy], strlen(expected[policy])));
        CHECK(charwire_converter_replaced(converter) == (policy == CHARWIRE_ON_ERROR_REPLACE));
        CHECK(charwire_converter_skipped(converter) == (policy == CHARWIRE_ON_ERROR_SKIP));
        CHECK(charwire_converter_escaped(converter) == (policy == CHARWIRE_ON_ERROR_ESCAPE));
        charwire_converter_free(converter);
    }
}

static void boms_follow_the_flags(void) {
    charwire_converter *converter = open_converter("UTF-8", "UTF-16BE", CHARWIRE_ON_ERROR_STOP);
    buffer out;
    for (uint32_t flags = 0; flags <= (CHARWIRE_BOM_KEEP | CHARWIRE_BOM_WRITE); flags++) {
        CHECK_OK(charwire_converter_set_bom(converter, flags));
        convert_all(converter, BYTES("\xEF\xBB\xBFz"), 1, &out);
        CHECK(flags ? holds(&out, BYTES("\xFE\xFF\0z")) : holds(&out, BYTES("\0z")));
        convert_all(converter, BYTES("z"), 1, &out);
        CHECK(flags & CHARWIRE_BOM_WRITE ? holds(&out, BYTES("\xFE\xFF\0z")) : holds(&out, BYTES("\0z")));
    }
    charwire_converter_free(converter);
}

static void no_room_loses_nothing(void) {
    charwire_converter *converter = open_converter("UTF-8", "ISO-2022-JP", CHARWIRE_ON_ERROR_STOP);
    buffer out = {{0}, 0};
    size_t consumed, written;
    CHECK_OK(charwire_converter_convert(converter, NULL, 0, NULL, 0, &consumed, &written));
    CHECK_STATUS(charwire_converter_convert(converter, BYTES("\xE9\xA7\x85"), NULL, 0, &consumed, &written),
                 CHARWIRE_OUTPUT_FULL);
    CHECK(written == 0);
    CHECK_OK(push(converter, &"\xE9\xA7\x85"[consumed], 3 - consumed, 1, &out));
    CHECK_STATUS(charwire_converter_finish(converter, NULL, 0, &written), CHARWIRE_OUTPUT_FULL);
    CHECK_OK(push(converter, NULL, 0, 1, &out));
    CHECK(holds(&out, BYTES("\x1B$B1X\x1B(B")));
    charwire_converter_free(converter);
}

#define CHECK_REFUSED(call) CHECK_STATUS(call, CHARWIRE_ERROR_INVALID_ARGUMENT)

static void misuse_is_refused(void) {
    charwire_converter *good = open_converter("UTF-8", "UTF-8", CHARWIRE_ON_ERROR_STOP), *bad = good;
    char dst[4] = "abc";
    size_t consumed = 9, written = 9;
    CHECK_STATUS(charwire_converter_new("UTF-9", "UTF-8", &bad), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK(bad == NULL);
    CHECK_STATUS(charwire_converter_new("UTF-8", "\xFF", &bad), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_REFUSED(charwire_converter_new(NULL, "UTF-8", &bad));
    CHECK_REFUSED(charwire_converter_new("UTF-8", NULL, &bad));
    CHECK_REFUSED(charwire_converter_new("UTF-8", "UTF-8", NULL));

    CHECK_REFUSED(charwire_converter_convert(NULL, "a", 1, dst, 4, &consumed, &written));
    CHECK(consumed == 0 && written == 0);
    CHECK_REFUSED(charwire_converter_convert(good, NULL, 1, dst, 4, &consumed, &written));
    CHECK_REFUSED(charwire_converter_convert(good, "a", 1, NULL, 4, &consumed, &written));
    CHECK_REFUSED(charwire_converter_convert(good, "a", 1, dst, 4, NULL, &written));
    CHECK_REFUSED(charwire_converter_convert(good, "a", 1, dst, 4, &consumed, NULL));
    CHECK_REFUSED(charwire_converter_convert(good, "a", (size_t)-1, dst, 4, &consumed, &written));
    CHECK_REFUSED(charwire_converter_convert(good, dst, 2, dst + 1, 3, &consumed, &written));
    CHECK_REFUSED(charwire_converter_finish(NULL, dst, 4, &written));
    CHECK_REFUSED(charwire_converter_finish(good, NULL, 4, &written));
    CHECK_REFUSED(charwire_converter_finish(good, dst, 4, NULL));
    CHECK_REFUSED(charwire_converter_set_on_error(NULL, CHARWIRE_ON_ERROR_SKIP));
    CHECK_REFUSED(charwire_converter_set_on_error(good, -1));
    CHECK_REFUSED(charwire_converter_set_bom(NULL, 0));
    CHECK_REFUSED(charwire_converter_set_bom(good, 0x80000000u));
    CHECK(charwire_converter_error_offset(NULL) == 0 && charwire_converter_error_length(NULL) == 0);
    CHECK(!charwire_converter_replaced(NULL) && !charwire_converter_skipped(NULL) && !charwire_converter_escaped(NULL));
    CHECK_STRING(charwire_converter_source(NULL), NULL);
    charwire_converter_reset(NULL);
    charwire_converter_free(NULL);

    CHECK_OK(charwire_converter_convert(good, "z", 1, dst, 4, &consumed, &written));
    CHECK(consumed == 1 && written == 1 && dst[0] == 'z');
    charwire_converter_free(good);
}

static void one_call_converts_a_whole_text(void) {
    charwire_text *text;
    CHECK_OK(charwire_text_convert(BYTES("a\0\xE9"), "latin1", "UTF-16BE", CHARWIRE_ON_ERROR_STOP, &text));
    CHECK(charwire_text_length(text) == 6 && memcmp(charwire_text_data(text), "\0a\0\0\0\xE9", 7) == 0);
    CHECK_STRING(charwire_text_encoding(text), "ISO-8859-1");
    CHECK(charwire_text_confidence(text) == 1 && charwire_text_basis(text) == CHARWIRE_BASIS_GIVEN);
    charwire_text_free(text);

    CHECK_OK(charwire_text_convert(BYTES("\xD7\x90\xE9\xA7\x85"), "UTF-8", "JIS", CHARWIRE_ON_ERROR_ESCAPE, &text));
    CHECK_STRING(charwire_text_data(text), "&#x5D0;\033$B1X\033(B");
    CHECK(charwire_text_replaced(text) == 1);
    charwire_text_free(text);

    CHECK_STATUS(charwire_text_convert(BYTES("ab\xE2\x82"), "UTF-8", "latin1", 0, &text), CHARWIRE_ERROR_TRUNCATED);
    CHECK(charwire_text_error_offset(text) == 2 && charwire_text_length(text) == 0);
    charwire_text_free(text);
    CHECK_STATUS(charwire_text_convert(BYTES("a"), "UTF-8", "nonsense", 0, &text), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    charwire_text_free(text);
    CHECK_REFUSED(charwire_text_convert(BYTES("a"), NULL, "UTF-8", 0, &text));
    charwire_text_free(text);
    CHECK_REFUSED(charwire_text_convert(BYTES("a"), "UTF-8", "UTF-8", 0, NULL));
    CHECK_OK(charwire_text_convert(NULL, 0, "UTF-8", "UTF-8", 0, &text));
    charwire_text_free(text);
}

int main(void) {
    one_call_converts_a_whole_text();
    any_room_gives_the_same_in_every_encoding();
    errors_are_told_apart_and_the_stream_goes_on();
    policies_count_and_outlive_a_reset();
    boms_follow_the_flags();
    no_room_loses_nothing();
    misuse_is_refused();
    return 0;
}
