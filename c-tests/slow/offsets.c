/* Streams of more than 4 GiB: offsets, lines and limits do not wrap. */
#include "../check.h"

enum { LINE = 64, CHUNKS = (1 << 16) + 1 };

static char chunk[1 << 16], dst[1 << 18];
static const uint64_t length = (uint64_t)CHUNKS * sizeof chunk;
static size_t consumed, written;

static void the_converter_places_an_error(charwire_converter *converter) {
    charwire_status status;
    for (int i = 0; i < CHUNKS; i++)
        CHECK_OK(charwire_converter_convert(converter, chunk, sizeof chunk, dst, sizeof dst, &consumed, &written));
    status = charwire_converter_convert(converter, BYTES("5 €"), dst, sizeof dst, &consumed, &written);
    if (status == CHARWIRE_OK) status = charwire_converter_finish(converter, dst, sizeof dst, &written);
    CHECK_STATUS(status, CHARWIRE_ERROR_UNMAPPABLE);
    CHECK(charwire_converter_error_offset(converter) == length + 2 && charwire_converter_error_length(converter) == 3);
    charwire_converter_free(converter);
}

static void the_detector_sees_up_to_its_limit(void) {
    charwire_detector *detector;
    charwire_hints *hints;
    CHECK_OK(charwire_hints_new(&hints));
    CHECK_OK(charwire_hints_set_limit(hints, length + strlen("déjà")));
    CHECK_OK(charwire_detector_new(&detector));
    CHECK_OK(charwire_detector_set_hints(detector, hints));
    for (int i = 0; i < CHUNKS; i++) CHECK_OK(charwire_detector_feed(detector, chunk, sizeof chunk));
    CHECK_STRING(charwire_detector_encoding(detector, 0), "US-ASCII");
    CHECK_OK(charwire_detector_feed(detector, BYTES("déjà \xE9t\xE9 r\xE9p\xE9t\xE9 \xE0 c\xF4t\xE9")));
    CHECK_STRING(charwire_detector_encoding(detector, 0), "UTF-8");
    charwire_detector_free(detector);
    charwire_hints_free(hints);
}

static void check_change(void *count, int32_t kind, uint64_t line, uint64_t offset, const char *before,
                         size_t before_len, const char *after, size_t after_len) {
    (void)before, (void)before_len, (void)after, (void)after_len;
    CHECK(line == length / LINE + 1);
    if (kind == CHARWIRE_CHANGE_CONTROL) *(int *)count += offset == length;
}

static void the_cleaner_places_changes_and_errors(void) {
    charwire_cleaner *cleaner;
    int count = 0;
    CHECK_OK(charwire_cleaner_new(&cleaner));
    CHECK_OK(charwire_cleaner_set_source(cleaner, "UTF-8"));
    CHECK_OK(charwire_cleaner_set_on_error(cleaner, CHARWIRE_ON_ERROR_STOP));
    CHECK_OK(charwire_cleaner_set_controls(cleaner, CHARWIRE_CONTROLS_DROP));
    CHECK_OK(charwire_cleaner_set_callback(cleaner, check_change, &count));
    for (int i = 0; i < CHUNKS; i++)
        CHECK_OK(charwire_cleaner_clean(cleaner, chunk, sizeof chunk, dst, sizeof dst, &consumed, &written));
    CHECK_STATUS(charwire_cleaner_clean(cleaner, BYTES("\1a\xFF\n"), dst, sizeof dst, &consumed, &written),
                 CHARWIRE_ERROR_MALFORMED);
    CHECK(count == 1 && charwire_cleaner_error_offset(cleaner) == length + 2);
    charwire_cleaner_free(cleaner);
}

int main(void) {
    charwire_converter *converter;
    for (size_t at = 0; at < sizeof chunk; at++) chunk[at] = at % LINE == LINE - 1 ? '\n' : "words "[at % 6];
    CHECK_OK(charwire_converter_new("UTF-8", "ISO-8859-1", &converter));
    the_converter_places_an_error(converter);
    CHECK_OK(charwire_converter_new_auto(NULL, "ISO-8859-1", &converter));
    the_converter_places_an_error(converter);
    the_detector_sees_up_to_its_limit();
    the_cleaner_places_changes_and_errors();
    return 0;
}
