/* One build of a scene, held where no later edit can change it. */
#include "module.h"

#include "../base/filename.h"
#include "../base/system.h"
#include "scene_files.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static build_state fail(scene_module *self, const char *what, const char *why)
{
    buffer_print(&self->built.messages, "%s: %s: %s", self->file, what, why);
    return BUILD_FAILED;
}

/* A file in memory leaves nothing behind after a kill, and loads though /tmp is noexec. */
static build_state hold_copy(scene_module *self)
{
    self->descriptor = system_memory_file("scene", &self->path);
    if (self->descriptor < 0) {
        buffer_clear(&self->path);
        buffer_print(&self->path, "%s/cueline-XXXXXX", temporary_folder());
        self->descriptor = self->path.failed ? -1 : mkostemp(self->path.bytes, O_CLOEXEC);
        self->on_disk = self->descriptor >= 0;
    }
    return self->descriptor >= 0 && buffer_write(&self->built.bytes, self->descriptor)
               ? BUILD_DONE
               : fail(self, "cannot keep a copy of the module", strerror(errno));
}

static build_state load_script(scene_module *self, stage_preparer *prepare, void *data)
{
    struct stat status;
    bool is_folder = stat(self->file, &status) == 0 && S_ISDIR(status.st_mode);
    char *folder = scene_folder(self->file);
    const char *slash = strrchr(self->file, '/'), *path;
    self->stage = folder ? cq_stage_new(STAGE_COLUMNS, STAGE_ROWS) : NULL;
    bool ready = self->stage && cq_stage_set_folder(self->stage, slash || is_folder ? folder : "");
    free(folder);
    if (!ready || (prepare && !prepare(self->stage, data)))
        return fail(self, "cannot load", strerror(ENOMEM));
    self->script = cq_script_load(self->stage, is_folder ? "." : slash ? slash + 1 : self->file);
    for (size_t i = 0; (path = cq_stage_file(self->stage, i)); i++)
        buffer_add(&self->built.sources, path, strlen(path) + 1);
    if (is_folder && !prepare && self->built.sources.length == 0)
        return fail(self, "not a scene",
                    "it is a folder with no .yarn file, and no .c file that has CQ_SCENE");
    while (cq_stage_problem(self->stage, self->problems_at_load))
        self->problems_at_load++;
    const char *errors = cq_script_errors(self->stage);
    buffer_print(&self->built.messages, "%s", errors ? errors : "");
    if (!self->script && self->built.messages.length == 0)
        return fail(self, "cannot load", strerror(ENOMEM));
    return self->script ? BUILD_DONE : BUILD_FAILED;
}

static build_state begin(scene_module *self, const char *headers)
{
    struct stat status;
    if (stat(self->file, &status) != 0 || access(self->file, R_OK) != 0)
        return fail(self, "cannot read", strerror(errno));
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return fail(self, "not a scene", "it is not an ordinary file");
    scene_kind kind = scene_kind_of(self->file, &self->built.sources);
    if (kind == SCENE_SCRIPT)
        return load_script(self, NULL, NULL);
    if (kind == SCENE_IN_C) {
        self->compiling = compiler_start(self->file, headers, &self->built);
        return self->compiling ? BUILD_RUNNING : BUILD_FAILED;
    }
    if (!buffer_read_file(&self->built.bytes, self->file, MODULE_LIMIT))
        return fail(self, "cannot read", strerror(errno));
    if (!system_is_module(self->built.bytes.bytes, self->built.bytes.length))
        return fail(self, "not a scene",
                    "give a .c file, a .yarn script, or a module from 'cueline build'");
    return hold_copy(self);
}

void module_open(scene_module *self, const char *file, const char *headers)
{
    *self = (scene_module){.file = file, .descriptor = -1};
    self->state = begin(self, headers);
}

void module_open_script(scene_module *self, const char *file, stage_preparer *prepare, void *data)
{
    *self = (scene_module){.file = file, .descriptor = -1};
    self->state = load_script(self, prepare, data);
}

const char *module_name_of(const cq_stage *stage, const char *path)
{
    const char *folder = cq_stage_folder(stage);
    size_t length = strlen(folder);
    if (length == 0 || strncmp(path, folder, length) != 0)
        return path;
    return folder[length - 1] == '/' ? path + length
           : path[length] == '/'     ? path + length + 1
                                     : path;
}

build_state module_wait(scene_module *self, double seconds)
{
    if (self->state != BUILD_RUNNING ||
        (self->state = compiler_wait(self->compiling, seconds, &self->built)) == BUILD_RUNNING)
        return self->state;
    compiler_free(self->compiling);
    self->compiling = NULL;
    if (self->state == BUILD_DONE)
        self->state = hold_copy(self);
    return self->state;
}

void module_release(scene_module *self)
{
    compiler_free(self->compiling);
    cq_stage_free(self->stage);
    if (self->on_disk)
        unlink(self->path.bytes);
    if (self->file && self->descriptor >= 0)
        close(self->descriptor);
    buffer_release(&self->path);
    buffer_release(&self->built.bytes);
    buffer_release(&self->built.sources);
    buffer_release(&self->built.messages);
    *self = (scene_module){0};
}

bool module_has_language(const scene_module *self, const char *code, buffer *error)
{
    if (cq_script_find_language(self->script, code))
        return true;
    buffer_print(error, "%s: there is no translation into '%s'; it has", self->file, code);
    for (size_t i = 0; (code = cq_script_languages(self->script, i)); i++)
        buffer_print(error, "%s %s", i ? "," : "", code);
    return false;
}

/* The loader's message starts with the copy's path, which means nothing to the reader. */
static const char *loader_cause(const scene_module *self)
{
    const char *cause = dlerror();
    if (!cause)
        return "no cause was given";
    bool names_copy =
        strncmp(cause, self->path.bytes, self->path.length) == 0 && cause[self->path.length] == ':';
    return names_copy ? cause + self->path.length + 2 : cause;
}

const cq_scene_entry *module_load(const scene_module *self, buffer *error)
{
    const char *file = self->file;
    void *whole = dlopen(self->path.bytes, RTLD_NOW);
    if (!whole)
        buffer_print(error, "%s: cannot load: %s", file, loader_cause(self));

    /* A module for another version may fail on a missing function. Report its version instead. */
    void *library = whole ? whole : dlopen(self->path.bytes, RTLD_LAZY);
    const cq_scene_entry *entry = library ? dlsym(library, CQ_SCENE_SYMBOL) : NULL;
    if (entry && entry->version != CQ_SCENE_VERSION) {
        buffer_clear(error);
        buffer_print(error,
                     "%s: this module is for version %u of the scene interface, and this cueline "
                     "has version %d: build it again",
                     file, entry->version, CQ_SCENE_VERSION);
        return NULL;
    }
    if (whole && !entry)
        buffer_print(error, "%s: not a scene: it has no CQ_SCENE(stage) { ... }", file);
    return whole ? entry : NULL;
}
