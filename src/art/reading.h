/* What the readers of art and fonts share: the input, its errors, and its wrappings. */
#ifndef CUELINE_ART_READING_H
#define CUELINE_ART_READING_H

#include "../grid/encoding.h"
#include "art.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
    void *owned; /* what `bytes` points into, if the input is to free it */
    cq_art_error *error;
} cq_input;

/* These set the error and return false. Line 0 is none. */
__attribute__((format(printf, 3, 4))) bool cq_input_fail(const cq_input *input, long line,
                                                         const char *format, ...);
bool cq_input_no_memory(const cq_input *input);

/* Each fills an input that has its name and error. Release it whatever they return. */
bool cq_input_read_file(cq_input *input);
bool cq_input_borrow(cq_input *input, const void *bytes, size_t size);
void cq_input_release(cq_input *input);

/* The input goes on with these bytes, and frees them. */
void cq_input_replace(cq_input *input, void *bytes, size_t size);

/* The same with what was written to an open_memstream of `text` and `size`, which this closes. */
bool cq_input_take_stream(cq_input *input, FILE *stream, char **text, const size_t *size);

bool cq_input_starts_with(const cq_input *input, const char *magic);
bool cq_input_has_extension(const cq_input *input, const char *extension);

/* Guesses the encoding, and steps over a byte-order mark. */
cq_encoding cq_input_encoding(cq_input *input, bool from_dos);

/* Fails, with the line, on text that is not in that encoding. */
bool cq_input_to_utf8(cq_input *input, cq_encoding encoding);

/* Each replaces an archive with its contents: of a ZIP archive, the first file. */
bool cq_input_gunzip(cq_input *input);
bool cq_input_unzip(cq_input *input);

/* Whether art of that size is within the limits; the error says which it is past. */
bool cq_input_allows(const cq_input *input, long line, long columns, long rows);

/* Wholly transparent art. */
bool cq_art_make(const cq_input *input, cq_grid *art, long columns, long rows);

bool cq_art_read_xp(cq_input *input, cq_grid *art);
bool cq_art_read_text(cq_input *input, cq_grid *art);

static inline uint64_t cq_little_endian(const unsigned char *bytes, int count)
{
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

#endif
