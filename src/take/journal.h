/* The take of a play as it grows, in memory and in a file that is a whole take at every moment. */
#ifndef CUELINE_TAKE_JOURNAL_H
#define CUELINE_TAKE_JOURNAL_H

#include "take.h"

/* Zero is empty, and has no file. */
typedef struct {
    buffer inputs; /* a line each */
    size_t count;
    int64_t end;                     /* the furthest tick that was played */
    char open_at_end[IDENTITY_SIZE]; /* the identity of the line that was open then, or "" */
    int64_t resume_at;               /* where the play is; negative once the scene has ended */

    buffer path;   /* empty without a file */
    buffer error;  /* why the file is behind; the journal goes on in memory, and tries again */
    buffer backup; /* the path of the latest take that was put aside */

    buffer head;
    enum { JOURNAL_IN_MEMORY, JOURNAL_IN_STORE, JOURNAL_IN_FILE, JOURNAL_IN_STREAM } place;
    int file;
    bool must_replace; /* the file holds inputs that are no longer the journal's */
    size_t inputs_written, file_length;
} journal;

/* `scene` is an absolute path or a demo's name. A NULL `path` means a new file in the store, and
 * only that has a `resume` line. A pipe or a device is written once, at the close. */
bool journal_open(journal *self, const struct take *take, const char *scene, const char *path,
                  buffer *error);

/* Each of these brings the file up to date. */
void journal_append(journal *self, const take_step *input);
void journal_replace(journal *self, const step_list *inputs);
void journal_flush(journal *self);

/* The file follows at the next flush. */
void journal_change_head(journal *self, const struct take *take, const char *scene);

/* The whole take, as text. */
void journal_write(const journal *self, const struct take *take, const char *scene, buffer *text);

/* Puts a copy of the take aside, if it has a file: in the store, or else beside that file. */
void journal_back_up(journal *self, const struct take *take, const char *scene);

/* False if the file is not complete. */
bool journal_close(journal *self, buffer *error);

#endif
