/* The terminal as a whole: takes it over, sends it frames, waits for events, and gives it back. */
#include "term.h"

#include "../base/clock.h"
#include "../base/system.h"
#include "reader.h"
#include "screen.h"
#include "signals.h"
#include "tty.h"
#include "writer.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A smaller frame arrives in one piece anyway, and the codes would be much of its cost. */
enum { LEAST_SYNCHRONIZED_BYTES = 1024 };
enum { CTRL_C = 3, CTRL_L = 12, CTRL_Z = 26 };

static const char status_query[] = "\033[5n";

struct terminal {
    term_screen *screen;
    cq_grid canvas;
    char enter[SCREEN_SEQUENCE_SIZE], leave[SCREEN_SEQUENCE_SIZE];
    bool ansi;
    term_mouse_mode mouse;
    bool quit; /* for Ctrl-C, or because the terminal could not be taken over */
    int signal_fd;
    term_reader reader;
    term_writer writer;
    flow link;
    bool frame_skipped; /* so a TERM_DRAINED is due when the link has room */
};

bool term_present(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

/* SIGSTOP gives no warning, so after a stop all the time since the last reading is left out. */
double term_now(void)
{
    static double last_reading, stopped_seconds;
    double now = clock_seconds();
    if (signals_was_stopped()) {
        now = clock_seconds();
        stopped_seconds += now - last_reading;
    }
    last_reading = now;
    return now - stopped_seconds;
}

static bool has_hung_up(const terminal *term)
{
    return term->reader.closed || term->writer.failed || signals_ending() == SIGHUP;
}

static bool must_quit(const terminal *term)
{
    return term->quit || signals_ending() || has_hung_up(term);
}

/* ---- Taking over and giving back ---- */

static void send_mouse_mode(terminal *term)
{
    static const char *const modes[] = {
        [TERM_NO_MOUSE] = "\033[?1003l\033[?1002l\033[?1000l\033[?1006l",
        [TERM_BUTTONS] = "\033[?1006h\033[?1000h\033[?1002h",
        [TERM_BUTTONS_AND_HOVER] = "\033[?1006h\033[?1000h\033[?1002h\033[?1003h"};
    if (term->ansi && !must_quit(term))
        writer_add(&term->writer, modes[term->mouse]);
    writer_flush(&term->writer);
}

void term_report_mouse(terminal *term, term_mouse_mode mode)
{
    if (term->mouse == mode)
        return;
    term->mouse = mode;
    send_mouse_mode(term);
}

/* Fits the canvas to the window, blank. The next frame repaints everything. */
static bool fit_canvas(terminal *term)
{
    int columns, rows;
    tty_size(&columns, &rows);
    cq_grid_release(&term->canvas);
    return cq_grid_init(&term->canvas, columns, rows) && screen_reset(term->screen, columns, rows);
}

static bool take_over(terminal *term)
{
    (void)term_now(); /* only the wait for the foreground is time stopped */
    if (!signals_wait_for_foreground() || !tty_enter(term->enter, term->leave))
        return false;
    if (term->ansi) {
        flow_open(&term->link, term_now());
        writer_add(&term->writer, status_query);
    }
    if (term->mouse)
        send_mouse_mode(term);
    writer_flush(&term->writer);
    return fit_canvas(term);
}

/* An answer to a status query that came later would be typed into the shell. */
static void read_last_answers(terminal *term)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    for (term_event event; !has_hung_up(term) && signals_in_foreground();) {
        while (reader_next(&term->reader, &term->link, &event))
            continue;
        double left = flow_last_answer_due(&term->link) - term_now();
        if (left <= 0)
            return;
        if (system_poll(&input, 1, left) > 0 && signals_in_foreground())
            reader_read(&term->reader, term_now());
    }
}

static void give_back(terminal *term)
{
    writer_finish(&term->writer);
    read_last_answers(term);
    tty_leave();
}

terminal *term_open(const char **error)
{
    terminal *term = calloc(1, sizeof *term);
    *error = "cannot take over the terminal";
    /* Before curses starts, or it would catch some of these signals itself. */
    if (!term || (term->signal_fd = signals_open(tty_leave)) < 0) {
        free(term);
        return NULL;
    }
    tty_open();
    term->screen = screen_open(error);
    if (term->screen) {
        term->ansi = screen_is_ansi();
        screen_sequences(term->enter, term->leave);
        if (take_over(term))
            return term;
    }
    term_close(term);
    term_exit();
    return NULL;
}

void term_close(terminal *term)
{
    if (!term)
        return;
    give_back(term);
    screen_close(term->screen);
    tty_close();
    signals_close();
    cq_grid_release(&term->canvas);
    writer_release(&term->writer);
    free(term);
}

void term_exit(void)
{
    if (signals_ending() && signals_ending() != SIGINT)
        raise(signals_ending());
}

/* ---- Frames ---- */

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
    term->frame_skipped = writer_is_busy(&term->writer) || flow_clears_at(&term->link, now) > now;
    return !term->frame_skipped;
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
    if (must_quit(term))
        return;
    if (term_too_small(term)) {
        draw_too_small(&term->canvas);
        cells = &term->canvas;
    }
    bool whole;
    const buffer *frame = screen_render(term->screen, cells, flow_allowance(&term->link), &whole);
    size_t length = frame->length;
    term->quit |= frame->failed;
    term->frame_skipped |= !whole;
    if (!length)
        return;
    term_writer *writer = &term->writer;
    bool synchronized = term->ansi && length >= LEAST_SYNCHRONIZED_BYTES;
    if (synchronized)
        writer_add(writer, "\033[?2026h");
    writer_add_bytes(writer, frame->bytes, length);
    if (synchronized)
        writer_add(writer, "\033[?2026l");
    if (flow_send(&term->link, length, term_now()))
        writer_add(writer, status_query);
    writer_flush(writer);
}

/* ---- Events. Each step returns true if it has one for the caller. ---- */

static bool report_redraw(terminal *term, bool succeeded, term_event *event)
{
    term->quit |= !succeeded;
    *event = (term_event){.type = TERM_RESIZED};
    return true;
}

/* The terminal is restored first, since the shell takes it as soon as any process of the job has
 * stopped. */
static bool suspend(terminal *term, void (*stop)(void), term_event *event)
{
    give_back(term);
    (void)term_now(); /* the time until here still counts */
    stop();
    return report_redraw(term, take_over(term), event);
}

static bool take_signals(terminal *term, term_event *event)
{
    signal_news news = signals_take();
    if (must_quit(term))
        return false;
    if (news.stop_requested)
        return suspend(term, signals_stop_self, event);
    if (news.continued)
        return report_redraw(term, take_over(term), event);
    return news.resized && report_redraw(term, fit_canvas(term), event);
}

static bool take_input(terminal *term, term_event *event)
{
    if (!reader_next(&term->reader, &term->link, event))
        return false;
    int key = event->type == TERM_KEY ? event->key : 0;
    if (key == CTRL_L)
        return report_redraw(term, fit_canvas(term), event);
    if (key == CTRL_Z)
        return suspend(term, signals_stop_job, event);
    term->quit |= key == CTRL_C;
    flow_hurry(&term->link);
    return true;
}

static double drains_at(const terminal *term, double now)
{
    bool waiting = term->frame_skipped && !writer_is_busy(&term->writer);
    return waiting ? flow_clears_at(&term->link, now) : INFINITY;
}

static bool sleep_once(terminal *term, double deadline, const int *fds, size_t count,
                       term_event *event)
{
    enum { INPUT, OUTPUT, SIGNALS, OWN_FDS };
    struct pollfd polled[OWN_FDS + TERM_MOST_FDS] = {
        [INPUT] = {.fd = STDIN_FILENO, .events = POLLIN},
        [OUTPUT] = {.fd = writer_is_busy(&term->writer) ? STDOUT_FILENO : -1, .events = POLLOUT},
        [SIGNALS] = {.fd = term->signal_fd, .events = POLLIN}};
    count = count < TERM_MOST_FDS ? count : TERM_MOST_FDS;
    for (size_t i = 0; i < count; i++)
        polled[OWN_FDS + i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    double now = term_now();
    double until = fmin(fmin(deadline, reader_expires_at(&term->reader)), drains_at(term, now));
    if (system_poll(polled, OWN_FDS + count, fmax(until - now, 0)) < 0 || polled[SIGNALS].revents)
        return take_signals(term, event);

    if (polled[OUTPUT].revents)
        writer_flush(&term->writer);
    if (polled[INPUT].revents) {
        reader_read(&term->reader, term_now());
        return take_input(term, event);
    }
    if (reader_expire(&term->reader, term_now(), event)) {
        flow_hurry(&term->link);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (polled[OWN_FDS + i].revents) {
            *event = (term_event){.type = TERM_READABLE, .fd = fds[i]};
            return true;
        }
    }
    return false;
}

static bool take_timers(terminal *term, double deadline, term_event *event)
{
    double now = term_now();
    bool drained = drains_at(term, now) <= now;
    term->frame_skipped &= !drained;
    *event = (term_event){.type = drained ? TERM_DRAINED : TERM_TIMEOUT};
    return drained || now >= deadline;
}

term_event term_wait(terminal *term, double deadline, const int *fds, size_t fd_count)
{
    term_event event = {0};
    bool found = must_quit(term) || take_input(term, &event);
    while (!found && !must_quit(term))
        found = sleep_once(term, deadline, fds, fd_count, &event) ||
                take_timers(term, deadline, &event);
    return must_quit(term) ? (term_event){.type = TERM_QUIT} : event;
}
