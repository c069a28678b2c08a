/* Where lines break, with ICU as the judge. */
#include "../../src/grid/line_break.h"
#include "../../src/grid/text.h"
#include "../support/languages.h"
#include "../support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

enum { MOST_BYTES = 512 };

typedef struct {
    cq_cell cells[MOST_BYTES];
    bool allowed[MOST_BYTES + 1]; /* by ICU, before each cell */
    size_t count;
} judged_text;

static const judged_text *judge(const char *text)
{
    static judged_text read;
    static UBreakIterator *icu;
    static UText whole = UTEXT_INITIALIZER;
    UErrorCode error = U_ZERO_ERROR;
    if (!icu)
        icu = ubrk_open(UBRK_LINE, "en@lb=strict", NULL, 0, &error);
    ubrk_setUText(icu, utext_openUTF8(&whole, text, -1, &error), &error);
    if (U_FAILURE(error))
        ck_abort_msg("%s", u_errorName(error));
    read.count = 0;
    for (size_t at = 0, length = strlen(text); at < length; read.count++) {
        read.allowed[read.count] = ubrk_isBoundary(icu, (int32_t)at);
        at += cq_text_cell(text + at, length - at, &read.cells[read.count]);
    }
    read.allowed[read.count] = true;
    return &read;
}

/* Each later version changes some rules, and ours must not change. */
static bool judge_has_our_version(void)
{
    UVersionInfo version;
    u_getUnicodeVersion(version);
    return version[0] == 15 && version[1] == 0;
}

/* One or more of every class, but for those that need a dictionary. */
static const char *const pieces[] = {
    "a",      "b",      " ",        " ",       "—",      "\u00AD",  "‐",      "´",       "\uFFFC",
    "}",      "。",     ")",        "!",       "\u00A0", "א",       "-",      "猫",      "한",
    "\u1100", "😀",      "👍🏽", "…",       ",",      ".",       "ェ",     "々",      "1",
    "2",      "(",      "「",       "%",       "$",      "\"",      "”",      "🇯🇵",      "/",
    "\u2060", "\u200B", "é",        "e\u0301", "বাং",    "%\u0301", "\u3000", "a\u200D", "।"};

TEST_EACH(breaks_are_allowed_exactly_where_icu_allows_them, judge_has_our_version())
{
    const char *more = getenv("CUELINE_TEXTS");
    unsigned seed = 1;
    for (long round = more ? strtol(more, NULL, 10) : 40000; round > 0; round--) {
        char text[MOST_BYTES], *end = text;
        for (int i = 0; i < 8; i++) {
            seed = seed * 1664525 + 1013904223;
            end = stpcpy(end, pieces[(seed >> 16) % COUNT(pieces)]);
        }
        const judged_text *read = judge(text);
        for (size_t at = 1; at < read->count; at++)
            if (cq_may_break_before(read->cells, read->count, at) != read->allowed[at])
                ck_abort_msg("in <%s>, ICU says %d before cell %zu, <%s>", text, read->allowed[at],
                             at, read->cells[at].text);
    }
}
END_TEST

/* Unicode 15.0's classes, as ICU has them, against our table's. */
TEST_EACH(every_character_breaks_as_in_icu, judge_has_our_version())
{
    for (int code = 0xA0; code < 0x20000; code++) {
        char one[5], text[32];
        int line = u_getIntPropertyValue(code, UCHAR_LINE_BREAK);
        bool is_as_before = line == u_getIntPropertyValue(code - 1, UCHAR_LINE_BREAK) &&
                            line == u_getIntPropertyValue(code + 1, UCHAR_LINE_BREAK);
        if (is_as_before || line == U_LB_COMPLEX_CONTEXT || line == U_LB_MANDATORY_BREAK ||
            !cq_text_encode(code, one))
            continue;
        stpcpy(stpcpy(stpcpy(stpcpy(stpcpy(text, "a"), one), "猫"), one), "1");
        const judged_text *read = judge(text);
        for (size_t at = 1; at < read->count; at++)
            if (!cq_text_continues(&read->cells[at - 1], &read->cells[at]) &&
                cq_may_break_before(read->cells, read->count, at) != read->allowed[at])
                ck_abort_msg("U+%04X differs before cell %zu", code, at);
    }
}
END_TEST

/* Whether ICU would break after `first` and within the line, other than by its dictionaries. */
static bool has_a_place(const judged_text *read, size_t first, int columns)
{
    for (size_t at = first + 1; at < read->count; at++) {
        columns -= read->cells[at - 1].width;
        int next = cq_cell_first(&read->cells[at]);
        bool is_looked_up = u_getIntPropertyValue(next, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT &&
                            !cq_cell_is(&read->cells[at - 1], ' ');
        if (columns >= 0 && read->allowed[at] && !is_looked_up)
            return true;
    }
    return false;
}

TEST_EACH(a_line_ends_where_icu_allows_unless_no_such_place_fits, COUNT(language_samples))
{
    const judged_text *read = judge(language_samples[_i]);
    for (int columns = 2; columns < 60; columns++) {
        for (size_t at = 0, used; at < read->count; at += used) {
            size_t length = cq_text_wrap(read->cells + at, read->count - at, columns, &used);
            int width = 0;
            for (size_t i = 0; i < used; i++) {
                width += i < length ? read->cells[at + i].width : 0;
                ck_assert(i < length || cq_cell_is(&read->cells[at + i], ' '));
            }
            ck_assert_int_le(width, columns);
            bool follows_a_cut = at && !read->allowed[at]; /* and so ICU read another word */
            ck_assert_msg(
                read->allowed[at + used] || follows_a_cut || !has_a_place(read, at, columns),
                "%d columns: it breaks before <%s>", columns, read->cells[at + used].text);
        }
    }
}
END_TEST
