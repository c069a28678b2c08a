/* The process's signals while it has a terminal, and job control. */
#ifndef CUELINE_TERM_SIGNALS_H
#define CUELINE_TERM_SIGNALS_H

#include <stdbool.h>

/* Starts catching signals. `before_death` runs in the handler of a fatal one, so it must be
 * signal-safe. Returns a descriptor that turns readable when there is news, or -1. */
int signals_open(void (*before_death)(void));
void signals_close(void);

typedef struct {
    bool resized, stop_requested, continued;
} signal_news;

/* What has come since the last call. */
signal_news signals_take(void);

/* SIGINT, SIGTERM or SIGHUP, once one has come; otherwise 0. It outlasts signals_close. */
int signals_ending(void);

/* Whether the process has gone on after a stop of any kind, since this was last asked. */
bool signals_was_stopped(void);

/* Stops the whole job, as Ctrl-Z does outside raw mode. Returns when it goes on. */
void signals_stop_job(void);

/* Obeys a stop request, unless a SIGCONT has come since signals_take reported it. */
void signals_stop_self(void);

bool signals_in_foreground(void);

/* Stays stopped for as long as the job is in the background. False if an ending signal came first,
 * or if no shell is left to bring the job back. */
bool signals_wait_for_foreground(void);

#endif
