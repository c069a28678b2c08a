/* Staging in the player, with a terminal's own mouse sequences. */
#include "playing.h"

enum { PRESS = 0, DRAG = 32, HOVER = 35, WHEEL_DOWN = 65 };

static const char *script_of(const char *lines)
{
    return format_text("title: Start\n---\n%s===\n", lines);
}

/* At 80 by 36, the whole stage is above the pane. */
static tmux *stage(int rows, const char *lines, const char *options)
{
    tmux *pane = tmux_new(80, rows);
    tmux_save(pane, "a.yarn", script_of(lines));
    tmux_run(pane, "cueline play a.yarn %s", options);
    tmux_wait(pane, "7 Objects");
    return pane;
}

static const char *report(int button, int x, int y, char last)
{
    return format_text("\033[<%d;%d;%d%c", button, x + 1, y + 1, last);
}

static void drag(tmux *pane, int x, int y, int right, int down)
{
    tmux_type(pane, format_text("%s%s%s%s", report(PRESS, x, y, 'M'), report(DRAG, x + 1, y, 'M'),
                                report(DRAG, x + right, y + down, 'M'),
                                report(PRESS, x + right, y + down, 'm')));
}

/* The suite's time limit ends a wait that is vain. */
static void wait_at(tmux *pane, const char *text, int x, int y)
{
    for (int at_x, at_y; !tmux_find(pane, text, &at_x, &at_y) || at_x != x || at_y != y;)
        continue;
}

static void expect_script(tmux *pane, const char *lines)
{
    ck_assert_str_eq(read_file(format_text("%s/a.yarn", tmux_folder(pane))), script_of(lines));
}

TEST(a_drag_follows_the_pointer_under_a_camera_parallax_and_a_parent)
{
    const char *form = "<<object sky text=. columns=200 rows=9>>\n"
                       "<<object moon text=MOON x=%d y=%d parallax=0.5>>\n"
                       "<<object cat text=\"C T\" x=30 y=5>>\n"
                       "<<object hat text=HAT parent=cat y=-1%s>>\n<<pan 20 0 0>>\n<<wait 9>>\n";
    tmux *pane = stage(36, format_text(form, 50, 1, ""), "--at 1");
    wait_at(pane, "MOON", 40, 1);
    tmux_type(pane, report(HOVER, 11, 5, 'M'));
    tmux_wait(pane, "cat 31, 5");
    drag(pane, 41, 1, -7, 1);
    wait_at(pane, "MOON", 33, 2);
    drag(pane, 10, 4, 4, 0);
    wait_at(pane, "HAT", 14, 4);
    expect_script(pane, format_text(form, 50, 1, ""));
    press_for(pane, "w", "wrote 2 lines");
    expect_script(pane, format_text(form, 43, 2, " x=4"));
    press_for(pane, "u", "undone, in the file too");
    wait_at(pane, "HAT", 10, 4);
    expect_script(pane, format_text(form, 43, 2, ""));
    quit_and_stop(pane);
}
END_TEST

TEST(a_move_has_its_end_its_whole_path_and_its_length_to_change)
{
    tmux *pane = stage(36, "<<object a text=@ y=2>>\n<<move a 40 2 4>>\n", "--at 2");
    wait_at(pane, "@", 20, 2);
    tmux_click(pane, 20, 2);
    wait_at(pane, "◎", 40, 2);
    tmux_wait(pane, "•  ├ object a");
    drag(pane, 40, 2, 20, 4);
    wait_at(pane, "@", 30, 4);
    drag(pane, 30, 4, 2, 1);
    wait_at(pane, "@", 32, 5);
    press_for(pane, "e K K 3", "move a 62 5 4");

    /* 47 columns stand for 8 s. */
    int x, y;
    tmux_wait(pane, "░┃");
    tmux_find(pane, "┃", &x, &y);
    drag(pane, x, y, 12, 0);
    tmux_wait(pane, "seconds 4 → 6");
    wait_at(pane, "@", 22, 4);
    press_for(pane, "{ { w", "wrote 2 lines");
    expect_script(pane, "<<object a text=@ y=3 x=2>>\n<<move a 62 5 5.8>>\n");
    quit_and_stop(pane);
}
END_TEST

TEST(the_take_survives_a_change_of_timing_before_a_choice)
{
    tmux *pane =
        stage(36, "<<wait 0.1>>\n-> Left\n-> Right\n    <<object a text=@@ y=2>>\n<<wait 99>>\n",
              "--debug");
    tmux_wait(pane, "1. Left");
    press_for(pane, "2", "@@");
    press_for(pane, "Tab o L", "pause first");
    press_for(pane, "Space / 0 . 1 Enter } } } } }", "seconds 0.1 → 0.6");
    press_for(pane, "o L", "x 0 → 1");
    wait_at(pane, "@@", 1, 2);
    press_for(pane, "Home", "paused  0:00.00");
    tmux_keys(pane, "End");
    wait_at(pane, "@@", 1, 2);
    assert_lacks(tmux_screen(pane), "replay stopped");
    quit_and_stop(pane);
}
END_TEST

TEST(an_expression_and_a_file_that_changed_are_refused_and_nothing_is_lost_unsaid)
{
    const char *lines = "<<declare $x = 4>>\n<<object a text=@@ x={$x} y=2>>\n<<wait 9>>\n";
    tmux *pane = stage(36, lines, "--at 1");
    press_for(pane, "o L", "a.yarn:4  x is an expression");
    press_for(pane, "w", "no changes to write");
    press_for(pane, "J", "y 2 → 3");
    tmux_save(pane, "a.yarn", script_of(format_text("// new\n%s", lines)));
    press_for(pane, "w", "not written: a.yarn has changed on disk");
    expect_script(pane, format_text("// new\n%s", lines));
    press_for(pane, "r", "reloaded, with 1 changed line still to write");
    wait_at(pane, "@@", 4, 3);
    press_for(pane, "q", "1 changed line not written");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    assert_contains(tmux_screen(pane), "not written:\na.yarn:5\n  <<object a text=@@ x={$x} y=3>>");
    tmux_stop(pane);
}
END_TEST

TEST(a_cropped_stage_stays_still_under_a_drag_and_scrolls_to_a_selection)
{
    tmux *pane = stage(24,
                       "<<object low text=LOW y=22>>\n<<object top text=TOP y=1>>\n<<jump Loop>>\n"
                       "===\ntitle: Loop\n---\n<<move top 2 0 0.25 relative=true>>\n<<wait 0.25>>\n"
                       "<<jump Loop>>\n",
                       "--at 0.9 --watch");
    wait_at(pane, "TOP", 4, 0);
    drag(pane, 4, 0, 1, 2);
    tmux_wait(pane, "each time that it runs");
    wait_at(pane, "TOP", 6, 4);
    tmux_type(pane, report(WHEEL_DOWN, 9, 9, 'M'));
    wait_at(pane, "TOP", 6, 3);
    tmux_keys(pane, "7 Down");
    wait_at(pane, "LOW", 0, 10);
    tmux_save(pane, "a.yarn", script_of("<<object low text=NEW>>\n<<wait 9>>\n"));
    tmux_wait(pane, "1 changed line dropped");
    press_for(pane, "8", "<<move top 3 2 0.25 relative=true>>");
    quit_and_stop(pane);
}
END_TEST

TEST(a_c_scene_shows_the_change_and_the_call_and_its_source_stays)
{
    const char *source = "#include <cueline/scene.h>\n#include \"gate.h\"\nCQ_SCENE(stage) {\n"
                         "cq_object a = cq_object_new(stage, .text = \"@@\");\n"
                         "return cq_seq(cq_move(a, GATE, 2, 0.5), cq_delay(9)); }\n";
    tmux *pane = tmux_new(80, 36);
    tmux_save(pane, "a.c", source);
    tmux_save(pane, "gate.h", "enum { GATE = 30 };\n");
    tmux_run(pane, "mkdir t; TMPDIR=t cueline play a.c --at 1 && rmdir t");
    tmux_wait(pane, "7 Objects");
    wait_at(pane, "@@", 30, 2);
    drag(pane, 30, 2, 5, 1);
    wait_at(pane, "@@", 35, 3);
    tmux_wait(pane, "a.c:5  cq_move(a, GATE + 5, 3, 0.5)");
    press_for(pane, "w", "return cq_seq(cq_move(a, GATE + 5, 3, 0.5), cq_delay(9)); }");
    ck_assert_str_eq(read_file(format_text("%s/a.c", tmux_folder(pane))), source);
    quit_and_stop(pane);
}
END_TEST
