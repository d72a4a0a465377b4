/* charwire_iconv beside the system's iconv, by CPU time. Usage: bench FOLDER, which has a UTF-8 file for each language,
 * such as fr.txt. It prints the table of docs/iconv.md, and fails if the two ever give different bytes. */
#define _POSIX_C_SOURCE 200809L

#include "../../c-tests/check.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <time.h>

enum { BUFFER = 1 << 16, TEXT = 1 << 20, SHORT = 64, OPENS = 20000, TURNS = 25 };

struct library {
    iconv_t (*open)(const char *, const char *);
    size_t (*convert)(iconv_t, char **, size_t *, char **, size_t *);
    int (*close)(iconv_t);
};

static const struct library libraries[2] = {{charwire_iconv_open, charwire_iconv, charwire_iconv_close},
                                            {iconv_open, iconv, iconv_close}};

static const struct row {
    const char *from, *to, *language;
} rows[] = {
    {"WINDOWS-1252", "UTF-8", "fr"}, {"WINDOWS-1251", "UTF-8", "ru"}, {"CP932", "UTF-8", "ja"},
    {"GB18030", "UTF-8", "zh-Hans"}, {"EUC-KR", "UTF-8", "ko"},       {"UTF-16LE", "UTF-8", "ja"},
    {"UTF-8", "WINDOWS-1252", "fr"}, {"UTF-8", "WINDOWS-1251", "ru"}, {"UTF-8", "CP932", "ja"},
    {"UTF-8", "GB18030", "zh-Hans"}, {"UTF-8", "EUC-KR", "ko"},       {"UTF-8", "UTF-16LE", "ru"},
};

static char input[4 * TEXT], outputs[2][8 * TEXT];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Converts with the system's iconv, leaving out what the target lacks, and gives the length. */
static size_t keep_what_fits(const char *from, const char *to, char *src, size_t src_left, char *dst, size_t room) {
    char name[64];
    size_t dst_left = room;
    snprintf(name, sizeof name, "%s//IGNORE", to);
    iconv_t handle = iconv_open(name, from);
    CHECK(handle != (iconv_t)-1);
    for (size_t before = 0; src_left > 0 && src_left != before; iconv(handle, &src, &src_left, &dst, &dst_left))
        before = src_left;
    iconv_close(handle);
    return room - dst_left;
}

/* Fills `input` with the row's text, and gives its length. */
static size_t load(const char *folder, const struct row *row) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.txt", folder, row->language);
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t length = fread(outputs[0], 1, TEXT, file);
    fclose(file);
    length = keep_what_fits("UTF-8", row->to, outputs[0], length, outputs[1], sizeof outputs[1]);
    length = keep_what_fits(row->to, row->from, outputs[1], length, input, sizeof input);
    CHECK(length > SHORT);
    size_t total = length;
    for (; total < TEXT; total += length)
        memcpy(input + total, input, length);
    return total;
}

/* Converts by way of buffers of 64 KiB, and gives the length of the output, which is kept if there is a place. */
static size_t stream(const struct library *library, const struct row *row, size_t length, char *kept) {
    static char buffer[BUFFER];
    iconv_t handle = library->open(row->to, row->from);
    size_t total = 0;
    for (char *src = input; src < input + length;) {
        size_t rest = (size_t)(input + length - src), src_left = rest < BUFFER ? rest : BUFFER, dst_left = BUFFER;
        char *dst = buffer;
        CHECK(library->convert(handle, &src, &src_left, &dst, &dst_left) == 0 || errno == E2BIG || errno == EINVAL);
        CHECK(dst_left < BUFFER);
        if (kept)
            memcpy(kept + total, buffer, BUFFER - dst_left);
        total += BUFFER - dst_left;
    }
    library->close(handle);
    return total;
}

static void convert_long(const struct library *library, const struct row *row, size_t length) {
    stream(library, row, length, NULL);
}

static void convert_short(const struct library *library, const struct row *row, size_t length) {
    for (int count = 0; count < OPENS; count++) {
        char buffer[4 * SHORT], *src = input, *dst = buffer;
        size_t src_left = length, dst_left = sizeof buffer;
        iconv_t handle = library->open(row->to, row->from);
        CHECK(library->convert(handle, &src, &src_left, &dst, &dst_left) == 0 || errno == EINVAL);
        library->close(handle);
    }
}

/* The best time of each library, taking turns. */
static void race(void (*work)(const struct library *, const struct row *, size_t), const struct row *row, size_t length,
                 double best[2]) {
    best[0] = best[1] = HUGE_VAL;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        double start = now();
        work(&libraries[turn % 2], row, length);
        best[turn % 2] = fmin(best[turn % 2], now() - start);
    }
}

int main(int count, char **arguments) {
    const size_t row_count = sizeof rows / sizeof *rows;
    double long_logs = 0, short_logs = 0;
    CHECK(count == 2);
    puts("| Conversion | charwire, MB/s | glibc, MB/s | Ratio | charwire, ns | glibc, ns | Ratio |");
    puts("|---|---:|---:|---:|---:|---:|---:|");
    for (const struct row *row = rows; row < rows + row_count; row++) {
        size_t length = load(arguments[1], row), written = stream(&libraries[0], row, length, outputs[0]);
        CHECK(stream(&libraries[1], row, length, outputs[1]) == written && !memcmp(outputs[0], outputs[1], written));
        double longs[2], shorts[2], megabytes = (double)length / 1e6;
        race(convert_long, row, length, longs);
        race(convert_short, row, SHORT, shorts);
        printf("| %s to %s | %.0f | %.0f | %.1f | %.0f | %.0f | %.1f |\n", row->from, row->to, megabytes / longs[0],
               megabytes / longs[1], longs[1] / longs[0], shorts[0] * 1e9 / OPENS, shorts[1] * 1e9 / OPENS,
               shorts[1] / shorts[0]);
        long_logs += log(longs[1] / longs[0]);
        short_logs += log(shorts[1] / shorts[0]);
    }
    printf("| Geometric mean | | | %.1f | | | %.1f |\n", exp(long_logs / (double)row_count),
           exp(short_logs / (double)row_count));
    return 0;
}
