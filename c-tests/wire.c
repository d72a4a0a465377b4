/* Text on the wire, lengths and escapes. */
#include "check.h"

static charwire_text *text;

/* The call fills `text`, which must hold `expected`. It stays until the next such check. */
#define CHECK_TEXT(call, expected)                                                                                     \
    do {                                                                                                               \
        charwire_text_free(text);                                                                                      \
        CHECK_OK(call);                                                                                                \
        CHECK_STRING(charwire_text_data(text), expected);                                                              \
        CHECK(charwire_text_length(text) == strlen(expected));                                                         \
    } while (0)

#define CHECK_FAILS(call, status, offset)                                                                              \
    do {                                                                                                               \
        charwire_text_free(text);                                                                                      \
        CHECK_STATUS(call, status);                                                                                    \
        CHECK(charwire_text_length(text) == 0 && charwire_text_error_message(text));                                   \
        CHECK(charwire_text_error_offset(text) == offset);                                                             \
    } while (0)

#define INVALID CHARWIRE_ERROR_INVALID_ARGUMENT

typedef charwire_status decoder(const void *, size_t, const char *, const charwire_hints *, uint32_t, charwire_text **);
typedef charwire_status encoder(const char *, size_t, const char *, uint32_t, charwire_text **);

static void bodies(void) {
    const char *encoding = "unset";
    CHECK_OK(charwire_content_type_charset(BYTES("text/html; charset=latin1"), &encoding));
    CHECK_STRING(encoding, "windows-1252");
    CHECK_STATUS(charwire_content_type_charset(NULL, 0, &encoding), CHARWIRE_ERROR_MALFORMED);
    CHECK_STRING(encoding, NULL);
    CHECK_STATUS(charwire_content_type_charset(NULL, 1, &encoding), INVALID);
    CHECK_STATUS(charwire_content_type_charset(BYTES("a/b"), NULL), INVALID);
    CHECK_TEXT(charwire_content_type_set_charset(BYTES("a/b; charset=x"), "utf8", &text), "a/b;charset=UTF-8");
    CHECK_FAILS(charwire_content_type_set_charset(BYTES("a/b"), NULL, &text), INVALID, 0);

    CHECK_TEXT(charwire_body_decode(BYTES("\xC4\xC1"), "text/plain;charset=koi8-r", NULL, 0, &text), "да");
    CHECK(charwire_text_basis(text) == CHARWIRE_BASIS_LABEL);
    CHECK_TEXT(charwire_body_decode(NULL, 0, NULL, NULL, 0, &text), "");
    CHECK_FAILS(charwire_body_decode(BYTES("a\xFF"), "a/b;charset=utf-8", NULL, CHARWIRE_READ_STRICT, &text),
                CHARWIRE_ERROR_MALFORMED, 1);
    CHECK_TEXT(charwire_body_rewrite_declaration(BYTES("<meta charset=gbk>"), "utf8", &text), "<meta charset=UTF-8>");
    CHECK_FAILS(charwire_body_rewrite_declaration(BYTES("x"), NULL, &text), INVALID, 0);
}

static void headers(void) {
    CHECK_TEXT(charwire_header_decode(BYTES("=?l1?q?=E9=0A?="), NULL, NULL, 0, &text), "é ");
    CHECK(charwire_text_replaced(text) == 1);
    CHECK_TEXT(charwire_header_decode(BYTES("=?l1?q?=0A?="), NULL, NULL, CHARWIRE_READ_KEEP_BREAKS, &text), "\n");
    CHECK_TEXT(charwire_header_encode(BYTES("a,b"), NULL, CHARWIRE_WRITE_PHRASE, &text), "=?UTF-8?Q?a=2Cb?=");
    CHECK_TEXT(charwire_header_encode(BYTES("A subject that goes on for so long that it needs two lines"), NULL,
                                      CHARWIRE_WRITE_FOLD, &text),
               "A subject that goes on for so long that it needs two\r\n lines");
    CHECK_TEXT(charwire_filename_decode(BYTES("a; filename=\"C:\\x\\\x95\\.txt\""), "Shift_JIS", NULL,
                                        CHARWIRE_READ_BASE_NAME, &text),
               "表.txt");
    CHECK_TEXT(charwire_filename_encode(BYTES("a.txt"), CHARWIRE_WRITE_INLINE, &text), "inline; filename=\"a.txt\"");
}

static void mail(void) {
    const char *encoding = "unset";
    CHECK_OK(charwire_mail_charset(BYTES("text/plain; charset = utf-7 (old)"), &encoding));
    CHECK_STRING(encoding, "UTF-7");
    CHECK_STATUS(charwire_mail_charset(NULL, 0, &encoding), CHARWIRE_ERROR_MALFORMED);
    CHECK_STRING(encoding, NULL);
    CHECK_STATUS(charwire_mail_charset(BYTES("a/b"), NULL), INVALID);
    CHECK_TEXT(charwire_mail_set_charset(BYTES("a/b;\r\n c=d; charset=x"), "utf8", &text), "a/b; charset=UTF-8;\r\n c=d");
    CHECK_FAILS(charwire_mail_set_charset(BYTES("a/b\nc"), "utf8", &text), CHARWIRE_ERROR_MALFORMED, 3);
    CHECK_TEXT(charwire_body_decode(BYTES("+AOk-"), "text/plain; charset=utf-7", NULL, CHARWIRE_READ_MAIL, &text), "é");
    CHECK_FAILS(charwire_body_decode(BYTES("a"), "a/b; charset=x", NULL, CHARWIRE_READ_MAIL, &text),
                CHARWIRE_ERROR_UNKNOWN_ENCODING, 0);
    CHECK_TEXT(charwire_header_decode(BYTES("=?l1?q?M=FCller=2C_Hans?= <h@x>"), NULL, NULL, CHARWIRE_READ_PHRASE, &text),
               "\"Müller, Hans\" <h@x>");
    CHECK_TEXT(charwire_filename_encode(BYTES("é"), CHARWIRE_WRITE_MAIL, &text), "attachment; filename*=UTF-8''%C3%A9");
}

static void forms(void) {
    const char *strings[] = {"a", "x\0y", "b", "日"};
    const size_t lengths[] = {1, 3, 1, 3};
    size_t len = 9;
    charwire_text_free(text);
    CHECK_OK(charwire_form_decode(BYTES("a=x%00y&%C4%C1=%26%2326085%3B%u65E5"), "KOI8-R", NULL,
                                  CHARWIRE_READ_REFERENCES | CHARWIRE_READ_PERCENT_U, &text));
    CHECK(charwire_form_count(text) == 2);
    CHECK(memcmp(charwire_form_value(text, 0, &len), "x\0y", 4) == 0 && len == 3);
    CHECK_STRING(charwire_form_name(text, 1, NULL), "да");
    CHECK_STRING(charwire_form_value(text, 1, NULL), "日日");
    CHECK_STRING(charwire_text_encoding(text), "KOI8-R");
    CHECK(!charwire_form_name(text, 2, &len) && len == 0);
    CHECK(!charwire_form_count(NULL) && !charwire_form_name(NULL, 0, NULL) && !charwire_form_value(NULL, 0, &len));

    CHECK_TEXT(charwire_form_encode(strings, lengths, 2, NULL, 0, &text), "a=x%00y&b=%E6%97%A5");
    CHECK(charwire_form_count(text) == 0);
    CHECK_TEXT(charwire_form_encode(strings, NULL, 2, "ascii", CHARWIRE_WRITE_REFERENCES, &text),
               "a=x&b=%26%2326085%3B");
    CHECK_TEXT(charwire_form_encode(NULL, NULL, 0, NULL, 0, &text), "");
    CHECK_FAILS(charwire_form_encode(strings, lengths, 2, "ascii", 0, &text), CHARWIRE_ERROR_UNMAPPABLE, 5);
    CHECK_FAILS(charwire_form_encode(NULL, NULL, 1, NULL, 0, &text), INVALID, 0);
    CHECK_FAILS(charwire_form_encode(strings, NULL, (size_t)-1, NULL, 0, &text), CHARWIRE_ERROR_TOO_LARGE, 0);
    strings[1] = NULL;
    CHECK_FAILS(charwire_form_encode(strings, NULL, 1, NULL, 0, &text), INVALID, 0);
}

static void urls(void) {
    charwire_hints *hints;
    int32_t reason = -1;
    CHECK_TEXT(charwire_percent_decode(BYTES("%E4%BB%8A+%FF"), "UTF-8", NULL, CHARWIRE_READ_PLUS | CHARWIRE_READ_REPLACE,
                                       &text),
               "今 \xEF\xBF\xBD");
    CHECK_TEXT(charwire_percent_encode(BYTES("p1&/pw?"), CHARWIRE_PART_PATH, "UTF-16BE", 0, &text), "p1%00%26/pw%00%3F");
    CHECK_FAILS(charwire_percent_encode(BYTES("a"), 4, NULL, 0, &text), INVALID, 0);
    CHECK_TEXT(charwire_url_encode(BYTES("//例え.jp/я?я"), "cp1251", 0, &text), "//xn--r8jz45g.jp/%D1%8F?%FF");
    CHECK_TEXT(charwire_url_decode(BYTES("//xn--r8jz45g.jp/%D1%8F?%FF"), "cp1251", NULL, 0, &text), "//例え.jp/я?я");
    CHECK_TEXT(charwire_host_encode(BYTES("a_b.例え"), 0, &text), "a_b.xn--r8jz45g");
    CHECK_FAILS(charwire_host_encode(BYTES("x.a_b"), CHARWIRE_WRITE_STRICT, &text), CHARWIRE_ERROR_MALFORMED, 2);
    CHECK_TEXT(charwire_host_decode(BYTES("xn--r8jz45g.jp"), NULL, NULL, 0, &text), "例え.jp");

    CHECK_TEXT(charwire_host_display(BYTES("xn--r8jz45g.jp"), NULL, 0, &reason, &text), "例え.jp");
    CHECK(reason == CHARWIRE_HOST_SAFE);
    CHECK_OK(charwire_hints_new(&hints));
    CHECK_OK(charwire_hints_set_languages(hints, "de"));
    CHECK_TEXT(charwire_host_display(BYTES("例え.jp"), hints, 0, &reason, &text), "xn--r8jz45g.jp");
    CHECK(reason == CHARWIRE_HOST_UNFAMILIAR_SCRIPT);
    charwire_hints_free(hints);
    CHECK_TEXT(charwire_host_display(BYTES("a.b"), NULL, 0, NULL, &text), "a.b");
    CHECK_FAILS(charwire_host_display(NULL, 1, NULL, 0, &reason, &text), INVALID, 0);
    CHECK(reason == CHARWIRE_HOST_INVALID);
}

static void strings(void) {
    const size_t lengths[] = {4, 1, 2, 1};
    size_t number;
    for (int32_t unit = CHARWIRE_UNIT_BYTES; unit <= CHARWIRE_UNIT_CLUSTERS; unit++) {
        CHECK_OK(charwire_string_length(BYTES("🤔"), unit, &number));
        CHECK(number == lengths[unit]);
    }
    CHECK(charwire_string_length(BYTES("ab\xFF"), CHARWIRE_UNIT_BYTES, &number) == CHARWIRE_ERROR_MALFORMED && number == 2);
    CHECK(charwire_string_truncate(BYTES("aப்"), CHARWIRE_UNIT_CODE_POINTS, 2, &number) == CHARWIRE_OK && number == 1);
    CHECK(charwire_string_fit(BYTES("日本"), "Shift_JIS", 3, &number) == CHARWIRE_OK && number == 3);
    CHECK(charwire_string_validate(BYTES("ab"), "UTF-16", &number) == CHARWIRE_OK && number == 2);
    CHECK(charwire_string_validate(BYTES("a\x93"), "Shift_JIS", &number) == CHARWIRE_ERROR_TRUNCATED && number == 1);
    CHECK_STATUS(charwire_string_length(BYTES("a"), 4, &number), INVALID);
    CHECK_STATUS(charwire_string_length(BYTES("a"), 0, NULL), INVALID);
    CHECK_STATUS(charwire_string_truncate(NULL, 1, 0, 0, &number), INVALID);
    CHECK_STATUS(charwire_string_fit(BYTES("a"), NULL, 0, &number), INVALID);
    CHECK_STATUS(charwire_string_validate(BYTES("a"), NULL, &number), INVALID);
    CHECK_TEXT(charwire_string_escape(BYTES("ツ"), CHARWIRE_ESCAPE_REFERENCE, &text), "&#x30C4;");
    CHECK_FAILS(charwire_string_escape(BYTES("a"), 3, &text), INVALID, 0);
    CHECK_TEXT(charwire_string_unescape(BYTES("U+30C4"), &text), "ツ");
    CHECK_FAILS(charwire_string_unescape(BYTES("a&#xD800;"), &text), CHARWIRE_ERROR_MALFORMED, 1);
}

static void misuse(void) {
    static const char sample[] = "a/b;filename*=x''%E6=?utf-8?b?w6k?=%u65\"\\";
    decoder *decoders[] = {charwire_header_decode, charwire_filename_decode, charwire_percent_decode,
                           charwire_form_decode,   charwire_url_decode,      charwire_body_decode};
    encoder *encoders[] = {charwire_header_encode, charwire_url_encode};
    for (size_t i = 0; i < sizeof decoders / sizeof *decoders; i++) {
        CHECK_TEXT(decoders[i](NULL, 0, NULL, NULL, 0, &text), "");
        CHECK_FAILS(decoders[i](NULL, 1, NULL, NULL, 0, &text), INVALID, 0);
        CHECK_FAILS(decoders[i](BYTES("a"), NULL, NULL, CHARWIRE_WRITE_FOLD, &text), INVALID, 0);
        CHECK_STATUS(decoders[i](BYTES("a"), NULL, NULL, 0, NULL), INVALID);
        /* Cut anywhere, in a buffer of just that size. */
        for (size_t len = 1; len < sizeof sample; len++) {
            void *cut = memcpy(malloc(len), sample, len);
            charwire_text_free(text);
            CHECK_OK(decoders[i](cut, len, NULL, NULL, CHARWIRE_READ_REPLACE | CHARWIRE_READ_PERCENT_U, &text));
            free(cut);
        }
    }
    CHECK_FAILS(charwire_form_decode(BYTES("a"), "nonesuch", NULL, 0, &text), CHARWIRE_ERROR_UNKNOWN_ENCODING, 0);
    for (size_t i = 0; i < sizeof encoders / sizeof *encoders; i++) {
        CHECK_TEXT(encoders[i](NULL, 0, NULL, 0, &text), "");
        CHECK_FAILS(encoders[i](NULL, 1, NULL, 0, &text), INVALID, 0);
        CHECK_FAILS(encoders[i](BYTES("a\xFF"), NULL, 0, &text), CHARWIRE_ERROR_MALFORMED, 1);
        CHECK_FAILS(encoders[i](BYTES("a"), NULL, CHARWIRE_READ_STRICT, &text), INVALID, 0);
        CHECK_STATUS(encoders[i](BYTES("a"), NULL, 0, NULL), INVALID);
    }
}

int main(void) {
    bodies();
    headers();
    mail();
    forms();
    urls();
    strings();
    misuse();
    charwire_text_free(text);
    return 0;
}
