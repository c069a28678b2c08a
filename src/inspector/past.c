/* The recent past, in rings of fixed size: when tasks ran, and notes of what went wrong. */
#include "past.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void past_clear(recent_past *past)
{
    past->span_count = past->events.count = past->note_count = 0;
}

uint64_t past_add_span(recent_past *past, span added)
{
    const span *before = past_span(past, added.before);
    added.even = before && !before->even;
    past->spans[++past->span_count % KEPT_SPANS] = added;
    return past->span_count;
}

const span *past_span(const recent_past *past, uint64_t number)
{
    bool kept = number && past->span_count - number < KEPT_SPANS;
    return kept ? &past->spans[number % KEPT_SPANS] : NULL;
}

void event_ticks_add(event_ticks *events, int64_t tick)
{
    if (!events->count || events->ticks[(events->count - 1) % KEPT_EVENT_TICKS] < tick)
        events->ticks[events->count++ % KEPT_EVENT_TICKS] = tick;
}

int64_t event_ticks_before(const event_ticks *events, int64_t tick)
{
    for (uint64_t age = 0; age < events->count && age < KEPT_EVENT_TICKS; age++) {
        int64_t found = events->ticks[(events->count - 1 - age) % KEPT_EVENT_TICKS];
        if (found < tick)
            return found;
    }
    return events->count > KEPT_EVENT_TICKS && tick > 0 ? tick - 1 : 0;
}

void past_add_note(recent_past *past, double time, bool is_error, const char *format, ...)
{
    note added = {.time = time, .repeats = 1, .is_error = is_error};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added.text, sizeof added.text, format, arguments);
    va_end(arguments);

    /* A key that repeats must not push out the other notes. */
    const note *newest = past_note(past, 0);
    if (newest && strcmp(newest->text, added.text) == 0)
        added.repeats += newest->repeats;
    else
        past->note_count++;
    past->notes[(past->note_count - 1) % KEPT_NOTES] = added;
}

const note *past_note(const recent_past *past, uint64_t age)
{
    bool kept = age < past->note_count && age < KEPT_NOTES;
    return kept ? &past->notes[(past->note_count - 1 - age) % KEPT_NOTES] : NULL;
}

bool past_has_fresh_note(const recent_past *past, double now)
{
    const note *newest = past_note(past, 0);
    return newest && (newest->is_error || now - newest->time < 3);
}
