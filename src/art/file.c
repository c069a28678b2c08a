/* The bytes of a file or of memory, within the limits, and errors that name them. */
#include "file.h"

#include "../grid/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 300 };

/* A long path loses its start, so that the file's own name and the cause still fit. */
static size_t write_place(const char *name, long line, char *text, size_t size)
{
    size_t length = strlen(name);
    const char *tail = name + (length > LONGEST_NAME ? length - LONGEST_NAME : 0);
    while (cq_text_sanitize(tail, NULL, 0) > LONGEST_NAME)
        tail++;
    const char *cut = tail == name ? "" : "...";
    return (size_t)(line ? snprintf(text, size, "%s%s:%ld: ", cut, tail, line)
                         : snprintf(text, size, "%s%s: ", cut, tail));
}

bool cq_art_file_fail(const cq_art_file *file, long line, const char *format, ...)
{
    char message[sizeof file->error->text];
    size_t used = write_place(file->name, line, message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    cq_text_sanitize(message, file->error->text, sizeof file->error->text);
    return false;
}

bool cq_art_file_out_of_memory(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "out of memory");
}

void cq_art_file_release(cq_art_file *file)
{
    cq_art_file_replace(file, NULL, 0);
}

void cq_art_file_replace(cq_art_file *file, void *bytes, size_t size)
{
    free(file->owned);
    file->bytes = file->owned = bytes;
    file->size = size;
}

bool cq_art_file_take_stream(cq_art_file *file, FILE *stream, char **text, const size_t *size)
{
    bool written = !ferror(stream);
    written = fclose(stream) == 0 && written && *text;
    cq_art_file_replace(file, *text, *size);
    return written || cq_art_file_out_of_memory(file);
}

static bool fail_as_too_large(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "is larger than the limit of %d MiB", CQ_ART_MAX_BYTES >> 20);
}

bool cq_art_file_borrow(cq_art_file *file, const void *bytes, size_t size)
{
    if (!bytes && size)
        return cq_art_file_fail(file, 0, "has a size but no bytes");
    file->bytes = bytes ? bytes : "";
    file->size = size;
    return size <= CQ_ART_MAX_BYTES || fail_as_too_large(file);
}

static bool fail_by_errno(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "cannot read: %s", strerror(errno));
}

static bool read_descriptor(cq_art_file *file, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_by_errno(file);
    if (!S_ISREG(status.st_mode))
        return cq_art_file_fail(file, 0, "is %s, not a file",
                                S_ISDIR(status.st_mode) ? "a directory" : "a pipe or a device");
    if (status.st_size > CQ_ART_MAX_BYTES)
        return fail_as_too_large(file);

    size_t size = (size_t)status.st_size;
    unsigned char *bytes = malloc(size + 1);
    if (!bytes)
        return cq_art_file_out_of_memory(file);
    cq_art_file_replace(file, bytes, 0);
    while (file->size < size) {
        ssize_t count = read(descriptor, bytes + file->size, size - file->size);
        if (count == 0)
            break;
        if (count > 0)
            file->size += (size_t)count;
        else if (errno != EINTR)
            return fail_by_errno(file);
    }
    return true;
}

bool cq_art_file_read_file(cq_art_file *file)
{
    int descriptor = open(file->name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_by_errno(file);
    bool whole = read_descriptor(file, descriptor);
    close(descriptor);
    return whole;
}

bool cq_art_file_starts_with(const cq_art_file *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

bool cq_art_file_has_extension(const cq_art_file *file, const char *extension)
{
    const char *dot = strrchr(file->name, '.');
    if (!dot || strlen(dot + 1) != strlen(extension))
        return false;
    for (size_t i = 0; extension[i]; i++)
        if ((dot[i + 1] | ('a' - 'A')) != extension[i])
            return false;
    return true;
}

bool cq_art_file_check_size(const cq_art_file *file, long line, long columns, long rows)
{
    if (columns > CQ_ART_MAX_SIDE)
        return cq_art_file_fail(file, line, "is wider than the limit of %d columns",
                                CQ_ART_MAX_SIDE);
    if (rows > CQ_ART_MAX_SIDE)
        return cq_art_file_fail(file, line, "is taller than the limit of %d rows", CQ_ART_MAX_SIDE);
    if (columns * rows > CQ_ART_MAX_CELLS)
        return cq_art_file_fail(file, line, "at %ld by %ld, is over the limit of %d cells", columns,
                                rows, CQ_ART_MAX_CELLS);
    return true;
}

bool cq_art_make(const cq_art_file *file, cq_grid *art, long columns, long rows)
{
    if (!cq_art_file_check_size(file, 0, columns, rows))
        return false;
    if (!cq_grid_init(art, (int)columns, (int)rows))
        return cq_art_file_out_of_memory(file);
    for (long i = 0; i < columns * rows; i++)
        art->cells[i].text[0] = '\0';
    return true;
}
