/* Yarn's format(): the patterns of .NET's String.Format, in its invariant culture. */
#include "memory.h"
#include "value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLACES = 99, MOST_WIDTH = 9999, NUMBER_ROOM = 256 };

typedef struct {
    int whole_digits;              /* at least */
    int least_places, most_places; /* after the point */
    bool has_groups, is_percent;
    const char *prefix, *suffix;
    size_t prefix_length, suffix_length;
} layout;

static int read_count(const char **at, int most)
{
    int count = 0;
    for (; is_digit(**at); ++*at)
        count = count > most ? count : count * 10 + (**at - '0');
    return count;
}

static void append_copies(cq_yarn_buffer *out, char letter, int count)
{
    for (; count > 0; count--)
        cq_yarn_append(out, &letter, 1);
}

/* F2, N0, P1 or D3. */
static bool read_standard(const char *at, const char *end, layout *plan)
{
    int kind = lower_case(*at++);
    bool has_count = at < end;
    int count = read_count(&at, MOST_PLACES);
    if (at != end || count > MOST_PLACES || !strchr("fnpd", kind))
        return false;
    int places = kind == 'd' ? 0 : has_count ? count : 2;
    *plan = (layout){.whole_digits = kind == 'd' && count ? count : 1,
                     .least_places = places,
                     .most_places = places,
                     .has_groups = kind == 'n' || kind == 'p',
                     .is_percent = kind == 'p',
                     .prefix = "",
                     .suffix = " %",
                     .suffix_length = kind == 'p' ? 2 : 0};
    return true;
}

/* 000, 0.0#, #,##0 or 0%, with any text before and after. */
static bool read_custom(const char *at, const char *end, layout *plan)
{
    *plan = (layout){.prefix = at, .prefix_length = strcspn(at, "0#.}")};
    plan->is_percent = memchr(at, '%', (size_t)(end - at)) != NULL;
    bool after_point = false, has_digits = false;
    for (at += plan->prefix_length; at < end && strchr("0#,.", *at); at++) {
        if (*at == '.')
            after_point = true;
        else if (*at == ',')
            plan->has_groups = true;
        else if (!after_point)
            plan->whole_digits += *at == '0' || plan->whole_digits;
        else if (plan->most_places++, *at == '0')
            plan->least_places = plan->most_places;
        has_digits |= *at == '0' || *at == '#';
    }
    plan->suffix = at;
    plan->suffix_length = (size_t)(end - at);
    return has_digits && plan->most_places <= MOST_PLACES && plan->whole_digits <= MOST_PLACES;
}

static void append_number(cq_yarn_buffer *out, double number, const layout *plan)
{
    /* Halves round away from zero, and what is left prints with no point for a locale to change. */
    double scaled = fabs(number) * (plan->is_percent ? 100 : 1);
    for (int i = 0; i < plan->most_places; i++)
        scaled *= 10;
    char digits[NUMBER_ROOM];
    int places = plan->most_places;
    int count =
        snprintf(digits, sizeof digits, "%0*.0f", plan->whole_digits + places, round(scaled));
    int whole = count - places;
    while (places > plan->least_places && digits[whole + places - 1] == '0')
        places--;

    append_copies(out, '-', number < 0);
    cq_yarn_append(out, plan->prefix, plan->prefix_length);
    for (int i = 0; i < whole; i++) {
        append_copies(out, ',', plan->has_groups && i > 0 && (whole - i) % 3 == 0);
        cq_yarn_append(out, digits + i, 1);
    }
    append_copies(out, '.', places > 0);
    cq_yarn_append(out, digits + whole, (size_t)places);
    cq_yarn_append(out, plan->suffix, plan->suffix_length);
}

static void pad(cq_yarn_buffer *out, size_t start, int width, bool on_the_right)
{
    size_t length = out->length - start;
    for (size_t i = start; i < out->length && width > 0; i++)
        width -= (out->bytes[i] & 0xC0) != 0x80;
    append_copies(out, ' ', width);
    if (width > 0 && !on_the_right && !out->failed) {
        memmove(out->bytes + start + width, out->bytes + start, length);
        memset(out->bytes + start, ' ', (size_t)width);
    }
}

/* {0}, {0,-8}, {0:F2} or {0,8:F2}. Returns where it ends, or NULL. */
static const char *append_item(cq_yarn_buffer *out, const char *at, cq_yarn_value value)
{
    const char *end = strchr(at, '}');
    if (!end || !starts_with(at, "{0"))
        return NULL;
    at += 2;
    int width = 0;
    bool on_the_right = false;
    if (*at == ',') {
        at = skip_blanks(at + 1);
        on_the_right = *at == '-';
        at += on_the_right;
        width = read_count(&at, MOST_WIDTH);
    }
    if (width > MOST_WIDTH || (at != end && *at++ != ':'))
        return NULL;

    size_t start = out->length;
    char digits[CQ_YARN_NUMBER_SIZE];
    layout plan;
    if (at == end || value.type != CQ_YARN_NUMBER || !isfinite(value.number))
        cq_yarn_append_text(out, cq_yarn_value_text(value, digits));
    else if (is_ascii_letter(*at) && (at + 1 == end || is_digit(at[1]))
                 ? read_standard(at, end, &plan)
                 : read_custom(at, end, &plan))
        append_number(out, value.number, &plan);
    else
        return NULL;
    pad(out, start, width, on_the_right);
    return end + 1;
}

bool cq_yarn_format(cq_yarn_buffer *out, const char *pattern, cq_yarn_value value)
{
    while (pattern && *pattern && out->length <= CQ_YARN_MOST_TEXT_BYTES) {
        bool is_brace = *pattern == '{' || *pattern == '}';
        if (is_brace && pattern[1] != *pattern) {
            pattern = append_item(out, pattern, value);
        } else {
            cq_yarn_append(out, pattern, 1);
            pattern += is_brace ? 2 : 1;
        }
    }
    return pattern != NULL;
}
