/* Replays one take, checks its expectations and compares its shots. */
#include "trial.h"

#include "../base/filename.h"
#include "../take/screen.h"
#include "headless.h"
#include "write.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { SCREEN_BYTES = 128 << 20 };

typedef struct {
    const char *take_path;
    const arguments *args;
    trial_result *result;
    session scene;
    buffer names; /* of the shots so far, each between line ends */
} trial;

static void add_option(buffer *text, const char *name, const char *value)
{
    buffer_print(text, " %s", name);
    add_shell_word(text, value);
}

static void add_debug_command(const trial *self, int64_t tick)
{
    const arguments *args = self->args;
    buffer *text = &self->result->failures;
    buffer_print(text, "To see that moment: cueline play");
    add_shell_operand(text, self->scene.source.name);
    add_option(text, "--take", self->take_path);
    if (args->keys)
        add_option(text, "--keys", args->keys);
    if (args->language)
        add_option(text, "--language", args->language);
    for (size_t i = 0; i < args->set_count; i++)
        add_option(text, "--set", args->sets[i]);
    if (has_option(args, OPTION_SEED))
        buffer_print(text, " --seed %" PRIu64, args->seed);
    buffer_print(text, "%s --at %s --debug\n", has_option(args, OPTION_AUTO) ? " --auto" : "",
                 ticks_text(tick).text);
}

static bool is_first_use(trial *self, const char *name)
{
    buffer entry = {0};
    buffer_print(&entry, "\n%s\n", name);
    bool first = !strstr(buffer_text(&self->names), buffer_text(&entry));
    buffer_add(&self->names, entry.bytes, entry.length);
    buffer_release(&entry);
    return first;
}

/* Adds to `flaw` unless the file holds that screen, or has been made to. */
static void check_screen(trial *self, const char *path, const buffer *actual, buffer *flaw)
{
    buffer stored = {0}, difference = {0};
    bool read = buffer_read_file(&stored, path, SCREEN_BYTES);
    int cause = errno;
    bool same =
        read && screen_matches(stored.bytes, stored.length, buffer_text(actual), &difference);
    if (!same && has_option(self->args, OPTION_UPDATE)) {
        self->result->updated += write_whole_file(path, actual, flaw);
    } else if (!read) {
        buffer_print(flaw, "cannot read %s: %s; 'cueline test --update' writes it", path,
                     strerror(cause));
    } else if (!same) {
        buffer_cut(&difference, difference.length - 1);
        buffer_print(flaw, "the screen (+) differs from %s (-); --update accepts it\n%s", path,
                     buffer_text(&difference));
    }
    buffer_release(&stored);
    buffer_release(&difference);
}

static void take_shot(const take_step *step, int64_t tick, const cq_grid *screen, void *data)
{
    trial *self = data;
    buffer path = {0}, actual = {0}, flaw = {0};
    int stem = (int)(strlen(self->take_path) -
                     (filename_ends_with(self->take_path, ".take") ? strlen(".take") : 0));
    buffer_print(&path, "%.*s.%s.screen", stem, self->take_path, step->text);
    screen_write(screen, &actual);
    self->result->shots++;
    if (!is_first_use(self, step->text))
        buffer_print(&flaw, "an earlier shot has the same name");
    else if (!playback_now(self->scene.play)->errors)
        check_screen(self, buffer_text(&path), &actual, &flaw);
    if (buffer_text_or_null(&flaw)) {
        buffer_print(&self->result->failures, "%s:%d: shot %s: %s\n", self->take_path, step->line,
                     step->text, buffer_text(&flaw));
        add_debug_command(self, tick);
    }
    buffer_release(&path);
    buffer_release(&actual);
    buffer_release(&flaw);
}

static void replay_to_end(trial *self)
{
    playback *play = self->scene.play;
    const playback_status *now = playback_now(play);
    buffer *failures = &self->result->failures;
    playback_search(play, GOAL_TAKE_END, headless_goal(&self->scene, self->args, DEFAULT_LIMIT),
                    NULL);
    playback_work(play, -1);

    size_t before = failures->length;
    headless_add_failures(&self->scene, self->args, failures);
    if (!now->take_is_over && !now->ended && !now->fault && !now->stopped) {
        size_t length = failures->length;
        playback_describe_limit(play, failures);
        if (failures->length == length)
            buffer_print(failures, "%s: --keys has presses left at the limit of %s s\n",
                         self->take_path, ticks_text(now->tick).text);
        headless_add_waiting(&self->scene, failures);
    }
    if (failures->length > before)
        add_debug_command(self, now->tick + (now->fault != NULL));
}

bool trial_run(const char *take_path, const arguments *args, trial_result *result)
{
    trial self = {.take_path = take_path, .args = args, .result = result};
    arguments own = *args;
    own.take = take_path;
    const char *scene = args->take && args->operand_count > 0 ? args->operands[0] : NULL;
    if (headless_open(&self.scene, scene, &own,
                      (playback_options){.shot = take_shot, .shot_data = &self}) != STATUS_OK)
        return false;
    replay_to_end(&self);
    buffer_release(&self.names);
    return session_close(&self.scene, STATUS_OK) == STATUS_OK &&
           !buffer_text_or_null(&result->failures);
}
