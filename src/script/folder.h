/* Finding files by pattern. */
#ifndef CUELINE_SCRIPT_FOLDER_H
#define CUELINE_SCRIPT_FOLDER_H

#include "buffer.h"

/* `name` in `folder`, which may be NULL or empty. The caller frees it. NULL if memory ran out. */
char *cq_folder_join(const char *folder, const char *name);

bool cq_folder_exists(const char *path);

/* In a pattern, * and ? stand for parts of one name, and ** for any number of folders. */
bool cq_folder_matches(const char *pattern, const char *path);

/* Adds each file that matches, as `folder` and then the rest of its name. `base` is where `folder`
 * starts from. Wildcards pass over hidden names and links to folders. Returns false if it gave up
 * after CQ_MOST_FOLDER_ENTRIES. */
enum { CQ_MOST_FOLDER_ENTRIES = 200000 };
bool cq_folder_find(const char *base, const char *folder, const char *pattern, cq_strings *found);

#endif
