/* cueline attach: the inspector on another program's queue. */
#include "../term/term.h"
#include "command.h"
#include "link.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>

/* Seconds. Asking again tells the host that this viewer is still there. */
#define ASK_AGAIN 1.0
#define HOST_IS_LATE 2.0
#define GIVE_UP 5.0
#define GIVE_UP_ON_SNAPSHOT 60.0

enum { USUAL_FPS = 30 };

typedef struct {
    const char *path;
    host_link link;
    link_state state;
    const char *why; /* the stream cannot be read */
    inspector *pane;

    /* One sample is asked for at a time, so a slow link gets fewer and never a backlog. */
    double interval, asked_at, heard_at;
    uint64_t samples_when_asked;

    bool paused;              /* as last asked for, until the host has had time to agree */
    uint64_t trust_host_from; /* the count of samples at which it has */
} viewer;

/* Returns when to call it again. */
static double ask_for_samples(viewer *self)
{
    if (self->state != LINK_OPEN)
        return INFINITY;
    inspector_stream stream = inspector_stream_state(self->pane);
    bool answered = stream.samples != self->samples_when_asked;
    double wait = !answered ? ASK_AGAIN : stream.complete ? self->interval : 0;
    if (term_now() < self->asked_at + wait)
        return self->asked_at + wait;

    if (self->link.unsent)
        link_flush(&self->link);
    else
        link_request(&self->link, "sample");
    self->asked_at = term_now();
    self->samples_when_asked = stream.samples;
    return self->asked_at + ASK_AGAIN;
}

static void receive(viewer *self)
{
    uint64_t samples = inspector_stream_state(self->pane).samples;
    self->state = link_receive(&self->link, self->pane, &self->why);
    if (inspector_stream_state(self->pane).samples != samples)
        self->heard_at = term_now();
    if (self->state != LINK_OPEN)
        link_close(&self->link);
}

static int fail(const viewer *self, const char *why)
{
    return complain(STATUS_FAILED, "cannot attach to %s: %s", self->path, why);
}

static int report_broken_link(const viewer *self)
{
    return fail(self, self->state == LINK_UNREADABLE
                          ? self->why
                          : "the program closed the connection; it admits four viewers at most");
}

/* ---- Once ---- */

static int print_once(viewer *self)
{
    double began = term_now();
    for (;;) {
        double next = ask_for_samples(self), now = term_now();
        if (now > self->heard_at + GIVE_UP || now > began + GIVE_UP_ON_SNAPSHOT)
            return fail(self, "the program does not answer; does it call cq_remote_poll?");
        struct pollfd ready = {.fd = self->link.fd, .events = POLLIN};
        if (poll(&ready, 1, (int)ceil(fmax(next - now, 0) * 1000)) > 0)
            receive(self);

        inspector_stream stream = inspector_stream_state(self->pane);
        if (stream.complete && stream.samples != self->samples_when_asked)
            break;
        if (self->state != LINK_OPEN)
            return report_broken_link(self);
    }
    link_close(&self->link);
    inspector_print(self->pane, stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain(STATUS_FAILED, "cannot write to standard output");
    return STATUS_OK;
}

/* ---- On screen ---- */

static inspector_status status_of(const viewer *self)
{
    inspector_stream stream = inspector_stream_state(self->pane);
    bool over = self->state != LINK_OPEN;
    bool late = term_now() - self->heard_at > HOST_IS_LATE + self->interval;
    return (inspector_status){.time = stream.time,
                              .paused = stream.samples >= self->trust_host_from ? stream.paused
                                                                                : self->paused,
                              .ended = over,
                              .focused = true,
                              .attached = true,
                              .read_only = over || (stream.samples && !stream.control),
                              .title = self->path,
                              .notice = over   ? "the program has closed the connection; q quits"
                                        : late ? "the program is not answering"
                                               : NULL};
}

/* A sample may already be on its way, so the one after it is the first to know. */
static void expect_pause(viewer *self, bool paused)
{
    self->paused = paused;
    self->trust_host_from = inspector_stream_state(self->pane).samples + 2;
}

static void carry_out(viewer *self, const inspector_request *request, bool paused)
{
    host_link *link = &self->link;
    switch (request->type) {
    case INSPECTOR_PAUSE:
        link_request(link, paused ? "resume" : "pause");
        expect_pause(self, !paused);
        break;
    case INSPECTOR_STEP:
        link_request(link, request->ticks == 1 ? "step" : "advance\t1000000000");
        expect_pause(self, true);
        break;
    case INSPECTOR_NEXT_EVENT:
        link_request(link, "next");
        break;
    case INSPECTOR_SKIP:
    case INSPECTOR_CANCEL:
        link_request(link, "%s\t%" PRIu64, request->type == INSPECTOR_SKIP ? "skip" : "cancel",
                     request->task.bits);
        break;
    case INSPECTOR_BREAKPOINTS:
        link_request(link, "break\t%s", inspector_breakpoints(self->pane));
        break;
    default:
        break;
    }
}

/* False to quit. */
static bool handle(viewer *self, const term_event *event)
{
    static const inspector_gesture gestures[] = {[TERM_PRESS] = INSPECTOR_CLICK,
                                                 [TERM_DRAG] = INSPECTOR_DRAG,
                                                 [TERM_WHEEL_UP] = INSPECTOR_WHEEL_UP,
                                                 [TERM_WHEEL_DOWN] = INSPECTOR_WHEEL_DOWN};
    inspector_status status = status_of(self);
    inspector_request request = {.type = INSPECTOR_REDRAW};
    if (event->type == TERM_READABLE)
        receive(self);
    else if (event->type == TERM_PASTED)
        inspector_paste(self->pane, event->text);
    else if (event->type == TERM_KEY)
        request = inspector_key(self->pane, &status, event->key);
    else if (event->type == TERM_MOUSE && event->mouse != TERM_RELEASE)
        request = inspector_mouse(self->pane, &status, gestures[event->mouse], event->x, event->y);
    carry_out(self, &request, status.paused);

    bool quits = event->type == TERM_KEY && event->key == 'q' && request.type == INSPECTOR_UNUSED;
    return !quits && event->type != TERM_QUIT;
}

static void draw(viewer *self, terminal *term)
{
    cq_grid *screen = term_canvas(term);
    inspector_status status = status_of(self);
    status.ascii = !term_has_unicode();
    inspector_layout layout = inspector_arrange(screen->columns, screen->rows, 0, 0);
    inspector_draw(self->pane, &status, &layout, screen);
    term_show(term);
}

/* A program that goes away leaves its last tree on show; one that was never reached is a failure.
 */
static bool has_failed(const viewer *self)
{
    return self->state == LINK_UNREADABLE ||
           (self->state == LINK_CLOSED && !inspector_stream_state(self->pane).samples);
}

static int inspect_on_screen(viewer *self)
{
    const char *error;
    terminal *term = term_open(&error);
    if (!term)
        return complain(STATUS_FAILED, "%s", error);
    term_report_mouse(term, true);

    double drawn_at = -INFINITY;
    bool changed = true;
    while (!has_failed(self)) {
        if (changed && term_now() >= drawn_at + self->interval / 2 && term_ready(term)) {
            draw(self, term);
            drawn_at = term_now();
            changed = false;
        }
        double deadline = ask_for_samples(self);
        if (changed && term_ready(term))
            deadline = fmin(deadline, drawn_at + self->interval / 2);
        term_event event = term_wait(term, deadline, &self->link.fd, 1);
        if (!handle(self, &event))
            break;
        changed = changed || event.type != TERM_TIMEOUT || status_of(self).notice;
    }
    term_close(term);
    term_exit();
    return has_failed(self) ? report_broken_link(self) : STATUS_OK;
}

static int attach(viewer *self, bool once)
{
    const char *why = link_open(&self->link, self->path);
    if (why)
        return fail(self, why);
    self->asked_at = -INFINITY;
    self->heard_at = term_now();

    int status;
    if (once)
        status = print_once(self);
    else if (term_present())
        status = inspect_on_screen(self);
    else
        status = complain(STATUS_USAGE, "attach needs a terminal; with --once it prints the tree");
    link_close(&self->link);
    return status;
}

static int run(const arguments *line)
{
    viewer *self = calloc(1, sizeof *self);
    inspector *pane = inspector_new();
    int status;
    if (self && pane) {
        self->path = line->operands[0];
        self->pane = pane;
        self->interval = 1.0 / (line->fps ? line->fps : USUAL_FPS);
        status = attach(self, has_option(line, OPTION_ONCE));
    } else {
        status = complain(STATUS_FAILED, "out of memory");
    }
    inspector_free(pane);
    free(self);
    return status;
}

const command attach_command = {
    .name = "attach",
    .operands = "SOCKET",
    .summary = "inspect the queue of a running program",
    .details = "SOCKET is the path that the program gave to cq_remote_open. Where it allows\n"
               "control you can pause, step, skip, cancel and set breakpoints; there is no\n"
               "rewind. ? lists the keys, and q leaves the program running.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_ONCE | OPTION_FPS,
    .run = run,
};
