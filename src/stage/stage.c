/* A stage's life, size and settings. */
#include "stage.h"

#include "box.h"
#include "files.h"
#include "object.h"
#include "values.h"

static bool is_size(int columns, int rows)
{
    return columns >= 1 && columns <= CQ_STAGE_LIMIT && rows >= 1 && rows <= CQ_STAGE_LIMIT;
}

cq_stage *cq_stage_new(int columns, int rows)
{
    cq_stage *stage = is_size(columns, rows) ? malloc(sizeof *stage) : NULL;
    if (!stage)
        return NULL;
    *stage = (cq_stage){.queue = cq_queue_new(),
                        .columns = columns,
                        .rows = rows,
                        .revision = 1,
                        .cover = {.shown = 1},
                        .text_speed = 1};
    if (!stage->queue) {
        free(stage);
        return NULL;
    }
    cq_set_owner(stage->queue, stage);
    return stage;
}

void cq_stage_free(cq_stage *stage)
{
    if (!stage)
        return;
    cq_queue_free(stage->queue); /* first, since its stop hooks use the rest */
    cq_stage_free_objects(stage);
    cq_stage_free_dialogue(stage);
    cq_stage_free_files(stage);
    cq_stage_free_variables(stage);
    cq_stage_free_problems(stage);
    cq_array_release(&stage->layers, NULL);
    cq_array_release(&stage->camera.shakes, NULL);
    cq_array_release(&stage->memory, free);
    cq_grid_release(&stage->uncropped);
    free(stage);
}

cq_stage *cq_stage_of(const cq_queue *queue)
{
    return cq_owner(queue);
}

cq_queue *cq_stage_queue(const cq_stage *stage)
{
    return stage->queue;
}

bool cq_stage_resize(cq_stage *stage, int columns, int rows)
{
    if (!is_size(columns, rows)) {
        cq_stage_fail(stage, (cq_source){0}, "a stage cannot be %d by %d: each is from 1 to %d",
                      columns, rows, CQ_STAGE_LIMIT);
        return false;
    }
    stage->columns = columns;
    stage->rows = rows;
    cq_stage_changed(stage);
    return true;
}

int cq_stage_columns(const cq_stage *stage)
{
    return stage->columns;
}

int cq_stage_rows(const cq_stage *stage)
{
    return stage->rows;
}

void *cq_stage_alloc(cq_stage *stage, size_t size)
{
    void *memory = calloc(1, size ? size : 1);
    if (memory && cq_array_push(&stage->memory, memory))
        return memory;
    free(memory);
    cq_stage_out_of_memory(stage, (cq_source){0});
    return NULL;
}

void cq_stage_set_seed(cq_stage *stage, uint64_t seed)
{
    stage->seed = seed;
    stage->draws = 0;
}

double cq_random(cq_stage *stage)
{
    return cq_random_unit(stage->seed, stage->draws++);
}

void cq_stage_set_replaying(cq_stage *stage, bool replaying)
{
    stage->replaying = replaying;
}

bool cq_replaying(const cq_stage *stage)
{
    return stage->replaying;
}

uint64_t cq_stage_revision(cq_stage *stage)
{
    double now = cq_now(stage->queue);
    if (stage->animations && now != stage->revised_at)
        cq_stage_changed(stage);
    stage->revised_at = now;
    return stage->revision;
}
