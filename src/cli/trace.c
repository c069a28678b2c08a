/* cueline trace: every start and end of a task, as JSON Lines. */
#include "events.h"
#include "headless.h"

static void print_event(const trace_event *event, void *data)
{
    bool *complete = data;
    *complete = *complete && trace_write(stdout, event);
}

static int run(const arguments *line)
{
    bool complete = true;
    event_listener listener = {.hear = print_event, .data = &complete};
    session scene;
    int status = headless_open(&scene, line->operands[0], line,
                               (playback_options){.taps = {events_tap(&listener)}});
    if (status != STATUS_OK)
        return status;
    headless_go(&scene, line, headless_goal(&scene, line, DEFAULT_LIMIT));
    status = headless_verdict(&scene, line);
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
