/* What casts and traces share: JSON Lines that are safe for any text. */
#include "json.h"

#include "../grid/text.h"

#include <stdlib.h>

json_t *safe_json_text(const char *text)
{
    if (!text)
        return json_null();
    size_t size = cq_text_sanitize(text, NULL, 0) + 1;
    char *safe = malloc(size);
    if (!safe)
        return NULL;
    cq_text_sanitize(text, safe, size);
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

bool write_json_line(FILE *stream, json_t *value)
{
    /* Fifteen digits write a tenth as 0.1, where jansson's seventeen would not. */
    bool written = value &&
                   json_dumpf(value, stream, JSON_COMPACT | JSON_REAL_PRECISION(15)) == 0 &&
                   fputc('\n', stream) != EOF;
    json_decref(value);
    return written;
}
