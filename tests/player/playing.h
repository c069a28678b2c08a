/* What the player's tests share. */
#ifndef CUELINE_TESTS_PLAYING_H
#define CUELINE_TESTS_PLAYING_H

#include "../support/command.h"
#include "../support/suite.h"
#include "../support/tmux.h"

#include <stdlib.h>

#define SCENES SOURCE_DIR "/tests/player/scenes/"

/* A shell command that plays one of those scenes. */
#define PLAY(scene) "cueline play '" SCENES scene ".c'"

static inline void press_for(tmux *pane, const char *keys, const char *text)
{
    tmux_keys(pane, keys);
    tmux_wait(pane, text);
}

/* Also checks that the terminal was given back. */
static inline void expect_exit(tmux *pane, int status)
{
    tmux_wait(pane, format_text("[exit %d]", status));
    ck_assert_str_eq(tmux_format(pane, "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"),
                     "0 1 0");
}

static inline void quit_and_stop(tmux *pane)
{
    tmux_keys(pane, "C-c");
    expect_exit(pane, 0);
    tmux_stop(pane);
}

/* The number that follows `label` on the screen. */
static inline long shown_number(tmux *pane, const char *label)
{
    const char *found;
    while (!(found = strstr(tmux_screen(pane), label)))
        tmux_wait(pane, label);
    return strtol(found + strlen(label), NULL, 10);
}

/* Polls until that number is at least `least`. The suite's time limit ends a wait that is vain. */
static inline void wait_for_number(tmux *pane, const char *label, long least)
{
    while (shown_number(pane, label) < least)
        continue;
}

#endif
