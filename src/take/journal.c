/* The take of a play as it grows, in memory and in a file that is a whole take at every moment. */
#include "journal.h"

#include "../base/filename.h"
#include "store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_tail(const journal *self, bool resumes, buffer *text)
{
    buffer_print(text, "end tick %" PRId64 "\n", self->end);
    if (resumes)
        buffer_print(text, "resume tick %" PRId64 "\n", self->position);
}

static void write_after_head(const journal *self, bool resumes, buffer *text)
{
    buffer_add(text, self->inputs.bytes, self->inputs.length);
    text->failed |= self->inputs.failed;
    write_tail(self, resumes, text);
}

void journal_write(const journal *self, const take *script, const char *scene, buffer *text)
{
    take_write_head(script, scene, text);
    write_after_head(self, false, text);
}

static bool note_failure(journal *self)
{
    int cause = errno;
    buffer_clear(&self->error);
    return buffer_fail(&self->error, "%s: cannot write: %s", buffer_text(&self->path),
                       strerror(cause));
}

/* Puts a complete new file in the old one's place, and keeps it open. */
static bool swap_file(journal *self, const buffer *text)
{
    struct stat old;
    buffer temporary = {0};
    if (fstat(self->file, &old) != 0)
        return false;
    buffer_print(&temporary, "%s.XXXXXX", buffer_text(&self->real_path));
    int file = temporary.failed ? -1 : mkostemp(temporary.bytes, O_CLOEXEC);
    bool swapped = file >= 0 && fchmod(file, old.st_mode & 0777) == 0 && buffer_write(text, file) &&
                   rename(temporary.bytes, self->real_path.bytes) == 0;
    int cause = errno;
    if (swapped) {
        close(self->file);
        self->file = file;
        flock(file, LOCK_EX | LOCK_NB);
    } else if (file >= 0) {
        close(file);
        unlink(temporary.bytes);
    }
    buffer_release(&temporary);
    errno = cause;
    return swapped;
}

static bool rewrite(journal *self)
{
    buffer text = {.failed = self->head.failed};
    buffer_add(&text, self->head.bytes, self->head.length);
    write_after_head(self, self->resumes, &text);
    bool written = self->is_stream ? buffer_write(&text, self->file) : swap_file(self, &text);
    if (written)
        buffer_clear(&self->error);
    else
        note_failure(self);
    self->file_length = text.length;
    buffer_release(&text);
    return written;
}

/* One write, which never leaves the file shorter: a kill cannot come between two halves. */
static void write_from(journal *self, size_t inputs_written)
{
    if (!self->open || self->is_stream)
        return;
    size_t offset = self->head.length + inputs_written;
    buffer text = {.failed = self->inputs.failed};
    if (inputs_written < self->inputs.length)
        buffer_add(&text, self->inputs.bytes + inputs_written,
                   self->inputs.length - inputs_written);
    write_tail(self, self->resumes, &text);
    while (offset + text.length < self->file_length && !text.failed)
        buffer_print(&text, "\n");
    if (buffer_text_or_null(&self->error)) {
        rewrite(self);
    } else if (text.failed ||
               pwrite(self->file, text.bytes, text.length, (off_t)offset) != (ssize_t)text.length) {
        /* A full disk must not leave half a line. */
        if (ftruncate(self->file, (off_t)offset) == 0)
            rewrite(self);
        else
            note_failure(self);
    } else {
        self->file_length = offset + text.length;
    }
    buffer_release(&text);
}

void journal_append(journal *self, const take_step *input)
{
    size_t before = self->inputs.length;
    take_write_step(input, &self->inputs);
    self->count++;
    write_from(self, before);
}

void journal_replace(journal *self, const step_list *inputs)
{
    buffer_clear(&self->inputs);
    for (size_t i = 0; i < inputs->count; i++)
        take_write_step(&inputs->steps[i], &self->inputs);
    self->count = inputs->count;
    if (self->open && !self->is_stream)
        rewrite(self);
}

void journal_save_position(journal *self)
{
    write_from(self, self->inputs.length);
}

void journal_copy(const journal *self, const buffer *text, buffer *path)
{
    buffer_clear(path);
    buffer_print(path, "%s.old-XXXXXX", buffer_text(&self->path));
    int file = path->failed || self->is_stream ? -1 : mkostemp(path->bytes, O_CLOEXEC);
    if (file < 0 || !buffer_write(text, file))
        buffer_clear(path);
    if (file >= 0)
        close(file);
}

/* A take that the user placed names its scene relatively, so that the two can move together. */
static void write_head(journal *self, const take *script, const char *scene, bool placed)
{
    bool is_relative = placed && scene[0] == '/' && !self->is_stream;
    char *folder = is_relative ? filename_folder(buffer_text(&self->real_path)) : NULL;
    char *relative = folder ? filename_between(folder, scene) : NULL;
    take_write_head(script, relative ? relative : scene, &self->head);
    self->head.failed |= (is_relative && !relative) || self->real_path.failed;
    free(relative);
    free(folder);
}

bool journal_open(journal *self, const take *script, const char *scene, const char *path,
                  buffer *error)
{
    buffer first = {0};
    take_write_head(script, scene, &first);
    bool named = path || shelf_add(scene, "", &first, &self->path, error);
    buffer_release(&first);
    if (!named)
        return false;
    if (path)
        buffer_print(&self->path, "%s", path);
    struct stat status;
    self->file = open(buffer_text(&self->path), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    self->open = self->file >= 0;
    if (self->open && fstat(self->file, &status) == 0) {
        char *real = realpath(self->path.bytes, NULL);
        self->is_stream = !S_ISREG(status.st_mode) || !real;
        buffer_print(&self->real_path, "%s", real ? real : "");
        free(real);
        write_head(self, script, scene, path != NULL);
        if (self->is_stream || rewrite(self))
            return true;
    }
    buffer_print(error, "%s: cannot write: %s", buffer_text(&self->path), strerror(errno));
    if (self->open)
        close(self->file);
    self->open = false;
    buffer_clear(&self->path);
    buffer_clear(&self->error);
    return false;
}

bool journal_close(journal *self, buffer *error)
{
    bool complete = !self->open || rewrite(self);
    if (!complete)
        buffer_print(error, "%s", buffer_text(&self->error));
    if (self->open)
        close(self->file);
    buffer_release(&self->inputs);
    buffer_release(&self->path);
    buffer_release(&self->real_path);
    buffer_release(&self->head);
    buffer_release(&self->error);
    return complete;
}
