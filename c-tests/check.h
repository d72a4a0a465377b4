/* Assertions for the test programs: the first that fails ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <charwire.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A string literal as the two arguments data and length. */
#define BYTES(literal) (literal), sizeof(literal) - 1

#define CHECK(condition) check((condition) != 0, #condition, "false", __FILE__, __LINE__)
#define CHECK_STATUS(call, expected) check_status((call), (expected), #call, __FILE__, __LINE__)
#define CHECK_OK(call) check_status((call), CHARWIRE_OK, #call, __FILE__, __LINE__)
#define CHECK_STRING(call, expected) check_string((call), (expected), #call, __FILE__, __LINE__)

static inline void check(int passed, const char *what, const char *got, const char *file, int line) {
    if (!passed) {
        fprintf(stderr, "%s:%d: %s\n  is: %s\n", file, line, what, got);
        exit(1);
    }
}

static inline void check_status(charwire_status got, charwire_status expected, const char *what, const char *file,
                                int line) {
    check(got == expected, what, charwire_status_message(got), file, line);
}

/* Either string may be NULL. */
static inline void check_string(const char *got, const char *expected, const char *what, const char *file, int line) {
    check(got && expected ? strcmp(got, expected) == 0 : got == expected, what, got ? got : "NULL", file, line);
}

#endif
