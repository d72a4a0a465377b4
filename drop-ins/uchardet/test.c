/* What programs expect of uchardet. */
#include "../../c-tests/check.h"

#include <iconv.h>
#include <uchardet.h>

#define RUSSIAN_KOI8 "\xf3\xc5\xc7\xcf\xc4\xce\xd1 \xd7\xc5\xde\xc5\xd2\xcf\xcd \xc2\xd5\xc4\xc5\xd4 \xd3\xce\xc5\xc7"
#define JAPANESE_SJIS "\x8d\xa1\x93\xfa\x82\xcd\x82\xa2\x82\xa2\x93\x56\x8b\x43\x82\xc5\x82\xb7\x82\xcb"
#define JAPANESE_EUC "\xba\xa3\xc6\xfc\xa4\xcf\xa4\xa4\xa4\xa4\xc5\xb7\xb5\xa4\xa4\xc7\xa4\xb9\xa4\xad"
#define CHINESE_GB "\xbd\xf1\xcc\xec\xce\xd2\xc3\xc7\xd2\xbb\xc6\xf0\xc8\xa5\xd1\xa7\xd0\xa3\xbf\xb4\xca\xe9"

static const char *detect(uchardet_t handle, const char *data, size_t len) {
    uchardet_reset(handle);
    for (size_t i = 0; i < len; i++)
        CHECK(uchardet_handle_data(handle, data + i, 1) == 0);
    CHECK_STRING(uchardet_get_charset(handle), "");
    CHECK(uchardet_get_n_candidates(handle) == 0);
    uchardet_data_end(handle);

    size_t count = uchardet_get_n_candidates(handle);
    for (size_t i = 0; i < count; i++) {
        iconv_t converter = iconv_open("UTF-8", uchardet_get_encoding(handle, i));
        CHECK(converter != (iconv_t)-1);
        iconv_close(converter);
        CHECK(uchardet_get_confidence(handle, i) >= uchardet_get_confidence(handle, i + 1));
    }
    CHECK_STRING(uchardet_get_encoding(handle, count), "");
    CHECK(uchardet_get_confidence(handle, count) == 0);
    CHECK_STRING(uchardet_get_language(handle, count), NULL);
    CHECK_STRING(uchardet_get_charset(handle), uchardet_get_encoding(handle, 0));
    return uchardet_get_charset(handle);
}

static void names(uchardet_t handle) {
    CHECK_STRING(detect(handle, BYTES("")), "");
    CHECK_STRING(detect(handle, BYTES("plain text")), "ASCII");
    CHECK_STRING(detect(handle, BYTES("\0\0\0\1\2\3\0\0\0\0\4")), "ASCII");
    CHECK_STRING(detect(handle, BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0")), "");
    CHECK_STRING(detect(handle, BYTES("caf\xc3\xa9\n")), "UTF-8");
    CHECK_STRING(detect(handle, BYTES("\xef\xbb\xbfhi")), "UTF-8");
    CHECK_STRING(detect(handle, BYTES("\xff\xfeh\0i\0")), "UTF-16");
    CHECK_STRING(detect(handle, BYTES("\xfe\xff\0h\0i")), "UTF-16");
    CHECK_STRING(detect(handle, BYTES("\xff\xfe\0\0h\0\0\0")), "UTF-32");
    CHECK_STRING(detect(handle, BYTES("h\0e\0l\0l\0o\0 \0t\0h\0e\0r\0e\0")), "UTF-16LE");
    CHECK_STRING(detect(handle, BYTES("Le caf\xe9 est ferm\xe9 \xe0 midi")), "WINDOWS-1252");
    CHECK_STRING(detect(handle, BYTES(JAPANESE_SJIS)), "CP932");
    CHECK_STRING(detect(handle, BYTES(JAPANESE_EUC "\xad\xa1")), "EUC-JP-MS");
    CHECK_STRING(detect(handle, BYTES(JAPANESE_EUC)), "EUC-JP");
    CHECK_STRING(detect(handle, BYTES(RUSSIAN_KOI8)), "KOI8-R");
    CHECK_STRING(uchardet_get_language(handle, 0), "ru");
    CHECK_STRING(detect(handle, BYTES(CHINESE_GB)), "GB18030");
    CHECK_STRING(uchardet_get_language(handle, 0), "zh");
    /* iconv lacks HZ. */
    CHECK_STRING(detect(handle, BYTES("~{=qLlNRCGR;FpH%Q'P#?4Ji~}")), "ASCII");
    CHECK(uchardet_handle_data(handle, BYTES("more")) != 0);
}

static void weights(uchardet_t handle) {
    static const char short_word[] = "\xe4\xe0";
    const char *first = detect(handle, BYTES(short_word));
    float confidence = uchardet_get_confidence(handle, 0);
    char language[8];
    CHECK(uchardet_get_n_candidates(handle) > 1 && uchardet_get_language(handle, 0));
    strcpy(language, uchardet_get_language(handle, 0));

    uchardet_set_default_weight(handle, 0);
    CHECK(uchardet_get_confidence(handle, 0) == confidence);
    uchardet_weigh_language(handle, language, 0.5f);
    CHECK(uchardet_get_confidence(handle, 0) == confidence / 2);

    uchardet_set_default_weight(handle, 1);
    uchardet_weigh_language(handle, language, 0);
    CHECK(strcmp(uchardet_get_charset(handle), first) != 0);
    CHECK(strcmp(detect(handle, BYTES(short_word)), first) != 0);
}

static void misuse(uchardet_t handle) {
    uchardet_reset(handle);
    CHECK(uchardet_handle_data(handle, NULL, 0) == 0);
    CHECK(uchardet_handle_data(handle, NULL, 1) != 0);
    uchardet_weigh_language(handle, NULL, 2);
    uchardet_weigh_language(handle, "no such language", 2);

    CHECK(uchardet_handle_data(NULL, BYTES("x")) != 0);
    CHECK_STRING(uchardet_get_charset(NULL), "");
    CHECK_STRING(uchardet_get_language(NULL, 0), NULL);
    uchardet_data_end(NULL);
    uchardet_reset(NULL);
    uchardet_weigh_language(NULL, "fr", 2);
    uchardet_set_default_weight(NULL, 2);
    uchardet_delete(NULL);
}

int main(void) {
    uchardet_t handle = uchardet_new();
    CHECK(handle);
    names(handle);
    weights(handle);
    misuse(handle);
    uchardet_delete(handle);
    return 0;
}
