/* The rules of UAX #14, by their numbers in Unicode 15.0, with ICU's for numbers and hyphens. */
#include "line_break.h"

#include "text.h"
#include "unicode.h"

/* Sets of classes, as bits. NONE is beyond either end of the text. */
enum {
    NONE = 0,
    AL = 1 << CQ_LINE_AL,
    B2 = 1 << CQ_LINE_B2,
    BA = 1 << CQ_LINE_BA,
    BB = 1 << CQ_LINE_BB,
    CB = 1 << CQ_LINE_CB,
    CL = 1 << CQ_LINE_CL,
    CM = 1 << CQ_LINE_CM,
    CP = 1 << CQ_LINE_CP,
    EX = 1 << CQ_LINE_EX,
    GL = 1 << CQ_LINE_GL,
    HL = 1 << CQ_LINE_HL,
    HY = 1 << CQ_LINE_HY,
    ID = 1 << CQ_LINE_ID,
    IN = 1 << CQ_LINE_IN,
    IS = 1 << CQ_LINE_IS,
    NS = 1 << CQ_LINE_NS,
    NU = 1 << CQ_LINE_NU,
    OP_NARROW = 1 << CQ_LINE_OP,
    OP = OP_NARROW | 1 << CQ_LINE_OP_WIDE,
    PO = 1 << CQ_LINE_PO,
    PR = 1 << CQ_LINE_PR,
    QU = 1 << CQ_LINE_QU,
    SP = 1 << CQ_LINE_SP,
    SY = 1 << CQ_LINE_SY,
    WJ = 1 << CQ_LINE_WJ,
    ZW = 1 << CQ_LINE_ZW,
    LETTER = AL | HL
};

enum { JOINER = 0x200D, HYPHEN = 0x2010 };

/* Neighbours that stay together when no space parts them. */
static const struct {
    int before, after;
} bonds[] = {
    {LETTER | NU, LETTER | NU | OP_NARROW}, /* 23, 25, 28, 30 */
    {~NONE, QU | BA | HY | NS | IN},        /* 19, 21, 22 */
    {QU | BB, ~NONE},                       /* 19, 21 */
    {SY, HL},                               /* 21b */
    {PR, ID},                               /* 23a */
    {ID, PO},                               /* 23a */
    {PR | PO, LETTER | NU},                 /* 24, 25 */
    {LETTER, PR | PO},                      /* 24 */
    {HY | IS, NU},                          /* 25 */
    {IS, LETTER},                           /* 29 */
    {CP, LETTER | NU},                      /* 30 */
};

static int class_of(int code_point)
{
    return 1 << cq_character_of(code_point).line;
}

/* A space that carries a mark is a letter (10). */
static int class_at(const cq_cell *cells, size_t count, size_t at)
{
    int found = at < count ? class_of(cq_cell_first(&cells[at])) : NONE;
    return found == SP && cells[at].text[1] ? AL : found;
}

/* That of its last character that is no mark; CM if all are. */
static int class_at_end(const cq_cell *cell)
{
    if (!cell->text[1])
        return class_of(cq_cell_first(cell));
    int found = CM;
    for (size_t at = 0; cell->text[at];) {
        int code_point;
        at += cq_text_decode(cell->text + at, sizeof cell->text - at, &code_point);
        found = class_of(code_point) == CM ? found : class_of(code_point);
    }
    return found == SP ? AL : found;
}

/* Moves `*at` back over one character and its marks (9), and returns its class. */
static int step_back(const cq_cell *cells, size_t *at)
{
    if (!*at)
        return NONE;
    int found = class_at_end(&cells[--*at]);
    while (found == CM && *at && !(class_at_end(&cells[*at - 1]) & (SP | ZW)))
        found = class_at_end(&cells[--*at]);
    return found == CM ? AL : found;
}

static size_t past_marks(const cq_cell *cells, size_t count, size_t at)
{
    while (class_at(cells, count, at) == CM)
        at++;
    return at;
}

/* Whether "5" or ".5" starts there. */
static bool starts_number(const cq_cell *cells, size_t count, size_t at)
{
    if (class_at(cells, count, at) == IS)
        at = past_marks(cells, count, at + 1);
    return class_at(cells, count, at) == NU;
}

/* Rule 25, in its fuller form: "$(1,000.5/2)%" is one number. */
static bool is_inside_number(const cq_cell *cells, size_t count, size_t at, int after)
{
    size_t back = at;
    int before = step_back(cells, &back);
    if (before & (PR | PO) && after & OP)
        return starts_number(cells, count, past_marks(cells, count, at + 1));
    if (!(after & (NU | PR | PO)))
        return false;
    if (before & (CL | CP) && after != NU)
        before = step_back(cells, &back);
    while (before & (SY | IS))
        before = step_back(cells, &back);
    return before == NU;
}

static bool is_bonded(int before, int after)
{
    for (size_t i = 0; i < sizeof bonds / sizeof *bonds; i++)
        if (before & bonds[i].before && after & bonds[i].after)
            return true;
    return false;
}

/* The rules for neighbours with no space between. `before` starts at `start`. */
static bool may_part(const cq_cell *cells, size_t count, size_t at, size_t start, int before)
{
    int after = class_at(cells, count, at);
    if (after & (CM | IS) || before & (WJ | GL) || (after == GL && !(before & (BA | HY))))
        return false; /* 9, 11 to 13 */
    if (cells[at - 1].text[1] &&
        (cq_cell_last(&cells[at - 1]) == JOINER || cq_text_continues(&cells[at - 1], &cells[at])))
        return false; /* 8a, 26 */
    if ((before | after) & CB)
        return ((before | after) & QU) == 0; /* 19, 20 */
    size_t back = start;
    if (before & (HY | BA) && step_back(cells, &back) == HL)
        return false; /* 21a */
    if (is_bonded(before, after) || is_inside_number(cells, count, at, after))
        return false;
    /* A hyphen that starts a word stays with it, as in "-ing". */
    bool is_hyphen = before == HY || cq_cell_first(&cells[start]) == HYPHEN;
    return !(is_hyphen && after == AL && (!start || cq_may_break_before(cells, count, start)));
}

bool cq_may_break_before(const cq_cell *cells, size_t count, size_t at)
{
    int after = class_at(cells, count, at);
    if (after & (SP | ZW))
        return false; /* 7 */
    size_t start = at;
    while (start && cq_cell_is(&cells[start - 1], ' '))
        start--;
    bool is_spaced = start < at;
    int before = step_back(cells, &start);
    if (before == ZW)
        return true; /* 8 */
    if (after & (WJ | CL | CP | EX | SY) || before & OP || (before == QU && after & OP) ||
        (before & (CL | CP) && after == NS) || (before == B2 && after == B2))
        return false; /* 11, 13 to 17 */
    if (is_spaced)
        return after != IS || starts_number(cells, count, at); /* 13, 18 */
    return may_part(cells, count, at, start, before);
}
