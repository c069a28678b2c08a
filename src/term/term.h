/* The terminal of this process: cells go out, events come in, and it is always restored.
 *
 *     for (;;) {
 *         if (changed && term_ready(term)) { draw into term_canvas(term); term_show(term); }
 *         term_event event = term_wait(term, deadline, fds, count);
 *     }
 */
#ifndef CUELINE_TERM_TERM_H
#define CUELINE_TERM_TERM_H

#include "../grid/grid.h"
#include "input.h"
#include "layout.h"

typedef struct terminal terminal;

enum { TERM_LEAST_COLUMNS = 20, TERM_LEAST_ROWS = 6, TERM_MOST_FDS = 8 };

/* Whether standard input and output are both a terminal. */
bool term_present(void);

/* Takes over the screen; one at a time. On failure returns NULL and sets `*error` to a sentence.
 * In the background it waits, stopped, for `fg`; a signal that asks to end is then obeyed. */
terminal *term_open(const char **error);

/* Restores the terminal. If a signal other than SIGINT caused TERM_QUIT, term_exit passes it on. */
void term_close(terminal *term);

/* After term_close and the caller's own tidying: dies of that signal, if there was one. */
void term_exit(void);

/* Cells of the terminal's size, to draw into. They keep what was drawn until TERM_RESIZED. */
cq_grid *term_canvas(terminal *term);

/* Whether the locale is UTF-8. If not, term_show sends ASCII stand-ins. */
bool term_has_unicode(void);

/* Below the least size, term_show shows a notice in place of the canvas. */
bool term_too_small(const terminal *term);

/* False while the link is behind: skip this frame, and TERM_DRAINED will come. */
bool term_ready(terminal *term);

/* Sends the cells that changed. Never blocks, and sends nothing if none did. On a slow link a
 * large frame goes in parts: TERM_DRAINED then asks for it to be shown again. */
void term_show(terminal *term);

/* The same for other cells of the canvas's size, which saves copying them. */
void term_show_cells(terminal *term, const cq_grid *cells);

typedef enum { TERM_NO_MOUSE, TERM_BUTTONS, TERM_BUTTONS_AND_HOVER } term_mouse_mode;
void term_report_mouse(terminal *term, term_mouse_mode mode);

/* Seconds on the monotonic clock, less those for which the process was stopped. */
double term_now(void);

/* Sleeps until the next event. `deadline` is a term_now time: INFINITY for none, and 0 to take only
 * what has already arrived. Ctrl-Z and Ctrl-L are handled here. Negative `fds` are ignored. */
term_event term_wait(terminal *term, double deadline, const int *fds, size_t fd_count);

#endif
