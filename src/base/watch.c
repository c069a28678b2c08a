/* Notices saves with stat: when the kernel has news of a file, or else several times a second. */
#include "watch.h"

#include "notifier.h"
#include "system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Some editors move the old file away just before they write the new one. */
static const double settling_seconds = 0.025;

/* For a system that gives no news, or has no watch to spare. */
static const double polling_seconds = 0.1;

typedef struct watched_file {
    struct watched_file *next;
    struct stat seen;
    char path[];
} watched_file;

struct watcher {
    watched_file *files;
    notifier news;
    bool polling;
    bool settling; /* polling has found a change, and the editor may still be writing */
    double look_at;
};

watcher *watcher_new(void)
{
    watcher *self = calloc(1, sizeof *self);
    if (self) {
        notifier_open(&self->news);
        self->look_at = INFINITY;
    }
    return self;
}

void watcher_free(watcher *self)
{
    if (!self)
        return;
    for (watched_file *file = self->files, *next; file; file = next) {
        next = file->next;
        free(file);
    }
    notifier_close(&self->news);
    free(self);
}

/* True if the file differs from the last look. */
static bool look(watcher *self, watched_file *file)
{
    self->polling |= !notifier_follow(&self->news, file->path);
    struct stat before = file->seen, *now = &file->seen;
    if (stat(file->path, now) != 0)
        *now = (struct stat){0};
    return now->st_dev != before.st_dev || now->st_ino != before.st_ino ||
           now->st_size != before.st_size ||
           system_changed(now).tv_sec != system_changed(&before).tv_sec ||
           system_changed(now).tv_nsec != system_changed(&before).tv_nsec;
}

void watcher_add(watcher *self, const char *path)
{
    for (const watched_file *file = self->files; file; file = file->next)
        if (strcmp(file->path, path) == 0)
            return;
    size_t size = strlen(path) + 1;
    watched_file *file = calloc(1, sizeof *file + size);
    if (!file)
        return;
    memcpy(file->path, path, size);
    file->next = self->files;
    self->files = file;
    look(self, file);
    if (self->polling && isinf(self->look_at))
        self->look_at = 0;
}

int watcher_descriptor(const watcher *self)
{
    return self->news.descriptor;
}

double watcher_deadline(const watcher *self)
{
    return self->look_at;
}

bool watcher_poll(watcher *self, double now)
{
    if (notifier_read(&self->news))
        self->look_at = fmin(self->look_at, now + settling_seconds);
    if (now < self->look_at)
        return false;

    bool changed = false;
    self->polling = false;
    for (watched_file *file = self->files; file; file = file->next)
        changed |= look(self, file);
    notifier_prune(&self->news);

    if (changed && self->polling && !self->settling) {
        self->settling = true;
        self->look_at = now + settling_seconds;
        return false;
    }
    changed |= self->settling;
    self->settling = false;
    self->look_at = self->polling ? now + polling_seconds : INFINITY;
    return changed;
}
