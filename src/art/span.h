/* Reading little-endian fields from a stretch of bytes. */
#ifndef CUELINE_ART_SPAN_H
#define CUELINE_ART_SPAN_H

#include "file.h"

/* Reading past the end gives zeros, and sets `is_short`. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool is_short;
} cq_span;

static inline cq_span cq_span_take(cq_span *in, size_t size)
{
    in->is_short |= size > in->left;
    cq_span part = {in->bytes, in->is_short ? 0 : size, in->is_short};
    in->bytes += part.left;
    in->left -= part.left;
    return part;
}

static inline uint32_t cq_span_number(cq_span *in, int size)
{
    cq_span part = cq_span_take(in, (size_t)size);
    return (uint32_t)cq_little_endian(part.bytes, (int)part.left);
}

static inline long cq_span_signed_word(cq_span *in)
{
    return (long)(cq_span_number(in, 2) ^ 0x8000) - 0x8000;
}

/* Its length comes first, in two bytes. */
static inline cq_span cq_span_string(cq_span *in)
{
    return cq_span_take(in, cq_span_number(in, 2));
}

#endif
