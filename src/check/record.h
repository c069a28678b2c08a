/* What a play of the search tells the parent: a row of records, each a header and its bytes. */
#ifndef CUELINE_CHECK_RECORD_H
#define CUELINE_CHECK_RECORD_H

#include "../base/buffer.h"
#include "../runner/probe.h"
#include "../take/input.h"

typedef enum {
    RECORD_SITE,     /* a task's key: a task_site, then its file, label and words, terminated */
    RECORD_STARTED,  /* a task's key, the first time that it starts in this play */
    RECORD_DECISION, /* a `decision`, then its choices */
    RECORD_LABEL,    /* a choice's id: its text, terminated */
    RECORD_CHOICE,   /* the index of the choice that is made */
    RECORD_INPUT,    /* a tick: a scene_input, then its text, terminated */
    RECORD_PAINTERS, /* the keys of those that are about to be drawn */
    RECORD_DOUBT,    /* a task's key: a play_doubt */
    RECORD_END       /* a play_end */
} record_type;

typedef struct {
    uint64_t number; /* the key, id, index or tick that the list above names first */
    uint32_t type, size;
} record;

typedef enum {
    DOUBT_ANSWER, /* a question's answers were sampled */
    DOUBT_KEY,    /* so were the keys of a wait for any key */
    DOUBT_TIMING, /* the moment of an input may matter, since that task runs meanwhile */
    DOUBT_HOUR,   /* nothing new happened for an hour */
    DOUBT_LENGTH, /* the play met a limit while the story went on */
    DOUBT_CHANCE,
    DOUBT_PAINTER /* it ran at a tick at which it was not drawn */
} play_doubt;

typedef enum {
    PLAY_FAULTED, /* this is also the outcome of one that sent no end */
    PLAY_ENDED,
    PLAY_STUCK,   /* nothing runs that could move the scene on */
    PLAY_OVERDUE, /* it met --limit, or a wait went unanswered for an hour */
    PLAY_LOOPS,   /* it goes on for ever, and takes no input */
    PLAY_JOINED,  /* all that lies ahead has been tried */
    PLAY_STALLED, /* many choices in a row brought nothing new */
    PLAY_CUT,     /* by a limit */
    PLAY_FOUND    /* the task that was sought has started */
} play_outcome;

typedef struct {
    play_outcome outcome;
    int64_t tick;
    uint64_t site; /* the key of the last line of an ending, or of a loop */
} play_end;

/* In the child. */
void record_send(const probe *sender, record_type type, uint64_t number, const void *bytes,
                 size_t size);

/* Reads the record at `*at`, and moves on. Returns its bytes, which are not aligned; NULL after the
 * last. */
const char *record_read(const buffer *records, size_t *at, record *header);

#endif
