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

/* Room for `count` more bytes, or NULL. Fill it, then call writer_commit. */
char *writer_reserve(term_writer *writer, size_t count);
void writer_commit(term_writer *writer, size_t count);
void writer_add(term_writer *writer, const char *text);

bool writer_is_busy(const term_writer *writer);

/* The first sends what fits now. The second sends it all, or drops it if the terminal stalls. */
void writer_flush(term_writer *writer);
void writer_finish(term_writer *writer);

void writer_release(term_writer *writer);

#endif
