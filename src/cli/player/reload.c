/* Reload in place: a save rebuilds the scene and returns to the same moment. */
#include "player.h"

void reload_start_watching(player *self)
{
    if (self->files)
        return;
    self->files = watcher_new();
    if (!self->files)
        player_notify(self, "Out of memory: files are not being watched");
    playback_want(self->scene.play, RUNNER_ART_FILES, true);
    player_set_working(self);
    reload_follow_files(self);
}

void reload_follow_files(player *self)
{
    const char *path;
    for (size_t i = 0; self->files && (path = playback_watched_file(self->scene.play, i)); i++)
        watcher_add(self->files, path);
}

void reload_if_saved(player *self)
{
    if (!self->files || !watcher_poll(self->files, term_now()))
        return;
    player_catch_up(self);
    player_settle(self);
    double began = term_now();
    if (playback_reload(self->scene.play)) {
        self->seeking = SEEK_MOMENT;
        player_notify(self, "Reloaded");
    } else {
        buffer_clear(&self->notice);
    }
    pace_forgive(&self->clock, term_now() - began);
    player_set_working(self);
}
