/* The queue as text, for a log or a debugger's prompt: why is it stuck? */
#include "inspect.h"
#include "queue.h"
#include "walk.h"
#include "writer.h"

enum { DEEPEST_INDENT = 40 };

static double to_hundredths(double seconds)
{
    return (double)cq_round_units(seconds * 100) / 100;
}

static const char *state_column(const cq_info *info)
{
    static const char *const endings[] = {"finished ", "skipped  ", "cancelled"};
    if (info->finished)
        return endings[info->ending];
    if (info->paused || (info->started && info->speed == 0))
        return "paused   ";
    return info->started ? "running  " : "waiting  ";
}

static void dump_wait(cq_writer *writer, const cq_task *task, const char *waits_for, double seconds)
{
    if (task->type->still_waiting)
        cq_write(writer, ": %s for %g s", task->type->still_waiting, seconds);
    else if (*waits_for)
        cq_write(writer, ": waits for %s (%g s so far)", waits_for, seconds);
    else if (!cq_first_of(task))
        cq_write(writer, ": running for %g s", seconds);
}

static void dump_task(cq_queue *queue, cq_writer *writer, cq_task *task, size_t depth)
{
    cq_info info = cq_info_of(queue, task);
    cq_description description;
    cq_description_of(queue, task, &description);

    cq_write(writer, "%s ", state_column(&info));
    for (size_t level = 0; level < depth && level < DEEPEST_INDENT; level++)
        cq_write(writer, "  ");
    if (info.name)
        cq_write(writer, "\"%s\" ", info.name);
    cq_write(writer, "%s%s%s", info.kind, *description.text ? " " : "", description.text);
    if (info.pass)
        cq_write(writer, " (pass %lld)", (long long)info.pass);
    if (info.overruled)
        cq_write(writer, " (lost its value to a later tween)");
    if (task->state == CQ_RUNNING)
        dump_wait(writer, task, description.waits_for,
                  to_hundredths(cq_now(queue) - info.started_at));
    if (info.source.file)
        cq_write(writer, ", %s:%d", info.source.file, info.source.line);
    cq_write(writer, "\n");
}

static void dump_trees(cq_queue *queue, cq_writer *writer)
{
    size_t depth = 0;
    for (cq_task *task = cq_first_holder(queue); task;) {
        if (!cq_is_part(task))
            dump_task(queue, writer, task, depth);
        if (cq_first_of(task)) {
            depth += !cq_is_part(task);
            task = cq_first_of(task);
            continue;
        }
        while (!task->next && task->parent) {
            task = task->parent;
            depth -= !cq_is_part(task);
        }
        task = task->next;
    }
}

static void dump_unwanted(const cq_input_state *input, cq_writer *writer)
{
    size_t count = input->unwanted_count;
    for (size_t i = count > CQ_UNWANTED_KEPT ? count - CQ_UNWANTED_KEPT : 0; i < count; i++) {
        const cq_unwanted *note = &input->unwanted[i % CQ_UNWANTED_KEPT];
        char key[CQ_KEY_NAME_SIZE];
        cq_write(writer, "unwanted  %s %s at %g s\n", note->key ? "key" : "signal",
                 note->key ? cq_key_name(note->key, key) : note->signal,
                 to_hundredths(cq_seconds(note->time)));
    }
}

size_t cq_dump(cq_queue *queue, char *text, size_t size)
{
    cq_writer writer = cq_writer_on(text, size);
    cq_write(&writer, "queue at %g s, %llu tree%s\n", to_hundredths(cq_now(queue)),
             (unsigned long long)cq_count(queue), cq_count(queue) == 1 ? "" : "s");
    dump_trees(queue, &writer);
    char value[128];
    const char *name;
    for (size_t i = 0; (name = cq_watched(queue, i, value, sizeof value)); i++)
        cq_write(&writer, "watch     %s = %s\n", name, value);
    dump_unwanted(&queue->input, &writer);
    if (cq_error(queue))
        cq_write(&writer, "error     %s\n", cq_error(queue));
    return writer.length;
}
