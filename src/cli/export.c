/* cueline export: a scene as an asciicast, a GIF or a soundtrack. */
#include "../export/movie.h"
#include "events.h"
#include "export_wav.h"
#include "from.h"
#include "headless.h"
#include "progress.h"

enum { EXPORT_LIMIT = 600 * TICKS_A_SECOND, TICKS_A_PANE_FRAME = 3 };

typedef struct {
    session scene;
    movie *film;
    wav_export sound;
    int64_t first_tick;
    bool failed;
    export_error error;
} filming;

static double seconds_in(const filming *self, double time)
{
    double seconds = time - (double)self->first_tick / TICKS_A_SECOND;
    return seconds > 0 ? seconds : 0;
}

static double seconds_now(const filming *self)
{
    return (double)(playback_now(self->scene.play)->tick - self->first_tick) / TICKS_A_SECOND;
}

static void add_marker(const trace_event *event, void *data)
{
    filming *self = data;
    if (self->film && !self->failed)
        self->failed =
            !movie_marker(self->film, seconds_in(self, event->time), event->name, &self->error);
}

static void add_frame(filming *self, cq_grid *screen)
{
    headless_draw(&self->scene, screen);
    self->failed =
        self->failed || !movie_frame(self->film, seconds_now(self), screen, &self->error);
}

/* Ticks in which nothing is due need no frames, but the pane's clock and bars always move. */
static int64_t next_frame(const filming *self, int64_t last_tick)
{
    const playback_status *now = playback_now(self->scene.play);
    int64_t ticks = now->due_in;
    if (self->scene.pane.model && ticks > TICKS_A_PANE_FRAME)
        ticks = TICKS_A_PANE_FRAME;
    return ticks < last_tick - now->tick ? now->tick + ticks : last_tick;
}

static void film_to(filming *self, const arguments *args, int64_t last_tick, cq_grid *screen)
{
    const playback_status *now = playback_now(self->scene.play);
    progress meter = {0};
    add_frame(self, screen);
    for (bool goes_on = true; goes_on && !self->failed && !now->errors && now->tick < last_tick;) {
        goes_on = headless_go(&self->scene, args, next_frame(self, last_tick));
        add_frame(self, screen);
        if (has_option(args, OPTION_AT))
            progress_show(&meter, "exporting: %d%%", (int)(100 * now->tick / last_tick));
        else
            progress_show(&meter, "exporting: %d s of the scene", (int)seconds_now(self));
    }
    progress_hide(&meter);
}

static int film_scene(filming *self, const arguments *args, cq_grid *screen)
{
    const playback_status *now = playback_now(self->scene.play);
    movie_options options = {.columns = screen->columns,
                             .rows = screen->rows,
                             .title = self->scene.title,
                             .font = args->font,
                             .font_size = args->font_size,
                             .fps = args->fps,
                             .hold = (double)args->hold / TICKS_A_SECOND};
    self->first_tick = now->tick;
    self->film = movie_open(args->output, &options, &self->error);
    if (!self->film)
        return complain(STATUS_FAILED, "%s", self->error.text);
    film_to(self, args, headless_goal(&self->scene, args, EXPORT_LIMIT), screen);
    int status = STATUS_FAILED;
    if (self->failed)
        complain(STATUS_FAILED, "%s", self->error.text);
    else if (now->errors)
        complain_lines(STATUS_FAILED, now->errors);
    else
        status = headless_verdict(&self->scene, args);
    if (status != STATUS_OK) {
        movie_abandon(self->film);
        return complain(status, "%s was not written", args->output);
    }
    if (!movie_finish(self->film, seconds_now(self), &self->error))
        return complain(STATUS_FAILED, "%s", self->error.text);
    return STATUS_OK;
}

static int export_scene(filming *self, const arguments *args)
{
    playback *play = self->scene.play;
    const playback_status *now = playback_now(play);
    bool is_there = false;
    if (args->from && from_find_route(&self->scene, args->from, &is_there) != STATUS_OK)
        return STATUS_FAILED;
    if (args->from && !is_there) {
        /* Past --at too, so as to tell a task that comes late from one that never does. */
        int64_t last_tick = headless_goal(&self->scene, args, DEFAULT_LIMIT);
        playback_search(play, GOAL_TASK,
                        last_tick + (has_option(args, OPTION_AT) ? DEFAULT_LIMIT : 0), args->from);
        playback_work(play, -1);
    }
    if (now->fault || now->stopped)
        return headless_verdict(&self->scene, args);
    if (args->from && !is_there && !now->found)
        return complain(STATUS_FAILED, "--from: no task named \"%s\" started by %s s", args->from,
                        ticks_text(now->tick).text);
    if (has_option(args, OPTION_AT) && now->tick > self->scene.origin + args->at)
        return complain(
            STATUS_FAILED,
            "--from: \"%s\" starts at %s s, after --at %s, which counts from the scene's start",
            args->from, ticks_text(now->tick).text, ticks_text(args->at).text);
    if (is_wav_name(args->output))
        return wav_export_run(&self->sound, &self->scene, args,
                              headless_goal(&self->scene, args, EXPORT_LIMIT));
    cq_grid screen;
    if (!headless_size_screen(&self->scene, args, &screen))
        return complain(STATUS_FAILED, "out of memory");
    int status = film_scene(self, args, &screen);
    cq_grid_release(&screen);
    return status;
}

static int run(const arguments *args)
{
    if (!movie_knows(args->output) && !is_wav_name(args->output))
        return complain(STATUS_USAGE, "export: %s: the name must end in .wav, .cast or .gif",
                        args->output);
    filming self = {0};
    event_listener markers = {.named_starts_only = true, .hear = add_marker, .data = &self};
    probe listening =
        is_wav_name(args->output) ? wav_export_probe(&self.sound) : events_probe(&markers);
    int status = headless_open(&self.scene, args->operands[0], args,
                               (playback_options){.probes = {[1] = listening}});
    if (status == STATUS_OK)
        status = session_close(&self.scene, export_scene(&self, args));
    wav_export_release(&self.sound);
    return status;
}

const command export_command = {
    .name = "export",
    .operands = "SCENE",
    .summary = "write a scene as an asciicast (.cast), a GIF or a WAV",
    .details = "It runs to the scene's end, or to --at. Give a scene that waits for keys --auto\n"
               "or a take. If it fails, as it does at --limit (ten minutes by default), an\n"
               "earlier FILE stays as it was.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_OUTPUT | OPTION_AT | OPTION_FROM | OPTION_DEBUG | OPTION_FPS |
               OPTION_SIZE | OPTION_FONT | OPTION_FONT_SIZE | OPTION_HOLD | OPTION_LOG,
    .required_options = OPTION_OUTPUT,
    .run = run,
};
