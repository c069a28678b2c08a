/* cueline trace: every start and end of a task, as JSON Lines. */
#include "events.h"
#include "headless.h"

static void print_event(const trace_event *event, void *data)
{
    bool *complete = data;
    *complete = *complete && trace_write(stdout, event);
}

static int run(const arguments *args)
{
    bool complete = true;
    event_listener listener = {.hear = print_event, .data = &complete};
    session scene;
    int status = headless_open(&scene, args->operands[0], args,
                               (playback_options){.probes = {events_probe(&listener)}});
    if (status != STATUS_OK)
        return status;
    headless_go(&scene, args, headless_goal(&scene, args, DEFAULT_LIMIT));
    status = headless_verdict(&scene, args);
    if (!complete && !ferror(stdout))
        status = complain(STATUS_FAILED, "out of memory: the trace is not complete");
    return session_close(&scene, status);
}

const command trace_command = {
    .name = "trace",
    .operands = "SCENE",
    .summary = "print each start and end of a task, as JSON Lines",
    .details = "A line has time, event (started, finished, skipped or cancelled), kind, name\n"
               "and source. It stops, and fails, as shot does.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_AT | OPTION_RECORD | OPTION_LOG,
    .run = run,
};
