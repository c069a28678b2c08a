/* --keys: presses in order of time, or an error. */
#include "../../src/take/take.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer text = {0}, error = {0};
    struct take take = {0};
    buffer_add(&text, data, size);
    REQUIRE(take_add_keys(&take, buffer_text(&text), &error) == (error.length == 0));
    for (size_t i = 0; i < take.keys.count; i++) {
        const take_step *press = &take.keys.steps[i];
        REQUIRE(press->value > 0 && press->tick >= (i > 0 ? press[-1].tick : 0));
    }
    take_release(&take);
    buffer_release(&text);
    buffer_release(&error);
    return 0;
}
