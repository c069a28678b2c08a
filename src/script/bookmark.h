/* A bookmark: how a save names a place in a node, so that it is found again after an edit. */
#ifndef CUELINE_SCRIPT_BOOKMARK_H
#define CUELINE_SCRIPT_BOOKMARK_H

#include "outline.h"
#include "save_text.h"

void cq_bookmark_write(cq_buffer *save, cq_script *script, cq_yarn_place place);

typedef enum {
    CQ_FOUND_UNCHANGED, /* its whole node is as it was */
    CQ_FOUND,
    CQ_FOUND_REWORDED,
    CQ_NOT_FOUND /* the place is then the one after the last statement before it that is left */
} cq_finding;

typedef struct {
    cq_finding finding;
    cq_yarn_place place;
    const cq_yarn_statement *earlier_line; /* if it was not found: the nearest, or NULL */
} cq_bookmark;

/* Refuses the save, and returns false, if the node is gone. */
bool cq_bookmark_read(cq_save_reader *reader, cq_script *script, cq_bookmark *bookmark);

/* The node of the next string. Refuses the save if it is gone, but gives none for "". */
uint32_t cq_bookmark_read_node(cq_save_reader *reader, const cq_script *script);

/* For a line or a command whose place does not matter: any with the same words will do. */
void cq_reference_write(cq_buffer *save, cq_script *script, const cq_yarn_statement *statement);

/* NULL if it is gone. A command that starts with the same two words counts as reworded. */
const cq_yarn_statement *cq_reference_read(cq_save_reader *reader, cq_script *script,
                                           cq_yarn_statement_kind kind, bool *is_reworded);

#endif
