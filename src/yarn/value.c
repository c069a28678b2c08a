/* Values to text and back. The C library never sees a decimal point, which depends on the locale.
 */
#include "value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9, MOST_READ_DIGITS = 120, LARGE_EXPONENT = 10000000 };

const char *cq_yarn_type_name(cq_yarn_type type)
{
    static const char *const names[] = {"number", "string", "bool", "any"};
    return names[type];
}

bool cq_yarn_same_in_any_case(const char *a, const char *b)
{
    while (*a && lower_case(*a) == lower_case(*b))
        a++, b++;
    return !*a && !*b;
}

bool cq_yarn_values_equal(cq_yarn_value a, cq_yarn_value b)
{
    if (a.type != b.type)
        return false;
    return a.type == CQ_YARN_NUMBER ? a.number == b.number
           : a.type == CQ_YARN_BOOL ? a.truth == b.truth
                                    : strcmp(a.string, b.string) == 0;
}

/* ---- Reading ---- */

static const char *read_exponent(const char *text, long long *power)
{
    if (lower_case(*text) != 'e')
        return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at))
        return text;
    long long size = 0;
    for (; is_digit(*at); at++)
        size = size < LARGE_EXPONENT ? size * 10 + (*at - '0') : size;
    *power += text[1] == '-' ? -size : size;
    return at;
}

const char *cq_yarn_read_number(const char *text, bool exponent, float *number)
{
    char digits[MOST_READ_DIGITS + CQ_YARN_NUMBER_SIZE] = "0";
    size_t count = 1;
    long long power = 0;
    uint32_t whole = 0;
    bool after_point = false;
    const char *at = text;
    for (; is_digit(*at) || (*at == '.' && !after_point && is_digit(at[1])); at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        power -= after_point;
        whole = whole * 10 + (uint32_t)(*at - '0');
        if (count == MOST_READ_DIGITS)
            power++;
        else if (count > 1 || *at != '0')
            digits[count++] = *at;
    }
    if (exponent && at > text)
        at = read_exponent(at, &power);
    if (power == 0 && count <= MOST_DIGITS) {
        *number = (float)whole;
    } else {
        snprintf(digits + count, sizeof digits - count, "e%lld", power);
        *number = strtof(digits, NULL);
    }
    return at;
}

static bool parse_number(const char *text, float *number)
{
    text = skip_blanks(text);
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (strcmp(text, "Infinity") == 0) {
        *number = INFINITY;
    } else if (strcmp(text, "NaN") == 0) {
        *number = NAN;
    } else {
        const char *end = cq_yarn_read_number(text, true, number);
        if (end == text || *skip_blanks(end))
            return false;
    }
    *number = negative ? -*number : *number;
    return true;
}

bool cq_yarn_value_parse(const char *text, cq_yarn_type type, cq_yarn_value *value)
{
    float number;
    if (type == CQ_YARN_NUMBER && parse_number(text, &number))
        *value = number_value(number);
    else if (type == CQ_YARN_BOOL && cq_yarn_same_in_any_case(text, "true"))
        *value = bool_value(true);
    else if (type == CQ_YARN_BOOL && cq_yarn_same_in_any_case(text, "false"))
        *value = bool_value(false);
    else if (type == CQ_YARN_STRING || type == CQ_YARN_ANY)
        *value = string_value(text);
    else
        return false;
    return true;
}

/* ---- Writing ---- */

int cq_yarn_shortest_digits(float number, char digits[CQ_YARN_NUMBER_SIZE])
{
    number = fabsf(number);
    for (int count = 1;; count++) {
        char printed[2 * CQ_YARN_NUMBER_SIZE];
        snprintf(printed, sizeof printed, "%.*e", count - 1, (double)number);
        const char *mark = strrchr(printed, 'e');
        int before_point = (int)strtol(mark + 1, NULL, 10) + 1;
        digits[0] = printed[0];
        memcpy(digits + 1, mark - (count - 1), (size_t)count - 1);
        digits[count] = '\0';
        snprintf(printed, sizeof printed, "%se%d", digits, before_point - count);
        if (count == MOST_DIGITS || strtof(printed, NULL) == number)
            return before_point;
    }
}

static void write_number(float number, char text[CQ_YARN_NUMBER_SIZE])
{
    const char *sign = signbit(number) ? "-" : "";
    if (fabsf(number) < 1e7F && number == truncf(number)) {
        snprintf(text, CQ_YARN_NUMBER_SIZE, "%s%ld", sign, (long)fabsf(number));
        return;
    }
    char digits[CQ_YARN_NUMBER_SIZE];
    int point = cq_yarn_shortest_digits(number, digits), count = (int)strlen(digits);
    if (point > MOST_DIGITS || point < -3)
        snprintf(text, CQ_YARN_NUMBER_SIZE, "%s%c%s%.8sE%+03d", sign, digits[0],
                 count > 1 ? "." : "", digits + 1, point - 1);
    else if (point <= 0)
        snprintf(text, CQ_YARN_NUMBER_SIZE, "%s0.%.*s%.9s", sign, -point, "000", digits);
    else if (point >= count)
        snprintf(text, CQ_YARN_NUMBER_SIZE, "%s%.9s%.*s", sign, digits, point - count, "00000000");
    else
        snprintf(text, CQ_YARN_NUMBER_SIZE, "%s%.*s.%.9s", sign, point, digits, digits + point);
}

const char *cq_yarn_value_text(cq_yarn_value value, char digits[CQ_YARN_NUMBER_SIZE])
{
    if (value.type == CQ_YARN_BOOL)
        return value.truth ? "True" : "False";
    if (value.type != CQ_YARN_NUMBER)
        return value.string;
    if (isnan(value.number))
        return "NaN";
    if (isinf(value.number))
        return value.number < 0 ? "-Infinity" : "Infinity";
    write_number(value.number, digits);
    return digits;
}
