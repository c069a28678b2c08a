/* --keys: presses in order of time, or an error. */
#include "../../src/take/take.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer text = {0}, error = {0};
    take script = {0};
    buffer_add(&text, data, size);
    REQUIRE(take_add_keys(&script, buffer_text(&text), &error) == (error.length == 0));
    for (size_t i = 0; i < script.keys.count; i++) {
        const take_step *press = &script.keys.steps[i];
        REQUIRE(press->value > 0 && press->tick >= (i > 0 ? press[-1].tick : 0));
    }
    take_release(&script);
    buffer_release(&text);
    buffer_release(&error);
    return 0;
}
