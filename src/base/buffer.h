/* Bytes that grow, always followed by a terminator. A failed allocation is remembered. */
#ifndef CUELINE_BASE_BUFFER_H
#define CUELINE_BASE_BUFFER_H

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

/* All of it, to a descriptor. False with errno set. */
bool buffer_write(const buffer *self, int file);

/* For an empty buffer, the first gives "" and the second NULL. */
const char *buffer_text(const buffer *self);
const char *buffer_text_or_null(const buffer *self);

void buffer_drop_front(buffer *self, size_t size);
void buffer_cut(buffer *self, size_t length);
void buffer_clear(buffer *self);
void buffer_release(buffer *self);

#endif
