/* In the child: draws the stage while painters run, so that their faults show. A painter that no
 * play has run is drawn at every tick for ten seconds. Otherwise, and later, the gaps grow, since a
 * drawing costs as much as a thousand ticks. */
#include "drawing.h"

#include "../runner/child/guard.h"
#include "record.h"

void drawing_note_news(drawing_plan *self, task_news *news)
{
    if (news->new_painter) {
        self->since = self->due_at = self->scene->tick;
        self->is_close = news->unknown_painter;
    }
    news->new_painter = news->unknown_painter = false;
}

void drawing_watch_closely(drawing_plan *self)
{
    self->is_close = true;
    self->due_at = self->scene->tick;
}

static void list_painters(buffer *painters)
{
    buffer_clear(painters);
    const cq_id *working;
    for (size_t i = 0, count = tasks_working(&working); i < count; i++) {
        task_note note = tasks_note(working[i]);
        if (note.flags & TASK_PAINTER)
            buffer_add(painters, &note.key, sizeof note.key);
    }
}

static void doubt_painters(drawing_plan *self)
{
    play_doubt cause = DOUBT_PAINTER;
    for (size_t at = 0; at < self->painters.length; at += sizeof(uint64_t)) {
        uint64_t key;
        memcpy(&key, self->painters.bytes + at, sizeof key);
        if (table_add_new(&self->doubted, key))
            record_send(self->sender, RECORD_DOUBT, key, &cause, sizeof cause);
    }
}

static void draw(drawing_plan *self)
{
    const buffer *painters = &self->painters;
    buffer *sent = &self->sent_painters;
    if (painters->length != sent->length ||
        memcmp(painters->bytes, sent->bytes, painters->length) != 0) {
        buffer_clear(sent);
        buffer_add(sent, painters->bytes, painters->length);
        record_send(self->sender, RECORD_PAINTERS, 0, painters->bytes, painters->length);
    }
    cq_stage *stage = self->scene->stage;
    int columns = cq_stage_columns(stage), rows = cq_stage_rows(stage);
    if (self->picture.columns != columns || self->picture.rows != rows) {
        cq_grid_release(&self->picture);
        if (!cq_grid_init(&self->picture, columns, rows))
            guard_refuse("out of memory");
    }
    guard_draw(stage, &self->picture);
}

void drawing_do_tick(drawing_plan *self, bool has_moved_on)
{
    int64_t tick = self->scene->tick, age = tick - self->since;
    bool skips = tick < self->due_at && !has_moved_on;
    if (self->due_at == NEVER || (skips && self->has_skipped))
        return;
    self->has_skipped = skips;
    list_painters(&self->painters);
    if (self->painters.length == 0) {
        self->due_at = NEVER;
    } else if (skips) {
        doubt_painters(self);
    } else {
        self->due_at = tick + (self->is_close ? later(age / 300, 1) : later(age / 4, 6));
        draw(self);
    }
}
