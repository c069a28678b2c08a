/* Steps through scenes/tale.c, for the tests of saves and modes. */
#ifndef CUELINE_TESTS_TALE_H
#define CUELINE_TESTS_TALE_H

#include "playing.h"

#include <unistd.h>

#define TALE_SAVES ".local/share/cueline/saves/tale/"

/* The mark shows once the page can be turned. */
static inline void wait_for_line(tmux *pane, const char *line)
{
    tmux_wait(pane, line);
    tmux_wait(pane, "▸");
}

static inline void read_on(tmux *pane, const char *keys, const char *line)
{
    tmux_keys(pane, keys);
    wait_for_line(pane, line);
}

/* The test moves into the pane's folder. */
static inline tmux *start_tale(const char *options)
{
    tmux *pane = tmux_new(80, 25);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    tmux_run(pane, PLAY("tale") " %s", options);
    wait_for_line(pane, "Line one.");
    return pane;
}

static inline void read_to_the_menu(tmux *pane)
{
    read_on(pane, "Enter", "Line two.");
    read_on(pane, "Enter", "Line three.");
    read_on(pane, "Enter", "Strike");
}

static inline void open_menu(tmux *pane)
{
    press_for(pane, "Escape", "Paused");
}

static inline void close_menu(tmux *pane)
{
    tmux_keys(pane, "Escape");
    tmux_wait_gone(pane, "Paused");
}

static inline void save_in_slot(tmux *pane, int slot)
{
    open_menu(pane);
    press_for(pane, format_text("v %d Enter", slot), format_text("Saved in slot %d", slot));
    open_menu(pane);
    close_menu(pane);
}

static inline void quit(tmux *pane)
{
    tmux_keys(pane, "C-c");
    expect_exit(pane, 0);
}

#endif
