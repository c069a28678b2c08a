/* Reads a number in source text, and writes the one that is to replace it. No locale has a say. */
#include "calls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MILLION = 1000000, LONGEST_EXPRESSION = 300, MOST_DIGITS = 24 };

typedef struct {
    char text[32];
} numeral;

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool number_read(const char *text, text_span span, double *value)
{
    const char *at = text + span.start, *end = text + span.end;
    double sign = *at == '-' ? -1 : 1, digits = 0, scale = 1;
    at += *at == '-' || *at == '+';
    if (at >= end || end - at > MOST_DIGITS || !is_digit(at[*at == '.']))
        return false;
    for (; is_digit(*at); at++)
        digits = digits * 10 + (*at - '0');
    if (*at == '.')
        for (at++; is_digit(*at); at++, scale *= 10)
            digits = digits * 10 + (*at - '0');
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        char *after;
        scale /= pow(10, (double)strtol(at + 1, &after, 10));
        at = after;
    }
    *value = sign * digits / scale;
    return at + (at < end && *at == 'f') == end && fabs(*value) <= 1e9;
}

static numeral numeral_of(double value)
{
    numeral made;
    long long millionths = llround(fabs(value) * MILLION);
    int length =
        snprintf(made.text, sizeof made.text, "%s%lld.%06lld", value < 0 && millionths ? "-" : "",
                 millionths / MILLION, millionths % MILLION);
    while (made.text[length - 1] == '0')
        length--;
    made.text[length - (made.text[length - 1] == '.')] = '\0';
    return made;
}

/* To two digits, or to a whole number if that is finer. */
static double rounded(double value)
{
    double unit = fmin(fmax(pow(10, floor(log10(value)) - 1), 0.001), 1);
    return fmax(round(value / unit), 1) * unit;
}

static double new_time(const call_number *number, const inspector_change *change)
{
    double step = change->step;
    if (number->meaning == TIME_SECONDS)
        return fmax(round((number->value + change->seconds) / step), 1) * step;
    double ratio = fmax(change->length + change->seconds, step) / change->length;
    return rounded(number->meaning == TIME_SPEED ? number->value / ratio : number->value * ratio);
}

/* GATE - 4 becomes GATE - 1, and GATE becomes GATE + 3. */
static void add_to_expression(const char *text, text_span span, double amount, text_edit *edit)
{
    size_t loose = span.start + strcspn(text + span.start, "?<>=&|^"), end = span.end;
    while (loose < end && text[loose] == '>' && text[loose - 1] == '-')
        loose += 1 + strcspn(text + loose + 1, "?<>=&|^");
    bool needs_brackets = loose < end;

    size_t last = end;
    while (last > span.start && text[last - 1] != ' ')
        last--;
    double term;
    if (!needs_brackets && last > span.start + 3 && text[last - 3] == ' ' &&
        strchr("+-", text[last - 2]) && !strchr("*/%+-", text[last - 4]) &&
        number_read(text, (text_span){last, end}, &term)) {
        amount += text[last - 2] == '-' ? -term : term;
        end = last - 3;
    }
    numeral size = numeral_of(fabs(amount));
    bool is_zero = strcmp(size.text, "0") == 0;
    snprintf(edit->text, sizeof edit->text, "%s%.*s%s%s%s", needs_brackets ? "(" : "",
             (int)(end - span.start), text + span.start, needs_brackets ? ")" : "",
             is_zero      ? ""
             : amount < 0 ? " - "
                          : " + ",
             is_zero ? "" : size.text);
}

const char *number_change(const char *text, bool in_script, const call_number *number,
                          number_role role, const inspector_change *change, text_edit *edit)
{
    double amount = role == NUMBER_X ? change->x : role == NUMBER_Y ? change->y : change->seconds;
    bool is_added = role != NUMBER_TIME || number->meaning == TIME_SECONDS;
    text_span span = number->span;
    *edit = (text_edit){.span = span};
    if (amount == 0)
        return NULL;
    if (!is_added && change->length <= 0)
        return "can be changed once the task has started";
    if (!number->is_literal && !number->is_left_out) {
        if (in_script || !is_added || span.end - span.start > LONGEST_EXPRESSION ||
            line_end(text, span.start) < span.end)
            return "is an expression, so it stays";
        if (role == NUMBER_TIME)
            amount = round(fmax(amount, change->step - fmax(change->length, change->step)) /
                           change->step) *
                     change->step;
        add_to_expression(text, span, amount, edit);
        return NULL;
    }

    numeral before = numeral_of(number->value);
    numeral after =
        numeral_of(role == NUMBER_TIME ? new_time(number, change) : number->value + amount);
    snprintf(edit->before, sizeof edit->before, "%s", before.text);
    snprintf(edit->after, sizeof edit->after, "%s", after.text);
    bool is_float = number->is_literal && text[span.end - 1] == 'f' && strchr(after.text, '.');
    if (number->is_left_out)
        snprintf(edit->text, sizeof edit->text, in_script ? " %s=%s" : ", .%s = %s", number->name,
                 after.text);
    else if (strcmp(before.text, after.text) != 0)
        snprintf(edit->text, sizeof edit->text, "%s%s", after.text, is_float ? "f" : "");
    return NULL;
}
