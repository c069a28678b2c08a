/* What an expression reads, and how it uses each value. */
#include "expressions.h"

#include <stdlib.h>

void add_read(inputs *into, slot_read read)
{
    must_reserve(&into->reads, &into->capacity, into->count + 1, sizeof read);
    into->reads[into->count++] = read;
}

void read_slot(inputs *into, uint32_t which)
{
    add_read(into, (slot_read){.slot = which});
}

uint32_t slot_of_record(const finder *self, uint32_t record)
{
    return record == NONE ? NONE : self->script->first_record + record;
}

void read_record(const finder *self, inputs *into, uint32_t record)
{
    if (record != NONE)
        read_slot(into, slot_of_record(self, record));
}

/* An operand: a constant, or else perhaps the plain value of some reads, or of a random(). */
typedef struct {
    bool is_constant, is_fraction;
    cq_yarn_value value;
    size_t first_read, end_read;
} operand;

static void read_code(finder *self, uint32_t code, inputs *into);

static void read_nested(finder *self, uint32_t code, inputs *into)
{
    if (code == NONE || numbers_have(&self->entered, code))
        return;
    numbers_add(&self->entered, code);
    read_code(self, code, into);
}

static void read_members(finder *self, const cq_yarn_node *group, inputs *into)
{
    const cq_yarn_node *nodes = self->script->program->nodes.items;
    for (uint32_t i = group->next_member; group->group == NONE && i != NONE;
         i = nodes[i].next_member) {
        read_nested(self, nodes[i].condition, into);
        read_record(self, into, nodes[i].once);
    }
}

static operand read_variable(finder *self, uint32_t index, inputs *into)
{
    const cq_yarn_program *program = self->script->program;
    if (program->variables.items[index].is_smart) {
        read_nested(self, program->definitions.items[index].code, into);
        return (operand){0};
    }
    if (!self->is_written[index])
        return (operand){true, .value = cq_yarn_get(self->script->script->story, index)};
    read_slot(into, index);
    return (operand){.first_read = into->count - 1, .end_read = into->count};
}

static operand read_node_function(finder *self, const char *name, const operand *given,
                                  inputs *into)
{
    const cq_yarn_program *program = self->script->program;
    bool is_named = given->is_constant && given->value.type == CQ_YARN_STRING;
    uint32_t first = is_named ? cq_yarn_find_node(program, given->value.string) : 0;
    uint32_t end = !is_named ? program->nodes.count : first == NONE ? 0 : first + 1;
    operand result = {.first_read = into->count};
    for (uint32_t i = first; i < end; i++) {
        const cq_yarn_node *node = &program->nodes.items[i];
        if (strcmp(name, "has_any_content") == 0)
            read_members(self, node, into);
        else if (node->visits != NONE)
            add_read(into, (slot_read){slot_of_record(self, node->visits),
                                       strcmp(name, "visited") == 0, number_value(0)});
    }
    result.end_read = strcmp(name, "visited_count") == 0 ? into->count : 0;
    return result;
}

static bool is_one_of(const char *name, const char *list)
{
    for (const char *at = list; (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

static operand read_call(finder *self, const cq_yarn_op *op, const operand *given, inputs *into)
{
    const cq_yarn_builtin *builtin = self->script->program->functions.items[op->index].builtin;
    into->calls_game |= !builtin;
    const char *name = builtin ? builtin->name : "-";
    if (is_one_of(name, " visited visited_count has_any_content "))
        return read_node_function(self, name, given, into);
    into->has_chance |= is_one_of(name, " dice random random_range random_range_float ");
    if (is_one_of(name, " dice random_range number bool format "))
        into->may_go_wrong |= !given[0].is_constant;
    if (is_one_of(name, " random_range round_places "))
        into->may_go_wrong |= !given[1].is_constant;
    return (operand){.is_fraction = is_one_of(name, " random random_range_float ")};
}

static void compare(operand *side, const operand *other, bool by_order, inputs *into)
{
    side->is_fraction &= !(other->is_constant && by_order);
    for (size_t i = side->first_read; other->is_constant && i < side->end_read; i++)
        into->reads[i] = (slot_read){into->reads[i].slot, true, other->value};
}

static operand read_op(finder *self, const cq_yarn_op *op, operand *given, inputs *into)
{
    switch (op->code) {
    case OP_NUMBER:
        return (operand){true, .value = number_value(op->number)};
    case OP_STRING:
        return (operand){true, .value = string_value(op->string)};
    case OP_BOOL:
        return (operand){true, .value = bool_value(op->truth)};
    case OP_VARIABLE:
        return read_variable(self, op->index, into);
    case OP_CALL:
        return read_call(self, op, given, into);
    case OP_NEGATE:
        return (operand){given->is_constant, .value = number_value(-given->value.number)};
    default:
        into->may_go_wrong |= op->code == OP_REMAINDER && !given[1].is_constant;
        for (int side = 0; side < 2 && op->code >= OP_LESS && op->code <= OP_UNEQUAL; side++)
            compare(&given[side], &given[!side], op->code < OP_EQUAL, into);
        return (operand){0};
    }
}

static void read_code(finder *self, uint32_t code, inputs *into)
{
    const cq_yarn_op *first = &self->script->program->code.items[code], *op = first;
    while (op->code < OP_END)
        op++;
    operand *stack = must_allocate((size_t)(op - first) + 1, sizeof *stack), *top = stack;
    for (op = first; op->code < OP_END; op++) {
        size_t taken = op->code == OP_CALL  ? op->argument_count
                       : op->code < OP_CALL ? 0
                       : op->code <= OP_NOT ? 1
                                            : 2;
        top -= taken;
        operand result = read_op(self, op, top, into);
        for (size_t i = 0; i < taken; i++)
            into->keeps_fraction |= top[i].is_fraction;
        *top++ = result;
    }
    while (top > stack)
        into->keeps_fraction |= (--top)->is_fraction;
    free(stack);
}

void read_expression(finder *self, uint32_t code, inputs *into)
{
    self->entered.count = 0;
    read_nested(self, code, into);
}

static bool mentions(const cq_yarn_op *op, cq_yarn_opcode code, uint32_t index)
{
    for (; op->code < OP_END; op++)
        if (op->code == code && op->index == index)
            return true;
    return code == OP_END && op->code == OP_END_CONDITION;
}

void find_constants(const model *self, cq_yarn_opcode code, uint32_t index, numbers *ops)
{
    const cq_yarn_op *all = self->program->code.items;
    for (uint32_t i = 0; i < self->program->code.count; i++)
        for (bool counts = mentions(&all[i], code, index); all[i].code < OP_END; i++)
            if (counts && (all[i].code == OP_NUMBER || all[i].code == OP_STRING))
                numbers_add(ops, i);
}
