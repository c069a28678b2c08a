/* Screen files: any bytes either match a screen or come with a difference to show. */
#include "../../src/take/screen.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char actual[] =
        "cueline screen 1\nsize 2x1\n00|ab|\nrow 0: 0 red, 1 bold on blue\n";
    buffer difference = {0};
    REQUIRE(screen_matches((const char *)data, size, actual, &difference) ==
            (difference.length == 0));
    buffer_release(&difference);
    return 0;
}
