/* Finding files by pattern. The only code of the script library that is not ISO C. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define lstat stat
enum { WINDOWS = 1 };
#else
enum { WINDOWS = 0 };
#endif

char *cq_folder_join(const char *folder, const char *name)
{
    bool is_absolute = name[0] == '/' || (WINDOWS && name[0] && name[1] == ':');
    size_t length = folder && !is_absolute ? strlen(folder) : 0;
    cq_buffer path = {0};
    cq_buffer_print(&path, "%s%s%s", length ? folder : "",
                    length && folder[length - 1] != '/' ? "/" : "", name);
    return cq_buffer_take(&path);
}

bool cq_folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* ---- Patterns ---- */

static bool ends_name(char character)
{
    return character == '\0' || character == '/';
}

/* Compares the first name of each. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *star = NULL, *retry = NULL;
    while (!ends_name(*name)) {
        if (*pattern == '*') {
            star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return ends_name(pattern[strspn(pattern, "*")]);
}

static const char *after_name(const char *path)
{
    path += strcspn(path, "/");
    return path + strspn(path, "/");
}

static bool is_any_folders(const char *pattern)
{
    return strncmp(pattern, "**", 2) == 0 && ends_name(pattern[2]);
}

bool cq_folder_matches(const char *pattern, const char *path)
{
    const char *star = NULL, *retry = NULL;
    while (*path) {
        if (is_any_folders(pattern)) {
            star = pattern = after_name(pattern);
            retry = path;
        } else if (*pattern && name_matches(pattern, path)) {
            pattern = after_name(pattern);
            path = after_name(path);
        } else if (star) {
            pattern = star;
            path = retry = after_name(retry);
        } else {
            return false;
        }
    }
    return !*pattern;
}

/* ---- Searching ---- */

typedef struct {
    const char *pattern; /* from its first wildcard's name on */
    char *top;           /* the folder that the pattern starts in, as the result names it */
    char *top_path;
    cq_strings folders; /* below that, in the order in which they are listed */
    cq_strings *found;
    size_t entries;
} search;

static size_t count_slashes(const char *path)
{
    size_t count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

static void visit(search *self, const char *folder, const char *name)
{
    char *below = cq_folder_join(folder, name);
    char *path = below ? cq_folder_join(self->top_path, below) : NULL;
    struct stat status;
    self->found->failed |= !path;
    if (path && lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        if (strstr(self->pattern, "**") || count_slashes(below) < count_slashes(self->pattern))
            cq_strings_take(&self->folders, cq_duplicate(below));
    } else if (path && cq_folder_matches(self->pattern, below)) {
        cq_strings_take(self->found, cq_folder_join(self->top, below));
    }
    free(below);
    free(path);
}

static void list(search *self, const char *folder)
{
    char *path = cq_folder_join(self->top_path, folder);
    DIR *listing = path ? opendir(*path ? path : ".") : NULL;
    self->found->failed |= !path;
    free(path);
    if (!listing)
        return;
    for (const struct dirent *entry;
         (entry = readdir(listing)) && ++self->entries <= CQ_MOST_FOLDER_ENTRIES;)
        if (entry->d_name[0] != '.')
            visit(self, folder, entry->d_name);
    closedir(listing);
}

bool cq_folder_find(const char *base, const char *folder, const char *pattern, cq_strings *found)
{
    size_t fixed = strcspn(pattern, "*?");
    if (!pattern[fixed]) {
        cq_strings_take(found, cq_folder_join(folder, pattern));
        return true;
    }
    while (fixed && pattern[fixed - 1] != '/')
        fixed--;
    search self = {.pattern = pattern + fixed, .top = cq_folder_join(folder, pattern)};
    self.found = found;
    if (self.top) {
        self.top[strlen(self.top) - strlen(self.pattern)] = '\0';
        self.top_path = cq_folder_join(base, self.top);
    }
    if (self.top_path)
        list(&self, "");
    for (size_t i = 0; i < self.folders.count && self.entries <= CQ_MOST_FOLDER_ENTRIES; i++)
        list(&self, self.folders.items[i]);
    found->failed |= !self.top_path || self.folders.failed;
    cq_strings_release(&self.folders);
    free(self.top);
    free(self.top_path);
    return self.entries <= CQ_MOST_FOLDER_ENTRIES;
}
