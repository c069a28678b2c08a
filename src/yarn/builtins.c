/* Yarn's built-in functions. Each result arrives as its type's zero. */
#include "story.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ROUNDED_PLACES = 15 };

/* ---- Arithmetic ---- */

/* Whole numbers are integers in the reference, so none is -0. */
static float whole(float number)
{
    return number + 0.0F;
}

static float nearest(float number)
{
    return whole(rintf(number));
}

static float below(float number)
{
    return whole(floorf(number));
}

static float above(float number)
{
    return whole(ceilf(number));
}

static float next_above(float number)
{
    return floorf(number) + 1;
}

static float next_below(float number)
{
    return ceilf(number) - 1;
}

static float whole_part(float number)
{
    return whole(truncf(number));
}

static float fraction_part(float number)
{
    return number - truncf(number);
}

static bool call_min(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    (void)run;
    result->number = arguments[arguments[1].number < arguments[0].number].number;
    return true;
}

static bool call_max(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    (void)run;
    result->number = arguments[arguments[1].number > arguments[0].number].number;
    return true;
}

static bool call_round_places(cq_yarn_run *run, const cq_yarn_value *arguments,
                              cq_yarn_value *result)
{
    float places = rintf(arguments[1].number);
    if (!(places >= 0 && places <= MOST_ROUNDED_PLACES)) {
        *result = arguments[0];
        cq_yarn_problem(run, "round_places takes 0 to %d places", MOST_ROUNDED_PLACES);
        return true;
    }
    double scale = 1;
    for (int i = 0; i < (int)places; i++)
        scale *= 10;
    result->number = (float)(rint(arguments[0].number * scale) / scale);
    return true;
}

/* ---- Chance ---- */

static float draw_fraction(const cq_yarn_story *story)
{
    double fraction = story->host.fraction ? story->host.fraction(story->host.data) : 0;
    return fminf((float)fraction, nextafterf(1, 0)); /* a double just under 1 would round to 1 */
}

static float draw_from(const cq_yarn_run *run, const char *name, float first, double count)
{
    if (count >= 1 && count <= UINT32_MAX)
        return (float)(first + (double)pick_one_of(run->story, (uint32_t)count));
    cq_yarn_problem(run, "%s has %s to pick from", name, count > 1 ? "too much" : "nothing");
    return first;
}

static bool call_random(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    (void)arguments;
    result->number = draw_fraction(run->story);
    return true;
}

static bool call_random_range(cq_yarn_run *run, const cq_yarn_value *arguments,
                              cq_yarn_value *result)
{
    float least = arguments[0].number, most = arguments[1].number;
    result->number =
        draw_from(run, "random_range", least, (double)truncf(most) - truncf(least) + 1);
    return true;
}

static bool call_random_range_float(cq_yarn_run *run, const cq_yarn_value *arguments,
                                    cq_yarn_value *result)
{
    float least = arguments[0].number, most = arguments[1].number;
    result->number = least + (most - least) * draw_fraction(run->story);
    return true;
}

static bool call_dice(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    result->number = draw_from(run, "dice", 1, rintf(arguments[0].number));
    return true;
}

/* ---- Conversions ---- */

static bool call_string(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    char digits[CQ_YARN_NUMBER_SIZE];
    return cq_yarn_make_string(run, cq_yarn_value_text(arguments[0], digits), "", result);
}

/* To a number or a bool, whichever `result` is. */
static bool call_convert(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    cq_yarn_value given = arguments[0];
    if (given.type == result->type)
        *result = given;
    else if (given.type == CQ_YARN_BOOL)
        result->number = given.truth;
    else if (given.type == CQ_YARN_NUMBER)
        result->truth = given.number != 0;
    else if (!cq_yarn_value_parse(given.string, result->type, result))
        cq_yarn_problem(run, "\"%.60s\" is not a %s", given.string,
                        cq_yarn_type_name(result->type));
    return true;
}

static bool call_format(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    cq_yarn_value value = arguments[1];
    const char *pattern = arguments[0].string;
    cq_yarn_buffer out = {0};
    bool is_known = cq_yarn_format(&out, pattern, value);
    if (!is_known)
        cq_yarn_problem(run, "format does not know the pattern \"%.60s\"", pattern);
    char digits[CQ_YARN_NUMBER_SIZE];
    const char *text = is_known ? cq_yarn_buffer_text(&out) : cq_yarn_value_text(value, digits);
    bool is_done = out.failed ? cq_yarn_fault(run, "out of memory")
                              : cq_yarn_make_string(run, text, "", result);
    free(out.bytes);
    return is_done;
}

/* ---- Nodes ---- */

static const cq_yarn_node *node_named(const cq_yarn_run *run, const char *name)
{
    uint32_t index = cq_yarn_find_node(run->story->program, name);
    return index == CQ_YARN_NONE ? NULL : &run->story->program->nodes.items[index];
}

/* As a number or a bool, whichever `result` is. */
static bool call_visits(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result)
{
    const cq_yarn_node *node = node_named(run, arguments[0].string);
    uint32_t count = node ? cq_yarn_get_record(run->story, node->visits) : 0;
    *result = result->type == CQ_YARN_BOOL ? bool_value(count > 0) : number_value((float)count);
    return true;
}

static bool call_has_any_content(cq_yarn_run *run, const cq_yarn_value *arguments,
                                 cq_yarn_value *result)
{
    const cq_yarn_node *node = node_named(run, arguments[0].string);
    if (!node || node->group != CQ_YARN_NONE || node->next_member == CQ_YARN_NONE) {
        result->truth = node != NULL;
        return true;
    }
    while (!result->truth && node->next_member != CQ_YARN_NONE) {
        node = &run->story->program->nodes.items[node->next_member];
        if (!cq_yarn_test_member(run, node, &result->truth))
            return false;
    }
    return true;
}

const cq_yarn_builtin *cq_yarn_builtins(size_t *count)
{
#define NUMBER CQ_YARN_NUMBER
#define STRING CQ_YARN_STRING
    static const cq_yarn_builtin builtins[] = {
        {"round", NUMBER, 1, {NUMBER}, NULL, nearest},
        {"floor", NUMBER, 1, {NUMBER}, NULL, below},
        {"ceil", NUMBER, 1, {NUMBER}, NULL, above},
        {"inc", NUMBER, 1, {NUMBER}, NULL, next_above},
        {"dec", NUMBER, 1, {NUMBER}, NULL, next_below},
        {"int", NUMBER, 1, {NUMBER}, NULL, whole_part},
        {"decimal", NUMBER, 1, {NUMBER}, NULL, fraction_part},
        {"min", NUMBER, 2, {NUMBER, NUMBER}, call_min, NULL},
        {"max", NUMBER, 2, {NUMBER, NUMBER}, call_max, NULL},
        {"round_places", NUMBER, 2, {NUMBER, NUMBER}, call_round_places, NULL},
        {"random", NUMBER, 0, {0}, call_random, NULL},
        {"random_range", NUMBER, 2, {NUMBER, NUMBER}, call_random_range, NULL},
        {"random_range_float", NUMBER, 2, {NUMBER, NUMBER}, call_random_range_float, NULL},
        {"dice", NUMBER, 1, {NUMBER}, call_dice, NULL},
        {"string", STRING, 1, {CQ_YARN_ANY}, call_string, NULL},
        {"format_invariant", STRING, 1, {NUMBER}, call_string, NULL},
        {"number", NUMBER, 1, {CQ_YARN_ANY}, call_convert, NULL},
        {"bool", CQ_YARN_BOOL, 1, {CQ_YARN_ANY}, call_convert, NULL},
        {"format", STRING, 2, {STRING, CQ_YARN_ANY}, call_format, NULL},
        {"visited", CQ_YARN_BOOL, 1, {STRING}, call_visits, NULL},
        {"visited_count", NUMBER, 1, {STRING}, call_visits, NULL},
        {"has_any_content", CQ_YARN_BOOL, 1, {STRING}, call_has_any_content, NULL},
    };
    *count = COUNT_OF(builtins);
    return builtins;
}
