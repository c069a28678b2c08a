/* Builds a scene from a draft. A script reads the draft from memory. A C scene is compiled from a
 * copy of its files in a temporary folder, where they keep their places among each other. */
#include "preview.h"

#include "../../base/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void remove_copies(preview *self)
{
    for (size_t end = self->made.length; end > 0;) {
        for (end--; end > 0 && self->made.bytes[end - 1];)
            end--;
        (void)remove(self->made.bytes + end);
    }
    buffer_release(&self->made);
}

void preview_release(preview *self)
{
    module_release(&self->build);
    remove_copies(self);
    buffer_release(&self->folder);
    buffer_release(&self->copy);
}

static void note_made(preview *self, const char *path)
{
    buffer_add(&self->made, path, strlen(path) + 1);
}

/* Where the copy of that path goes. Makes the folders on the way. */
static bool place_of_copy(preview *self, const char *path, buffer *copy)
{
    char *current = path[0] == '/' ? strdup("") : realpath(".", NULL);
    buffer_clear(copy);
    buffer_print(copy, "%s%s", buffer_text(&self->folder), current ? current : "");
    bool is_known = current != NULL;
    free(current);
    for (size_t length; *path && !copy->failed; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (goes_up && copy->length > self->folder.length)
            buffer_cut(copy, (size_t)(strrchr(copy->bytes, '/') - copy->bytes));
        else if (!goes_up && length > (*path == '.' ? 1U : 0U))
            buffer_print(copy, "/%.*s", (int)length, path);
    }
    for (size_t at = self->folder.length + 1; at < copy->length; at++) {
        if (copy->bytes[at] != '/')
            continue;
        copy->bytes[at] = '\0';
        if (mkdir(copy->bytes, 0700) == 0)
            note_made(self, copy->bytes);
        copy->bytes[at] = '/';
    }
    return is_known && !copy->failed;
}

/* Its tasks and the compiler's messages still name the original. */
static void add_source(const char *path, const buffer *bytes, buffer *text)
{
    size_t mark = strncmp(buffer_text(bytes), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    buffer_print(text, "#line 1 \"");
    for (; *path; path++)
        buffer_print(text, "\\%03o", (unsigned char)*path);
    buffer_print(text, "\"\n");
    buffer_add(text, buffer_text(bytes) + mark, bytes->length - mark);
}

static bool copy_source(preview *self, const draft *changes, const char *path)
{
    const draft_file *changed = draft_find(changes, path);
    buffer copy = {0}, bytes = {0}, text = {0};
    bool good = place_of_copy(self, path, &copy) &&
                (changed || buffer_read_file(&bytes, path, LARGEST_DRAFT));
    int file = good ? open(copy.bytes, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600) : -1;
    if (file >= 0) {
        note_made(self, copy.bytes);
        add_source(changed ? changed->path : path, changed ? &changed->bytes : &bytes, &text);
        good = buffer_write(&text, file);
        close(file);
    }
    buffer_release(&copy);
    buffer_release(&bytes);
    buffer_release(&text);
    return good && file >= 0;
}

/* A demo comes as a module, which lists no sources: it has just the one that was changed. */
static bool copy_scene(preview *self, const draft *changes, const buffer *sources)
{
    buffer_print(&self->folder, "%s/cueline-XXXXXX", temporary_folder());
    if (self->folder.failed || !mkdtemp(self->folder.bytes))
        return false;
    note_made(self, self->folder.bytes);
    const char *scene = sources->length ? self->file : changes->files->path;
    bool good = sources->length || copy_source(self, changes, scene);
    for (size_t at = 0; good && at < sources->length; at += strlen(sources->bytes + at) + 1)
        good = copy_source(self, changes, sources->bytes + at);
    return good && place_of_copy(self, scene, &self->copy);
}

static bool read_draft(cq_stage *stage, void *data)
{
    for (const draft_file *file = ((const draft *)data)->files; file; file = file->next) {
        char *bytes = cq_stage_alloc(stage, file->bytes.length + 1);
        if (!bytes ||
            !cq_stage_add_file(stage, module_name_of(stage, file->path),
                               memcpy(bytes, buffer_text(&file->bytes), file->bytes.length),
                               file->bytes.length))
            return false;
    }
    return true;
}

void preview_start(preview *self, const draft *changes, const scene_module *playing)
{
    preview_release(self);
    if (playing->script) {
        module_open_script(&self->build, self->file, read_draft, (void *)changes);
    } else if (copy_scene(self, changes, &playing->built.sources)) {
        module_open(&self->build, self->copy.bytes, self->headers);
    } else {
        self->build.state = BUILD_FAILED;
        buffer_print(&self->build.built.messages, "cannot copy the scene's files: %s",
                     strerror(errno));
    }
}

build_state preview_poll(preview *self, const scene_module *playing)
{
    build_state state = module_wait(&self->build, 0);
    if (state != BUILD_DONE && state != BUILD_FAILED)
        return state;
    remove_copies(self);
    self->build.file = self->build.file ? self->file : NULL;
    buffer *sources = &self->build.built.sources;
    buffer_clear(sources);
    buffer_add(sources, buffer_text(&playing->built.sources), playing->built.sources.length);
    return state;
}
