/* Sleeps until the terminal, a signal, the caller's descriptors or a deadline has news. */
#include "state.h"
#include "tty.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum { CTRL_C = 3, CTRL_L = 12, CTRL_Z = 26 };
enum { INPUT, OUTPUT, SIGNALS, OWN_FDS };

static int ending_signal;

void term_exit(void)
{
    if (ending_signal)
        raise(ending_signal);
}

static bool report(term_event *event, term_event_type type)
{
    *event = (term_event){.type = type};
    return true;
}

static bool refit(terminal *term, term_event *event)
{
    if (!term_fit(term))
        term->quit = true;
    return report(event, term->quit ? TERM_QUIT : TERM_RESIZED);
}

static bool resume(terminal *term, term_event *event)
{
    if (!term_take_over(term))
        term->quit = true;
    return report(event, term->quit ? TERM_QUIT : TERM_RESIZED);
}

static bool take_signals(terminal *term, term_event *event)
{
    bool resized = false, continued = false;
    for (int number; (number = tty_next_signal());) {
        if (number == SIGTSTP) {
            (void)term_now(); /* the time slept until now still counts */
            term_give_back(term);
            tty_stop();
        }
        resized |= number == SIGWINCH;
        continued |= number == SIGCONT || number == SIGTSTP;
        term->gone |= number == SIGHUP;
        term->quit |= number == SIGINT || number == SIGTERM || number == SIGHUP;
        if (number == SIGTERM || number == SIGHUP)
            ending_signal = number;
    }
    if (term->quit)
        return report(event, TERM_QUIT);
    return continued ? resume(term, event) : resized && refit(term, event);
}

static void read_input(terminal *term)
{
    ssize_t got = read(STDIN_FILENO, term->input.bytes, sizeof term->input.bytes);
    if (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN))
        term->quit = term->gone = true;
    term->input.used = 0;
    term->input.length = got > 0 ? (size_t)got : 0;
    term->input.time = term_now();
}

static bool decode(terminal *term, term_event *event)
{
    while (term->input.used < term->input.length) {
        keys_result result = keys_feed(&term->keys, term->input.bytes[term->input.used], event);
        term->input.used += result != KEYS_EVENT_BEFORE;
        if (result == KEYS_ANSWER)
            backlog_answer(&term->link, term->input.time);
        else if (result != KEYS_NOTHING)
            return true;
    }
    return false;
}

/* The terminal's own keys are acted on here. True if there is an event for the caller. */
static bool take_input(terminal *term, term_event *event)
{
    while (decode(term, event)) {
        int key = event->type == TERM_KEY ? event->key : 0;
        if (key == CTRL_C) {
            term->quit = true;
            return report(event, TERM_QUIT);
        }
        if (key == CTRL_L)
            return refit(term, event);
        if (key != CTRL_Z) {
            backlog_hurry(&term->link);
            return true;
        }
        kill(0, SIGTSTP); /* the whole job, as the terminal's driver would */
    }
    return false;
}

static int poll_until(struct pollfd *fds, size_t count, double deadline)
{
    if (isinf(deadline))
        return ppoll(fds, count, NULL, NULL);
    double left = fmin(fmax(deadline - term_now(), 0), 1e6);
    struct timespec timeout = {(time_t)left, (long)((left - floor(left)) * 1e9)};
    return ppoll(fds, count, &timeout, NULL);
}

void term_settle(terminal *term)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    for (term_event event; !term->gone;) {
        while (decode(term, &event))
            continue;
        double deadline = backlog_settles_at(&term->link);
        if (term_now() >= deadline)
            return;
        if (poll_until(&input, 1, deadline) > 0)
            read_input(term);
    }
}

static double drains_at(const terminal *term, double now)
{
    return term->held_back && !term_writing(term) ? backlog_clears_at(&term->link, now) : INFINITY;
}

/* True if the sleep brought an event. */
static bool sleep_once(terminal *term, double deadline, const int *fds, size_t count,
                       term_event *event)
{
    struct pollfd polled[OWN_FDS + TERM_MOST_FDS] = {
        [INPUT] = {.fd = STDIN_FILENO, .events = POLLIN},
        [OUTPUT] = {.fd = term_writing(term) ? STDOUT_FILENO : -1, .events = POLLOUT},
        [SIGNALS] = {.fd = term->signals, .events = POLLIN}};
    count = count < TERM_MOST_FDS ? count : TERM_MOST_FDS;
    for (size_t i = 0; i < count; i++)
        polled[OWN_FDS + i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    double now = term_now(), expiry = term->input.time + keys_patience(&term->keys);
    double until = fmin(fmin(deadline, expiry), drains_at(term, now));
    if (poll_until(polled, OWN_FDS + count, until) < 0)
        return take_signals(term, event);

    if (polled[SIGNALS].revents && take_signals(term, event))
        return true;
    if (polled[OUTPUT].revents)
        term_flush(term);
    if (polled[INPUT].revents) {
        read_input(term);
        return take_input(term, event);
    }
    if (term_now() >= expiry && keys_expire(&term->keys, event)) {
        backlog_hurry(&term->link);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (polled[OWN_FDS + i].revents) {
            *event = (term_event){.type = TERM_READABLE, .fd = fds[i]};
            return true;
        }
    }
    return false;
}

term_event term_wait(terminal *term, double deadline, const int *fds, size_t fd_count)
{
    term_event event;
    if (!term->quit && take_input(term, &event))
        return event;
    while (!term->quit) {
        if (sleep_once(term, deadline, fds, fd_count, &event))
            return event;
        double now = term_now();
        if (drains_at(term, now) <= now) {
            term->held_back = false;
            return (term_event){.type = TERM_DRAINED};
        }
        if (now >= deadline && !term->quit)
            return (term_event){.type = TERM_TIMEOUT};
    }
    return (term_event){.type = TERM_QUIT};
}
