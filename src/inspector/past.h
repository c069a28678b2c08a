/* The recent past, in rings of fixed size: when tasks ran, and notes of what went wrong. */
#ifndef CUELINE_INSPECTOR_PAST_H
#define CUELINE_INSPECTOR_PAST_H

#include <cueline/cueline.h>

enum { KEPT_SPANS = 16384, KEPT_EVENT_TICKS = 4096, KEPT_NOTES = 32 };

/* One run of one task. Spans are numbered from 1. */
typedef struct {
    double start, end;
    cq_ending ending;
    uint64_t before; /* the same task's previous span */
    bool even;       /* every other run of a task, so that neighbours can be told apart */
} span;

/* The ticks in which something started or ended. */
typedef struct {
    int64_t ticks[KEPT_EVENT_TICKS];
    uint64_t count;
} event_ticks;

/* A press that nobody wanted, a tween that lost its value, or an error. */
typedef struct {
    double time; /* negative if unknown */
    unsigned repeats;
    bool is_error;
    char text[320];
} note;

typedef struct {
    span spans[KEPT_SPANS];
    uint64_t span_count;
    event_ticks events;
    note notes[KEPT_NOTES];
    uint64_t note_count;
} recent_past;

void past_clear(recent_past *past);

uint64_t past_add_span(recent_past *past, span added);

/* NULL for 0, and for one that is no longer kept. */
const span *past_span(const recent_past *past, uint64_t number);

void event_ticks_add(event_ticks *events, int64_t tick);

/* The last one before `tick`, or else 0. If that one may have been dropped, `tick` - 1. */
int64_t event_ticks_before(const event_ticks *events, int64_t tick);

__attribute__((format(printf, 4, 5))) void past_add_note(recent_past *past, double time,
                                                         bool is_error, const char *format, ...);

/* 0 is the newest. NULL past the oldest. */
const note *past_note(const recent_past *past, uint64_t age);

/* Whether the newest note is an error, or only seconds old. */
bool past_has_fresh_note(const recent_past *past, double now);

#endif
