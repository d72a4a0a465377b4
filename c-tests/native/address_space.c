/* Under `ulimit -v`, a call that finds no memory says so, and works again once there is some. */
#define _DEFAULT_SOURCE
#include "../check.h"

#include <sys/resource.h>

enum { LARGE = 8 << 20 };

#define CHECK_NO_MEMORY(call) CHECK_STATUS(call, CHARWIRE_ERROR_OUT_OF_MEMORY)

static charwire_text *text;

static void makes_text(charwire_status status, charwire_status expected) {
    CHECK_STATUS(status, expected);
    CHECK((charwire_text_length(text) > 0) == (expected == CHARWIRE_OK));
    charwire_text_free(text);
}

static void calls_that_take_any_size(const char *data, size_t len, charwire_status expected) {
    makes_text(charwire_text_decode(data, len, NULL, CHARWIRE_ON_ERROR_STOP, &text), expected);
    makes_text(charwire_text_clean(data, len, NULL, &text), expected);
    makes_text(charwire_body_decode(data, len, NULL, NULL, 0, &text), expected);
    makes_text(charwire_body_rewrite_declaration(data, len, "UTF-8", &text), expected);
    makes_text(charwire_percent_decode(data, len, NULL, NULL, 0, &text), expected);
    makes_text(charwire_percent_encode(data, len, CHARWIRE_PART_PATH, NULL, 0, &text), expected);
    makes_text(charwire_form_decode(data, len, NULL, NULL, 0, &text), expected);
    makes_text(charwire_string_escape(data, len, CHARWIRE_ESCAPE_REFERENCE, &text), expected);
    makes_text(charwire_string_unescape(data, len, &text), expected);
}

static void no_handle_can_be_made(void) {
    charwire_hints *hints;
    charwire_detector *detector;
    charwire_converter *converter;
    charwire_cleaner *cleaner;
    CHECK_NO_MEMORY(charwire_hints_new(&hints));
    CHECK_NO_MEMORY(charwire_detector_new(&detector));
    CHECK_NO_MEMORY(charwire_converter_new("UTF-8", "UTF-16", &converter));
    CHECK_NO_MEMORY(charwire_converter_new_auto(NULL, "UTF-8", &converter));
    CHECK_NO_MEMORY(charwire_cleaner_new(&cleaner));
    CHECK(!hints && !detector && !converter && !cleaner);
}

/* Takes all that is left, as a list of blocks. */
static void **exhaust(void **blocks) {
    for (size_t size = LARGE; size >= sizeof(void *); size -= size > 1024 ? size / 2 : 8) {
        for (void **block; (block = malloc(size)); blocks = block) *block = blocks;
    }
    return blocks;
}

/* The stack counts towards the limit too. */
static void grow_stack(void) {
    volatile char room[1 << 18];
    for (size_t at = 0; at < sizeof room; at += 1024) room[at] = 0;
}

int main(void) {
    char *large = memset(malloc(LARGE), 'a', LARGE);
    void *volatile spare = malloc(LARGE / 4), **blocks;
    struct rlimit limit;
    grow_stack();
    CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = 256 << 20;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);

    blocks = exhaust(NULL);
    no_handle_can_be_made();
    calls_that_take_any_size(BYTES("cafÃ©"), CHARWIRE_ERROR_OUT_OF_MEMORY);

    free(spare);
    calls_that_take_any_size(BYTES("cafÃ©"), CHARWIRE_OK);
    calls_that_take_any_size(large, LARGE, CHARWIRE_ERROR_OUT_OF_MEMORY);

    for (void **next; blocks; blocks = next) {
        next = *blocks;
        free(blocks);
    }
    calls_that_take_any_size(large, LARGE, CHARWIRE_OK);
    free(large);
    return 0;
}
