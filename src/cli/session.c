/* A playback opened from a command line, with the inspector wired to it if one is wanted. */
#include "session.h"

#include "../base/filename.h"
#include "../remote/feed.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

enum { PANE_TAP = 0, FEED_BYTES = 32 << 10, PANE_COLUMNS = 60, LEAST_PANE_ROWS = 24 };

/* ---- The pane's tap: a feed in the child, the inspector in the parent ---- */

static session *session_of(const tap *link)
{
    return link->data;
}

static size_t send_feed(const char *bytes, size_t size, void *link)
{
    tap_emit(link, bytes, size);
    return size;
}

static void attach_feed(const tap *link, cq_queue *queue)
{
    session_of(link)->feed = cq_feed_new(queue, FEED_BYTES, send_feed, (void *)link);
    if (!session_of(link)->feed)
        abort();
}

static void enter_tick(const tap *link, int64_t tick)
{
    cq_feed_tick(session_of(link)->feed, (uint64_t)tick);
}

static void sample_feed(const tap *link)
{
    cq_feed_sample(session_of(link)->feed);
}

static void flush_feed(const tap *link)
{
    if (session_of(link)->feed)
        cq_feed_flush(session_of(link)->feed);
}

static void set_breakpoints(const tap *link, const char *text)
{
    cq_feed_set_breakpoints(session_of(link)->feed, text);
}

static bool hit_breakpoint(const tap *link)
{
    return cq_feed_hit(session_of(link)->feed);
}

static void restart_pane(const tap *link)
{
    inspector_restart(session_of(link)->pane);
    session_of(link)->pane_error = NULL;
}

static void feed_pane(const tap *link, const char *bytes, size_t size)
{
    session *self = session_of(link);
    if (!self->pane_error)
        self->pane_error = inspector_read(self->pane, bytes, size);
}

static tap pane_tap(session *self)
{
    return (tap){.data = self,
                 .attach = attach_feed,
                 .enter = enter_tick,
                 .sample = sample_feed,
                 .flush = flush_feed,
                 .listen = set_breakpoints,
                 .breaks = hit_breakpoint,
                 .restart = restart_pane,
                 .receive = feed_pane};
}

/* ---- Opening and closing ---- */

static bool prepare(session *self, bool with_pane, buffer *error)
{
    self->title = filename_stem(self->source.file);
    self->pane = with_pane ? inspector_new() : NULL;
    return (self->title && (self->pane || !with_pane)) || buffer_fail(error, "out of memory");
}

static bool open_playback(session *self, const arguments *line, playback_options options,
                          take *script, buffer *error)
{
    options.file = self->source.file;
    options.folder = self->source.folder;
    options.demo = self->source.is_demo ? self->source.name : NULL;
    options.headers = paths_headers();
    if (self->pane)
        options.taps[PANE_TAP] = pane_tap(self);
    bool resumes = script->resumes || has_option(line, OPTION_RESUME);
    self->resume_at = resumes ? script->resume_at : -1;
    self->play = playback_open(&options, script, error);
    return self->play && (!line->record || playback_record(self->play, line->record, error));
}

int session_open(session *self, const char *scene, const arguments *line, bool with_pane,
                 const playback_options *options)
{
    *self = (session){0};
    take script = {0};
    buffer error = {0};
    int status = STATUS_OK;
    if (!source_find(&self->source, scene, line, &script, &error) ||
        !prepare(self, with_pane, &error) ||
        !open_playback(self, line, options ? *options : (playback_options){0}, &script, &error))
        status = session_close(self, complain_lines(STATUS_FAILED, buffer_text(&error)));
    take_release(&script);
    buffer_release(&error);
    return status;
}

int session_close(session *self, int status)
{
    buffer error = {0};
    if (self->play && !playback_close(self->play, &error))
        status = complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    if (self->pane)
        inspector_free(self->pane);
    source_release(&self->source);
    free(self->title);
    buffer_release(&self->variables);
    buffer_release(&self->problem);
    buffer_release(&self->log);
    *self = (session){0};
    return status;
}

/* ---- The pane ---- */

void session_sync_breakpoints(session *self)
{
    if (self->pane)
        playback_tell(self->play, PANE_TAP, inspector_breakpoints(self->pane));
}

static const char *gather_problems(session *self)
{
    const playback_status *now = playback_now(self->play);
    const char *problems[] = {now->build_error, now->fault,      now->errors,
                              now->stopped,     now->take_error, self->pane_error};
    buffer_clear(&self->problem);
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++)
        if (problems[i])
            buffer_print(&self->problem, "%s%s", self->problem.length ? "\n" : "", problems[i]);
    return buffer_text_or_null(&self->problem);
}

static const char *gather_log(session *self)
{
    const playback_status *now = playback_now(self->play);
    if (!now->build_warnings && !now->warnings)
        return playback_log(self->play);
    buffer_clear(&self->log);
    if (now->build_warnings)
        buffer_print(&self->log, "%s", now->build_warnings);
    if (now->warnings)
        buffer_print(&self->log, "%s\n", now->warnings);
    buffer_print(&self->log, "%s", playback_log(self->play));
    return buffer_text(&self->log);
}

inspector_status session_pane_status(session *self)
{
    const runner_pair *pairs;
    size_t count = playback_list(self->play, RUNNER_VARIABLES, &pairs);
    buffer_clear(&self->variables);
    for (size_t i = 0; i < count; i++)
        buffer_add(&self->variables, &(inspector_variable){pairs[i].name, pairs[i].value},
                   sizeof(inspector_variable));
    const playback_status *now = playback_now(self->play);
    return (inspector_status){
        .time = (double)now->tick / TICKS_A_SECOND,
        .length = (double)now->furthest / TICKS_A_SECOND,
        .ended = now->ended,
        .faulted = now->fault != NULL,
        .title = self->title,
        .problem = gather_problems(self),
        .problem_task = now->fault ? now->fault_task : (cq_id){0},
        .log = gather_log(self),
        .variables = (const inspector_variable *)(void *)self->variables.bytes,
        .variable_count = self->variables.length / sizeof(inspector_variable),
        .source_folder = self->source.folder,
    };
}

/* ---- A whole screen, for the commands that have no terminal ---- */

static inspector_layout arrange(const session *self, const cq_grid *screen)
{
    const playback_status *now = playback_now(self->play);
    if (!self->pane)
        return (inspector_layout){.stage = {0, 0, screen->columns, screen->rows}};
    return inspector_arrange(screen->columns, screen->rows, now->stage_columns, now->stage_rows);
}

bool session_size_screen(session *self, const arguments *line, cq_grid *screen)
{
    const playback_status *now = playback_now(self->play);
    int columns = now->stage_columns + (self->pane ? PANE_COLUMNS : 0);
    int rows = self->pane && now->stage_rows < LEAST_PANE_ROWS ? LEAST_PANE_ROWS : now->stage_rows;
    bool sized = has_option(line, OPTION_SIZE);
    if (!cq_grid_init(screen, sized ? line->columns : columns, sized ? line->rows : rows))
        return false;
    inspector_area view = arrange(self, screen).stage;
    playback_view(self->play, view.columns, view.rows, self->pane != NULL);
    playback_want(self->play, RUNNER_VARIABLES, self->pane != NULL);
    return true;
}

void session_draw(session *self, cq_grid *screen)
{
    inspector_layout layout = arrange(self, screen);
    cq_grid_fill(screen, (cq_pen){0});
    cq_grid view = cq_grid_window(screen, layout.stage.x, layout.stage.y, layout.stage.columns,
                                  layout.stage.rows);
    cq_grid_copy(&view, 0, 0, playback_screen(self->play));
    if (!self->pane)
        return;
    inspector_status status = session_pane_status(self);
    inspector_draw(self->pane, &status, &layout, screen);
}
