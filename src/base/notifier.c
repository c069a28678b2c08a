/* News of changes from inotify. It watches folders, since a save by rename replaces the file. */
#include "notifier.h"

#include "system.h"

#include <stdlib.h>
#include <unistd.h>

void notifier_close(notifier *self)
{
    if (self->descriptor >= 0)
        close(self->descriptor);
    free(self->entries);
}

#if SYSTEM_USES_LINUX
#include "array.h"
#include "filename.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>

void notifier_open(notifier *self)
{
    *self = (notifier){.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
}

/* FNV-1a. Two names with one hash only cost the watcher a needless look. */
static uint32_t hash_name(const char *name, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)name[i]) * 16777619U;
    return hash;
}

static notifier_entry *find_entry(const notifier *self, int folder, uint32_t name_hash)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->entries[i].folder == folder && self->entries[i].name_hash == name_hash)
            return &self->entries[i];
    return NULL;
}

static bool add_entry(notifier *self, int folder, uint32_t name_hash)
{
    notifier_entry *entry = find_entry(self, folder, name_hash);
    if (!entry) {
        if (!array_reserve(&self->entries, &self->capacity, self->count + 1, sizeof *entry))
            return false;
        entry = &self->entries[self->count++];
    }
    *entry = (notifier_entry){.folder = folder, .name_hash = name_hash};
    return true;
}

static bool follow_path(notifier *self, const char *path, int *links_left);

static bool follow_if_link(notifier *self, const char *path, int *links_left)
{
    char link[PATH_MAX];
    ssize_t length = readlink(path, link, sizeof link - 1);
    if (length < 0 || --*links_left < 0)
        return true;
    link[length] = '\0';
    char *target = filename_beside(path, link);
    bool followed = target && follow_path(self, target, links_left);
    free(target);
    return followed;
}

static bool follow_path(notifier *self, const char *path, int *links_left)
{
    enum { EVENTS = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_ONLYDIR };
    char start[PATH_MAX];
    bool followed = true;
    for (size_t at = strspn(path, "/"); path[at]; at += strspn(path + at, "/")) {
        (void)snprintf(start, sizeof start, "%.*s.", (int)at, path);
        int folder = inotify_add_watch(self->descriptor, start, EVENTS);
        if (folder < 0 && (errno == ENOENT || errno == ENOTDIR || errno == ELOOP))
            break; /* the folder before it reports when this one is made */
        size_t length = strcspn(path + at, "/");
        followed &= folder >= 0 && add_entry(self, folder, hash_name(path + at, length));
        at += length;
        (void)snprintf(start, sizeof start, "%.*s", (int)at, path);
        followed &= follow_if_link(self, start, links_left);
    }
    return followed;
}

bool notifier_follow(notifier *self, const char *path)
{
    int links_left = FILENAME_MOST_LINKS;
    return self->descriptor >= 0 && follow_path(self, path, &links_left);
}

static bool folder_is_followed(const notifier *self, int folder)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->entries[i].folder == folder && !self->entries[i].stale)
            return true;
    return false;
}

void notifier_prune(notifier *self)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->entries[i].stale && !folder_is_followed(self, self->entries[i].folder))
            inotify_rm_watch(self->descriptor, self->entries[i].folder);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (!self->entries[i].stale) {
            self->entries[kept] = self->entries[i];
            self->entries[kept++].stale = true;
        }
    }
    self->count = kept;
}

bool notifier_read(notifier *self)
{
    char news[4096];
    bool matters = false;
    for (ssize_t size; (size = read(self->descriptor, news, sizeof news)) > 0;) {
        struct inotify_event event;
        for (size_t at = 0; at < (size_t)size; at += sizeof event + event.len) {
            memcpy(&event, news + at, sizeof event);
            const char *name = news + at + sizeof event;
            /* News with no name is of a folder itself, or says that some news was lost. */
            matters |= event.len == 0 || find_entry(self, event.wd, hash_name(name, strlen(name)));
        }
    }
    return matters;
}

#else

void notifier_open(notifier *self)
{
    *self = (notifier){.descriptor = -1};
}

bool notifier_follow(notifier *self, const char *path)
{
    (void)self, (void)path;
    return false;
}

void notifier_prune(notifier *self)
{
    (void)self;
}

bool notifier_read(notifier *self)
{
    (void)self;
    return false;
}

#endif
