/* A ticket is a running task's place on one list: a timer's bucket, the waits, the agenda.
 * Tickets come from a pool, so that a task which is not running pays for none of this. */
#ifndef CUELINE_ENGINE_TICKETS_H
#define CUELINE_ENGINE_TICKETS_H

#include "task.h"

typedef struct {
    uint32_t first, last;
    bool unsorted; /* a ticket was put behind a younger one */
} cq_ticket_list;

typedef struct {
    cq_task *task;
    cq_ticket_list *list; /* NULL while it is on none */
    uint32_t earlier, later;
    uint64_t order; /* of starting, which breaks ties */
    cq_time since;
    cq_time due;    /* a timer's deadline; while unplaced, the time left */
    float fraction; /* what rounding took from `due`, at a speed other than 1 */
    union {
        uint32_t motion;   /* of a tween */
        uint32_t asked_in; /* of a polled task: the epoch */
    };
    uint32_t next_in_bucket; /* the next tween in the same bucket of targets */
    uint32_t next_of_tween;  /* the ticket of the same tween's next motion */
} cq_ticket;

/* Ticket 0 is none. The array moves when it grows: hold no pointer across a callback. */
typedef struct {
    cq_ticket *all; /* within `memory`, so that each ticket is one cache line */
    void *memory;
    size_t capacity;
    uint32_t used, free;
    uint64_t issued;
} cq_tickets;

bool cq_tickets_reserve(cq_tickets *tickets, size_t count);

/* Oldest first. Costs nothing unless the list is unsorted. */
void cq_tickets_sort(cq_tickets *tickets, cq_ticket_list *list);

/* Moves all of `from`, in order, to a list that is empty. */
void cq_tickets_move_all(cq_tickets *tickets, cq_ticket_list *to, cq_ticket_list *from);

/* Cannot fail: a queue reserves what a tree can use when it adopts it. */
static CQ_HOT uint32_t cq_ticket_issue(cq_tickets *tickets, cq_task *task, cq_time now)
{
    uint32_t index = tickets->free;
    if (index)
        tickets->free = tickets->all[index].later;
    else
        index = ++tickets->used;
    cq_ticket *ticket = &tickets->all[index];
    ticket->task = task;
    ticket->list = NULL;
    ticket->order = ++tickets->issued;
    ticket->since = now;
    ticket->motion = 0; /* any number will do to prefetch by */
    return index;
}

static CQ_HOT void cq_ticket_unlink(cq_ticket *all, const cq_ticket *ticket)
{
    uint32_t earlier = ticket->earlier, later = ticket->later;
    if (earlier)
        all[earlier].later = later;
    else
        ticket->list->first = later;
    if (later)
        all[later].earlier = earlier;
    else
        ticket->list->last = earlier;
}

static inline void cq_ticket_unlist(cq_tickets *tickets, uint32_t index)
{
    cq_ticket *ticket = &tickets->all[index];
    if (ticket->list)
        cq_ticket_unlink(tickets->all, ticket);
    ticket->list = NULL;
}

static CQ_HOT void cq_ticket_return(cq_tickets *tickets, uint32_t index)
{
    cq_ticket *ticket = &tickets->all[index];
    if (ticket->list)
        cq_ticket_unlink(tickets->all, ticket);
    ticket->list = NULL;
    ticket->later = tickets->free;
    tickets->free = index;
}

/* Both take a ticket that is on no list. */
static CQ_HOT void cq_tickets_append(cq_tickets *tickets, cq_ticket_list *list, uint32_t index)
{
    cq_ticket *ticket = &tickets->all[index];
    ticket->list = list;
    ticket->earlier = list->last;
    ticket->later = 0;
    if (list->last) {
        cq_ticket *last = &tickets->all[list->last];
        last->later = index;
        if (last->order > ticket->order)
            list->unsorted = true;
    } else {
        list->first = index;
        list->unsorted = false;
    }
    list->last = index;
}

static inline void cq_tickets_prepend(cq_tickets *tickets, cq_ticket_list *list, uint32_t index)
{
    cq_ticket *ticket = &tickets->all[index];
    ticket->list = list;
    ticket->earlier = 0;
    ticket->later = list->first;
    *(list->first ? &tickets->all[list->first].earlier : &list->last) = index;
    list->first = index;
}

static inline void cq_tickets_move(cq_tickets *tickets, cq_ticket_list *list, uint32_t index)
{
    cq_ticket_unlist(tickets, index);
    cq_tickets_append(tickets, list, index);
}

#endif
