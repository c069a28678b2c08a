/* What casts and traces share: JSON Lines that are safe for any text. */
#ifndef CUELINE_EXPORT_JSON_H
#define CUELINE_EXPORT_JSON_H

#include <jansson.h>
#include <stdbool.h>

/* A string with placeholders for controls and bad UTF-8; null for NULL. */
json_t *safe_json_text(const char *text);

/* Frees the value. False if it is NULL, or the write failed. */
bool write_json_line(FILE *stream, json_t *value);

#endif
