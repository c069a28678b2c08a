/* Tells how text is encoded, and turns it into UTF-8. */
#ifndef CUELINE_ART_ENCODING_H
#define CUELINE_ART_ENCODING_H

#include "reading.h"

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

/* Also steps over a byte-order mark. `from_dos` settles that 8-bit text is CP437. */
cq_encoding cq_encoding_detect(cq_input *input, bool from_dos);

/* Fails, with the line, on text that is not in that encoding. */
bool cq_encoding_convert(cq_input *input, cq_encoding encoding);

int cq_from_cp437(unsigned char byte);
int cq_from_cp1252(unsigned char byte);

#endif
