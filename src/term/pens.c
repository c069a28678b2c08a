/* Numbers the pens on the screen, and defines a colour pair for each number. */
#include "pens.h"

#include "../grid/color.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

/* Curses writes the colours from 16 on in one form, 38;5;n, so a number is two digits of those.
 * A first digit of 0 is the default colour, which curses takes no time to write. */
enum { FIRST_COLOR = 16, BASE = 256 - FIRST_COLOR, MOST_PAIRS = BASE * BASE };

typedef struct {
    cq_pen pen;
    bool in_use, is_defined;
} numbered_pen;

struct pen_table {
    bool direct;
    uint16_t styles;    /* that the terminal has */
    numbered_pen *pens; /* by pair; pair 0 is the plain pen */
    size_t capacity, count, next, cells;
    size_t kept;     /* by the last tidying */
    uint16_t *index; /* pairs by the hash of their pens; 0 for none */
    size_t index_mask;
    cq_pen last_asked;
    int last_pair;
};

static uint16_t styles_of_terminal(void)
{
    attr_t has = termattrs();
    return (has & A_BOLD ? CQ_BOLD : 0) | (has & A_DIM ? CQ_DIM : 0) |
           (has & A_ITALIC ? CQ_ITALIC : 0) | (has & A_UNDERLINE ? CQ_UNDERLINE : 0) |
           (has & A_REVERSE ? CQ_REVERSE : 0);
}

pen_table *pens_new(size_t cells, bool direct)
{
    size_t most = COLOR_PAIRS < MOST_PAIRS ? (size_t)COLOR_PAIRS : MOST_PAIRS;
    size_t capacity = 4 * cells < most ? 4 * cells : most, slots = 1;
    while (slots < 2 * capacity)
        slots *= 2;
    pen_table *table = malloc(sizeof *table);
    if (!table)
        return NULL;
    *table = (pen_table){.direct = direct,
                         .styles = styles_of_terminal(),
                         .pens = calloc(capacity, sizeof *table->pens),
                         .capacity = capacity,
                         .next = 1,
                         .cells = cells,
                         .index = calloc(slots, sizeof *table->index),
                         .index_mask = slots - 1};
    if (table->pens && table->index)
        return table;
    pens_free(table);
    return NULL;
}

void pens_free(pen_table *table)
{
    if (!table)
        return;
    free(table->pens);
    free(table->index);
    free(table);
}

/* A cell's pen, less what does not show: a space has no foreground. */
static cq_pen showing_pen(const cq_cell *cell)
{
    bool is_blank = cell->text[0] == ' ' && !cell->text[1] && !(cell->style & PENS_SPACE_STYLES);
    return is_blank ? (cq_pen){.bg = cell->bg} : cq_cell_pen(cell);
}

static cq_color reduce(const pen_table *table, cq_color color)
{
    if (CQ_IS_RGB(color))
        return table->direct ? color : CQ_INDEXED(cq_color_nearest(color, 256));
    return CQ_IS_INDEXED(color) ? CQ_INDEXED(color) : CQ_DEFAULT_COLOR;
}

static cq_pen on_terminal(const pen_table *table, cq_pen pen)
{
    return (cq_pen){reduce(table, pen.fg), reduce(table, pen.bg), pen.style & table->styles};
}

/* Where the pen's pair is in the index, or is to go. */
static uint16_t *slot_of(const pen_table *table, cq_pen pen)
{
    size_t at = pens_hash(pen) & table->index_mask;
    while (table->index[at] && !pens_equal(table->pens[table->index[at]].pen, pen))
        at = (at + 1) & table->index_mask;
    return &table->index[at];
}

/* 0 if none is left. */
static uint16_t add(pen_table *table, cq_pen pen)
{
    while (table->next < table->capacity && table->pens[table->next].in_use)
        table->next++;
    if (table->next == table->capacity)
        return 0;
    int pair = (int)table->next;
    if (!table->pens[pair].is_defined)
        init_extended_pair(pair, pair < BASE ? -1 : FIRST_COLOR + pair / BASE,
                           FIRST_COLOR + pair % BASE);
    table->pens[pair] = (numbered_pen){pen, true, true};
    table->count++;
    return (uint16_t)pair;
}

int pens_pair(void *data, const cq_cell *cell)
{
    pen_table *table = data;
    cq_pen pen = showing_pen(cell);
    if (pens_equal(pen, table->last_asked))
        return table->last_pair;
    table->last_asked = pen;
    pen = on_terminal(table, pen);
    if (pens_equal(pen, (cq_pen){0}))
        return table->last_pair = 0;
    uint16_t *slot = slot_of(table, pen);
    if (!*slot)
        *slot = add(table, pen);
    if (*slot) /* or else the cell looks like its neighbour */
        table->last_pair = *slot;
    return table->last_pair;
}

cq_pen pens_find(const pen_table *table, int fg, int bg)
{
    if (bg < FIRST_COLOR)
        return (cq_pen){0};
    size_t pair =
        (size_t)(fg < FIRST_COLOR ? 0 : fg - FIRST_COLOR) * BASE + (size_t)(bg - FIRST_COLOR);
    return pair < table->capacity ? table->pens[pair].pen : (cq_pen){0};
}

void pens_tidy(pen_table *table, const cq_grid *shown)
{
    bool is_short =
        table->capacity - table->count <= table->cells && table->count >= table->capacity / 2;
    if (!is_short && (table->count < BASE || table->count < 3 * table->kept))
        return;
    for (size_t pair = 1; pair < table->capacity; pair++)
        table->pens[pair].in_use = false;
    for (int y = 0; y < shown->rows; y++) {
        for (int x = 0; x < shown->columns; x++) {
            const cq_cell *cell = cq_grid_at(shown, x, y);
            if (x == 0 || !pens_equal(showing_pen(cell), showing_pen(cell - 1)))
                table->pens[*slot_of(table, on_terminal(table, showing_pen(cell)))].in_use = true;
        }
    }
    memset(table->index, 0, (table->index_mask + 1) * sizeof *table->index);
    table->count = 0;
    for (size_t pair = 1; pair < table->capacity; pair++) {
        if (table->pens[pair].in_use) {
            *slot_of(table, table->pens[pair].pen) = (uint16_t)pair;
            table->count++;
        }
    }
    table->kept = table->count;
    table->next = 1;
    table->last_asked = (cq_pen){0};
    table->last_pair = 0;
}
