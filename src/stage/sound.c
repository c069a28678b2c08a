/* Sounds and music, as events for the stage's listener. */
#include "sound.h"

#include "../grid/text.h"
#include "files.h"
#include "task.h"
#include "values.h"

void cq_stage_set_sound_listener(cq_stage *stage, cq_sound_listener *listener, void *data)
{
    stage->listener = listener;
    stage->listener_data = data;
}

static void announce(const cq_stage *stage, cq_sound_event event)
{
    event.size = sizeof event;
    if (stage->listener)
        stage->listener(stage->listener_data, &event);
}

/* NULL if memory ran out. */
static char *safe_caption(const char *caption)
{
    caption = caption ? caption : "";
    size_t size = cq_text_sanitize(caption, NULL, 0) + 1;
    char *safe = malloc(size);
    if (safe)
        cq_text_sanitize(caption, safe, size);
    return safe;
}

/* ---- Music ---- */

void cq_music_release(cq_music_state *music)
{
    free(music->file);
    free(music->caption);
    *music = (cq_music_state){0};
}

static cq_sound_event music_now(const cq_stage *stage)
{
    cq_sound_event now = stage->music.event;
    double passed = cq_now(stage->queue) - stage->music.event_at;
    now.continues = false;
    now.position += passed;
    now.volume_from = passed < now.fade
                          ? now.volume_from + (now.volume - now.volume_from) * passed / now.fade
                          : now.volume;
    now.fade = fmax(now.fade - passed, 0);
    return now;
}

bool cq_stage_music(const cq_stage *stage, cq_sound_event *music)
{
    if (!stage->music.file)
        return false;
    cq_sound_event now = music_now(stage);
    CQ_WRITE_SIZED(music, &now, fade);
    return true;
}

/* False, and nothing changes, if memory ran out. */
static bool set_music(cq_stage *stage, cq_sound_event event)
{
    cq_music_state music = {event, cq_now(stage->queue), .caption = safe_caption(event.caption)};
    if (!music.caption || !cq_copy_string(&music.file, event.file)) {
        cq_music_release(&music);
        return false;
    }
    music.event.file = music.file;
    music.event.caption = music.caption;
    cq_music_release(&stage->music);
    stage->music = music;
    announce(stage, music.event);
    return true;
}

void cq_stage_stop_music(cq_stage *stage)
{
    bool was_playing = stage->music.file != NULL;
    cq_music_release(&stage->music);
    if (was_playing)
        announce(stage, (cq_sound_event){.music = true, .caption = ""});
}

bool cq_stage_restore_music(cq_stage *stage, cq_source source, const cq_sound_event *saved)
{
    if (!saved->file)
        return true;
    cq_sound_event event = *saved;
    event.music = true;
    event.path = cq_stage_sound_path(stage, source, saved->file);
    return set_music(stage, event);
}

/* ---- Tasks ---- */

typedef struct {
    cq_stage_task task;
    char *file, *caption;
    double volume, fade;
} sound_task;

/* The file is checked in a skip too, and with no listener, so that a problem is always found. */
static cq_sound_event event_of(const sound_task *sound)
{
    const cq_stage_task *task = &sound->task;
    return (cq_sound_event){
        .file = sound->file,
        .path = sound->file ? cq_stage_sound_path(task->stage, task->source, sound->file) : NULL,
        .caption = sound->caption,
        .volume_from = sound->fade > 0 ? 0 : sound->volume,
        .volume = sound->volume,
        .fade = sound->fade};
}

static bool start_sound(cq_stage_task *task)
{
    cq_sound_event event = event_of((sound_task *)task);
    if (!cq_skipping(task->stage->queue))
        announce(task->stage, event);
    return true;
}

static bool start_music(cq_stage_task *task)
{
    cq_sound_event event = event_of((sound_task *)task), playing = music_now(task->stage);
    event.music = true;
    event.continues = event.file && cq_is_same_text(event.file, playing.file);
    if (event.continues)
        event.position = playing.position;
    if (event.continues && event.fade > 0)
        event.volume_from = playing.volume_from;
    if (!set_music(task->stage, event))
        cq_stage_out_of_memory(task->stage, task->source);
    return true;
}

static void release(cq_stage_task *task)
{
    sound_task *sound = (sound_task *)task;
    free(sound->file);
    free(sound->caption);
}

static const cq_stage_task_type sound_type = {CQ_STAGE_KIND("sound"), .keeps_placements = true,
                                              .start = start_sound, .release = release};
static const cq_stage_task_type music_type = {CQ_STAGE_KIND("music"), .keeps_placements = true,
                                              .start = start_music, .release = release};

static cq_task *build(const cq_stage_task_type *type, cq_source source, const char *file,
                      const cq_sound_options *given)
{
    cq_sound_options options;
    CQ_READ_OPTIONS(&options, given, caption);
    bool has_volume = options.volume >= 0 && options.volume <= CQ_LOUDEST;
    const char *cause = CQ_FIRST_CAUSE(file && !*file ? "the file has no name" : NULL,
                                       has_volume ? NULL : ".volume is not from 0 to 10",
                                       CQ_BAD_AMOUNT(options.fade, ".fade"));
    if (cause)
        return cq_stage_task_refuse(type, source, cause);
    sound_task *sound = cq_stage_task_new(type, sizeof *sound, source, CQ_NOBODY);
    if (!sound || !cq_copy_string(&sound->file, file) ||
        !(sound->caption = safe_caption(options.caption)))
        return cq_stage_task_out_of_memory((cq_stage_task *)sound);
    sound->volume = options.volume > 0 ? options.volume : 1;
    sound->fade = options.fade;
    cq_stage_task_title(&sound->task, "%s", file ? file : "stops");
    return cq_stage_task_wrap(&sound->task, NULL);
}

cq_task *cq_sound_at(cq_source source, const char *file, const cq_sound_options *options)
{
    return build(&sound_type, source, file ? file : "", options);
}

cq_task *cq_music_at(cq_source source, const char *file, const cq_sound_options *options)
{
    return build(&music_type, source, file, options);
}
