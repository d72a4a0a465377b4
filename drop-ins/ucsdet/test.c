/* A program that knows only ICU's headers, with the drop-in before ICU. */
#include "../../c-tests/check.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#define FRENCH "Le gar\xE7on a mang\xE9 une cr\xEApe pr\xE8s de la for\xEAt"
#define RUSSIAN "\xCF\xF0\xE8\xE2\xE5\xF2, \xEA\xE0\xEA \xF3 \xF2\xE5\xE1\xFF \xE4\xE5\xEB\xE0"
#define JAPANESE "\x82\xB1\x82\xF1\x82\xC9\x82\xBF\x82\xCD\x90\xA2\x8A\x45"
#define KOREAN "\xBE\xC8\xB3\xE7\xC7\xCF\xBC\xBC\xBF\xE4 \xBC\xBC\xB0\xE8"

static UCharsetDetector *detector;
static UErrorCode status;

static const UCharsetMatch *detect(const char *text) {
    ucsdet_setText(detector, text, -1, &status);
    const UCharsetMatch *match = ucsdet_detect(detector, &status);
    CHECK(match && U_SUCCESS(status));
    return match;
}

static const char *name_of(const char *text) { return ucsdet_getName(detect(text), &status); }

static int failed_with(UErrorCode wanted) {
    UErrorCode got = status;
    status = U_ZERO_ERROR;
    return got == wanted;
}

static void the_usual_name_is_answered_where_it_reads_alike(void) {
    CHECK_STRING(name_of("plain text"), "ISO-8859-1");
    CHECK_STRING(name_of(FRENCH), "ISO-8859-1");
    CHECK_STRING(name_of(FRENCH " pour 5 \x80"), "windows-1252");
    CHECK_STRING(name_of(JAPANESE), "Shift_JIS");
    CHECK_STRING(name_of(KOREAN), "EUC-KR");
    CHECK_STRING(name_of(KOREAN " \x8C\x63"), "windows-949");
    CHECK_STRING(name_of("\033$B$3$s$K$A$O\033(B"), "ISO-2022-JP");
    CHECK_STRING(name_of(""), "UTF-8");

    char text[4000] = "";
    for (int i = 0; i < 50; i++)
        strcat(text, FRENCH ". ");
    CHECK_STRING(name_of(text), "ISO-8859-1");
    CHECK_STRING(name_of(strcat(text, "C\x92\x65st tout.")), "windows-1252");
}

static void matches_have_a_language_a_confidence_and_the_text(void) {
    const UCharsetMatch *best = detect(RUSSIAN);
    CHECK_STRING(ucsdet_getLanguage(best, &status), "ru");
    CHECK(ucsdet_getConfidence(best, &status) >= 90);

    UChar text[32];
    CHECK(ucsdet_getUChars(best, NULL, 0, &status) == 23 && failed_with(U_BUFFER_OVERFLOW_ERROR));
    CHECK(ucsdet_getUChars(best, text, 32, &status) == 23 && u_strcmp(text, u"Привет, как у тебя дела") == 0);

    int32_t count, before = 100;
    best = detect("\xE4\xE0");
    const UCharsetMatch **all = ucsdet_detectAll(detector, &count, &status);
    CHECK(count > 1 && all[0] == best);
    for (int32_t i = 0; i < count; i++) {
        int32_t confidence = ucsdet_getConfidence(all[i], &status);
        CHECK(0 < confidence && confidence <= before && ucsdet_getLanguage(all[i], &status));
        before = confidence;
    }
}

static void a_declared_encoding_tips_the_balance(void) {
    ucsdet_setDeclaredEncoding(detector, "greek and more", 5, &status);
    CHECK_STRING(name_of("\xED\xE1"), "ISO-8859-7");
    ucsdet_setDeclaredEncoding(detector, "cp1251", -1, &status);
    CHECK_STRING(name_of("\xED\xE0"), "windows-1251");
    ucsdet_setDeclaredEncoding(detector, "nonsense", -1, &status);
    CHECK(U_SUCCESS(status));
}

static void an_encoding_that_icu_lacks_gets_a_weak_match(void) {
    const UCharsetMatch *match = detect("# coding: euc-jis-2004\n\xA4\xB3\xA4\xF3\xA4\xCB\xA4\xC1\xA4\xCF\xC0\xA4\xB3\xA6");
    CHECK_STRING(ucsdet_getName(match, &status), "EUC-JP");
    CHECK(ucsdet_getConfidence(match, &status) <= 10);
}

static void the_filter_hides_markup(void) {
    const char *page = "<meta charset=iso-8859-2>ni\xF1o";
    CHECK_STRING(name_of(page), "ISO-8859-2");
    CHECK(!ucsdet_enableInputFilter(detector, 1) && ucsdet_isInputFilterEnabled(detector));
    CHECK_STRING(name_of(page), "ISO-8859-1");
    CHECK_STRING(name_of("<img alt='" RUSSIAN "'>"), "windows-1251");
    CHECK_STRING(name_of("1 < 2: " RUSSIAN), "windows-1251");
    CHECK(ucsdet_enableInputFilter(detector, 0));
}

static void charsets_are_listed_and_can_be_switched_off(void) {
    UEnumeration *names = ucsdet_getAllDetectableCharsets(detector, &status);
    int32_t count = uenum_count(names, &status), walked = 0;
    for (const char *name; (name = uenum_next(names, NULL, &status)); walked++)
        ucnv_close(ucnv_open(name, &status));
    CHECK(U_SUCCESS(status) && count > 50 && walked == count);
    uenum_reset(names, &status);
    CHECK(u_strcmp(uenum_unext(names, NULL, &status), u"UTF-8") == 0);
    uenum_close(names);

    ucsdet_setDetectableCharset(detector, "windows-1251", 0, &status);
    CHECK(strcmp(name_of(RUSSIAN), "windows-1251") != 0);
    names = ucsdet_getDetectableCharsets(detector, &status);
    CHECK(uenum_count(names, &status) == count - 1);
    ucsdet_setDetectableCharset(detector, "KOI8-R", 0, &status);
    while (uenum_next(names, NULL, &status)) {
    }
    uenum_close(names);
    ucsdet_setDetectableCharset(detector, "windows-1251", 1, &status);
    ucsdet_setDetectableCharset(detector, "IBM424_rtl", 1, &status);
    CHECK_STRING(name_of(RUSSIAN), "windows-1251");
    ucsdet_setDetectableCharset(detector, "nonsense", 1, &status);
    CHECK(failed_with(U_ILLEGAL_ARGUMENT_ERROR));
}

static void errors_follow_icus_rules(void) {
    int32_t count = 1;
    CHECK(!ucsdet_detect(detector, &status) && failed_with(U_MISSING_RESOURCE_ERROR));
    ucsdet_setText(detector, "\x7F" "ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0\1\0\0\0\xF0\x81", 26, &status);
    CHECK(!ucsdet_detectAll(detector, &count, &status) && count == 0 && failed_with(U_INVALID_CHAR_FOUND));
    CHECK(!ucsdet_detect(NULL, &status) && failed_with(U_ILLEGAL_ARGUMENT_ERROR));

    const UCharsetMatch *match = detect(FRENCH);
    status = U_PARSE_ERROR;
    ucsdet_setText(detector, RUSSIAN, -1, &status);
    CHECK(!ucsdet_open(&status) && !ucsdet_detect(detector, &status) && !ucsdet_getName(match, &status));
    CHECK(failed_with(U_PARSE_ERROR));
    CHECK_STRING(ucsdet_getName(ucsdet_detect(detector, &status), &status), "ISO-8859-1");
    ucsdet_close(NULL);
}

int main(void) {
    detector = ucsdet_open(&status);
    errors_follow_icus_rules();
    the_usual_name_is_answered_where_it_reads_alike();
    matches_have_a_language_a_confidence_and_the_text();
    a_declared_encoding_tips_the_balance();
    an_encoding_that_icu_lacks_gets_a_weak_match();
    the_filter_hides_markup();
    charsets_are_listed_and_can_be_switched_off();
    ucsdet_close(detector);
    return 0;
}
