/* asciicast version 2: each frame is what a terminal needs to get there from the last. */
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
    cq_grid shown; /* these four are the viewer's terminal */
    cq_pen pen;
    int x, y;
} cast;

static void free_cast(void *state)
{
    cast *film = state;
    cq_grid_release(&film->shown);
    free(film);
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
    cast *film = calloc(1, sizeof *film);
    if (film && cq_grid_init(&film->shown, options->columns, options->rows) &&
        write_header(file->stream, options)) {
        film->stream = file->stream;
        return film;
    }
    export_fail(error, file->path, "cannot write: %s", strerror(errno));
    if (film)
        free_cast(film);
    return NULL;
}

static bool write_event(cast *film, double time, const char *code, json_t *text)
{
    film->time = fmax(film->time, round(time * 1e6) / 1e6);
    return write_json_line(film->stream, json_pack("[fso]", film->time, code, text));
}

static bool can_retype_up_to(const cast *film, int x)
{
    for (int between = film->x; between < x; between++) {
        const cq_cell *cell = cq_grid_at(&film->shown, between, film->y);
        if (cell->width != 1 || cell->text[1] || cell->fg != film->pen.fg ||
            cell->bg != film->pen.bg || cell->style != film->pen.style)
            return false;
    }
    return x - film->x <= SHORT_GAP;
}

static void move_cursor(cast *film, int x, int y, FILE *codes)
{
    if (y != film->y || film->x == UNKNOWN)
        fprintf(codes, "\033[%d;%dH", y + 1, x + 1);
    else if (x < film->x || !can_retype_up_to(film, x))
        fprintf(codes, "\033[%dG", x + 1);
    else
        for (; film->x < x; film->x++)
            fputs(cq_grid_at(&film->shown, film->x, y)->text, codes);
    film->x = x;
    film->y = y;
}

static void type_cell(cast *film, const cq_cell *cell, FILE *codes)
{
    char change[CQ_SGR_SIZE];
    fputs(cq_sgr_change(film->pen, cq_cell_pen(cell), change), codes);
    fputs(cell->text[0] ? cell->text : " ", codes);
    film->pen = cq_cell_pen(cell);
    /* Terminals disagree on the width of emoji and of marks, and on the last column. */
    bool sure = cell->width == 1 && strlen(cell->text) <= 3 && film->x + 1 < film->shown.columns;
    film->x = sure ? film->x + 1 : UNKNOWN;
}

static void type_changes(cast *film, const cq_grid *screen, FILE *codes)
{
    if (!film->begun)
        fputs("\033[0m\033[?25l\033[H\033[2J", codes);
    film->begun = true;
    for (int y = 0; y < screen->rows; y++) {
        for (int x = 0; x < screen->columns; x++) {
            const cq_cell *cell = cq_grid_at(screen, x, y);
            if (cq_cell_equal(cell, cq_grid_at(&film->shown, x, y)))
                continue;
            if (cell->width) {
                move_cursor(film, x, y, codes);
                type_cell(film, cell, codes);
            }
            *cq_grid_at(&film->shown, x, y) = *cell;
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

/* A cast lasts until its last event, which also gives the viewer's terminal back. */
static bool finish_cast(void *state, double time)
{
    cast *film = state;
    return write_event(film, time, "o",
                       json_sprintf("\033[0m\033[%d;1H\033[?25h", film->shown.rows));
}

const movie_format cast_format = {.usual_fps = 60,
                                  .most_fps = 60,
                                  .open = open_cast,
                                  .frame = write_frame,
                                  .marker = write_marker,
                                  .finish = finish_cast,
                                  .free = free_cast};
