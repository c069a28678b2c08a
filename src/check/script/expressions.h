/* What an expression reads, and how it uses each value. */
#ifndef CUELINE_CHECK_SCRIPT_EXPRESSIONS_H
#define CUELINE_CHECK_SCRIPT_EXPRESSIONS_H

#include "model.h"

typedef struct {
    model *script;
    bool *is_written; /* by variable: any other is a constant */
    numbers entered;  /* the code of the smart variables and conditions in this expression */
} finder;

/* A code or a record may be NONE. */
void read_expression(finder *self, uint32_t code, inputs *into);
void read_record(const finder *self, inputs *into, uint32_t record);
uint32_t slot_of_record(const finder *self, uint32_t record);
void read_slot(inputs *into, uint32_t which);
void add_read(inputs *into, slot_read read);

/* Adds the constants, as indexes of the program's code, of the expressions that read that variable
 * or call that function. For OP_END it adds those of all conditions. */
void find_constants(const model *self, cq_yarn_opcode code, uint32_t index, numbers *ops);

#endif
