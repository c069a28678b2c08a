/* Turns a file's text into UTF-8, and names the line at which it is damaged. */
#include "../grid/text.h"
#include "reading.h"

#include <stdlib.h>

cq_encoding cq_input_encoding(cq_input *input, bool from_dos)
{
    size_t mark_size;
    cq_encoding encoding = cq_encoding_detect(input->bytes, input->size, from_dos, &mark_size);
    input->bytes += mark_size;
    input->size -= mark_size;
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

static bool fail_as_bad(const cq_input *input, cq_encoding encoding, long line, size_t at)
{
    int bits = encoding <= CQ_UTF8 ? 8 : encoding <= CQ_UTF16_BE ? 16 : 32;
    if (is_start_of_character(input->bytes + at, input->size - at, encoding))
        return cq_input_fail(input, line, "is cut short in the middle of a UTF-%d character", bits);
    return cq_input_fail(input, line, "is damaged: invalid UTF-%d", bits);
}

static bool convert_into(const cq_input *input, cq_encoding encoding, char *text, size_t *length)
{
    long line = 1;
    int last = 0;
    for (size_t at = 0, used; at < input->size; at += used) {
        int code_point;
        used = cq_encoding_next(input->bytes + at, input->size - at, encoding, &code_point);
        if (code_point == CQ_NO_CHARACTER)
            return fail_as_bad(input, encoding, line, at);
        if (code_point == 0)
            return cq_input_fail(input, line, "is not text: it holds a NUL");
        line += code_point == '\r' || (code_point == '\n' && last != '\r');
        last = code_point;
        *length += cq_text_encode(code_point, text + *length);
    }
    return true;
}

bool cq_input_to_utf8(cq_input *input, cq_encoding encoding)
{
    char *text = malloc(input->size * (encoding <= CQ_UTF8 ? 1 : 3) + 5);
    if (!text)
        return cq_input_no_memory(input);
    size_t length = 0;
    bool converted = convert_into(input, encoding, text, &length);
    cq_input_replace(input, text, length);
    return converted;
}
