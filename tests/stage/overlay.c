/* The stage over a game's own cells. */
#include "rig.h"

enum { COLUMNS = 12, ROWS = 4 };

static cq_cell map[ROWS][COLUMNS], before[ROWS][COLUMNS];

static void fill_map(void)
{
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            map[y][x] = (cq_cell){.text = ".", .fg = CQ_GREEN, .bg = CQ_HEX(0x000080), .width = 1};
}

static void put_wide(int x, int y)
{
    map[y][x] = (cq_cell){.text = "猫", .fg = CQ_RED, .width = 2};
    map[y][x + 1] = (cq_cell){.fg = CQ_RED};
}

/* Returns how many cells changed. */
static int overlay(void)
{
    memcpy(before, map, sizeof map);
    cq_stage_overlay(stage, map[0], COLUMNS, ROWS);
    int changed = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            changed += memcmp(&before[y][x], &map[y][x], sizeof(cq_cell)) != 0;
    return changed;
}

static const int stage_sizes[][2] = {{COLUMNS, ROWS}, {6, 2}, {40, 20}, {6, 20}, {COLUMNS, 2}};

TEST_EACH(only_the_cells_that_the_stage_draws_on_change, COUNT(stage_sizes))
{
    open_stage(stage_sizes[_i][0], stage_sizes[_i][1]);
    fill_map();
    put_wide(5, 0); /* across the edge of a stage of six columns */
    put_wide(10, 1);
    ck_assert_int_eq(overlay(), 0);
    cq_object_new(stage, .text = "a b", .x = 1, .y = 1);
    ck_assert_int_eq(overlay(), 2);
    SAME(map[1][1].text, "a");
    SAME(map[1][2].text, ".");
    ck_assert(map[1][1].fg == CQ_DEFAULT_COLOR && map[1][1].bg == CQ_HEX(0x000080));
}
END_TEST

TEST(a_glyph_on_half_of_a_wide_cell_blanks_the_other_half)
{
    open_stage(6, 2);
    fill_map();
    put_wide(0, 0);
    put_wide(5, 1);
    cq_object_new(stage, .text = " a\n     b");
    ck_assert_int_eq(overlay(), 4);
    SAME(map[0][0].text, " ");
    ck_assert(map[0][0].width == 1 && map[1][6].width == 1 && map[1][5].text[0] == 'b');
}
END_TEST

TEST(cells_that_a_host_left_zeroed_stay_so)
{
    open_stage(COLUMNS, ROWS);
    memset(map, 0, sizeof map);
    cq_object_new(stage, .text = "abc", .x = 2);
    ck_assert_int_eq(overlay(), 3);
    SAME(map[0][2].text, "a");
}
END_TEST

TEST(a_box_hides_the_game_and_a_fade_dims_it)
{
    open_stage(COLUMNS, ROWS);
    fill_map();
    play(cq_par(cq_say(NULL, "Hi", .over = cq_object_new(stage, .y = 3)), cq_fade_out(2)));
    wait_for(1);
    overlay();
    ck_assert_uint_eq(map[3][11].bg, CQ_HEX(0x000040));
    SAME(map[3][11].text, ".");
    ck_assert(map[1][1].text[0] == 'H' && map[1][1].bg == CQ_DEFAULT_COLOR);
}
END_TEST

TEST(a_cropped_stage_lies_over_the_game_where_it_would_be_drawn)
{
    open_stage(40, 20);
    fill_map();
    map[0][0].text[0] = '#';
    cq_object_new(stage, .text = "@", .x = 39, .y = 19);
    ck_assert_int_eq(overlay(), 1);
    SAME(map[ROWS - 1][COLUMNS - 1].text, "@");
}
END_TEST

TEST(a_focus_at_the_origin_keeps_a_cropped_stage_in_line_with_the_game)
{
    open_stage(40, 20);
    fill_map();
    cq_stage_set_focus(stage, 0, 0);
    cq_object_new(stage, .text = "@", .x = 3, .y = 2);
    play(cq_move(cq_object_new(stage, .text = "r"), 39, 19, 0));
    ck_assert_int_eq(overlay(), 1);
    SAME(map[2][3].text, "@");
}
END_TEST
