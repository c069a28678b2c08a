/* Tasks that are asked once an update, oldest first. */
#include "queue.h"

void cq_poll_place(cq_queue *queue, cq_task *task)
{
    cq_ticket_list *list = &cq_clock_of(queue, task)->untimed;
    if (!task->clock) {
        if (task->flags & CQ_UNDER_PAUSE)
            return;
        bool asked = queue->updating && cq_ticket_of(queue, task)->asked_in == queue->epoch;
        list = &queue->polled[queue->to_ask ^ asked];
    }
    cq_tickets_append(&queue->tickets, list, task->ticket);
}

void cq_poll_start(cq_queue *queue, cq_task *task, uint32_t asked_in)
{
    cq_ticket_give(queue, task)->asked_in = asked_in;
    task->type->place(queue, task);
}

/* A task that starts meanwhile is also asked, unless a loop's earlier pass asked it in this update.
 */
void cq_poll_all(cq_queue *queue)
{
    cq_ticket_list *to_ask = &queue->polled[queue->to_ask];
    cq_ticket_list *asked = &queue->polled[queue->to_ask ^ 1];
    while (to_ask->first) {
        cq_tickets_sort(&queue->tickets, to_ask);
        cq_task *task = queue->tickets.all[to_ask->first].task;
        cq_ticket_of(queue, task)->asked_in = queue->epoch;
        cq_tickets_move(&queue->tickets, asked, task->ticket);
        cq_settle(queue, task->type->poll(queue, task));
        cq_run_timers(queue, queue->clock.now);
    }
    queue->to_ask ^= 1;
}
