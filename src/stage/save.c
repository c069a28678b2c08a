/* cq_stage_save: takes a snapshot of a stage and of its running tasks. */
#include "box.h"
#include "snapshot.h"
#include "values.h"

#include <cueline/inspect.h>

/* They serve only to tell a gone object from a misspelt one, and must not grow with the play. */
enum { MOST_FORMER_NAMES = 1000 };

typedef struct {
    cq_stage *stage;
    cq_snapshot snapshot;
    cq_object_number *numbers; /* by slot */
    void **tasks;              /* the stage's running tasks, in order of ID */
} saver;

/* Gives a list room for that many items. False if memory has run out. */
#define MAKE_ROOM(save, list, most)                                                                \
    ((list).items = cq_snapshot_alloc(&(save)->snapshot, most, sizeof *(list).items),              \
     !(save)->snapshot.out_of_memory)

static cq_object_number number_of(const saver *save, cq_object object)
{
    return !object.stage                        ? CQ_NO_OBJECT
           : cq_is_missing(save->stage, object) ? CQ_GONE_OBJECT
                                                : save->numbers[object.slot];
}

static void save_values(saver *save, const cq_table *table, cq_saved_values *values)
{
    if (!MAKE_ROOM(save, *values, table->entries.count))
        return;
    for (const cq_link *link = table->entries.oldest; link; link = link->newer) {
        const cq_entry *entry = link->item;
        values->items[values->count++] = (cq_saved_value){entry->name, entry->value};
    }
}

static cq_saved_style saved_style(const saver *save, const cq_box_style *style)
{
    return (cq_saved_style){{.color = style->color,
                             .portrait = style->portrait,
                             .speed = style->speed,
                             .place = style->place,
                             .seconds = style->seconds,
                             .pose = style->pose},
                            number_of(save, style->over),
                            {0}};
}

/* ---- Objects ---- */

static void save_object(saver *save, const cq_object_state *object)
{
    const cq_queue *queue = save->stage->queue;
    cq_art_source art = object->picture ? object->picture->made_from : (cq_art_source){0};
    size_t index = save->snapshot.objects.count++;
    cq_saved_object *saved = &save->snapshot.objects.items[index];
    save->numbers[object->self.slot] = CQ_FIRST_OBJECT + index;
    *saved = (cq_saved_object){
        .options = {.text = art.text,
                    .file = art.file,
                    .font = art.font,
                    .markup = art.markup,
                    .live = art.live,
                    .name = object->name ? object->name->name : NULL,
                    .x = cq_object_x(object->self),
                    .y = cq_object_y(object->self),
                    .z = object->layer.z,
                    .fg = object->pen.fg,
                    .bg = object->pen.bg,
                    .style = object->pen.style,
                    .gradient = object->gradient,
                    .solid = object->solid,
                    .parallax = object->parallax,
                    .columns = object->columns,
                    .rows = object->rows,
                    .anchor = object->anchor,
                    .keep = object->keep,
                    .pose = object->poser.pose ? object->poser.pose->name : NULL,
                    .flip = object->flipped,
                    .backdrop = object->backdrop},
        .progress = cq_poser_progress(&object->poser),
        .parent = object->parent ? number_of(save, object->parent->self) : CQ_NO_OBJECT,
        .serial = object->layer.serial,
        .tinted_from = object->tinted_from,
        .tint = cq_value(queue, &object->tint),
        .transition = object->transition};
    saved->transition.shown = cq_value(queue, &object->transition.shown);
    if (object->picture)
        save_values(save, &object->picture->values, &saved->values);
}

static void save_objects(saver *save)
{
    cq_stage *stage = save->stage;
    if (!MAKE_ROOM(save, save->snapshot.objects, stage->object_layers.count))
        return;
    cq_layers_sort(stage);
    for (const cq_link *link = stage->object_layers.oldest; link; link = link->newer) {
        const cq_object_state *root = link->item;
        for (const cq_object_state *object = root; object && !root->parent;
             object = cq_object_next_descendant(object, root))
            save_object(save, object);
    }
}

/* The newest, oldest first. */
static void save_former_names(saver *save)
{
    cq_saved_values *names = &save->snapshot.former_names;
    if (!MAKE_ROOM(save, *names, MOST_FORMER_NAMES))
        return;
    names->items += MOST_FORMER_NAMES;
    for (const cq_link *link = save->stage->object_names.entries.newest;
         link && names->count < MOST_FORMER_NAMES; link = link->older) {
        const cq_entry *entry = link->item;
        const cq_chain *namesakes = entry->value;
        if (namesakes && !namesakes->count) {
            (--names->items)->name = entry->name;
            names->count++;
        }
    }
}

/* ---- Tasks ---- */

static cq_info info_of(const cq_stage *stage, cq_id id)
{
    cq_info info = {.size = sizeof info};
    cq_inspect(stage->queue, id, &info);
    return info;
}

/* Whether its tween still moves its target, with no later one having taken that over. */
static bool is_in_control(const cq_stage_task *task)
{
    cq_queue *queue = task->stage->queue;
    for (cq_id id = task->id; task->target && id.bits; id = cq_next_running(queue, task->id, id)) {
        cq_info info = info_of(task->stage, id);
        if (info.order && info.borrowed == task->target)
            return !info.overruled;
    }
    return false;
}

/* Puts the value that a task moves at its end, so that it is whole if the task never resumes. */
static void land(saver *save, const cq_stage_task *task)
{
    const cq_stage *stage = save->stage;
    cq_snapshot *all = &save->snapshot;
    const cq_object_state *object = cq_object_state_of(task->object);
    if (task->target == stage->camera.xy) {
        memcpy(all->camera.xy, task->to, sizeof task->to);
    } else if (task->target == &stage->camera.follow_amount) {
        all->camera.follow_amount = task->to[0];
    } else if (task->target == &stage->cover.shown) {
        all->cover.shown = task->to[0];
    } else if (object) {
        cq_saved_object *saved =
            &all->objects.items[number_of(save, task->object) - CQ_FIRST_OBJECT];
        if (task->target == object->xy) {
            saved->options.x = task->to[0];
            saved->options.y = task->to[1];
        } else {
            *(task->target == &object->tint ? &saved->tint : &saved->transition.shown) =
                task->to[0];
        }
    }
}

static void save_task(saver *save, const cq_stage_task *task, cq_task_state *state)
{
    *state = (cq_task_state){.kind = task->type->kind.name,
                             .signature = task->signature,
                             .serial = task->serial,
                             .object = number_of(save, task->object),
                             .overruled = task->target && !is_in_control(task),
                             .from = {task->from[0], task->from[1]}};
    if (task->type->save)
        task->type->save(task, state);
    if (!state->is_box)
        return;
    const cq_box *box = (const cq_box *)task;
    state->box.signature = box->signature;
    state->box.serial = box->prompt.serial - save->stage->earlier_serials;
    state->box.style = saved_style(save, &box->style);
    state->box.style.progress = cq_poser_progress(&box->poser);
    save_values(save, &box->values, &state->box.values);
}

static int by_id(const void *first, const void *second)
{
    const cq_stage_task *a = *(void *const *)first;
    const cq_stage_task *b = *(void *const *)second;
    return (a->id.bits > b->id.bits) - (a->id.bits < b->id.bits);
}

/* NULL unless it is a stage task with something to save. */
static const cq_stage_task *task_with_id(const saver *save, cq_id id)
{
    const void *key = &(cq_stage_task){.id = id};
    void **found = bsearch(&key, save->tasks, save->stage->tasks.count, sizeof *found, by_id);
    const cq_stage_task *task = found ? *found : NULL;
    return task && task->signature ? task : NULL;
}

static void save_tree(saver *save, cq_id top, cq_saved_tree *tree)
{
    cq_queue *queue = save->stage->queue;
    size_t states = 0;
    size_t running = 0;
    if (!cq_started(queue, top) || cq_finished(queue, top))
        return;
    for (cq_id id = top; id.bits; id = cq_next_running(queue, top, id), running++)
        states += task_with_id(save, id) != NULL;
    if (!MAKE_ROOM(save, tree->states, states) || !MAKE_ROOM(save, tree->waits, running))
        return;
    for (cq_id id = top; id.bits; id = cq_next_running(queue, top, id)) {
        const cq_stage_task *task = task_with_id(save, id);
        cq_info info = info_of(save->stage, id);
        if (task)
            save_task(save, task, &tree->states.items[tree->states.count++]);
        if (info.order)
            tree->waits.items[tree->waits.count++] =
                (cq_saved_wait){info.order, info.duration, info.elapsed};
    }
}

static void save_trees(saver *save, const cq_id *ids, size_t count)
{
    cq_snapshot *all = &save->snapshot;
    size_t running = 0;
    save->tasks = cq_snapshot_alloc(all, save->stage->tasks.count + 1, sizeof *save->tasks);
    if (!MAKE_ROOM(save, all->trees, count))
        return;
    for (const cq_link *link = save->stage->tasks.oldest; link; link = link->newer) {
        save->tasks[running++] = link->item;
        if (is_in_control(link->item))
            land(save, link->item);
    }
    qsort(save->tasks, running, sizeof *save->tasks, by_id);
    for (; all->trees.count < count; all->trees.count++)
        save_tree(save, ids[all->trees.count], &all->trees.items[all->trees.count]);
}

/* ---- The stage ---- */

static void save_view(saver *save)
{
    const cq_stage *stage = save->stage;
    cq_snapshot *all = &save->snapshot;
    all->camera = stage->camera;
    for (int axis = 0; axis < 2; axis++)
        all->camera.xy[axis] = cq_value(stage->queue, &stage->camera.xy[axis]);
    all->followed = number_of(save, stage->camera.followed);
    all->last_moved = number_of(save, stage->last_moved);
    all->cover = stage->cover;
    all->cover_color = stage->cover_color;
    all->has_focus = stage->has_focus;
    all->focus_x = stage->focus_x;
    all->focus_y = stage->focus_y;
    all->has_used_bottom_box = stage->has_used_bottom_box;
}

static void save_dialogue(saver *save)
{
    const cq_stage *stage = save->stage;
    cq_snapshot *all = &save->snapshot;
    if (!MAKE_ROOM(save, all->speakers, stage->speakers.entries.count) ||
        !MAKE_ROOM(save, all->backlog, stage->backlog.count))
        return;
    for (const cq_link *link = stage->speakers.entries.oldest; link; link = link->newer) {
        const cq_entry *entry = link->item;
        if (entry->value)
            all->speakers.items[all->speakers.count++] =
                (cq_saved_speaker){entry->name, saved_style(save, entry->value)};
    }
    for (; all->backlog.count < stage->backlog.count; all->backlog.count++)
        all->backlog.items[all->backlog.count] = *cq_stage_backlog(stage, all->backlog.count);
}

size_t cq_stage_save(cq_stage *stage, const cq_id *tasks, size_t count, char *text, size_t size)
{
    saver save = {.stage = stage,
                  .snapshot = {.columns = stage->columns,
                               .rows = stage->rows,
                               .seed = stage->seed,
                               .draws = stage->draws,
                               .serials = stage->serials,
                               .task_serials = stage->task_serials}};
    save.numbers =
        cq_snapshot_alloc(&save.snapshot, stage->objects.count + 1, sizeof *save.numbers);
    save_objects(&save);
    if (!save.snapshot.out_of_memory) {
        save_values(&save, &stage->variables, &save.snapshot.variables);
        save_former_names(&save);
        save_view(&save);
        save_dialogue(&save);
        cq_stage_music(stage, &save.snapshot.music);
        save_trees(&save, tasks, count);
    }
    if (size)
        text[0] = '\0';
    size_t length = save.snapshot.out_of_memory ? 0 : cq_snapshot_write(&save.snapshot, text, size);
    cq_snapshot_release(&save.snapshot);
    return length;
}
