/* Saves: a refusal names the file, and one that is read is a script's or a whole take. */
#include "../../src/take/save.h"
#include "fuzz.h"

#include <string.h>

static bool is_read(const buffer *bytes, bool *is_take)
{
    struct take take = {0};
    buffer error = {0};
    bool read = save_parse(&take, "fuzz.save", bytes, "harbour.c", &error);
    REQUIRE(read || strncmp(buffer_text(&error), "fuzz.save:", strlen("fuzz.save:")) == 0);
    REQUIRE(!read || take.save.length > 0 || take.is_save);
    *is_take = read && take.is_save;
    REQUIRE(!*is_take || take.steps.steps[take.steps.count - 1].verb == STEP_END);
    take_release(&take);
    buffer_release(&error);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer bytes = {0}, summed = {0};
    bool is_take;
    buffer_add(&bytes, data, size);
    is_read(&bytes, &is_take);

    /* A fuzzer seldom finds a right sum, so the same text is also tried with one. */
    save_from_take(&bytes, &summed);
    if (is_read(&summed, &is_take) && is_take) {
        buffer_print(&summed, "\n# damage");
        REQUIRE(!is_read(&summed, &is_take) || !save_is_in(summed.bytes));
    }
    buffer_release(&bytes);
    buffer_release(&summed);
    return 0;
}
