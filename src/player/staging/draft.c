/* A scene's source files with the changes that staging has made. */
#include "draft.h"

#include "../../base/array.h"
#include "../../base/file.h"
#include "../../base/filename.h"
#include "../../grid/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Exchanging `other` with the `size` bytes at `offset` does it, and doing that again undoes it. */
struct draft_splice {
    draft_file *file;
    size_t offset, size;
    buffer other;
    bool starts_step;
};

static void cut_history(draft *self, size_t count)
{
    while (self->count > count)
        buffer_release(&self->splices[--self->count].other);
}

void draft_forget_history(draft *self)
{
    cut_history(self, 0);
    self->done = self->written = self->step_start = 0;
}

void draft_release(draft *self)
{
    cut_history(self, 0);
    free(self->splices);
    for (draft_file *file; (file = self->files); free(file)) {
        self->files = file->next;
        buffer_release(&file->saved);
        buffer_release(&file->bytes);
    }
    buffer_release(&self->dropped);
}

/* ---- Files ---- */

bool draft_same_bytes(const buffer *a, const buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

static bool copy(buffer *to, const buffer *from)
{
    buffer_clear(to);
    buffer_add(to, buffer_text(from), from->length);
    return !to->failed;
}

draft_file *draft_find(const draft *self, const char *path)
{
    draft_file *file = self->files;
    while (file && strcmp(file->path, path) != 0 && !filename_same_file(file->path, path))
        file = file->next;
    return file;
}

draft_file *draft_add(draft *self, const char *path, const buffer *bytes)
{
    draft_file *file = calloc(1, sizeof *file + strlen(path) + 1), **end = &self->files;
    if (!file)
        return NULL;
    if (!copy(&file->saved, bytes) || !copy(&file->bytes, bytes)) {
        buffer_release(&file->saved);
        buffer_release(&file->bytes);
        free(file);
        return NULL;
    }
    memcpy(file->path, path, strlen(path) + 1);
    while (*end)
        end = &(*end)->next;
    return *end = file;
}

code_unit draft_unit(const buffer *bytes)
{
    cq_encoding encoding =
        cq_encoding_of_text((const unsigned char *)buffer_text(bytes), bytes->length < 2 ? 0 : 2);
    return (code_unit){encoding == CQ_UTF16_LE || encoding == CQ_UTF16_BE ? 2 : 1,
                       encoding == CQ_UTF16_BE};
}

char *draft_text(const buffer *bytes)
{
    code_unit unit = draft_unit(bytes);
    size_t length = bytes->length / unit.size;
    char *text = calloc(length + 1, 1);
    for (size_t i = 0; text && i < length; i++) {
        const char *at = bytes->bytes + i * unit.size;
        text[i] = at[unit.low];
        if (!text[i] || (unit.size == 2 && (at[!unit.low] || text[i] & 0x80)))
            text[i] = '?';
    }
    return text;
}

/* ---- The history ---- */

static bool exchange(draft_splice *splice)
{
    buffer *bytes = &splice->file->bytes, made = {0}, taken = {0};
    size_t end = splice->offset + splice->size;
    buffer_add(&taken, bytes->bytes + splice->offset, splice->size);
    buffer_add(&made, bytes->bytes, splice->offset);
    buffer_add(&made, buffer_text(&splice->other), splice->other.length);
    buffer_add(&made, bytes->bytes + end, bytes->length - end);
    bool whole = !made.failed && !taken.failed && !splice->other.failed;
    buffer_release(whole ? bytes : &made);
    if (whole)
        splice->size = splice->other.length;
    buffer_release(whole ? &splice->other : &taken);
    if (whole) {
        *bytes = made;
        splice->other = taken;
    }
    return whole;
}

bool draft_splice_in(draft *self, draft_file *file, size_t offset, size_t size, buffer bytes)
{
    draft_splice splice = {file, offset, size, bytes, self->done == self->step_start};
    cut_history(self, self->done);
    if (!array_reserve(&self->splices, &self->capacity, self->count + 1, sizeof splice) ||
        !exchange(&splice)) {
        buffer_release(&splice.other);
        return false;
    }
    self->splices[self->count++] = splice;
    self->done = self->count;
    return true;
}

void draft_begin_step(draft *self, bool replaces)
{
    if (replaces && self->done > self->step_start && draft_undo(self))
        cut_history(self, self->done);
    self->step_start = self->done;
}

bool draft_replace(draft *self, draft_file *file, text_span span, const char *text)
{
    code_unit unit = draft_unit(&file->bytes);
    buffer bytes = {0};
    for (; *text; text++) {
        char encoded[2] = {0};
        encoded[unit.low] = *text;
        buffer_add(&bytes, encoded, unit.size);
    }
    return draft_splice_in(self, file, span.start * unit.size, (span.end - span.start) * unit.size,
                           bytes);
}

bool draft_undo(draft *self)
{
    size_t before = self->done;
    while (self->done > 0 && exchange(&self->splices[self->done - 1]))
        if (self->splices[--self->done].starts_step)
            break;
    self->step_start = self->done;
    return self->done < before;
}

bool draft_redo(draft *self)
{
    size_t before = self->done;
    while (self->done < self->count &&
           (self->done == before || !self->splices[self->done].starts_step) &&
           exchange(&self->splices[self->done]))
        self->done++;
    self->step_start = self->done;
    return self->done > before;
}

/* ---- Writing ---- */

/* Replacing a file needs no permission to write to it, so that is asked for here. */
static bool may_write(const draft_file *file, buffer *error)
{
    buffer now = {0};
    bool is_readable = buffer_read_file(&now, file->path, LARGEST_DRAFT);
    bool is_same = is_readable && draft_same_bytes(&now, &file->saved);
    if (is_readable && !is_same)
        buffer_print(error, "%s has changed on disk; r reloads it", file->path);
    else if (!is_readable || access(file->path, W_OK) != 0)
        is_same = buffer_fail(error, "%s: %s", file->path, strerror(errno));
    buffer_release(&now);
    return is_same;
}

bool draft_write(draft *self, buffer *error)
{
    for (const draft_file *file = self->files; file; file = file->next)
        if (!draft_same_bytes(&file->bytes, &file->saved) && !may_write(file, error))
            return false;
    for (draft_file *file = self->files; file; file = file->next) {
        if (draft_same_bytes(&file->bytes, &file->saved))
            continue;
        int descriptor = file_replace(file->path, &file->bytes);
        if (descriptor < 0)
            return buffer_fail(error, "%s: %s", file->path, strerror(errno));
        close(descriptor);
        copy(&file->saved, &file->bytes);
    }
    self->written = self->step_start = self->done;
    return true;
}
