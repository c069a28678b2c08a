/* Presses and signals: kept in order, then handed to the waits that are running. */
#include <string.h>

#include "queue.h"
#include "writer.h"

/* In a mailbox, each is followed by the signal's name and its terminator. */
typedef struct {
    int key; /* 0 for a signal */
    bool used;
} letter;

static void post(cq_queue *queue, int key, const char *signal)
{
    cq_mailbox *mailbox = cq_open_mailbox(queue);
    size_t name_size = strlen(signal) + 1;
    size_t length = mailbox->length + sizeof(letter) + name_size;
    char *bytes = cq_grown(mailbox->bytes, &mailbox->capacity, length, 1);
    if (!bytes) {
        cq_fail_memory(queue);
        return;
    }
    memcpy(bytes + mailbox->length, &(letter){.key = key}, sizeof(letter));
    memcpy(bytes + mailbox->length + sizeof(letter), signal, name_size);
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

static bool wake_waits(cq_queue *queue, cq_list *waits, int key, const char *signal)
{
    bool used = false;
    cq_list_sort(&queue->tickets, waits);
    for (uint32_t index = waits->first; index;) {
        cq_task *task = queue->tickets.all[index].task;
        index = queue->tickets.all[index].later;
        if (!cq_wait_wants(task, key, signal))
            continue;
        used = true;
        task->flags |= CQ_FED;
        cq_schedule(queue, &queue->top->agenda, task);
        announce_input(queue, key, signal, task);
    }
    return used;
}

static void note_unwanted(cq_queue *queue, int key, const char *signal)
{
    cq_input *input = &queue->input;
    cq_unwanted *note = &input->unwanted[input->unwanted_count++ % CQ_UNWANTED_KEPT];
    note->time = queue->clock.now;
    note->key = key;
    CQ_WRITE_INTO(note->signal, "%s", signal);
    announce_input(queue, key, signal, NULL);
}

/* Delivers the letter at `*offset` to the top clock's waits, and moves past it. */
static void deliver_letter(cq_queue *queue, cq_mailbox *mailbox, size_t *offset)
{
    letter head;
    char *bytes = mailbox->bytes + *offset;
    const char *signal = bytes + sizeof head;
    memcpy(&head, bytes, sizeof head);
    *offset += sizeof head + strlen(signal) + 1;
    if (head.key)
        queue->input.last_key = head.key;

    cq_list *waits = queue->depth ? &queue->top->holding : cq_waits_for(queue, head.key, signal);
    head.used |= wake_waits(queue, waits, head.key, signal);
    if (queue->depth)
        memcpy(bytes, &head, sizeof head); /* the clocks below are yet to read it */
    else if (!head.used)
        note_unwanted(queue, head.key, signal);
}

bool cq_input_deliver(cq_queue *queue, cq_mailbox *mailbox)
{
    if (mailbox->read == mailbox->length)
        return false;
    deliver_letter(queue, mailbox, &mailbox->read);
    if (mailbox->read == mailbox->length)
        mailbox->read = mailbox->length = 0;
    return true;
}

bool cq_input_deliver_in_skip(cq_queue *queue)
{
    cq_mailbox *mailbox = cq_open_mailbox(queue);
    if (queue->top->input_seen == mailbox->length)
        return false;
    deliver_letter(queue, mailbox, &queue->top->input_seen);
    return true;
}
