/* Watches folders, since a save by rename replaces the file; stat then tells what changed. */
#include "watch.h"

#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/* Some editors move the old file away just before they write the new one. */
static const double settling_seconds = 0.025;

/* For when the system has no watch to spare. */
static const double polling_seconds = 0.1;

typedef struct watched_file {
    struct watched_file *next;
    struct stat seen;
    char path[];
} watched_file;

struct watcher {
    watched_file *files;
    int fd;
    bool polling;
    double look_at;
};

watcher *watcher_new(void)
{
    watcher *self = calloc(1, sizeof *self);
    if (self) {
        self->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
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
    if (self->fd >= 0)
        close(self->fd);
    free(self);
}

/* Of a file whose folder is missing, the nearest folder that is there. */
static void watch_folder_of(watcher *self, const char *path)
{
    enum { EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_ATTRIB };
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    char *folder = dirname(copy);
    while (access(folder, F_OK) != 0 && strlen(folder) > 1)
        folder = dirname(folder);
    if (inotify_add_watch(self->fd, folder, EVENTS) < 0 && !self->polling) {
        self->polling = true;
        self->look_at = 0;
    }
}

/* True if the file differs from the last look. */
static bool look(watcher *self, watched_file *file)
{
    char target[PATH_MAX];
    watch_folder_of(self, file->path);
    if (realpath(file->path, target))
        watch_folder_of(self, target);
    struct stat before = file->seen, *now = &file->seen;
    if (stat(file->path, now) != 0)
        *now = (struct stat){0};
    return now->st_ino != before.st_ino || now->st_size != before.st_size ||
           now->st_ctim.tv_sec != before.st_ctim.tv_sec ||
           now->st_ctim.tv_nsec != before.st_ctim.tv_nsec;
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
}

int watcher_descriptor(const watcher *self)
{
    return self->fd;
}

double watcher_deadline(const watcher *self)
{
    return self->look_at;
}

bool watcher_poll(watcher *self, double now)
{
    char events[4096];
    while (read(self->fd, events, sizeof events) > 0)
        self->look_at = fmin(self->look_at, now + settling_seconds);
    if (now < self->look_at)
        return false;
    bool changed = false;
    for (watched_file *file = self->files; file; file = file->next)
        changed |= look(self, file);
    self->look_at = self->polling ? now + polling_seconds : INFINITY;
    return changed;
}
