/* Timed menus, identity, live text, origins and clearing the stage. */
#include "rig.h"

static cq_dialogue dialogue(void)
{
    cq_dialogue open = {.size = sizeof open};
    ck_assert(cq_stage_dialogue(stage, 0, &open));
    return open;
}

static cq_id play_timed_menu(void)
{
    open_stage(24, 6);
    return play(cq_choose_within(4, "Quick!", note("late@"),
                                 cq_option("Duck", cq_seq(cq_delay(9), note("duck@"))),
                                 cq_option("Run", note("run@"))));
}

TEST(a_timed_menu_shows_its_time_and_then_runs_its_timeout)
{
    cq_id menu = play_timed_menu();
    HAS(row(5), "─ 4 s ━━━━━━━━━━━━━━━─");
    uint64_t revision = cq_stage_revision(stage);
    wait_for(2);
    ck_assert(cq_stage_revision(stage) != revision);
    HAS(row(5), "─ 2 s ━━━━━━━━────────");
    ck_assert(dialogue().seconds == 4 && dialogue().seconds_left == 2);
    wait_for(3);
    SAME(notes, "late@4 ");
    ck_assert(cq_finished(queue, menu) && !glyphs_shown());
}
END_TEST

TEST(the_clock_stops_at_the_choice)
{
    play_timed_menu();
    wait_for(3);
    press('1');
    wait_for(20);
    SAME(notes, "duck@12 ");
}
END_TEST

TEST_EACH(a_timed_menu_that_is_skipped_or_cancelled_does_not_time_out, 2)
{
    cq_id menu = play_timed_menu();
    press(CQ_KEY_DOWN);
    (_i ? cq_cancel : cq_skip)(queue, menu);
    wait_for(9);
    SAME(notes, _i ? "" : "run@0 ");
}
END_TEST

TEST(a_timed_menu_needs_a_time)
{
    open_stage(24, 6);
    cq_add(queue, cq_choose_within(0, "?", NULL, cq_option("A", NULL)));
    HAS(cq_error(queue), "choose: the time is not above 0");
    cq_add(queue, cq_menu("?", (.on_timeout = cq_delay(1)), cq_option("A", NULL)));
    HAS(cq_error(queue), "choose: .on_timeout needs .seconds");
}
END_TEST

TEST(a_menu_has_its_speakers_name_colour_and_portrait)
{
    open_stage(40, 10);
    cq_stage_add_file(stage, "face", "oo", 2);
    cq_speaker(stage, "Cat", .portrait = "face", .color = CQ_RED);
    play(cq_menu("Well?", (.speaker = "Cat", .place = CQ_BOX_TOP), cq_option("No", NULL)));
    HAS(row(0), "─ Cat ─");
    HAS(row(1), "│ oo  Well?");
    ck_assert_uint_eq(cell_at(0, 0).fg, CQ_RED);
}
END_TEST

TEST(a_host_reads_the_identity_of_lines_questions_menus_and_options)
{
    open_stage(40, 10);
    play(cq_seq(cq_say(NULL, "", .id = "hello", .tags = CQ_TAGS("sad", "loud")),
                cq_ask("?", "name", .id = "who"),
                cq_menu("?", (.id = "fate"), cq_named("first", cq_option("A", NULL, .id = "a")),
                        cq_option("B", NULL), cq_option("C", NULL, .id = "c")),
                cq_say(NULL, "")));
    SAME(dialogue().id, "hello");
    SAME(dialogue().tags[1], "loud");
    ck_assert_ptr_null(dialogue().tags[2]);
    press(CQ_KEY_ENTER);
    SAME(dialogue().id, "who");
    press(CQ_KEY_ENTER);
    SAME(dialogue().id, "fate");
    SAME(dialogue().option_ids[0], "a");
    cq_cancel(queue, cq_find(queue, "first"));
    ck_assert_ptr_null(dialogue().option_ids[0]);
    SAME(dialogue().option_ids[1], "c");
    press(CQ_KEY_ENTER);
    ck_assert(!dialogue().id && !dialogue().tags[0]);
}
END_TEST

TEST(a_live_object_follows_its_variables_until_it_gets_other_art)
{
    open_stage(12, 2);
    cq_put(stage, "gold", "5");
    cq_object hud =
        cq_object_new(stage, .text = "[bold]${gold}", .live = true, .anchor = CQ_TOP_RIGHT);
    cq_object_new(stage, .text = "{gold}", .markup = true, .y = 1);
    play(cq_set("gold", "[red]"));
    SAME(screen(), "      $[red]\n5\n");
    cq_object_set_text(hud, "{gold}g");
    cq_put(stage, "gold", "70");
    SAME(row(0), "         70g");
    play(cq_change(hud, .text = "{gold}", .markup = true));
    cq_put(stage, "gold", "1");
    SAME(row(0), "          70");
    play(cq_change(hud, .text = "{gold}", .live = true));
    cq_put(stage, "gold", "2");
    SAME(row(0), "           2");
    cq_object_destroy(hud);
    cq_put(stage, "gold", "3");
    SAME(row(0), "");
}
END_TEST

TEST(an_origin_places_an_object_once)
{
    open_stage(12, 4);
    cq_object table = cq_object_new(stage, .text = "=====", .anchor = CQ_BOTTOM_RIGHT);
    cq_object_new(stage, .text = "u", .origin = table, .anchor = CQ_TOP, .y = -1);
    cq_object_new(stage, .text = "h", .origin = table, .x = -2);
    SAME(screen(), "\n\n         u\n     h =====\n");
    cq_object_destroy(table);
    SAME(screen(), "\n\n         u\n     h\n");
    ck_assert(!cq_object_exists(cq_object_new(stage, .origin = table)));
}
END_TEST

TEST(a_move_goes_to_where_its_origin_is_as_it_starts)
{
    open_stage(12, 2);
    cq_object bowl = cq_object_new(stage, .text = "u", .x = 2);
    cq_object cat = cq_object_new(stage, .text = "c", .anchor = CQ_BOTTOM);
    play(cq_seq(cq_move(bowl, 9, 0, 1), cq_move(cat, -1, 0, 1, .origin = bowl), cq_destroy(bowl),
                cq_named("late", cq_walk(cat, 0, 0, 9, .origin = bowl)), cq_key('x')));
    wait_for(3);
    SAME(screen(), "        c\n\n");
    ck_assert_int_eq(ending_of("late"), CQ_CANCELLED);
    cq_add(queue, cq_move(cat, 0, 0, 1, .origin = cat, .relative = true));
    HAS(cq_error(queue), "it has both .relative and .origin");
}
END_TEST

TEST(clearing_leaves_only_what_is_kept_and_brings_the_camera_home)
{
    open_stage(12, 3);
    cq_object boat = cq_object_new(stage, .text = "\\__/", .x = 3, .y = 2);
    cq_object hero =
        cq_object_new(stage, .text = "@", .parent = boat, .x = 1, .y = -1, .keep = true);
    cq_object_new(stage, .text = "/", .parent = hero, .x = 1);
    cq_object_new(stage, .text = "HP", .fixed = true, .keep = true);
    cq_id torch = cq_run(queue, cq_glow(.on = hero));
    cq_run(queue, cq_par(cq_emit(CQ_RAIN), cq_glow(.on = boat), cq_shake(3, 9), cq_pan(50, 9, 9)));
    play(cq_seq(cq_delay(1), cq_follow(hero, 0), cq_with(boat, cq_clear_stage()), note("next")));
    wait_for(2);
    SAME(screen(), "HP\n    @/\n\n");
    SAME(notes, "next ");
    ck_assert(cq_count(queue) == 1 && !cq_finished(queue, torch));
}
END_TEST

TEST(clearing_leaves_the_cover_and_dialogue)
{
    open_stage(12, 5);
    cq_object_new(stage, .text = "HP", .keep = true);
    play(cq_par(cq_say(NULL, "Later"), cq_seq(cq_fade_out(1), cq_clear_stage())));
    wait_for(2);
    ck_assert(shows("Later"));
    press(CQ_KEY_ENTER);
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST
