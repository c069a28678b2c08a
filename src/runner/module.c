/* One build of a scene, held where no later edit can change it. */
#include "module.h"

#include "../base/filename.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool obtain(compilation *built, const char *file, const char *headers)
{
    struct stat status;
    if (stat(file, &status) != 0 || access(file, R_OK) != 0)
        return buffer_fail(&built->messages, "%s: cannot read: %s", file, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return buffer_fail(&built->messages, "%s: not a scene: it is %s", file,
                           S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");
    if (filename_ends_with(file, ".c"))
        return compile_scene(file, headers, built);
    if (!buffer_read_file(&built->module, file, MODULE_LIMIT))
        return buffer_fail(&built->messages, "%s: cannot read: %s", file, strerror(errno));
    if (strncmp(buffer_text(&built->module), ELFMAG, SELFMAG) != 0)
        return buffer_fail(&built->messages,
                           "%s: not a scene: give a .c file, or a module from 'cueline build'",
                           file);
    return true;
}

/* A file in memory leaves nothing behind after a kill, and loads though /tmp is noexec. */
static bool hold_in_memory(scene_module *self)
{
    self->descriptor = memfd_create("scene", MFD_CLOEXEC);
    if (self->descriptor < 0)
        return false;
    buffer_print(&self->path, "/proc/self/fd/%d", self->descriptor);
    if (access(buffer_text(&self->path), R_OK) == 0)
        return true;
    close(self->descriptor);
    buffer_clear(&self->path);
    return false;
}

static bool hold_on_disk(scene_module *self)
{
    buffer_print(&self->path, "%s/cueline-XXXXXX", temporary_folder());
    self->descriptor = self->path.failed ? -1 : mkostemp(self->path.bytes, O_CLOEXEC);
    self->on_disk = self->descriptor >= 0;
    return self->on_disk;
}

bool module_open(scene_module *self, const char *file, const char *headers)
{
    *self = (scene_module){.descriptor = -1};
    if (!obtain(&self->built, file, headers))
        return false;
    if ((hold_in_memory(self) || hold_on_disk(self)) &&
        buffer_write(&self->built.module, self->descriptor))
        return true;
    return buffer_fail(&self->built.messages, "%s: cannot keep a copy of the module: %s", file,
                       strerror(errno));
}

void module_release(scene_module *self)
{
    if (self->on_disk)
        unlink(self->path.bytes);
    if (self->descriptor >= 0)
        close(self->descriptor);
    buffer_release(&self->path);
    compilation_release(&self->built);
    *self = (scene_module){.descriptor = -1};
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

const cq_scene_entry *module_load(const scene_module *self, const char *file, buffer *error)
{
    void *whole = dlopen(self->path.bytes, RTLD_NOW);
    if (!whole)
        buffer_print(error, "%s: cannot load: %s", file, loader_cause(self));

    /* Another version's module may need functions that this one lacks: its version says more. */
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
