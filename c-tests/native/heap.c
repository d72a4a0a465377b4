/* What the library allocates, seen through a malloc that counts and has a budget. Needs glibc. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <malloc.h>

void *__libc_malloc(size_t), *__libc_memalign(size_t, size_t), __libc_free(void *);
#define SCRIPT_MALLOC __libc_malloc
#define SCRIPT_FREE __libc_free
#include "../script.h"

static size_t allocations, in_use, peak, budget = SIZE_MAX;
/* The number of an allocation that fails whatever the budget, as when another thread has just taken the memory. */
static size_t refused = SIZE_MAX;

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (allocations == refused) return allocations++, ENOMEM;
    if (in_use > budget || size > budget - in_use || !(*block = __libc_memalign(alignment, size))) return ENOMEM;
    allocations++;
    in_use += malloc_usable_size(*block);
    peak = in_use > peak ? in_use : peak;
    return 0;
}

void *malloc(size_t size) {
    void *block;
    return posix_memalign(&block, 16, size) == 0 ? block : NULL;
}

void *calloc(size_t count, size_t size) {
    void *block;
    return posix_memalign(&block, 16, count * size) == 0 ? memset(block, 0, count * size) : NULL;
}

void free(void *block) {
    in_use -= malloc_usable_size(block);
    __libc_free(block);
}

void *realloc(void *old, size_t size) {
    void *block = malloc(size);
    if (block && old) {
        memcpy(block, old, size < malloc_usable_size(old) ? size : malloc_usable_size(old));
        free(old);
    }
    return block;
}

static void any_shortage_is_a_status_and_leaks_nothing(void) {
    const size_t before = in_use;
    uint32_t statuses = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        /* Half from nothing up, and half from where the handles fit. */
        budget = before + seed % 2 * 230000 + seed * seed * seed / 8;
        statuses |= run_seeded(seed).statuses;
        CHECK(in_use == before);
    }
    budget = SIZE_MAX;
    CHECK(statuses >> CHARWIRE_ERROR_OUT_OF_MEMORY & 1);
}

static char chunk[1 << 14], dst[1 << 14];

#define STREAM(noun, verb, handle, len, times)                                                                 \
    do {                                                                                                       \
        size_t consumed, written;                                                                              \
        charwire_##noun##_reset(handle);                                                                       \
        for (size_t at = 0; at < (len) * (times); at += consumed)                                              \
            CHECK(charwire_##noun##_##verb(handle, chunk + at % (len), (len) - at % (len), dst, sizeof dst,    \
                                           &consumed, &written) <= CHARWIRE_OUTPUT_FULL);                      \
        while (charwire_##noun##_finish(handle, dst, sizeof dst, &written) == CHARWIRE_OUTPUT_FULL) continue; \
    } while (0)

static const char *const texts[] = {
    "plain", "un caf\xE9\n", "déjà \xE9t\xE9 ", "dÃ©jÃ\xC2\xA0 vu\x1D\n", "Ïîåçä îòïðàâëÿåòñÿ\n", "\x97\x5C\x92\xE8\x95\x5C", "\x1B$B1X\x1B(B",
    "\xCC\x81", "\"<a &eacute;", "\xFF\xFE\x1F\4",
};

static size_t fill(const char *text, size_t most) {
    size_t len = 0;
    for (; len + strlen(text) <= most; len += strlen(text)) memcpy(chunk + len, text, strlen(text));
    return len;
}

static void detect(charwire_detector *detector, size_t len, size_t times) {
    charwire_detector_reset(detector);
    while (times--) CHECK_OK(charwire_detector_feed(detector, chunk, len));
    CHECK(charwire_detector_count(detector) > 0);
    CHECK_OK(charwire_detector_finish(detector));
    for (size_t rank = 0; charwire_detector_confidence(detector, rank) > 0; rank++) charwire_detector_language(detector, rank);
}

static void detectors_and_converters_allocate_only_when_made(void) {
    charwire_detector *detector;
    charwire_converter *converter;
    CHECK_OK(charwire_detector_new(&detector));
    CHECK_OK(charwire_converter_new_auto(NULL, "UTF-16", &converter));
    CHECK_OK(charwire_converter_set_on_error(converter, CHARWIRE_ON_ERROR_REPLACE));
    const size_t before = allocations;
    for (size_t i = 0; i + 1 < COUNT(texts); i++) {
        for (size_t most = 64, times = 1; most <= sizeof chunk; most *= 16, times *= 5) {
            const size_t len = fill(texts[i], most);
            detect(detector, len, times);
            STREAM(converter, convert, converter, len, times);
        }
    }
    CHECK(before > 0 && allocations == before);
    charwire_detector_free(detector);
    charwire_converter_free(converter);
}

/* Repairs keep blocks that grow with the line. */
static void a_reused_cleaner_allocates_nothing_for_sound_text(void) {
    static const char *const sound[] = {"plain", "déjà vu, à côté\n", "Поезд отправляется\r\n", "予定表😀"};
    charwire_cleaner *cleaner;
    CHECK_OK(charwire_cleaner_new(&cleaner));
    for (size_t i = 0; i < COUNT(sound); i++) {
        const size_t len = fill(sound[i], 500);
        size_t before = 0;
        for (int round = 0; round < 4; round++) {
            before = allocations;
            STREAM(cleaner, clean, cleaner, len, 1);
        }
        check(allocations == before, sound[i], "cleaned with an allocation", __FILE__, __LINE__);
    }
    charwire_cleaner_free(cleaner);
}

/* Most of the texts make one endless line. */
static void a_cleaner_is_bounded(void) {
    charwire_cleaner *cleaner;
    CHECK_OK(charwire_cleaner_new(&cleaner));
    CHECK_OK(charwire_cleaner_set_normalization(cleaner, CHARWIRE_NORMALIZE_NFC));
    CHECK_OK(charwire_cleaner_set_format(cleaner, CHARWIRE_FORMAT_XML));
    for (size_t i = 0; i < COUNT(texts); i++) {
        const size_t len = fill(texts[i], sizeof chunk);
        size_t short_peak;
        STREAM(cleaner, clean, cleaner, len, 6);
        peak = 0;
        STREAM(cleaner, clean, cleaner, len, 6);
        short_peak = peak;
        STREAM(cleaner, clean, cleaner, len, 16);
        CHECK(peak <= short_peak + (64 << 10) && peak < 4 << 20);
    }
    charwire_cleaner_free(cleaner);
}

/* The most memory that a line can ask for: every option, a watcher, and the longest substitute. */
static void a_cleaner_that_runs_out_says_so_until_it_is_reset(void) {
    script watcher = {0};
    for (size_t i = 0; i < COUNT(texts); i++) {
        const size_t len = fill(texts[i], 4200);
        charwire_status status = CHARWIRE_ERROR_OUT_OF_MEMORY;
        for (size_t spare = 1000; status != CHARWIRE_OK; spare += spare / 4) {
            charwire_cleaner *cleaner;
            charwire_text *text;
            size_t written;
            CHECK_OK(charwire_cleaner_new(&cleaner));
            CHECK_OK(charwire_cleaner_add_substitution(cleaner, BYTES("a"), memset(dst, '"', 256), 256));
            CHECK_OK(charwire_cleaner_set_normalization(cleaner, CHARWIRE_NORMALIZE_NFKC));
            CHECK_OK(charwire_cleaner_set_repertoire(cleaner, CHARWIRE_REPERTOIRE_ENTITIES));
            CHECK_OK(charwire_cleaner_set_format(cleaner, i % 2 ? CHARWIRE_FORMAT_CSV : CHARWIRE_FORMAT_JSON));
            CHECK_OK(charwire_cleaner_set_callback(cleaner, note_change, &watcher));
            budget = in_use + spare;
            status = charwire_text_clean(chunk, len, cleaner, &text);
            budget = SIZE_MAX;
            CHECK(status == CHARWIRE_OK || status == CHARWIRE_ERROR_OUT_OF_MEMORY);
            charwire_text_free(text);
            if (spare > len + 100 && spare < 2 * len) {
                CHECK_STATUS(charwire_cleaner_finish(cleaner, dst, 1, &written), CHARWIRE_ERROR_OUT_OF_MEMORY);
                STREAM(cleaner, clean, cleaner, len, 1);
            }
            charwire_cleaner_free(cleaner);
        }
    }
}

static charwire_status clean_with_every_step(int32_t format, const char *data, size_t len) {
    script watcher = {0};
    charwire_cleaner *cleaner;
    charwire_text *text = NULL;
    charwire_status status = charwire_cleaner_new(&cleaner);
    if (!status) status = charwire_cleaner_set_source(cleaner, "UTF-16LE");
    if (!status) status = charwire_cleaner_set_repair(cleaner, 0);
    if (!status) status = charwire_cleaner_set_decode_references(cleaner, 1);
    if (!status) status = charwire_cleaner_load_map(cleaner, BYTES("ü\tue \nU+0062 U+0301\t\"<\n"), NULL);
    if (!status) status = charwire_cleaner_set_normalization(cleaner, CHARWIRE_NORMALIZE_NFKC);
    if (!status) status = charwire_cleaner_set_target(cleaner, "ISO-8859-2");
    if (!status) status = charwire_cleaner_set_on_error(cleaner, CHARWIRE_ON_ERROR_ESCAPE);
    if (!status) status = charwire_cleaner_set_format(cleaner, format);
    if (!status) status = charwire_cleaner_set_line_ends(cleaner, CHARWIRE_LINE_ENDS_CRLF);
    if (!status) status = charwire_cleaner_set_callback(cleaner, note_change, &watcher);
    if (!status) status = charwire_text_clean(data, len, cleaner, &text);
    charwire_text_free(text);
    charwire_cleaner_free(cleaner);
    return status;
}

static void any_one_allocation_of_a_cleaner_may_fail(void) {
    static const char text[] = "<?xml version='1.0'\n?>{\"è\":\"ü\",\"e\":1}\x1D\n＝“a”，&eacute;☃ ﷺ b\xCC\x81 "
                               "o\xCC\x81\xCC\xA3\xCC\x81\xCC\xA3\xCC\x81\xCC\xA3\xCC\x81\xCC\xA3<![CDATA[☃]]>\n";
    const size_t before = in_use;
    charwire_converter *converter;
    size_t consumed, len;
    CHECK_OK(charwire_converter_new("UTF-8", "UTF-16LE", &converter));
    CHECK_OK(charwire_converter_convert(converter, BYTES(text), chunk, sizeof chunk, &consumed, &len));
    charwire_converter_free(converter);
    for (int32_t format = CHARWIRE_FORMAT_CSV; format <= CHARWIRE_FORMAT_JSON; format++) {
        const size_t first = allocations;
        CHECK_OK(clean_with_every_step(format, chunk, len));
        const size_t count = allocations - first;
        CHECK(count > 20);
        for (size_t i = 0; i < count; i++) {
            refused = allocations + i;
            CHECK_STATUS(clean_with_every_step(format, chunk, len), CHARWIRE_ERROR_OUT_OF_MEMORY);
            CHECK(in_use == before);
        }
        refused = SIZE_MAX;
    }
}

int main(void) {
    any_one_allocation_of_a_cleaner_may_fail();
    a_cleaner_that_runs_out_says_so_until_it_is_reset();
    detectors_and_converters_allocate_only_when_made();
    a_cleaner_is_bounded();
    any_shortage_is_a_status_and_leaks_nothing();
    a_reused_cleaner_allocates_nothing_for_sound_text();
    return 0;
}
