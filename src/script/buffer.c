/* Text that grows, and lists of strings. */
#include "buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *cq_buffer_extend(cq_buffer *buffer, size_t length)
{
    if (!buffer->failed && buffer->length + length >= buffer->capacity) {
        size_t capacity = 2 * buffer->capacity + length + 64;
        char *text = realloc(buffer->text, capacity);
        buffer->failed = !text;
        if (text) {
            buffer->text = text;
            buffer->capacity = capacity;
        }
    }
    if (buffer->failed)
        return NULL;
    buffer->length += length;
    buffer->text[buffer->length] = '\0';
    return buffer->text + buffer->length - length;
}

void cq_buffer_add(cq_buffer *buffer, const char *bytes, size_t length)
{
    char *room = cq_buffer_extend(buffer, length);
    if (room)
        memcpy(room, bytes, length);
}

void cq_buffer_print(cq_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = length < 0 ? NULL : cq_buffer_extend(buffer, (size_t)length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

char *cq_buffer_take(cq_buffer *buffer)
{
    char *text = cq_buffer_extend(buffer, 0) ? buffer->text : NULL;
    if (!text)
        free(buffer->text);
    *buffer = (cq_buffer){0};
    return text;
}

char *cq_duplicate(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *cq_strings_take(cq_strings *strings, char *text)
{
    if (text && strings->count + 1 >= strings->capacity) {
        size_t capacity = 2 * strings->capacity + 8;
        char **items = realloc(strings->items, capacity * sizeof *items);
        if (items) {
            strings->items = items;
            strings->capacity = capacity;
        } else {
            free(text);
            text = NULL;
        }
    }
    strings->failed |= !text;
    if (text) {
        strings->items[strings->count++] = text;
        strings->items[strings->count] = NULL;
    }
    return text;
}

bool cq_strings_has(const cq_strings *strings, const char *text)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

static int compare(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void cq_strings_sort(cq_strings *strings)
{
    if (!strings->count)
        return;
    qsort(strings->items, strings->count, sizeof *strings->items, compare);
    size_t kept = 1;
    for (size_t i = 1; i < strings->count; i++) {
        if (strcmp(strings->items[i], strings->items[kept - 1]) == 0)
            free(strings->items[i]);
        else
            strings->items[kept++] = strings->items[i];
    }
    strings->items[strings->count = kept] = NULL;
}

void cq_strings_release(cq_strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (cq_strings){0};
}
