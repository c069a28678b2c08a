/* Presses and signals: kept in order, then handed to the waits that are running. */
#include <string.h>

#include "queue.h"
#include "writer.h"

/* In a mailbox, each is its key (0 for a signal) and then the signal's name, terminated. */
static void post(cq_queue *queue, int key, const char *signal)
{
    cq_mailbox *mailbox =
        queue->updating || queue->depth ? &queue->input.sent : &queue->input.posted;
    size_t name_size = strlen(signal) + 1;
    size_t length = mailbox->length + sizeof key + name_size;
    char *bytes = cq_grown(mailbox->bytes, &mailbox->capacity, length, 1);
    if (!bytes) {
        cq_fail_memory(queue);
        return;
    }
    memcpy(bytes + mailbox->length, &key, sizeof key);
    memcpy(bytes + mailbox->length + sizeof key, signal, name_size);
    mailbox->bytes = bytes;
    mailbox->length = length;
}

void cq_press(cq_queue *queue, int key)
{
    if (!cq_is_key(key))
        cq_fail_call(queue, "cq_press", "that is no key");
    else if (cq_may_change(queue, "cq_press"))
        post(queue, key, "");
}

void cq_signal(cq_queue *queue, const char *name)
{
    if (!name)
        cq_fail_call(queue, "cq_signal", "the name is null");
    else if (cq_may_change(queue, "cq_signal"))
        post(queue, 0, name);
}

int cq_last_key(const cq_queue *queue)
{
    return queue->input.last_key;
}

static void announce_input(cq_queue *queue, int key, const char *signal, cq_task *receiver)
{
    cq_event event = {.type = CQ_EVENT_INPUT, .key = key, .text = key ? NULL : signal};
    cq_announce(queue, event, receiver, NULL);
}

static bool wake_waits(cq_queue *queue, cq_ticket_list *waits, int key, const char *signal)
{
    bool used = false;
    cq_tickets_sort(&queue->tickets, waits);
    for (uint32_t index = waits->first; index;) {
        cq_task *task = queue->tickets.all[index].task;
        index = queue->tickets.all[index].later;
        if (!cq_wait_wants(task, key, signal))
            continue;
        used = true;
        task->flags |= CQ_USED_INPUT;
        cq_schedule(queue, &cq_clock_of(queue, task)->agenda, task);
        announce_input(queue, key, signal, task);
    }
    return used;
}

static void note_unwanted(cq_queue *queue, int key, const char *signal)
{
    cq_input_state *input = &queue->input;
    cq_unwanted *note = &input->unwanted[input->unwanted_count++ % CQ_UNWANTED_KEPT];
    note->time = queue->clock.now;
    note->key = key;
    CQ_WRITE_INTO(note->signal, "%s", signal);
    announce_input(queue, key, signal, NULL);
}

void cq_input_deliver(cq_queue *queue, cq_mailbox *mailbox)
{
    int key;
    memcpy(&key, mailbox->bytes + mailbox->read, sizeof key);
    const char *signal = mailbox->bytes + mailbox->read + sizeof key;
    if (key)
        queue->input.last_key = key;

    bool used = wake_waits(queue, cq_waits_for(queue, key, signal), key, signal);
    for (unsigned depth = 1; depth <= queue->depth; depth++)
        used |= wake_waits(queue, &queue->clocks[depth]->untimed, key, signal);
    if (!used)
        note_unwanted(queue, key, signal);

    mailbox->read += sizeof key + strlen(signal) + 1;
    if (mailbox->read == mailbox->length)
        mailbox->read = mailbox->length = 0;
}
