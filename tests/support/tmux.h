/* A real terminal for a test: a private tmux server with one pane. Every failure fails the test. */
#ifndef CUELINE_TESTS_TMUX_H
#define CUELINE_TESTS_TMUX_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct tmux tmux;

/* Runs a shell command in a pane of that size, in a fresh folder that is also HOME and holds the
 * XDG folders, with LC_ALL=C.UTF-8, TERM=tmux-256color and the build's `cueline` on PATH.
 * When the command ends, the pane prints "[exit N]" and stays. The server dies with the test. */
tmux *tmux_start(int columns, int rows, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same in two steps, to put files in the folder first. tmux_run may be called again. */
tmux *tmux_new(int columns, int rows);
void tmux_run(tmux *pane, const char *format, ...) __attribute__((format(printf, 2, 3)));

void tmux_stop(tmux *pane);

const char *tmux_folder(const tmux *pane);

/* Saves a file in the folder, by rename, as many editors do. */
void tmux_save(tmux *pane, const char *name, const char *text);

/* tmux's key names, parted by spaces: "Tab Down Enter Escape C-c Space , q". */
void tmux_keys(tmux *pane, const char *keys);

/* Bytes exactly as given, escape sequences too. */
void tmux_type(tmux *pane, const char *bytes);
void tmux_paste(tmux *pane, const char *text);

/* A press and release of the left button on a cell, counted from 0. */
void tmux_click(tmux *pane, int x, int y);
void tmux_resize(tmux *pane, int columns, int rows);

/* The screen, a line a row; with colours as escape sequences. Both last until the next call. */
const char *tmux_screen(tmux *pane);
const char *tmux_colored_screen(tmux *pane);

/* A tmux format such as "#{mouse_any_flag}", expanded. Lasts until the next call. */
const char *tmux_format(tmux *pane, const char *format);

/* Where the text first shows, in code points from the left. False if it does not. */
bool tmux_find(tmux *pane, const char *text, int *x, int *y);
bool tmux_shows(tmux *pane, const char *text);

/* These poll, and after 30 s fail the test, showing the screen. */
void tmux_wait(tmux *pane, const char *text);
void tmux_wait_gone(tmux *pane, const char *text);
void tmux_wait_format(tmux *pane, const char *format, const char *value);

#endif
