/* Colour pairs that stand for whole pens. Curses' own colours cannot be RGB without a description
 * that is seldom installed, so a pair's two colours only spell the number of its pen. */
#ifndef CUELINE_TERM_PENS_H
#define CUELINE_TERM_PENS_H

#include "../grid/grid.h"

typedef struct pen_table pen_table;

/* For the current screen, of that many cells, which must be blank. Unless it is `direct`, colours
 * become the nearest of 256. NULL if memory ran out. */
pen_table *pens_new(size_t cells, bool direct);
void pens_free(pen_table *table);

/* The pair for a cell's pen on this terminal. `data` is the table. */
int pens_pair(void *data, const cq_cell *cell);

/* The pen of the pair that has these two curses colours. */
cq_pen pens_find(const pen_table *table, int fg, int bg);

/* Between refreshes: now and then frees the pairs that have left the screen. */
void pens_tidy(pen_table *table, const cq_grid *shown);

/* The styles that show on a space. */
enum { PENS_SPACE_STYLES = CQ_UNDERLINE | CQ_REVERSE };

static inline bool pens_equal(cq_pen a, cq_pen b)
{
    return a.fg == b.fg && a.bg == b.bg && a.style == b.style;
}

static inline uint32_t pens_hash(cq_pen pen)
{
    return (((pen.fg ^ (uint32_t)pen.style << 26) * 0x9E3779B1U + pen.bg) * 0x85EBCA6BU) >> 15;
}

#endif
