/* Threads with their own handles get what one thread alone gets, and a handle outlives a fork. */
#define _POSIX_C_SOURCE 200809L
#include "script.h"

#include <pthread.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { THREADS = 16, SEEDS = 4 };

static charwire_hints *shared_hints;

/* Holds the threads back until all are made. macOS has no barriers. */
static pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
static void close_gate(void) { CHECK(pthread_rwlock_wrlock(&gate) == 0); }
static void open_gate(void) { CHECK(pthread_rwlock_unlock(&gate) == 0); }
static void pass_gate(void) { CHECK(pthread_rwlock_rdlock(&gate) == 0 && pthread_rwlock_unlock(&gate) == 0); }

typedef struct {
    pthread_t thread;
    uint64_t seed, digest;
} worker;

static void *work(void *argument) {
    worker *self = argument;
    pass_gate();
    self->digest = run_seeded(self->seed).digest;
    return NULL;
}

/* The threads make the first calls of the process, so whatever the library sets up once, they race for. */
static void threads_agree(void) {
    worker workers[THREADS];
    close_gate();
    for (int i = 0; i < THREADS; i++) {
        workers[i].seed = i % SEEDS;
        CHECK(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    open_gate();
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(workers[i].thread, NULL) == 0);
    for (int seed = 0; seed < SEEDS; seed++) {
        const uint64_t expected = run_seeded(seed).digest;
        for (int i = seed; i < THREADS; i += SEEDS) CHECK(workers[i].digest == expected);
    }
}

static void *decode_with_shared_hints(void *unused) {
    pass_gate();
    for (int round = 0; round < 20; round++) {
        charwire_text *text;
        CHECK_OK(charwire_text_decode(BYTES("\xD1"), shared_hints, CHARWIRE_ON_ERROR_STOP, &text));
        CHECK_STRING(charwire_text_data(text), "я");
        charwire_text_free(text);
    }
    return unused;
}

static void threads_share_hints(void) {
    pthread_t threads[THREADS];
    CHECK_OK(charwire_hints_new(&shared_hints));
    CHECK_OK(charwire_hints_set_declared(shared_hints, "koi8-r"));
    close_gate();
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, decode_with_shared_hints, NULL) == 0);
    open_gate();
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    charwire_hints_free(shared_hints);
}

#ifndef _WIN32
static void ends_the_character(charwire_converter *converter) {
    char dst[3] = "";
    size_t consumed, written;
    CHECK_OK(charwire_converter_convert(converter, BYTES("\0"), dst, 2, &consumed, &written));
    CHECK_STRING(dst, "é");
    charwire_converter_free(converter);
}

static void a_stream_goes_on_in_parent_and_child(void) {
    charwire_converter *converter;
    size_t consumed, written;
    int status;
    CHECK_OK(charwire_converter_new("UTF-16LE", "UTF-8", &converter));
    CHECK_OK(charwire_converter_convert(converter, BYTES("\xE9"), NULL, 0, &consumed, &written));
    const pid_t child = fork();
    ends_the_character(converter);
    if (child == 0) exit(0);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}
#endif

int main(void) {
    threads_agree();
    threads_share_hints();
#ifndef _WIN32
    a_stream_goes_on_in_parent_and_child();
#endif
    return 0;
}
