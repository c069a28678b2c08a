/* One build of a scene, held where no later edit can change it. */
#include "module.h"

#include "../base/filename.h"
#include "../base/system.h"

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

static build_state begin(scene_module *self, const char *headers)
{
    struct stat status;
    if (stat(self->file, &status) != 0 || access(self->file, R_OK) != 0)
        return fail(self, "cannot read", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(self, "not a scene",
                    S_ISDIR(status.st_mode) ? "it is a folder" : "it is not an ordinary file");
    if (filename_ends_with(self->file, ".c")) {
        self->compiling = compiler_start(self->file, headers, &self->built.messages);
        return self->compiling ? BUILD_RUNNING : BUILD_FAILED;
    }
    if (!buffer_read_file(&self->built.bytes, self->file, MODULE_LIMIT))
        return fail(self, "cannot read", strerror(errno));
    if (!system_is_module(self->built.bytes.bytes, self->built.bytes.length))
        return fail(self, "not a scene", "give a .c file, or a module from 'cueline build'");
    return hold_copy(self);
}

void module_open(scene_module *self, const char *file, const char *headers)
{
    *self = (scene_module){.file = file, .descriptor = -1};
    self->state = begin(self, headers);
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
