/* Any text as a save of a stage: it is refused with a cause, or plays on and can be saved again. */
#include "fuzz.h"

#include <cueline/scene.h>
#include <inttypes.h>
#include <string.h>

enum { COLUMNS = 30, ROWS = 9, TASKS = 12 };

/* The seed in the corpus is a save of these tasks. */
static cq_task *build(cq_queue *queue, void *number)
{
    cq_object cat = cq_object_find(cq_stage_of(queue), "cat");
    switch (*(size_t *)number) {
    case 0:
        return cq_walk(cat, 20, 2, 9, .via = CQ_POINTS(3, 1), .frames = CQ_FRAMES("/", "\\"));
    case 1:
        return cq_animate(cat, 0.4, "a", "b", "c");
    case 2:
        return cq_par(cq_tint(cat, CQ_RED, 2), cq_reveal(cat, CQ_SCRAMBLE, 2));
    case 3:
        return cq_par(cq_pan(4, 0, 2), cq_follow(cat, 2), cq_shake(2, 2));
    case 4:
        return cq_fade_in(2);
    case 5:
        return cq_par(cq_emit(CQ_RAIN, .rate = 9), cq_glow(.on = cat));
    case 6:
        return cq_say("Cat", "One[page]two {n}", .seconds = 0.4, .id = "line");
    case 7:
        return cq_choose_within(3, "{n}?", NULL, cq_option("A", NULL), cq_option("B", NULL));
    case 8:
        return cq_ask("Who?", "n");
    case 9:
        return cq_spawn(.text = "*", .parent = cat);
    case 10:
        return cq_move(cq_object_find(cq_stage_of(queue), "hud"), 2, 1, 2, .relative = true);
    default:
        return cq_delay(2);
    }
}

/* With a right checksum, or next to nothing would get past that. */
static char *sealed(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 32, 1);
    REQUIRE(text);
    if (size)
        memcpy(text, data, size);
    char *end = strstr(text, "\nend ");
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *byte = text; end && byte < end; byte++)
        hash = *byte == '\r' ? hash : (hash ^ (unsigned char)*byte) * 0x100000001B3U;
    if (end)
        snprintf(end, 32, "\nend %016" PRIx64, hash);
    return text;
}

static void play_on(cq_stage *stage)
{
    static cq_cell cells[COLUMNS * ROWS];
    cq_queue *queue = cq_stage_queue(stage);
    cq_id ids[TASKS];
    cq_stage_resize(stage, COLUMNS, ROWS); /* a large stage is only slow */
    for (size_t i = 0; i < TASKS; i++)
        ids[i] = cq_run(queue, cq_stage_resume(stage, i, build, &i));
    for (int i = 0; i < 3; i++) {
        cq_update(queue, 0.4 * i);
        cq_stage_draw(stage, cells, COLUMNS - i, ROWS);
        cq_press(queue, i ? CQ_KEY_ENTER : CQ_KEY_DOWN);
    }
    size_t size = cq_stage_save(stage, ids, TASKS, NULL, 0) + 1;
    char *text = malloc(size);
    REQUIRE(text && cq_stage_save(stage, ids, TASKS, text, size) == size - 1);
    REQUIRE(cq_stage_reset(stage) && !cq_stage_restore(stage, text, NULL));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = sealed(data, size);
    cq_stage *stage = cq_stage_new(COLUMNS, ROWS);
    REQUIRE(stage && cq_stage_set_folder(stage, "no-such-folder"));
    const char *cause = cq_stage_restore(stage, text, NULL);
    if (cause)
        REQUIRE(*cause && !cq_object_exists(cq_stage_object(stage, 0)) &&
                !cq_stage_variable(stage, 0));
    else
        play_on(stage);
    cq_stage_free(stage);
    free(text);
    return 0;
}
