/* Statuses and the version. */
#include "check.h"

int main(void) {
    CHECK_STRING(charwire_version(), CHARWIRE_VERSION);
    for (charwire_status a = CHARWIRE_OK; a <= CHARWIRE_ERROR_INTERNAL; a++)
        for (charwire_status b = -1; b < a; b++)
            CHECK(strcmp(charwire_status_message(a), charwire_status_message(b)) != 0);
    return 0;
}
