/* Running a scene without a terminal, where nothing may wait for ever. */
#include "headless.h"

#include "../base/ticks.h"

#include <stdio.h>
#include <string.h>

enum { LOG_LINES_AT_A_FAULT = 10, LONGEST_LOG_LINE = 4096 };

/* What a scene prints comes cut anywhere, and only whole characters can be made safe. */
static buffer partial_line;

static void print_partial_line(void)
{
    if (partial_line.length > 0)
        complain_lines(STATUS_OK, buffer_text(&partial_line));
    buffer_release(&partial_line);
}

static void copy_log(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        buffer_add(&partial_line, bytes[i] ? bytes + i : "?", 1);
        if (bytes[i] == '\n' || partial_line.length >= LONGEST_LOG_LINE)
            print_partial_line();
    }
}

static void warn(const char *warnings)
{
    if (warnings)
        complain_lines(STATUS_OK, warnings);
}

int headless_open(session *self, const char *scene, const arguments *line, playback_options options)
{
    options.headless = !has_option(line, OPTION_AT);
    options.log_copy = has_option(line, OPTION_LOG) ? copy_log : NULL;
    int status = session_open(self, scene, line, has_option(line, OPTION_DEBUG), &options);
    if (status == STATUS_OK) {
        warn(playback_now(self->play)->build_warnings);
        playback_view(self->play, -1, -1, false);
        playback_work(self->play, -1);
    }
    return status;
}

int64_t headless_goal(const session *self, const arguments *line, int64_t fallback)
{
    if (has_option(line, OPTION_AT))
        return line->at;
    return has_option(line, OPTION_LIMIT) ? line->limit
                                          : playback_now(self->play)->furthest + fallback;
}

/* With --at, a line of the take that waits in vain is one more thing that waits. */
static bool replay_failed(const playback_status *now, const arguments *line)
{
    return now->stopped && !(now->stopped_waiting && has_option(line, OPTION_AT));
}

bool headless_go(session *self, const arguments *line, int64_t tick)
{
    const playback_status *now = playback_now(self->play);
    bool goes_on = !now->fault;
    do {
        if (goes_on)
            playback_seek(self->play, tick);
        playback_work(self->play, -1);
        goes_on = !now->ended && !now->fault && !now->stuck && !replay_failed(now, line);
    } while (goes_on && now->tick < tick);
    return goes_on;
}

/* An assertion's message, say, explains the fault that follows it. */
static void add_end_of_log(const char *log, buffer *text)
{
    const char *start = log + strlen(log);
    for (int lines = 0; start > log && lines < LOG_LINES_AT_A_FAULT;) {
        start--;
        lines += start == log || start[-1] == '\n';
    }
    if (*start)
        buffer_print(text, "The scene's log ends:\n");
    add_safe_lines(text, "  ", start);
}

void headless_add_failures(const session *self, const arguments *line, buffer *text)
{
    const playback_status *now = playback_now(self->play);
    print_partial_line();
    warn(now->warnings);
    if (now->errors)
        buffer_print(text, "%s\n", now->errors);
    if (replay_failed(now, line))
        buffer_print(text, "%s\n", now->stopped);
    if (now->fault)
        buffer_print(text, "%s\n", now->fault);
    if (now->fault && !has_option(line, OPTION_LOG))
        add_end_of_log(playback_log(self->play), text);
}

void headless_add_waiting(session *self, runner_list list, buffer *text)
{
    playback_want(self->play, list, true);
    playback_work(self->play, -1);
    playback_want(self->play, list, false);
    const runner_pair *tasks;
    size_t count = playback_list(self->play, list, &tasks);
    for (size_t i = 0; i < count; i++)
        buffer_print(text, "%s%s%s\n", tasks[i].name, *tasks[i].name ? ": " : "", tasks[i].value);
}

/* Rain keeps a scene busy, though all that it lacks is a key. */
static void add_limit_met(const session *self, buffer *text)
{
    const playback_status *now = playback_now(self->play);
    playback_add_pending(self->play, text);
    buffer_print(text, "%s: the scene has not ended at the limit of %s s%s\n", self->source.name,
                 ticks_text(now->tick).text,
                 now->wants_key
                     ? ", and waits for a key (see --keys, --take, --auto, --at and --limit)"
                     : " (see --limit and --at)");
}

int headless_verdict(session *self, const arguments *line)
{
    const playback_status *now = playback_now(self->play);
    buffer text = {0};
    headless_add_failures(self, line, &text);
    bool unfinished = !now->ended && !now->fault && !has_option(line, OPTION_AT);
    if (unfinished && now->stuck)
        buffer_print(&text,
                     "%s: at %s s only input can move the scene on, and none is left "
                     "(see --keys, --take, --auto and --at)\n",
                     self->source.name, ticks_text(now->tick).text);
    else if (unfinished && !now->stopped)
        add_limit_met(self, &text);
    if (unfinished && (!now->stopped || !strchr(now->stopped, '\n')))
        headless_add_waiting(self, RUNNER_WAITING, &text);
    int status =
        buffer_text_or_null(&text) ? complain_lines(STATUS_FAILED, buffer_text(&text)) : STATUS_OK;
    buffer_release(&text);
    return status;
}
