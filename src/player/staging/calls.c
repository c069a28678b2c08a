/* Which argument of each command and builder is its x, its y and its time. */
#include "calls.h"

#include <math.h>
#include <string.h>

/* In place of an argument's index. */
enum { ABSENT = -1, OPTION = -2 };

typedef struct {
    const char *command, *builder; /* either may be NULL */
    const char *kind;              /* of its task; a script's row has the command's name instead */
    int x, time;                   /* y follows x */
    time_meaning meaning;
} call_shape;

/* clang-format off */
static const call_shape shapes[] = {
    {"object",        "cq_object_new",    "object",  OPTION, ABSENT, TIME_NONE},
    {"spawn",         "cq_spawn",         "object",  OPTION, ABSENT, TIME_NONE},
    {"place",         NULL,               "place",   1,      ABSENT, TIME_NONE},
    {"move",          "cq_move",          "move",    1,      3,      TIME_SECONDS},
    {"walk",          "cq_walk",          "walk",    1,      3,      TIME_SPEED},
    {"wait",          "cq_delay",         "delay",   ABSENT, 0,      TIME_SECONDS},
    {"animate",       "cq_animate",       "animate", ABSENT, 1,      TIME_A_FRAME},
    {"animate_files", "cq_animate_files", "animate", ABSENT, 1,      TIME_A_FRAME},
    {"tint",          "cq_tint",          "tint",    ABSENT, 2,      TIME_SECONDS},
    {"reveal",        "cq_reveal",        "reveal",  ABSENT, 2,      TIME_SECONDS},
    {"conceal",       "cq_conceal",       "conceal", ABSENT, 2,      TIME_SECONDS},
    {"pan",           "cq_pan",           "pan",     ABSENT, 2,      TIME_SECONDS},
    {"follow",        "cq_follow",        "follow",  ABSENT, 1,      TIME_SECONDS},
    {"shake",         "cq_shake",         "shake",   ABSENT, 1,      TIME_SECONDS},
    {"fade_out",      "cq_fade_out",      "cover",   ABSENT, 0,      TIME_SECONDS},
    {"fade_in",       "cq_fade_in",       "uncover", ABSENT, 0,      TIME_SECONDS},
    {"cover",         "cq_cover",         "cover",   ABSENT, 1,      TIME_SECONDS},
    {"uncover",       "cq_uncover",       "uncover", ABSENT, 1,      TIME_SECONDS},
    {"emit",          "cq_emit",          "emit",    ABSENT, OPTION, TIME_SECONDS},
    {"glow",          "cq_glow",          "glow",    ABSENT, OPTION, TIME_SECONDS},
    {NULL,            "cq_paint",         "paint",   ABSENT, OPTION, TIME_SECONDS},
    {NULL,            "cq_tween",         "tween",   ABSENT, 2,      TIME_SECONDS},
    {NULL,            "cq_tween_rgba",    "tween",   ABSENT, 2,      TIME_SECONDS},
    {NULL,            "cq_tween_xy",      "tween",   ABSENT, 3,      TIME_SECONDS},
    {NULL,            "cq_tween_n",       "tween",   ABSENT, 3,      TIME_SECONDS},
    {NULL,            "cq_tween_call",    "tween",   ABSENT, 4,      TIME_SECONDS},
};
/* clang-format on */

enum { SHAPES = sizeof shapes / sizeof *shapes };

static bool makes_kind(const call_shape *shape, const char *kind, bool in_script)
{
    if (!(in_script ? shape->command : shape->builder))
        return false;
    return strcmp(shape->kind, kind) == 0 || (in_script && strcmp(shape->command, kind) == 0);
}

bool kind_has_duration(const char *kind, bool in_script)
{
    for (const call_shape *shape = shapes; shape < shapes + SHAPES; shape++)
        if (shape->meaning && makes_kind(shape, kind, in_script))
            return true;
    return false;
}

static bool reads_as(const char *text, text_span span, const char *word)
{
    size_t length = span.end - span.start;
    return strlen(word) == length && strncmp(text + span.start, word, length) == 0;
}

/* One call of a line, and the shape that its name gives it. */
typedef struct {
    const char *text;
    const source_call *call;
    const call_shape *shape;
} shaped_call;

/* Of two options with one name, the later wins. NULL if there is none. */
static const call_argument *find_argument(const shaped_call *in, int index, const char *option)
{
    const call_argument *found = NULL, *arguments = in->call->arguments;
    int place = 0;
    for (const call_argument *each = arguments; each < arguments + in->call->count; each++)
        if (each->option.end ? index == OPTION && reads_as(in->text, each->option, option)
                             : place++ == index)
            found = each;
    return found;
}

static bool number_of(const shaped_call *in, number_role role, call_number *number)
{
    static const char *const names[] = {"x", "y", "seconds"};
    const call_shape *shape = in->shape;
    int index = role == NUMBER_TIME ? shape->time : shape->x + (role == NUMBER_Y && shape->x >= 0);
    const call_argument *argument = find_argument(in, index, names[role]);
    bool is_speed = role == NUMBER_TIME && shape->meaning == TIME_SPEED;
    *number = (call_number){is_speed ? "speed" : names[role], shape->meaning,
                            argument ? argument->value : (text_span){in->call->end, in->call->end},
                            .is_left_out = !argument};
    number->is_literal = argument && number_read(in->text, number->span, &number->value);
    return argument || (index == OPTION && role != NUMBER_TIME);
}

/* False if a number that is written out differs from what the task was given. */
static bool may_be(const shaped_call *in, const inspector_call *call, double length, bool by_time)
{
    const double given[] = {call->x, call->y, length};
    for (number_role role = by_time ? NUMBER_TIME : NUMBER_X;
         role <= (by_time ? NUMBER_TIME : NUMBER_Y); role++) {
        call_number number;
        bool is_known = number_of(in, role, &number) && (number.is_literal || number.is_left_out);
        bool compares = !by_time || (number.meaning == TIME_SECONDS && length > 0);
        if (is_known && compares && fabs(number.value - given[role]) > 0.011)
            return false;
    }
    return true;
}

/* Keeps the calls that make that kind of task, and returns how many they are. */
static size_t keep_kind(const char *text, bool in_script, const char *kind,
                        const source_call *calls, size_t count, shaped_call *kept)
{
    size_t found = 0;
    for (const source_call *call = calls; call < calls + count; call++)
        for (const call_shape *shape = shapes; shape < shapes + SHAPES; shape++)
            if (makes_kind(shape, kind, in_script) &&
                reads_as(text, call->name, in_script ? shape->command : shape->builder))
                kept[found++] = (shaped_call){text, call, shape};
    return found;
}

const char *call_find_number(const char *text, bool in_script, const inspector_call *call,
                             double length, number_role role, call_number *number)
{
    size_t line = 0;
    for (int i = 1; i < call->line && text[line]; i++)
        line = line_after(text, line);

    /* For a call that spans lines, gcc gives a task the first of them, and clang the last. */
    source_call calls[MOST_CALLS_A_LINE];
    shaped_call kept[MOST_CALLS_A_LINE];
    size_t count = 0;
    for (int by_end = 0; !count && by_end <= !in_script; by_end++) {
        count = in_script ? yarn_commands_on_line(text, line, calls)
                          : c_calls_on_line(text, line, by_end, calls);
        count = keep_kind(text, in_script, call->kind, calls, count, kept);
    }
    if (!count)
        return in_script ? "the command is not written out on this line"
                         : "the call is not written out on this line";

    const shaped_call *chosen = NULL;
    for (const shaped_call *each = kept; each < kept + count; each++) {
        if (count > 1 && !may_be(each, call, length, role == NUMBER_TIME))
            continue;
        if (chosen)
            return "this line has two calls that are alike: give each a line of its own";
        chosen = each;
    }
    if (!chosen)
        return "this line has several calls: give each a line of its own";
    return number_of(chosen, role, number) ? NULL : "this line has no such number to change";
}
