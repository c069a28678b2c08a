/* Lines of numbers and strings, in ASCII that no locale changes. Each call writes its value or
 * reads it, so that one function describes a format in both directions. */
#ifndef CUELINE_STAGE_FIELDS_H
#define CUELINE_STAGE_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *in; /* what is left to read, or NULL to write. Strings are decoded in place */
    const char *in_end;
    long line;
    const char *error; /* the first; nothing is read after it */

    char *out; /* as snprintf's, but it gets no terminator */
    size_t size, length;
    uint64_t checksum; /* of what has been written */
} cq_fields;

/* FNV-1a. Saves hold these numbers, so they must never change. */
#define CQ_HASH_START UINT64_C(0xCBF29CE484222325)
static inline uint64_t cq_hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * 0x100000001B3U;
}

void cq_fields_write(cq_fields *fields, const char *text);
void cq_fields_fail(cq_fields *fields, const char *cause);

/* Starts a new line with that word. */
void cq_field_line(cq_fields *fields, const char *word);

/* The same for a line that a save may lack. Returns whether it is there: `wanted`, when writing. */
bool cq_field_optional_line(cq_fields *fields, const char *word, bool wanted);

/* Each returns the value. One that is out of range is written as the nearest in range; when read,
 * it is an error. */
uint64_t cq_field_count(cq_fields *fields, uint64_t value, uint64_t most);
double cq_field_number(cq_fields *fields, double value, double least, double most);
const char *cq_field_text(cq_fields *fields, const char *text); /* may be NULL */

#endif
