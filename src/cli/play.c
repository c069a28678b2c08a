/* cueline play: a scene on the terminal. */
#include "play.h"

#include "../player/place.h"
#include "../player/reload.h"
#include "../runner/scene_files.h"
#include "../take/visitors.h"
#include "from.h"
#include "headless.h"
#include "paths.h"
#include "plain.h"
#include "visit.h"

terminal *open_terminal(void)
{
    const char *error;
    terminal *term = term_open(&error);
    if (!term)
        complain(STATUS_FAILED, "%s", error);
    return term;
}

static bool is_release(const arguments *args)
{
    return has_option(args, OPTION_RELEASE | OPTION_VISITORS);
}

/* Without a terminal, a visitor gets the plain player. */
static bool is_plain(const arguments *args)
{
    return has_option(args, OPTION_PLAIN) || (args->visitors && !term_present());
}

static void apologise(const arguments *args)
{
    if (is_release(args))
        complain(STATUS_FAILED, "the story has a mistake of its own; its author will want this:");
}

/* A person who quits has seen the errors on screen, so they fail only a play with --auto or
 * --plain. */
static int report(session *scene, const arguments *args, player_outcome outcome)
{
    const playback_status *now = playback_now(scene->play);
    const char *errors = is_release(args) && !now->has_failed ? NULL : now->errors;
    const char *stopped = is_plain(args) ? now->stopped : NULL;
    if (scene->pane.unwritten.length > 0) {
        complain(STATUS_OK, "these changes were not written:");
        complain_lines(STATUS_OK, buffer_text(&scene->pane.unwritten));
    }
    if (now->has_failed)
        apologise(args);
    if (errors)
        complain_lines(STATUS_FAILED, errors);
    if (stopped)
        complain_lines(STATUS_FAILED, stopped);
    if (now->fault)
        complain_lines(STATUS_FAILED, now->fault);
    if (now->fault && now->take_file && (args->record || !is_release(args)))
        complain(STATUS_FAILED, "the take is kept as %s", now->take_file);
    if (now->goal.inputs_queued > 0 && !is_release(args))
        complain(STATUS_OK, "the last %zu inputs had not been played, and are not in the take",
                 now->goal.inputs_queued);
    if (outcome == PLAYER_QUIT && is_plain(args))
        complain(STATUS_OK, "the input ended before the story did");
    if (outcome == PLAYER_TASK_NOT_FOUND)
        return complain(STATUS_FAILED, "--from: no task named \"%s\" started", args->from);
    bool is_unseen = has_option(args, OPTION_AUTO) || is_plain(args);
    if (outcome != PLAYER_OUT_OF_TIME)
        return (errors || stopped || now->fault) && is_unseen ? STATUS_FAILED : STATUS_OK;
    buffer waiting = {0};
    headless_add_waiting(scene, &waiting);
    if (has_option(args, OPTION_LIMIT))
        complain(STATUS_FAILED, "the scene had not ended at the limit of %g s",
                 (double)args->limit / TICKS_A_SECOND);
    else
        complain(STATUS_FAILED, "the scene went on for an hour and asked for nothing; see --limit");
    complain_lines(STATUS_FAILED, buffer_text(&waiting));
    buffer_release(&waiting);
    return STATUS_FAILED;
}

/* One play, and what a visit adds to its command line. */
typedef struct {
    const arguments *args;
    terminal *term;  /* the demo menu's, or NULL */
    buffer visitor;  /* their folder; empty for one who has none */
    buffer greeting; /* why they have none */
    buffer saves;    /* the story's folder; empty if nothing can be kept */
    plain_player plain;
    soundtrack sound;
    session scene;
    player_outcome outcome;
} sitting;

/* With --release, the place stands in for the store's last play. */
static int open_scene(sitting *self, const char *name)
{
    arguments args = *self->args;
    playback_options options = {.can_be_staged = !is_release(&args) && !is_plain(&args),
                                .keeps_no_old_takes = is_release(&args),
                                .most_file_bytes = args.visitors ? VISITOR_FILE_BYTES : 0};
    if (is_plain(&args))
        options.probes[0] = plain_probe(&self->plain);
    options.probes[1] =
        is_plain(&args)
            ? plain_sound_probe(&self->plain)
            : soundtrack_probe(&self->sound, has_option(&args, OPTION_MUTE | OPTION_VISITORS));
    if (is_release(&args) && !args.take)
        args.given &= ~OPTION_RESUME;
    if (session_open(&self->scene, name, &args, !is_release(&args) && !is_plain(&args), &options) !=
        STATUS_OK)
        return STATUS_FAILED;
    if (is_plain(&args))
        playback_view(self->scene.play, -1, -1, false);
    session_start(&self->scene);
    const char *errors = playback_now(self->scene.play)->errors;
    if (errors && !has_option(&args, OPTION_WATCH)) {
        apologise(&args);
        return session_close(&self->scene, complain_lines(STATUS_FAILED, errors));
    }
    if (self->greeting.length == 0 && !slots_find_folder(buffer_text_or_null(&self->visitor),
                                                         self->scene.source.name, &self->saves))
        buffer_clear(&self->saves);
    return STATUS_OK;
}

static player_options options_for(sitting *self)
{
    const arguments *args = self->args;
    const session *scene = &self->scene;
    bool says_where_to_start = has_option(args, OPTION_LOAD | OPTION_TAKE | OPTION_NODE |
                                                    OPTION_FROM | OPTION_KEYS | OPTION_AUTO);
    return (player_options){
        .file = scene->source.file,
        .headers = paths_headers(),
        .from = args->from,
        .at = has_option(args, OPTION_AT) ? scene->origin + args->at : -1,
        .limit = has_option(args, OPTION_LIMIT) ? scene->origin + args->limit : NEVER,
        .fps = args->fps,
        .resume = scene->resume_at >= 0,
        .debug = has_option(args, OPTION_DEBUG),
        .watch = has_option(args, OPTION_WATCH),
        .automatic = has_option(args, OPTION_AUTO),
        .from_menu = self->term != NULL,
        .sound = &self->sound,
        .is_demo = scene->source.is_demo,
        .saves = buffer_text_or_null(&self->saves),
        .greeting = buffer_text_or_null(&self->greeting),
        .release = is_release(args),
        .offers_place = is_release(args) && self->saves.length > 0 && !says_where_to_start,
        .takes_place = has_option(args, OPTION_RESUME)};
}

/* A failure is reported first, since keeping the place goes back to before a fault. */
static int finish(sitting *self, const char *place_folder)
{
    buffer error = {0};
    int status = report(&self->scene, self->args, self->outcome);
    bool kept = place_folder && place_keep(self->scene.play, place_folder, &error);
    if (place_folder && !kept)
        status = complain(STATUS_FAILED, "your place could not be kept: %s", buffer_text(&error));
    status = session_close(&self->scene, status);
    if (kept)
        place_drop_take(place_folder);
    buffer_release(&error);
    return status;
}

/* For --from, the player first seeks along the first options, where a key can stop it. Only if the
 * task is not there does a second sitting search the other routes. */
static int sit(sitting *self, const char *name, bool searches_routes)
{
    if (open_scene(self, name) != STATUS_OK)
        return STATUS_FAILED;
    player_options options = options_for(self);
    bool is_there = false;
    if (options.from && searches_routes &&
        from_find_route(&self->scene, options.from, &is_there) != STATUS_OK)
        return session_close(&self->scene, STATUS_FAILED);
    if (is_there) {
        options.from = NULL;
        options.at = -1;
        options.resume = false;
    }
    playback *play = self->scene.play;
    terminal *term = self->term;
    if (!is_plain(self->args) && !term && !(term = open_terminal()))
        return session_close(&self->scene, STATUS_FAILED);
    const char *place_folder = options.release ? options.saves : NULL;
    if (place_folder)
        place_follow(play, place_folder);
    self->outcome = term ? player_run(term, play, &self->scene.pane, &options)
                         : plain_run(&self->plain, play, &options);
    if (!options.from_menu)
        term_close(term);
    if (self->outcome == PLAYER_TASK_NOT_FOUND && !searches_routes) {
        session_close(&self->scene, STATUS_OK);
        buffer_clear(&self->saves);
        return sit(self, name, true);
    }
    return finish(self, place_folder);
}

int play_scene(const char *name, const arguments *args, terminal *term, player_outcome *outcome)
{
    sitting self = {.args = args, .term = term};
    int status = args->visitors ? visit_begin(args, &self.visitor, &self.greeting) : STATUS_OK;
    if (status == STATUS_OK)
        status = sit(&self, name, is_plain(args));
    if (status == STATUS_FAILED && args->visitors)
        print_lines("", "Sorry: the story cannot go on, because of a problem on this server.");
    *outcome = self.outcome;
    soundtrack_release(&self.sound);
    buffer_release(&self.visitor);
    buffer_release(&self.greeting);
    buffer_release(&self.saves);
    return status;
}

/* If the scene does not compile, shows the errors until an edit mends it, and returns true. */
static bool await_good_build(const arguments *args, int *status)
{
    scene_source source;
    struct take take = {0};
    buffer ignored = {0};
    bool found = source_find(&source, args->operands[0], args, &take, &ignored);
    reloader reload = {.file = source.file, .headers = paths_headers()};
    if (found && scene_kind_of(source.file, NULL) != SCENE_MODULE)
        module_open(&reload.build, reload.file, reload.headers);
    terminal *term = module_wait(&reload.build, INFINITY) == BUILD_FAILED ? open_terminal() : NULL;
    bool mended = term && reload_await_good_build(&reload, term);
    term_close(term);
    if (term && !has_option(args, OPTION_AUTO))
        *status = STATUS_OK;
    reload_release(&reload);
    buffer_release(&ignored);
    take_release(&take);
    source_release(&source);
    return mended;
}

static int run(const arguments *args)
{
    if (!term_present() && !is_plain(args))
        return complain(STATUS_USAGE, "play needs a terminal (over SSH, use ssh -t); "
                                      "`cueline shot` prints a scene's screen without one, "
                                      "and --plain plays it as text");
    player_outcome outcome;
    int status;
    do
        status = play_scene(args->operands[0], args, NULL, &outcome);
    while (outcome == PLAYER_PLAYING && has_option(args, OPTION_WATCH) &&
           await_good_build(args, &status));
    term_exit();
    return status;
}

const command play_command = {
    .name = "play",
    .operands = "SCENE",
    .summary = "play a scene in this terminal",
    .details = "Keys go to the scene, except: Tab opens the inspector and moves the focus\n"
               "between it and the stage; Esc opens the pause menu; Ctrl-C quits, and so\n"
               "does q unless the scene wants it. In the inspector, ? lists the keys.\n"
               "PgUp rolls back a line, and PgDn skips the lines that you have read.\n"
               "With --auto, the player exits at the scene's end.\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_RECORD | OPTION_AT | OPTION_FROM | OPTION_RESUME |
               OPTION_DEBUG | OPTION_WATCH | OPTION_FPS | OPTION_RELEASE | OPTION_PLAIN |
               OPTION_VISITORS | OPTION_MUTE,
    .run = run,
};
