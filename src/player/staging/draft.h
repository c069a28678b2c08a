/* A scene's source files with the changes that staging has made: undo, redo and writing.
 * A file is kept as its own bytes, so its encoding, line ends and spacing stay as they are.
 * No change adds or removes a line. */
#ifndef CUELINE_PLAYER_STAGING_DRAFT_H
#define CUELINE_PLAYER_STAGING_DRAFT_H

#include "../../base/buffer.h"
#include "calls.h"

enum { LARGEST_DRAFT = 16 << 20 };

typedef struct draft_file {
    struct draft_file *next;
    buffer saved; /* as the scene was built from it, or as it was last written */
    buffer bytes; /* with the changes */
    char path[];
} draft_file;

typedef struct draft_splice draft_splice;

/* Zero is an empty draft. */
typedef struct {
    draft_file *files;
    draft_splice *splices; /* the history, oldest first */
    size_t count, capacity;
    size_t done;       /* the rest have been undone */
    size_t written;    /* so many are in the files */
    size_t step_start; /* of the latest step */
    buffer dropped;    /* changes that a reload could not keep, as draft_describe gives them */
} draft;

void draft_release(draft *self);

/* NULL if it has not been added, or memory ran out. */
draft_file *draft_find(const draft *self, const char *path);
draft_file *draft_add(draft *self, const char *path, const buffer *bytes);

/* How many bytes a code unit has, and which of them holds an ASCII character. */
typedef struct {
    size_t size, low;
} code_unit;

code_unit draft_unit(const buffer *bytes);
bool draft_same_bytes(const buffer *a, const buffer *b);

/* A byte for each code unit of a file, so that offsets carry over; in UTF-16, ? for all but ASCII.
 * The caller frees it. NULL if memory ran out. */
char *draft_text(const buffer *bytes);

/* A step is what one undo takes back. With `replaces`, it takes the place of the latest step. */
void draft_begin_step(draft *self, bool replaces);

/* The span is of draft_text. False if memory ran out. */
bool draft_replace(draft *self, draft_file *file, text_span span, const char *text);

/* The same in the file's own bytes. Takes over `bytes`. */
bool draft_splice_in(draft *self, draft_file *file, size_t offset, size_t size, buffer bytes);

/* Both are false if there is no such step. */
bool draft_undo(draft *self);
bool draft_redo(draft *self);
void draft_forget_history(draft *self);

/* Writes no file unless none of the changed ones has changed on disk. */
bool draft_write(draft *self, buffer *error);

/* ---- draft_lines.c ---- */

/* Adds "file:line" for each change that is not yet written, and under it the new text, indented.
 * Returns how many lines have changed. */
size_t draft_describe(const draft *self, buffer *text);

/* Gives a file as the scene has now been built from it. */
typedef bool draft_reader(void *data, const char *path, buffer *bytes);

/* After a reload, moves each change to where its line now is. Returns false, and does nothing, if
 * no file differs. Otherwise the history starts afresh, and `dropped` counts the changes whose
 * lines were edited or removed. */
bool draft_follow(draft *self, draft_reader *read, void *data, size_t *dropped);

#endif
