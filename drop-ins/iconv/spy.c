/* For tests: preloaded after the drop-in, or alone, it notes in $ICONV_SPY_LOG each open that reaches the system. */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

iconv_t iconv_open(const char *to, const char *from) {
    iconv_t (*next)(const char *, const char *);
    void *found = dlsym(RTLD_NEXT, "iconv_open");
    const char *path = getenv("ICONV_SPY_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%s to %s\n", from, to);
        fclose(log);
    }
    memcpy(&next, &found, sizeof found);
    return next(to, from);
}
