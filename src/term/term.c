/* Opens and closes the terminal, and sends it frames. */
#include "state.h"
#include "tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* A smaller frame arrives in one piece anyway, and the codes would be much of its cost. */
enum { LEAST_SYNCHRONIZED_BYTES = 1024 };

static const char status_query[] = "\033[5n";

bool term_present(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* SIGSTOP gives no warning and may come anywhere, so all since the last reading is left out. */
double term_now(void)
{
    static double last_reading, away;
    double now = monotonic_seconds();
    if (tty_was_stopped()) {
        now = monotonic_seconds();
        away += now - last_reading;
    }
    last_reading = now;
    return now - away;
}

/* Room at the end of the output. Without memory for it the terminal cannot go on. */
static char *reserve(terminal *term, size_t count)
{
    if (!term_writing(term))
        term->output.written = term->output.length = 0;
    size_t needed = term->output.length + count;
    if (needed > term->output.capacity) {
        char *bytes = realloc(term->output.bytes, 2 * needed);
        if (!bytes) {
            term->quit = true;
            return NULL;
        }
        term->output.bytes = bytes;
        term->output.capacity = 2 * needed;
    }
    return term->output.bytes + term->output.length;
}

static void queue(terminal *term, const char *text)
{
    size_t length = strlen(text);
    char *end = reserve(term, length + 1);
    if (!end)
        return;
    memcpy(end, text, length + 1);
    term->output.length += length;
}

void term_flush(terminal *term)
{
    if (!term_writing(term))
        return;
    ssize_t written = tty_write(term->output.bytes + term->output.written,
                                term->output.length - term->output.written);
    if (written < 0)
        term->quit = term->gone = true;
    else
        term->output.written += (size_t)written;
}

static void queue_mouse_mode(terminal *term)
{
    if (term->ansi)
        queue(term, term->mouse ? "\033[?1006h\033[?1000h\033[?1002h"
                                : "\033[?1002l\033[?1000l\033[?1006l");
}

void term_report_mouse(terminal *term, bool on)
{
    if (term->mouse == on)
        return;
    term->mouse = on;
    queue_mouse_mode(term);
    term_flush(term);
}

bool term_fit(terminal *term)
{
    int columns, rows;
    tty_size(&columns, &rows);
    cq_grid_release(&term->canvas);
    return cq_grid_init(&term->canvas, columns, rows) && screen_reset(term->screen, columns, rows);
}

bool term_take_over(terminal *term)
{
    if (!tty_enter(term->enter, term->leave))
        return false;
    if (term->ansi) {
        backlog_open(&term->link, term_now());
        queue(term, status_query);
    }
    if (term->mouse)
        queue_mouse_mode(term);
    term_flush(term);
    return term_fit(term);
}

void term_give_back(terminal *term)
{
    if (term_writing(term))
        tty_write_all(term->output.bytes + term->output.written,
                      term->output.length - term->output.written);
    term->output.written = term->output.length;
    term_settle(term);
    tty_leave();
}

terminal *term_open(const char **error)
{
    terminal *term = calloc(1, sizeof *term);
    *error = "cannot take over the terminal";
    /* Before curses starts, or it would catch some of these signals itself. */
    if (!term || (term->signals = tty_open()) < 0) {
        free(term);
        return NULL;
    }
    term->screen = screen_open(error);
    if (term->screen) {
        term->ansi = screen_is_ansi();
        screen_sequences(term->enter, term->leave);
        if (term_take_over(term))
            return term;
    }
    term_close(term);
    return NULL;
}

void term_close(terminal *term)
{
    if (!term)
        return;
    term_give_back(term);
    screen_close(term->screen);
    tty_close();
    cq_grid_release(&term->canvas);
    free(term->output.bytes);
    free(term);
}

cq_grid *term_canvas(terminal *term)
{
    return &term->canvas;
}

bool term_too_small(const terminal *term)
{
    return term->canvas.columns < TERM_LEAST_COLUMNS || term->canvas.rows < TERM_LEAST_ROWS;
}

bool term_ready(terminal *term)
{
    double now = term_now();
    term->held_back = term_writing(term) || backlog_clears_at(&term->link, now) > now;
    return !term->held_back;
}

static void draw_too_small(cq_grid *canvas)
{
    char need[32];
    snprintf(need, sizeof need, "need %dx%d", TERM_LEAST_COLUMNS, TERM_LEAST_ROWS);
    cq_grid_fill(canvas, (cq_pen){0});
    cq_grid_print(canvas, 0, 0, (cq_pen){.style = CQ_BOLD},
                  canvas->columns >= 16 ? "Window too small" : "too small");
    cq_grid_print(canvas, 0, 1, (cq_pen){0}, need);
}

void term_show(terminal *term)
{
    term_show_cells(term, &term->canvas);
}

void term_show_cells(terminal *term, const cq_grid *cells)
{
    if (term->quit)
        return;
    if (term_too_small(term)) {
        draw_too_small(&term->canvas);
        cells = &term->canvas;
    }
    bool whole;
    size_t length = screen_render(term->screen, cells, backlog_allowance(&term->link), &whole);
    term->held_back |= !whole;
    if (!length)
        return;
    bool synchronized = term->ansi && length >= LEAST_SYNCHRONIZED_BYTES;
    if (synchronized)
        queue(term, "\033[?2026h");
    char *end = reserve(term, length);
    if (end)
        term->output.length += screen_read(term->screen, end, length);
    if (synchronized)
        queue(term, "\033[?2026l");
    if (backlog_send(&term->link, length, term_now()))
        queue(term, status_query);
    term_flush(term);
}
