/* What is said, offered and chosen on one route, as text for people or as JSON Lines. */
#ifndef CUELINE_EXPORT_TRANSCRIPT_H
#define CUELINE_EXPORT_TRANSCRIPT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *text;
    bool available;   /* false for one that a condition hides */
    bool is_fallback; /* only time running out takes it */
} transcript_option;

typedef struct {
    enum {
        SAID_LINE,
        SAID_QUESTION,
        SAID_OPTIONS,
        SAID_CHOICE,
        SAID_COMMAND,
        SAID_CAPTION,
        SAID_END
    } type;
    const char *speaker; /* NULL or empty for none */
    const char *text;    /* for options, the prompt or NULL */
    const transcript_option *options;
    size_t option_count;
    size_t number; /* of a choice, from 1 */
} transcript_event;

/* False if memory ran out, or the write failed. */
bool transcript_write(FILE *stream, const transcript_event *event, bool as_json);

#endif
