/* Translates between uchardet's API and charwire's detector. */

#include "uchardet.h"

#include <charwire.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 128, MOST_WEIGHTS = 256, CODE_SIZE = 4 };

struct candidate {
    const char *encoding;
    char language[CODE_SIZE];
    float confidence;
};

struct weight {
    char language[CODE_SIZE];
    float factor;
};

struct uchardet {
    charwire_detector *detector;
    int has_input, has_high_byte, ended;
    /* The input as EUC-JP: the byte that the next one goes with, or 0, and whether a code was a vendor's. */
    unsigned char euc_lead;
    int has_euc_extension;
    /* The candidates wait until they are asked for: their languages cost time that most callers need not spend. */
    int found;
    size_t count;
    struct candidate candidates[MOST_CANDIDATES];
    size_t weight_count;
    struct weight weights[MOST_WEIGHTS];
    float default_weight;
};

/* uchardet has no subtags, and calls Norwegian "no". */
static void language_code(const char *tag, char code[CODE_SIZE]) {
    size_t length = tag ? strcspn(tag, "-_") : 0;
    memset(code, 0, CODE_SIZE);
    if (length > 0 && length < CODE_SIZE)
        memcpy(code, tag, length);
    if (strcmp(code, "nb") == 0)
        strcpy(code, "no");
}

/* What uchardet would call the encoding of that rank, or NULL if iconv cannot read it. */
static const char *encoding_name(uchardet_t handle, size_t rank) {
    charwire_detector *detector = handle->detector;
    const char *name = charwire_detector_encoding(detector, rank);
    if (!name)
        return NULL;
    if (strcmp(name, "US-ASCII") == 0)
        return "ASCII";
    /* Qt, Python and Java refuse the name of the extension. */
    if (strcmp(name, "EUC-JP") == 0 && !handle->has_euc_extension)
        return name;
    /* Under the name with a byte order, iconv would keep the BOM as text. */
    if (rank == 0 && charwire_detector_has_bom(detector)) {
        if (strncmp(name, "UTF-16", 6) == 0)
            return "UTF-16";
        if (strncmp(name, "UTF-32", 6) == 0)
            return "UTF-32";
    }
    return charwire_encoding_iconv_name(name);
}

static void find(uchardet_t handle) {
    size_t count = charwire_detector_count(handle->detector);
    for (size_t rank = 0; rank < count && handle->count < MOST_CANDIDATES; rank++) {
        struct candidate *candidate = &handle->candidates[handle->count];
        candidate->encoding = encoding_name(handle, rank);
        candidate->confidence = (float)charwire_detector_confidence(handle->detector, rank);
        language_code(charwire_detector_language(handle->detector, rank), candidate->language);
        handle->count += candidate->encoding != NULL;
    }
    /* To uchardet all 7-bit input is ASCII, also what charwire calls binary. */
    if (handle->count == 0 && handle->has_input && !handle->has_high_byte)
        handle->candidates[handle->count++] = (struct candidate){"ASCII", "", 0.99f};
    handle->found = 1;
}

static struct weight *weight_of(uchardet_t handle, const char *code) {
    for (size_t i = 0; i < handle->weight_count; i++)
        if (strcmp(handle->weights[i].language, code) == 0)
            return &handle->weights[i];
    return NULL;
}

static float weighed(uchardet_t handle, const struct candidate *candidate) {
    const struct weight *weight = weight_of(handle, candidate->language);
    return candidate->confidence * (weight ? weight->factor : handle->weight_count ? handle->default_weight : 1);
}

/* The candidate in that place under the weights, or NULL. */
static const struct candidate *candidate_at(uchardet_t handle, size_t place) {
    const struct candidate *ranked[MOST_CANDIDATES];
    if (place >= uchardet_get_n_candidates(handle))
        return NULL;
    for (size_t next = 0; next < handle->count; next++) {
        const struct candidate *candidate = &handle->candidates[next];
        size_t at = next;
        for (; at > 0 && weighed(handle, ranked[at - 1]) < weighed(handle, candidate); at--)
            ranked[at] = ranked[at - 1];
        ranked[at] = candidate;
    }
    return ranked[place];
}

uchardet_t uchardet_new(void) {
    uchardet_t handle = calloc(1, sizeof *handle);
    if (!handle || charwire_detector_new(&handle->detector) != CHARWIRE_OK) {
        free(handle);
        return NULL;
    }
    handle->default_weight = 1;
    return handle;
}

void uchardet_delete(uchardet_t handle) {
    if (handle)
        charwire_detector_free(handle->detector);
    free(handle);
}

/* Looks for a row that JIS X 0208 or, after 8F, JIS X 0212 leaves empty. */
static void watch_euc_rows(uchardet_t handle, const unsigned char *data, size_t len) {
    unsigned char lead = handle->euc_lead;
    for (size_t i = 0; i < len && !handle->has_euc_extension; i++) {
        unsigned char byte = data[i];
        int is_row = byte >= 0xA1 && (lead == 0 || lead == 0x8F);
        handle->has_euc_extension = is_row && (lead ? byte >= 0xF3 : byte >= 0xF5 || (byte >= 0xA9 && byte <= 0xAF));
        lead = is_row || byte == 0x8E || byte == 0x8F ? byte : 0;
    }
    handle->euc_lead = lead;
}

int uchardet_handle_data(uchardet_t handle, const char *data, size_t len) {
    if (!handle || charwire_detector_feed(handle->detector, data, len) != CHARWIRE_OK)
        return 1;
    if (!handle->has_high_byte) {
        unsigned char bits = 0;
        for (size_t i = 0; i < len; i++)
            bits |= (unsigned char)data[i];
        handle->has_high_byte = bits >> 7;
    }
    if (handle->has_high_byte)
        watch_euc_rows(handle, (const unsigned char *)data, len);
    handle->has_input |= len > 0;
    return 0;
}

void uchardet_data_end(uchardet_t handle) {
    if (handle && !handle->ended)
        handle->ended = charwire_detector_finish(handle->detector) == CHARWIRE_OK;
}

void uchardet_reset(uchardet_t handle) {
    if (!handle)
        return;
    charwire_detector_reset(handle->detector);
    handle->has_input = handle->has_high_byte = handle->ended = handle->found = 0;
    handle->has_euc_extension = handle->euc_lead = 0;
    handle->count = 0;
}

const char *uchardet_get_charset(uchardet_t handle) {
    const char *best = handle && handle->ended && !handle->weight_count ? encoding_name(handle, 0) : NULL;
    return best ? best : uchardet_get_encoding(handle, 0);
}

size_t uchardet_get_n_candidates(uchardet_t handle) {
    if (!handle || !handle->ended)
        return 0;
    if (!handle->found)
        find(handle);
    return handle->count;
}

const char *uchardet_get_encoding(uchardet_t handle, size_t candidate) {
    const struct candidate *found = candidate_at(handle, candidate);
    return found ? found->encoding : "";
}

float uchardet_get_confidence(uchardet_t handle, size_t candidate) {
    const struct candidate *found = candidate_at(handle, candidate);
    return found ? weighed(handle, found) : 0;
}

const char *uchardet_get_language(uchardet_t handle, size_t candidate) {
    const struct candidate *found = candidate_at(handle, candidate);
    return found && found->language[0] ? found->language : NULL;
}

void uchardet_weigh_language(uchardet_t handle, const char *language, float factor) {
    struct weight given = {"", factor};
    language_code(language, given.language);
    if (!handle || !given.language[0])
        return;
    struct weight *weight = weight_of(handle, given.language);
    if (!weight && handle->weight_count < MOST_WEIGHTS)
        weight = &handle->weights[handle->weight_count++];
    if (weight)
        *weight = given;
}

void uchardet_set_default_weight(uchardet_t handle, float weight) {
    if (handle)
        handle->default_weight = weight;
}
