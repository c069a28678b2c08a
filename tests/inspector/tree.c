/* The tree on screen: flags, progress, endings, following, folding and layout. */
#include "rig.h"

static void add_steps(rig *r, int count)
{
    cq_task *steps = cq_seq();
    for (int i = 0; i < count; i++)
        steps = cq_append(steps, cq_named(format_text("step%02d", i), cq_delay(1)));
    cq_add(r->queue, cq_named("steps", steps));
}

TEST(the_flags_stand_under_their_headings)
{
    rig *r = rig_open();
    add_steps(r, 3);
    rig_play(r, 90);
    assert_contains(rig_row(r, "started"), "started finished progress");
    assert_contains(rig_row(r, "step00"), "delay 1 s yes yes done");
    assert_contains(rig_row(r, "step01"), "delay 1 s yes no ");
    assert_contains(rig_row(r, "step01"), " 50%");
    assert_contains(rig_row(r, "step02"), "delay 1 s no no");
    assert_contains(rig_row(r, "steps"), "yes no 1 of 3");
}
END_TEST

TEST(a_row_says_how_its_task_ended)
{
    rig *r = rig_open();
    add_steps(r, 3);
    rig_play(r, 1);
    cq_skip(r->queue, cq_find(r->queue, "step00"));
    rig_play(r, 1);
    cq_cancel(r->queue, cq_find(r->queue, "steps"));
    rig_play(r, 1);
    assert_contains(rig_row(r, "step00"), "yes yes skipped");
    assert_contains(rig_row(r, "step01"), "yes yes cancelled");
    assert_contains(rig_row(r, "step02"), "no yes not run");
}
END_TEST

TEST(a_narrow_pane_still_shows_progress_and_endings)
{
    rig *r = rig_open();
    r->columns = 120;
    add_steps(r, 3);
    rig_play(r, 1);
    cq_cancel(r->queue, cq_find(r->queue, "step00"));
    rig_play(r, 30);
    assert_lacks(rig_screen(r), "progress");
    assert_contains(rig_row(r, "step00"), "yes cancelled");
    assert_contains(rig_row(r, "step01"), "yes no 50%");
}
END_TEST

TEST(a_tree_that_has_left_the_queue_stays_on_show)
{
    rig *r = rig_open();
    add_steps(r, 1);
    rig_play(r, 120);
    ck_assert_uint_eq(cq_count(r->queue), 0);
    assert_contains(rig_row(r, "step00"), "yes yes done");
}
END_TEST

TEST(a_loop_shows_its_pass_and_its_children_wait_again)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_forever(cq_seq(cq_named("tick", cq_delay(1)), cq_named("tock", cq_delay(1)))));
    rig_play(r, 4 * 60 + 30);
    assert_contains(rig_row(r, "forever"), "pass 3");
    assert_contains(rig_row(r, "tock"), "no no");
}
END_TEST

TEST(a_paused_task_says_so)
{
    rig *r = rig_open();
    add_steps(r, 2);
    rig_play(r, 30);
    cq_pause(r->queue, cq_find(r->queue, "steps"));
    rig_play(r, 60);
    assert_contains(rig_row(r, "steps"), "paused");
    assert_contains(rig_row(r, "step00"), "50%");
}
END_TEST

TEST(the_selected_task_gives_its_file_and_line)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_delay_at((cq_source){"scenes/cat.c", 41}, 2));
    rig_play(r, 30);
    ck_assert_str_eq(rig_row(r, "cat.c"), "cat.c:41 delay 2 s ends in 1.50 s (0.50 s so far)");
}
END_TEST

TEST(the_selection_follows_the_action_past_a_background_loop)
{
    rig *r = rig_open();
    add_steps(r, 40);
    cq_run(r->queue, cq_forever(cq_delay(0.1)));
    for (int step = 0; step < 40; step++) {
        rig_play(r, 30);
        assert_contains(rig_selected_row(r), format_text("step%02d", step));
        rig_play(r, 30);
    }
}
END_TEST

TEST(moving_the_selection_stops_the_following_until_f)
{
    rig *r = rig_open();
    add_steps(r, 40);
    rig_play(r, 5 * 60 + 1);
    rig_key(r, CQ_KEY_UP);
    rig_play(r, 20 * 60);
    assert_contains(rig_selected_row(r), "step04");
    rig_key(r, 'f');
    assert_contains(rig_selected_row(r), "step25");
}
END_TEST

TEST(the_rows_scroll_to_both_ends)
{
    rig *r = rig_open();
    add_steps(r, 20);
    rig_play(r, 1);
    rig_key(r, CQ_KEY_PAGE_DOWN);
    assert_contains(rig_selected_row(r), "step08");
    rig_type(r, "jjjjjjjjjjjjjjjjjjjj");
    assert_contains(rig_selected_row(r), "step19");
    assert_contains(rig_screen(r), "step12");
    assert_lacks(rig_screen(r), "step11");
    rig_key(r, 'k');
    assert_contains(rig_screen(r), "step19");
    for (int i = 0; i < 3; i++)
        rig_key(r, CQ_KEY_PAGE_UP);
    assert_contains(rig_selected_row(r), "steps");
}
END_TEST

TEST(left_goes_to_the_parent_and_then_folds_it)
{
    rig *r = rig_open();
    add_steps(r, 3);
    rig_play(r, 1);
    rig_key(r, CQ_KEY_LEFT);
    assert_contains(rig_selected_row(r), "▾ steps");
    rig_key(r, CQ_KEY_LEFT);
    assert_contains(rig_selected_row(r), "▸ steps");
    assert_lacks(rig_screen(r), "step01");
    rig_key(r, CQ_KEY_RIGHT);
    assert_contains(rig_screen(r), "step01");
}
END_TEST

TEST(a_search_finds_names_first_and_opens_folds)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_seq(cq_wait("door"), cq_named("inner", cq_seq(cq_named("Door", cq_delay(1))))));
    rig_play(r, 1);
    rig_select(r, "inner");
    rig_key(r, CQ_KEY_ENTER);
    assert_lacks(rig_screen(r), "Door");
    rig_select(r, "doox\br");
    assert_contains(rig_selected_row(r), "Door delay");
    rig_key(r, 'n');
    assert_contains(rig_selected_row(r), "wait door");
    rig_key(r, 'N');
    assert_contains(rig_selected_row(r), "Door delay");
    rig_select(r, "quay");
    assert_contains(rig_screen(r), "no task matches \"quay\"");
}
END_TEST

TEST(the_selection_and_folds_survive_a_reload_that_adds_a_task)
{
    rig *r = rig_open();
    for (int edit = 0; edit < 2; edit++) {
        rig_restart(r);
        cq_add(r->queue, cq_seq(edit ? cq_call(do_nothing, NULL) : NULL, cq_delay(1),
                                cq_par(cq_wait("hidden")), cq_key('k')));
        rig_play(r, 1);
        if (!edit) {
            rig_type(r, "j\nj");
            assert_contains(rig_selected_row(r), "key k");
        }
    }
    assert_contains(rig_screen(r), "do_nothing");
    assert_contains(rig_selected_row(r), "key k");
    assert_lacks(rig_screen(r), "hidden");
}
END_TEST

TEST(at_80_by_24_eight_tasks_show_under_twelve_rows_of_stage)
{
    rig *r = rig_open();
    add_steps(r, 20);
    rig_play(r, 1);
    for (int step = 0; step < 7; step++)
        assert_contains(rig_screen(r), format_text("step%02d", step));
    assert_contains(rig_screen(r), "steps");
    ck_assert_int_eq(inspector_arrange(80, 24, 80, 24).stage.rows, 12);
    ck_assert_int_eq((int)strspn(rig_screen(r), "\n"), 12);
}
END_TEST

TEST(on_a_wide_terminal_the_pane_is_beside_the_whole_stage)
{
    inspector_layout layout = inspector_arrange(160, 45, 80, 24);
    ck_assert(layout.stage.columns == 80 && layout.stage.rows == 24);
    ck_assert(layout.pane.x == 80 && layout.pane.columns == 80 && layout.pane.rows == 45);
    ck_assert(layout.annex.y == 24 && layout.annex.columns == 80 && layout.annex.rows == 21);
}
END_TEST

TEST_EACH(every_panel_keeps_off_the_stage_at_any_size, PANEL_COUNT)
{
    static const int widths[] = {1, 7, 20, 45, 80, 119, 120, 135, 200};
    static const int heights[] = {1, 2, 6, 13, 24, 31, 60};
    rig *r = rig_open();
    add_steps(r, 20);
    r->status.problem = "one\ntwo";
    r->status.log = "printed\n";
    rig_play(r, 100);
    rig_key(r, '1' + _i);
    for (size_t i = 0; i < COUNT(widths) * COUNT(heights); i++) {
        r->columns = widths[i % COUNT(widths)];
        r->rows = heights[i / COUNT(widths)];
        rig_screen(r);
        inspector_area stage = inspector_arrange(r->columns, r->rows, 80, 24).stage;
        cq_grid view = cq_grid_window(&r->screen, stage.x, stage.y, stage.columns, stage.rows);
        for (int y = 0; y < view.rows; y++)
            ck_assert_uint_eq(cq_grid_row_text(&view, y, NULL, 0), 0);
    }
}
END_TEST

TEST(state_reads_in_ascii)
{
    rig *r = rig_open();
    add_steps(r, 2);
    cq_add(r->queue, cq_named("标题", cq_delay(1)));
    r->status.ascii = true;
    r->columns = 160;
    r->rows = 45;
    rig_play(r, 90);
    for (const char *at = rig_screen(r); *at; at++)
        ck_assert_msg(*at == '\n' || (*at >= ' ' && *at <= '~'), "%.20s", at);
    assert_contains(rig_row(r, "step01"), ">+ step01 delay 1 s yes no #####.... 50%");
}
END_TEST

TEST(controls_in_names_and_files_become_placeholders)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_named("a\033[2J\a\xC2\x9B\tb\nc", cq_delay_at((cq_source){"\033]0;x.c", 1}, 1)));
    rig_play(r, 1);
    assert_contains(rig_screen(r), "a␛[2J␇� b c");
    assert_contains(rig_screen(r), "␛]0;x.c:1");
    assert_contains(rig_printed(r), "a␛[2J␇� b c");
    assert_lacks(rig_printed(r), "\033");
}
END_TEST

TEST(a_tree_100000_deep_is_shown_and_freed)
{
    rig *r = rig_open();
    cq_task *tree = cq_named("core", cq_delay(1));
    for (int i = 0; i < 100000; i++)
        tree = cq_seq(tree);
    cq_add(r->queue, tree);
    rig_play(r, 30);
    assert_contains(rig_selected_row(r), "core");
}
END_TEST

TEST(a_wrapped_endless_loop_is_background_and_a_kind_that_only_has_its_name_is_not)
{
    static const cq_kind weather = {.name = "weather"}, impostor = {.name = "forever"};
    rig *r = rig_open();
    cq_run(r->queue, cq_wrap(&impostor, NULL, cq_seq(cq_named("plot", cq_delay(9)), cq_delay(1))));
    cq_run(r->queue, cq_wrap(&weather, NULL, cq_forever(cq_delay(0.1))));
    rig_play(r, 30);
    assert_contains(rig_selected_row(r), "plot");
    assert_contains(rig_row(r, "weather"), "pass ");
}
END_TEST

TEST(a_kind_that_is_only_named_like_a_wait_is_not_described_as_one)
{
    static const cq_kind key = {.name = "key"};
    rig *r = rig_open();
    cq_add(r->queue, cq_custom(&key, NULL));
    rig_play(r, 60);
    assert_contains(rig_printed(r), "key: waits for something to end it (1 s so far)");
}
END_TEST

TEST(the_rows_around_a_deep_tree_follow_new_tasks_and_folds)
{
    rig *r = rig_open();
    cq_task *deep = cq_named("bottom", cq_delay(9));
    for (int i = 0; i < 100; i++)
        deep = cq_seq(deep);
    cq_run(r->queue, cq_named("top", deep));
    rig_play(r, 1);
    assert_contains(rig_selected_row(r), "bottom");
    cq_run(r->queue, cq_named("later", cq_delay(9)));
    rig_play(r, 1);
    assert_contains(rig_selected_row(r), "later");
    rig_key(r, 'k');
    assert_contains(rig_selected_row(r), "bottom");
    rig_key(r, 'j');
    assert_contains(rig_selected_row(r), "later");

    rig_select(r, "top");
    rig_type(r, "hjk");
    assert_contains(rig_selected_row(r), "top");
    assert_lacks(rig_screen(r), "bottom");
}
END_TEST
