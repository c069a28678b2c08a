/* Finds where sentences start, in any script, a cell at a time. */
#ifndef CUELINE_GRID_SENTENCE_H
#define CUELINE_GRID_SENTENCE_H

#include <cueline/cell.h>
#include <stdbool.h>

/* What the cells so far end with. Start with zero. */
typedef enum {
    CQ_IN_SENTENCE,
    CQ_AFTER_GREEK,    /* whose question mark is ";" */
    CQ_AFTER_DOT,      /* ".", "!" or "?", which also stand inside numbers and addresses */
    CQ_AFTER_END_MARK, /* "。", "।", "؟" or their like, and any closing quotation marks */
    CQ_AFTER_SENTENCE  /* either, and then a space */
} cq_sentence;

bool cq_sentence_step_any(cq_sentence *state, const cq_cell *cell);

/* Moves past the cell. True if it is the first after the end of a sentence. */
static inline bool cq_sentence_step(cq_sentence *state, const cq_cell *cell)
{
    unsigned char lead = (unsigned char)cell->text[0];
    bool changes_nothing = *state == CQ_IN_SENTENCE && ((lead > '?' && lead < 0x80) || lead == ' ');
    return !changes_nothing && cq_sentence_step_any(state, cell);
}

#endif
