/* Tells how text is encoded, and turns it into UTF-8. */
#ifndef CUELINE_GRID_ENCODING_H
#define CUELINE_GRID_ENCODING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    CQ_ASCII,
    CQ_UTF8,
    CQ_UTF16_LE,
    CQ_UTF16_BE,
    CQ_UTF32_LE,
    CQ_UTF32_BE,
    CQ_CP437,
    CQ_CP1252
} cq_encoding;

enum { CQ_NO_CHARACTER = -1 };

/* A take, screen or script as people save it (UTF-8, UTF-16 or Windows-1252, with any line ends),
 * as UTF-8 with "\n" and no byte-order mark. A NUL or a damaged character becomes U+FFFD.
 * The caller frees the string. `length` may be NULL. Returns NULL if memory ran out. */
char *cq_text_from_file(const char *bytes, size_t size, size_t *length);

/* The encoding that cq_text_from_file reads those bytes in. */
cq_encoding cq_encoding_of_text(const unsigned char *bytes, size_t size);

/* Guesses the encoding of art. `from_dos` settles that 8-bit text is CP437. `mark_size` is set to
 * the size of the byte-order mark, or 0. */
cq_encoding cq_encoding_detect(const unsigned char *bytes, size_t size, bool from_dos,
                               size_t *mark_size);

/* Reads one character, or CQ_NO_CHARACTER, from `left` > 0 bytes. Returns the bytes used. */
size_t cq_encoding_next(const unsigned char *bytes, size_t left, cq_encoding encoding,
                        int *code_point);

int cq_from_cp437(unsigned char byte);
int cq_from_cp1252(unsigned char byte);

#endif
