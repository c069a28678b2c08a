/* The samples in docs/embedding.md that need a terminal or raylib, cut from the page and run. */
#include "../player/playing.h"

/* The block of C that holds `part`. */
static const char *sample_with(const char *part)
{
    const char *block = read_file(SOURCE_DIR "/docs/embedding.md");
    while ((block = strstr(block, "```c\n"))) {
        block += strlen("```c\n");
        const char *code = format_text("%.*s", (int)(strstr(block, "```") - block), block);
        if (strstr(code, part))
            return code;
    }
    ck_abort_msg("no sample has %s", part);
    return NULL;
}

/* Builds ./game. The shell splits the flags that `make check` exports. */
static void build_game(const char *arguments)
{
    const char *command = format_text(
        "${CC:-cc} $CFLAGS $NCURSES_CFLAGS -std=c11 -Wall -Wextra -Werror -I. -I\"$1/include\" "
        "-L\"$2\" -Wl,-rpath,\"$2\" -o game %s -lcueline-scene -lcueline",
        arguments);
    outcome built = run_program("sh", "-c", command, "sh", (SOURCE_DIR), (BUILD_DIR "/.libs"));
    assert_status(built, 0);
}

static tmux *start_ncurses_sample(void)
{
    const char *folder = enter_scratch_folder();
    write_file("game.c", sample_with("initscr"));
    write_file("intro.c", "#include <cueline/scene.h>\n"
                          "CQ_SCENE(stage) { return cq_ask(\"Who goes there?\", \"name\"); }\n");
    build_game(
        "-DCQ_SCENE_NAME=intro game.c intro.c -lcueline-curses $(pkg-config --libs ncursesw)");
    tmux *pane = tmux_start(80, 24, "'%s/game'", folder);
    tmux_wait(pane, "Who goes there?");
    return pane;
}

TEST(the_ncurses_sample_reads_letters_beyond_ascii)
{
    tmux *pane = start_ncurses_sample();
    tmux_keys(pane, "Z o ë Ł 猫 Enter");
    expect_exit(pane, 0);
    assert_contains(tmux_screen(pane), "Welcome, ZoëŁ猫.");
    tmux_stop(pane);
}
END_TEST

TEST(the_ncurses_sample_takes_a_resize_without_an_error)
{
    tmux *pane = start_ncurses_sample();
    tmux_resize(pane, 14, 12);
    tmux_wait(pane, "there?");
    tmux_wait_gone(pane, "Who goes there?");
    tmux_resize(pane, 80, 24);
    tmux_wait(pane, "Who goes there?");
    tmux_keys(pane, "A l Enter");
    expect_exit(pane, 0);
    assert_contains(tmux_screen(pane), "Welcome, Al.");
    assert_lacks(tmux_screen(pane), "error");
    tmux_stop(pane);
}
END_TEST

TEST(the_raylib_sample_swaps_the_colours_of_a_reversed_cell)
{
    enter_scratch_folder();
    write_file("sample.inc", sample_with("DrawTextEx"));
    build_game("-DSAMPLE='\"sample.inc\"' \"$1/tests/games/fake_raylib.c\"");
    outcome drawn = run_program("./game");
    assert_status(drawn, 0);
    ck_assert_str_eq(drawn.out, "a ff0000ff on 0000ffff, 10 wide\n"
                                "b 0000ffff on ff0000ff, 10 wide\n"
                                "c 000000ff on d0d0d0ff, 10 wide\n"
                                "猫 000000ff on d0d0d0ff, 20 wide\n");
}
END_TEST
