/* Translates between ICU's ucsdet.h and charwire's detector. */

#include "names.h"

#include <charwire.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

enum { MOST_MATCHES = 64, LONGEST_LABEL = 63, CODE_SIZE = 4 };

/* ICU's confidence for a charset that can read the input and has nothing else in its favour. */
enum { MERELY_POSSIBLE = 10 };

struct UCharsetMatch {
    UCharsetDetector *owner;
    size_t rank;
    const char *name;
    int32_t confidence;
};

struct UCharsetDetector {
    charwire_detector *detector;
    const char *text;
    int32_t length;
    const char *declared;
    UBool filters;
    /* In the order of all_names. */
    UBool is_disabled[MOST_NAMES];
    const char *enabled[MOST_NAMES];
    int32_t enabled_count;

    /* The matches are named as they are asked for, since a name takes a pass over the text. */
    int is_examined;
    /* ICU cannot convert the best encoding, so the matches are the nearest that it can. */
    int is_approximate;
    size_t next_rank;
    int32_t count;
    UCharsetMatch matches[MOST_MATCHES];
    const UCharsetMatch *list[MOST_MATCHES];
    char languages[MOST_MATCHES][CODE_SIZE];
};

/* ICU's rule: a call does nothing if an earlier one has failed. */
static int may_run(int has_arguments, UErrorCode *status) {
    if (!status || U_FAILURE(*status))
        return 0;
    if (!has_arguments)
        *status = U_ILLEGAL_ARGUMENT_ERROR;
    return has_arguments;
}

static int32_t place_of(const char *name) {
    int32_t count;
    const char *const *names = all_names(&count);
    for (int32_t i = 0; name && i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static int is_disabled(const UCharsetDetector *handle, const char *name) {
    int32_t place = place_of(name);
    return place >= 0 && handle->is_disabled[place];
}

static int disables_any(const UCharsetDetector *handle) {
    return memchr(handle->is_disabled, 1, sizeof handle->is_disabled) != NULL;
}

static charwire_status set_hints(UCharsetDetector *handle) {
    charwire_hints *hints;
    charwire_status status = charwire_hints_new(&hints);
    if (status != CHARWIRE_OK)
        return status;
    charwire_hints_set_declared(hints, handle->declared);
    const char *encoding;
    for (size_t i = 0; (handle->is_approximate || disables_any(handle)) && (encoding = charwire_encoding_at(i)); i++) {
        const char *name = exact_name(encoding);
        if (name ? is_disabled(handle, name) || is_disabled(handle, usual_name(encoding)) : handle->is_approximate)
            charwire_hints_exclude(hints, encoding);
    }
    status = charwire_detector_set_hints(handle->detector, hints);
    charwire_hints_free(hints);
    return status;
}

static int has_high_byte(const char *start, const char *end) {
    while (start < end && (unsigned char)*start < 0x80)
        start++;
    return start < end;
}

/* Feeds the text with a space for each tag. Says whether what was left can stand for the whole. */
static int feed_without_tags(charwire_detector *detector, const char *text, size_t length) {
    /* In UTF-16 and ISO-2022, the bytes of angle brackets are also parts of characters. */
    if (memchr(text, '\0', length) || memchr(text, '\033', length))
        return 0;
    const char *kept = text, *opened = NULL, *end = text + length;
    int keeps_high_byte = 0;
    for (const char *at = text; at < end; at++) {
        if (*at == '<') {
            opened = at;
        } else if (*at == '>' && opened) {
            keeps_high_byte = keeps_high_byte || has_high_byte(kept, opened);
            charwire_detector_feed(detector, kept, (size_t)(opened - kept));
            charwire_detector_feed(detector, " ", 1);
            kept = at + 1;
            opened = NULL;
        }
    }
    charwire_detector_feed(detector, kept, (size_t)(end - kept));
    return keeps_high_byte || has_high_byte(kept, end) || !has_high_byte(text, end);
}

static charwire_status examine(UCharsetDetector *handle) {
    charwire_detector_reset(handle->detector);
    charwire_status status = set_hints(handle);
    if (status != CHARWIRE_OK)
        return status;
    if (!handle->filters || !feed_without_tags(handle->detector, handle->text, (size_t)handle->length)) {
        charwire_detector_reset(handle->detector);
        charwire_detector_feed(handle->detector, handle->text, (size_t)handle->length);
    }
    return charwire_detector_finish(handle->detector);
}

static void add_match(UCharsetDetector *handle, size_t rank, const char *name, int32_t confidence) {
    if (!name)
        return;
    for (int32_t i = 0; i < handle->count; i++)
        if (strcmp(handle->matches[i].name, name) == 0)
            return;
    handle->matches[handle->count] = (UCharsetMatch){handle, rank, name, confidence > 0 ? confidence : 1};
    handle->list[handle->count] = &handle->matches[handle->count];
    handle->count++;
}

/* Finds up to `wanted` matches, and says whether there is any. */
static int find(UCharsetDetector *handle, int32_t wanted, UErrorCode *status) {
    if (!handle->text) {
        *status = U_MISSING_RESOURCE_ERROR;
        return 0;
    }
    if (!handle->is_examined) {
        handle->is_approximate = 0;
        charwire_status examined = examine(handle);
        const char *best = charwire_detector_encoding(handle->detector, 0);
        if (examined == CHARWIRE_OK && best && !exact_name(best)) {
            handle->is_approximate = 1;
            examined = examine(handle);
        }
        if (examined != CHARWIRE_OK) {
            *status = examined == CHARWIRE_ERROR_OUT_OF_MEMORY ? U_MEMORY_ALLOCATION_ERROR : U_INTERNAL_PROGRAM_ERROR;
            return 0;
        }
        handle->is_examined = 1;
        handle->next_rank = 0;
        handle->count = 0;
        /* ICU has a match for empty input, and its callers count on one. */
        if (handle->length == 0)
            add_match(handle, 0, "UTF-8", MERELY_POSSIBLE);
    }
    const char *encoding;
    while (handle->count < wanted && (encoding = charwire_detector_encoding(handle->detector, handle->next_rank))) {
        size_t rank = handle->next_rank++;
        int most = handle->is_approximate ? MERELY_POSSIBLE : 100;
        int32_t confidence = (int32_t)(most * charwire_detector_confidence(handle->detector, rank) + 0.5);
        add_match(handle, rank, name_for_text(encoding, handle->text, handle->length), confidence);
    }
    if (handle->count == 0)
        *status = U_INVALID_CHAR_FOUND;
    return handle->count > 0;
}

UCharsetDetector *ucsdet_open(UErrorCode *status) {
    if (!may_run(1, status))
        return NULL;
    UCharsetDetector *handle = calloc(1, sizeof *handle);
    if (!handle || charwire_detector_new(&handle->detector) != CHARWIRE_OK) {
        free(handle);
        *status = U_MEMORY_ALLOCATION_ERROR;
        return NULL;
    }
    return handle;
}

void ucsdet_close(UCharsetDetector *handle) {
    if (handle)
        charwire_detector_free(handle->detector);
    free(handle);
}

void ucsdet_setText(UCharsetDetector *handle, const char *text, int32_t length, UErrorCode *status) {
    if (!may_run(handle && length >= -1, status))
        return;
    size_t measured = text && length == -1 ? strlen(text) : (size_t)length;
    handle->text = text;
    handle->length = measured < INT32_MAX ? (int32_t)measured : INT32_MAX;
    handle->is_examined = 0;
}

void ucsdet_setDeclaredEncoding(UCharsetDetector *handle, const char *label, int32_t length, UErrorCode *status) {
    if (!may_run(handle && length >= -1, status) || !label)
        return;
    char copy[LONGEST_LABEL + 1] = "";
    size_t measured = length == -1 ? strlen(label) : (size_t)length;
    if (measured <= LONGEST_LABEL)
        memcpy(copy, label, measured);
    /* To ICU an unknown label is no error. */
    handle->declared = charwire_encoding_for_label(copy);
    handle->is_examined = 0;
}

const UCharsetMatch *ucsdet_detect(UCharsetDetector *handle, UErrorCode *status) {
    return may_run(handle != NULL, status) && find(handle, 1, status) ? handle->matches : NULL;
}

const UCharsetMatch **ucsdet_detectAll(UCharsetDetector *handle, int32_t *count, UErrorCode *status) {
    if (!may_run(handle && count, status))
        return NULL;
    *count = find(handle, MOST_MATCHES, status) ? handle->count : 0;
    return *count ? handle->list : NULL;
}

const char *ucsdet_getName(const UCharsetMatch *match, UErrorCode *status) {
    return may_run(match != NULL, status) ? match->name : NULL;
}

int32_t ucsdet_getConfidence(const UCharsetMatch *match, UErrorCode *status) {
    return may_run(match != NULL, status) ? match->confidence : 0;
}

/* ICU has no subtags, and calls Norwegian "no". */
const char *ucsdet_getLanguage(const UCharsetMatch *match, UErrorCode *status) {
    if (!may_run(match != NULL, status))
        return NULL;
    const char *tag = charwire_detector_language(match->owner->detector, match->rank);
    size_t length = tag ? strcspn(tag, "-") : 0;
    if (length == 0 || length >= CODE_SIZE)
        return "";
    char *code = match->owner->languages[match - match->owner->matches];
    memcpy(code, tag, length);
    code[length] = '\0';
    return strcmp(code, "nb") == 0 ? "no" : code;
}

int32_t ucsdet_getUChars(const UCharsetMatch *match, UChar *buffer, int32_t capacity, UErrorCode *status) {
    if (!may_run(match != NULL, status))
        return 0;
    UConverter *converter = ucnv_open(match->name, status);
    int32_t length = ucnv_toUChars(converter, buffer, capacity, match->owner->text, match->owner->length, status);
    ucnv_close(converter);
    return length;
}

UBool ucsdet_isInputFilterEnabled(const UCharsetDetector *handle) { return handle && handle->filters; }

UBool ucsdet_enableInputFilter(UCharsetDetector *handle, UBool filters) {
    UBool before = ucsdet_isInputFilterEnabled(handle);
    if (handle) {
        handle->filters = filters;
        handle->is_examined = 0;
    }
    return before;
}

UEnumeration *ucsdet_getAllDetectableCharsets(const UCharsetDetector *handle, UErrorCode *status) {
    int32_t count;
    const char *const *names = all_names(&count);
    (void)handle;
    return may_run(1, status) ? uenum_openCharStringsEnumeration(names, count, status) : NULL;
}

UEnumeration *ucsdet_getDetectableCharsets(const UCharsetDetector *handle, UErrorCode *status) {
    if (!may_run(handle != NULL, status))
        return NULL;
    if (!disables_any(handle))
        return ucsdet_getAllDetectableCharsets(handle, status);
    return uenum_openCharStringsEnumeration(handle->enabled, handle->enabled_count, status);
}

void ucsdet_setDetectableCharset(UCharsetDetector *handle, const char *name, UBool enabled, UErrorCode *status) {
    /* Programs switch on ICU's two directions of Hebrew and Arabic EBCDIC, which have no switch here. */
    if (name && (strncmp(name, "IBM424_", 7) == 0 || strncmp(name, "IBM420_", 7) == 0))
        return;
    if (!may_run(handle && place_of(name) >= 0, status))
        return;
    handle->is_disabled[place_of(name)] = !enabled;
    handle->is_examined = 0;
    int32_t count;
    const char *const *names = all_names(&count);
    handle->enabled_count = 0;
    for (int32_t i = 0; i < count; i++)
        if (!handle->is_disabled[i])
            handle->enabled[handle->enabled_count++] = names[i];
}
