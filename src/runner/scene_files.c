/* What kind of scene a path is, and which files it is made from. */
#include "scene_files.h"

#include "../base/filename.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SOURCE_LIMIT = 64 << 20 };

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Editors keep their locks and backups in hidden files. */
static int is_c_source(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && filename_ends_with(entry->d_name, ".c");
}

/* Returns whether one of them has CQ_SCENE. */
static bool list_c_sources(const char *folder, buffer *paths)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_c_source, alphasort);
    bool has_scene = false;
    for (int i = 0; i < count; free(entries[i++])) {
        size_t start = paths->length;
        buffer text = {0};
        buffer_print(paths, "%s%s%s%c", folder, filename_ends_with(folder, "/") ? "" : "/",
                     entries[i]->d_name, '\0');
        has_scene |= !paths->failed &&
                     buffer_read_file(&text, paths->bytes + start, SOURCE_LIMIT) &&
                     strstr(buffer_text(&text), "CQ_SCENE");
        buffer_release(&text);
    }
    free(entries);
    return has_scene;
}

scene_kind scene_kind_of(const char *path, buffer *sources)
{
    buffer found = {0};
    scene_kind kind = SCENE_MODULE;
    if (is_folder(path)) {
        kind = list_c_sources(path, &found) ? SCENE_IN_C : SCENE_SCRIPT;
    } else if (filename_ends_with(path, ".c")) {
        kind = SCENE_IN_C;
        buffer_add(&found, path, strlen(path) + 1);
    } else if (filename_ends_with(path, ".yarn") || filename_ends_with(path, ".yarnproject")) {
        kind = SCENE_SCRIPT;
    }
    if (sources && kind == SCENE_IN_C)
        *sources = found;
    else
        buffer_release(&found);
    return kind;
}

char *scene_folder(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return is_folder(path) ? strndup(path, length) : filename_folder(path);
}
