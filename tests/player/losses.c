/* The player never freezes, and never loses a run or an input in silence. */
#include "playing.h"

#include <signal.h>

static tmux *play_source(const char *helpers, const char *body, const char *options)
{
    tmux *pane = tmux_new(100, 30);
    tmux_save(pane, "a.c",
              format_text("#include <cueline/scene.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                          "#include <unistd.h>\n%s\nCQ_SCENE(stage) { %s }\n",
                          helpers, body));
    tmux_run(pane, "%s", options);
    return pane;
}

static const char *file_in(tmux *pane, const char *name)
{
    return format_text("%s/%s", tmux_folder(pane), name);
}

/* No key is pressed in these two: one would wake the player. */
TEST_EACH(a_painter_that_crashes_shows_its_fault_by_itself, 3)
{
    tmux *pane =
        play_source("static void paint(cq_canvas *c, void *d) { if (c->time > .4) abort(); }",
                    "return cq_paint(paint, 0);", "cueline play a.c");
    tmux_wait(pane, "SIGABRT (aborted) while drawing");
    quit_and_stop(pane);
}
END_TEST

TEST_EACH(a_killed_scene_shows_its_fault_by_itself, 2)
{
    tmux *pane = play_source(
        "",
        format_text(
            "char pid[20];"
            "sprintf(pid, \"<pid %%d\", getpid()); cq_object_new(stage, .text = pid); return %s;",
            _i ? "cq_key('x')" : "cq_emit(CQ_SNOW, .y = 5, .rows = 5, .z = -1)"),
        "cueline play a.c");
    ck_assert_int_eq(kill((pid_t)shown_number(pane, "<pid "), SIGKILL), 0);
    tmux_wait(pane, "SIGKILL");
    quit_and_stop(pane);
}
END_TEST

TEST_EACH(a_huge_paste_is_one_input_cut_to_the_answers_limit, 2)
{
    static char text[100001];
    const char *grapheme = _i ? "বাং" : "a"; /* the first takes two cells */
    int size = (int)strlen(grapheme);
    for (char *end = text; end + size < text + sizeof text;)
        end = stpcpy(end, grapheme);
    tmux *pane = play_source("", "return cq_seq(cq_say(0, \"Hi\"), cq_ask(\"Who?\", \"v\"));",
                             "cueline play a.c --record r.take");
    tmux_wait(pane, "Hi");
    tmux_paste(pane, "early");
    tmux_wait(pane, "The paste was ignored");
    press_for(pane, "Enter", "Who?");
    tmux_paste(pane, text);
    tmux_wait(pane, "was cut to fit");
    tmux_keys(pane, "C-c");
    expect_exit(pane, 0);
    const char *take = read_file(file_in(pane, "r.take"));
    assert_contains(take, format_text("\npaste \"%.*s\" tick ", 256 * size, text));
    assert_lacks(take, "press a");
    tmux_stop(pane);
}
END_TEST

/* A limit on the size of files stands in for a full disk. */
TEST(a_take_that_cannot_be_written_is_said_at_once_and_at_the_exit)
{
    tmux *pane = play_source("", "return cq_forever(cq_key('x'));",
                             "cueline build a.c -o a.so && trap '' XFSZ && ulimit -f 200 && "
                             "cueline play a.so");
    tmux_wait(pane, "inspect");
    char keys[501] = "";
    memset(keys, 'x', sizeof keys - 1);
    while (!tmux_shows(pane, "kept only in memory"))
        tmux_type(pane, keys);
    tmux_keys(pane, "C-c");
    expect_exit(pane, 1);
    tmux_wait(pane, "That take is not complete");
    tmux_stop(pane);
}
END_TEST

TEST(keys_work_while_a_compiler_hangs_and_quitting_ends_it)
{
    tmux *pane = tmux_new(100, 30);
    const char *source = read_file(SCENES "talk.c");
    tmux_save(pane, "a.c", source);
    tmux_save(pane, "slow", "[ ! -e hang ] || { echo $$ > pid; exec sleep 999; }; exec cc \"$@\"");
    tmux_run(pane, "CC='sh slow' cueline play a.c --watch");
    tmux_wait(pane, "Was that the door?");
    tmux_save(pane, "hang", "");
    tmux_save(pane, "a.c", source);
    tmux_wait(pane, "Compiling");
    press_for(pane, "Enter", "Only the wind.");
    while (!file_exists(file_in(pane, "pid")) || !*read_file(file_in(pane, "pid")))
        continue;
    pid_t compiler = (pid_t)strtol(read_file(file_in(pane, "pid")), NULL, 10);
    tmux_keys(pane, "C-c");
    expect_exit(pane, 0);
    ck_assert_int_ne(kill(compiler, 0), 0);
    tmux_stop(pane);
}
END_TEST

TEST(a_long_seek_shows_progress_refuses_keys_aloud_and_escape_goes_back)
{
    tmux *pane = tmux_start(150, 40, PLAY("heavy") " --keys 3000:x --at 0.5");
    tmux_wait(pane, "paused  0:00.50");
    press_for(pane, "End", "of 50:00");
    tmux_wait_gone(pane, "0:00 of");
    press_for(pane, "Tab z", "takes no keys during a seek");
    press_for(pane, "Escape", "paused  0:00.50");
    quit_and_stop(pane);
}
END_TEST

TEST(a_scene_that_is_slower_than_real_time_reloads)
{
    tmux *pane = play_source("static void slow(cq_queue *q, void *d) { usleep(40000); }",
                             "cq_object_new(stage, .file = \"sign.txt\", .y = 20);"
                             "return cq_forever(cq_call(slow, 0));",
                             "echo before > sign.txt; cueline play a.c --watch");
    tmux_wait(pane, "before");
    tmux_save(pane, "sign.txt", "after\n");
    tmux_wait(pane, "after");
    quit_and_stop(pane);
}
END_TEST
