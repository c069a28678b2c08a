/* How far the viewer's screen is behind, measured by status queries sent along with the frames.
 * Buffers in sshd hide a backlog from the pty, but the far terminal answers a query only once it
 * has shown all that came before. */
#ifndef CUELINE_TERM_BACKLOG_H
#define CUELINE_TERM_BACKLOG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BACKLOG_MOST_QUERIES = 64 };

typedef struct {
    double time;
    uint64_t sent;      /* bytes before it */
    uint64_t in_flight; /* those of them not yet known to have arrived, when it left */
} backlog_query;

typedef struct {
    backlog_query queries[BACKLOG_MOST_QUERIES]; /* unanswered, oldest first */
    int count;
    uint64_t sent, queried, arrived;
    uint64_t hurried; /* the end of the last frame that a key let through */
    bool hurry;
    bool answers;    /* the terminal has answered once */
    double lateness; /* seconds of queueing, summed over the answers since the last prompt one */
    double opened, least_delay, window;
} backlog;

/* The caller sends the first query at once. */
void backlog_open(backlog *link, double now);

/* Counts a frame. True if a query is to follow it. */
bool backlog_send(backlog *link, size_t bytes, double now);

void backlog_answer(backlog *link, double now);

/* Lets the next frame jump the wait, since it shows what a key did; one such at a time. */
void backlog_hurry(backlog *link);

/* When the next frame may go, unless an answer comes sooner. */
double backlog_clears_at(const backlog *link, double now);

/* The most bytes that a frame should have, so that a key does not wait behind it; 0 for any. */
size_t backlog_allowance(const backlog *link);

/* Until when answers are worth waiting for, so that none is typed into the shell. */
double backlog_settles_at(const backlog *link);

#endif
