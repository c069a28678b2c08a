/* A playback opened from a command line, with the inspector wired to it if one is wanted. */
#include "session.h"

#include "../base/filename.h"
#include "paths.h"

#include <stdlib.h>

/* A folder may have been given as "." or with a last slash. */
static char *title_of(const scene_source *source)
{
    char *real =
        filename_same_file(source->file, source->folder) ? realpath(source->file, NULL) : NULL;
    char *title = filename_stem(real ? real : source->file);
    free(real);
    return title;
}

/* A scene that does not build has its own errors. */
static bool has_language(const scene_module *module, const char *code, buffer *error)
{
    if (!module->stage && module->state != BUILD_FAILED)
        return buffer_fail(error, "%s: --language is for scripts, and this is a C scene",
                           module->file);
    return !module->script || module_has_language(module, code, error);
}

static bool open_playback(session *self, const arguments *args, bool with_pane,
                          playback_options options, struct take *take, buffer *error)
{
    self->title = title_of(&self->source);
    if (!self->title || (with_pane && !pane_open(&self->pane, self->title, self->source.folder)))
        return buffer_fail(error, "out of memory");
    options.file = self->source.file;
    options.folder = self->source.folder;
    options.demo = self->source.is_demo ? self->source.name : NULL;
    options.headers = paths_headers();
    if (with_pane)
        options.probes[0] = pane_probe(&self->pane);
    self->resume_at = take->resumes || has_option(args, OPTION_RESUME) ? take->resume_at : -1;
    self->from_save = take->is_save;
    self->play = playback_open(&options, take, error);
    return self->play &&
           (!args->language || has_language(playback_module(self->play), args->language, error)) &&
           (!args->record || playback_record(self->play, args->record, error));
}

void session_start(session *self)
{
    if (self->from_save)
        playback_resume(self->play);
    playback_work(self->play, -1);
    self->origin = playback_now(self->play)->tick;
}

int session_open(session *self, const char *scene, const arguments *args, bool with_pane,
                 const playback_options *options)
{
    *self = (session){0};
    struct take take = {0};
    buffer error = {0};
    int status = STATUS_OK;
    if (!source_find(&self->source, scene, args, &take, &error) ||
        !open_playback(self, args, with_pane, options ? *options : (playback_options){0}, &take,
                       &error))
        status = session_close(self, complain_lines(STATUS_FAILED, buffer_text(&error)));
    take_release(&take);
    buffer_release(&error);
    return status;
}

int session_close(session *self, int status)
{
    buffer error = {0};
    if (self->play && !playback_close(self->play, &error))
        status = complain_lines(STATUS_FAILED, buffer_text(&error));
    buffer_release(&error);
    pane_close(&self->pane);
    source_release(&self->source);
    free(self->title);
    *self = (session){0};
    return status;
}
