/* The limits on art and banners: at them, just over and far over. */
#include "samples.h"

#include <unistd.h>

static const char *refusal_of_text(const char *text)
{
    return refusal_of("a", text, strlen(text));
}

TEST(art_may_be_ten_thousand_columns_wide)
{
    ck_assert_int_eq(art_from("a", repeated("x", 10000), 10000)->columns, 10000);
    ck_assert_str_eq(refusal_of_text(repeated("x", 10001)),
                     "a:1: is wider than the limit of 10000 columns");
    assert_contains(refusal_of_text(format_text("%sx", repeated("\033[999999999999C", 9999))),
                    "wider than the limit");
}
END_TEST

TEST(art_may_be_ten_thousand_rows_tall)
{
    ck_assert_int_eq(art_from("a", repeated("x\n", 10000), 20000)->rows, 10000);
    ck_assert_str_eq(refusal_of_text(repeated("x\n", 8000000)),
                     "a:10001: is taller than the limit of 10000 rows");
}
END_TEST

TEST(art_may_have_a_million_cells)
{
    ck_assert_int_eq(art_from("a", BYTES("\033[1000;1000Hx"))->rows, 1000);
    ck_assert_str_eq(refusal_of_text("\033[1001;1000Hx"),
                     "a:1: at 1000 by 1001, is over the limit of 1000000 cells");
}
END_TEST

TEST(a_file_may_have_sixteen_mebibytes)
{
    enter_scratch_folder();
    write_file("big", repeated(" ", 16 << 20));
    cq_grid art;
    cq_art_error error;
    ck_assert(load_first_frame(&art, "big", &error));
    cq_grid_release(&art);
    for (off_t size = (16 << 20) + 1; size < (off_t)1 << 33; size *= 16) {
        ck_assert_int_eq(truncate("big", size), 0);
        ck_assert(!load_first_frame(&art, "big", &error));
        ck_assert_str_eq(error.text, "big: is larger than the limit of 16 MiB");
    }
    assert_contains(refusal_of_text(repeated(" ", (16 << 20) + 1)), "limit of 16 MiB");
}
END_TEST

static const struct {
    const char *piece;
    size_t times;
    const char *error;
} banners[] = {{"I", 5000, NULL}, /* two columns each */
               {"I", 5001, "the banner in tiny: is wider than the limit of 10000 columns"},
               {"I\n", 3333, NULL},
               {"I\n", 3334, "the banner in tiny: is taller than the limit of 10000 rows"},
               {"I", 9000000, "the banner in tiny: has text over the limit of 10000 bytes"}};

TEST_EACH(a_banner_has_the_limits_of_art, COUNT(banners))
{
    cq_grid art;
    cq_art_error error;
    cq_font *font = cq_font_open("tiny", NULL, &error);
    bool set = cq_font_render(font, repeated(banners[_i].piece, banners[_i].times), &art, &error);
    ck_assert_pstr_eq(set ? NULL : error.text, banners[_i].error);
    cq_grid_release(&art);
    cq_font_free(font);
}
END_TEST

TEST(letters_that_take_time_and_no_room_are_limited)
{
    cq_grid art;
    cq_art_error error;
    const char *row = format_text("%s\n", repeated("@", 2047));
    const char *file = format_text("flf2a$ 2 1 6 0 0\n%s", repeated(row, 2UL * 95));
    cq_font *font = cq_font_decode("f", file, strlen(file), &error);
    ck_assert(cq_font_render(font, repeated("a", 4096), &art, &error));
    cq_grid_release(&art);
    ck_assert(!cq_font_render(font, repeated("a", 4097), &art, &error));
    assert_contains(error.text, "has letters that add up to over the limit of 16 MiB");
    cq_font_free(font);
}
END_TEST
