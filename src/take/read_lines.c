/* The lines that a story's player has read, in any play: a file of their sums, oldest first. */
#include "read_lines.h"

#include "store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROW_BYTES = 17, MOST_BYTES = MOST_READ_LINES * ROW_BYTES };

static size_t count_of(const read_lines *self)
{
    return self->sums.length / sizeof(uint64_t);
}

static uint64_t sum_at(const read_lines *self, size_t index)
{
    return ((const uint64_t *)(void *)self->sums.bytes)[index];
}

void read_lines_open(read_lines *self, const char *folder)
{
    *self = (read_lines){0};
    if (!folder)
        return;
    buffer text = {0};
    buffer_print(&self->path, "%s/read", folder);
    buffer_read_file(&text, buffer_text(&self->path), (size_t)2 * MOST_BYTES);
    for (char *rest = text.bytes, *row; (row = strsep(&rest, "\n"));) {
        uint64_t sum = strtoull(row, NULL, 16);
        if (sum)
            buffer_add(&self->sums, &sum, sizeof sum);
    }
    buffer_release(&text);
}

void read_lines_release(read_lines *self)
{
    buffer_release(&self->path);
    buffer_release(&self->sums);
}

bool read_lines_have(const read_lines *self, uint64_t sum)
{
    for (size_t i = count_of(self); i-- > 0;)
        if (sum_at(self, i) == sum)
            return true;
    return false;
}

static void add_rows(const read_lines *self, size_t first, buffer *text)
{
    for (size_t i = first; i < count_of(self); i++)
        buffer_print(text, "%016" PRIx64 "\n", sum_at(self, i));
}

/* Two plays may add to one file, so its own size is what bounds it. */
static bool append_last(const read_lines *self)
{
    int file = open(buffer_text(&self->path), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    buffer row = {0};
    add_rows(self, count_of(self) - 1, &row);
    bool added =
        fstat(file, &status) == 0 && status.st_size < MOST_BYTES && buffer_write(&row, file);
    buffer_release(&row);
    close(file);
    return added;
}

void read_lines_add(read_lines *self, uint64_t sum)
{
    if (read_lines_have(self, sum))
        return;
    if (count_of(self) >= MOST_READ_LINES)
        buffer_drop_front(&self->sums, (count_of(self) - MOST_READ_LINES * 3 / 4) * sizeof sum);
    buffer_add(&self->sums, &sum, sizeof sum);
    if (self->path.length == 0 || self->sums.failed || append_last(self))
        return;
    buffer text = {0};
    add_rows(self, 0, &text);
    store_replace(buffer_text(&self->path), &text);
    buffer_release(&text);
}
