/* Prints a file of any size and encoding as UTF-8, in bounded memory.
 *
 *     cc to_utf8.c $(pkg-config --cflags --libs charwire) -o to_utf8 && ./to_utf8 ../sample.txt
 */
#include <charwire.h>
#include <stdio.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static charwire_status convert(charwire_converter *converter, FILE *file) {
    char input[65536], output[65536];
    size_t length, consumed, written;
    charwire_status status;

    while ((length = fread(input, 1, sizeof input, file)) > 0) {
        size_t at = 0;
        do {
            status = charwire_converter_convert(converter, input + at, length - at, output, sizeof output, &consumed,
                                                &written);
            fwrite(output, 1, written, stdout);
            at += consumed;
        } while (status == CHARWIRE_OUTPUT_FULL);
        if (status != CHARWIRE_OK)
            return status;
    }
    do {
        status = charwire_converter_finish(converter, output, sizeof output, &written);
        fwrite(output, 1, written, stdout);
    } while (status == CHARWIRE_OUTPUT_FULL);
    return status;
}

int main(int argc, char **argv) {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : stdin;
    if (!file) {
        perror(argv[1]);
        return 1;
    }
    charwire_converter *converter;
    charwire_status status = charwire_converter_new_auto(NULL, "UTF-8", &converter);
    if (status == CHARWIRE_OK)
        status = convert(converter, file);

    int failed = 1;
    if (ferror(file) || fflush(stdout) != 0 || ferror(stdout)) {
        perror("to_utf8");
    } else if (status != CHARWIRE_OK) {
        fprintf(stderr, "offset %llu: %s\n", (unsigned long long)charwire_converter_error_offset(converter),
                charwire_status_message(status));
    } else {
        const char *source = charwire_converter_source(converter);
        fprintf(stderr, "encoding: %s\n", source ? source : "none");
        failed = 0;
    }
    charwire_converter_free(converter);
    fclose(file);
    return failed;
}
