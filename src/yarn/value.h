/* Values, and the kinds of character, with no regard to the locale. */
#ifndef CUELINE_YARN_VALUE_H
#define CUELINE_YARN_VALUE_H

#include "yarn.h"

static inline cq_yarn_value number_value(float number)
{
    return (cq_yarn_value){.type = CQ_YARN_NUMBER, .number = number};
}

static inline cq_yarn_value string_value(const char *string)
{
    return (cq_yarn_value){.type = CQ_YARN_STRING, .string = string};
}

static inline cq_yarn_value bool_value(bool truth)
{
    return (cq_yarn_value){.type = CQ_YARN_BOOL, .truth = truth};
}

static inline cq_yarn_value zero_value(cq_yarn_type type)
{
    return type == CQ_YARN_NUMBER ? number_value(0)
           : type == CQ_YARN_BOOL ? bool_value(false)
                                  : string_value("");
}

static inline bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static inline bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool is_ascii_letter(char letter)
{
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

/* Where the text from `start` to `end` ends without its last blanks. */
static inline const char *trim_end(const char *start, const char *end)
{
    while (end > start && is_blank(end[-1]))
        end--;
    return end;
}

static inline bool starts_with(const char *text, const char *start)
{
    while (*start && *start == *text)
        start++, text++;
    return !*start;
}

bool cq_yarn_same_in_any_case(const char *a, const char *b);
bool cq_yarn_values_equal(cq_yarn_value a, cq_yarn_value b);

/* Reads digits with perhaps a point, and with `exponent` perhaps E+09. Returns where they end. */
const char *cq_yarn_read_number(const char *text, bool exponent, float *number);

/* The fewest digits that read back as a finite number, without its sign. Returns how many of them
 * stand before the point: 0.05 is "5" and -1. */
int cq_yarn_shortest_digits(float number, char digits[CQ_YARN_NUMBER_SIZE]);

/* .NET's String.Format for one value. Returns false if the pattern is not one that it knows. */
struct cq_yarn_buffer;
bool cq_yarn_format(struct cq_yarn_buffer *out, const char *pattern, cq_yarn_value value);

#endif
