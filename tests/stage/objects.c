/* How objects look, and where they are drawn. */
#include "rig.h"

TEST(a_position_is_the_top_left_cell_rounded_to_the_nearest)
{
    open_stage(8, 3);
    cq_object_new(stage, .text = "ab\ncd", .x = 2.5, .y = 0.49);
    cq_object_new(stage, .text = "xyz", .x = -1.4, .y = 1.6);
    SAME(screen(), "   ab\n   cd\nyz\n");
}
END_TEST

TEST(depth_orders_objects_and_the_newer_wins_a_tie)
{
    open_stage(6, 1);
    cq_object_new(stage, .text = "aa", .z = 2);
    cq_object_new(stage, .text = "bbbbbb");
    cq_object_new(stage, .text = "cccc");
    cq_object_new(stage, .text = "dddddd", .z = -1);
    SAME(row(0), "aaccbb");
}
END_TEST

TEST(spaces_are_transparent_unless_the_object_is_solid_or_has_a_background)
{
    open_stage(7, 3);
    cq_object_new(stage, .text = ".", .columns = 7, .rows = 3);
    cq_object_new(stage, .text = " a b ");
    cq_object_new(stage, .text = " a b ", .y = 1, .solid = true);
    cq_object_new(stage, .text = " a b ", .y = 2, .bg = CQ_BLUE);
    SAME(screen(), ".a.b...\n.a b...\n a b ..\n");
    ck_assert_uint_eq(cell_at(2, 2).bg, CQ_BLUE);
}
END_TEST

TEST(a_glyph_takes_the_colour_of_what_lies_behind_it)
{
    open_stage(3, 1);
    cq_object_new(stage, .bg = CQ_BLUE, .columns = 3, .rows = 1);
    cq_object_new(stage, .text = "█▄", .x = 1, .fg = CQ_GREEN);
    cq_object_new(stage, .text = "ab▀", .fg = CQ_RED, .style = CQ_BOLD);
    ck_assert(cell_at(0, 0).fg == CQ_RED && cell_at(0, 0).style == CQ_BOLD);
    ck_assert_uint_eq(cell_at(0, 0).bg, CQ_BLUE);
    ck_assert_uint_eq(cell_at(1, 0).bg, CQ_GREEN);
    ck_assert_uint_eq(cell_at(2, 0).bg, CQ_GREEN);
}
END_TEST

TEST(wide_glyphs_are_never_cut_in_half)
{
    open_stage(6, 2);
    cq_object_new(stage, .text = "日本語語", .x = -1);
    cq_object_new(stage, .text = "日本語", .y = 1);
    cq_object_new(stage, .text = "x", .x = 3, .y = 1);
    SAME(screen(), " 本語\n日 x語\n");
}
END_TEST

TEST(tabs_stop_every_eight_columns)
{
    open_stage(20, 1);
    cq_object_new(stage, .text = "ab\tc", .x = 1);
    SAME(row(0), " ab      c");
}
END_TEST

TEST(anchors_place_art_on_the_stage_or_on_a_parent)
{
    open_stage(11, 5);
    cq_object box = cq_object_new(stage, .text = "[   ]", .anchor = CQ_CENTER);
    cq_object_new(stage, .text = "top", .anchor = CQ_TOP);
    cq_object_new(stage, .text = "end", .anchor = CQ_BOTTOM_RIGHT, .x = -1);
    cq_object_new(stage, .text = "*", .anchor = CQ_CENTER, .parent = box);
    SAME(screen(), "    top\n\n   [ * ]\n\n       end\n");
    play(cq_change(box, .text = "[       ]"));
    SAME(row(2), " [   *   ]");
}
END_TEST

TEST(a_gradient_runs_from_the_first_row_to_the_last)
{
    open_stage(1, 3);
    cq_object_new(stage, .text = "a\nb\nc", .fg = CQ_HEX(0x000000), .gradient = CQ_HEX(0x80C840));
    ck_assert_uint_eq(cell_at(0, 0).fg, CQ_HEX(0x000000));
    ck_assert_uint_eq(cell_at(0, 1).fg, CQ_HEX(0x406420));
    ck_assert_uint_eq(cell_at(0, 2).fg, CQ_HEX(0x80C840));
}
END_TEST

TEST(text_is_markup_only_when_asked)
{
    open_stage(20, 2);
    cq_put(stage, "hp", "7");
    cq_object_new(stage, .text = "[red]{hp}[/]");
    cq_object_new(stage, .text = "日 [red]{hp}[/]!", .y = 1, .markup = true, .fg = CQ_BLUE);
    SAME(screen(), "[red]{hp}[/]\n日 7!\n");
    ck_assert(cell_at(3, 1).fg == CQ_RED && cell_at(4, 1).fg == CQ_BLUE);
}
END_TEST

TEST(an_animation_shows_each_frame_in_turn_and_leaves_the_last)
{
    open_stage(4, 1);
    cq_object thing = cq_object_new(stage, .text = "0");
    play(cq_seq(cq_animate(thing, 0.2, "1", "2", "3"), note("end@"), cq_animate(thing, 9),
                note("none@")));
    SAME(row(0), "1");
    ck_assert_double_eq_tol(cq_next_due(queue), 0.2, 1e-9);
    wait_for(0.2);
    SAME(row(0), "2");
    wait_for(5);
    SAME(row(0), "3");
    SAME(notes, "end@0.6 none@0.6 ");
}
END_TEST

TEST(a_change_alters_only_what_it_names)
{
    open_stage(4, 1);
    cq_object thing = cq_object_new(stage, .text = "a", .fg = CQ_RED);
    play(cq_change(thing, .text = "b"));
    ck_assert(shows("b") && cell_at(0, 0).fg == CQ_RED);
    play(cq_change(thing, .fg = CQ_GREEN, .bg = CQ_BLUE, .style = CQ_ITALIC));
    cq_cell cell = cell_at(0, 0);
    ck_assert(shows("b") && cell.fg == CQ_GREEN && cell.bg == CQ_BLUE && cell.style == CQ_ITALIC);
}
END_TEST

TEST(a_tint_goes_on_from_where_the_last_one_got_to_and_lands_exactly)
{
    open_stage(1, 1);
    cq_object thing = cq_object_new(stage, .text = "a", .fg = CQ_HEX(0x000000));
    play(cq_par(
        cq_tint(thing, CQ_HEX(0xC80000), 2),
        cq_seq(cq_delay(1), cq_tint(thing, CQ_HEX(0x0000C8), 2), cq_tint(thing, CQ_CYAN, 1))));
    wait_for(1);
    ck_assert_uint_eq(cell_at(0, 0).fg, CQ_HEX(0x640000));
    wait_for(1);
    ck_assert_uint_eq(cell_at(0, 0).fg, CQ_HEX(0x320064));
    wait_for(9);
    ck_assert_uint_eq(cell_at(0, 0).fg, CQ_CYAN);
}
END_TEST

TEST(hiding_an_object_hides_its_children)
{
    open_stage(4, 1);
    cq_object parent = cq_object_new(stage, .text = "p", .hidden = true);
    cq_object_new(stage, .text = "c", .x = 1, .parent = parent);
    SAME(row(0), "");
    play(cq_show(parent));
    SAME(row(0), "pc");
    play(cq_hide(parent));
    SAME(row(0), "");
}
END_TEST

TEST_EACH(every_effect_goes_from_nothing_to_the_whole_and_back, CQ_SCRAMBLE + 1)
{
    open_stage(20, 4);
    cq_object text = cq_object_new(stage, .text = "word", .columns = 20, .rows = 4, .fg = CQ_RED);
    uint64_t whole = fingerprint();
    play(cq_seq(cq_reveal(text, (cq_effect)_i, 1), cq_conceal(text, (cq_effect)_i, 1)));
    ck_assert_int_eq(glyphs_shown(), 0);
    wait_for(0.5);
    ck_assert(glyphs_shown() > 0 && fingerprint() != whole);
    wait_for(0.5);
    ck_assert(fingerprint() == whole);
    wait_for(1);
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(a_typewriter_reveal_goes_in_reading_order)
{
    open_stage(4, 2);
    play(cq_reveal(cq_object_new(stage, .text = "abcd\nefgh"), CQ_TYPEWRITER, 8));
    wait_for(5);
    SAME(screen(), "abcd\ne\n");
}
END_TEST

TEST(a_handle_is_safe_when_its_slot_has_a_new_object)
{
    open_stage(4, 1);
    cq_object old = cq_object_new(stage, .text = "a", .name = "thing");
    cq_object_destroy(old);
    cq_object young = cq_object_new(stage, .text = "b", .name = "thing");
    cq_object_place(old, 2, 0);
    cq_object_destroy(old);
    play(cq_seq(cq_move(old, 3, 0, 1), cq_hide(old), cq_tint(old, CQ_RED, 1), note("on@")));
    SAME(row(0), "b");
    SAME(notes, "on@0 ");
    ck_assert(!cq_object_exists(old) && cq_object_exists(young));
    ck_assert(cq_object_exists(cq_object_find(stage, "thing")));
    ck_assert(!cq_object_exists(cq_object_find(stage, "other")));
}
END_TEST
