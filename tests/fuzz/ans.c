/* Fuzzes ANSI art and SAUCE. */
#include "valid_art.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_art("fuzz.ans", data, size);
    return 0;
}
