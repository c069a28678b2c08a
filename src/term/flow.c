/* Keeps in flight about what the link carries in one round trip, and no more. */
#include "flow.h"

#include <math.h>
#include <string.h>

enum { BYTES_A_QUERY = 256, LEAST_WINDOW = 512, MOST_WINDOW = 1 << 20 };

/* Seconds of queueing that are allowed, to keep the link busy. */
static const double slack = 0.1;

/* Until the first answer, output is paced for a slow link; after this long none is expected. */
static const double first_answer_seconds = 0.8, cautious_bytes_a_second = 4000;

static const double slow_link_lateness = 0.6;
static const double lost_answer_seconds = 5;

static void note_query(flow *link, double now)
{
    link->queries[link->count++] = (flow_query){now, link->sent, link->sent - link->arrived};
    link->queried = link->sent;
}

void flow_open(flow *link, double now)
{
    *link = (flow){.opened = now, .least_delay = INFINITY, .window = 2 * LEAST_WINDOW};
    note_query(link, now);
}

bool flow_send(flow *link, size_t bytes, double now)
{
    if (link->answers && link->count && now >= link->queries[0].time + lost_answer_seconds) {
        link->count = 0;
        link->arrived = link->sent;
        link->window = LEAST_WINDOW;
    }
    link->sent += bytes;
    if (link->hurry)
        link->hurried = link->sent;
    link->hurry = false;
    if (!link->answers || link->sent - link->queried < BYTES_A_QUERY ||
        link->count == FLOW_MOST_QUERIES)
        return false;
    note_query(link, now);
    return true;
}

void flow_answer(flow *link, double now)
{
    if (!link->count)
        return;
    flow_query query = link->queries[0];
    link->count--;
    memmove(link->queries, link->queries + 1, (size_t)link->count * sizeof query);
    link->arrived = query.sent;
    link->answers = true;

    /* A query with little before it measures the bare link, which may have changed. */
    double delay = fmax(now - query.time, 1e-4);
    if (delay < link->least_delay || query.in_flight < LEAST_WINDOW)
        link->least_delay = delay;
    double queued = delay - link->least_delay;
    if (query.in_flight >= LEAST_WINDOW)
        link->lateness = queued > slack / 3 ? link->lateness + queued : 0;
    double carried = (double)query.in_flight * (link->least_delay + slack) / delay;
    if (queued <= slack)
        carried = fmax(carried, link->window);
    link->window = fmax(LEAST_WINDOW, fmin(carried, fmin(2 * link->window, MOST_WINDOW)));
}

void flow_hurry(flow *link)
{
    link->hurry = link->arrived >= link->hurried || link->count == 0;
}

double flow_clears_at(const flow *link, double now)
{
    if (!link->count || link->hurry)
        return now;
    double in_flight = (double)(link->sent - link->arrived);
    if (!link->answers)
        return link->opened +
               fmin((in_flight - link->window) / cautious_bytes_a_second, first_answer_seconds);
    double oldest = link->queries[0].time;
    bool late = now > oldest + link->least_delay + 1.5 * slack;
    bool full = in_flight >= link->window || link->count == FLOW_MOST_QUERIES;
    return late || full ? oldest + lost_answer_seconds : now;
}

size_t flow_allowance(const flow *link)
{
    return link->lateness < slow_link_lateness ? 0 : (size_t)fmax(link->window / 3, LEAST_WINDOW);
}

double flow_last_answer_due(const flow *link)
{
    if (!link->count)
        return 0;
    if (!link->answers)
        return link->opened + first_answer_seconds;
    return link->queries[0].time + lost_answer_seconds;
}
