/* Opens a scene for playing, and says afterwards how it went. */
#include "player.h"

#include <math.h>

static const double notice_seconds = 3;

void player_notify(player *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_clear(&self->notice);
    buffer_vprint(&self->notice, format, values);
    va_end(values);
    self->notice_until = term_now() + notice_seconds;
    self->dirty = true;
}

static void keep_take(player *self)
{
    buffer error = {0};
    if (!self->line->record && !playback_record(self->scene.play, NULL, &error))
        player_notify(self, "The take is not being kept: %s", buffer_text(&error));
    buffer_release(&error);
}

int player_open(player *self, const char *scene, const arguments *line)
{
    *self = (player){.line = line, .clock.speed = 1, .leave_at = INFINITY};
    int status = session_open(&self->scene, scene, line, true, NULL);
    if (status != STATUS_OK)
        return status;
    playback_work(self->scene.play, -1);
    const playback_status *now = player_status(self);
    if (now->errors && !has_option(line, OPTION_WATCH))
        return session_close(&self->scene, complain_lines(STATUS_FAILED, now->errors));
    keep_take(self);
    self->pane_open = has_option(line, OPTION_DEBUG);
    if (has_option(line, OPTION_WATCH))
        reload_start_watching(self);
    return STATUS_OK;
}

static int report_limit(player *self)
{
    const runner_pair *tasks;
    playback_want(self->scene.play, RUNNER_WAITING, true);
    playback_work(self->scene.play, -1);
    size_t count = playback_list(self->scene.play, RUNNER_WAITING, &tasks);
    buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_print(&text, "%s: %s\n", tasks[i].name, tasks[i].value);
    complain(STATUS_FAILED, "the scene had not ended at the limit of %g s",
             (double)self->line->limit / TICKS_A_SECOND);
    complain_lines(STATUS_FAILED, buffer_text(&text));
    buffer_release(&text);
    return STATUS_FAILED;
}

/* A person who quits has seen the trouble. Under --auto there may be only a script to tell. */
static int report_trouble(const player *self)
{
    const playback_status *now = player_status(self);
    if (now->errors)
        complain_lines(STATUS_FAILED, now->errors);
    if (now->fault)
        complain_lines(STATUS_FAILED, now->fault);
    if (now->fault && now->take_file)
        complain(STATUS_FAILED, "the take is kept as %s", now->take_file);
    bool failed = now->errors || now->fault;
    return failed && has_option(self->line, OPTION_AUTO) ? STATUS_FAILED : STATUS_OK;
}

int player_close(player *self)
{
    int status = report_trouble(self);
    if (self->outcome == PLAYER_OUT_OF_TIME)
        status = report_limit(self);
    if (self->outcome == PLAYER_TASK_NOT_FOUND)
        status = complain(STATUS_FAILED, "--from: no task named \"%s\" started", self->line->from);
    watcher_free(self->files);
    buffer_release(&self->notice);
    buffer_release(&self->old_take);
    return session_close(&self->scene, status);
}
