/* The inspector on another program's queue. */
#include "viewer.h"

#include <inttypes.h>
#include <math.h>
#include <poll.h>

static const double late_seconds = 2, news_seconds = 3;
static const double give_up_seconds = 5, longest_snapshot_seconds = 60;

typedef struct {
    const char *path;
    inspector *pane;
    host_link *link;
    double interval; /* between samples */

    bool paused;              /* as last asked for, until the host has had time to agree */
    uint64_t trust_host_from; /* the count of samples at which it has */
} viewer;

static const char *why_broken(const link_status *link)
{
    return link->state == LINK_UNREADABLE
               ? link->why
               : "the program closed the connection; it admits four viewers at most";
}

const char *viewer_await_tree(host_link *link, const inspector *pane)
{
    const link_status *status = link_status_of(link);
    double began = term_now();
    while (!status->answered || !inspector_stream_state(pane).complete) {
        if (status->state != LINK_OPEN)
            return why_broken(status);
        double next = link_work(link), now = term_now();
        if (now > status->heard_at + give_up_seconds || now > began + longest_snapshot_seconds)
            return "the program does not answer; does it call cq_remote_poll?";
        struct pollfd ready = {.fd = status->fd, .events = POLLIN};
        if (poll(&ready, 1, (int)ceil(fmax(next - now, 0) * 1000)) > 0)
            link_receive(link);
    }
    return NULL;
}

/* ---- On screen ---- */

static const char *notice_of(const viewer *self)
{
    const link_status *link = link_status_of(self->link);
    if (link->state == LINK_CLOSED)
        return "the program has closed the connection; waiting for a restart";
    if (link->state == LINK_RECONNECTING)
        return "the program is back; waiting for its first answer";
    if (term_now() > link->heard_at + late_seconds + self->interval)
        return "the program is not answering; if it waits for input, see cq_remote_fd";
    return term_now() < link->reconnected_at + news_seconds ? "reconnected" : NULL;
}

static inspector_status status_of(const viewer *self)
{
    inspector_stream stream = inspector_stream_state(self->pane);
    bool over = link_status_of(self->link)->state != LINK_OPEN;
    return (inspector_status){.time = stream.time,
                              .paused = stream.samples >= self->trust_host_from ? stream.paused
                                                                                : self->paused,
                              .ended = over,
                              .focused = true,
                              .attached = true,
                              .read_only = over || (stream.samples && !stream.control),
                              .title = self->path,
                              .notice = notice_of(self)};
}

/* A sample may already be on its way, so the one after it is the first to know. */
static void expect_pause(viewer *self, bool paused)
{
    self->paused = paused;
    self->trust_host_from = inspector_stream_state(self->pane).samples + 2;
}

static void carry_out(viewer *self, const inspector_request *request, bool paused)
{
    host_link *link = self->link;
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
        link_send_breakpoints(link);
        break;
    default:
        break;
    }
}

static void receive(viewer *self)
{
    link_receive(self->link);
    if (link_status_of(self->link)->state != LINK_OPEN)
        self->trust_host_from = 0;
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
        request =
            inspector_key(self->pane, &status,
                          inspector_takes_text(self->pane) ? event->key : layout_latin(event->key));
    else if (event->type == TERM_MOUSE && event->mouse != TERM_RELEASE &&
             event->mouse != TERM_HOVER)
        request = inspector_mouse(self->pane, &status, gestures[event->mouse], event->x, event->y);
    carry_out(self, &request, status.paused);

    bool quits = event->type == TERM_KEY && layout_command(event->key) == 'q' &&
                 request.type == INSPECTOR_UNUSED;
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

/* A program that goes away is waited for. One that never answered is a failure. */
static bool has_failed(const viewer *self)
{
    const link_status *link = link_status_of(self->link);
    return link->state == LINK_UNREADABLE || (link->state == LINK_CLOSED && !link->ever_sampled);
}

const char *viewer_run(terminal *term, host_link *link, inspector *pane, const char *path,
                       double interval)
{
    viewer *self = &(viewer){path, pane, link, .interval = interval};
    term_report_mouse(term, TERM_BUTTONS);

    double drawn_at = -INFINITY;
    bool changed = true;
    const char *notice = NULL;
    while (!has_failed(self)) {
        double deadline = link_work(self->link);
        changed = changed || notice != notice_of(self);
        notice = notice_of(self);
        if (changed && term_now() >= drawn_at + self->interval / 2 && term_ready(term)) {
            draw(self, term);
            drawn_at = term_now();
            changed = false;
        }
        if (changed && term_ready(term))
            deadline = fmin(deadline, drawn_at + self->interval / 2);
        term_event event = term_wait(term, deadline, &link_status_of(self->link)->fd, 1);
        if (!handle(self, &event))
            break;
        changed = changed || event.type != TERM_TIMEOUT;
    }
    return has_failed(self) ? why_broken(link_status_of(link)) : NULL;
}
