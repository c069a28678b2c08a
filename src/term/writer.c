/* Output for the terminal, queued so that sending it never blocks. */
#include "writer.h"

#include "../base/array.h"
#include "tty.h"

#include <stdlib.h>
#include <string.h>

bool writer_is_busy(const term_writer *writer)
{
    return writer->written < writer->length;
}

char *writer_reserve(term_writer *writer, size_t count)
{
    if (!writer_is_busy(writer))
        writer->written = writer->length = 0;
    if (array_reserve(&writer->bytes, &writer->capacity, writer->length + count, 1))
        return writer->bytes + writer->length;
    writer->failed = true;
    return NULL;
}

void writer_commit(term_writer *writer, size_t count)
{
    writer->length += count;
}

void writer_add(term_writer *writer, const char *text)
{
    size_t length = strlen(text);
    char *end = writer_reserve(writer, length + 1);
    if (!end)
        return;
    memcpy(end, text, length + 1);
    writer_commit(writer, length);
}

void writer_flush(term_writer *writer)
{
    if (!writer_is_busy(writer))
        return;
    ssize_t sent = tty_write(writer->bytes + writer->written, writer->length - writer->written);
    if (sent < 0)
        writer->failed = true;
    else
        writer->written += (size_t)sent;
}

void writer_finish(term_writer *writer)
{
    if (writer_is_busy(writer))
        tty_write_all(writer->bytes + writer->written, writer->length - writer->written);
    writer->written = writer->length;
}

void writer_release(term_writer *writer)
{
    free(writer->bytes);
}
