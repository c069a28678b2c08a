/* Colours: their values, mixes, names, nearest neighbours and escape sequences. */
#include "../../src/grid/color.h"
#include "../../src/grid/sgr.h"
#include "../support/suite.h"

#include <math.h>
#include <string.h>

TEST(indexes_have_the_values_that_xterm_gives_them)
{
    ck_assert_uint_eq(cq_color_rgb(CQ_RED, 0), 0xCD0000);
    ck_assert_uint_eq(cq_color_rgb(CQ_INDEXED(208), 0), 0xFF8700);
    ck_assert_uint_eq(cq_color_rgb(CQ_INDEXED(244), 0), 0x808080);
    ck_assert_uint_eq(cq_color_rgb(CQ_DEFAULT_COLOR, 0x123456), 0x123456);
}
END_TEST

TEST(a_mix_keeps_its_ends_exactly)
{
    ck_assert_uint_eq(cq_color_mix(CQ_RED, CQ_DEFAULT_COLOR, 0, 0), CQ_RED);
    ck_assert_uint_eq(cq_color_mix(CQ_RED, CQ_DEFAULT_COLOR, 1, 0), CQ_DEFAULT_COLOR);
    ck_assert_uint_eq(cq_color_mix(CQ_RED, CQ_BLUE, NAN, 0), CQ_RED);
    ck_assert_uint_eq(cq_color_mix(CQ_RGB(200, 0, 40), CQ_DEFAULT_COLOR, 0.25, 0x006428),
                      CQ_RGB(150, 25, 40));
}
END_TEST

static double distance(uint32_t a, uint32_t b)
{
    double sum = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        sum += pow((double)(a >> shift & 255) - (b >> shift & 255), 2);
    return sum;
}

TEST(no_colour_of_the_256_is_nearer_than_the_nearest)
{
    for (uint32_t rgb = 0; rgb < 1 << 24; rgb += 1009) {
        int index = cq_color_nearest(CQ_HEX(rgb), 256);
        double least = distance(rgb, cq_color_rgb(CQ_INDEXED(index), 0));
        for (int other = 16; other < 256; other++)
            if (distance(rgb, cq_color_rgb(CQ_INDEXED(other), 0)) < least)
                ck_abort_msg("for %06x, %d is nearer than %d", rgb, other, index);
    }
}
END_TEST

static const struct {
    cq_color color;
    int of_16, of_8;
} nearest[] = {{CQ_DEFAULT_COLOR, -1, -1}, {CQ_BRIGHT_CYAN, 14, 6},   {CQ_GRAY, 8, 7},
               {CQ_HEX(0xFF0000), 9, 1},   {CQ_HEX(0x909090), 8, 7},  {CQ_HEX(0x101010), 0, 0},
               {CQ_INDEXED(34), 2, 2},     {CQ_HEX(0x6070F0), 12, 4}, {CQ_HEX(0xAA5500), 3, 3}};

TEST_EACH(few_colours_keep_the_hue, COUNT(nearest))
{
    ck_assert_int_eq(cq_color_nearest(nearest[_i].color, 16), nearest[_i].of_16);
    ck_assert_int_eq(cq_color_nearest(nearest[_i].color, 8), nearest[_i].of_8);
}
END_TEST

static const struct {
    const char *given, *name;
    cq_color color;
} names[] = {{"default", "default", CQ_DEFAULT_COLOR},
             {"Bright-Red", "bright-red", CQ_BRIGHT_RED},
             {"grey", "gray", CQ_GRAY},
             {"color208", "color208", CQ_INDEXED(208)},
             {"#F80", "#ff8800", CQ_HEX(0xFF8800)},
             {"#0a1B2c", "#0a1b2c", CQ_HEX(0x0A1B2C)}};

TEST_EACH(names_go_both_ways, COUNT(names))
{
    cq_color color = 1;
    char name[16];
    ck_assert(cq_color_parse(names[_i].given, strlen(names[_i].given), &color));
    ck_assert_uint_eq(color, names[_i].color);
    ck_assert_str_eq(cq_color_name(color, name), names[_i].name);
}
END_TEST

static const char *const not_names[] = {
    "", "re", "redder", "color", "color256", "#12345", "#12345g", "#", "color99999999999"};

TEST_EACH(other_words_are_not_colours, COUNT(not_names))
{
    cq_color color;
    ck_assert(!cq_color_parse(not_names[_i], strlen(not_names[_i]), &color));
}
END_TEST

static const struct {
    cq_pen from, to;
    const char *codes;
} changes[] = {
    {{CQ_RED, 0, 0}, {CQ_RED, 0, 0}, ""},
    {{CQ_RED, 0, 0}, {0, 0, 0}, "\033[0m"},
    {{CQ_RED, CQ_BLUE, 0}, {0, CQ_BLUE, CQ_BOLD}, "\033[1;39m"},
    {{CQ_RED, 0, CQ_BOLD}, {CQ_RED, CQ_GRAY, CQ_DIM}, "\033[0;2;31;100m"},
    {{0, 0, 0}, {CQ_INDEXED(208), CQ_RGB(1, 2, 255), CQ_REVERSE}, "\033[7;38;5;208;48;2;1;2;255m"},
};

TEST_EACH(an_escape_sequence_says_only_what_changes, COUNT(changes))
{
    char codes[CQ_SGR_SIZE];
    ck_assert_str_eq(cq_sgr_change(changes[_i].from, changes[_i].to, codes), changes[_i].codes);
}
END_TEST
