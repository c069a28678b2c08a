/* asciicast version 2: each frame is the bytes that change the last screen into this one. */
#include "../grid/sgr.h"
#include "format.h"
#include "json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Over a gap this short, typing the cells again takes no more bytes than moving. */
enum { SHORT_GAP = 4, UNKNOWN = -1 };

typedef struct {
    FILE *stream;
    double time;
    bool begun;
    cq_grid shown; /* these four are the state of the terminal that plays the cast */
    cq_pen pen;
    int x, y;
} cast;

static void free_cast(void *state)
{
    cast *self = state;
    cq_grid_release(&self->shown);
    free(self);
}

static bool write_header(FILE *stream, const movie_options *options)
{
    json_t *header = json_pack("{sisisis{ss}}", "version", 2, "width", options->columns, "height",
                               options->rows, "env", "TERM", "xterm-256color");
    if (header && options->title &&
        json_object_set_new(header, "title", safe_json_text(options->title)) != 0) {
        json_decref(header);
        return false;
    }
    return write_json_line(stream, header);
}

static void *open_cast(const output_file *file, const movie_options *options, export_error *error)
{
    cast *self = calloc(1, sizeof *self);
    if (self && cq_grid_init(&self->shown, options->columns, options->rows) &&
        write_header(file->stream, options)) {
        self->stream = file->stream;
        return self;
    }
    export_fail(error, file->path, "cannot write: %s", strerror(errno));
    if (self)
        free_cast(self);
    return NULL;
}

static bool write_event(cast *self, double time, const char *code, json_t *text)
{
    self->time = fmax(self->time, round(time * 1e6) / 1e6);
    return write_json_line(self->stream, json_pack("[fso]", self->time, code, text));
}

static bool can_retype_up_to(const cast *self, int x)
{
    for (int between = self->x; between < x; between++) {
        const cq_cell *cell = cq_grid_at(&self->shown, between, self->y);
        if (cell->width != 1 || cell->text[1] || cell->fg != self->pen.fg ||
            cell->bg != self->pen.bg || cell->style != self->pen.style)
            return false;
    }
    return x - self->x <= SHORT_GAP;
}

static void move_cursor(cast *self, int x, int y, FILE *codes)
{
    if (y != self->y || self->x == UNKNOWN)
        fprintf(codes, "\033[%d;%dH", y + 1, x + 1);
    else if (x < self->x || !can_retype_up_to(self, x))
        fprintf(codes, "\033[%dG", x + 1);
    else
        for (; self->x < x; self->x++)
            fputs(cq_grid_at(&self->shown, self->x, y)->text, codes);
    self->x = x;
    self->y = y;
}

static void type_cell(cast *self, const cq_cell *cell, FILE *codes)
{
    char change[CQ_SGR_SIZE];
    fputs(cq_sgr_change(self->pen, cq_cell_pen(cell), change), codes);
    fputs(cell->text[0] ? cell->text : " ", codes);
    self->pen = cq_cell_pen(cell);
    /* Terminals disagree on the width of emoji and of marks, and on the last column. */
    bool sure = cell->width == 1 && strlen(cell->text) <= 3 && self->x + 1 < self->shown.columns;
    self->x = sure ? self->x + 1 : UNKNOWN;
}

static void type_changes(cast *self, const cq_grid *screen, FILE *codes)
{
    if (!self->begun)
        fputs("\033[0m\033[?25l\033[H\033[2J", codes);
    self->begun = true;
    for (int y = 0; y < screen->rows; y++) {
        for (int x = 0; x < screen->columns; x++) {
            const cq_cell *cell = cq_grid_at(screen, x, y);
            if (cq_cell_equal(cell, cq_grid_at(&self->shown, x, y)))
                continue;
            if (cell->width) {
                move_cursor(self, x, y, codes);
                type_cell(self, cell, codes);
            }
            *cq_grid_at(&self->shown, x, y) = *cell;
        }
    }
}

static bool write_frame(void *state, double time, const cq_grid *screen)
{
    char *text = NULL;
    size_t size = 0;
    FILE *codes = open_memstream(&text, &size);
    if (!codes)
        return false;
    type_changes(state, screen, codes);
    bool typed = !ferror(codes);
    typed = fclose(codes) == 0 && typed && text;
    bool written = typed && (!size || write_event(state, time, "o", json_stringn(text, size)));
    free(text);
    return written;
}

static bool write_marker(void *state, double time, const char *label)
{
    return write_event(state, time, "m", safe_json_text(label ? label : ""));
}

/* A cast lasts until its last event, which also restores the terminal. */
static bool finish_cast(void *state, double time)
{
    cast *self = state;
    return write_event(self, time, "o",
                       json_sprintf("\033[0m\033[%d;1H\033[?25h", self->shown.rows));
}

const movie_format cast_format = {.usual_fps = 60,
                                  .most_fps = 60,
                                  .open = open_cast,
                                  .frame = write_frame,
                                  .marker = write_marker,
                                  .finish = finish_cast,
                                  .free = free_cast};
