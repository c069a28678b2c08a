/* Where a line of graphemes breaks. */
#include "text.h"

#include <string.h>

static bool is(const cq_cell *cell, char character)
{
    return cell->text[0] == character && !cell->text[1];
}

static bool is_among(const cq_cell *cell, const char *set)
{
    return strstr(set, cell->text) != NULL;
}

/* Chinese and Japanese have no spaces: they break anywhere that leaves punctuation attached. */
static bool may_break_between(const cq_cell *before, const cq_cell *after)
{
    if (is(before, ' ') || is(after, ' '))
        return true;
    if (is_among(after, ",.!?:;)]}'\"-—’”…、。，．！？：；）」』】〉》ー々っゃゅょッャュョ") ||
        is_among(before, "([{'\"‘“（「『【〈《"))
        return false;
    return before->width == 2 || after->width == 2 || is_among(before, "—");
}

static bool may_break_before(const cq_cell *graphemes, size_t at)
{
    /* After a hyphen inside a word, but not after the sign of "-5" or "--flag". */
    if (at >= 2 && is(&graphemes[at - 1], '-') && !is_among(&graphemes[at - 2], " -") &&
        !is(&graphemes[at], '-'))
        return true;
    return may_break_between(&graphemes[at - 1], &graphemes[at]);
}

static size_t without_trailing_spaces(const cq_cell *graphemes, size_t count)
{
    while (count && is(&graphemes[count - 1], ' '))
        count--;
    return count;
}

size_t cq_text_wrap(const cq_cell *graphemes, size_t count, int columns, size_t *next)
{
    size_t fit = 0;
    for (; fit < count && !is(&graphemes[fit], '\n'); fit++) {
        columns -= graphemes[fit].width;
        if (columns < 0 && fit > 0)
            break;
    }
    if (fit == count || is(&graphemes[fit], '\n')) {
        *next = fit < count ? fit + 1 : count;
        return fit;
    }

    size_t end = fit;
    while (end > 0 && !may_break_before(graphemes, end))
        end--;
    if (!without_trailing_spaces(graphemes, end))
        end = fit; /* a word longer than the line */
    *next = end;
    while (*next < count && is(&graphemes[*next], ' '))
        ++*next;
    if (*next < count && is(&graphemes[*next], '\n'))
        ++*next;
    return without_trailing_spaces(graphemes, end);
}
