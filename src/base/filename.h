/* The parts of a path. Results are allocated, and NULL if memory ran out. */
#ifndef CUELINE_BASE_FILENAME_H
#define CUELINE_BASE_FILENAME_H

#include <stdbool.h>

/* A path that leads through more links than this is taken for a loop. */
enum { FILENAME_MOST_LINKS = 40 };

/* In either letter case. */
bool filename_ends_with(const char *path, const char *ending);

/* Of "scenes/cat.c": "scenes", and "cat". The folder of "cat.c" is ".". */
char *filename_folder(const char *path);
char *filename_stem(const char *path);

/* `name` as seen from the folder that holds `path`. */
char *filename_beside(const char *path, const char *name);

/* The way from one absolute folder to an absolute path: "../scenes/cat.c". */
char *filename_between(const char *folder, const char *path);

bool filename_same_file(const char *a, const char *b);

/* $TMPDIR, or else /tmp. Not allocated. */
const char *temporary_folder(void);

#endif
