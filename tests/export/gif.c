/* GIFs, played back: their timing, their colours and their glyphs. */
#include "../../src/export/raster.h"
#include "../../src/grid/text.h"
#include "../support/languages.h"
#include "filming.h"
#include "gif_reader.h"

#include <stdlib.h>
#include <unistd.h>

static const cq_pen white = {.fg = CQ_HEX(0xFFFFFF)};

static gif_reader *picture_of(int columns, cq_pen pen, const char *text)
{
    filming set = start_filming("a.gif", (movie_options){.columns = columns, .rows = 1});
    shoot_text(&set, 0, pen, text);
    stop_filming(&set, 1);
    gif_reader *view = view_gif("a.gif");
    ck_assert(next_frame(view) && !next_frame(view));
    return view;
}

static int pixels_of(const gif_reader *view, uint32_t rgb)
{
    int count = 0;
    for (int i = 0; i < view->width * view->height; i++)
        count += view->pixels[i] == rgb;
    return count;
}

static long light_of(const gif_reader *view)
{
    long light = 0;
    for (int i = 0; i < view->width * view->height; i++)
        light += view->pixels[i] & 0xFF;
    return light;
}

static const int rates[] = {0, 7, 30, 60};

TEST_EACH(delays_add_up_to_the_duration_and_the_last_screen_shows, COUNT(rates))
{
    filming set =
        start_filming("a.gif", (movie_options){.columns = 1, .rows = 1, .fps = rates[_i]});
    for (int tick = 0; tick <= 199; tick++)
        shoot_text(&set, tick / 60.0, (cq_pen){.bg = CQ_HEX(tick)}, " ");
    stop_filming(&set, 199 / 60.0);
    gif_reader *view = view_gif("a.gif");
    int total = 0;
    while (next_frame(view)) {
        ck_assert_int_ge(view->delay, 2);
        ck_assert_int_le(abs((int)view->pixels[0] - total * 60 / 100), 2);
        total += view->delay;
    }
    ck_assert_int_eq(total, 332);
    ck_assert_uint_eq(view->pixels[0], 199);
}
END_TEST

TEST(a_still_longer_than_one_delay_can_be_is_split)
{
    filming set = start_filming("a.gif", (movie_options){.columns = 1, .rows = 1});
    shoot_text(&set, 0, white, "█");
    stop_filming(&set, 3600);
    gif_reader *view = view_gif("a.gif");
    int total = 0;
    while (next_frame(view))
        total += view->delay;
    ck_assert_int_eq(total, 360000);
    ck_assert_uint_eq(view->pixels[0], 0xFFFFFF);
}
END_TEST

TEST(a_frame_is_only_the_rectangle_that_changed)
{
    filming set = start_filming("a.gif", (movie_options){.columns = 20, .rows = 4});
    shoot_text(&set, 0, white, "unchanged");
    cq_grid_print(&set.screen, 12, 2, white, "██");
    shoot(&set, 1);
    stop_filming(&set, 2);
    gif_reader *view = view_gif("a.gif");
    ck_assert(next_frame(view) && view->delay == 100 && next_frame(view));
    ck_assert(view->frame_width == view->width / 10 && view->frame_height == view->height / 4);
}
END_TEST

TEST(changes_add_up_to_the_same_picture_as_the_last_screen_alone)
{
    static const char *const screens[] = {"a猫b─", "猫猫y", " 日本", "x éé╮"};
    filming set = start_filming("a.gif", (movie_options){.columns = 5, .rows = 1});
    for (size_t i = 0; i < COUNT(screens); i++)
        shoot_text(&set, (double)i, white, screens[i]);
    stop_filming(&set, 9);
    gif_reader *view = view_gif("a.gif");
    while (next_frame(view))
        continue;
    uint32_t *pixels = view->pixels;
    view->pixels = NULL;
    view = picture_of(5, white, "x éé╮");
    ck_assert_mem_eq(pixels, view->pixels, sizeof *pixels * (size_t)(view->width * view->height));
    free(pixels);
}
END_TEST

TEST(blocks_and_lines_meet_without_seams)
{
    gif_reader *view = picture_of(4, white, "█▀▄█");
    ck_assert_int_eq(pixels_of(view, 0xFFFFFF), view->width * view->height * 3 / 4);
    ck_assert_int_eq(pixels_of(view, 0), view->width * view->height / 4);
    view = picture_of(4, white, "─┬┼─");
    for (int x = 0; x < view->width; x++)
        ck_assert_uint_eq(view->pixels[(view->height - 1) / 2 * view->width + x], 0xFFFFFF);
    view = picture_of(1, white, "▒");
    ck_assert(pixels_of(view, 0x808080) == view->width * view->height);
}
END_TEST

TEST(every_line_block_and_braille_character_has_ink)
{
    filming set = start_filming("a.gif", (movie_options){.columns = 1, .rows = 1});
    int count = 0;
    for (int code = 0x2500; code <= 0x28FF; code = code == 0x259F ? 0x2801 : code + 1)
        shoot_text(&set, count++, white,
                   format_text("\xE2%c%c", 0x80 | (code >> 6 & 63), 0x80 | (code & 63)));
    stop_filming(&set, count);
    for (gif_reader *view = view_gif("a.gif"); next_frame(view); count--)
        ck_assert_int_gt(light_of(view), 0);
    ck_assert_int_eq(count, 0);
}
END_TEST

TEST(styles_change_the_ink)
{
    long regular = light_of(picture_of(2, white, "Hi"));
    ck_assert_int_gt(regular, 0);
    ck_assert_int_gt(light_of(picture_of(2, (cq_pen){white.fg, 0, CQ_BOLD}, "Hi")), regular);
    ck_assert_int_lt(light_of(picture_of(2, (cq_pen){white.fg, 0, CQ_DIM}, "Hi")), regular);
    gif_reader *view = picture_of(2, (cq_pen){white.fg, 0, CQ_UNDERLINE}, "  ");
    ck_assert_int_eq(pixels_of(view, 0xFFFFFF), view->width);
    view = picture_of(2, (cq_pen){white.fg, 0, CQ_REVERSE}, "Hi");
    ck_assert_int_eq(light_of(view), 255L * view->width * view->height - regular);
}
END_TEST

TEST(other_fonts_supply_chinese_and_emoji)
{
    ck_assert_int_gt(light_of(picture_of(2, white, "猫")),
                     2 * light_of(picture_of(2, white, "一")));
    gif_reader *view = picture_of(2, white, "🔴");
    uint32_t middle = view->pixels[view->height / 2 * view->width + view->width / 2];
    ck_assert_msg(middle >> 16 > 200 && (middle & 0xFF) < 100, "%06x is not red", middle);
}
END_TEST

static long light_in_column(const gif_reader *view, int column, int columns)
{
    long light = 0;
    for (int i = 0; i < view->width * view->height; i++)
        light += i % view->width * columns / view->width == column ? view->pixels[i] & 0xFF : 0;
    return light;
}

static const struct {
    const char *text, *letter;
    int letter_column;
} syllables[] = {{"ना", "न", 0}, {"ทำ", "ท", 0}, {"லா", "ல", 0}, {"কে", "ক", 1}, {"कि", "क", 1}};

TEST_EACH(a_vowel_sign_has_its_own_column_on_its_own_side, COUNT(syllables))
{
    long alone = light_of(picture_of(1, white, syllables[_i].letter));
    gif_reader *view = picture_of(2, white, syllables[_i].text);
    long letter = light_in_column(view, syllables[_i].letter_column, 2);
    ck_assert_msg(labs(letter - alone) < alone / 3, "%ld beside %ld", letter, alone);
    long vowel = light_in_column(view, !syllables[_i].letter_column, 2);
    ck_assert_msg(vowel > alone / 4 && vowel < alone * 3 / 2, "%ld beside %ld", vowel, alone);
}
END_TEST

TEST(leaving_out_any_letter_or_mark_changes_the_picture)
{
    static uint32_t whole[4096];
    int width, height;
    export_error error;
    rasterizer *raster = raster_open(&(movie_options){0}, &width, &height, "a.gif", &error);
    ck_assert(raster && 2 * width * height <= (int)COUNT(whole));
    for (size_t i = 0; i < COUNT(language_samples); i++) {
        cq_cell cell = {0};
        for (const char *text = language_samples[i]; *text;) {
            text += cq_text_grapheme(text, strlen(text), &cell);
            size_t size = sizeof *whole * (size_t)(cell.width * width * height);
            memcpy(whole, raster_cell(raster, &cell), size);
            for (size_t at = 0, used; cell.text[at]; at += used) {
                int code;
                cq_cell less = cell;
                used = cq_text_decode(cell.text + at, sizeof cell.text - at, &code);
                memmove(less.text + at, less.text + at + used, sizeof less.text - at - used);
                if (code != ' ' && code != 0x200C &&
                    !memcmp(whole, raster_cell(raster, &less), size))
                    ck_abort_msg("U+%04X leaves no ink in %s", code, cell.text);
            }
        }
    }
    raster_free(raster);
}
END_TEST

TEST(hangul_looks_the_same_composed_or_not)
{
    ck_assert_int_eq(light_of(picture_of(2, white, "\u1112\u1161\u11AB")),
                     light_of(picture_of(2, white, "한")));
}
END_TEST

TEST(the_last_frame_can_be_held)
{
    filming set = start_filming("a.gif", (movie_options){.columns = 1, .rows = 1, .hold = 2.5});
    shoot_text(&set, 1.01, white, "█");
    stop_filming(&set, 1.01);
    gif_reader *view = view_gif("a.gif");
    ck_assert(next_frame(view) && view->delay == 101 && view->pixels[0] == 0);
    ck_assert(next_frame(view) && view->delay == 250 && view->pixels[0] == 0xFFFFFF);
    ck_assert(!next_frame(view));
}
END_TEST

static void install_only(const char *family)
{
    outcome found = run_program("fc-match", "--format=%{family}:%{file}", family);
    assert_contains(found.out, format_text("%s:", family));
    const char *folder = enter_scratch_folder();
    ck_assert_int_eq(symlink(strchr(found.out, ':') + 1, "font.ttf"), 0);
    write_file("fonts.conf", format_text("<fontconfig><dir>%s</dir><cachedir>%s/cache</cachedir>"
                                         "</fontconfig>",
                                         folder, folder));
    setenv("FONTCONFIG_FILE", format_text("%s/fonts.conf", folder), 1);
}

TEST_EACH(a_font_will_do_if_its_letters_are_equally_wide, 2)
{
    export_error error = {0};
    install_only(_i ? "Noto Sans Mono" : "DejaVu Sans");
    movie *film = movie_open("a.gif", &(movie_options){.columns = 1, .rows = 1}, &error);
    ck_assert_msg(_i ? film != NULL : strstr(error.text, "no monospaced") != NULL, "%s",
                  error.text);
    movie_abandon(film);
}
END_TEST

TEST(more_colours_than_a_gif_holds_come_out_close)
{
    enum { SIDE = 200 };
    filming set =
        start_filming("a.gif", (movie_options){.columns = SIDE, .rows = SIDE, .font_size = 6});
    for (int i = 0; i < SIDE * SIDE; i++)
        set.screen.cells[i].bg = CQ_RGB(i % SIDE, i / SIDE, 0);
    shoot(&set, 0);
    stop_filming(&set, 1);
    gif_reader *view = view_gif("a.gif");
    ck_assert(next_frame(view) && !next_frame(view));
    for (int i = 0; i < view->width * view->height; i++) {
        int red = (int)(view->pixels[i] >> 16) - i % view->width * SIDE / view->width;
        int green = (int)(view->pixels[i] >> 8 & 0xFF) - i / view->width * SIDE / view->height;
        if (abs(red) > 16 || abs(green) > 16)
            ck_abort_msg("pixel %d is off by %d and %d", i, red, green);
    }
}
END_TEST

static const struct {
    movie_options options;
    const char *error;
} refusals[] = {
    {{.columns = 1, .rows = 1, .font = "Nonesuch"}, "a.gif: \"Nonesuch\" is no installed family"},
    {{.columns = 1, .rows = 1, .font_size = 97}, "a.gif: the font size is 97; it must be from 6"},
    {{.columns = 1000, .rows = 1000}, "pixels is over the limit"},
    {{.columns = 10000, .rows = 1}, "pixels is over the limit"}};

TEST_EACH(what_cannot_be_drawn_is_refused_and_leaves_no_file, COUNT(refusals))
{
    export_error error;
    enter_scratch_folder();
    ck_assert_ptr_null(movie_open("a.gif", &refusals[_i].options, &error));
    assert_contains(error.text, refusals[_i].error);
    ck_assert(!file_exists("a.gif"));
}
END_TEST
