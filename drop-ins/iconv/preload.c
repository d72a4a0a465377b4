/* Stands in front of the system's iconv under LD_PRELOAD. What charwire lacks, or did not open, goes to the next. */
#define _GNU_SOURCE

#include <charwire.h>
#include <dlfcn.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

/* Other handles cannot be looked into: glibc's own `iconv` command makes them without iconv_open, and musl's may be
 * plain numbers. Those are aligned or odd, so ours are told by their low bits. */
enum { LOW_BITS = 3, OURS = 2 };

static int is_ours(iconv_t handle) { return ((uintptr_t)handle & LOW_BITS) == OURS; }

static charwire_iconv_t inner(iconv_t handle) { return (char *)handle - OURS; }

/* Sets a function pointer to the next library's function, which C forbids a cast to. It looks each up once. */
static int find_next(const char *name, void **known, void *function) {
    void *found = __atomic_load_n(known, __ATOMIC_RELAXED);
    if (!found) {
        found = dlsym(RTLD_NEXT, name);
        __atomic_store_n(known, found, __ATOMIC_RELAXED);
    }
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

/* `iconv -l` opens this only to make glibc load its list of names, which gdb then reads from it. */
static int loads_the_list(const char *to, const char *from) {
    return to && from && strcmp(to, "L1") == 0 && strcmp(from, "L1") == 0;
}

iconv_t iconv_open(const char *to, const char *from) {
    static void *known;
    iconv_t (*next)(const char *, const char *);
    int earlier = errno;
    if (loads_the_list(to, from) && find_next("iconv_open", &known, &next))
        return next(to, from);
    charwire_iconv_t handle = charwire_iconv_open(to, from);
    if (handle != (charwire_iconv_t)-1)
        return (char *)handle + OURS;
    if (errno != EINVAL || !to || !from || !find_next("iconv_open", &known, &next))
        return (iconv_t)-1;
    errno = earlier;
    return next(to, from);
}

size_t iconv(iconv_t handle, char **src, size_t *src_left, char **dst, size_t *dst_left) {
    static void *known;
    size_t (*next)(iconv_t, char **, size_t *, char **, size_t *);
    if (is_ours(handle))
        return charwire_iconv(inner(handle), src, src_left, dst, dst_left);
    if (handle && find_next("iconv", &known, &next))
        return next(handle, src, src_left, dst, dst_left);
    errno = EBADF;
    return (size_t)-1;
}

int iconv_close(iconv_t handle) {
    static void *known;
    int (*next)(iconv_t);
    if (is_ours(handle))
        return charwire_iconv_close(inner(handle));
    if (handle && find_next("iconv_close", &known, &next))
        return next(handle);
    errno = EBADF;
    return -1;
}
