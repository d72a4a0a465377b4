#include "names.h"

#include <charwire.h>
#include <pthread.h>
#include <string.h>
#include <unicode/ucnv.h>

/* Where ICU's detector answers a name that reads less than the encoding has, or is only spelled otherwise. */
static const char *const USUAL[][2] = {
    {"US-ASCII", "ISO-8859-1"},     {"windows-1252", "ISO-8859-1"}, {"windows-1250", "ISO-8859-2"},
    {"windows-1253", "ISO-8859-7"}, {"windows-1254", "ISO-8859-9"}, {"windows-1255", "ISO-8859-8-I"},
    {"Shift_JIS", "Shift_JIS"},     {"EUC-KR", "EUC-KR"},           {"ISO-2022-JP", "ISO-2022-JP"},
};

const char *exact_name(const char *encoding) {
    return charwire_encoding_name_in(encoding, CHARWIRE_RUNTIME_ICU);
}

const char *usual_name(const char *encoding) {
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++)
        if (strcmp(encoding, USUAL[i][0]) == 0)
            return USUAL[i][1];
    return exact_name(encoding);
}

enum { BLOCK = 512 };

/* Reads text with one of ICU's converters, a block at a time. */
struct reader {
    UConverter *converter;
    const char *next;
    UErrorCode status;
    UChar block[BLOCK];
};

static size_t read_block(struct reader *reader, const char *end) {
    UChar *out = reader->block;
    reader->status = U_ZERO_ERROR;
    ucnv_toUnicode(reader->converter, &out, out + BLOCK, &reader->next, end, NULL, 1, &reader->status);
    return (size_t)(out - reader->block);
}

static int read_alike(const char *first_name, const char *second_name, const char *text, int32_t length) {
    UErrorCode status = U_ZERO_ERROR;
    struct reader first = {.converter = ucnv_open(first_name, &status), .next = text};
    struct reader second = {.converter = ucnv_open(second_name, &status), .next = text};
    int alike = U_SUCCESS(status);
    while (alike) {
        size_t count = read_block(&first, text + length);
        alike = read_block(&second, text + length) == count &&
                memcmp(first.block, second.block, count * sizeof(UChar)) == 0;
        if (first.status != U_BUFFER_OVERFLOW_ERROR && second.status != U_BUFFER_OVERFLOW_ERROR)
            break;
    }
    ucnv_close(first.converter);
    ucnv_close(second.converter);
    return alike;
}

const char *name_for_text(const char *encoding, const char *text, int32_t length) {
    const char *usual = usual_name(encoding), *exact = exact_name(encoding);
    return !usual || strcmp(usual, exact) == 0 || read_alike(usual, exact, text, length) ? usual : exact;
}

static const char *names[MOST_NAMES];
static int32_t name_count;

static void list_name(const char *name) {
    for (int32_t i = 0; name && i < name_count; i++)
        if (strcmp(names[i], name) == 0)
            return;
    if (name && name_count < MOST_NAMES)
        names[name_count++] = name;
}

static void list_names(void) {
    const char *encoding;
    for (size_t i = 0; (encoding = charwire_encoding_at(i)); i++) {
        list_name(usual_name(encoding));
        list_name(exact_name(encoding));
    }
}

const char *const *all_names(int32_t *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_names);
    *count = name_count;
    return names;
}
