/* Reload in place: a save rebuilds the scene and returns to the same moment. */
#include "player.h"

#include "../base/filename.h"
#include "../cli/paths.h"

#include <string.h>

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
        self->warnings_told = 0;
        player_notify(self, "Reloaded");
    } else {
        buffer_clear(&self->notice);
    }
    pace_forgive(&self->clock, term_now() - began);
    player_set_working(self);
}

/* ---- Before there has been a good build ---- */

static bool compiles(const char *file, watcher *files, buffer *errors)
{
    compilation built = {0};
    watcher_add(files, file);
    bool good = compile_scene(file, paths_headers(), &built);
    for (size_t at = 0; at < built.sources.length; at += strlen(built.sources.bytes + at) + 1)
        watcher_add(files, built.sources.bytes + at);
    buffer_clear(errors);
    buffer_print(errors, "%s", buffer_text(&built.messages));
    compilation_release(&built);
    return good;
}

/* False if the user quits. */
static bool show_errors_until_mended(terminal *term, const char *file, watcher *files,
                                     buffer *errors)
{
    for (;;) {
        if (term_ready(term))
            view_draw_build_error(term, buffer_text(errors));
        int descriptor = watcher_descriptor(files);
        term_event event = term_wait(term, watcher_deadline(files), &descriptor, 1);
        if (event.type == TERM_QUIT || (event.type == TERM_KEY && event.key == 'q'))
            return false;
        if (watcher_poll(files, term_now()) && compiles(file, files, errors))
            return true;
    }
}

bool reload_await_first_build(const arguments *line, int *status)
{
    scene_source source = {0};
    take script = {0};
    buffer errors = {0};
    watcher *files = watcher_new();
    bool broken = files && source_find(&source, line->operands[0], line, &script, &errors) &&
                  filename_ends_with(source.file, ".c") && !compiles(source.file, files, &errors);
    const char *no_terminal;
    terminal *term = broken ? term_open(&no_terminal) : NULL;
    bool mended = term && show_errors_until_mended(term, source.file, files, &errors);
    if (term) {
        term_close(term);
        *status = has_option(line, OPTION_AUTO) ? STATUS_FAILED : STATUS_OK;
    }
    watcher_free(files);
    buffer_release(&errors);
    take_release(&script);
    source_release(&source);
    if (term)
        term_exit();
    return mended;
}
