/* Users' text in a form that cannot act on a terminal. */
#ifndef CUELINE_EXPORT_SAFE_TEXT_H
#define CUELINE_EXPORT_SAFE_TEXT_H

#include "../base/buffer.h"
#include "../grid/text.h"

#include <stdlib.h>
#include <string.h>

/* With placeholders for bad UTF-8 and for every control, line ends too. */
static inline void add_safe_line(buffer *out, const char *text, size_t length)
{
    char *raw = strndup(text, length);
    size_t size = raw ? cq_text_sanitize(raw, NULL, 0) + 1 : 0;
    char *safe = raw ? malloc(size) : NULL;
    if (safe)
        buffer_add(out, safe, cq_text_sanitize(raw, safe, size));
    out->failed |= !safe;
    free(safe);
    free(raw);
}

/* The same, but line ends stay. */
static inline void add_safe_text(buffer *out, const char *text)
{
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        add_safe_line(out, text, length = strcspn(text, "\n"));
        buffer_add(out, "\n", text[length] == '\n');
    }
}

#endif
