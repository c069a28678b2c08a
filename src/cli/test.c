/* cueline test: finds takes, tries each, and reports. */
#include "../base/filename.h"
#include "paths.h"
#include "source.h"
#include "trial.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    buffer paths; /* each with its terminator */
    size_t count;
    bool incomplete;
} take_list;

static void add_take(take_list *takes, const char *path)
{
    path += strncmp(path, "./", 2) == 0 && path[2] != '-' && path[2] != '/' ? 2 : 0;
    buffer_add(&takes->paths, path, strlen(path) + 1);
    takes->count++;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Hidden folders hold builds and kept plays, not tests. A linked folder could lead in a circle. */
static void search_folder(take_list *takes, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0)
        takes->incomplete = complain(STATUS_FAILED, "%s: cannot read: %s", folder, strerror(errno));
    for (int i = 0; i < count; free(entries[i++])) {
        buffer path = {0};
        struct stat status;
        buffer_print(&path, "%s%s%s", folder, filename_ends_with(folder, "/") ? "" : "/",
                     entries[i]->d_name);
        bool counts = entries[i]->d_name[0] != '.' && lstat(buffer_text(&path), &status) == 0;
        if (counts && S_ISDIR(status.st_mode))
            search_folder(takes, path.bytes);
        else if (counts && (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) &&
                 filename_ends_with(path.bytes, ".take"))
            add_take(takes, path.bytes);
        takes->paths.failed |= path.failed;
        buffer_release(&path);
    }
    free(entries);
}

/* A scene or a demo stands for the take of its name. */
static void search_path(take_list *takes, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        search_folder(takes, path);
        return;
    }
    buffer take = {0};
    if (!exists && !strpbrk(path, "/."))
        buffer_print(&take, "%s/%s.take", paths_demo_sources(), path);
    else if (exists && path[source_stem_length(path)])
        buffer_print(&take, "%.*s.take", (int)source_stem_length(path), path);
    else
        buffer_print(&take, "%s", path);
    if (access(buffer_text(&take), F_OK) == 0)
        add_take(takes, buffer_text(&take));
    else
        takes->incomplete = complain(STATUS_FAILED, "%s: no take there: %s",
                                     exists ? buffer_text(&take) : path, strerror(errno));
    buffer_release(&take);
}

/* In TAP, a # in a name would start a directive such as SKIP, and a line end another test.
 * A backslash is doubled, or it would undo the one before a #. */
static void add_name(buffer *text, const char *path, bool tap)
{
    for (; *path; path++)
        buffer_print(text, "%s%c", tap && strchr("#\\", *path) ? "\\" : "",
                     *path == '\n' ? '?' : *path);
}

static bool try_take(const char *path, size_t number, const arguments *args)
{
    trial_result result = {0};
    bool passed = trial_run(path, args, &result);
    bool tap = has_option(args, OPTION_TAP);
    buffer text = {0};
    if (tap)
        buffer_print(&text, "%s %zu - ", passed ? "ok" : "not ok", number);
    else
        buffer_print(&text, "%s ", passed ? "ok  " : "FAIL");
    add_name(&text, path, tap);
    if (result.updated > 0)
        buffer_print(&text, " (wrote %d of %d screens)", result.updated, result.shots);
    print_lines("", buffer_text(&text));
    if (tap)
        print_lines("# ", buffer_text(&result.failures));
    else
        complain_lines(STATUS_FAILED, buffer_text(&result.failures));
    buffer_release(&text);
    buffer_release(&result.failures);
    return passed;
}

static int try_takes(const take_list *takes, const arguments *args)
{
    bool tap = has_option(args, OPTION_TAP);
    if (tap)
        printf("1..%zu\n", takes->count + takes->incomplete);
    size_t failed = 0;
    const char *path = takes->paths.bytes;
    for (size_t i = 0; i < takes->count; i++, path += strlen(path) + 1)
        failed += !try_take(path, i + 1, args);
    if (tap && takes->incomplete)
        printf("not ok %zu - takes were found wherever they were sought\n", takes->count + 1);
    if (!tap && takes->count > 0)
        printf("%zu passed, %zu failed\n", takes->count - failed, failed);
    return failed || takes->incomplete ? STATUS_FAILED : STATUS_OK;
}

static int run(const arguments *args)
{
    take_list takes = {0};
    if (args->take && args->operand_count > 1)
        return complain(STATUS_USAGE, "test: with --take, give at most one scene");
    if (args->take)
        add_take(&takes, args->take);
    for (size_t i = 0; !args->take && i < args->operand_count; i++)
        search_path(&takes, args->operands[i]);
    if (!args->take && args->operand_count == 0)
        search_folder(&takes, ".");
    if (takes.count == 0 && !takes.incomplete)
        takes.incomplete =
            complain(STATUS_FAILED, "no take was found: a test is a file named NAME.take");
    int status =
        takes.paths.failed ? complain(STATUS_FAILED, "out of memory") : try_takes(&takes, args);
    buffer_release(&takes.paths);
    return status;
}

const command test_command = {
    .name = "test",
    .operands = "[PATH...]",
    .summary = "replay takes, check what they expect, and compare screens",
    .details = "A PATH is a take, a scene that has one, or a folder to search; the default is\n"
               "this folder. 'shot leaving' in cat.take is compared with cat.leaving.screen.\n"
               "'cueline test SCENE --take FILE' tries a take on a scene of your choice.\n"
               "Finding no take is a failure.",
    .most_operands = SIZE_MAX,
    .options = SCENE_OPTIONS | OPTION_UPDATE | OPTION_TAP | OPTION_LOG,
    .run = run,
};
