/* Replaces a file whole or not at all: a failure, a kill or a power cut leaves the earlier one.
 * A link is followed and stays a link, and an earlier file keeps its mode. Failures set errno. */
#ifndef CUELINE_BASE_FILE_H
#define CUELINE_BASE_FILE_H

#include "buffer.h"

#include <limits.h>
#include <stdbool.h>

/* Returns a descriptor of the new file, for the caller to close, or -1. */
int file_replace(const char *path, const buffer *text);

/* The same in steps, for a caller that writes the file piece by piece, or locks it first. */
typedef struct {
    int descriptor; /* for reading and writing; the caller closes it, whatever follows */
    char name[PATH_MAX], target[PATH_MAX];
} file_draft;

/* Makes an empty file in the folder of the one that it will replace. */
bool file_draft_open(file_draft *draft, const char *path);

/* Gives the draft its target's name, or else removes it. */
bool file_draft_commit(const file_draft *draft);

/* Removes the draft's name, and leaves errno as it was. */
void file_draft_unlink(const file_draft *draft);

#endif
