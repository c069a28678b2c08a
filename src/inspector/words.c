/* Tasks and times in words, the same in every panel and in print. */
#include "words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

phrase phrased(const char *format, ...)
{
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Whole numbers throughout, since the locale would choose the decimal point. */
static long long hundredths(double seconds)
{
    return llround(fmin(fmax(seconds, 0), 1e12) * 100);
}

phrase clock_time(double seconds)
{
    long long time = hundredths(seconds);
    return phrased("%lld:%02lld.%02lld", time / 6000, time / 100 % 60, time % 100);
}

phrase time_length(double seconds)
{
    long long time = hundredths(seconds);
    if (time >= 12000)
        return phrased("%lld min %lld s", time / 6000, time / 100 % 60);
    if (time >= 1000 || time % 100 == 0)
        return phrased("%lld s", time / 100);
    return phrased("%lld.%02lld s", time / 100, time % 100);
}

phrase place_of(const task *of)
{
    return *of->file ? phrased("%s:%d", base_name(of->file), of->line) : phrased("%s", "");
}

phrase title_of(const task *of)
{
    if (*of->name)
        return phrased("%s: %s%s%s", of->name, of->kind, of->text ? " " : "",
                       of->text ? of->text : "");
    return phrased("%s%s%s", of->kind, of->text ? " " : "", of->text ? of->text : "");
}

phrase cited(const task *of)
{
    return *of->file ? phrased("%.100s (%s)", title_of(of).text, place_of(of).text) : title_of(of);
}

const char *ending_word(cq_ending ending)
{
    return ending == CQ_SKIPPED ? "skipped" : ending == CQ_CANCELLED ? "cancelled" : "done";
}

/* These kinds' descriptions already say what is awaited. */
static const char *idle_state(const task *of)
{
    static const char *const states[][2] = {
        {"until", "false"}, {"key", "not pressed"}, {"wait", "not sent"}};
    for (size_t i = 0; i < sizeof states / sizeof states[0]; i++)
        if (strcmp(of->kind, states[i][0]) == 0)
            return states[i][1];
    return NULL;
}

bool is_held_up(const task *of, double now)
{
    return !task_advances(of, now) && (of->waits_for || idle_state(of));
}

static bool is_a_time(const char *text)
{
    return *text >= '0' && *text <= '9' && strstr(text, " s more");
}

phrase wait_of(const task *of, double now)
{
    const char *paused = of->speed == 0 ? "paused, " : "";
    phrase so_far = time_length(now - of->started_at);
    double progress = task_progress(of, now);
    if (of->duration > 0 && progress >= 0)
        return phrased("%s%s more, after %s", paused,
                       time_length((1 - progress) * of->duration).text, so_far.text);
    if (idle_state(of))
        return phrased("%s%s for %s", paused, idle_state(of), so_far.text);
    if (of->waits_for)
        return phrased("%s%s%s, after %s", paused, is_a_time(of->waits_for) ? "" : "awaits ",
                       of->waits_for, so_far.text);
    return phrased("%srunning for %s", paused, so_far.text);
}

phrase state_of(const task *of, double now)
{
    if (of->finished)
        return phrased("%s", of->started ? ending_word(of->ending) : "not run");
    if (of->paused)
        return phrased("paused");
    if (!of->started)
        return phrased("%s", of->gone || of->parent->finished ? "not run" : "");
    if (of->overruled)
        return phrased("overruled");
    if (of->pass)
        return phrased("pass %lld", (long long)of->pass);
    if (task_is_list(of) && strcmp(of->kind, "race") != 0)
        return phrased("%d of %d", of->finished_children, of->children);
    if (!task_advances(of, now) || task_is_list(of))
        return phrased("running");
    return phrased("%d%%", (int)(task_progress(of, now) * 100 + 1e-6));
}
