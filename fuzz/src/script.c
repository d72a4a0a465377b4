#include <script.h>

uint64_t digest_of_script(const uint8_t *data, size_t len) { return run_script(data, len).digest; }
