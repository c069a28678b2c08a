/* The inspector, wired to a playback: a feed in the child, and its model in the parent. */
#include "pane.h"

#include "../remote/feed.h"

#include <stdlib.h>

enum { FEED_BYTES = 32 << 10 };

bool pane_open(debug_pane *self, const char *title, const char *source_folder)
{
    *self = (debug_pane){.model = inspector_new(), .title = title, .source_folder = source_folder};
    return self->model != NULL;
}

void pane_close(debug_pane *self)
{
    if (self->model)
        inspector_free(self->model);
    buffer_release(&self->variables);
    buffer_release(&self->problem);
    buffer_release(&self->log);
    buffer_release(&self->unwritten);
}

/* ---- The probe ---- */

static debug_pane *pane_of(const probe *self)
{
    return self->data;
}

static size_t send_feed(const char *bytes, size_t size, void *self)
{
    probe_emit(self, bytes, size);
    return size;
}

static void attach(const probe *self, cq_queue *queue)
{
    if (!(pane_of(self)->feed = cq_feed_new(queue, FEED_BYTES, send_feed, (void *)self)))
        abort();
}

static void begin_tick(const probe *self, int64_t tick)
{
    cq_feed_tick(pane_of(self)->feed, (uint64_t)tick);
}

static void sample(const probe *self)
{
    cq_feed_sample(pane_of(self)->feed);
}

static void flush(const probe *self)
{
    if (pane_of(self)->feed)
        cq_feed_flush(pane_of(self)->feed);
}

static void set_breakpoints(const probe *self, const char *text)
{
    cq_feed_set_breakpoints(pane_of(self)->feed, text);
}

static bool met_breakpoint(const probe *self)
{
    return cq_feed_hit(pane_of(self)->feed);
}

static void restart(const probe *self)
{
    inspector_restart(pane_of(self)->model);
    pane_of(self)->feed_error = NULL;
}

static void receive(const probe *self, const char *bytes, size_t size)
{
    if (!pane_of(self)->feed_error)
        pane_of(self)->feed_error = inspector_read(pane_of(self)->model, bytes, size);
}

static const char *breakpoints(const probe *self)
{
    return inspector_breakpoints(pane_of(self)->model);
}

probe pane_probe(debug_pane *self)
{
    return (probe){.data = self,
                   .attach = attach,
                   .begin_tick = begin_tick,
                   .sample = sample,
                   .flush = flush,
                   .set_breakpoints = set_breakpoints,
                   .met_breakpoint = met_breakpoint,
                   .restart = restart,
                   .receive = receive,
                   .breakpoints = breakpoints};
}

/* ---- What it shows ---- */

void pane_set_view(playback *play, inspector_area stage, bool shown)
{
    playback_view(play, stage.columns, stage.rows, shown);
    playback_want(play, RUNNER_VARIABLES, shown);
}

const char *pane_errors(debug_pane *self, playback *play)
{
    const playback_status *now = playback_now(play);
    const char *problems[] = {now->build_error, now->fault,       now->errors,
                              now->stopped,     self->feed_error, now->take_error};
    buffer_clear(&self->problem);
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++)
        if (problems[i])
            buffer_print(&self->problem, "%s%s", self->problem.length ? "\n" : "", problems[i]);
    if (now->take_error)
        buffer_print(&self->problem, "\nNew input is kept only in memory until that is mended.");
    return buffer_text_or_null(&self->problem);
}

static const char *gather_log(debug_pane *self, const playback_status *now)
{
    if (!now->build_warnings && !now->warnings && !now->advice)
        return now->log;
    buffer_clear(&self->log);
    buffer_print(&self->log, "%s%s%s%s%s%s", now->build_warnings ? now->build_warnings : "",
                 now->warnings ? now->warnings : "", now->warnings ? "\n" : "",
                 now->advice ? now->advice : "", now->advice ? "\n" : "", now->log);
    return buffer_text(&self->log);
}

inspector_status pane_status(debug_pane *self, playback *play)
{
    const runner_item *items;
    size_t count = playback_list(play, RUNNER_VARIABLES, &items);
    buffer_clear(&self->variables);
    for (size_t i = 0; i < count; i++)
        buffer_add(&self->variables, &(inspector_variable){items[i].name, items[i].value},
                   sizeof(inspector_variable));
    const playback_status *now = playback_now(play);
    return (inspector_status){
        .time = (double)now->tick / TICKS_A_SECOND,
        .length = (double)now->furthest / TICKS_A_SECOND,
        .ended = now->ended,
        .faulted = now->fault != NULL,
        .title = self->title,
        .problem = pane_errors(self, play),
        .problem_task = now->fault ? now->cause->task : (cq_id){0},
        .log = gather_log(self, now),
        .variables = (const inspector_variable *)(void *)self->variables.bytes,
        .variable_count = self->variables.length / sizeof(inspector_variable),
        .source_folder = self->source_folder,
    };
}

void pane_draw(debug_pane *self, const playback *play, const inspector_layout *layout,
               const inspector_status *status, cq_grid *screen)
{
    inspector_area area = layout->stage;
    cq_grid stage = cq_grid_window(screen, area.x, area.y, area.columns, area.rows);
    cq_grid_fill(screen, (cq_pen){0});
    cq_grid_copy(&stage, 0, 0, playback_screen(play));
    if (status)
        inspector_draw(self->model, status, layout, screen);
}
