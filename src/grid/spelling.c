/* Composed and decomposed spellings. Unicode never changes these, so any utf8proc will do. */
#include "text.h"

#include "unicode.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

bool cq_text_is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* As valid UTF-8, which utf8proc needs. */
static char *without_invisible(const char *text)
{
    size_t length = strlen(text), kept = 0;
    char *visible = length < SIZE_MAX / 4 ? malloc(3 * length + 5) : NULL;
    if (!visible)
        return NULL;
    for (size_t at = 0; at < length;) {
        int code_point;
        at += cq_text_decode(text + at, length - at, &code_point);
        if (!(cq_character_of(code_point).traits & CQ_INVISIBLE))
            kept += cq_text_encode(code_point, visible + kept);
    }
    visible[kept] = '\0';
    return visible;
}

char *cq_text_composed(const char *text)
{
    char *visible = without_invisible(text);
    if (!visible || cq_text_is_ascii(visible))
        return visible;
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)visible);
    free(visible);
    return composed;
}

bool cq_text_equivalent(const char *a, const char *b)
{
    if (cq_text_is_ascii(a) && cq_text_is_ascii(b))
        return strcmp(a, b) == 0;
    char *first = cq_text_composed(a), *second = cq_text_composed(b);
    bool is_same = first && second ? strcmp(first, second) == 0 : strcmp(a, b) == 0;
    free(first);
    free(second);
    return is_same;
}

int cq_text_decompose(int code_point, int parts[4])
{
    utf8proc_int32_t found[4];
    int boundary = 0;
    utf8proc_ssize_t count =
        utf8proc_decompose_char(code_point, found, 4, UTF8PROC_DECOMPOSE, &boundary);
    parts[0] = code_point;
    if (count < 1 || count > 4)
        return 1;
    for (int i = 0; i < count; i++)
        parts[i] = found[i];
    return (int)count;
}
