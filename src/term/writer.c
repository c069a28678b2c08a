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

void writer_add_bytes(term_writer *writer, const char *bytes, size_t count)
{
    if (!writer_is_busy(writer))
        writer->written = writer->length = 0;
    if (!array_reserve(&writer->bytes, &writer->capacity, writer->length + count, 1)) {
        writer->failed = true;
        return;
    }
    memcpy(writer->bytes + writer->length, bytes, count);
    writer->length += count;
}

void writer_add(term_writer *writer, const char *text)
{
    writer_add_bytes(writer, text, strlen(text));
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
