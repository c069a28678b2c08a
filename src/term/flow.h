/* Flow control: how far the screen is behind, measured by status queries sent along with the
 * frames. Buffers in sshd hide the delay from the pty, but the far terminal answers a query only
 * once it has shown all that came before. */
#ifndef CUELINE_TERM_FLOW_H
#define CUELINE_TERM_FLOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FLOW_MOST_QUERIES = 64 };

typedef struct {
    double time;
    uint64_t sent;      /* bytes before it */
    uint64_t in_flight; /* those of them not yet known to have arrived, when it left */
} flow_query;

typedef struct {
    flow_query queries[FLOW_MOST_QUERIES]; /* unanswered, oldest first */
    int count;
    uint64_t sent, queried, arrived;
    uint64_t hurried; /* the end of the last frame that a key let through */
    bool hurry;
    bool answers;    /* the terminal has answered once */
    double lateness; /* seconds of queueing, summed over the answers since the last prompt one */
    double opened, least_delay, window;
} flow;

/* The caller sends the first query at once. */
void flow_open(flow *link, double now);

/* Counts a frame. True if a query is to follow it. */
bool flow_send(flow *link, size_t bytes, double now);

void flow_answer(flow *link, double now);

/* Lets the next frame go at once, since it shows what a key did. Only one such is in flight. */
void flow_hurry(flow *link);

/* When the next frame may go, unless an answer comes sooner. */
double flow_clears_at(const flow *link, double now);

/* The most bytes that a frame should have, so that a key does not wait behind it; 0 for any. */
size_t flow_allowance(const flow *link);

/* Until when answers are worth waiting for, so that none is typed into the shell. */
double flow_last_answer_due(const flow *link);

#endif
