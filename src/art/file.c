/* The bytes of a file or of memory, within the limits, and errors that name them. */
#include "file.h"

#include "../grid/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void cq_art_output_add(cq_art_output *output, const char *text)
{
    size_t length = strlen(text);
    if (!output->failed && output->size + length >= output->capacity) {
        output->capacity = 2 * (output->size + length) + 256;
        char *bytes = realloc(output->bytes, output->capacity);
        output->failed = !bytes;
        output->bytes = bytes ? bytes : output->bytes;
    }
    if (output->failed)
        return;
    memcpy(output->bytes + output->size, text, length + 1);
    output->size += length;
}

bool cq_art_file_take_output(cq_art_file *file, cq_art_output *output)
{
    cq_art_output_add(output, ""); /* so that an empty one has bytes too */
    cq_art_file_replace(file, output->bytes, output->size);
    return !output->failed || cq_art_file_out_of_memory(file);
}

bool cq_art_file_too_large(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "is larger than the limit of %d MiB", CQ_ART_MAX_BYTES >> 20);
}

bool cq_art_file_borrow(cq_art_file *file, const void *bytes, size_t size)
{
    if (!bytes && size)
        return cq_art_file_fail(file, 0, "has a size but no bytes");
    file->bytes = bytes ? bytes : "";
    file->size = size;
    return size <= CQ_ART_MAX_BYTES || cq_art_file_too_large(file);
}

bool cq_art_file_starts_with(const cq_art_file *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

bool cq_art_file_contains(const cq_art_file *file, const char *text)
{
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= file->size; at++)
        if (file->bytes[at] == (unsigned char)text[0] &&
            memcmp(file->bytes + at, text, length) == 0)
            return true;
    return false;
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
