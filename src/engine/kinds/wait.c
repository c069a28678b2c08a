/* cq_key and cq_wait: finish on a press or a signal. */
#include <string.h>

#include "../queue.h"
#include "../walk.h"
#include "../writer.h"

typedef struct {
    cq_task task;
    int key; /* 0 for a signal */
    char signal[];
} wait_task;

cq_ticket_list *cq_waits_for(cq_queue *queue, int key, const char *signal)
{
    return key ? &queue->input.keys : &queue->input.signals[cq_name_hash(signal) % CQ_SIGNAL_LISTS];
}

static void wait_place(cq_queue *queue, cq_task *task)
{
    const wait_task *wait = (wait_task *)task;
    if (task->clock)
        cq_tickets_append(&queue->tickets, &cq_clock_of(queue, task)->untimed, task->ticket);
    else if (!(task->flags & CQ_UNDER_PAUSE))
        cq_tickets_append(&queue->tickets, cq_waits_for(queue, wait->key, wait->signal),
                          task->ticket);
}

static cq_task *wait_start(cq_queue *queue, cq_task *task)
{
    cq_ticket_give(queue, task);
    wait_place(queue, task);
    return NULL;
}

static void wait_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    const wait_task *wait = (wait_task *)task;
    char key[CQ_KEY_NAME_SIZE];
    CQ_WRITE_INTO(description->text, "%s", wait->key ? cq_key_name(wait->key, key) : wait->signal);
    if (wait->key == CQ_ANY_KEY)
        CQ_WRITE_INTO(description->waits_for, "any key");
    else
        CQ_WRITE_INTO(description->waits_for, "%s %s", wait->key ? "key" : "signal",
                      description->text);
}

static const cq_type key_type = {
    .name = "key",
    .traits = CQ_TRAIT_KEY,
    .still_waiting = "not pressed",
    .starts_quietly = true,
    .start = wait_start,
    .resume = cq_complete,
    .place = wait_place,
    .describe = wait_describe,
};

static const cq_type signal_type = {
    .name = "wait",
    .traits = CQ_TRAIT_SIGNAL,
    .still_waiting = "not sent",
    .starts_quietly = true,
    .start = wait_start,
    .resume = cq_complete,
    .place = wait_place,
    .describe = wait_describe,
};

bool cq_wait_wants(const cq_task *task, int key, const char *signal)
{
    const wait_task *wait = (const wait_task *)task;
    if (key)
        return task->type == &key_type && (wait->key == key || wait->key == CQ_ANY_KEY);
    return task->type == &signal_type && strcmp(wait->signal, signal) == 0;
}

static bool is_private(const wait_task *wait)
{
    return cq_is_part(&wait->task) && strncmp(wait->signal, "cq_", 3) == 0;
}

size_t cq_awaited_input(cq_queue *queue, cq_awaited *awaited, size_t capacity)
{
    size_t count = 0;
    for (int number = -1; number < CQ_SIGNAL_LISTS; number++) {
        cq_ticket_list *list = number < 0 ? &queue->input.keys : &queue->input.signals[number];
        if (list->unsorted && !queue->observing) /* an observer may have interrupted a delivery */
            cq_tickets_sort(&queue->tickets, list);
        for (uint32_t index = list->first; index; index = queue->tickets.all[index].later) {
            wait_task *wait = (wait_task *)queue->tickets.all[index].task;
            if (is_private(wait))
                continue;
            if (count < capacity)
                awaited[count] = (cq_awaited){cq_id_of(queue, cq_shown_as(&wait->task)), wait->key,
                                              wait->key ? NULL : wait->signal};
            count++;
        }
    }
    return count;
}

static cq_task *wait_new(cq_source source, int key, const char *signal)
{
    size_t size = strlen(signal) + 1;
    wait_task *wait = cq_task_new(key ? &key_type : &signal_type, sizeof *wait + size, source);
    if (!wait)
        return cq_out_of_memory();
    wait->key = key;
    memcpy(wait->signal, signal, size);
    return &wait->task;
}

cq_task *cq_key_at(cq_source source, int key)
{
    if (key != CQ_ANY_KEY && !cq_is_key(key))
        return cq_refused(source, "cq_key", "that is no key");
    return wait_new(source, key, "");
}

cq_task *cq_wait_at(cq_source source, const char *name)
{
    return name ? wait_new(source, 0, name) : cq_refused(source, "cq_wait", "the name is null");
}
