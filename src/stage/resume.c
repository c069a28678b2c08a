/* cq_stage_resume: starts a rebuilt task, and brings it to where the saved one was. */
#include "resume.h"

#include "fields.h"
#include "object.h"
#include "values.h"

#include <cueline/inspect.h>

/* It is the stage's `resuming` while its task is built, and again while that starts. */
typedef struct cq_resumption {
    cq_stage *stage;
    const cq_snapshot *snapshot; /* which a reset or another restore may have replaced */
    cq_saved_tree *saved;
    struct cq_resumption *outer;
    cq_id id;
    size_t unchanged; /* how many of the saved states have resumed */
    bool is_open;
} resumption;

/* ---- Signatures ---- */

void cq_sign_text(uint64_t *signature, const char *text)
{
    uint64_t hash = cq_hash_byte(*signature ^ CQ_HASH_START, text != NULL);
    for (; text && *text; text++)
        hash = cq_hash_byte(hash, (unsigned char)*text);
    *signature = hash;
}

void cq_sign_numbers(uint64_t *signature, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        *signature = cq_random_bits(*signature ^ bits, 0);
    }
}

void cq_sign_frames(uint64_t *signature, const cq_frames *frames)
{
    CQ_SIGN(signature, frames->are_files && frames->names.count);
    for (size_t i = 0; i < frames->names.count; i++)
        cq_sign_text(signature, frames->names.items[i]);
}

/* ---- For tasks ---- */

/* The first unclaimed state of the task's kind and object, with its signature if `exact`. */
static cq_task_state *claim(const cq_stage_task *task, cq_saved_tree *saved, bool exact)
{
    for (size_t i = 0; i < saved->states.count; i++) {
        cq_task_state *state = &saved->states.items[i];
        if (!state->claimed && (!exact || state->signature == task->signature) &&
            strcmp(state->kind, task->type->kind.name) == 0 &&
            (task->type->owns_object ||
             cq_is_same_object(task->object, cq_restored_object(task->stage, state->object)))) {
            state->claimed = true;
            return state;
        }
    }
    return NULL;
}

void cq_stage_task_claim_state(cq_stage_task *task)
{
    resumption *now = task->stage->resuming;
    if (!task->signature || (now && now->snapshot != task->stage->restored))
        now = NULL;
    task->resumed = now ? claim(task, now->saved, true) : NULL;
    task->replaced = now && !task->resumed ? claim(task, now->saved, false) : NULL;
    task->overruled = task->resumed && task->resumed->overruled;
    task->serial = task->resumed ? task->resumed->serial : ++task->stage->task_serials;
    if (task->resumed)
        now->unchanged++;
}

void cq_stage_task_aim(cq_stage_task *task, float *target, int count, cq_point to)
{
    const cq_task_state *saved = task->resumed ? task->resumed : task->replaced;
    task->target = target;
    task->to[0] = (float)to.x;
    task->to[1] = (float)to.y;
    for (int i = 0; i < count; i++) {
        if (saved && !saved->overruled)
            target[i] = saved->from[i];
        task->from[i] = task->resumed ? saved->from[i] : cq_value(task->stage->queue, &target[i]);
    }
}

void cq_stage_task_begin_transition(cq_stage_task *task, cq_transition *transition,
                                    cq_effect effect, bool leaving)
{
    cq_stage_task_aim(task, &transition->shown, 1, (cq_point){.x = !leaving});
    /* Only the cover's easings overshoot, and a save may hold anything. */
    if (task->object.stage)
        transition->shown = (float)cq_clamp(transition->shown, 0, 1);
    if (task->resumed)
        return;
    cq_transition_begin(transition, task->stage->queue, effect, leaving);
    task->from[0] = cq_value(task->stage->queue, &transition->shown);
}

static bool is_overruled(cq_queue *queue, void *task)
{
    (void)queue;
    return ((cq_stage_task *)task)->overruled;
}

cq_task *cq_unless_overruled(cq_stage_task *task, cq_task *tween, double seconds)
{
    const cq_stage *stage = task->object.stage ? task->object.stage : task->stage;
    const cq_saved_tree *saved = stage->resuming ? stage->resuming->saved : NULL;
    for (size_t i = 0; saved && i < saved->states.count; i++)
        if (saved->states.items[i].overruled)
            return cq_if_at(CQ_PART, NULL, is_overruled, task, cq_delay_at(CQ_PART, seconds),
                            tween);
    return tween;
}

uint64_t cq_stage_task_seed(cq_stage_task *task)
{
    return task->resumed ? task->resumed->counts[0]
                         : cq_random_bits(~task->stage->seed, ++task->stage->serials);
}

/* ---- The part that resumes a task ---- */

static void open_resumption(resumption *state)
{
    state->outer = state->stage->resuming;
    state->stage->resuming = state;
    state->is_open = true;
}

static void close_resumption(resumption *state)
{
    if (!state->is_open)
        return;
    resumption **place = &state->stage->resuming;
    while (*place != state)
        place = &(*place)->outer;
    *place = state->outer;
    state->is_open = false;
}

/* Whether the running waits are as many and as long as the saved ones. */
static bool match_waits(cq_queue *queue, const resumption *state, bool backdates)
{
    size_t count = 0;
    for (cq_id id = state->id; id.bits; id = cq_next_running(queue, state->id, id)) {
        cq_info info = {.size = sizeof info};
        if (!cq_inspect(queue, id, &info) || !info.order)
            continue;
        if (count == state->saved->waits.count)
            return false;
        const cq_saved_wait *wait = &state->saved->waits.items[count++];
        if (info.duration != wait->duration || !wait->order)
            return false;
        if (backdates)
            cq_backdate(queue, id, wait->order, wait->elapsed);
    }
    return count == state->saved->waits.count;
}

/* Runs once the task has started all that it starts at this instant. */
static void catch_up(cq_queue *queue, void *data)
{
    resumption *state = data;
    if (!state->is_open)
        return;
    close_resumption(state);
    if (state->unchanged == state->saved->states.count && match_waits(queue, state, false))
        match_waits(queue, state, true);
    cq_stage_changed(state->stage);
}

static void start(cq_queue *queue, void *data)
{
    resumption *state = data;
    const cq_snapshot *restored = state->stage->restored;
    if (queue != state->stage->queue || restored != state->snapshot || state->saved->resumed)
        return;
    state->saved->resumed = true;
    state->id = cq_current(queue);
    open_resumption(state);
}

static void stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    (void)ending;
    close_resumption(state);
}

cq_task *cq_stage_resume(cq_stage *stage, size_t index, cq_builder *build, void *data)
{
    static const cq_kind kind = {.start = start, .stop = stop, .destroy = free};
    if (!build)
        return cq_invalid_at(CQ_PART, "cq_stage_resume: the builder is NULL");
    if (!stage->restored || index >= stage->restored->trees.count)
        return CQ_PART_SEQ(build(stage->queue, data));
    resumption *state = malloc(sizeof *state);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    *state = (resumption){
        .stage = stage, .snapshot = stage->restored, .saved = &stage->restored->trees.items[index]};
    open_resumption(state);
    cq_task *task = build(stage->queue, data);
    close_resumption(state);
    return cq_wrap_at(CQ_PART, &kind, state, CQ_PART_PAR(task, CQ_PART_CALL(catch_up, state)));
}
