/* Picks where a line of cells ends, among the places that Unicode allows. */
#include "text.h"

#include "line_break.h"
#include "unicode.h"

#include <string.h>

/* The search for a place is repeated with each of these in turn. */
typedef enum { USUAL_PLACES, ALLOWED_PLACES, ANY_SPACE, STANDARDS } standard;

bool cq_is_soft_hyphen(const cq_cell *cell)
{
    return !cell->width && strcmp(cell->text, "\u00AD") == 0;
}

static bool is_among(const cq_cell *cell, const char *set)
{
    return strstr(set, cell->text) != NULL;
}

bool cq_is_wrap_hint(const cq_cell *cell)
{
    return !cell->width && cell->text[0] && is_among(cell, "\u00AD\u200B\u2060\uFEFF");
}

static cq_line_class class_of(const cq_cell *cell)
{
    return cq_character_of(cq_cell_first(cell)).line;
}

/* These vanish at a break, and so need no room on the line. */
static bool is_blank(const cq_cell *cell)
{
    return cq_cell_is(cell, ' ') || (cell->width != 1 && is_among(cell, "\u3000\u200B"));
}

static size_t past_blanks(const cq_cell *cells, size_t count, size_t at)
{
    while (at < count && is_blank(&cells[at]))
        at++;
    return at;
}

static size_t before_blanks(const cq_cell *cells, size_t at)
{
    while (at && is_blank(&cells[at - 1]))
        at--;
    return at;
}

/* ---- Places that are allowed, but not usual ---- */

/* Latin, Greek and Cyrillic, with the punctuation, symbols and emoji that are used among them. */
static bool is_western(const cq_cell *cell)
{
    int first = cq_cell_first(cell);
    return first < 0x530 || (first >= 0x1D00 && first < 0x2E80) ||
           (first >= 0xFB00 && first < 0xFB07) || (first >= 0x1D400 && first < 0x20000);
}

static bool is_word_part(const cq_cell *cell)
{
    return class_of(cell) == CQ_LINE_AL || class_of(cell) == CQ_LINE_NU;
}

/* Unicode counts the wide digits of "３．１４" as ideographs. */
static bool parts_wide_number(const cq_cell *cells, size_t at)
{
    static const char digits[] = "０１２３４５６７８９";
    size_t back = at >= 2 && is_among(&cells[at - 1], "．，") ? 2 : 1;
    return cells[at].width == 2 && is_among(&cells[at], digits) &&
           is_among(&cells[at - back], digits);
}

/* French sets a space inside its quotation marks: « oui ». German turns them round: »ja«. */
static bool parts_french_quote(const cq_cell *cells, size_t count, size_t at)
{
    size_t end = before_blanks(cells, at);
    if (end && cells[end - 1].text[1] && is_among(&cells[end - 1], "«‹"))
        return end == 1 || is_among(&cells[end - 2], " ([—’'");
    return cells[at].text[1] && is_among(&cells[at], "»›") &&
           (at + 1 == count || !is_word_part(&cells[at + 1]));
}

/* Unicode also allows "and/|or", "wait…|no" and "no|—". Western text does not break there while it
 * has a better place, and stored screens and takes depend on that. */
static bool is_usual(const cq_cell *cells, size_t count, size_t at)
{
    const cq_cell *before = &cells[at - 1], *after = &cells[at];
    if (cq_cell_is(before, ' '))
        return !parts_french_quote(cells, count, at);
    if (!before->width || !is_western(before) || !is_western(after))
        return !parts_wide_number(cells, at);
    /* After a hyphen inside a word, but not after those of "--flag". */
    if (cq_cell_is(before, '-') && at >= 2 && !is_among(&cells[at - 2], " -"))
        return true;
    return !is_among(after, "—") &&
           (before->width == 2 || after->width == 2 || is_among(before, "—"));
}

/* ---- The search ---- */

static bool is_ascii_letter(const cq_cell *cell)
{
    return (unsigned)((cell->text[0] | 0x20) - 'a') < 26 && !cell->text[1];
}

/* As in: a "cat" (mine). Unicode 15.0 forbids a break there, and later versions allow it. */
static bool follows_closing_quote(const cq_cell *cells, size_t at)
{
    size_t end = before_blanks(cells, at);
    return end < at && end >= 2 && class_of(&cells[at]) == CQ_LINE_OP &&
           class_of(&cells[end - 1]) == CQ_LINE_QU && !is_blank(&cells[end - 2]);
}

static bool is_place(const cq_cell *cells, size_t count, size_t at, standard wanted)
{
    if (is_blank(&cells[at]))
        return false;
    if (wanted == ANY_SPACE)
        return is_blank(&cells[at - 1]);
    /* Two short cuts for English: within a word, and between two. */
    if (is_ascii_letter(&cells[at]) && is_ascii_letter(&cells[at - 1]))
        return false;
    if (is_ascii_letter(&cells[at]) && at >= 2 && cq_cell_is(&cells[at - 1], ' ') &&
        is_ascii_letter(&cells[at - 2]))
        return true;
    return (cq_may_break_before(cells, count, at) || follows_closing_quote(cells, at)) &&
           (wanted == ALLOWED_PLACES || is_usual(cells, count, at));
}

/* Whether the cell is a vowel sign, or the next letter of a conjunct. */
static bool is_inside_syllable(const cq_cell *cells, size_t at)
{
    return class_of(&cells[at]) == CQ_LINE_CM ||
           cq_character_of(cq_cell_last(&cells[at - 1])).traits & CQ_BINDS_NEXT ||
           cq_text_continues(&cells[at - 1], &cells[at]);
}

/* For a word that is longer than the line. */
static size_t cut_word(const cq_cell *cells, size_t fit)
{
    size_t end = fit;
    while (end && is_inside_syllable(cells, end))
        end--;
    end = before_blanks(cells, end) ? end : fit;
    return end > 1 && cq_is_soft_hyphen(&cells[end - 1]) ? end - 1 : end;
}

/* Where the next line starts. The first `fit` cells leave `spare` columns, and the next is wider.
 */
static size_t find_break(const cq_cell *cells, size_t count, size_t fit, int spare)
{
    size_t last = past_blanks(cells, count, fit);
    if (last == count || cq_cell_is(&cells[last], '\n'))
        return last;
    size_t first = past_blanks(cells, count, 0);
    for (standard wanted = USUAL_PLACES; wanted < STANDARDS; wanted++)
        for (size_t at = last; at > first; at--)
            if (is_place(cells, count, at, wanted) &&
                (at < fit || spare > 0 || !cq_is_soft_hyphen(&cells[at - 1])))
                return at;
    return past_blanks(cells, count, cut_word(cells, fit));
}

size_t cq_text_wrap(const cq_cell *cells, size_t count, int columns, size_t *next)
{
    size_t fit = 0;
    while (fit < count && cells[fit].text[0] != '\n' && (cells[fit].width <= columns || !fit))
        columns -= cells[fit++].width;
    if (fit == count || cells[fit].text[0] == '\n') {
        *next = fit < count ? fit + 1 : count;
        return fit - (fit && columns < 1 && cq_is_soft_hyphen(&cells[fit - 1]));
    }
    size_t start = find_break(cells, count, fit, columns);
    *next = start + (start < count && cq_cell_is(&cells[start], '\n'));
    return before_blanks(cells, start);
}
