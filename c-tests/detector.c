/* The detector and its hints. */
#include "check.h"

#define RUSSIAN_1251 "\xcf\xee\xe5\xe7\xe4 \xee\xf2\xef\xf0\xe0\xe2\xeb\xff\xe5\xf2\xf1\xff \xf3\xf2\xf0\xee\xec"

static charwire_detector *detector;

static const char *detect(const void *data, size_t len) {
    charwire_detector_reset(detector);
    CHECK_OK(charwire_detector_feed(detector, data, len));
    CHECK_OK(charwire_detector_finish(detector));
    return charwire_detector_encoding(detector, 0);
}

static charwire_kind kind_of(const void *data, size_t len) {
    charwire_kind kind = -1;
    detect(data, len);
    CHECK_OK(charwire_detector_kind(detector, &kind));
    return kind;
}

static void names_encoding_language_and_confidence(void) {
    CHECK_STRING(detect(BYTES(RUSSIAN_1251)), "windows-1251");
    CHECK_STRING(charwire_detector_language(detector, 0), "ru");
    CHECK(charwire_detector_confidence(detector, 0) > 0.95);

    CHECK_STRING(detect(BYTES("The trains leave in the morning.")), "US-ASCII");
    CHECK_STRING(charwire_detector_language(detector, 0), "en");
    CHECK(charwire_detector_count(detector) == 1 && charwire_detector_confidence(detector, 0) == 1.0);

    CHECK_STRING(detect(BYTES("1042;2021-03-04;18.50")), "US-ASCII");
    CHECK(charwire_detector_language(detector, 0) == NULL);
}

static void ranks_doubtful_readings(void) {
    size_t rank, count;
    double total = 0, before = 1;
    detect(BYTES("\xe8"));
    count = charwire_detector_count(detector);
    CHECK(count > 2 && charwire_detector_confidence(detector, 0) < 0.9);
    for (rank = 0; rank < count; rank++) {
        double confidence = charwire_detector_confidence(detector, rank);
        CHECK(charwire_detector_encoding(detector, rank) != NULL && confidence <= before);
        total += before = confidence;
    }
    CHECK(total > 0.9 && total <= 1);
    CHECK(charwire_detector_encoding(detector, count) == NULL && charwire_detector_language(detector, count) == NULL);
    CHECK(charwire_detector_confidence(detector, (size_t)-1) == 0);
}

static void tells_kinds_apart(void) {
    CHECK(kind_of(NULL, 0) == CHARWIRE_KIND_EMPTY && charwire_detector_count(detector) == 0);
    CHECK(kind_of(BYTES("plain")) == CHARWIRE_KIND_ASCII);
    CHECK(kind_of(BYTES("caf\xc3\xa9")) == CHARWIRE_KIND_UNICODE);
    CHECK(kind_of(BYTES("o\0p\0e\0n\0")) == CHARWIRE_KIND_UNICODE);
    CHECK(kind_of(BYTES("un caf\xe9 noir")) == CHARWIRE_KIND_ISO_8859);
    CHECK(kind_of(BYTES("un \x93" "caf\xe9\x94 noir")) == CHARWIRE_KIND_EXTENDED);
    CHECK(kind_of(BYTES("\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd")) == CHARWIRE_KIND_LEGACY);
    CHECK(kind_of(BYTES("caf\xc3\xa9 \x93" "ferm\xe9\x94")) == CHARWIRE_KIND_MIXED);
    CHECK(kind_of(BYTES("\x7f" "ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0\1\0\0\0\x10\x15")) == CHARWIRE_KIND_BINARY);
    CHECK(charwire_detector_count(detector) == 0 && charwire_detector_encoding(detector, 0) == NULL);
    CHECK(kind_of(BYTES("\0\0\0\0\0\0\0\0")) == CHARWIRE_KIND_BINARY);
}

static void weighs_a_bom_against_the_body(void) {
    CHECK_STRING(detect(BYTES("\xef\xbb\xbfplain")), "UTF-8");
    CHECK(charwire_detector_has_bom(detector) == 1);
    CHECK_STRING(detect(BYTES("\xfe\xff\0a")), "UTF-16BE");
    CHECK(charwire_detector_has_bom(detector) == 1);
    CHECK_STRING(detect(BYTES("\xef\xbb\xbf" RUSSIAN_1251)), "windows-1251");
    CHECK_STRING(detect(BYTES("\xff\xfeLe caf\xe9 est d\xe9j\xe0 ferm\xe9, et le mus\xe9\x65 aussi.")), "windows-1252");
    CHECK(charwire_detector_has_bom(detector) == 0);
}

static void answers_for_a_prefix(void) {
    charwire_detector_reset(detector);
    CHECK_OK(charwire_detector_feed(detector, BYTES("Le train ")));
    CHECK_STRING(charwire_detector_encoding(detector, 0), "US-ASCII");
    CHECK_OK(charwire_detector_feed(detector, BYTES("est d\xc3\xa9j\xc3")));
    CHECK_STRING(charwire_detector_encoding(detector, 0), "UTF-8");
    CHECK_OK(charwire_detector_finish(detector));
    CHECK_OK(charwire_detector_finish(detector));
    CHECK_STATUS(charwire_detector_feed(detector, BYTES("\xa0")), CHARWIRE_ERROR_WRONG_STATE);
}

static charwire_hints *new_hints(void) {
    charwire_hints *hints;
    CHECK_OK(charwire_hints_new(&hints));
    return hints;
}

/* Frees the hints before they are used, as the detector has its own copy. */
static const char *detect_with(charwire_hints *hints, const void *data, size_t len) {
    const char *encoding;
    CHECK_OK(charwire_detector_set_hints(detector, hints));
    charwire_hints_free(hints);
    encoding = detect(data, len);
    CHECK_OK(charwire_detector_set_hints(detector, NULL));
    return encoding;
}

static void follows_hints_that_the_bytes_allow(void) {
    charwire_hints *hints;
    CHECK_STRING(detect(BYTES("\xa3" "5")), "windows-1252");

    CHECK_OK(charwire_hints_set_declared(hints = new_hints(), "koi8-t"));
    CHECK_STRING(detect_with(hints, BYTES("\x81\xcc")), "KOI8-T");
    CHECK_OK(charwire_hints_set_declared(hints = new_hints(), "utf-8"));
    CHECK_STRING(detect_with(hints, BYTES(RUSSIAN_1251)), "windows-1251");

    CHECK_OK(charwire_hints_set_languages(hints = new_hints(), "ko_KR.eucKR"));
    CHECK_STRING(detect_with(hints, BYTES("\xb4\xeb")), "EUC-KR");
    CHECK_OK(charwire_hints_set_languages(hints = new_hints(), "zh-CN, en;q=0.5"));
    CHECK_STRING(detect_with(hints, BYTES("\xb4\xeb")), "GB18030");

    CHECK_OK(charwire_hints_set_fallback(hints = new_hints(), "windows-1251"));
    CHECK_STRING(detect_with(hints, BYTES("\xe0")), "windows-1251");
    CHECK_OK(charwire_hints_set_fallback(hints = new_hints(), "windows-1252"));
    CHECK_STRING(detect_with(hints, BYTES(RUSSIAN_1251)), "windows-1251");
}

static void keeps_to_limits(void) {
    charwire_hints *hints;
    CHECK_OK(charwire_hints_allow(hints = new_hints(), "KOI8-R"));
    CHECK_STRING(detect_with(hints, BYTES(RUSSIAN_1251)), "KOI8-R");
    CHECK_OK(charwire_hints_allow(hints = new_hints(), "KOI8-R"));
    CHECK_STRING(detect_with(hints, BYTES("plain")), "KOI8-R");
    CHECK_OK(charwire_hints_allow(hints = new_hints(), "UTF-16BE"));
    CHECK_STRING(detect_with(hints, BYTES("plain!")), "UTF-16BE");
    CHECK_OK(charwire_hints_exclude(hints = new_hints(), "windows-1252"));
    CHECK_STRING(detect_with(hints, BYTES("un caf\xe9 noir")), "ISO-8859-1");
    CHECK_OK(charwire_hints_exclude(hints = new_hints(), "UTF-8"));
    CHECK(strcmp(detect_with(hints, BYTES("d\xc3\xa9j\xc3\xa0 \xc3\xa9t\xc3\xa9 r\xc3\xa9p\xc3\xa9t\xc3\xa9")), "UTF-8") != 0);
    CHECK_OK(charwire_hints_set_limit(hints = new_hints(), 5));
    CHECK_STRING(detect_with(hints, BYTES("plain " RUSSIAN_1251)), "US-ASCII");
}

static void refuses_misuse(void) {
    charwire_hints *hints = new_hints();
    charwire_kind kind;
    const charwire_status invalid = CHARWIRE_ERROR_INVALID_ARGUMENT;
    CHECK_STATUS(charwire_hints_set_declared(hints, "klingon"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_hints_set_declared(hints, "\xff"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_hints_allow(hints, "klingon"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_hints_set_fallback(hints, "klingon"), CHARWIRE_ERROR_UNKNOWN_ENCODING);
    CHECK_STATUS(charwire_hints_allow(hints, NULL), invalid);
    CHECK_STATUS(charwire_hints_exclude(hints, NULL), invalid);
    CHECK_OK(charwire_hints_set_declared(hints, NULL));
    CHECK_OK(charwire_hints_set_languages(hints, NULL));
    CHECK_OK(charwire_hints_set_fallback(hints, NULL));
    CHECK_STATUS(charwire_hints_new(NULL), invalid);
    CHECK_STATUS(charwire_hints_set_declared(NULL, "utf-8"), invalid);
    CHECK_STATUS(charwire_hints_set_languages(NULL, "de"), invalid);
    CHECK_STATUS(charwire_hints_allow(NULL, "utf-8"), invalid);
    CHECK_STATUS(charwire_hints_exclude(NULL, "utf-8"), invalid);
    CHECK_STATUS(charwire_hints_set_fallback(NULL, "utf-8"), invalid);
    CHECK_STATUS(charwire_hints_set_limit(NULL, 1), invalid);

    charwire_detector_reset(detector);
    CHECK_STATUS(charwire_detector_new(NULL), invalid);
    CHECK_STATUS(charwire_detector_set_hints(NULL, hints), invalid);
    CHECK_STATUS(charwire_detector_feed(NULL, "a", 1), invalid);
    CHECK_STATUS(charwire_detector_feed(detector, NULL, 1), invalid);
    CHECK_STATUS(charwire_detector_feed(detector, "a", (size_t)-1), invalid);
    CHECK_STATUS(charwire_detector_finish(NULL), invalid);
    CHECK_STATUS(charwire_detector_kind(NULL, &kind), invalid);
    CHECK_STATUS(charwire_detector_kind(detector, NULL), invalid);
    CHECK(charwire_detector_count(NULL) == 0 && charwire_detector_confidence(NULL, 0) == 0);
    CHECK(!charwire_detector_encoding(NULL, 0) && !charwire_detector_language(NULL, 0) && !charwire_detector_has_bom(NULL));
    charwire_detector_reset(NULL);
    charwire_detector_free(NULL);
    charwire_hints_free(NULL);
    charwire_hints_free(hints);
}

int main(void) {
    CHECK_OK(charwire_detector_new(&detector));
    names_encoding_language_and_confidence();
    ranks_doubtful_readings();
    tells_kinds_apart();
    weighs_a_bom_against_the_body();
    answers_for_a_prefix();
    follows_hints_that_the_bytes_allow();
    keeps_to_limits();
    refuses_misuse();
    charwire_detector_free(detector);
    return 0;
}
