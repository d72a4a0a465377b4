/* A program that knows only <iconv.h>, with the drop-in before the system's library. */
#include "../../c-tests/check.h"

#include <errno.h>
#include <iconv.h>

static void converts(iconv_t handle, const char *input, const char *expected) {
    char output[16] = "", *src = (char *)input, *dst = output;
    size_t src_left = strlen(input), dst_left = sizeof output - 1;
    CHECK(handle != (iconv_t)-1);
    CHECK(iconv(handle, &src, &src_left, &dst, &dst_left) == 0);
    CHECK_STRING(output, expected);
}

int main(void) {
    /* Only charwire has the first name, and only the system the second. Both are open at once. */
    iconv_t ours = iconv_open("UTF-8", "WE8MSWIN1252"), next = iconv_open("UTF-8", "ISO646-DE");
    converts(ours, "\x80", "\xE2\x82\xAC");
    CHECK(iconv_close(ours) == 0);
#ifdef __GLIBC__
    converts(next, "[", "\xC3\x84");
    CHECK(iconv_close(next) == 0);
#else
    (void)next;
#endif

    errno = 0;
    CHECK(iconv_open("UTF-8", "nonsense") == (iconv_t)-1 && errno == EINVAL);
    CHECK(iconv(NULL, NULL, NULL, NULL, NULL) == (size_t)-1 && errno == EBADF);
    return 0;
}
