/* Escape sequences in art: where one ends, and what it does to the colours. */
#ifndef CUELINE_ART_ESCAPE_H
#define CUELINE_ART_ESCAPE_H

#include "../grid/grid.h"

enum { CQ_MOST_PARAMETERS = 32 };

typedef enum {
    CQ_ESCAPE_WHOLE,
    CQ_ESCAPE_STRAY, /* an ESC that starts nothing */
    CQ_ESCAPE_CUT,
    CQ_ESCAPE_BROKEN
} cq_escape_status;

typedef struct {
    size_t length;
    char kind;    /* the byte after ESC */
    char marker;  /* of a private command, such as the ? of CSI ?7l; else 0 */
    char command; /* its last byte; 0 for a string, such as a title */
    int count;
    int parameters[CQ_MOST_PARAMETERS]; /* 0 where left out */
    bool after_colon[CQ_MOST_PARAMETERS];
} cq_escape;

typedef struct {
    cq_pen pen;
    bool blinking, concealed;
} cq_rendition;

/* `text` starts with ESC. */
cq_escape_status cq_escape_read(const char *text, size_t length, cq_escape *escape);

/* The character that DEC's line-drawing set has in this one's place, as UTF-8; or NULL. */
const char *cq_line_drawing(char character);

/* Follows `m`, and the `t` with which ANSI editors give RGB. */
void cq_rendition_change(cq_rendition *rendition, const cq_escape *escape);

/* As a VGA card showed it: bold brightens, and with iCE colours blinking does. */
cq_pen cq_rendition_on_vga(const cq_rendition *rendition, bool ice_colors);

#endif
