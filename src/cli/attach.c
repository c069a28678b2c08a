/* cueline attach: the inspector on another program's queue. */
#include "../player/viewer.h"
#include "play.h"

enum { USUAL_FPS = 30 };

static int attach(const arguments *args, inspector *pane)
{
    const char *path = args->operands[0], *why = NULL;
    double interval = 1.0 / (args->fps ? args->fps : USUAL_FPS);
    bool once = has_option(args, OPTION_ONCE);
    int status = STATUS_OK;
    host_link *link = link_open(path, pane, interval, &why);
    if (link && once) {
        why = viewer_await_tree(link, pane);
    } else if (link && !term_present()) {
        status = complain(STATUS_USAGE, "attach needs a terminal; with --once it prints the tree");
    } else if (link) {
        terminal *term = open_terminal();
        status = term ? STATUS_OK : STATUS_FAILED;
        why = term ? viewer_run(term, link, pane, path, interval) : NULL;
        term_close(term);
        term_exit();
    }
    link_close(link); /* first, since printing may block while the host buffers events */
    if (why)
        return complain(STATUS_FAILED, "cannot attach to %s: %s", path, why);
    if (once)
        inspector_print(pane, stdout);
    return status;
}

static int run(const arguments *args)
{
    inspector *pane = inspector_new();
    int status = pane ? attach(args, pane) : complain(STATUS_FAILED, "out of memory");
    inspector_free(pane);
    return status;
}

const command attach_command = {
    .name = "attach",
    .operands = "SOCKET",
    .summary = "inspect the queue of a running program",
    .details = "SOCKET is the path that the program gave to cq_remote_open. Where it allows\n"
               "control you can pause, step, skip, cancel and set breakpoints; there is no\n"
               "rewind. ? lists the keys, and q leaves the program running. If the program\n"
               "restarts, the inspector reconnects.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_ONCE | OPTION_FPS,
    .run = run,
};
