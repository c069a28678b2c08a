/* Watches a scene's files, and builds it again when one is saved. */
#include "reload.h"

#include "panel.h"

#include <string.h>

static const double seconds_between_looks = 0.25; /* at a compiler that says nothing */

static void watch_paths(reloader *self, const buffer *paths)
{
    for (size_t at = 0; at < paths->length; at += strlen(paths->bytes + at) + 1)
        watcher_add(self->files, paths->bytes + at);
}

bool reload_start(reloader *self, playback *play)
{
    if (!self->files && (self->files = watcher_new()))
        playback_want(play, RUNNER_ART_FILES, true);
    reload_follow(self, play);
    return self->files != NULL;
}

void reload_release(reloader *self)
{
    module_release(&self->build);
    watcher_free(self->files);
    buffer_release(&self->followed);
}

/* This runs at every frame, and the list seldom changes. */
void reload_follow(reloader *self, const playback *play)
{
    if (!self->files)
        return;
    buffer paths = {0};
    playback_list_files(play, &paths);
    if (paths.length != self->followed.length ||
        memcmp(buffer_text(&paths), buffer_text(&self->followed), paths.length) != 0)
        watch_paths(self, &paths);
    buffer_release(&self->followed);
    self->followed = paths;
}

double build_deadline(const scene_module *build, int *descriptor)
{
    *descriptor = build->compiling ? compiler_descriptor(build->compiling) : -1;
    return build->compiling ? term_now() + seconds_between_looks : INFINITY;
}

double reload_waits(const reloader *self, int descriptors[RELOAD_DESCRIPTORS])
{
    descriptors[0] = self->files ? watcher_descriptor(self->files) : -1;
    return fmin(self->files ? watcher_deadline(self->files) : INFINITY,
                build_deadline(&self->build, &descriptors[1]));
}

void reload_now(reloader *self)
{
    module_release(&self->build);
    module_open(&self->build, self->file, self->headers);
}

/* An edit during a build starts it again. */
build_state reload_poll(reloader *self)
{
    if (self->files && watcher_poll(self->files, term_now()))
        reload_now(self);
    if (self->build.state == BUILD_RUNNING && module_wait(&self->build, 0) != BUILD_RUNNING &&
        self->files)
        watch_paths(self, &self->build.built.sources);
    return self->build.state;
}

bool reload_await_good_build(reloader *self, terminal *term)
{
    if (!(self->files = watcher_new()))
        return false;
    watcher_add(self->files, self->file);
    watch_paths(self, &self->build.built.sources);
    for (build_state state; (state = reload_poll(self)) != BUILD_DONE;) {
        cq_grid *screen = term_canvas(term);
        cq_grid inside = panel_frame(screen, PEN_TROUBLE, "Problem");
        inspector_wrap(&inside, 0, PEN_PLAIN,
                       inspector_from_first_error(buffer_text(&self->build.built.messages)));
        panel_hints(
            screen, screen->rows - 1,
            HINTS("", state == BUILD_RUNNING ? "Compiling" : "Waiting for a save", "q", "quit"));
        if (term_ready(term))
            term_show(term);
        int descriptors[RELOAD_DESCRIPTORS];
        double deadline = reload_waits(self, descriptors);
        term_event event = term_wait(term, deadline, descriptors, RELOAD_DESCRIPTORS);
        if (event.type == TERM_QUIT || (event.type == TERM_KEY && layout_command(event.key) == 'q'))
            return false;
    }
    return true;
}
