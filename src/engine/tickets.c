/* Growing the pool of tickets, and sorting a list of them. */
#include "tickets.h"

bool cq_tickets_reserve(cq_tickets *tickets, size_t count)
{
    enum { CACHE_LINE = 64, SPARE = 3 }; /* ticket 0, and room to align */
    if (count + SPARE <= tickets->capacity)
        return true;
    char *memory = cq_grown(NULL, &tickets->capacity, count + SPARE, sizeof(cq_ticket));
    if (!memory)
        return false;
    cq_ticket *all = (cq_ticket *)(memory + -(uintptr_t)memory % CACHE_LINE);
    if (tickets->used)
        memcpy(all + 1, tickets->all + 1, tickets->used * sizeof *all);
    CQ_FREE(tickets->memory);
    tickets->memory = memory;
    tickets->all = all;
    return true;
}

void cq_tickets_move_all(cq_tickets *tickets, cq_ticket_list *to, cq_ticket_list *from)
{
    cq_ticket *all = tickets->all;
    for (uint32_t index = from->first; index; index = all[index].later)
        all[index].list = to;
    *to = *from;
    *from = (cq_ticket_list){0};
}

/* Of two sorted chains, linked by `later` alone. */
static uint32_t merged(cq_ticket *all, uint32_t left, uint32_t right)
{
    uint32_t first = 0, *end = &first;
    while (left && right) {
        uint32_t *older = all[left].order < all[right].order ? &left : &right;
        *end = *older;
        end = &all[*older].later;
        *older = *end;
    }
    *end = left ? left : right;
    return first;
}

void cq_tickets_sort(cq_tickets *tickets, cq_ticket_list *list)
{
    if (!list->unsorted)
        return;
    enum { RANKS = 33 };
    uint32_t chains[RANKS] = {0}; /* of 2 to the power of their rank tickets, or none */
    cq_ticket *all = tickets->all;
    for (uint32_t index = list->first; index;) {
        uint32_t chain = index;
        index = all[chain].later;
        all[chain].later = 0;
        int rank = 0;
        for (; chains[rank]; rank++) {
            chain = merged(all, chains[rank], chain);
            chains[rank] = 0;
        }
        chains[rank] = chain;
    }
    uint32_t sorted = 0;
    for (int rank = 0; rank < RANKS; rank++)
        sorted = merged(all, chains[rank], sorted);

    *list = (cq_ticket_list){0};
    while (sorted) {
        uint32_t index = sorted;
        sorted = all[index].later;
        cq_tickets_append(tickets, list, index);
    }
}
