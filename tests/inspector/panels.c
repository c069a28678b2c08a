/* The other panels: why it is stuck, the timeline, source, values, the log and problems. */
#include "rig.h"

static bool at_door(cq_queue *queue, void *data)
{
    return flag_is_set(queue, data);
}

TEST(each_running_leaf_says_what_it_waits_for_and_since_when)
{
    static const cq_kind silent = {.name = "guard"};
    rig *r = rig_open();
    cq_add(r->queue, cq_seq(cq_delay(3), cq_par(cq_until_at((cq_source){"src/game.c", 41},
                                                            "at_door", at_door, NULL),
                                                cq_key(CQ_KEY_ENTER), cq_wait("bell"), cq_delay(20),
                                                cq_custom(&silent, NULL))));
    rig_replay(r, 15 * 60);
    rig_key(r, '2');
    assert_contains(rig_screen(r), "until at_door: false for 12 s, game.c:41");
    assert_contains(rig_screen(r), "key enter: not pressed for 12 s, panels.c:");
    assert_contains(rig_screen(r), "wait bell: not sent for 12 s");
    assert_contains(rig_screen(r), "delay 20 s: ends in 8 s (12 s so far)");
    assert_contains(rig_row(r, "guard"), "guard: waits for ");
    assert_lacks(rig_screen(r), "par");
}
END_TEST

TEST(a_tween_that_lost_its_value_names_the_winner)
{
    rig *r = rig_open();
    float x = 0;
    cq_add(r->queue,
           cq_par(cq_tween_at((cq_source){"a.c", 1}, &x, 100, 5, NULL),
                  cq_seq(cq_delay(1), cq_tween_at((cq_source){"a.c", 2}, &x, 0, 2, NULL))));
    r->columns = 110;
    rig_play(r, 90);
    assert_contains(rig_row(r, "to 100"), "overruled");
    rig_key(r, '2');
    assert_contains(
        rig_row(r, "lost"),
        "0:01.00 tween to 100 in 5 s (a.c:1) lost its value to tween to 0 in 2 s (a.c:2)");
}
END_TEST

TEST(only_input_that_nobody_wanted_is_noted)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_seq(cq_key('a'), cq_delay(9)));
    rig_play(r, 60);
    cq_press(r->queue, 'a');
    cq_press(r->queue, CQ_KEY_UP);
    cq_press(r->queue, CQ_KEY_UP);
    cq_signal(r->queue, "bell");
    rig_play(r, 1);
    assert_contains(rig_screen(r), "Waits!");
    rig_key(r, '2');
    assert_contains(rig_screen(r), "0:01.00  nobody wanted the key \"up\" (2 times)");
    assert_contains(rig_screen(r), "nobody wanted the signal \"bell\"");
    assert_lacks(rig_screen(r), "\"a\"");
}
END_TEST

TEST(a_refused_tree_is_noted)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_delay_at((cq_source){"bad.c", 7}, -1));
    rig_play(r, 1);
    rig_key(r, '2');
    assert_contains(rig_screen(r), "bad.c:7");
}
END_TEST

/* The first and last column of the bars in the row that has this name. */
static void find_bar(rig *r, const char *name, int *first, int *last)
{
    const char *screen = rig_screen(r), *row = strstr(screen, name);
    int y = 0;
    for (const char *at = screen; at < row; at++)
        y += *at == '\n';
    *first = *last = -1;
    for (int x = 0; x < r->columns; x++)
        if (strcmp(cq_grid_at(&r->screen, x, y)->text, "▇") == 0) {
            *first = *first < 0 ? x : *first;
            *last = x;
        }
}

TEST(the_timeline_shows_what_overlapped_with_what)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_par(cq_named("walk", cq_delay(4)),
                            cq_seq(cq_named("look", cq_delay(2)), cq_named("wave", cq_delay(3)))));
    rig_replay(r, 6 * 60);
    rig_key(r, '3');
    int walk[2], look[2], wave[2];
    find_bar(r, "walk", &walk[0], &walk[1]);
    find_bar(r, "look", &look[0], &look[1]);
    find_bar(r, "wave", &wave[0], &wave[1]);

    /* Eight seconds lie across 47 columns, from column 32. */
    ck_assert(walk[0] == 32 && walk[1] == 32 + 23 - 1);
    ck_assert(look[0] == 32 && look[1] == 32 + 11 - 1);
    ck_assert(wave[0] == 32 + 11 && wave[1] == 32 + 29 - 1);

    rig_key(r, 'Z');
    find_bar(r, "walk", &walk[0], &walk[1]);
    ck_assert_int_eq(walk[1], 32 + 11 - 1);
}
END_TEST

TEST(the_hint_over_a_narrow_tree_is_shortened_and_not_cut)
{
    rig *r = rig_open();
    cq_task *steps = cq_seq(cq_delay(1));
    for (int i = 0; i < 30; i++)
        steps = cq_append(steps, cq_delay(1));
    cq_add(r->queue, cq_named("Start", steps));
    rig_play(r, 1);
    for (int i = 0; i < 30; i++)
        rig_key(r, 'j');
    assert_contains(rig_screen(r), "f follows the action");
    rig_key(r, '3');
    assert_contains(rig_row(r, "in Start"), "f follows ▏");
}
END_TEST

TEST(the_timeline_marks_instants_and_early_endings)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_seq(cq_call(do_nothing, NULL), cq_race(cq_delay(2), cq_wait("never")), cq_delay(9)));
    rig_replay(r, 3 * 60);
    rig_key(r, '3');
    assert_contains(rig_row(r, "do_nothing"), "◆");
    assert_contains(rig_row(r, "never"), "▇×");
}
END_TEST

TEST(the_source_shows_the_lines_around_the_task)
{
    enter_scratch_folder();
    write_file("scenes/cat.c", "\xEF\xBB\xBFone\r\ntwo\r\n\tthree \033[2J\r\nfour");
    rig *r = rig_open();
    cq_add(r->queue, cq_delay_at((cq_source){"/built/elsewhere/cat.c", 3}, 1));
    r->status.source_folder = "scenes";
    rig_play(r, 1);
    rig_key(r, '4');
    assert_contains(rig_screen(r), "    1  one\n    2  two\n    3›     three ␛[2J\n    4  four\n");
}
END_TEST

TEST(a_source_that_is_no_regular_file_is_not_opened)
{
    enter_scratch_folder();
    assert_status(run_program("mkfifo", "pipe.c"), 0);
    rig *r = rig_open();
    cq_add(r->queue, cq_delay_at((cq_source){"pipe.c", 3}, 1));
    rig_play(r, 1);
    rig_key(r, '4');
    assert_contains(rig_screen(r), "Cannot read pipe.c");
}
END_TEST

TEST(watched_values_and_variables_are_current)
{
    rig *r = rig_open();
    int gold = 5;
    cq_watch(r->queue, "gold", &gold);
    r->status.variables = &(inspector_variable){"name", "Ada"};
    r->status.variable_count = 1;
    rig_play(r, 1);
    gold = 12;
    rig_play(r, 1);
    rig_key(r, '5');
    assert_contains(rig_screen(r), "gold = 12\n  name = \"Ada\"");
    cq_forget(r->queue, &gold, sizeof gold);
    rig_play(r, 1);
    assert_lacks(rig_screen(r), "gold");
}
END_TEST

TEST(the_log_shows_its_end_and_scrolls_back)
{
    rig *r = rig_open();
    r->status.log = "";
    for (int i = 0; i < 30; i++)
        r->status.log = format_text("%sline%02d\n", r->status.log, i);
    rig_key(r, '6');
    assert_contains(rig_screen(r), "line21");
    assert_contains(rig_screen(r), "line29");
    assert_lacks(rig_screen(r), "line20");
    rig_key(r, CQ_KEY_UP);
    assert_contains(rig_screen(r), "line20");
    assert_lacks(rig_screen(r), "line29");
    for (int i = 0; i < 9; i++)
        rig_key(r, CQ_KEY_PAGE_UP);
    assert_contains(rig_screen(r), "line00");
    rig_key(r, CQ_KEY_DOWN);
    assert_lacks(rig_screen(r), "line00");
}
END_TEST

TEST(long_lines_wrap_between_words)
{
    rig *r = rig_open();
    r->status.log = format_text("%070d wonderful %080d\n", 1, 2);
    rig_key(r, '6');
    assert_contains(rig_screen(r), format_text("001\n  wonderful %067d\n  %013d\n", 0, 2));
}
END_TEST

TEST(a_fault_shows_above_the_tree_with_its_task_selected)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_par(cq_named("culprit", cq_delay(1)), cq_delay(1)));
    rig_play(r, 1);
    rig_key(r, CQ_KEY_UP);
    rig_key(r, CQ_KEY_UP);
    r->status.problem = "cat.c:9: the scene crashed (SIGSEGV)";
    r->status.faulted = true;
    r->status.problem_task = cq_find(r->queue, "culprit");
    assert_contains(rig_screen(r), "SIGSEGV");
    assert_contains(rig_selected_row(r), "culprit delay 1 s yes no fault");
}
END_TEST

TEST(a_long_compile_error_is_whole_in_the_log)
{
    rig *r = rig_open();
    r->status.problem = "first\n2\n3\n4\n5\ncat.c:3: error: oops\nlast";
    assert_contains(rig_screen(r), "cat.c:3: error: oops");
    assert_contains(rig_screen(r), "6 shows it all");
    rig_key(r, '6');
    assert_contains(rig_screen(r), "first");
    assert_contains(rig_screen(r), "last");
}
END_TEST

TEST(the_source_panel_finds_a_line_from_either_side_of_the_last_one)
{
    enter_scratch_folder();
    const char *text = "\xEF\xBB\xBF";
    for (int line = 1; line <= 200; line++)
        text = format_text(line % 7 ? "%sline %d;\n" : "%s\n", text, line);
    write_file("long.c", text);
    static const int lines[] = {150, 30, 200, 900, 1, 99};
    rig *r = rig_open();
    rig_key(r, '4');
    for (size_t i = 0; i < COUNT(lines); i++) {
        cq_add(r->queue, cq_delay_at((cq_source){"long.c", lines[i]}, 1));
        rig_play(r, i ? 60 : 30);
        assert_contains(rig_screen(r), lines[i] > 200
                                           ? "The file is shorter"
                                           : format_text("%d› line %d;", lines[i], lines[i]));
    }
}
END_TEST
