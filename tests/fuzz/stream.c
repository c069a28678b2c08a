/* The viewer's end of the remote protocol. A line that starts with ! is typed instead of read. */
#include "../../src/inspector/inspector.h"
#include "fuzz.h"

#include <string.h>

enum { MOST_KEYS = 12 };

static void draw(inspector *pane, const inspector_status *status, int columns, int rows)
{
    cq_grid screen;
    REQUIRE(cq_grid_init(&screen, columns, rows));
    inspector_layout layout = inspector_arrange(columns, rows, 0, 0);
    inspector_draw(pane, status, &layout, &screen);
    for (int i = 0; i < columns * rows; i++)
        for (const char *byte = screen.cells[i].text; *byte; byte++)
            REQUIRE((unsigned char)*byte >= ' ' && *byte != 0x7F);
    cq_grid_release(&screen);
}

static void type(inspector *pane, const inspector_status *status, uint8_t key)
{
    if (key >= 0xC0)
        inspector_mouse(pane, status, (inspector_gesture)(key & 3), key >> 2 & 15, key % 12);
    else
        inspector_key(pane, status, key < 0x80 ? key : CQ_KEY_UP + key - 0x80);
    REQUIRE(!strchr(inspector_breakpoints(pane), '\n'));
    draw(pane, status, 48, 12);
}

static void print(inspector *pane)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    inspector_print(pane, file);
    fclose(file);
    for (size_t i = 0; i < size; i++)
        REQUIRE(text[i] == '\n' || (unsigned char)text[i] >= ' ');
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    inspector *pane = inspector_new();
    inspector_status status = {.focused = true};
    int keys = 0;
    for (size_t at = 0, length; at < size; at += length) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        length = end ? (size_t)(end - data) + 1 - at : size - at;
        if (data[at] != '!' && inspector_read(pane, (const char *)data + at, length))
            inspector_restart(pane);
        status.time = inspector_stream_state(pane).time;
        for (size_t i = 1; data[at] == '!' && i < length && keys < MOST_KEYS; i++, keys++)
            type(pane, &status, data[at + i]);
    }
    if (size % 8 == 0) /* drawing every panel costs far more than reading */
        draw(pane, &status, 130, 36);
    print(pane);
    inspector_free(pane);
    return 0;
}
