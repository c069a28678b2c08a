/* The layer and the clock that particles, glows and painters share. */
#include "layer_task.h"

#include "object.h"
#include "resume.h"
#include "values.h"

/* An endless clock counts laps, since one float would lose its precision within hours. */
static const double lap_seconds = 1;

/* What it saves. The first count is for the seed of particles. */
enum { LAPS = 1, SERIAL, MOST_LAPS = 1000000000 };

void cq_layer_task_save(const cq_stage_task *task, cq_task_state *state)
{
    const cq_layer_task *layer_task = (const cq_layer_task *)task;
    state->counts[LAPS] = (uint64_t)layer_task->laps;
    state->counts[SERIAL] = layer_task->layer.serial;
}

bool cq_layer_task_start(cq_stage_task *task)
{
    cq_layer_task *layer_task = (cq_layer_task *)task;
    const cq_task_state *saved = task->resumed;
    layer_task->laps = saved ? (int64_t)cq_saved_count(saved, LAPS, MOST_LAPS) : 0;
    layer_task->layer.owner = layer_task;
    if (cq_layer_add(task->stage, &layer_task->layer, saved ? saved->counts[SERIAL] : 0))
        return true;
    cq_stage_out_of_memory(task->stage, task->source);
    return false;
}

void cq_layer_task_stop(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_layer_remove(task->stage, &((cq_layer_task *)task)->layer);
}

static void count_lap(cq_queue *queue, void *data)
{
    (void)queue;
    cq_layer_task *layer_task = data;
    layer_task->laps++;
    layer_task->task.clock = 0;
}

/* An endless effect is meant to be endless, so the inspector lists no wait for it. */
void cq_layer_task_describe(const cq_stage_task *task, cq_description *description)
{
    if (((const cq_layer_task *)task)->seconds == 0)
        description->waits_for[0] = '\0';
}

cq_task *cq_layer_task_task(cq_layer_task *layer_task, double seconds)
{
    cq_stage_task *task = &layer_task->task;
    layer_task->seconds = seconds;
    if (seconds > 0)
        return cq_stage_task_wrap(task, cq_stage_task_clock(task, seconds));
    cq_task *lap = CQ_PART_SEQ(cq_tween_at(CQ_PART, &task->clock, 1, lap_seconds, NULL),
                               CQ_PART_CALL(count_lap, layer_task));
    return cq_stage_task_wrap(task, CQ_PART_SEQ(cq_forever_at(CQ_PART, lap)));
}

double cq_layer_task_time(const cq_layer_task *layer_task)
{
    if (layer_task->seconds > 0)
        return layer_task->seconds * layer_task->task.clock;
    return ((double)layer_task->laps + layer_task->task.clock) * lap_seconds;
}

cq_point cq_layer_task_origin(cq_object on, double x, double y, const cq_drawing *drawing)
{
    const cq_object_state *object = cq_object_state_of(on);
    if (!object)
        return (cq_point){x - cq_nearest_cell(drawing->camera.x),
                          y - cq_nearest_cell(drawing->camera.y)};
    cq_area area = cq_object_area(object, drawing->camera);
    return (cq_point){x + area.x, y + area.y};
}
