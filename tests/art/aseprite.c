/* Aseprite files, written here by the format's specification. */
#include "../support/allocator.h"
#include "samples.h"

#include <zlib.h>

/* ---- Writing a file ---- */

static unsigned char file[1 << 14];
static size_t size, frame_at, chunk_at;

enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, IMAGE = 0, GROUP = 1, TILES = 2 };
enum { NORMAL = 0, MULTIPLY = 1, HAS_OPACITY = 1, GROUPS_BLEND = 2 };

static void set(size_t at, int bytes, long long value)
{
    for (int i = 0; i < bytes; i++)
        file[at + (size_t)i] = (unsigned char)(i < 8 ? (unsigned long long)value >> 8 * i : 0);
}

/* Keeps the sizes of the file, the frame and the chunk up to date. */
static void put(int bytes, long long value)
{
    ck_assert_uint_le(size + (size_t)bytes, sizeof file);
    set(size, bytes, value);
    size += (size_t)bytes;
    set(0, 4, (long long)size);
    set(frame_at, 4, (long long)(size - frame_at));
    set(chunk_at, 4, (long long)(size - chunk_at));
}

static void put_bytes(const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(1, ((const unsigned char *)bytes)[i]);
}

static void put_packed(const void *bytes, size_t count)
{
    unsigned char packed[256];
    uLongf length = sizeof packed;
    ck_assert_int_eq(compress(packed, &length, bytes, count), Z_OK);
    put_bytes(packed, length);
}

static void header(int width, int height, int bits, int flags)
{
    size = frame_at = chunk_at = 0;
    put(128, 0);
    set(4, 2, 0xA5E0);
    set(8, 2, width);
    set(10, 2, height);
    set(12, 2, bits);
    set(14, 4, flags);
    set(18, 2, 70); /* milliseconds, for a frame that states none */
}

static void frame(int milliseconds)
{
    file[6]++;
    frame_at = chunk_at = size;
    put(16, 0);
    set(frame_at + 4, 2, 0xF1FA);
    set(frame_at + 8, 2, milliseconds);
}

static void chunk(int type)
{
    file[frame_at + 6]++;
    chunk_at = size;
    put(4, 0);
    put(2, type);
}

static void layer(int flags, int type, int depth, int mode, int opacity)
{
    chunk(0x2004);
    put(2, flags);
    put(2, type);
    put(6, depth);
    put(2, mode);
    put(4, opacity);
    put(2, 0);
    put(type == TILES ? 4 : 0, 7);
}

static void cel(int index, int x, int opacity, int type, int z)
{
    chunk(0x2005);
    put(2, index);
    put(2, x);
    put(2, 0);
    put(1, opacity);
    put(2, type);
    put(2, z);
    put(5, 0);
}

/* One row of pixels. */
static void row_cel(int index, int x, int opacity, int z, const char *pixels, size_t count)
{
    cel(index, x, opacity, 2, z);
    put(2, (long long)count / (file[12] / 8));
    put(2, 1);
    put_packed(pixels, count);
}

static void tag(const char *name, int from, int to, int direction, int times)
{
    file[chunk_at + 6]++;
    put(2, from);
    put(2, to);
    put(1, direction);
    put(12, times);
    put(2, (long long)strlen(name));
    put_bytes(name, strlen(name));
}

/* The colours of a frame's top row of pixels. */
static const char *top_row(int number)
{
    cq_grid cells = cq_art_frame(&frames_from("a.aseprite", file, size)->grid, number);
    const char *text = "";
    for (const cq_cell *cell = cells.cells; cell < cells.cells + cells.columns; cell++)
        text = cell->fg ? format_text("%s%06x ", text, cell->fg & 0xFFFFFF)
                        : format_text("%s- ", text);
    return text;
}

#define RED "\xFF\0\0\xFF"
#define GREEN "\0\xFF\0\xFF"
#define BLUE "\0\0\xFF\xFF"

/* ---- Tests ---- */

TEST(only_visible_layers_are_drawn_from_the_bottom_up)
{
    header(4, 1, 32, HAS_OPACITY);
    frame(100);
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    layer(0, GROUP, 0, NORMAL, 0);
    layer(VISIBLE, GROUP, 1, NORMAL, 0);
    layer(VISIBLE, IMAGE, 2, NORMAL, 255);
    layer(VISIBLE, GROUP, 0, NORMAL, 0); /* a group's opacity counts only if the header says so */
    layer(VISIBLE, IMAGE, 1, NORMAL, 255);
    layer(VISIBLE | REFERENCE, IMAGE, 0, NORMAL, 255);
    layer(0, IMAGE, 0, NORMAL, 255);
    row_cel(5, 1, 255, 0, BYTES(GREEN));
    row_cel(0, -1, 255, 0, BYTES(BLUE RED RED RED));
    row_cel(3, 0, 255, 0, BYTES(BLUE));
    row_cel(6, 2, 255, 0, BYTES(BLUE));
    row_cel(7, 3, 255, 0, BYTES(BLUE));
    chunk(0x2099); /* of a later version */
    put(9, 1);
    ck_assert_str_eq(top_row(0), "ff0000 00ff00 ff0000 - ");
}
END_TEST

TEST(the_opacity_of_a_cel_a_layer_and_a_group_multiply)
{
    header(3, 1, 32, HAS_OPACITY | GROUPS_BLEND);
    frame(100);
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    layer(VISIBLE, IMAGE, 0, NORMAL, 102);
    layer(VISIBLE, GROUP, 0, NORMAL, 51);
    layer(VISIBLE, IMAGE, 1, NORMAL, 255);
    layer(VISIBLE, IMAGE, 1, NORMAL, 255);
    row_cel(0, 0, 255, 0, BYTES(RED RED));
    row_cel(1, 1, 128, 0, BYTES(BLUE BLUE));
    row_cel(3, 0, 255, 0, BYTES(BLUE));
    row_cel(4, 0, 255, 0, BYTES(GREEN));
    ck_assert_str_eq(top_row(0), "cc3300 cc0033 - "); /* a fifth of each, and 51 is under 128 */
    set(14, 4, 0);
    ck_assert_str_eq(top_row(0), "00ff00 7f0080 0000ff ");
}
END_TEST

/* 0x33 is 0.2 and 0xCC is 0.8, and each answer is by the mode's formula. */
TEST(each_blend_mode_has_its_formula)
{
    static const char *const results[] = {"cccccc ", "292929 ", "d6d6d6 ", "525252 ", "333333 ",
                                          "cccccc ", "ffffff ", "000000 ", "adadad ", "595959 ",
                                          "999999 ", "adadad ", "333333 ", "333333 ", "333333 ",
                                          "cccccc ", "ffffff ", "000000 ", "404040 "};
    for (int mode = 0; mode < (int)COUNT(results); mode++) {
        header(1, 1, 16, HAS_OPACITY);
        frame(100);
        layer(VISIBLE, IMAGE, 0, NORMAL, 255);
        layer(VISIBLE, IMAGE, 0, mode, 255);
        row_cel(0, 0, 255, 0, BYTES("\x33\xFF"));
        row_cel(1, 0, 255, 0, BYTES("\xCC\xFF"));
        ck_assert_str_eq(format_text("%d %s", mode, top_row(0)),
                         format_text("%d %s", mode, results[mode]));
    }
}
END_TEST

TEST_EACH(the_clear_index_is_a_colour_only_on_a_background, 2)
{
    header(3, 1, 8, HAS_OPACITY);
    file[28] = 1;
    frame(100);
    if (_i) {
        chunk(0x2019);
        put(8, 3);
        put(12, 2);
        put_bytes(BYTES("\0\0" RED "\1\0" GREEN "\2\0hi\0\0\0\0\xFF\x7F"));
    }
    chunk(0x0004); /* which counts only without the newer chunk */
    put_bytes(BYTES("\1\0\0\3\1\1\1\2\2\2\3\3\3"));
    size_t flags_at = size + 6;
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    cel(0, 0, 255, 0, 0);
    put_bytes(BYTES("\3\0\1\0\0\1\2"));
    ck_assert_str_eq(top_row(0), _i ? "ff0000 - - " : "010101 - 030303 ");
    file[flags_at] |= BACKGROUND;
    ck_assert_str_eq(top_row(0), _i ? "ff0000 00ff00 - " : "010101 020202 030303 ");
}
END_TEST

/* Four frames: red on blue; red alone, linked; blue raised over red; and nothing. */
static void write_animation(void)
{
    header(2, 1, 32, HAS_OPACITY);
    frame(10);
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    chunk(0x2018);
    put(10, 0);
    tag("forward", 0, 2, 0, 0);
    tag("reverse", 1, 3, 1, 2);
    tag("ping-pong", 0, 3, 2, 3);
    tag("pong-ping", 0, 2, 3, 0);
    tag("past the end", 3, 9, 2, 0);
    row_cel(0, 0, 255, 0, BYTES(BLUE BLUE));
    row_cel(1, 0, 255, 0, BYTES(RED));
    frame(20);
    cel(1, 0, 255, 1, 0);
    put(2, 0);
    frame(0);
    row_cel(0, 0, 255, 1, BYTES(BLUE));
    cel(1, 0, 255, 1, 0);
    put(2, 1);
    frame(40);
}

TEST(frames_have_linked_cels_and_their_own_order)
{
    write_animation();
    ck_assert_str_eq(top_row(0), "ff0000 0000ff ");
    ck_assert_str_eq(top_row(1), "ff0000 - ");
    ck_assert_str_eq(top_row(2), "0000ff - ");
    ck_assert_str_eq(top_row(3), "- - ");
}
END_TEST

TEST(tags_are_poses_with_their_direction_times_and_repeats)
{
    write_animation();
    ck_assert_str_eq(poses_of(frames_from("no extension", file, size)),
                     "forward: 0/10 1/20 2/70\n"
                     "reverse: 3/40 2/70 1/20 stops after 6\n"
                     "ping-pong: 0/10 1/20 2/70 3/40 2/70 1/20 stops after 10\n"
                     "pong-ping: 2/70 1/20 0/10 1/20\n"
                     "past the end: 3/40\n");
}
END_TEST

static void write_tiles(void)
{
    header(6, 1, 32, HAS_OPACITY);
    frame(100);
    chunk(0x2023);
    put(4, 7);
    put(4, 2);
    put(4, 2);
    put(2, 2);
    put(20, 1);
    size_t length_at = size;
    put(4, 0);
    put_packed(BYTES("\0\0\0\0\0\0\0\0" RED GREEN));
    set(length_at, 4, (long long)(size - length_at - 4));
    layer(VISIBLE, TILES, 0, NORMAL, 255);
    cel(0, 0, 255, 3, 0);
    put_bytes(BYTES("\3\0\1\0\x20\0\xFF\xFF\xFF\x1F\0\0\0\x80\0\0\0\x40\0\0\0\x20"));
    put(10, 0);
    put_packed(BYTES("\1\0\0\0\0\0\0\0\1\0\0\x80"));
}

TEST(a_tilemap_is_drawn_with_its_flips)
{
    write_tiles();
    ck_assert_str_eq(top_row(0), "ff0000 00ff00 - - 00ff00 ff0000 ");
}
END_TEST

TEST(a_file_that_is_cut_anywhere_or_damaged_is_refused_by_name)
{
    write_animation();
    for (size_t cut = 0; cut < size; cut++)
        assert_contains(refusal_of("a.ase", file, cut), "a.ase: is cut short in ");
    frame(50);
    cel(0, 0, 255, 1, 0);
    put(2, 4);
    ck_assert_str_eq(refusal_of("a.ase", file, size),
                     "a.ase: is damaged: in frame 5, a cel is linked to one that is not there");
    write_tiles();
    file[size - 1] ^= 1;
    assert_contains(refusal_of("a.ase", file, size), "a.ase: is damaged: the pixels of a cel");
    assert_contains(refusal_of("a.ase", BYTES("ASEF\0\1\0\0")), "a.ase: is not an Aseprite file");
}
END_TEST

TEST(huge_art_is_refused_before_it_is_drawn)
{
    header(65535, 65535, 32, 0);
    frame(100);
    assert_contains(refusal_of("a.ase", file, size), "at 65535 by 65535 pixels, is over the limit");
    header(1000, 1000, 32, 0);
    set(6, 2, 5);
    assert_contains(refusal_of("a.ase", file, size),
                    "has 5 frames of 500000 cells, over the limit");
    header(1, 1, 32, 0);
    frame(100);
    layer(VISIBLE, IMAGE, 0, NORMAL, 255);
    cel(0, 0, 255, 2, 0);
    put(4, 0xFFFFFFFF);
    assert_contains(refusal_of("a.ase", file, size), "has a cel or a tileset over the limit");
    header(1, 1, 32, 0);
    for (int i = 0; i < 13; i++) {
        frame(100);
        layer(VISIBLE, IMAGE, 0, NORMAL, 255);
        cel(0, 0, 255, 2, 0); /* with no pixels, which would be found if any were unpacked */
        put(2, 2000);
        put(2, 2000);
    }
    assert_contains(refusal_of("a.ase", file, size), "more pixels in its layers than the limit");
}
END_TEST

TEST_EACH(each_allocation_for_an_aseprite_file_may_fail, 2)
{
    (_i ? write_tiles : write_animation)();
    for (long failing = 0;; failing++) {
        cq_grid art;
        cq_art_error error;
        allocator_fail(failing, false);
        bool read = decode_first_frame(&art, "a.ase", file, size, &error);
        bool failed = allocator.calls > failing;
        allocator_fail(-1, false);
        cq_grid_release(&art);
        ck_assert(read != failed && (failed || failing > 3));
        if (read)
            break;
        ck_assert_str_eq(error.text, "a.ase: out of memory");
    }
}
END_TEST
