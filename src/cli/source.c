/* What SCENE stands for, and the take that a command line adds up to. */
#include "source.h"

#include "../base/filename.h"
#include "../take/store.h"
#include "paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    for (size_t i = 0; i < demos.length; i++)
        if (demos.bytes[i] == '\n')
            demos.bytes[i] = i + 1 < demos.length ? ' ' : '\0';
    buffer source = {0};
    buffer_print(&source, "%s.c", path);
    if (access(buffer_text(&source), F_OK) == 0)
        buffer_print(error, "%s: no such file; did you mean %s?", name, buffer_text(&source));
    else
        buffer_print(error, "%s: no such file, and no such demo (the demos: %s)", name,
                     demos.length ? demos.bytes : "none is installed");
    buffer_release(&source);
    buffer_release(&demos);
    return false;
}

/* A bare name is the demo first, so that no program or folder named "intro" gets in its way. */
static bool find_scene(scene_source *self, const char *path, const char *name, buffer *error)
{
    buffer module = {0};
    buffer_print(&module, "%s/%s.so", paths_demo_modules(), name);
    self->is_demo = is_bare_name(name) && access(buffer_text(&module), F_OK) == 0;
    self->name = strdup(self->is_demo ? name : path);
    self->file = strdup(self->is_demo ? buffer_text(&module) : path);
    self->folder = self->is_demo ? strdup(paths_demo_sources()) : filename_folder(path);
    buffer_release(&module);
    if (!self->name || !self->file || !self->folder)
        return buffer_fail(error, "out of memory");
    return access(self->file, F_OK) == 0 || explain_missing(path, name, error);
}

static bool find_scene_of_take(scene_source *self, const take *script, buffer *error)
{
    buffer name = {0};
    char *stem = filename_stem(script->path);
    if (script->scene)
        buffer_print(&name, "%s", script->scene);
    else if (stem)
        buffer_print(&name, "%s.c", stem);
    char *path = filename_beside(script->path, buffer_text(&name));
    buffer cause = {0};
    bool found = path && find_scene(self, path, buffer_text(&name), &cause);
    if (!found)
        buffer_print(error, "%s: its scene is missing: %s%s", script->path, buffer_text(&cause),
                     script->scene ? "" : "\nName the scene in the take: scene \"cat.c\"");
    buffer_release(&cause);
    buffer_release(&name);
    free(path);
    free(stem);
    return found;
}

static bool read_last_play(const scene_source *self, take *script, buffer *error)
{
    char *real = self->is_demo ? NULL : realpath(self->file, NULL);
    buffer path = {0};
    bool read = shelf_latest(real ? real : self->name, &path)
                    ? take_read(script, buffer_text(&path), error)
                    : buffer_fail(error, "%s: no earlier play is kept to resume", self->name);
    buffer_release(&path);
    free(real);
    return read;
}

/* Such a take has an input for each wait on its way, so --auto must not get there first. */
static bool is_recorded(const take *script)
{
    for (size_t i = 0; i < script->steps.count; i++)
        if (script->steps.steps[i].tick >= 0 && script->steps.steps[i].task)
            return true;
    return false;
}

static bool add_options(take *script, const arguments *line, buffer *error)
{
    if (has_option(line, OPTION_SEED))
        script->seed = line->seed;
    bool added = true;
    for (size_t i = 0; i < line->set_count && added; i++) {
        size_t length = strcspn(line->sets[i], "=");
        added = take_set(script, line->sets[i], length, line->sets[i] + length + 1);
    }
    take_step automatic = step_of(STEP_AUTO, AUTO_ALL);
    if (added && has_option(line, OPTION_AUTO))
        added = (is_recorded(script) ? steps_add : steps_add_first)(&script->steps, &automatic);
    if (!added)
        return buffer_fail(error, "out of memory");
    return !line->keys || take_add_keys(script, line->keys, error);
}

bool source_find(scene_source *self, const char *scene, const arguments *line, take *script,
                 buffer *error)
{
    *self = (scene_source){0};
    bool found;
    if (!scene || (!line->take && filename_ends_with(scene, ".take")))
        found = take_read(script, scene ? scene : line->take, error) &&
                find_scene_of_take(self, script, error);
    else if (line->take)
        found = find_scene(self, scene, scene, error) && take_read(script, line->take, error);
    else
        found = find_scene(self, scene, scene, error) &&
                (!has_option(line, OPTION_RESUME) || read_last_play(self, script, error));
    return found && add_options(script, line, error);
}

void source_release(scene_source *self)
{
    free(self->name);
    free(self->file);
    free(self->folder);
    *self = (scene_source){0};
}
