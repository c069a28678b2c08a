/* Plays a GIF frame by frame, by the GIF89a specification and apart from cgif. */
#include "gif_reader.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CODES = 4096, HAS_TABLE = 0x80 };

static int take(gif_reader *view, int size)
{
    int value = 0;
    for (int i = 0; i < size; i++) {
        int byte = fgetc(view->file);
        if (byte == EOF)
            ck_abort_msg("the GIF is cut short");
        value |= byte << 8 * i;
    }
    return value;
}

gif_reader *view_gif(const char *path)
{
    static gif_reader view;
    char magic[7] = "";
    view.file = fopen(path, "rb");
    ck_assert(view.file && fread(magic, 1, 6, view.file) == 6);
    ck_assert_str_eq(magic, "GIF89a");
    view.width = take(&view, 2);
    view.height = take(&view, 2);
    ck_assert(!(take(&view, 3) & HAS_TABLE));
    free(view.pixels);
    view.pixels = calloc((size_t)view.width * (size_t)view.height, sizeof *view.pixels);
    return &view;
}

static const uint8_t *take_blocks(gif_reader *view)
{
    static uint8_t bytes[1 << 20];
    size_t length = 0;
    for (int size; (size = take(view, 1)) > 0;)
        while (size-- && length < sizeof bytes)
            bytes[length++] = (uint8_t)take(view, 1);
    return bytes;
}

/* Each code stands for a run of the output so far: the one before it, and one index more. */
static void unpack(const uint8_t *bytes, int least_bits, uint8_t *indexes, size_t count)
{
    static size_t starts[MOST_CODES + 1], lengths[MOST_CODES + 1];
    int clear = 1 << least_bits;
    int next = clear + 2;
    int bits = least_bits + 1;
    for (size_t at = 0, done = 0; done < count;) {
        int code = 0;
        for (int i = 0; i < bits; i++, at++)
            code |= (bytes[at / 8] >> at % 8 & 1) << i;
        if (code == clear) {
            next = clear + 2;
            bits = least_bits + 1;
            continue;
        }
        size_t length = code < clear ? 1 : lengths[code];
        if (code == clear + 1 || code >= next || done + length > count)
            ck_abort_msg("code %d is out of place", code);
        for (size_t i = 0; i < length; i++)
            indexes[done + i] = code < clear ? (uint8_t)code : indexes[starts[code] + i];
        starts[next] = done;
        lengths[next] = length + 1;
        done += length;
        bits += next == 1 << bits && bits < 12;
        next += next < MOST_CODES;
    }
}

static void draw_frame(gif_reader *view, int transparent)
{
    int left = take(view, 2);
    int top = take(view, 2);
    int width = view->frame_width = take(view, 2);
    int height = view->frame_height = take(view, 2);
    int flags = take(view, 1);
    ck_assert((flags & HAS_TABLE) && left + width <= view->width && top + height <= view->height);
    uint32_t table[256] = {0};
    for (int i = 0; i < 3 * (2 << (flags & 7)); i++)
        table[i / 3] = table[i / 3] << 8 | (uint32_t)take(view, 1);

    size_t count = (size_t)width * (size_t)height;
    uint8_t *indexes = calloc(count, 1);
    int least_bits = take(view, 1);
    ck_assert(indexes && least_bits >= 2 && least_bits <= 8);
    unpack(take_blocks(view), least_bits, indexes, count);
    for (int i = 0; i < width * height; i++)
        if (indexes[i] != transparent)
            view->pixels[(top + i / width) * view->width + left + i % width] = table[indexes[i]];
    free(indexes);
}

bool next_frame(gif_reader *view)
{
    int transparent = -1;
    int block;
    while ((block = take(view, 1)) == '!') {
        bool controls_frame = take(view, 1) == 0xF9;
        const uint8_t *bytes = take_blocks(view);
        if (controls_frame) {
            ck_assert_int_eq(bytes[0] >> 2 & 7, 1); /* a frame stays under the next */
            view->delay = bytes[1] | bytes[2] << 8;
            transparent = bytes[0] & 1 ? bytes[3] : -1;
        }
    }
    if (block == ',')
        draw_frame(view, transparent);
    else
        ck_assert(block == ';' && fclose(view->file) == 0);
    return block == ',';
}
