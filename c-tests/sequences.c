/* Calls in any order, with any pointer missing and any room, also after the end and after errors. */
#include "script.h"

int main(void) {
    const uint32_t unprovoked = 1u << CHARWIRE_ERROR_OUT_OF_MEMORY;
    uint32_t statuses = 0;
    for (uint64_t seed = 0; seed < 100; seed++) statuses |= run_seeded(seed).statuses;
    CHECK((statuses ^ unprovoked) == (1u << CHARWIRE_ERROR_INTERNAL) - 1);
    return 0;
}
