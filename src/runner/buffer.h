/* Bytes that grow, always followed by a terminator. A failed allocation is remembered. */
#ifndef CUELINE_RUNNER_BUFFER_H
#define CUELINE_RUNNER_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Zero is an empty buffer. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed; /* something was left out for want of memory */
} buffer;

void buffer_add(buffer *self, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void buffer_print(buffer *self, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buffer_vprint(buffer *self, const char *format,
                                                         va_list arguments);

/* Adds to an error's text, and returns false for the caller to pass on. */
__attribute__((format(printf, 2, 3))) bool buffer_fail(buffer *self, const char *format, ...);

/* Adds a whole file. False with errno set, to EFBIG if it has more than `limit` bytes. */
bool buffer_read_file(buffer *self, const char *path, size_t limit);

/* Never NULL. */
const char *buffer_text(const buffer *self);

void buffer_drop_front(buffer *self, size_t size);
void buffer_clear(buffer *self);
void buffer_release(buffer *self);

#endif
