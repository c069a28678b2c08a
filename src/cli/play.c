/* cueline play: a scene on the terminal. */
#include "../player/player.h"

static int play(const arguments *line)
{
    player scene;
    int status;
    while ((status = player_open(&scene, line->operands[0], line)) != STATUS_OK)
        if (!has_option(line, OPTION_WATCH) || !reload_await_first_build(line, &status))
            return status;
    const char *error;
    terminal *term = term_open(&error);
    if (!term) {
        player_close(&scene);
        return complain(STATUS_FAILED, "%s", error);
    }
    player_run(&scene, term);
    term_close(term);
    status = player_close(&scene);
    term_exit();
    return status;
}

static int run(const arguments *line)
{
    if (!term_present())
        return complain(STATUS_USAGE, "play needs a terminal (over SSH, use ssh -t); "
                                      "`cueline shot` prints a scene's screen without one");
    return play(line);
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
