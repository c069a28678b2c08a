/* Output for the terminal, queued so that sending it never blocks. */
#ifndef CUELINE_TERM_WRITER_H
#define CUELINE_TERM_WRITER_H

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. */
typedef struct {
    char *bytes;
    size_t written, length, capacity;
    bool failed; /* memory ran out, or the terminal is gone */
} term_writer;

void writer_add_bytes(term_writer *writer, const char *bytes, size_t count);
void writer_add(term_writer *writer, const char *text);

bool writer_is_busy(const term_writer *writer);

/* The first sends what fits now. The second sends it all, or drops it if the terminal stalls. */
void writer_flush(term_writer *writer);
void writer_finish(term_writer *writer);

void writer_release(term_writer *writer);

#endif
