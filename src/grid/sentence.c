/* Finds where sentences start, in any script, a cell at a time. */
#include "sentence.h"

#include "text.h"
#include "unicode.h"

#include <string.h>

static bool is_dot(int first)
{
    return first == '.' || first == '!' || first == '?' || first == 0xFF0E || first == 0xFE52 ||
           first == 0x2024;
}

static bool is_greek(int first)
{
    return (first >= 0x386 && first <= 0x3CE) || (first >= 0x1F00 && first <= 0x1FFC);
}

static bool is_closing(const cq_cell *cell, cq_character character)
{
    return character.line == CQ_LINE_CL || character.line == CQ_LINE_CP ||
           strstr("\"'’”»›", cell->text);
}

/* Chinese and Japanese set no space after a dot. Their wide digits are no letters. */
static bool is_unspaced_letter(int first, cq_character character)
{
    return character.line == CQ_LINE_ID && first > 0x3040 && (first < 0xFF00 || first >= 0x20000);
}

static cq_sentence after_other(cq_sentence state, int first, const cq_cell *cell, bool *starts)
{
    cq_character character = cq_character_of(first);
    if (is_dot(first) || (first == ';' && state == CQ_AFTER_GREEK))
        return state == CQ_AFTER_END_MARK ? state : CQ_AFTER_DOT;
    if (character.traits & CQ_ENDS_SENTENCE ||
        (state == CQ_AFTER_END_MARK && is_closing(cell, character)))
        return CQ_AFTER_END_MARK;
    *starts |= state == CQ_AFTER_END_MARK ||
               (state == CQ_AFTER_DOT && is_unspaced_letter(first, character));
    return is_greek(first) ? CQ_AFTER_GREEK : CQ_IN_SENTENCE;
}

bool cq_sentence_step_any(cq_sentence *state, const cq_cell *cell)
{
    int first = cq_cell_first(cell);
    bool starts = *state == CQ_AFTER_SENTENCE;
    if (first == ' ' || first == '\n' || first == 0x3000)
        *state = *state == CQ_AFTER_DOT || *state == CQ_AFTER_END_MARK ? CQ_AFTER_SENTENCE
                                                                       : CQ_IN_SENTENCE;
    else
        *state = after_other(*state, first, cell, &starts);
    return starts;
}
