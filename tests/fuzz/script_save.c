/* Any text as a script's save. It is given a right checksum, so that the reader gets past that. */
#include "fuzz.h"

#include "../../src/script/save_text.h"

#include <cueline/script.h>
#include <string.h>

static char source[4096];

static void restore(const char *save)
{
    cq_cell cells[40 * 12];
    cq_stage *stage = cq_stage_new(40, 12);
    REQUIRE(stage && cq_stage_set_folder(stage, "no such folder"));
    cq_stage_add_file(stage, "harbour.yarn", source, strlen(source));
    cq_script *script = cq_script_load(stage, "harbour.yarn");
    REQUIRE(script);
    cq_queue *queue = cq_stage_queue(stage);
    if (!cq_add(queue, cq_script_restore(script, save)).bits)
        REQUIRE(cq_stage_problem(stage, 0) && !cq_object_exists(cq_stage_object(stage, 0)));
    for (int i = 0; i < 4; i++) {
        cq_update(queue, i * 0.3);
        REQUIRE(cq_script_save(script, NULL, 0));
        cq_press(queue, CQ_KEY_ENTER);
    }
    cq_stage_draw(stage, cells, 40, 12);
    cq_stage_free(stage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!source[0]) {
        FILE *file = fopen(SOURCE_DIR "/tests/script/version-1/harbour.yarn", "r");
        REQUIRE(file && fread(source, 1, sizeof source - 1, file) && fclose(file) == 0);
    }
    cq_buffer save = {0};
    cq_buffer_add(&save, size ? (const char *)data : "", size);
    REQUIRE(!save.failed);
    const char *last = strstr(save.text, "\nchecksum");
    if (last) {
        save.length = (size_t)(last - save.text) + 1;
        cq_save_end(&save);
    }
    restore(save.text);
    free(save.text);
    return 0;
}
