/* Keys and the mouse: the requests that they make, breakpoints, the help and the manual. */
#include "rig.h"

#include "../../src/inspector/keys.h"

/* Starts at 0, 1 and 3 seconds, and the time is 3.5. */
static rig *open_story(void)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_named("story", cq_seq(cq_named("wake", cq_delay(1)), cq_named("walk", cq_delay(2)),
                                    cq_named("wave", cq_delay(5)), cq_named("rest", cq_delay(1)))));
    rig_replay(r, 210);
    r->status.length = 10;
    return r;
}

static const struct {
    int key;
    inspector_request_type type;
    int64_t ticks;
    double speed;
} transport[] = {
    {' ', INSPECTOR_PAUSE, 0, 0},         {'.', INSPECTOR_STEP, 1, 0},
    {',', INSPECTOR_STEP, -1, 0},         {']', INSPECTOR_STEP, 60, 0},
    {'[', INSPECTOR_STEP, -60, 0},        {'>', INSPECTOR_NEXT_EVENT, 0, 0},
    {'<', INSPECTOR_SEEK, 180, 0},        {CQ_KEY_HOME, INSPECTOR_SEEK, 0, 0},
    {CQ_KEY_END, INSPECTOR_SEEK, 600, 0}, {'g', INSPECTOR_SEEK, 180, 0},
    {'+', INSPECTOR_SPEED, 0, 2},         {'-', INSPECTOR_SPEED, 0, 0.5},
    {'=', INSPECTOR_SPEED, 0, 1},         {CQ_KEY_TAB, INSPECTOR_UNUSED, 0, 0},
    {'q', INSPECTOR_UNUSED, 0, 0},        {CQ_KEY_ESCAPE, INSPECTOR_UNUSED, 0, 0},
};

TEST_EACH(a_transport_key_makes_its_request, COUNT(transport))
{
    inspector_request request = rig_key(open_story(), transport[_i].key);
    ck_assert_int_eq(request.type, transport[_i].type);
    ck_assert_int_eq(request.ticks, transport[_i].ticks);
    ck_assert_double_eq(request.speed, transport[_i].speed);
}
END_TEST

TEST(previous_event_goes_on_back_while_a_seek_is_still_replaying)
{
    rig *r = open_story();
    rig_restart(r);
    r->status.time = 3;
    r->status.seeking = true;
    ck_assert_int_eq(rig_key(r, '<').ticks, 60);
    r->status.time = 1;
    ck_assert_int_eq(rig_key(r, '<').ticks, 1);
    r->status.time = 1.0 / 60;
    ck_assert_int_eq(rig_key(r, '<').ticks, 0);
}
END_TEST

TEST(a_task_that_a_press_started_is_found_in_the_tick_after_its_time)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_seq(cq_key('a'), cq_delay(5)));
    rig_replay(r, 60);
    cq_press(r->queue, 'a');
    rig_replay(r, 60);
    ck_assert_int_eq(rig_key(r, 'g').ticks, 61);
}
END_TEST

TEST(skip_and_cancel_name_the_selected_task_unless_it_is_over)
{
    rig *r = open_story();
    inspector_request request = rig_key(r, 's');
    ck_assert(request.type == INSPECTOR_SKIP &&
              request.task.bits == cq_find(r->queue, "wave").bits);
    request = rig_type(r, "jx");
    ck_assert(request.type == INSPECTOR_CANCEL &&
              request.task.bits == cq_find(r->queue, "rest").bits);
    ck_assert_int_eq(rig_type(r, "kks").type, INSPECTOR_REDRAW);
    assert_contains(rig_screen(r), "already over");
}
END_TEST

TEST(attached_there_is_no_rewind_and_it_says_so)
{
    static const int keys[] = {',', '[', '<', 'g', CQ_KEY_HOME};
    rig *r = open_story();
    r->status.attached = true;
    for (size_t i = 0; i < COUNT(keys); i++) {
        ck_assert_int_eq(rig_key(r, keys[i]).type, INSPECTOR_REDRAW);
        assert_contains(rig_screen(r), "no rewind when attached");
    }
    ck_assert_int_eq(rig_key(r, '.').type, INSPECTOR_STEP);
    r->status.read_only = true;
    for (const char *key = " .]>sxbB"; *key; key++) {
        ck_assert_int_eq(rig_key(r, *key).type, INSPECTOR_REDRAW);
        assert_contains(rig_screen(r), "does not allow control");
    }
}
END_TEST

/* The tick in which a breakpoint is met, or 0. */
static int run_to_breakpoint(rig *r)
{
    cq_feed_set_breakpoints(r->feed, inspector_breakpoints(r->pane));
    for (int i = 0; i < 1000; i++) {
        rig_replay(r, 1);
        if (cq_feed_hit(r->feed)) {
            rig_replay(r, 0);
            return (int)r->tick;
        }
    }
    return 0;
}

TEST(breakpoints_stop_at_a_start_and_at_a_finish)
{
    rig *r = open_story();
    ck_assert_int_eq(rig_type(r, "jb").type, INSPECTOR_BREAKPOINTS);
    assert_contains(rig_selected_row(r), "●›");
    rig_type(r, "Bkk");
    ck_assert_int_eq(run_to_breakpoint(r), 8L * 60);
    assert_contains(rig_screen(r), "breakpoint: rest started");
    assert_contains(rig_selected_row(r), "rest");
    ck_assert_int_eq(run_to_breakpoint(r), 9L * 60);
    assert_contains(rig_screen(r), "breakpoint: rest finished");
    rig_play(r, 1);
    assert_lacks(rig_screen(r), "breakpoint:");
}
END_TEST

TEST(a_breakpoint_holds_on_a_name_of_any_length_and_content)
{
    rig *r = rig_open();
    cq_add(r->queue, cq_named(format_text("a\tb\n%2000d", 1), cq_delay(1)));
    rig_play(r, 1);
    rig_key(r, 'B');
    ck_assert_int_eq(run_to_breakpoint(r), 60);
}
END_TEST

TEST_EACH(a_breakpoint_can_be_taken_away, 2)
{
    rig *r = open_story();
    rig_type(r, _i ? "jbb" : "jbBC");
    ck_assert_int_eq(run_to_breakpoint(r), 0);
}
END_TEST

TEST(a_breakpoint_follows_its_task_when_a_reload_moves_its_line)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_seq(cq_delay_at((cq_source){"a.c", 1}, 1), cq_delay_at((cq_source){"a.c", 2}, 2)));
    rig_play(r, 1);
    rig_type(r, "jb");

    rig_restart(r);
    cq_add(r->queue,
           cq_seq(cq_delay_at((cq_source){"a.c", 1}, 1), cq_delay_at((cq_source){"a.c", 2}, 4),
                  cq_delay_at((cq_source){"a.c", 3}, 2)));
    rig_play(r, 1);
    ck_assert_int_eq(run_to_breakpoint(r), 5L * 60);
}
END_TEST

TEST(the_mouse_selects_folds_breaks_and_changes_panel)
{
    rig *r = open_story();
    rig_point(r, INSPECTOR_CLICK, "wake", 0);
    assert_contains(rig_selected_row(r), "wake");
    rig_point(r, INSPECTOR_WHEEL_DOWN, "wake", 0);
    assert_contains(rig_selected_row(r), "rest");
    ck_assert_int_eq(rig_point(r, INSPECTOR_CLICK, "walk", -4).type, INSPECTOR_BREAKPOINTS);
    assert_contains(rig_row(r, "walk"), "●");
    rig_point(r, INSPECTOR_CLICK, "▾", 0);
    assert_lacks(rig_screen(r), "wake");
    rig_point(r, INSPECTOR_CLICK, "Waits", 0);
    assert_contains(rig_screen(r), "[2 Waits]");
    ck_assert_int_eq(rig_point(r, INSPECTOR_CLICK, "playing", 0).type, INSPECTOR_PAUSE);
    ck_assert_int_eq(inspector_mouse(r->pane, &r->status, INSPECTOR_CLICK, 5, 5).type,
                     INSPECTOR_UNUSED);
}
END_TEST

TEST(the_scrub_bar_seeks_from_end_to_end)
{
    rig *r = open_story();
    inspector_request request = rig_point(r, INSPECTOR_CLICK, "0:03.50", 8);
    ck_assert(request.type == INSPECTOR_SEEK && request.ticks == 0);
    request = inspector_mouse(r->pane, &r->status, INSPECTOR_DRAG, 79, 3);
    ck_assert(request.type == INSPECTOR_SEEK && request.ticks == 600);
}
END_TEST

TEST(q_and_escape_close_a_search_or_the_help_and_do_not_quit)
{
    rig *r = open_story();
    ck_assert_int_eq(rig_type(r, "/q").type, INSPECTOR_REDRAW);
    assert_contains(rig_screen(r), "search: q");
    ck_assert_int_eq(rig_key(r, CQ_KEY_ESCAPE).type, INSPECTOR_REDRAW);
    ck_assert_int_eq(rig_type(r, "?q").type, INSPECTOR_REDRAW);
    ck_assert_int_eq(rig_key(r, 'q').type, INSPECTOR_UNUSED);
}
END_TEST

TEST_EACH(the_help_lists_every_key_at_once_at_80_by_24_and_scrolls_when_smaller, 2)
{
    rig *r = open_story();
    r->columns = _i ? 50 : 80;
    r->status.staging = &(inspector_staging){.changes = ""};
    rig_key(r, '?');
    const char *seen = format_text("%s", rig_screen(r));
    for (int page = 0; page < _i * 3; page++) {
        rig_key(r, CQ_KEY_PAGE_DOWN);
        seen = format_text("%s%s", seen, rig_screen(r));
    }
    for (size_t i = 0; i < key_binding_count; i++)
        if (key_bindings[i].label)
            assert_contains(seen,
                            format_text("%s  %s", key_bindings[i].label, key_bindings[i].help));
}
END_TEST

TEST(no_key_is_bound_twice)
{
    for (size_t i = 0; i < key_binding_count; i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_int_ne(key_bindings[i].key, key_bindings[j].key);
}
END_TEST

TEST(the_manual_lists_exactly_the_keys_of_the_table)
{
    static const char *const attached[] = {[NEEDS_NOTHING] = "yes",
                                           [NEEDS_CONTROL] = "with control",
                                           [NEEDS_REWIND] = "no",
                                           [NEEDS_SPEED] = "no",
                                           [NEEDS_STAGE] = "no"};
    const char *table = "| | Key | Does | When attached |\n|---|---|---|---|\n", *group = "";
    for (size_t i = 0; i < key_binding_count; i++) {
        const key_binding *each = &key_bindings[i];
        if (each->label)
            table = format_text("%s| %s | `%s` | %s | %s |\n", table,
                                strcmp(group, each->group) != 0 ? each->group : "", each->label,
                                each->help, each->key == CQ_KEY_TAB ? "no" : attached[each->need]);
        group = each->group;
    }
    ck_assert_msg(strstr(read_file(SOURCE_DIR "/docs/debugger.md"), format_text("%s\n", table)),
                  "docs/debugger.md should have:\n%s", table);
}
END_TEST
