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

phrase position_of(double cells)
{
    long long tenths = llround(fabs(cells) * 10);
    const char *sign = cells < 0 && tenths ? "-" : "";
    return tenths % 10 ? phrased("%s%lld.%lld", sign, tenths / 10, tenths % 10)
                       : phrased("%s%lld", sign, tenths / 10);
}

phrase place_in(const char *file, int line)
{
    return *file ? phrased("%s:%d", base_name(file), line) : phrased("%s", "");
}

phrase place_of(const task *of)
{
    return place_in(of->file, of->line);
}

phrase title_of(const task *of)
{
    if (*of->name)
        return phrased("%s: %s%s%s", of->name, of->kind, of->text ? " " : "",
                       of->text ? of->text : "");
    return phrased("%s%s%s", of->kind, of->text ? " " : "", of->text ? of->text : "");
}

phrase title_and_place(const task *of)
{
    return *of->file ? phrased("%.100s (%s)", title_of(of).text, place_of(of).text) : title_of(of);
}

const char *ending_word(cq_ending ending)
{
    return ending == CQ_SKIPPED ? "skipped" : ending == CQ_CANCELLED ? "cancelled" : "done";
}

/* The descriptions of these tasks already name what they wait for. A wrap's may not. */
static const char *unmet_condition(const task *of)
{
    if (of->traits & CQ_TRAIT_CUSTOM)
        return NULL;
    return of->traits & CQ_TRAIT_TEST     ? "false"
           : of->traits & CQ_TRAIT_KEY    ? "not pressed"
           : of->traits & CQ_TRAIT_SIGNAL ? "not sent"
                                          : NULL;
}

phrase wait_of(const task *of, double now)
{
    const char *paused = of->speed == 0 ? "paused, " : "";
    phrase so_far = time_length(now - of->started_at);
    double progress = task_progress(of, now);
    if (of->duration > 0 && progress >= 0)
        return phrased("%sends in %s (%s so far)", paused,
                       time_length((1 - progress) * of->duration).text, so_far.text);
    if (unmet_condition(of))
        return phrased("%s%s for %s", paused, unmet_condition(of), so_far.text);
    if (of->waits_for)
        return phrased("%swaits for %s (%s so far)", paused, of->waits_for, so_far.text);
    return phrased("%srunning for %s", paused, so_far.text);
}

phrase state_of(const task *of, double now)
{
    switch (task_state_of(of, now)) {
    case TASK_ENDED:
        return phrased("%s", ending_word(of->ending));
    case TASK_NOT_RUN:
        return phrased("not run");
    case TASK_PAUSED:
        return phrased("paused");
    case TASK_QUEUED:
        return phrased("%s", "");
    case TASK_OVERRULED:
        return phrased("overruled");
    case TASK_LOOPING:
        return phrased("pass %lld", (long long)of->pass);
    case TASK_COUNTING:
        return phrased("%d of %d", of->finished_children, of->children);
    case TASK_ADVANCING:
        return phrased("%d%%", (int)(task_progress(of, now) * 100 + 1e-6));
    default:
        return phrased("running");
    }
}
