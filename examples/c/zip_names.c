/* Lists the names in a ZIP archive as UTF-8. Most archives do not say which encoding their names are in, and one name
 * is too short to tell, so all go to charwire together.
 *
 *     cc zip_names.c $(pkg-config --cflags --libs charwire libzip) -o zip_names && ./zip_names archive.zip
 */
#include <charwire.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

/* Below this confidence, a person should look at the name before it is used. */
#define SURE 0.9

/* A name comes from outside, and must not speak to the terminal. */
static void print_name(const char *name, size_t length) {
    const unsigned char *bytes = (const unsigned char *)name;
    for (size_t i = 0; i < length; i++) {
        int is_c1 = bytes[i] == 0xC2 && bytes[i + 1] < 0xA0;
        putchar(is_c1 || bytes[i] < ' ' || bytes[i] == 0x7F ? '?' : bytes[i]);
        i += is_c1;
    }
    putchar('\n');
}

static int list(zip_t *archive, const char **names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        /* Without ZIP_FL_ENC_RAW, libzip would read every legacy name as code page 437. */
        if (!(names[i] = zip_get_name(archive, i, ZIP_FL_ENC_RAW))) {
            fprintf(stderr, "entry %zu: %s\n", i, zip_strerror(archive));
            return 1;
        }
    }
    charwire_column *column;
    charwire_status status = charwire_column_clean(names, NULL, count, NULL, &column);
    if (status != CHARWIRE_OK) {
        fprintf(stderr, "%s\n", charwire_status_message(status));
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        size_t length;
        const char *name = charwire_column_text(column, i, &length);
        print_name(name, length);
        if (charwire_column_confidence(column, i) < SURE)
            fprintf(stderr, "entry %zu: %s is a doubtful guess\n", i, charwire_column_encoding(column, i));
    }
    charwire_column_free(column);
    return fflush(stdout) != 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: zip_names ARCHIVE\n", stderr);
        return 2;
    }
    int code;
    zip_t *archive = zip_open(argv[1], ZIP_RDONLY, &code);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        fprintf(stderr, "%s: %s\n", argv[1], zip_error_strerror(&error));
        zip_error_fini(&error);
        return 1;
    }
    size_t count = (size_t)zip_get_num_entries(archive, 0);
    const char **names = calloc(count + 1, sizeof *names);
    if (!names)
        perror("zip_names");
    int failed = !names || list(archive, names, count);
    free(names);
    zip_discard(archive);
    return failed;
}
