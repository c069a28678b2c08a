/* The bytes of a file or of memory, within the limits, and errors that name them. */
#include "reading.h"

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

bool cq_input_fail(const cq_input *input, long line, const char *format, ...)
{
    char message[sizeof input->error->text];
    size_t used = write_place(input->name, line, message, sizeof message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    cq_text_sanitize(message, input->error->text, sizeof input->error->text);
    return false;
}

bool cq_input_no_memory(const cq_input *input)
{
    return cq_input_fail(input, 0, "out of memory");
}

void cq_input_release(cq_input *input)
{
    cq_input_replace(input, NULL, 0);
}

void cq_input_replace(cq_input *input, void *bytes, size_t size)
{
    free(input->owned);
    input->bytes = input->owned = bytes;
    input->size = size;
}

bool cq_input_take_stream(cq_input *input, FILE *stream, char **text, const size_t *size)
{
    bool written = !ferror(stream);
    written = fclose(stream) == 0 && written && *text;
    cq_input_replace(input, *text, *size);
    return written || cq_input_no_memory(input);
}

static bool fail_as_too_large(const cq_input *input)
{
    return cq_input_fail(input, 0, "is larger than the limit of %d MiB", CQ_ART_MAX_BYTES >> 20);
}

bool cq_input_borrow(cq_input *input, const void *bytes, size_t size)
{
    if (!bytes && size)
        return cq_input_fail(input, 0, "has a size but no bytes");
    input->bytes = bytes ? bytes : "";
    input->size = size;
    return size <= CQ_ART_MAX_BYTES || fail_as_too_large(input);
}

static bool fail_by_errno(const cq_input *input)
{
    return cq_input_fail(input, 0, "cannot read: %s", strerror(errno));
}

static bool read_descriptor(cq_input *input, int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_by_errno(input);
    if (!S_ISREG(status.st_mode))
        return cq_input_fail(input, 0, "is %s, not a file",
                             S_ISDIR(status.st_mode) ? "a directory" : "a pipe or a device");
    if (status.st_size > CQ_ART_MAX_BYTES)
        return fail_as_too_large(input);

    size_t size = (size_t)status.st_size;
    unsigned char *bytes = malloc(size + 1);
    if (!bytes)
        return cq_input_no_memory(input);
    cq_input_replace(input, bytes, 0);
    while (input->size < size) {
        ssize_t count = read(descriptor, bytes + input->size, size - input->size);
        if (count == 0)
            break;
        if (count > 0)
            input->size += (size_t)count;
        else if (errno != EINTR)
            return fail_by_errno(input);
    }
    return true;
}

bool cq_input_read_file(cq_input *input)
{
    int descriptor = open(input->name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_by_errno(input);
    bool whole = read_descriptor(input, descriptor);
    close(descriptor);
    return whole;
}

bool cq_input_starts_with(const cq_input *input, const char *magic)
{
    return input->size >= strlen(magic) && memcmp(input->bytes, magic, strlen(magic)) == 0;
}

bool cq_input_has_extension(const cq_input *input, const char *extension)
{
    const char *dot = strrchr(input->name, '.');
    if (!dot || strlen(dot + 1) != strlen(extension))
        return false;
    for (size_t i = 0; extension[i]; i++)
        if ((dot[i + 1] | ('a' - 'A')) != extension[i])
            return false;
    return true;
}

bool cq_input_allows(const cq_input *input, long line, long columns, long rows)
{
    if (columns > CQ_ART_MAX_SIDE)
        return cq_input_fail(input, line, "is wider than the limit of %d columns", CQ_ART_MAX_SIDE);
    if (rows > CQ_ART_MAX_SIDE)
        return cq_input_fail(input, line, "is taller than the limit of %d rows", CQ_ART_MAX_SIDE);
    if (columns * rows > CQ_ART_MAX_CELLS)
        return cq_input_fail(input, line, "at %ld by %ld, is over the limit of %d cells", columns,
                             rows, CQ_ART_MAX_CELLS);
    return true;
}

bool cq_art_make(const cq_input *input, cq_grid *art, long columns, long rows)
{
    if (!cq_input_allows(input, 0, columns, rows))
        return false;
    if (!cq_grid_init(art, (int)columns, (int)rows))
        return cq_input_no_memory(input);
    for (long i = 0; i < columns * rows; i++)
        art->cells[i].text[0] = '\0';
    return true;
}
