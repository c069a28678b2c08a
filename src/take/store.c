/* The store: the state folder, where the latest takes are kept. */
#include "store.h"

#include "../base/file.h"
#include "../base/filename.h"
#include "../base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Only a file with such a name is ever removed: "cat-20260131-235959-1.take", "...-1.old.take". */
static const char our_names[] = "-[0-9]{8}-[0-9]{6}-[0-9]+(\\.[a-z]+)?\\.take$";

typedef struct {
    struct timespec changed;
    bool is_play;
    char name[256];
} stored_take;

/* The XDG specification says to ignore a relative path. */
bool store_user_folder(const char *variable, const char *fallback, buffer *folder)
{
    const char *named = getenv(variable);
    const char *home = getenv("HOME");
    if (named && named[0] == '/') {
        buffer_print(folder, "%s/cueline", named);
        return !folder->failed;
    }
    const struct passwd *user = home && *home ? NULL : getpwuid(getuid());
    home = user ? user->pw_dir : home;
    if (home && *home)
        buffer_print(folder, "%s/%s/cueline", home, fallback);
    return folder->length > 0;
}

static bool find_folder(buffer *folder)
{
    return store_user_folder("XDG_STATE_HOME", ".local/state", folder);
}

void store_make_way(const char *path)
{
    char *copy = *path ? strdup(path) : NULL;
    for (char *slash = copy; slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(copy, 0700);
        *slash = '/';
    }
    free(copy);
}

bool store_replace(const char *path, const buffer *text)
{
    store_make_way(path);
    int file = file_replace(path, text);
    return file >= 0 && close(file) == 0;
}

static int newest_first(const void *first, const void *second)
{
    const stored_take *a = first, *b = second;
    if (a->changed.tv_sec != b->changed.tv_sec)
        return a->changed.tv_sec < b->changed.tv_sec ? 1 : -1;
    if (a->changed.tv_nsec != b->changed.tv_nsec)
        return a->changed.tv_nsec < b->changed.tv_nsec ? 1 : -1;
    size_t a_length = strlen(a->name), b_length = strlen(b->name); /* so -10 comes after -9 */
    return a_length != b_length ? (a_length < b_length ? 1 : -1) : strcmp(b->name, a->name);
}

/* Fills `list` with stored_take structs, newest first, and returns how many. */
static size_t list_takes(DIR *folder, buffer *list)
{
    regex_t pattern;
    if (regcomp(&pattern, our_names, REG_EXTENDED) != 0)
        return 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        regmatch_t parts[2];
        struct stat status;
        if (regexec(&pattern, entry->d_name, 2, parts, 0) != 0 ||
            fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        stored_take found = {.changed = system_modified(&status), .is_play = parts[1].rm_so < 0};
        memcpy(found.name, entry->d_name, strnlen(entry->d_name, sizeof found.name - 1));
        buffer_add(list, &found, sizeof found);
    }
    regfree(&pattern);
    size_t count = list->length / sizeof(stored_take);
    if (count > 0)
        qsort(list->bytes, count, sizeof(stored_take), newest_first);
    return count;
}

/* Plays are counted apart, so that the takes of `check` cannot push one out. A take that is still
 * being written is locked. */
static void prune(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    buffer list = {0};
    size_t count = list_takes(folder, &list);
    size_t plays = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        const stored_take *entry = (const stored_take *)(void *)list.bytes + i;
        const char *name = entry->name;
        if (++*(entry->is_play ? &plays : &others) <= STORE_TAKES)
            continue;
        int file = openat(dirfd(folder), name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            unlinkat(dirfd(folder), name, 0);
        close(file);
    }
    buffer_release(&list);
    closedir(folder);
}

static int create_new(const char *folder, const char *scene, const char *kind, buffer *path)
{
    char stamp[32] = "00000000-000000";
    struct tm now;
    if (localtime_r(&(time_t){time(NULL)}, &now))
        (void)strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &now);
    char *stem = filename_stem(scene);
    int file = -1;
    for (int number = 1; file < 0 && (number == 1 || errno == EEXIST); number++) {
        buffer_clear(path);
        buffer_print(path, "%s/%.100s-%s-%d%s%s.take", folder, stem ? stem : "scene", stamp, number,
                     *kind ? "." : "", kind);
        store_make_way(buffer_text(path));
        errno = ENOMEM;
        file = path->failed ? -1 : open(path->bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    }
    free(stem);
    return file;
}

bool store_add(const char *scene, const char *kind, const buffer *text, buffer *path, buffer *error)
{
    buffer folder = {0};
    if (!find_folder(&folder)) {
        buffer_release(&folder);
        return buffer_fail(error, "cannot keep the take: neither XDG_STATE_HOME nor HOME is set");
    }
    int file = create_new(folder.bytes, scene, kind, path);
    bool written = file >= 0 && buffer_write(text, file);
    if (!written)
        buffer_print(error, "%s: cannot keep the take: %s", folder.bytes, strerror(errno));
    if (file >= 0)
        close(file);
    if (written)
        prune(folder.bytes);
    else if (file >= 0)
        unlink(path->bytes);
    if (!written)
        buffer_clear(path);
    buffer_release(&folder);
    return written;
}

static bool is_take_of(const char *path, const char *scene)
{
    struct take candidate = {0};
    buffer error = {0};
    bool matches = take_read(&candidate, path, &error) && candidate.scene &&
                   strcmp(candidate.scene, scene) == 0;
    take_release(&candidate);
    buffer_release(&error);
    return matches;
}

bool store_latest(const char *scene, buffer *path)
{
    buffer name = {0}, list = {0};
    DIR *folder = find_folder(&name) ? opendir(name.bytes) : NULL;
    size_t count = folder ? list_takes(folder, &list) : 0;
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        const stored_take *entry = (const stored_take *)(void *)list.bytes + i;
        buffer_clear(path);
        buffer_print(path, "%s/%s", name.bytes, entry->name);
        found = entry->is_play && is_take_of(buffer_text(path), scene);
    }
    if (folder)
        closedir(folder);
    buffer_release(&name);
    buffer_release(&list);
    return found;
}
