/* cueline export, to a .wav file: the soundtrack. */
#include "export_wav.h"

#include "../export/output.h"
#include "headless.h"
#include "progress.h"

enum { TICKS_A_STRETCH = 10 * TICKS_A_SECOND };

bool is_wav_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".wav") == 0;
}

static void hear(void *wav, double time, const cq_sound_event *event)
{
    wav_play(wav, time, event);
}

/* The way to --from or to a save may be played twice. */
static void restart(void *data)
{
    wav_writer *wav = data;
    if (wav->stream)
        return;
    mix_clear(&wav->mix);
    *wav = (wav_writer){0};
}

probe wav_export_probe(wav_export *self)
{
    self->listener = (sound_listener){hear, restart, &self->wav};
    return sound_probe(&self->listener);
}

void wav_export_release(wav_export *self)
{
    mix_clear(&self->wav.mix);
}

static int record(wav_writer *wav, session *scene, const arguments *args, int64_t last_tick)
{
    const playback_status *now = playback_now(scene->play);
    const buffer *refusals = &wav->mix.refusals;
    int64_t first_tick = now->tick;
    int64_t longest = first_tick + (int64_t)LONGEST_WAV_SECONDS * TICKS_A_SECOND - args->hold;
    int64_t stop = sooner(last_tick, longest);
    progress meter = {0};
    for (bool goes_on = true; goes_on && !now->errors && !refusals->length &&
                              !ferror(wav->stream) && now->tick < stop;) {
        goes_on = headless_go(scene, args, sooner(now->tick + TICKS_A_STRETCH, stop));
        wav_write_until(wav, (double)now->tick / TICKS_A_SECOND);
        progress_show(&meter, "exporting: %d s of the scene",
                      (int)((now->tick - first_tick) / TICKS_A_SECOND));
    }
    progress_hide(&meter);
    if (now->tick > longest || (now->tick == longest && now->tick < last_tick && !now->ended))
        return complain(STATUS_FAILED, "a WAV file holds at most 6 hours");
    wav_write_until(wav, (double)(now->tick + args->hold) / TICKS_A_SECOND);
    if (now->errors || refusals->length)
        return complain_lines(STATUS_FAILED, now->errors ? now->errors : buffer_text(refusals));
    return ferror(wav->stream) ? STATUS_OK
                               : headless_verdict(scene, args); /* the commit says why */
}

int wav_export_run(wav_export *self, session *scene, const arguments *args, int64_t last_tick)
{
    export_error error;
    output_file file = {0};
    buffer cause = {0};
    bool is_open = stream_is_available(&cause)
                       ? output_open(&file, args->output, &error)
                       : export_fail(&error, args->output, "%s", buffer_text(&cause));
    buffer_release(&cause);
    if (!is_open)
        return complain(STATUS_FAILED, "%s", error.text);
    wav_begin(&self->wav, file.stream, (double)playback_now(scene->play)->tick / TICKS_A_SECOND);
    int status = record(&self->wav, scene, args, last_tick);
    if (status != STATUS_OK) {
        output_discard(&file);
        return complain(status, "%s was not written", args->output);
    }
    wav_finish(&self->wav);
    return output_commit(&file, &error) ? STATUS_OK : complain(STATUS_FAILED, "%s", error.text);
}
