/*
 * Reads any bytes as a sequence of calls to the whole API, sound or not, and holds each to the header's rules. Buffers
 * are on the heap and of exact size. The fuzzer runs its own scripts, and the tests run seeded ones.
 */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "check.h"

/* For the script's own buffers, should a test watch malloc. */
#ifndef SCRIPT_MALLOC
#define SCRIPT_MALLOC malloc
#define SCRIPT_FREE free
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    const uint8_t *at, *end;
    /* Of everything that the library answered. */
    uint64_t digest;
    /* A bit for each status that came. */
    uint32_t statuses;
    charwire_hints *hints;
    charwire_detector *detector;
    charwire_converter *converter;
    charwire_cleaner *cleaner;
    /* What the cleaner writes; NULL for UTF-8. */
    const char *target;
} script;

/* What any call may need. */
typedef struct {
    char *data, *dst;
    size_t len, room, size;
    const char *name, *other_name;
    int32_t constant;
    uint32_t flags;
    /* Which pointer is NULL; mostly none. */
    unsigned missing;
} arguments;

#define UNLESS_MISSING(number, pointer) (a->missing == (number) ? NULL : (pointer))
#define DATA UNLESS_MISSING(1, a->data), a->len
#define OUT(pointer) UNLESS_MISSING(2, pointer)
#define HANDLE(field) UNLESS_MISSING(3, s->field)
#define HINTS UNLESS_MISSING(4, s->hints)

static inline unsigned draw(script *s) { return s->at < s->end ? *s->at++ : 0; }

static inline void note(script *s, uint64_t answer) { s->digest = (s->digest ^ answer) * 0x100000001B3u; }

static inline void note_bytes(script *s, const char *data, size_t len) {
    for (size_t i = 0; i < len; i++) note(s, (uint8_t)data[i]);
}

static inline void note_string(script *s, const char *string) { note_bytes(s, string, string ? strlen(string) + 1 : 0); }

static inline void note_confidence(script *s, double confidence) {
    /* Its bits, since C's own arithmetic is more precise on i686. */
    uint64_t bits;
    CHECK(confidence >= 0 && confidence <= 1);
    memcpy(&bits, &confidence, sizeof bits);
    note(s, bits ^ bits >> 32);
}

static inline charwire_status note_status(script *s, charwire_status status) {
    CHECK(status >= CHARWIRE_OK && status < CHARWIRE_ERROR_INTERNAL);
    s->statuses |= 1u << status;
    note(s, (uint64_t)status);
    return status;
}

static inline const char *draw_name(script *s) {
    static const char *const names[] = {
        "UTF-8", NULL, NULL, "utf8", "latin1", "sjis", "UTF-16", "ISO-2022-JP", "", "\xFF", "ru, de;q=0.5", "text/html;charset=gbk",
    };
    unsigned number = draw(s);
    return number < 192 ? names[number % COUNT(names)] : charwire_encoding_at(draw(s) % 160);
}

/* A few samples and bytes of the script, perhaps many times over. */
static inline char *draw_input(script *s, size_t *len) {
    static const char *const samples[] = {
        "plain words ", "\r\n", "déjà vu ", "dÃ©jÃ\xC2\xA0 vu", "caf\xE9 \x93x\x94", "Поезд", "Ð¿Ð¾ÐµÐ·Ð´", "Ïîåçä îòïðàâëÿåòñÿ",
        "\xCF\xEE\xE5\xE7\xE4 ", "予定表😀e\xCC\x81ﬁ", "\x97\x5C\x92\xE8\x95\x5C", "\x1B$B1X\x1B(B", "\xFF\xFE", "\xEF\xBB\xBF",
        "\1\2\3\4", "é\te\n", "&#26085;&eacute;\\u30C4", "<meta charset=koi8-r>", "text/html; charset=latin1", "a/b; charset*=''utf-7 (c)",
        "=?gbk?B?1tDOxA==?= ", "attachment; filename=\"../\xE9.txt\"", "a; filename*=utf-8''%C3%A9", "q=%CC%EE%F1&r=%u65E5+",
        "http://bücher.example/%C3%A9?é#é", "xn--80ak6aa92e.example", "bücher.example",
    };
    char pattern[256], *input;
    size_t length = 0, times = draw(s);
    for (unsigned pieces = (draw(s) + 1) % 4; pieces > 0; pieces--) {
        unsigned choice = draw(s);
        const char *sample = choice < 192 ? samples[choice % COUNT(samples)] : "";
        memcpy(pattern + length, sample, strlen(sample));
        length += strlen(sample);
        for (; choice >= 192 && choice % 32 > 0; choice--) pattern[length++] = (char)draw(s);
    }
    /* The longest pass what any handle holds back. */
    times = times < 224 ? 1 : times < 255 ? (times - 222) * 4 : draw(s) < 224 ? 1 : 140000 / (length + 1);
    *len = times * length;
    input = *len ? SCRIPT_MALLOC(*len) : NULL;
    for (size_t at = 0; at < *len; at += length) memcpy(input + at, pattern, length);
    return input;
}

static inline void note_progress(script *s, const arguments *a, charwire_status status, size_t len, size_t consumed,
                                 size_t written) {
    if (note_status(s, status) == CHARWIRE_ERROR_INVALID_ARGUMENT) return;
    CHECK(consumed <= len && written <= a->room);
    CHECK(status != CHARWIRE_OK || consumed == len);
    CHECK(status != CHARWIRE_OUTPUT_FULL || a->room == 0 || written > 0);
    note(s, consumed);
    note_bytes(s, a->dst, written);
}

/* Takes and frees a call's text, which is valid in `encoding` unless that is NULL. */
static inline void note_text(script *s, charwire_status status, charwire_text **out, const char *encoding) {
    charwire_text *text = *out;
    const char *data = charwire_text_data(text);
    size_t length = charwire_text_length(text), len;
    CHECK(data[length] == 0);
    CHECK(note_status(s, status) == CHARWIRE_OK ? text && !charwire_text_error_message(text)
                                                : length == 0 && (!text || charwire_text_error_message(text)));
    if (encoding) CHECK_OK(charwire_string_validate(data, length, encoding, &len));
    note_bytes(s, data, length);
    note_string(s, charwire_text_encoding(text));
    note(s, (uint64_t)charwire_text_basis(text) + charwire_text_replaced(text) + charwire_text_error_offset(text));
    note_confidence(s, charwire_text_confidence(text));
    note_string(s, charwire_text_language(text));
    note(s, (uint64_t)charwire_text_kind(text));
    for (size_t field = 0; field <= charwire_form_count(text); field++) {
        data = charwire_form_name(text, field, &len);
        CHECK(field < charwire_form_count(text) ? data[len] == 0 : !data);
        note_string(s, charwire_form_value(text, field, NULL));
    }
    charwire_text_free(text);
}

static inline void call_hints(script *s, const arguments *a, unsigned call) {
    charwire_hints *hints = HANDLE(hints);
    switch (call % 7) {
    case 0: note_status(s, charwire_hints_set_declared(hints, a->name)); break;
    case 1: note_status(s, charwire_hints_set_languages(hints, a->name)); break;
    case 2: note_status(s, charwire_hints_allow(hints, a->name)); break;
    case 3: note_status(s, charwire_hints_exclude(hints, a->name)); break;
    case 4: note_status(s, charwire_hints_set_fallback(hints, a->name)); break;
    case 5: note_status(s, charwire_hints_set_limit(hints, a->size)); break;
    default:
        charwire_hints_free(s->hints);
        s->hints = NULL;
        note_status(s, charwire_hints_new(OUT(&s->hints)));
    }
}

static inline void call_detector(script *s, const arguments *a, unsigned call) {
    charwire_detector *detector = HANDLE(detector);
    charwire_kind kind = 0;
    switch (call % 8) {
    case 0: note_status(s, charwire_detector_set_hints(detector, HINTS)); break;
    case 1: note_status(s, charwire_detector_finish(detector)); break;
    case 2: charwire_detector_reset(detector); break;
    case 3:
        charwire_detector_free(s->detector);
        s->detector = NULL;
        note_status(s, charwire_detector_new(OUT(&s->detector)));
        return;
    default: note_status(s, charwire_detector_feed(detector, DATA));
    }
    if (a->flags & 1) return;
    CHECK((a->size < charwire_detector_count(detector)) == (charwire_detector_encoding(detector, a->size) != NULL));
    note_string(s, charwire_detector_encoding(detector, 0));
    note_string(s, charwire_detector_language(detector, a->size % 2));
    note_confidence(s, charwire_detector_confidence(detector, a->size % 2));
    note_status(s, charwire_detector_kind(detector, OUT(&kind)));
    note(s, (uint64_t)(2 * kind + charwire_detector_has_bom(detector)));
}

static inline void call_converter(script *s, const arguments *a, unsigned call) {
    charwire_converter *converter = HANDLE(converter);
    charwire_kind kind = 0;
    size_t consumed = 0, written = 0;
    charwire_status status;
    switch (call % 12) {
    case 0: note_status(s, charwire_converter_set_on_error(converter, a->constant)); break;
    case 1: note_status(s, charwire_converter_set_bom(converter, (uint32_t)a->constant)); break;
    case 2: charwire_converter_reset(converter); break;
    case 3:
    case 4:
        converter = NULL;
        status = call % 12 == 3 ? charwire_converter_new(a->name, a->other_name, OUT(&converter))
                                : charwire_converter_new_auto(HINTS, a->name, OUT(&converter));
        CHECK((note_status(s, status) == CHARWIRE_OK) == (converter != NULL));
        if (!converter) break;
        charwire_converter_free(s->converter);
        s->converter = converter;
        break;
    case 5:
    case 6:
        status = charwire_converter_finish(converter, UNLESS_MISSING(5, a->dst), a->room, OUT(&written));
        note_progress(s, a, status, 0, 0, written);
        break;
    case 7:
        status = charwire_converter_flush(converter, UNLESS_MISSING(5, a->dst), a->room, OUT(&written));
        note_progress(s, a, status, 0, 0, written);
        break;
    default:
        status = charwire_converter_convert(converter, DATA, UNLESS_MISSING(5, a->dst), a->room,
                                            UNLESS_MISSING(4, &consumed), OUT(&written));
        note_progress(s, a, status, a->len, consumed, written);
    }
    note_string(s, charwire_converter_source(converter));
    note_confidence(s, charwire_converter_confidence(converter));
    note_status(s, charwire_converter_kind(converter, OUT(&kind)));
    note(s, (uint64_t)(2 * kind + charwire_converter_has_false_declaration(converter)));
    note(s, charwire_converter_error_offset(converter) + charwire_converter_error_length(converter));
    note(s, charwire_converter_replaced(converter) + charwire_converter_skipped(converter) +
                charwire_converter_escaped(converter));
}

static inline void note_change(void *s, int32_t kind, uint64_t line, uint64_t offset, const char *before,
                               size_t before_len, const char *after, size_t after_len) {
    note(s, (uint64_t)kind + line + offset);
    note_bytes(s, before, before_len);
    note_bytes(s, after, after_len);
}

static inline void note_accident(void *s, uint64_t line, uint64_t offset, const char *was, const char *read_as) {
    note(s, line + offset);
    note_string(s, was);
    note_string(s, read_as);
}

static inline void set_cleaner(script *s, const arguments *a, unsigned call) {
    static charwire_status (*const setters[])(charwire_cleaner *, int32_t) = {
        charwire_cleaner_set_repair,        charwire_cleaner_set_decode_references, charwire_cleaner_set_controls,
        charwire_cleaner_set_normalization, charwire_cleaner_set_line_ends,         charwire_cleaner_set_repertoire,
        charwire_cleaner_set_format,        charwire_cleaner_set_on_error,
    };
    charwire_cleaner *cleaner = HANDLE(cleaner);
    uint64_t line;
    if (a->flags & 3) charwire_cleaner_reset(cleaner);
    switch (call % 16) {
    case 8: note_status(s, charwire_cleaner_set_source(cleaner, a->name)); break;
    case 9: note_status(s, charwire_cleaner_set_language(cleaner, a->name)); break;
    case 10: note_status(s, charwire_cleaner_set_hints(cleaner, HINTS)); break;
    case 11: note_status(s, charwire_cleaner_add_substitution(cleaner, DATA, UNLESS_MISSING(2, "\"<é"), 4)); break;
    case 12:
        note_status(s, charwire_cleaner_load_map(cleaner, DATA, OUT(&line)));
        note_string(s, charwire_cleaner_map_warning(cleaner, a->size, OUT(&line)));
        break;
    case 13:
        note_status(s, charwire_cleaner_set_callback(cleaner, OUT(note_change), s));
        note_status(s, charwire_cleaner_set_accident_callback(cleaner, OUT(note_accident), s));
        break;
    case 14:
        charwire_cleaner_free(s->cleaner);
        s->cleaner = NULL;
        s->target = NULL;
        note_status(s, charwire_cleaner_new(OUT(&s->cleaner)));
        break;
    case 15:
        if (note_status(s, charwire_cleaner_set_target(cleaner, a->name)) == CHARWIRE_OK) s->target = a->name;
        break;
    default: note_status(s, setters[call % 16](cleaner, a->constant));
    }
}

static inline void call_cleaner(script *s, const arguments *a, unsigned call) {
    charwire_cleaner *cleaner = HANDLE(cleaner);
    charwire_text *text = NULL;
    size_t consumed = 0, written = 0;
    charwire_status status;
    switch (call % 8) {
    case 0: charwire_cleaner_reset(cleaner); break;
    case 6:
        status = charwire_cleaner_flush(cleaner, UNLESS_MISSING(5, a->dst), a->room, OUT(&written));
        note_progress(s, a, status, 0, 0, written);
        break;
    case 1:
        status = charwire_text_clean(DATA, cleaner, OUT(&text));
        note_text(s, status, &text, cleaner && s->target ? s->target : "UTF-8");
        break;
    case 2:
        status = charwire_cleaner_finish(cleaner, UNLESS_MISSING(5, a->dst), a->room, OUT(&written));
        note_progress(s, a, status, 0, 0, written);
        break;
    default:
        status = charwire_cleaner_clean(cleaner, DATA, UNLESS_MISSING(5, a->dst), a->room, UNLESS_MISSING(4, &consumed),
                                        OUT(&written));
        note_progress(s, a, status, a->len, consumed, written);
    }
    note_string(s, charwire_cleaner_source(cleaner));
    note_string(s, charwire_cleaner_error_message(cleaner));
    note(s, charwire_cleaner_count(cleaner, a->constant));
    note(s, charwire_cleaner_error_offset(cleaner) + charwire_cleaner_error_length(cleaner));
}

static inline void call_decoder(script *s, const arguments *a, unsigned call) {
    static charwire_status (*const decoders[])(const void *, size_t, const char *, const charwire_hints *, uint32_t,
                                               charwire_text **) = {
        charwire_body_decode, charwire_header_decode, charwire_filename_decode, charwire_percent_decode,
        charwire_form_decode, charwire_url_decode,    charwire_host_decode,
    };
    charwire_text *text = NULL;
    charwire_status status;
    int32_t reason;
    switch (call % 11) {
    case 7: status = charwire_text_decode(DATA, HINTS, a->constant, OUT(&text)); break;
    case 8: status = charwire_host_display(DATA, HINTS, a->flags, UNLESS_MISSING(3, &reason), OUT(&text)); break;
    case 9: status = charwire_string_unescape(DATA, OUT(&text)); break;
    case 10: status = charwire_text_convert(DATA, a->name, "UTF-8", a->constant, OUT(&text)); break;
    default: status = decoders[call % 11](DATA, a->name, HINTS, a->flags, OUT(&text));
    }
    note_text(s, status, &text, "UTF-8");
}

static inline void call_encoder(script *s, const arguments *a, unsigned call) {
    const char *strings[] = {"é", UNLESS_MISSING(1, a->data)};
    const size_t lengths[] = {2, a->len};
    const uint32_t flags = (a->flags & ~0x1C0u) << 16;
    charwire_text *text = NULL;
    charwire_status status;
    switch (call % 10) {
    case 0: status = charwire_header_encode(DATA, a->name, flags, OUT(&text)); break;
    case 1: status = charwire_filename_encode(DATA, flags, OUT(&text)); break;
    case 2: status = charwire_percent_encode(DATA, a->constant, a->name, flags, OUT(&text)); break;
    case 3: status = charwire_form_encode(UNLESS_MISSING(3, strings), lengths, 1, a->name, flags, OUT(&text)); break;
    case 4: status = charwire_url_encode(DATA, a->name, flags, OUT(&text)); break;
    case 5: status = charwire_host_encode(DATA, flags, OUT(&text)); break;
    case 6: status = charwire_string_escape(DATA, a->constant, OUT(&text)); break;
    case 7: status = charwire_content_type_set_charset(DATA, a->name, OUT(&text)); break;
    case 8: status = charwire_mail_set_charset(DATA, a->name, OUT(&text)); break;
    default: status = charwire_body_rewrite_declaration(DATA, a->name, OUT(&text));
    }
    note_text(s, status, &text, call % 10 < 7 ? "US-ASCII" : NULL);
}

static inline void call_query(script *s, const arguments *a, unsigned call) {
    const char *encoding = NULL;
    size_t answer = 0;
    switch (call % 7) {
    case 0: note_status(s, charwire_string_validate(DATA, a->name, OUT(&answer))); break;
    case 1: note_status(s, charwire_string_length(DATA, a->constant, OUT(&answer))); break;
    case 2: note_status(s, charwire_string_truncate(DATA, a->constant, a->size, OUT(&answer))); break;
    case 3: note_status(s, charwire_string_fit(DATA, a->name, a->size, OUT(&answer))); break;
    case 4: note_status(s, charwire_content_type_charset(DATA, OUT(&encoding))); break;
    case 5: note_status(s, charwire_mail_charset(DATA, OUT(&encoding))); break;
    default:
        note_string(s, charwire_encoding_for_name(a->name));
        note_string(s, charwire_encoding_for_label(a->name));
        note_string(s, charwire_encoding_for_locale(a->name));
        note_string(s, charwire_encoding_iconv_name(a->name));
        note_string(s, charwire_encoding_name_in(a->name, a->constant));
        note_string(s, charwire_encoding_alias(a->name, a->size));
    }
    CHECK(answer <= a->len);
    note(s, answer);
    note_string(s, encoding);
}

/* The handle is opened for one input, since a closed one is no misuse that the library could see. */
/* To iconv these names mean the machine's byte order, and a script's answers must not depend on that. */
static inline const char *in_fixed_order(const char *name) {
    return name && (!strcmp(name, "UTF-16") || !strcmp(name, "UTF-32") || !strcmp(name, "UCS-2")) ? "UTF-16LE" : name;
}

static inline void call_iconv(script *s, const arguments *a, unsigned call) {
    charwire_iconv_t handle = charwire_iconv_open(in_fixed_order(a->name), in_fixed_order(a->other_name));
    char *src = a->data, *dst = UNLESS_MISSING(5, a->dst);
    size_t src_left = a->len, dst_left = a->room;
    note(s, charwire_iconv(handle, UNLESS_MISSING(1, &src), OUT(&src_left), &dst, &dst_left) == (size_t)-1);
    if (call % 2) note(s, charwire_iconv(handle, NULL, NULL, &dst, &dst_left) == (size_t)-1);
    CHECK(src_left <= a->len && dst_left <= a->room);
    note(s, src_left);
    note_bytes(s, a->dst, a->room - dst_left);
    CHECK((charwire_iconv_close(handle) == 0) == (handle != (charwire_iconv_t)-1));
}

static inline void run_step(script *s) {
    static void (*const families[])(script *, const arguments *, unsigned) = {
        call_hints,   call_detector, call_converter, call_converter, set_cleaner,
        call_cleaner, call_decoder,  call_encoder,   call_query,     call_iconv,
    };
    static const size_t rooms[] = {0, 1, 1, 2, 3, 7, 64, 1000, 70000};
    static const size_t sizes[] = {0, 1, 2, 5, 40, 5000, SIZE_MAX};
    static const int32_t constants[] = {0, 1, 2, 3, 0, 1, 2, 4, 11, -1, INT32_MAX};
    const unsigned family = draw(s) % COUNT(families), call = draw(s);
    arguments a;
    a.missing = draw(s) % 64;
    a.flags = draw(s);
    /* Now and then a bit that is no flag. */
    a.flags |= a.flags == 255 ? 0x8200 : draw(s) % 2 << 8;
    a.constant = constants[draw(s) % COUNT(constants)];
    a.size = sizes[draw(s) % COUNT(sizes)];
    a.room = rooms[draw(s) % COUNT(rooms)];
    a.dst = a.room ? SCRIPT_MALLOC(a.room) : NULL;
    a.name = draw_name(s);
    a.other_name = draw_name(s);
    a.data = draw_input(s, &a.len);
    families[family](s, &a, call);
    SCRIPT_FREE(a.data);
    SCRIPT_FREE(a.dst);
}

static inline script run_script(const uint8_t *data, size_t len) {
    script run = {data, data + len, 0, 0, NULL, NULL, NULL, NULL, NULL}, *s = &run;
    note_status(s, charwire_hints_new(&s->hints));
    note_status(s, charwire_cleaner_new(&s->cleaner));
    note_status(s, charwire_detector_new(&s->detector));
    note_status(s, charwire_converter_new_auto(NULL, "UTF-8", &s->converter));
    while (s->at < s->end) run_step(s);
    charwire_hints_free(s->hints);
    charwire_cleaner_free(s->cleaner);
    charwire_detector_free(s->detector);
    charwire_converter_free(s->converter);
    return run;
}

/* About a hundred calls, the same for the same seed. */
static inline script run_seeded(uint64_t seed) {
    uint8_t data[1800];
    for (size_t i = 0; i < sizeof data; i++) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        data[i] = (uint8_t)(seed >> 56);
    }
    return run_script(data, sizeof data);
}

#endif
