/* The take of a play as it grows, in memory and in a file that is a whole take at every moment. */
#ifndef CUELINE_TAKE_JOURNAL_H
#define CUELINE_TAKE_JOURNAL_H

#include "take.h"

/* Zero is empty, and has no file. */
typedef struct {
    buffer inputs; /* a line each */
    size_t count;
    int64_t end, position; /* ticks: the furthest that was played, and where the play is */
    bool resumes;          /* the take says to start at `position` */

    buffer path, real_path, head, error;
    bool open, is_stream; /* a pipe or a device is written once, at the close */
    int file;
    size_t file_length;
} journal;

/* `scene` is an absolute path or a demo's name. A NULL `path` means a new file on the shelf. */
bool journal_open(journal *self, const take *script, const char *scene, const char *path,
                  buffer *error);

/* A failure to write is put in `error`, and the journal goes on in memory. */
void journal_append(journal *self, const take_step *input);
void journal_replace(journal *self, const step_list *inputs);
void journal_save_position(journal *self);

void journal_write(const journal *self, const take *script, const char *scene, buffer *text);

/* Writes `text` to a new file beside the journal's, and gives its path; none after a failure. */
void journal_copy(const journal *self, const buffer *text, buffer *path);

/* False if the file is not complete. */
bool journal_close(journal *self, buffer *error);

#endif
