/* iconv(3), written as a program for any iconv would be. */
#include "check.h"

#include <charwire/iconv.h>
#include <errno.h>
#include <wchar.h>

#define FAILED ((size_t)-1)
#define NO_HANDLE ((iconv_t)-1)

struct call {
    size_t result, consumed, written;
    int error;
    char output[64];
};

/* Converts, or flushes if there is no input. No byte past the reported output may change. */
static struct call call(iconv_t handle, const char *input, size_t length, size_t room) {
    struct call call;
    char *src = (char *)input, *dst = call.output;
    size_t src_left = length, dst_left = room;
    memset(call.output, '#', sizeof call.output);
    errno = 0;
    call.result = iconv(handle, input ? &src : NULL, input ? &src_left : NULL, &dst, &dst_left);
    call.error = errno;
    call.consumed = length - src_left;
    call.written = room - dst_left;
    CHECK(dst == call.output + call.written && (!input || src == input + call.consumed));
    for (size_t at = call.written; at < sizeof call.output; at++)
        CHECK(call.output[at] == '#');
    return call;
}

static struct call once(const char *to, const char *from, const char *input, size_t length, size_t room) {
    iconv_t handle = iconv_open(to, from);
    CHECK(handle != NO_HANDLE);
    struct call result = call(handle, input, length, room);
    CHECK(iconv_close(handle) == 0);
    return result;
}

static int wrote(struct call call, const char *expected, size_t length) {
    return call.written == length && memcmp(call.output, expected, length) == 0;
}

static int gives(struct call call, size_t result, const char *expected, size_t length) {
    return call.result == result && call.error == 0 && wrote(call, expected, length);
}

static int stops(struct call call, int error, size_t consumed, const char *expected, size_t length) {
    return call.result == FAILED && call.error == error && call.consumed == consumed && wrote(call, expected, length);
}

static void it_stops_after_the_last_whole_character(void) {
    CHECK(gives(once("UTF-8", "LATIN1", BYTES("a\xE9\0z"), 60), 0, BYTES("a\xC3\xA9\0z")));
    CHECK(stops(once("UTF-8", "LATIN1", BYTES("a\xE9z"), 2), E2BIG, 1, BYTES("a")));
    CHECK(stops(once("LATIN1", "UTF-8", BYTES("a\xFFz"), 1), EILSEQ, 1, BYTES("a")));
    CHECK(stops(once("ASCII", "UTF-8", BYTES("a\xC3\xA9z"), 60), EILSEQ, 1, BYTES("a")));
    CHECK(stops(once("LATIN1", "UTF-8", BYTES("a\xC3"), 60), EINVAL, 1, BYTES("a")));
    CHECK(stops(once("LATIN1", "UTF-8", BYTES("a\xE0\x80"), 60), EINVAL, 1, BYTES("a")));
    CHECK(stops(once("WCHAR_T", "UTF-8", BYTES("a\xE9"), sizeof(wchar_t)), E2BIG, 1, (const char *)L"a", sizeof(wchar_t)));
    CHECK(stops(once("UTF-16LE", "UTF-8", BYTES("\xF0\x9F\x98\x80"), 3), E2BIG, 0, BYTES("")));
}

static void names_have_glibcs_meanings(void) {
    CHECK(gives(once("UTF-8", "SHIFT_JIS", BYTES("\\\x81\x60"), 60), 0, BYTES("\xC2\xA5\xE3\x80\x9C")));
    CHECK(gives(once("UTF-8", "CP932", BYTES("\\\x81\x60"), 60), 0, BYTES("\\\xEF\xBD\x9E")));
    CHECK(gives(once("CP932", "UTF-8", BYTES("\xC2\xA5"), 60), 0, BYTES("\\")));
    CHECK(stops(once("UTF-8", "CP1252", BYTES("\x81"), 60), EILSEQ, 0, BYTES("")));
    CHECK(stops(once("UTF-8", "GB2312", BYTES("\xE9\x46"), 60), EILSEQ, 0, BYTES("")));
    CHECK(gives(once("UTF-8", "UTF-8", BYTES("\xEF\xBB\xBFz"), 60), 0, BYTES("\xEF\xBB\xBFz")));
    CHECK(gives(once("UTF-8", "UTF-16", BYTES("\xFE\xFF\0z"), 60), 0, BYTES("z")));
    CHECK(gives(once(" \"utf8\" ", "iso88591//", BYTES("\x99"), 60), 0, BYTES("\xC2\x99")));
    /* glibc lacks this one. */
    CHECK(gives(once("UTF-8", "ks_c_5601-1987", BYTES("\x8C\x63"), 60), 0, BYTES("\xEB\x98\xA0")));
    CHECK(gives(once("WCHAR_T", "UTF-8", BYTES("a\xE2\x82\xAC"), 60), 0, (const char *)L"a\x20AC", 2 * sizeof(wchar_t)));
    CHECK(gives(once("", "UTF-16BE", BYTES("\0a"), 60), 0, BYTES("a")));
    CHECK(gives(once("UTF-16BE", "//IGNORE", BYTES("a"), 60), 0, BYTES("\0a")));
}

static void suffixes_say_what_to_do_with_faults(void) {
    CHECK(stops(once("ASCII//IGNORE", "UTF-8", BYTES("a\xFF\xC3\xA9z"), 60), EILSEQ, 5, BYTES("az")));
    CHECK(stops(once("ASCII//IGNORE", "UTF-8", BYTES("a\xFFz\xC3"), 60), EINVAL, 3, BYTES("az")));
    CHECK(stops(once("ASCII//IGNORE", "UTF-8", BYTES("a\xFFz"), 1), E2BIG, 1, BYTES("a")));
    CHECK(stops(once("ASCII", "UTF-8//IGNORE", BYTES("a\xFFz"), 60), EILSEQ, 1, BYTES("a")));
    CHECK(gives(once("ASCII//TRANSLIT", "UTF-8", BYTES("\xC3\xA9\xE2\x82\xAC\xEE\x80\x80"), 60), 3, BYTES("eEUR?")));
    CHECK(gives(once("LATIN1//translit,ignore", "UTF-8", BYTES("\xC3\xA9\xC5\x82"), 60), 1, BYTES("\xE9l")));
    CHECK(stops(once("ASCII//TRANSLIT", "UTF-8", BYTES("a\xE2\x82\xAC"), 3), E2BIG, 1, BYTES("a")));
    CHECK(stops(once("ASCII//TRANSLIT", "UTF-8", BYTES("a\xFF"), 60), EILSEQ, 1, BYTES("a")));
    CHECK(gives(once("ASCII//TRANSLIT,IGNORE", "UTF-8", BYTES("a\xFFz \xC3\xA9"), 60), 1, BYTES("az e")));
    CHECK(stops(once("ASCII//TRANSLIT//IGNORE", "UTF-8", BYTES("a\xFFz"), 60), EILSEQ, 3, BYTES("az")));
    CHECK(gives(once("ISO-2022-JP//TRANSLIT", "UTF-8", BYTES("\xE9\xA7\x85\xC5\x82"), 60), 1, BYTES("\033$B1X\033(Bl")));
    /* The spelling ends in a letter that could share its code with a mark. */
    CHECK(gives(once("BIG5-HKSCS//TRANSLIT", "UTF-8", BYTES("\xE1\xBB\x82z"), 60), 1, BYTES("\x88\x66z")));
}

static void a_spelling_suits_its_place_and_its_target(void) {
    CHECK(gives(once("ASCII//TRANSLIT", "LATIN1", BYTES("1\xBD, \xBD, 10\xB2"), 60), 3, BYTES("1 1/2, 1/2, 10^2")));
    CHECK(gives(once("ASCII//TRANSLIT", "UTF-16BE", BYTES("\0001\0\xBD"), 60), 1, BYTES("1 1/2")));
    iconv_t handle = iconv_open("ASCII//TRANSLIT", "UTF-8");
    CHECK(gives(call(handle, BYTES("1"), 60), 0, BYTES("1")));
    CHECK(gives(call(handle, BYTES("\xC2\xBD"), 60), 1, BYTES(" 1/2")));
    CHECK(iconv_close(handle) == 0);
    /* Mandarin is no reading of a Japanese or Korean name. */
    CHECK(gives(once("CP932//TRANSLIT", "UTF-8", BYTES("\xE6\xA3\xAE\xE9\xB7\x97"), 60), 1, BYTES("\x90X?")));
    CHECK(gives(once("EUC-KR//TRANSLIT", "UTF-8", BYTES("\xE4\xBB\xAC"), 60), 1, BYTES("?")));
    CHECK(gives(once("ASCII//TRANSLIT", "UTF-8", BYTES("\xE4\xBB\xAC"), 60), 1, BYTES("Men ")));
    CHECK(gives(once("UTF-8", "ISO-2022-CN-EXT", BYTES("\033$)E\016::(;\017"), 60), 0, BYTES("\xE6\xB1\x89\xC9\x91")));
}

static void a_flush_ends_the_text_and_resets(void) {
    iconv_t handle = iconv_open("ISO-2022-JP", "UTF-8");
    CHECK(gives(call(handle, BYTES("\xE9\xA7\x85"), 60), 0, BYTES("\033$B1X")));
    CHECK(stops(call(handle, NULL, 0, 2), E2BIG, 0, BYTES("")));
    CHECK(gives(call(handle, NULL, 0, 3), 0, BYTES("\033(B")));
    CHECK(stops(call(handle, BYTES("\xE9\xA7\x85"), 4), E2BIG, 0, BYTES("\033$B")));
    CHECK(iconv(handle, NULL, NULL, NULL, NULL) == 0);
    CHECK(gives(call(handle, BYTES("a"), 60), 0, BYTES("a")));
    iconv_close(handle);

    handle = iconv_open("UTF-8", "CP1258");
    CHECK(gives(call(handle, BYTES("a\xEC" "e"), 60), 0, BYTES("\xC3\xA1")));
    CHECK(gives(call(handle, NULL, 0, 60), 0, BYTES("e")));
    iconv_close(handle);

    const uint16_t marked[] = {0xFEFF, 'a'};
    handle = iconv_open("UTF-16", "UTF-8");
    CHECK(gives(call(handle, BYTES(""), 60), 0, BYTES("")));
    for (int round = 0; round < 2; round++) {
        CHECK(gives(call(handle, BYTES("a"), 60), 0, (const char *)marked, sizeof marked));
        CHECK(gives(call(handle, NULL, 0, 60), 0, BYTES("")));
    }
    iconv_close(handle);
}

static void text_that_shrinks_converts_in_place(void) {
    static char text[60000];
    char *src = text, *dst = text;
    size_t src_left = sizeof text, dst_left = sizeof text;
    for (size_t at = 0; at < sizeof text; at += 3)
        memcpy(text + at, "\xC3\xA9z", 3);
    iconv_t handle = iconv_open("LATIN1", "UTF-8");
    CHECK(iconv(handle, &src, &src_left, &dst, &dst_left) == 0 && dst == text + 40000);
    for (size_t at = 0; at < 40000; at += 2)
        CHECK(memcmp(text + at, "\xE9z", 2) == 0);
    iconv_close(handle);
}

static void misuse_is_an_error(void) {
    static char long_name[1000];
    memset(long_name, 'x', sizeof long_name - 1);
    const char *names[] = {NULL, "nonsense", "char", "\xFF", "UTF-8/IGNORE", long_name};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        errno = 0;
        CHECK(iconv_open(names[i], "UTF-8") == NO_HANDLE && errno == EINVAL);
        CHECK(iconv_open("UTF-8", names[i]) == NO_HANDLE);
    }
    CHECK(stops(call(NO_HANDLE, BYTES("a"), 60), EBADF, 0, BYTES("")));
    CHECK(stops(call(NULL, BYTES("a"), 60), EBADF, 0, BYTES("")));
    errno = 0;
    CHECK(iconv_close(NO_HANDLE) == -1 && errno == EBADF);

    iconv_t handle = iconv_open("UTF-8", "UTF-8");
    char text[] = "a", room[4], *src = text, *dst = room, *nowhere = NULL;
    size_t one = 1, four = 4, none = 0, negative = FAILED;
    CHECK(iconv(handle, &src, NULL, &dst, &four) == FAILED && errno == EFAULT);
    CHECK(iconv(handle, &src, &one, &dst, NULL) == FAILED && errno == EFAULT);
    CHECK(iconv(handle, &src, &one, NULL, &four) == FAILED && errno == EFAULT);
    CHECK(iconv(handle, &src, &one, &nowhere, &four) == FAILED && errno == EFAULT);
    CHECK(iconv(handle, &src, &negative, &dst, &four) == FAILED && errno == EFAULT);
    CHECK(iconv(handle, &src, &one, &nowhere, &none) == FAILED && errno == E2BIG);
    CHECK(iconv(handle, &nowhere, &none, &nowhere, &none) == 0);
    CHECK(iconv(handle, &src, &one, &dst, &four) == 0 && room[0] == 'a');
    iconv_close(handle);
}

int main(void) {
    it_stops_after_the_last_whole_character();
    names_have_glibcs_meanings();
    suffixes_say_what_to_do_with_faults();
    a_spelling_suits_its_place_and_its_target();
    a_flush_ends_the_text_and_resets();
    text_that_shrinks_converts_in_place();
    misuse_is_an_error();
    return 0;
}
