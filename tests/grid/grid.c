/* Drawing into a grid: clipping, windows and wide cells. */
#include "../support/cells.h"
#include "../support/suite.h"

#include <limits.h>

static const cq_pen plain = {0};

static cq_grid *grid_of(int columns, int rows, const char *first_row)
{
    static cq_grid grid;
    cq_grid_release(&grid);
    ck_assert(cq_grid_init(&grid, columns, rows));
    cq_grid_print(&grid, 0, 0, plain, first_row);
    return &grid;
}

TEST(printing_clips_and_returns_the_next_column)
{
    cq_grid *grid = grid_of(4, 1, "");
    ck_assert_int_eq(cq_grid_print(grid, -2, 0, (cq_pen){CQ_RED, CQ_BLUE, CQ_BOLD}, "abcdefg"), 5);
    cq_grid_print(grid, 0, 1, plain, "below");
    cq_grid_print(grid, 0, -1, plain, "above");
    cq_grid_print(grid, INT_MAX, 0, plain, "far");
    ck_assert_str_eq(rows_of(grid), "cdef\n");
    assert_pen(cq_grid_at(grid, 0, 0), CQ_RED, CQ_BLUE, CQ_BOLD);
}
END_TEST

static const struct {
    int x;
    const char *text, *row;
} overwrites[] = {{0, "a", "a 本語\n"},   {1, "a", " a本語\n"}, {1, "猫", " 猫 語\n"},
                  {-1, "猫", "  本語\n"}, {5, "猫", "日本\n"},  {2, "猫", "日猫語\n"}};

TEST_EACH(no_half_of_a_wide_cell_is_left, COUNT(overwrites))
{
    cq_grid *grid = grid_of(6, 1, "日本語");
    cq_grid_print(grid, overwrites[_i].x, 0, plain, overwrites[_i].text);
    ck_assert_str_eq(rows_of(grid), overwrites[_i].row);
}
END_TEST

TEST(a_window_mends_wide_cells_that_lie_across_its_edges)
{
    cq_grid *grid = grid_of(7, 1, "日本語!");
    cq_grid window = cq_grid_window(grid, 1, 0, 4, 1);
    ck_assert_str_eq(rows_of(&window), " 本\n");
    cq_grid_print(&window, 0, 0, plain, "abcdef");
    ck_assert_str_eq(rows_of(grid), " abcd !\n");
}
END_TEST

TEST(a_window_is_cut_to_its_grid)
{
    cq_grid *grid = grid_of(4, 3, "");
    cq_grid window = cq_grid_window(grid, 2, 1, INT_MAX, INT_MAX);
    ck_assert(window.columns == 2 && window.rows == 2);
    window = cq_grid_window(grid, 9, 0, 2, 2);
    cq_grid_border(&window, plain);
    cq_grid_print(&window, -1, 0, plain, "猫");
    ck_assert_str_eq(rows_of(grid), "\n\n\n");
}
END_TEST

TEST(a_copy_clips_and_cuts_no_wide_cell_in_two)
{
    cq_cell cells[6 * 2] = {0};
    cq_grid from = cq_grid_over(cells, 6, 2);
    cq_grid_fill(&from, plain);
    cq_grid_print(&from, 0, 1, plain, "日ab語");
    cq_grid *grid = grid_of(4, 2, "wxyz");
    cq_grid_copy(grid, -1, -1, &from);
    ck_assert_str_eq(rows_of(grid), " ab\n\n");
    ck_assert(cq_grid_at(grid, 0, 0)->width == 1 && cq_grid_at(grid, 3, 0)->width == 1);
}
END_TEST

TEST(text_that_is_cut_ends_with_an_ellipsis)
{
    cq_grid *grid = grid_of(9, 3, "");
    ck_assert_int_eq(cq_grid_print_within(grid, 0, 0, 5, plain, "hello"), 5);
    ck_assert_int_eq(cq_grid_print_within(grid, 0, 1, 4, plain, "hello"), 4);
    ck_assert_int_eq(cq_grid_print_within(grid, 0, 2, 4, plain, "日本語"), 3);
    ck_assert_str_eq(rows_of(grid), "hello\nhel…\n日…\n");
}
END_TEST

TEST(a_border_follows_the_edge)
{
    cq_grid *grid = grid_of(4, 3, "");
    cq_grid_border(grid, plain);
    ck_assert_str_eq(rows_of(grid), "╭──╮\n│  │\n╰──╯\n");
}
END_TEST

TEST(a_row_that_does_not_fit_is_cut_between_graphemes)
{
    char text[6];
    ck_assert_uint_eq(cq_grid_row_text(grid_of(9, 1, "日本a"), 0, text, sizeof text), 7);
    ck_assert_str_eq(text, "日");
}
END_TEST

TEST(cells_differ_by_any_field_and_not_by_what_follows_their_text)
{
    cq_cell cell = {.text = "é", .width = 1};
    ck_assert(cq_cell_equal(&cell, &(cq_cell){.text = "é\0junk", .width = 1}));
    ck_assert(!cq_cell_equal(&cell, &(cq_cell){.text = "è", .width = 1}));
    ck_assert(!cq_cell_equal(&cell, &(cq_cell){.text = "é", .width = 1, .bg = CQ_RED}));
    ck_assert(!cq_cell_equal(&cell, &(cq_cell){.text = "é", .width = 1, .style = CQ_DIM}));
}
END_TEST

TEST(an_impossible_size_is_refused)
{
    cq_grid grid;
    ck_assert(!cq_grid_init(&grid, -1, 1));
    ck_assert(!cq_grid_init(&grid, INT_MAX, INT_MAX));
}
END_TEST
