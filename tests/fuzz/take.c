/* Takes: what can be read can be written, and reads back the same. */
#include "../../src/take/take.h"
#include "fuzz.h"

#include <string.h>

static bool rewrite(const char *bytes, size_t size, buffer *text)
{
    struct take take = {0};
    buffer error = {0};
    bool read = take_parse(&take, "fuzz.take", bytes, size, &error);
    REQUIRE(read || strncmp(buffer_text(&error), "fuzz.take:", strlen("fuzz.take:")) == 0);
    take_write_head(&take, take.scene, text);
    for (size_t i = 0; i < take.steps.count; i++)
        take_write_step(&take.steps.steps[i], text);
    take_release(&take);
    buffer_release(&error);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Escapes make a line longer, up to its limit. */
    bool stays_short = size < TAKE_LINE_BYTES / 16;
    buffer first = {0}, second = {0};
    if (rewrite((const char *)data, size, &first) && stays_short) {
        REQUIRE(rewrite(first.bytes, first.length, &second));
        REQUIRE(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    }
    buffer_release(&first);
    buffer_release(&second);
    return 0;
}
