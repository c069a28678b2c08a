/* Turns a file's text into UTF-8, and names the line at which it is damaged. */
#include "../grid/text.h"
#include "file.h"

#include <stdlib.h>

cq_encoding cq_art_file_encoding(cq_art_file *file, bool from_dos)
{
    size_t mark_size;
    cq_encoding encoding = cq_encoding_detect(file->bytes, file->size, from_dos, &mark_size);
    file->bytes += mark_size;
    file->size -= mark_size;
    return encoding;
}

static bool is_start_of_character(const unsigned char *bytes, size_t left, cq_encoding encoding)
{
    if (left >= 4 || encoding > CQ_UTF8)
        return left < 4;
    for (size_t i = 1; i < left; i++)
        if (bytes[i] >> 6 != 2)
            return false;
    return bytes[0] >= 0xC2 && bytes[0] <= 0xF4;
}

static bool fail_as_bad(const cq_art_file *file, cq_encoding encoding, long line, size_t at)
{
    int bits = encoding <= CQ_UTF8 ? 8 : encoding <= CQ_UTF16_BE ? 16 : 32;
    if (is_start_of_character(file->bytes + at, file->size - at, encoding))
        return cq_art_file_fail(file, line, "is cut short in the middle of a UTF-%d character",
                                bits);
    return cq_art_file_fail(file, line, "is damaged: invalid UTF-%d", bits);
}

static bool convert_into(const cq_art_file *file, cq_encoding encoding, char *text, size_t *length)
{
    long line = 1;
    int last = 0;
    for (size_t at = 0, used; at < file->size; at += used) {
        int code_point;
        used = cq_encoding_next(file->bytes + at, file->size - at, encoding, &code_point);
        if (code_point == CQ_NO_CHARACTER)
            return fail_as_bad(file, encoding, line, at);
        if (code_point == 0)
            return cq_art_file_fail(file, line, "is not text: it holds a NUL");
        line += code_point == '\r' || (code_point == '\n' && last != '\r');
        last = code_point;
        *length += cq_text_encode(code_point, text + *length);
    }
    return true;
}

bool cq_art_file_to_utf8(cq_art_file *file, cq_encoding encoding)
{
    char *text = malloc(file->size * (encoding <= CQ_UTF8 ? 1 : 3) + 5);
    if (!text)
        return cq_art_file_out_of_memory(file);
    size_t length = 0;
    bool converted = convert_into(file, encoding, text, &length);
    cq_art_file_replace(file, text, length);
    return converted;
}
