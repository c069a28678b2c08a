/* Any text as a script. It plays without a hang, and its saves restore. */
#include "fuzz.h"

#include <cueline/script.h>
#include <string.h>

static cq_script *load(cq_stage **stage, const uint8_t *data, size_t size)
{
    REQUIRE((*stage = cq_stage_new(20, 8)) != NULL);
    cq_stage_set_folder(*stage, "no such folder");
    cq_stage_add_file(*stage, "fuzz.yarn", data, size);
    return cq_script_load(*stage, "fuzz.yarn");
}

static void play(cq_stage *stage, cq_task *task, size_t seed)
{
    static const int keys[] = {CQ_KEY_ENTER, '2', CQ_KEY_ENTER, 'a', CQ_KEY_DOWN};
    cq_cell cells[20 * 8];
    cq_queue *queue = cq_stage_queue(stage);
    cq_add(queue, task);
    for (size_t i = 0; i < seed % 16; i++) {
        cq_press(queue, keys[i % 5]);
        cq_update(queue, 0.25);
    }
    cq_stage_draw(stage, cells, 20, 8);
}

/* Art may be named by an absolute path, and a fuzzer should read no file of this machine. */
static bool has_slash(const uint8_t *data, size_t size)
{
    for (size_t i = 1; i < size; i++)
        if (data[i] == '/' && data[i - 1] != '[' && (i + 1 == size || data[i + 1] != ']'))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (has_slash(data, size))
        return 0;
    cq_stage *stage, *other;
    cq_script *script = load(&stage, data, size);
    if (script) {
        play(stage, cq_script_run(script, NULL), size);
        size_t length = cq_script_save(script, NULL, 0);
        char *save = malloc(length + 1);
        REQUIRE(length && save && cq_script_save(script, save, length + 1) == length);
        script = load(&other, data, size);
        cq_task *task = cq_script_restore(script, save);
        const cq_problem *problem;
        for (size_t i = 0; (problem = cq_stage_problem(other, i)); i++)
            REQUIRE(strncmp(problem->message, "the save is", strlen("the save is")) != 0);
        play(other, cq_named("story", task), size / 16);
        cq_skip(cq_stage_queue(other), cq_find(cq_stage_queue(other), "story"));
        cq_stage_free(other);
        free(save);
    }
    cq_stage_free(stage);
    return 0;
}
