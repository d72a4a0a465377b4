/* Converts without detecting, beside another Rust library if OTHER is defined. */
#include <charwire.h>
#include <stdbool.h>
#include <string.h>

bool other_catches_its_panic(void);

int main(void) {
    charwire_converter *converter;
    char output[8] = "";
    size_t consumed, written;
#ifdef OTHER
    if (!other_catches_its_panic())
        return 1;
#endif
    if (charwire_converter_new("ISO-8859-1", "UTF-8", &converter) != CHARWIRE_OK)
        return 1;
    charwire_status status = charwire_converter_convert(converter, "\xe9", 1, output, sizeof output, &consumed, &written);
    charwire_converter_free(converter);
    return status != CHARWIRE_OK || written != 2 || memcmp(output, "\xc3\xa9", 2) != 0;
}
