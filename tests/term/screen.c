/* Frames as bytes. */
#include "../../src/term/screen.h"
#include "../support/suite.h"

#include <stdlib.h>
#include <string.h>

static char bytes[1 << 16];

static bool render(term_screen *screen, const cq_grid *grid, size_t allowance)
{
    bool whole;
    size_t length = screen_render(screen, grid, allowance, &whole);
    ck_assert_uint_eq(screen_read(screen, bytes, length), length);
    bytes[length] = '\0';
    return whole;
}

TEST(a_frame_in_parts_sends_its_writing_first_and_in_the_end_all_of_it)
{
    const char *error;
    cq_grid grid;
    setenv("TERM", "xterm-256color", 1);
    term_screen *screen = screen_open(&error);
    ck_assert(screen && screen_reset(screen, 80, 24) && cq_grid_init(&grid, 80, 24));
    for (int cell = 0; cell < 80 * 23; cell++)
        cq_grid_print(&grid, cell % 80, cell / 80, (cq_pen){0}, cell % 2 ? "#" : ":");
    cq_grid_print(&grid, 0, 23, (cq_pen){0}, "Hello");

    ck_assert(!render(screen, &grid, 300));
    ck_assert_ptr_nonnull(strstr(bytes, "Hello"));
    int hashes = 0;
    for (bool whole = false;; whole = render(screen, &grid, 300)) {
        ck_assert_uint_lt(strlen(bytes), 300 + 120);
        for (const char *at = bytes; *at; at++)
            hashes += *at == '#';
        if (whole)
            break;
    }
    ck_assert_int_eq(hashes, 40L * 23);
    ck_assert(render(screen, &grid, 0));
    ck_assert_str_eq(bytes, "");
    cq_grid_release(&grid);
    screen_close(screen);
}
END_TEST
