/* Plays a demo for the menu: automatically, unrecorded, and briefly, so that the menu can rest. */
#include "preview.h"

enum { FIRST_TICK = 90, LAST_TICK = 285, FPS = 20 };

int preview_open(preview *self, const char *name, double now)
{
    static const arguments automatic = {.given = OPTION_AUTO};
    preview_close(self);
    int status =
        session_open(&self->scene, name, &automatic, false, &(playback_options){.guarded = true});
    if (status != STATUS_OK)
        return status;
    self->open = true;
    self->clock = (pace){.speed = 1};
    playback_seek(self->scene.play, FIRST_TICK);
    playback_work(self->scene.play, -1);
    pace_run(&self->clock, true, now);
    return STATUS_OK;
}

void preview_close(preview *self)
{
    if (self->open)
        session_close(&self->scene, STATUS_OK);
    self->open = false;
}

double preview_deadline(const preview *self)
{
    return pace_deadline(&self->clock, 1, FPS);
}

void preview_step(preview *self, double now)
{
    playback *play = self->scene.play;
    int64_t ticks = pace_take(&self->clock, now), left = LAST_TICK - playback_now(play)->tick;
    playback_advance(play, ticks < left ? ticks : left);
    playback_work(play, -1);
    const playback_status *status = playback_now(play);
    pace_run(&self->clock, status->tick < LAST_TICK && !status->ended && !status->fault, now);
}

const cq_grid *preview_picture(const preview *self)
{
    return playback_screen(self->scene.play);
}
