/* cueline play: a scene on the terminal. */
#include "play.h"

#include "../player/reload.h"
#include "../runner/scene_files.h"
#include "headless.h"
#include "paths.h"

terminal *open_terminal(void)
{
    const char *error;
    terminal *term = term_open(&error);
    if (!term)
        complain(STATUS_FAILED, "%s", error);
    return term;
}

/* A person who quits has seen the errors on screen, so they fail only a play with --auto. */
static int report(session *scene, const arguments *args, player_outcome outcome)
{
    const playback_status *now = playback_now(scene->play);
    if (now->errors)
        complain_lines(STATUS_FAILED, now->errors);
    if (now->fault)
        complain_lines(STATUS_FAILED, now->fault);
    if (now->fault && now->take_file)
        complain(STATUS_FAILED, "the take is kept as %s", now->take_file);
    if (now->goal.inputs_queued > 0)
        complain(STATUS_OK, "the last %zu inputs had not been played, and are not in the take",
                 now->goal.inputs_queued);
    if (outcome == PLAYER_TASK_NOT_FOUND)
        return complain(STATUS_FAILED, "--from: no task named \"%s\" started", args->from);
    if (outcome != PLAYER_OUT_OF_TIME)
        return (now->errors || now->fault) && has_option(args, OPTION_AUTO) ? STATUS_FAILED
                                                                            : STATUS_OK;
    buffer waiting = {0};
    headless_add_waiting(scene, &waiting);
    complain(STATUS_FAILED, "the scene had not ended at the limit of %g s",
             (double)args->limit / TICKS_A_SECOND);
    complain_lines(STATUS_FAILED, buffer_text(&waiting));
    buffer_release(&waiting);
    return STATUS_FAILED;
}

int play_scene(const char *name, const arguments *args, terminal *term, player_outcome *outcome)
{
    session scene;
    *outcome = PLAYER_PLAYING;
    if (session_open(&scene, name, args, true, NULL) != STATUS_OK)
        return STATUS_FAILED;
    session_start(&scene);
    const char *errors = playback_now(scene.play)->errors;
    if (errors && !has_option(args, OPTION_WATCH))
        return session_close(&scene, complain_lines(STATUS_FAILED, errors));
    player_options options = {.file = scene.source.file,
                              .headers = paths_headers(),
                              .from = args->from,
                              .at = has_option(args, OPTION_AT) ? scene.origin + args->at : -1,
                              .limit = has_option(args, OPTION_LIMIT) ? scene.origin + args->limit
                                                                      : NEVER,
                              .fps = args->fps,
                              .resume = scene.resume_at >= 0,
                              .debug = has_option(args, OPTION_DEBUG),
                              .watch = has_option(args, OPTION_WATCH),
                              .automatic = has_option(args, OPTION_AUTO),
                              .from_menu = term != NULL};
    if (!term && !(term = open_terminal()))
        return session_close(&scene, STATUS_FAILED);
    *outcome = player_run(term, scene.play, &scene.pane, &options);
    if (!options.from_menu)
        term_close(term);
    return session_close(&scene, report(&scene, args, *outcome));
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
    if (!term_present())
        return complain(STATUS_USAGE, "play needs a terminal (over SSH, use ssh -t); "
                                      "`cueline shot` prints a scene's screen without one");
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
               "With --auto, the player exits at the scene's end.\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_RECORD | OPTION_AT | OPTION_FROM | OPTION_RESUME |
               OPTION_DEBUG | OPTION_WATCH | OPTION_FPS,
    .run = run,
};
