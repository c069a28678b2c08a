/* Reading a compiled program. */
#include "program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void cq_yarn_program_free(cq_yarn_program *program)
{
    if (!program)
        return;
    cq_yarn_pool_release(&program->pool);
    free(program->names.entries);
    free(program->record_keys.entries);
    free(program->record_text_keys.entries);
    free(program->nodes.items);
    free(program->statements.items);
    free(program->code.items);
    free(program->variables.items);
    free(program->definitions.items);
    free(program->functions.items);
    free(program->enums.items);
    free(program->cases.items);
    free(program->records.items);
    free(program->strings.items);
    free(program->first_state.items);
    free(program);
}

const cq_yarn_node *cq_yarn_nodes(const cq_yarn_program *program, uint32_t *count)
{
    if (count)
        *count = program->nodes.count;
    return program->nodes.items;
}

const cq_yarn_variable *cq_yarn_variables(const cq_yarn_program *program, uint32_t *count)
{
    if (count)
        *count = program->variables.count;
    return program->variables.items;
}

const cq_yarn_record *cq_yarn_records(const cq_yarn_program *program, uint32_t *count)
{
    if (count)
        *count = program->records.count;
    return program->records.items;
}

uint32_t cq_yarn_find_name(const cq_yarn_program *program, uint32_t scope, const char *name)
{
    return cq_yarn_look_up(&program->names, scope, name, strlen(name));
}

bool cq_yarn_has_tag(const cq_yarn_statement *statement, const char *tag)
{
    for (size_t i = 0; i < statement->tag_count; i++)
        if (strcmp(statement->tags[i], tag) == 0)
            return true;
    return false;
}

uint32_t cq_yarn_find_node(const cq_yarn_program *program, const char *name)
{
    return cq_yarn_find_name(program, SCOPE_NODES, name);
}

uint32_t cq_yarn_find_variable(const cq_yarn_program *program, const char *name)
{
    return cq_yarn_find_name(program, SCOPE_VARIABLES, name + (*name == '$'));
}

const cq_yarn_statement *cq_yarn_find_line(const cq_yarn_program *program, const char *id)
{
    uint32_t found = cq_yarn_find_name(program, SCOPE_LINES, id);
    return found == CQ_YARN_NONE ? NULL : &program->statements.items[found];
}

uint32_t cq_yarn_find_record(const cq_yarn_program *program, cq_yarn_record_kind kind,
                             uint32_t node, const char *key)
{
    if (node >= program->nodes.count)
        return CQ_YARN_NONE;
    uint32_t scope = record_scope(kind, node);
    uint32_t found = cq_yarn_look_up(&program->record_keys, scope, key, strlen(key));
    if (found == CQ_YARN_NONE)
        found = cq_yarn_look_up(&program->record_text_keys, scope, key, strlen(key));
    return found;
}

const char *cq_yarn_likely_node(const cq_yarn_program *program, const char *name)
{
    cq_yarn_guess guess = {.typed = name};
    for (uint32_t i = 0; i < program->nodes.count; i++)
        cq_yarn_guess_offer(&guess, program->nodes.items[i].name);
    return guess.likely;
}

uint32_t cq_yarn_plain_word(cq_yarn_value value)
{
    if (value.type == CQ_YARN_BOOL)
        return value.truth;
    uint32_t word = 0x7FC00000; /* one NaN for all, since processors make different ones */
    if (!isnan(value.number))
        memcpy(&word, &value.number, sizeof word);
    return word;
}
