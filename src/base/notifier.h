/* The kernel's news of changes on the way to some files, which spares the watcher from polling. */
#ifndef CUELINE_BASE_NOTIFIER_H
#define CUELINE_BASE_NOTIFIER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One name in one folder. */
typedef struct {
    int folder;
    uint32_t name_hash;
    bool stale;
} notifier_entry;

typedef struct {
    int descriptor; /* readable when there is news; -1 on a system that gives none */
    notifier_entry *entries;
    size_t count, capacity;
} notifier;

void notifier_open(notifier *self);
void notifier_close(notifier *self);

/* Follows each folder and link on the way to the file, as far as they exist now.
 * False if a change could go unreported. */
bool notifier_follow(notifier *self, const char *path);

/* Drops what has not been followed again since the last call. */
void notifier_prune(notifier *self);

/* Reads all the news. True if any of it may concern a followed file. */
bool notifier_read(notifier *self);

#endif
