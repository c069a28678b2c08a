/* What SCENE stands for, and the take that a command line adds up to. */
#include "source.h"

#include "../base/filename.h"
#include "../runner/scene_files.h"
#include "../take/save.h"
#include "../take/store.h"
#include "paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the order in which NAME.take looks for its scene. */
static const char *const endings[] = {".c", ".yarn", ".yarnproject"};
enum { ENDINGS = sizeof endings / sizeof *endings };

size_t source_stem_length(const char *path)
{
    for (int i = 0; i < ENDINGS; i++)
        if (filename_ends_with(path, endings[i]))
            return strlen(path) - strlen(endings[i]);
    return strlen(path);
}

/* The first that makes the path of a file, or NULL. */
static const char *find_ending(const char *stem)
{
    const char *found = NULL;
    for (int i = 0; i < ENDINGS && !found; i++) {
        buffer path = {0};
        buffer_print(&path, "%s%s", stem, endings[i]);
        found = access(buffer_text(&path), F_OK) == 0 ? endings[i] : NULL;
        buffer_release(&path);
    }
    return found;
}

static bool is_bare_name(const char *name)
{
    return !strpbrk(name, "/.");
}

static bool explain_missing(const char *path, const char *name, buffer *error)
{
    if (!is_bare_name(name))
        return buffer_fail(error, "%s: cannot read: %s", path, strerror(errno));
    buffer demos = {0};
    paths_list_demos(&demos);
    if (find_ending(path))
        buffer_print(error, "%s: no such file; did you mean %s%s?", name, path, find_ending(path));
    else
        buffer_print(error, "%s: no such file, and no such demo (the demos: %s)", name,
                     demos.length ? demos.bytes : "none is installed");
    buffer_release(&demos);
    return false;
}

/* A bare name means the demo first, even beside a program or a folder named "intro". */
static bool find_scene(scene_source *self, const char *path, const char *name, buffer *error)
{
    buffer scene = {0}, art = {0};
    self->is_demo = paths_find_demo(name, &scene, &art);
    self->name = strdup(self->is_demo ? name : path);
    self->file = strdup(self->is_demo ? buffer_text(&scene) : path);
    self->folder = self->is_demo ? strdup(buffer_text(&art)) : scene_folder(path);
    buffer_release(&scene);
    buffer_release(&art);
    if (!self->name || !self->file || !self->folder)
        return buffer_fail(error, "out of memory");
    return access(self->file, F_OK) == 0 || explain_missing(path, name, error);
}

static bool find_scene_of_take(scene_source *self, const struct take *take, buffer *error)
{
    buffer name = {0};
    char *stem = filename_stem(take->path);
    char *beside = stem ? filename_beside(take->path, stem) : NULL;
    const char *ending = beside ? find_ending(beside) : NULL;
    if (take->scene)
        buffer_print(&name, "%s", take->scene);
    else if (beside && !ending && scene_kind_of(beside, NULL) != SCENE_MODULE)
        buffer_print(&name, "./%s", stem); /* a folder */
    else if (stem)
        buffer_print(&name, "%s%s", stem, ending ? ending : ".c");
    free(beside);
    char *path = filename_beside(take->path, buffer_text(&name));
    buffer cause = {0};
    bool found = path && find_scene(self, path, buffer_text(&name), &cause);
    if (!found)
        buffer_print(error, "%s: its scene is missing: %s%s", take->path, buffer_text(&cause),
                     take->scene ? ""
                                 : "\nName the scene in the take: scene \"cat.c\", or for a "
                                   "story's folder, scene \".\"");
    buffer_release(&cause);
    buffer_release(&name);
    free(path);
    free(stem);
    return found;
}

static bool read_last_play(const scene_source *self, struct take *take, buffer *error)
{
    char *real = self->is_demo ? NULL : realpath(self->file, NULL);
    buffer path = {0};
    bool read = store_latest(real ? real : self->name, &path)
                    ? take_read(take, buffer_text(&path), error)
                    : buffer_fail(error, "%s: no earlier play is kept to resume", self->name);
    buffer_release(&path);
    free(real);
    return read;
}

/* A recorded take has an input for each wait, so --auto must start only where it ends. */
static bool is_recorded(const struct take *take)
{
    for (size_t i = 0; i < take->steps.count; i++)
        if (take->steps.steps[i].tick >= 0 && take->steps.steps[i].task)
            return true;
    return false;
}

/* The steps of a take that is given too come after the save. */
static bool start_from_save(const scene_source *self, const char *path, struct take *take,
                            buffer *error)
{
    struct take save = {0};
    char *real = self->is_demo ? NULL : realpath(self->file, NULL);
    bool good = save_read(&save, path, real ? real : self->name, error);
    free(real);
    if (good && (take->save.length > 0 || (save.is_save && is_recorded(take))))
        good = buffer_fail(
            error, "%s: a recorded take has a start of its own, so it cannot go with --load",
            take->path);
    for (size_t i = 0; good && i < take->steps.count; i++)
        good = steps_add(&save.steps, &take->steps.steps[i]) || buffer_fail(error, "out of memory");
    if (good && take->path) {
        char *saves_path = save.path;
        save.path = take->path;
        take->path = saves_path;
    }
    take_release(take);
    *take = save;
    return good;
}

static bool add_options(struct take *take, const arguments *args, buffer *error)
{
    if (has_option(args, OPTION_SEED))
        take->seed = args->seed;
    if (args->node) {
        free(take->node);
        take->node = strdup(args->node);
    }
    bool added = !args->node || take->node;
    for (size_t i = 0; i < args->set_count && added; i++) {
        size_t length = strcspn(args->sets[i], "=");
        added = take_set(take, args->sets[i], length, args->sets[i] + length + 1);
    }
    take_step automatic = step_of(STEP_AUTO, AUTO_ALL);
    if (added && has_option(args, OPTION_AUTO))
        added = (take->is_save || is_recorded(take) ? steps_add : steps_add_first)(&take->steps,
                                                                                   &automatic);
    if (!added || (args->language && !take_set_language(take, args->language)))
        return buffer_fail(error, "out of memory");
    return !args->keys || take_add_keys(take, args->keys, error);
}

bool source_find(scene_source *self, const char *scene, const arguments *args, struct take *take,
                 buffer *error)
{
    *self = (scene_source){0};
    bool found;
    if (!scene || (!args->take && filename_ends_with(scene, ".take")))
        found = take_read(take, scene ? scene : args->take, error) &&
                find_scene_of_take(self, take, error);
    else if (args->take)
        found = find_scene(self, scene, scene, error) && take_read(take, args->take, error);
    else
        found = find_scene(self, scene, scene, error) &&
                (!has_option(args, OPTION_RESUME) || read_last_play(self, take, error));
    struct stat local;
    if (found && self->is_demo && scene && strcmp(scene, self->name) == 0 &&
        stat(scene, &local) == 0 && S_ISDIR(local.st_mode))
        complain(STATUS_OK, "note: %s is a demo's name; for the folder here, write ./%s", scene,
                 scene);
    return found && (!args->load || start_from_save(self, args->load, take, error)) &&
           add_options(take, args, error);
}

void source_release(scene_source *self)
{
    free(self->name);
    free(self->file);
    free(self->folder);
    *self = (scene_source){0};
}
