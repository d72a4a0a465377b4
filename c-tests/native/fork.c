/* A child forked while other threads are inside the library can use it: they hold nothing that it would wait for. */
#define _POSIX_C_SOURCE 200809L
#include "../script.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, TRIALS = 10 };

static pthread_barrier_t start;

static void *work(void *unused) {
    pthread_barrier_wait(&start);
    for (uint64_t seed = 0;; seed++) run_seeded(seed);
    return unused;
}

static void succeeds_in_a_child(void (*trial)(void)) {
    int status;
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        trial();
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void use_the_library(void) { run_seeded(0); }

/* In a process that has made no call yet, so that the fork can also fall into what the library sets up once. */
static void fork_among_threads(void) {
    pthread_t thread;
    CHECK(pthread_barrier_init(&start, NULL, THREADS + 1) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&thread, NULL, work, NULL) == 0);
    pthread_barrier_wait(&start);
    succeeds_in_a_child(use_the_library);
}

int main(void) {
    for (int trial = 0; trial < TRIALS; trial++) succeeds_in_a_child(fork_among_threads);
    return 0;
}
