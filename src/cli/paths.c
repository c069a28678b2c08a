/* Where the headers and the bundled demos are, in the build tree or under any prefix. */
#include "paths.h"

#include "../base/filename.h"
#include "../base/system.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST_IN_BUILD = 4 };

typedef char path_text[PATH_MAX];

static bool join(path_text joined, const char *folder, const char *name)
{
    return snprintf(joined, PATH_MAX, "%s/%s", name[0] == '/' ? "" : folder, name) < PATH_MAX;
}

static bool holds(const char *folder, const char *name)
{
    path_text path;
    return join(path, folder, name) && access(path, F_OK) == 0;
}

static bool resolve(path_text result, const char *folder, const char *name)
{
    path_text path;
    return join(path, folder, name) && realpath(path, result);
}

static void go_up(path_text folder)
{
    char *slash = strrchr(folder, '/');
    if (slash)
        *slash = '\0';
}

static const char *program_name;

void paths_set_program(const char *started_as)
{
    program_name = started_as;
}

static void find_program_folder(path_text folder)
{
    if (!system_program_path(program_name, folder))
        folder[0] = '\0';
    go_up(folder);
}

/* Libtool keeps a program that is not installed in a folder named .libs. */
static bool find_build_tree(path_text folder)
{
    find_program_folder(folder);
    if (!filename_ends_with(folder, "/.libs"))
        return false;
    for (int depth = 0; depth < DEEPEST_IN_BUILD; depth++) {
        go_up(folder);
        if (holds(folder, "config.status"))
            return true;
    }
    return false;
}

/* An installation may have been moved whole, so the path relative to the program is tried first. */
static const char *locate(path_text result, const char *in_build, const char *installed)
{
    path_text folder;
    if (result[0] || (find_build_tree(folder) && resolve(result, folder, in_build)))
        return result;
    find_program_folder(folder);
    char *way = filename_between(INSTALLED_PROGRAMS, installed);
    if (!way || !resolve(result, folder, way))
        (void)snprintf(result, PATH_MAX, "%s", installed);
    free(way);
    return result;
}

const char *paths_headers(void)
{
    static path_text path;
    return locate(path, SOURCES_FROM_BUILD "/include", INSTALLED_HEADERS);
}

static const char *demo_modules(void)
{
    static path_text path;
    return locate(path, "demos/.libs", INSTALLED_MODULES);
}

const char *paths_demo_sources(void)
{
    static path_text path;
    return locate(path, SOURCES_FROM_BUILD "/demos", INSTALLED_DEMOS);
}

bool paths_find_demo(const char *name, buffer *scene, buffer *art)
{
    if (strpbrk(name, "/."))
        return false;
    buffer module = {0}, script = {0};
    buffer_print(&module, "%s/%s.so", demo_modules(), name);
    buffer_print(&script, "%s/%s/%s.yarn", paths_demo_sources(), name, name);
    bool is_module = access(buffer_text(&module), F_OK) == 0;
    bool is_script = !is_module && access(buffer_text(&script), F_OK) == 0;
    if (is_module) {
        buffer_print(scene, "%s", buffer_text(&module));
        buffer_print(art, "%s", paths_demo_sources());
    } else if (is_script) {
        buffer_print(scene, "%s/%s", paths_demo_sources(), name);
        buffer_print(art, "%s", buffer_text(scene));
    }
    buffer_release(&module);
    buffer_release(&script);
    return is_module || is_script;
}

static int is_take(const struct dirent *entry)
{
    return filename_ends_with(entry->d_name, ".take");
}

/* Each demo, of either kind, has a take of its name. */
void paths_list_demos(buffer *names)
{
    struct dirent **entries;
    int count = scandir(paths_demo_sources(), &entries, is_take, alphasort);
    for (int i = 0, listed = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        name[strlen(name) - strlen(".take")] = '\0';
        buffer scene = {0}, art = {0};
        if (paths_find_demo(name, &scene, &art))
            buffer_print(names, "%s%s", listed++ > 0 ? " " : "", name);
        buffer_release(&scene);
        buffer_release(&art);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}
