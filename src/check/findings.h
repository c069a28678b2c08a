/* What a search has found. The searches of C scenes and of scripts both fill one, and
 * `cueline check` prints it. A message is "file:line: cause", with no line end after it. A take is
 * the whole text of a take's file. Everything is copied. */
#ifndef CUELINE_CHECK_FINDINGS_H
#define CUELINE_CHECK_FINDINGS_H

#include "graph.h"
#include "take_cover.h"

#include <signal.h>

typedef enum {
    FINDING_FAULT,     /* fails the check; a dead end is one */
    FINDING_DOUBT,     /* a sentence on what was not covered, and why */
    FINDING_WARNING,   /* these three fail it under --strict */
    FINDING_UNREACHED, /* "cat.c:7: never reached: delay (2 s)" */
    FINDING_ENDING,    /* "cat.c:9: ending: Good night." */
    FINDING_KINDS
} finding_kind;

typedef struct {
    finding_kind kind;
    char *message, *take; /* the take may be NULL */
} finding;

/* Set the members up to `wants_takes`, or none, and zero the rest. */
typedef struct {
    void (*on_fault)(void *data, const finding *fault); /* as soon as it is found */
    void (*on_progress)(void *data, const char *text);
    void *data;
    const volatile sig_atomic_t *interrupted; /* by Ctrl-C */
    bool wants_graph, wants_takes;            /* else a search may leave those two empty */

    story_graph graph;
    take_cover takes;
    buffer effort; /* for the line of totals: "3 plays" or "1200 states" */

    finding *all; /* in the order of finding */
    size_t count, capacity, counts[FINDING_KINDS];
    name_table keys;
    bool failed; /* memory ran out, which fails the check */
} findings;

/* Adds a finding, unless one of that kind has the same `key`. A NULL key stands for the message:
 * give one if the message holds a time or a count. `take` may be NULL. Returns whether it is new.
 */
bool findings_add(findings *self, finding_kind kind, const char *key, const char *message,
                  const buffer *take);
bool findings_has(const findings *self, finding_kind kind, const char *key);

/* The same with no key and no take. */
__attribute__((format(printf, 3, 4))) bool findings_print(findings *self, finding_kind kind,
                                                          const char *format, ...);

/* Shows plain ASCII, such as "12 plays", if there is a terminal. It is cheap to call. */
__attribute__((format(printf, 2, 3))) void findings_progress(findings *self, const char *format,
                                                             ...);

/* Whether Ctrl-C was pressed, which it notes as a doubt. The search should then return. */
bool findings_interrupted(findings *self);

bool findings_pass(const findings *self, bool strict);

/* Adds whether every route was covered, the doubts, the warnings and what was never reached.
 * Every route counts as covered unless the search has added a doubt. */
void findings_write_summary(const findings *self, buffer *text);

/* Adds "cat.c: 3 plays, 1 fault, 2 tasks never reached". `unit` is what can be unreached. */
void findings_write_totals(const findings *self, const char *name, const char *unit, buffer *text);
void findings_release(findings *self);

#endif
