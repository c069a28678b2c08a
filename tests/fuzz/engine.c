/* Fuzzes the engine's API. The first byte chooses whether step sizes are compared. */
#include "../engine/chaos.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    if (data[0] % 2)
        chaos_play(data + 1, size - 1, 0);
    else
        REQUIRE(chaos_play(data + 1, size - 1, 1).digest ==
                chaos_play(data + 1, size - 1, 7).digest);
    return 0;
}
