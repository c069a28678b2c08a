/* Running a scene without a terminal, where nothing may wait for ever. */
#include "headless.h"

#include "../runner/wording.h"

#include <string.h>

enum {
    LOG_LINES_AT_A_FAULT = 10,
    LONGEST_LOG_LINE = 4096,
    PANE_COLUMNS = 60,
    LEAST_PANE_ROWS = 24
};

/* The log may be cut in mid-character, so it is made safe a line at a time. */
static buffer partial_line;

static void print_partial_line(void)
{
    if (partial_line.length > 0)
        complain_lines(STATUS_OK, buffer_text(&partial_line));
    buffer_release(&partial_line);
}

static void copy_log(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        buffer_add(&partial_line, bytes + i, 1);
        if (bytes[i] == '\n' || partial_line.length >= LONGEST_LOG_LINE)
            print_partial_line();
    }
}

static void warn(const char *warnings)
{
    if (warnings)
        complain_lines(STATUS_OK, warnings);
}

int headless_open(session *self, const char *scene, const arguments *args, playback_options options)
{
    options.headless = !has_option(args, OPTION_AT);
    options.log_copy = has_option(args, OPTION_LOG) ? copy_log : NULL;
    int status = session_open(self, scene, args, has_option(args, OPTION_DEBUG), &options);
    if (status == STATUS_OK) {
        warn(playback_now(self->play)->build_warnings);
        playback_view(self->play, -1, -1, false);
        session_start(self);
    }
    return status;
}

int64_t headless_goal(const session *self, const arguments *args, int64_t fallback)
{
    if (has_option(args, OPTION_AT))
        return self->origin + args->at;
    return has_option(args, OPTION_LIMIT) ? self->origin + args->limit
                                          : playback_now(self->play)->furthest + fallback;
}

/* With --at, time runs on whatever waits, so a `wait` that is never met is no failure. */
static bool replay_failed(const playback_status *now, const arguments *args)
{
    return now->stopped && !(now->stop->needs_input && has_option(args, OPTION_AT));
}

bool headless_go(session *self, const arguments *args, int64_t tick)
{
    const playback_status *now = playback_now(self->play);
    bool goes_on = !now->fault;
    do {
        if (goes_on)
            playback_seek(self->play, tick);
        playback_work(self->play, -1);
        goes_on = !now->ended && !now->fault && !now->stuck && !replay_failed(now, args);
    } while (goes_on && now->tick < tick);
    return goes_on;
}

/* An assertion's message, say, explains the fault that follows it. */
static void add_end_of_log(const char *log, buffer *text)
{
    const char *start = log + strlen(log);
    for (int lines = 0; start > log && lines < LOG_LINES_AT_A_FAULT;) {
        start--;
        lines += start == log || start[-1] == '\n';
    }
    if (*start)
        buffer_print(text, "The scene's log ends:\n");
    add_safe_lines(text, "  ", start);
}

void headless_add_failures(const session *self, const arguments *args, buffer *text)
{
    const playback_status *now = playback_now(self->play);
    print_partial_line();
    warn(now->warnings);
    warn(now->advice);
    if (now->errors)
        buffer_print(text, "%s\n", now->errors);
    if (replay_failed(now, args))
        buffer_print(text, "%s\n", now->stopped);
    if (now->fault)
        buffer_print(text, "%s\n", now->fault);
    if (now->fault && !has_option(args, OPTION_LOG))
        add_end_of_log(now->log, text);
}

void headless_add_waiting(const session *self, buffer *text)
{
    const runner_item *waits;
    size_t count = playback_fetch(self->play, RUNNER_WAITING, &waits);
    word_waits(waits, count, "", text);
}

/* A background loop keeps a scene from going idle, so say if it also waits for a key. */
static void add_limit_met(const session *self, buffer *text)
{
    const playback_status *now = playback_now(self->play);
    playback_describe_limit(self->play, text);
    buffer_print(text, "%s: the scene has not ended at the limit of %s s%s\n", self->source.name,
                 ticks_text(now->tick).text,
                 now->wants_key
                     ? ", and waits for a key (see --keys, --take, --auto, --at and --limit)"
                     : " (see --limit and --at)");
}

int headless_verdict(session *self, const arguments *args)
{
    const playback_status *now = playback_now(self->play);
    buffer text = {0};
    headless_add_failures(self, args, &text);
    bool unfinished = !now->ended && !now->fault && !has_option(args, OPTION_AT);
    if (unfinished && now->stuck)
        buffer_print(&text,
                     "%s: at %s s only input can move the scene on, and none is left "
                     "(see --keys, --take, --auto and --at)\n",
                     self->source.name, ticks_text(now->tick).text);
    else if (unfinished && !now->stopped)
        add_limit_met(self, &text);
    if (unfinished && (!now->stopped || !now->stop->names_obstacle))
        headless_add_waiting(self, &text);
    int status =
        buffer_text_or_null(&text) ? complain_lines(STATUS_FAILED, buffer_text(&text)) : STATUS_OK;
    buffer_release(&text);
    return status;
}

static inspector_layout arrange(const session *self, const cq_grid *screen)
{
    const playback_status *now = playback_now(self->play);
    if (!self->pane.model)
        return (inspector_layout){.stage = {0, 0, screen->columns, screen->rows}};
    return inspector_arrange(screen->columns, screen->rows, now->stage_columns, now->stage_rows);
}

bool headless_size_screen(session *self, const arguments *args, cq_grid *screen)
{
    const playback_status *now = playback_now(self->play);
    bool has_pane = self->pane.model != NULL, sized = has_option(args, OPTION_SIZE);
    int columns = now->stage_columns + (has_pane ? PANE_COLUMNS : 0);
    int rows = has_pane && now->stage_rows < LEAST_PANE_ROWS ? LEAST_PANE_ROWS : now->stage_rows;
    if (!cq_grid_init(screen, sized ? args->columns : columns, sized ? args->rows : rows))
        return false;
    pane_set_view(self->play, arrange(self, screen).stage, has_pane);
    playback_work(self->play, -1);
    return true;
}

void headless_draw(session *self, cq_grid *screen)
{
    inspector_layout layout = arrange(self, screen);
    inspector_status status = pane_status(&self->pane, self->play);
    pane_draw(&self->pane, self->play, &layout, self->pane.model ? &status : NULL, screen);
}
