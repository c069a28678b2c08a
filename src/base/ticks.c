/* Ticks and decimal numbers as text, whatever the locale. */
#include "ticks.h"

#include "system.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

number_text thousandths_text(int64_t thousandths)
{
    number_text number;
    int end = snprintf(number.text, sizeof number.text, "%" PRId64 ".%03d", thousandths / 1000,
                       (int)(thousandths % 1000));
    while (number.text[end - 1] == '0')
        end--;
    number.text[end - (number.text[end - 1] == '.')] = '\0';
    return number;
}

number_text ticks_text(int64_t ticks)
{
    return thousandths_text((ticks * 1000 + TICKS_A_SECOND / 2) / TICKS_A_SECOND);
}

static bool parse_first(const char *text, size_t length, int parts, int64_t *count)
{
    if (strspn(text, "0123456789.") == 0 || strspn(text, "0123456789.eE+-") != length)
        return false;
    char *end;
    double value = system_strtod(text, &end);
    if (end != text + length || value > MOST_SECONDS)
        return false;
    *count = llround(value * parts);
    return true;
}

bool decimal_parse(const char *text, int parts, int64_t *count)
{
    return parse_first(text, strlen(text), parts, count);
}

bool ticks_parse(const char *text, int64_t *ticks)
{
    size_t length = strlen(text);
    bool has_unit = length > 0 && (text[length - 1] == 's' || text[length - 1] == 'S');
    return parse_first(text, length - has_unit, TICKS_A_SECOND, ticks);
}

bool whole_parse(const char *text, uint64_t most, uint64_t *number)
{
    *number = 0;
    for (const char *at = text; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || digit > most || *number > (most - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return *text != '\0';
}
