/* Prints one number that depends on every time and value of many random programs. */
#include <inttypes.h>
#include <stdio.h>

#include "../engine/chaos.h"

int main(void)
{
    uint64_t state = 1, digest = 0;
    for (int program = 0; program < 500; program++) {
        uint8_t bytes[2000];
        for (size_t i = 0; i < sizeof bytes; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            bytes[i] = (uint8_t)(state >> 40);
        }
        digest = digest * 31 + chaos_play(bytes, sizeof bytes, program % 2 * 60).digest;
    }
    printf("%016" PRIx64 "\n", digest);
    return 0;
}
