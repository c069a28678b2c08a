/* Making, resetting and freeing a stage; its size and settings. */
#include "stage.h"

#include "box.h"
#include "files.h"
#include "object.h"
#include "values.h"

enum { MOST_CLEARS = 100 };

/* Its address marks the stage among a queue's extensions. */
static const char extension_tag = 0;

/* What cq_stage_alloc hands out. */
typedef struct {
    size_t size;
    max_align_t bytes[];
} allocation;

typedef struct {
    void (*run)(void *data);
    void *data;
} clean_up_hook;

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
                        .placement_epoch = 1,
                        .cover = {.shown = 1},
                        .text_speed = 1};
    if (!stage->queue || !cq_set_extension(stage->queue, &extension_tag, stage)) {
        cq_queue_free(stage->queue);
        free(stage);
        return NULL;
    }
    cq_set_owner(stage->queue, stage); /* until the host sets its own */
    return stage;
}

bool cq_stage_defer(cq_stage *stage, void (*clean_up)(void *data), void *data)
{
    clean_up_hook *hook = clean_up ? malloc(sizeof *hook) : NULL;
    if (!hook || !cq_array_push(&stage->clean_ups, hook)) {
        free(hook);
        return false;
    }
    *hook = (clean_up_hook){clean_up, data};
    return true;
}

/* The owners of variables go first, since a hook may free what they use. */
static void run_clean_ups(cq_stage *stage)
{
    cq_array_release(&stage->variable_owners, free);
    while (stage->clean_ups.count) {
        clean_up_hook *hook = stage->clean_ups.items[--stage->clean_ups.count];
        hook->run(hook->data);
        free(hook);
    }
    cq_array_release(&stage->clean_ups, NULL);
}

/* More than one pass, since a stop hook may add a tree. */
static bool cancel_trees(cq_queue *queue)
{
    for (int pass = 0; pass < MOST_CLEARS && cq_count(queue); pass++)
        cq_clear(queue);
    return cq_count(queue) == 0;
}

/* What a reset and a free both drop. No task may be running. */
static void free_scene(cq_stage *stage)
{
    cq_table_release(&stage->object_names, free);
    cq_table_release(&stage->unknown_names, NULL);
    cq_stage_free_speakers(stage);
    cq_array_release(&stage->backlog, free);
    cq_music_release(&stage->music);
    cq_stage_free_read_files(stage);
    cq_stage_free_problems(stage);
    cq_array_release(&stage->memory, free);
}

void cq_stage_free(cq_stage *stage)
{
    if (!stage)
        return;
    /* A clean-up hook may use the queue, unless that has to be freed to be rid of its tasks. */
    if (stage->clean_ups.count && cancel_trees(stage->queue))
        run_clean_ups(stage);
    cq_queue_free(stage->queue); /* before the rest, which its stop hooks use */
    run_clean_ups(stage);
    cq_stage_free_objects(stage);
    free_scene(stage);
    cq_table_release(&stage->variables, free);
    cq_table_release(&stage->memory_files, free);
    cq_array_release(&stage->sort_space, NULL);
    cq_grid_release(&stage->uncropped);
    cq_grid_release(&stage->overlaid);
    free(stage->folder);
    free(stage);
}

bool cq_stage_reset(cq_stage *stage)
{
    if (cq_current(stage->queue).bits || !cancel_trees(stage->queue)) {
        cq_stage_fail(stage, (cq_source){0}, "cq_stage_reset: %s",
                      "called from a callback, or stop hooks keep adding trees");
        return false;
    }
    run_clean_ups(stage);
    cq_stage_stop_music(stage);
    stage->restored = NULL;
    stage->translator = NULL;
    cq_stage_destroy_objects(stage);
    for (size_t i = 0; i < stage->memory.count; i++) {
        const allocation *block = stage->memory.items[i];
        cq_forget(stage->queue, block->bytes, block->size); /* ends its watches */
    }
    free_scene(stage);
    stage->earlier_serials += stage->serials;
    stage->serials = stage->task_serials = stage->draws = 0;
    stage->camera = (cq_camera){0};
    stage->cover = (cq_transition){.shown = 1};
    stage->cover_color = CQ_DEFAULT_COLOR;
    stage->has_focus = stage->has_used_bottom_box = false;
    cq_stage_changed(stage);
    return true;
}

cq_stage *cq_stage_of(const cq_queue *queue)
{
    return cq_extension(queue, &extension_tag);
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
    allocation *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (block && cq_array_push(&stage->memory, block)) {
        block->size = size;
        return block->bytes;
    }
    free(block);
    cq_stage_out_of_memory(stage, (cq_source){0});
    return NULL;
}

const void *cq_stage_block(const cq_stage *stage, size_t index, size_t *size)
{
    const allocation *block = cq_array_at(&stage->memory, index);
    *size = block ? block->size : 0;
    return block ? block->bytes : NULL;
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
