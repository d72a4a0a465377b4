/* With room for all of its output, one call takes all of the input, and touches little of the room that is left. */
#include "check.h"

enum { LENGTH = 100000, ROOM = 1 << 20, SCRATCH = 1 << 16, PAINT = 0xA5 };

int main(void) {
    unsigned char *src = malloc(LENGTH), *dst = malloc(ROOM);
    charwire_converter *converter;
    size_t consumed, written;
    CHECK(src && dst);
    memset(src, 0x80, LENGTH);
    memset(dst, PAINT, ROOM);
    CHECK_OK(charwire_converter_new("windows-1252", "UTF-8", &converter));
    CHECK_OK(charwire_converter_convert(converter, src, LENGTH, dst, ROOM, &consumed, &written));
    CHECK(consumed == LENGTH && written == 3 * LENGTH);
    for (size_t at = 0; at < written; at += 3) CHECK(memcmp(dst + at, "€", 3) == 0);
    for (size_t at = written + SCRATCH; at < ROOM; at++) CHECK(dst[at] == PAINT);
    charwire_converter_free(converter);
    free(src);
    free(dst);
    return 0;
}
