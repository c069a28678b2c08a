/* Text for places on the screen, gathered so that it can be sent colour by colour. */
#ifndef CUELINE_TERM_STROKES_H
#define CUELINE_TERM_STROKES_H

#include "../base/buffer.h"
#include "../grid/grid.h"

/* Bytes that are sent from one place with one pen. */
typedef struct {
    int x, y;
    int columns; /* by which the cursor moves on */
    cq_pen pen;
    bool is_blank;     /* only its background shows */
    bool is_doubtful;  /* terminals disagree on its width */
    bool is_on_screen; /* already, so it is worth sending only in place of a move */
    const char *bytes;
    size_t length;
} stroke;

typedef struct stroke_run stroke_run;

enum { STROKES_HINTS = 1024 };

/* Starts zeroed. */
typedef struct {
    stroke_run *runs;
    size_t count, capacity;
    buffer text;
    int spare; /* characters after the last run that are on the screen already */
    uint32_t last_of_pen[STROKES_HINTS], last_of_background[STROKES_HINTS]; /* runs, by hash */

    cq_pen pen; /* the rest is the state of the terminal */
    int x, y;
    bool knows_place, doubts_place;
} stroke_list;

/* Strokes that wait together must not overlap, since they change order. */
void strokes_add(stroke_list *list, const stroke *added);

/* Sends those that wait. */
void strokes_flush(stroke_list *list, buffer *out);

/* Sends those that wait, and then this one. At a negative `x` it goes wherever the cursor is, and
 * the cursor's place is no longer known. */
void strokes_send(stroke_list *list, const stroke *sent, buffer *out);

void strokes_release(stroke_list *list);

#endif
