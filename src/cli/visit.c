/* `cueline play --visitors`: readies the process for a stranger whom sshd has let in. */
#include "visit.h"

#include "../base/filename.h"
#include "../runner/scene_files.h"
#include "../take/visitors.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The visitor chooses TERM, and curses makes a file's name of it. */
static const char *known_terminal(const char *name)
{
    static const char *const known[] = {"xterm",  "xterm-direct",    "tmux-256color",
                                        "screen", "screen-256color", "linux",
                                        "vt100",  "vt220",           "dumb"};
    for (size_t i = 0; name && i < sizeof known / sizeof *known; i++)
        if (strcmp(name, known[i]) == 0)
            return known[i];
    return "xterm-256color";
}

int visit_begin(const arguments *args, buffer *folder, buffer *greeting)
{
    const char *scene = args->operands[0];
    if (scene_kind_of(scene, NULL) == SCENE_IN_C || filename_ends_with(scene, ".take"))
        return complain(STATUS_USAGE, "play: --visitors runs no compiler: give a script, or a "
                                      "module from `cueline build`");
    if (!visitor_find_folder(args->visitors, getenv("SSH_USER_AUTH"), folder, greeting))
        buffer_clear(folder);
    setenv("TERM", known_terminal(getenv("TERM")), 1);
    setenv("LC_ALL", "C.UTF-8", 1); /* a locale's name is a file's too */
    unsetenv("SSH_ORIGINAL_COMMAND");
    (void)signal(SIGTSTP, SIG_IGN); /* there is no shell to come back from */
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0 || dup2(nowhere, STDERR_FILENO) < 0)
        return complain(STATUS_FAILED, "cannot open /dev/null");
    close(nowhere);
    return STATUS_OK;
}
