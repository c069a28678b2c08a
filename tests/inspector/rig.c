/* A queue wired to an inspector through a feed, with a screen to read. */
#include "rig.h"

#include "../../src/grid/text.h"

#include <stdlib.h>

static rig the_rig;

static size_t to_pane(const char *bytes, size_t size, void *data)
{
    rig *self = data;
    size = size < self->sink_room ? size : self->sink_room;
    self->sink_room -= size;
    if (inspector_read(self->pane, bytes, size))
        ck_abort_msg("the inspector refused the feed");
    return size;
}

static void close_rig(void)
{
    cq_feed_free(the_rig.feed);
    cq_queue_free(the_rig.queue);
    inspector_free(the_rig.pane);
    cq_grid_release(&the_rig.screen);
    free(the_rig.text);
}

rig *rig_open(void)
{
    the_rig = (rig){.pane = inspector_new(),
                    .queue = cq_queue_new(),
                    .status.focused = true,
                    .columns = 80,
                    .rows = 24,
                    .stage_columns = 80,
                    .stage_rows = 24,
                    .sink_room = SIZE_MAX};
    rig_attach(&the_rig);
    atexit(close_rig);
    return &the_rig;
}

void rig_attach(rig *self)
{
    cq_feed_free(self->feed);
    inspector_restart(self->pane);
    self->feed = cq_feed_new(self->queue, (size_t)64 * 1024, to_pane, self);
    ck_assert(self->feed);
}

void rig_restart(rig *self)
{
    cq_feed_free(self->feed);
    self->feed = NULL;
    cq_queue_free(self->queue);
    self->queue = cq_queue_new();
    cq_cancel(self->queue, cq_add(self->queue, cq_seq(cq_delay(1), cq_delay(1))));
    self->tick = 0;
    rig_attach(self);
}

void rig_replay(rig *self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        cq_feed_tick(self->feed, ++self->tick);
        cq_update(self->queue, 1.0 / 60);
    }
    cq_feed_sample(self->feed);
    cq_feed_flush(self->feed);
    self->status.time = (double)self->tick / 60;
}

void rig_play(rig *self, int ticks)
{
    for (int i = 0; i < ticks; i++)
        rig_replay(self, 1);
}

const char *rig_screen(rig *self)
{
    cq_grid_release(&self->screen);
    ck_assert(cq_grid_init(&self->screen, self->columns, self->rows));
    inspector_layout layout =
        inspector_arrange(self->columns, self->rows, self->stage_columns, self->stage_rows);
    inspector_draw(self->pane, &self->status, &layout, &self->screen);

    size_t size;
    free(self->text);
    FILE *file = open_memstream(&self->text, &size);
    for (int y = 0; y < self->rows; y++) {
        char row[2048];
        cq_grid_row_text(&self->screen, y, row, sizeof row);
        fprintf(file, "%s\n", row);
    }
    fclose(file);
    return self->text;
}

const char *rig_printed(rig *self)
{
    size_t size;
    free(self->text);
    FILE *file = open_memstream(&self->text, &size);
    inspector_print(self->pane, file);
    fclose(file);
    return self->text;
}

/* Returns the start of its row. */
static const char *locate(rig *self, const char *text, int *x, int *y)
{
    const char *screen = rig_screen(self), *row = screen, *found = strstr(screen, text);
    ck_assert_msg(found, "no \"%s\" in:\n%.3000s", text, screen);
    *y = 0;
    for (const char *at = screen; at < found; at++)
        if (*at == '\n') {
            row = at + 1;
            ++*y;
        }
    *x = cq_text_width(format_text("%.*s", (int)(found - row), row));
    return row;
}

const char *rig_row(rig *self, const char *text)
{
    int x, y;
    char squeezed[2048];
    size_t length = 0;
    for (const char *at = locate(self, text, &x, &y); *at != '\n'; at++)
        if (*at != ' ' || (length && squeezed[length - 1] != ' '))
            squeezed[length++] = *at;
    return format_text("%.*s", (int)length, squeezed);
}

const char *rig_selected_row(rig *self)
{
    return rig_row(self, "›");
}

inspector_request rig_key(rig *self, int key)
{
    rig_screen(self);
    return inspector_key(self->pane, &self->status, key);
}

inspector_request rig_type(rig *self, const char *keys)
{
    inspector_request last = {0};
    for (; *keys; keys++)
        last = rig_key(self, *keys);
    return last;
}

void rig_select(rig *self, const char *name)
{
    rig_type(self, format_text("/%s\n", name));
}

inspector_request rig_point(rig *self, inspector_gesture gesture, const char *text, int offset)
{
    int x, y;
    locate(self, text, &x, &y);
    return inspector_mouse(self->pane, &self->status, gesture, x + offset, y);
}

void do_nothing(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
}

bool flag_is_set(cq_queue *queue, void *flag)
{
    (void)queue;
    return flag && *(bool *)flag;
}
