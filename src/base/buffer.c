/* Bytes that grow, always followed by a terminator. */
#include "buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool make_room(buffer *self, size_t size)
{
    if (size < self->capacity - self->length)
        return true;
    size_t capacity = 2 * self->length + size + 64;
    char *bytes = realloc(self->bytes, capacity);
    if (!bytes) {
        self->failed = true;
        return false;
    }
    self->bytes = bytes;
    self->capacity = capacity;
    return true;
}

void buffer_add(buffer *self, const void *bytes, size_t size)
{
    if (size == 0 || !make_room(self, size))
        return;
    memcpy(self->bytes + self->length, bytes, size);
    self->length += size;
    self->bytes[self->length] = '\0';
}

void buffer_vprint(buffer *self, const char *format, va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        self->failed = true;
        return;
    }
    buffer_add(self, text, (size_t)length);
    free(text);
}

void buffer_print(buffer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(self, format, arguments);
    va_end(arguments);
}

bool buffer_fail(buffer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(self, format, arguments);
    va_end(arguments);
    return false;
}

static int read_to_end(buffer *self, int file, size_t limit)
{
    for (size_t total = 0;;) {
        char chunk[1 << 16];
        ssize_t size = read(file, chunk, sizeof chunk);
        if (size < 0 && errno == EINTR)
            continue;
        if (size <= 0)
            return size < 0 ? errno : 0;
        total += (size_t)size;
        if (total > limit)
            return EFBIG;
        buffer_add(self, chunk, (size_t)size);
        if (self->failed)
            return ENOMEM;
    }
}

bool buffer_read_file(buffer *self, const char *path, size_t limit)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    int cause = read_to_end(self, file, limit);
    close(file);
    errno = cause;
    return cause == 0;
}

bool buffer_write(const buffer *self, int file)
{
    for (size_t done = 0; done < self->length;) {
        ssize_t size = write(file, self->bytes + done, self->length - done);
        if (size < 0 && errno != EINTR)
            return false;
        done += size < 0 ? 0 : (size_t)size;
    }
    if (self->failed)
        errno = ENOMEM;
    return !self->failed;
}

const char *buffer_text(const buffer *self)
{
    if (self->length > 0)
        return self->bytes;
    return self->failed ? "out of memory" : "";
}

const char *buffer_text_or_null(const buffer *self)
{
    return self->length > 0 || self->failed ? buffer_text(self) : NULL;
}

void buffer_drop_front(buffer *self, size_t size)
{
    if (size == 0)
        return;
    self->length -= size;
    memmove(self->bytes, self->bytes + size, self->length + 1);
}

void buffer_cut(buffer *self, size_t length)
{
    if (length >= self->length)
        return;
    self->length = length;
    self->bytes[length] = '\0';
}

void buffer_clear(buffer *self)
{
    buffer_cut(self, 0);
    self->failed = false;
}

void buffer_release(buffer *self)
{
    free(self->bytes);
    *self = (buffer){0};
}
