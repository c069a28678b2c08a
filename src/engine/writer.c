/* Text for errors and descriptions. */
#include "writer.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

cq_writer cq_writer_on(char *text, size_t size)
{
    if (size)
        text[0] = '\0';
    return (cq_writer){text, size, 0};
}

/* All or nothing, so that a cut never splits a character. */
static void put_bytes(cq_writer *writer, const char *bytes, size_t count)
{
    if (writer->length + count < writer->size) {
        memcpy(writer->text + writer->length, bytes, count);
        writer->text[writer->length + count] = '\0';
    }
    writer->length += count;
}

/* The bytes of the first character; 0 if it is not UTF-8. */
static size_t character_size(const unsigned char *text, unsigned long *code)
{
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code > 0xF4)
        return 0;
    size_t size = 2U + (*code >= 0xE0) + (*code >= 0xF0);
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[size] || *code > 0x10FFFF || surrogate ? 0 : size;
}

static void put_text(cq_writer *writer, const char *text)
{
    while (text && *text) {
        unsigned long code;
        size_t size = character_size((const unsigned char *)text, &code);
        if (!size || code < 0x20 || (code >= 0x7F && code < 0xA0))
            put_bytes(writer, "?", 1);
        else
            put_bytes(writer, text, size);
        text += size ? size : 1;
    }
}

static void put_number(cq_writer *writer, const char *digits)
{
    static const char portable[] = "0123456789+-einfa";
    size_t whole = strspn(digits, portable);
    put_bytes(writer, digits, whole);
    if (digits[whole]) {
        const char *fraction = digits + whole + strcspn(digits + whole, portable);
        put_bytes(writer, ".", 1);
        put_bytes(writer, fraction, strlen(fraction));
    }
}

void cq_write(cq_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            put_bytes(writer, format, 1);
            continue;
        }
        char digits[48] = "";
        bool wide = format[1] == 'l';
        format += wide ? 3 : 1;
        if (*format == 's')
            put_text(writer, va_arg(arguments, const char *));
        else if (*format == 'g')
            snprintf(digits, sizeof digits, "%g", va_arg(arguments, double));
        else if (*format == 'u')
            snprintf(digits, sizeof digits, "%llu", va_arg(arguments, unsigned long long));
        else if (wide)
            snprintf(digits, sizeof digits, "%lld", va_arg(arguments, long long));
        else
            snprintf(digits, sizeof digits, "%d", va_arg(arguments, int));
        put_number(writer, digits);
    }
    va_end(arguments);
}
