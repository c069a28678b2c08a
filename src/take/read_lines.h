/* The lines that a story's player has read, in any play: a file of their sums, oldest first. */
#ifndef CUELINE_TAKE_READ_LINES_H
#define CUELINE_TAKE_READ_LINES_H

#include "../base/buffer.h"

#include <stdint.h>

/* At this many, the oldest quarter is forgotten. */
enum { MOST_READ_LINES = 60000 };

typedef struct {
    buffer path; /* empty if they are kept only in memory */
    buffer sums;
} read_lines;

/* `folder` is the story's, or NULL. A file that cannot be read or written costs only skipping. */
void read_lines_open(read_lines *self, const char *folder);
void read_lines_release(read_lines *self);

bool read_lines_have(const read_lines *self, uint64_t sum);
void read_lines_add(read_lines *self, uint64_t sum);

#endif
