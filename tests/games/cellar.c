/* The ncurses example game, played in a terminal. */
#include "../player/playing.h"

#include <unistd.h>

enum { HERO_ROW = 5, RAT_ROW = 8, POOL_ROW = 12 };

static tmux *start_talking(void)
{
    tmux *pane = tmux_start(80, 24, "'" BUILD_DIR "/demos/games/cellar'");
    tmux_wait(pane, "The stairs only go one way.");
    press_for(pane, "Escape", "Welcome to the cellar");
    press_for(pane, "Down Down Right Right Right Right Right Right Right", "my cheese again.");
    return pane;
}

static const char *row_of(const char *screen, int row)
{
    while (row-- > 0)
        screen = strchr(screen, '\n') + 1;
    return format_text("%.*s", (int)strcspn(screen, "\n"), screen);
}

static void quit_without_problems(tmux *pane)
{
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    assert_lacks(tmux_screen(pane), "cellar:");
    tmux_stop(pane);
}

TEST(the_map_keeps_its_colours_and_moves_under_a_conversation)
{
    tmux *pane = start_talking();
    assert_contains(row_of(tmux_screen(pane), HERO_ROW), "@h");
    assert_contains(row_of(tmux_colored_screen(pane), POOL_ROW), "\033[36m"); /* cyan */
    long cheeses = shown_number(pane, "Cheeses: ");
    tmux_wait(pane, format_text("Cheeses: %ld", cheeses - 1));
    assert_contains(tmux_screen(pane), "my cheese again.");

    press_for(pane, "Enter", "Rats must eat too.");
    press_for(pane, "Down Enter", "So must hermits.");
    assert_contains(row_of(tmux_screen(pane), HERO_ROW), "@h"); /* the menu had the arrow */
    quit_without_problems(pane);
}
END_TEST

TEST(a_rat_that_dies_in_mid_walk_never_arrives_and_the_hermit_pays_once)
{
    tmux *pane = start_talking();
    press_for(pane, "Enter", "Leave it to me.");
    press_for(pane, "1", "sets it down.");
    press_for(pane, "Enter Down Down Down Space Up", "Snap!");
    long cheeses = shown_number(pane, "Cheeses: ");
    tmux_wait_gone(pane, "Snap!");
    sleep(3); /* with the line's 3 s, longer than the rat's way from there to the cheese */
    ck_assert_int_eq(shown_number(pane, "Cheeses: "), cheeses);
    assert_lacks(row_of(tmux_screen(pane), RAT_ROW), "r");
    assert_contains(row_of(tmux_screen(pane), RAT_ROW), ",");

    press_for(pane, "Up Up Right", "ten coins.");
    press_for(pane, "Enter Right", "Mind the stairs");
    ck_assert_int_eq(shown_number(pane, "Coins: "), 10);
    quit_without_problems(pane);
}
END_TEST
