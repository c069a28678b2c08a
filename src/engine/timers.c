/* A task's timer at any speed. What rounding takes from one deadline is carried into the next,
 * so a sequence does not drift however it is sped up. */
#include "queue.h"
#include "writer.h"

static void store_units(cq_ticket *ticket, double units)
{
    if (units >= (double)CQ_END_OF_TIME / 2)
        units = (double)CQ_END_OF_TIME / 2;
    ticket->due = units > 0 ? cq_round_units(units) : 0;
    ticket->fraction = (float)(units - (double)ticket->due);
}

void cq_timer_place(cq_queue *queue, cq_task *task)
{
    double pace = cq_pace_of(task);
    cq_clock *clock = cq_clock_of(queue, task);
    cq_ticket *ticket = cq_ticket_of(queue, task);
    if (pace != 1) {
        if (pace == 0)
            return;
        store_units(ticket, ((double)ticket->due + ticket->fraction) / pace + clock->fraction);
    }
    /* A skip's clock could overflow, so later deadlines are clamped to the largest time. */
    ticket->due =
        ticket->due < INT64_MAX - 1 - clock->now ? ticket->due + clock->now : INT64_MAX - 1;
    cq_heap_add(&clock->timers, &queue->tickets, task->ticket);
}

void cq_timer_start_at_any_pace(cq_queue *queue, cq_task *task, cq_time duration)
{
    cq_ticket *ticket = cq_ticket_give(queue, task);
    ticket->due = duration;
    ticket->fraction = 0;
    cq_timer_place(queue, task);
}

double cq_timer_units_left(const cq_queue *queue, const cq_task *task)
{
    const cq_clock *clock = cq_clock_of(queue, task);
    const cq_ticket *ticket = cq_ticket_of(queue, task);
    if (!ticket->list)
        return (double)ticket->due + ticket->fraction;
    return ((double)(ticket->due - clock->now) + ticket->fraction - clock->fraction) *
           cq_pace_of(task);
}

void cq_timer_unplace(cq_queue *queue, cq_task *task)
{
    cq_ticket *ticket = cq_ticket_of(queue, task);
    if (ticket->list && cq_pace_of(task) == 1)
        ticket->due -= cq_clock_of(queue, task)->now;
    else if (ticket->list)
        store_units(ticket, cq_timer_units_left(queue, task));
}

void cq_timer_describe(cq_queue *queue, cq_task *task, cq_time duration,
                       cq_description *description)
{
    if (task->state != CQ_RUNNING)
        return;
    description->progress = 0;
    if (!duration)
        return;
    double left = task->ticket ? cq_timer_units_left(queue, task) : (double)duration;
    left = left < 0 ? 0 : left < (double)duration ? left : (double)duration;
    description->progress = 1 - left / (double)duration;
    double hundredths = (double)cq_round_units(left / CQ_UNITS_A_SECOND * 100);
    CQ_WRITE_INTO(description->waits_for, "%g s more", hundredths / 100);
}
