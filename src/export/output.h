/* Writes a file whole or not at all: a failure or a kill leaves the earlier file as it was. */
#ifndef CUELINE_EXPORT_OUTPUT_H
#define CUELINE_EXPORT_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* "out/intro.gif: cannot write: No such file or directory". Safe to print. */
typedef struct {
    char text[512];
} export_error;

typedef struct {
    FILE *stream; /* write here; output_commit notices a write that failed */
    char *path;
} output_file;

/* Fails at once if the path cannot be written. A link is followed and stays a link, an earlier
 * file keeps its mode, and a device or a pipe is written into, at the commit. */
bool output_open(output_file *file, const char *path, export_error *error);

/* Each of these closes the file. */
bool output_commit(output_file *file, export_error *error);
void output_discard(output_file *file);

/* Sets "path: cause", and returns false. */
__attribute__((format(printf, 3, 4))) bool export_fail(export_error *error, const char *path,
                                                       const char *format, ...);

#endif
