/* Casts: their events, and what asciinema and a real terminal make of them. */
#include "../support/cells.h"
#include "../support/languages.h"
#include "../support/tmux.h"
#include "filming.h"

static const cq_pen plain = {0};

TEST(a_cast_holds_only_changes_with_markers_in_order_of_time)
{
    filming set = start_filming("a.cast", (movie_options){.columns = 9, .rows = 2, .title = "t\a"});
    shoot_text(&set, 0, plain, "a cat");
    shoot(&set, 0.25);
    shoot_text(&set, 0.5, plain, "a bat");
    ck_assert(movie_marker(set.film, 0.75, "\033door", &set.error));
    shoot_text(&set, 1, (cq_pen){.fg = CQ_RED}, "A");
    stop_filming(&set, 2.5);
    ck_assert_str_eq(read_file("a.cast"),
                     "{\"version\":2,\"width\":9,\"height\":2,"
                     "\"env\":{\"TERM\":\"xterm-256color\"},\"title\":\"t␇\"}\n"
                     "[0.0,\"o\",\"\\u001B[0m\\u001B[?25l\\u001B[H\\u001B[2Ja cat\"]\n"
                     "[0.5,\"o\",\"\\u001B[3Gb\"]\n"
                     "[0.75,\"m\",\"␛door\"]\n"
                     "[1.0,\"o\",\"\\u001B[1G\\u001B[31mA\"]\n"
                     "[2.5,\"o\",\"\\u001B[0m\\u001B[2;1H\\u001B[?25h\"]\n");
}
END_TEST

TEST(a_frame_rate_keeps_the_latest_screen_of_each_frame)
{
    filming set = start_filming("a.cast", (movie_options){.columns = 3, .rows = 1, .fps = 2});
    for (int tick = 0; tick <= 70; tick++)
        shoot_text(&set, tick / 60.0, plain, format_text("%02d", tick));
    stop_filming(&set, 1.25);
    assert_contains(read_file("a.cast"), "2J00\"]\n[0.5,\"o\",\"\\u001B[1G3\"]\n"
                                         "[1.0,\"o\",\"\\u001B[1G6\"]\n"
                                         "[1.25,\"o\",\"\\u001B[1G7\"]\n");
}
END_TEST

TEST(a_screen_of_another_size_is_cropped_or_padded)
{
    filming set = start_filming("a.cast", (movie_options){.columns = 4, .rows = 1});
    shoot_text(&set, 0, plain, "wxyz");
    cq_grid_release(&set.screen);
    ck_assert(cq_grid_init(&set.screen, 2, 3));
    shoot_text(&set, 1, plain, "ab");
    stop_filming(&set, 1);
    assert_contains(read_file("a.cast"), "[1.0,\"o\",\"\\u001B[1;1Hab  \"]");
}
END_TEST

TEST(asciinema_plays_a_cast_to_the_same_screen)
{
    static const char *const words[] = {"cat", "猫", " ", "e\u0301", "日本語", "─╮", "😀", "\033[J"};
    filming set = start_filming("a.cast", (movie_options){.columns = 20, .rows = 5});
    unsigned seed = 1;
    for (int tick = 0; tick < 400; tick++) {
        seed = seed * 1664525 + 1013904223;
        cq_grid_print(&set.screen, (int)(seed >> 8) % 22 - 2, (int)(seed >> 16) % 5,
                      (cq_pen){.fg = CQ_INDEXED(seed >> 30)}, words[(seed >> 24) % COUNT(words)]);
        ck_assert(movie_marker(set.film, tick / 60.0, "unseen", &set.error));
        shoot(&set, tick / 60.0);
    }
    const char *wanted = rows_of(&set.screen);
    stop_filming(&set, 7);

    tmux *pane = tmux_new(20, 9);
    tmux_save(pane, "a.cast", read_file("a.cast"));
    tmux_run(pane, "asciinema play -s 100 a.cast && printf '\\033[7;1H'");
    tmux_wait(pane, "[exit 0]");
    ck_assert_str_eq(format_text("%.*s", (int)strlen(wanted), tmux_screen(pane)), wanted);
    tmux_stop(pane);
}
END_TEST

TEST(a_cast_loses_no_letter_of_any_script)
{
    enum { ROWS = COUNT(language_samples) };
    filming set = start_filming("a.cast", (movie_options){.columns = 80, .rows = ROWS + 1});
    for (int columns = 2; columns <= 80; columns++) {
        for (int y = 0; y < ROWS; y++)
            cq_grid_print_within(&set.screen, 0, y, columns, plain, language_samples[y]);
        shoot(&set, columns / 60.0);
        cq_grid_fill(&set.screen, plain);
    }
    stop_filming(&set, 2);

    tmux *pane = tmux_new(80, ROWS + 4);
    tmux_save(pane, "a.cast", read_file("a.cast"));
    tmux_run(pane, "asciinema play -s 100 a.cast");
    tmux_wait(pane, "[exit 0]");
    const char *screen = tmux_screen(pane);
    for (int y = 0; y < ROWS; y++)
        assert_contains(screen, format_text("%s\n", language_samples[y]));
    tmux_stop(pane);
}
END_TEST

TEST(an_abandoned_movie_leaves_the_earlier_file)
{
    filming set = start_filming("a.cast", (movie_options){.columns = 4, .rows = 1});
    write_file("a.cast", "old");
    shoot_text(&set, 1, plain, "new");
    movie_abandon(set.film);
    cq_grid_release(&set.screen);
    ck_assert_str_eq(read_file("a.cast"), "old");
}
END_TEST

TEST(the_name_tells_the_format)
{
    export_error error;
    ck_assert(movie_knows("a.b/c.CAST") && movie_knows("a.gif") && !movie_knows("a.gif/b"));
    ck_assert_ptr_null(movie_open("a.mp4", &(movie_options){.columns = 1, .rows = 1}, &error));
    ck_assert_str_eq(error.text, "a.mp4: the name must end in .cast or .gif");
}
END_TEST
