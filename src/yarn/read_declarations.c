/* Reads <<set>>, <<declare>>, <<enum>> and <<case>>. */
#include "read.h"

#include <string.h>

static bool read_assignment(cq_yarn_compiler *compiler, const char **at)
{
    if (starts_with(*at, "=="))
        return cq_yarn_error(&compiler->log, *at, "=", "== compares, and does not set");
    return cq_yarn_accept(at, "=") || cq_yarn_accept(at, "to") ||
           cq_yarn_unexpected(compiler, *at, "= or to");
}

static bool read_new_value(cq_yarn_compiler *compiler, const char **at, const char *variable_at,
                           uint32_t variable)
{
    static const struct {
        const char *word;
        cq_yarn_opcode code;
    } changes[] = {{"+=", OP_ADD},
                   {"-=", OP_SUBTRACT},
                   {"*=", OP_MULTIPLY},
                   {"/=", OP_DIVIDE},
                   {"%=", OP_REMAINDER}};
    const char *start = *at;
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        if (cq_yarn_accept(at, changes[i].word))
            return cq_yarn_emit(compiler, variable_at,
                                (cq_yarn_op){.code = OP_VARIABLE, .index = variable}) &&
                   cq_yarn_read_expression(compiler, at) &&
                   cq_yarn_emit(compiler, start, (cq_yarn_op){.code = changes[i].code});
    return read_assignment(compiler, at) && cq_yarn_read_expression(compiler, at);
}

bool cq_yarn_read_set(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    const char *start = *at;
    if (!cq_yarn_read_variable(compiler, at, &statement->target))
        return false;
    statement->values = compiler->program->code.count;
    bool is_read = read_new_value(compiler, at, start, statement->target);
    compiler->variables.items[statement->target].is_set = true;
    compiler->variables.items[statement->target].is_in_error |= !is_read;
    return is_read && cq_yarn_emit(compiler, start,
                                   (cq_yarn_op){.code = OP_END_SET, .index = statement->target});
}

static bool is_one_constant(const cq_yarn_program *program, uint32_t code, const char *text)
{
    return program->code.count == code + 1 && program->code.items[code].code <= OP_CASE &&
           *text != '(';
}

bool cq_yarn_read_declare(cq_yarn_compiler *compiler, const char **at)
{
    cq_yarn_program *program = compiler->program;
    const char *start = *at, *type_at = NULL;
    uint32_t index, code = program->code.count;
    if (!cq_yarn_read_variable(compiler, at, &index))
        return false;
    cq_yarn_variable *variable = &program->variables.items[index];
    if (variable->is_declared)
        return cq_yarn_error(&compiler->log, start, NULL, "%.60s is already declared, at %s:%lu",
                             variable->name, variable->file, (unsigned long)variable->line);
    compiler->variables.items[index].is_in_error = true; /* until it has been read */
    if (!read_assignment(compiler, at))
        return false;
    const char *value_at = *at;
    if (!cq_yarn_read_expression(compiler, at))
        return false;
    if (cq_yarn_accept(at, "as")) {
        type_at = *at;
        if (cq_yarn_name_end(type_at) == type_at)
            return cq_yarn_unexpected(compiler, type_at, "a type");
        *at = skip_blanks(cq_yarn_name_end(type_at));
    }
    if (!starts_with(*at, ">>"))
        return cq_yarn_unexpected(compiler, *at, ">>");

    variable = &program->variables.items[index];
    variable->is_declared = true;
    variable->is_smart = !is_one_constant(program, code, value_at);
    variable->file = compiler->file;
    variable->line = compiler->line;
    program->definitions.items[index].code = code;
    cq_yarn_variable_source *source = &compiler->variables.items[index];
    source->at = start;
    source->type_at = type_at;
    source->is_in_error = false;
    return cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_END_DECLARE, .index = index});
}

/* ---- Enums ---- */

static const char *read_name(cq_yarn_compiler *compiler, const char **at)
{
    const char *start = *at, *end = cq_yarn_name_end(start);
    if (end == start)
        cq_yarn_unexpected(compiler, start, "a name");
    *at = skip_blanks(end);
    return keep_text(compiler, start, end);
}

/* Adds an enum even after an error, so that its cases have somewhere to go. */
bool cq_yarn_read_enum(cq_yarn_compiler *compiler, const char **at)
{
    cq_yarn_program *program = compiler->program;
    const char *start = *at, *name = read_name(compiler, at);
    cq_yarn_enum added = {.name = name, .first_case = program->cases.count};
    if (!PUSH(failure(compiler), program->enums, added) || !*name)
        return false;
    if (cq_yarn_find_name(program, SCOPE_ENUMS, name) != CQ_YARN_NONE ||
        strcmp(name, "Number") == 0 || strcmp(name, "String") == 0 || strcmp(name, "Bool") == 0)
        return cq_yarn_error(&compiler->log, start, NULL, "there is already a type %.60s", name);
    cq_yarn_enter(&program->names, SCOPE_ENUMS, name, program->enums.count - 1, failure(compiler));
    return true;
}

static bool read_raw_value(cq_yarn_compiler *compiler, const char **at, cq_yarn_value *value)
{
    const char *start = *at;
    uint32_t code = compiler->program->code.count;
    if (!cq_yarn_read_expression(compiler, at))
        return false;
    cq_yarn_op op = compiler->program->code.items[code];
    if (!is_one_constant(compiler->program, code, start) || op.code > OP_STRING)
        return cq_yarn_error(&compiler->log, start, NULL,
                             "a case's value must be a plain number or string");
    *value = op.code == OP_NUMBER ? number_value(op.number) : string_value(op.string);
    cq_yarn_drop_code(compiler, code);
    return true;
}

/* A raw value is entered among its enum's names with an = before it, which no name has. */
static bool claim_value(cq_yarn_compiler *compiler, const char *at, const cq_yarn_case *added)
{
    cq_yarn_program *program = compiler->program;
    char digits[CQ_YARN_NUMBER_SIZE];
    compiler->buffer.length = 0;
    cq_yarn_append_text(&compiler->buffer, "=");
    cq_yarn_append_text(&compiler->buffer, cq_yarn_value_text(added->value, digits));
    const char *key = keep_buffer(compiler);
    uint32_t scope = SCOPE_CASES + program->enums.count - 1;
    uint32_t same = cq_yarn_find_name(program, scope, key);
    if (same != CQ_YARN_NONE)
        return cq_yarn_error(&compiler->log, at, NULL, "%.60s has the same value as %.60s",
                             added->name, program->cases.items[same].name);
    cq_yarn_enter(&program->names, scope, key, program->cases.count - 1, failure(compiler));
    return true;
}

bool cq_yarn_read_case(cq_yarn_compiler *compiler, const char **at, bool *has_values)
{
    cq_yarn_program *program = compiler->program;
    cq_yarn_enum *owner = &LAST(program->enums);
    uint32_t scope = SCOPE_CASES + program->enums.count - 1;
    const char *start = *at, *name = read_name(compiler, at);
    if (!*name)
        return false;
    if (cq_yarn_find_name(program, scope, name) != CQ_YARN_NONE)
        return cq_yarn_error(&compiler->log, start, NULL, "%.60s already has a case %.60s",
                             owner->name, name);

    cq_yarn_case added = {name, number_value((float)owner->case_count)};
    bool has_value = cq_yarn_accept(at, "=") || cq_yarn_accept(at, "to");
    bool is_read = !has_value || read_raw_value(compiler, at, &added.value);
    if (!PUSH(failure(compiler), program->cases, added))
        return false;
    cq_yarn_enter(&program->names, scope, name, program->cases.count - 1, failure(compiler));
    if (owner->case_count++ == 0) {
        owner->raw_type = added.value.type;
        *has_values = has_value;
    }
    if (!is_read)
        return false;
    if (has_value != *has_values)
        return cq_yarn_error(&compiler->log, start, NULL,
                             "either every case of %.60s has a value, or none has", owner->name);
    if (added.value.type != owner->raw_type)
        return cq_yarn_error(&compiler->log, start, NULL,
                             "the value of %.60s must be a %s, like that of the first case", name,
                             cq_yarn_type_name(owner->raw_type));
    return claim_value(compiler, start, &added);
}
