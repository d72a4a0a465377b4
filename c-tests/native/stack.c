/* Every call fits a thread stack of 64 KiB, with room left for the host. */
#define _DEFAULT_SOURCE
#include "../script.h"

#include <pthread.h>
#include <sys/mman.h>

enum { SIZE = 1 << 20, MOST = 48 << 10, PAINT = 0xA5 };

static uintptr_t top;

static void *work(void *unused) {
    top = (uintptr_t)&unused;
    for (uint64_t seed = 0; seed < 200; seed++) run_seeded(seed);
    return unused;
}

int main(void) {
    unsigned char *stack = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(stack != MAP_FAILED);
    memset(stack, PAINT, SIZE);
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstack(&attributes, stack, SIZE) == 0);
    CHECK(pthread_create(&thread, &attributes, work, NULL) == 0 && pthread_join(thread, NULL) == 0);
    while (*stack == PAINT) stack++;
    printf("%lu bytes of stack\n", (unsigned long)(top - (uintptr_t)stack));
    CHECK(top - (uintptr_t)stack <= MOST);
    return 0;
}
