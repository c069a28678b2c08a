/* Any text as dialogue, as an option and as a value: it is paged to its end, in sound cells. */
#include "fuzz.h"

#include <cueline/scene.h>
#include <string.h>

enum { COLUMNS = 17, ROWS = 7 };

static void check_view(cq_stage *stage, int columns)
{
    static cq_cell cells[COLUMNS * ROWS];
    cq_stage_draw(stage, cells, columns, ROWS);
    for (int i = 0; i < columns * ROWS; i++) {
        bool after_wide = i % columns && cells[i - 1].width == 2;
        REQUIRE((cells[i].width == 0) == after_wide);
        REQUIRE(cells[i].width < 2 || i % columns < columns - 1);
        REQUIRE(!cells[i].text[0] == after_wide);
        for (const char *byte = cells[i].text; *byte; byte++)
            REQUIRE((unsigned char)*byte >= ' ' && *byte != 0x7F);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    cq_stage *stage = cq_stage_new(COLUMNS, ROWS);
    REQUIRE(text && stage);
    if (size)
        memcpy(text, data, size);
    char value[24];
    snprintf(value, sizeof value, "%s", text);
    cq_put(stage, "v", value);
    cq_object_new(stage, .text = text, .markup = true, .x = -1);

    cq_queue *queue = cq_stage_queue(stage);
    REQUIRE(
        cq_add(queue, cq_seq(cq_say(value, text), cq_choose(text, cq_option(text, NULL)))).bits);
    for (size_t presses = 0; cq_count(queue); presses++) {
        REQUIRE(presses < 20 * size + 5);
        cq_update(queue, 0.1);
        check_view(stage, presses % 3 ? COLUMNS : 1 + (int)(size % COLUMNS));
        cq_press(queue, CQ_KEY_ENTER);
    }
    REQUIRE(!cq_error(queue));
    cq_stage_free(stage);
    free(text);
    return 0;
}
