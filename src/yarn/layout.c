/* Lays out a story's state: variables, once flags, saliency history, then visit counts. */
#include "compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    cq_yarn_compiler *compiler;
    cq_yarn_program *program;
    uint32_t flag_word, flag_mask; /* the last once flag */
    cq_yarn_table key_uses, text_key_uses;
} state_layout;

static uint32_t add_word(state_layout *layout, uint32_t first_value)
{
    PUSH(failure(layout->compiler), layout->program->first_state, first_value);
    return layout->program->first_state.count - 1;
}

/* ---- Variables ---- */

static cq_yarn_value first_value(const cq_yarn_program *program, uint32_t index)
{
    const cq_yarn_variable *variable = &program->variables.items[index];
    const cq_yarn_definition *definition = &program->definitions.items[index];
    if (variable->is_declared && !variable->is_smart) {
        const cq_yarn_op *op = &program->code.items[definition->code];
        return op->code == OP_NUMBER ? number_value(op->number)
               : op->code == OP_BOOL ? bool_value(op->truth)
                                     : string_value(op->string);
    }
    if (variable->enum_name && !variable->is_smart)
        return program->cases.items[program->enums.items[definition->enumeration].first_case].value;
    return zero_value(variable->type);
}

static uint32_t add_string(state_layout *layout, const char *string)
{
    cq_yarn_program *program = layout->program;
    uint32_t index = cq_yarn_find_name(program, SCOPE_STRINGS, string);
    if (index == CQ_YARN_NONE) {
        index = program->strings.count;
        PUSH(failure(layout->compiler), program->strings, string);
        cq_yarn_enter(&program->names, SCOPE_STRINGS, string, index, failure(layout->compiler));
    }
    return index;
}

static void lay_out_variables(state_layout *layout)
{
    for (uint32_t i = 0; i < layout->program->variables.count; i++) {
        cq_yarn_variable *variable = &layout->program->variables.items[i];
        variable->initial = first_value(layout->program, i);
        if (!variable->is_smart)
            variable->word = add_word(layout, variable->type == CQ_YARN_STRING
                                                  ? add_string(layout, variable->initial.string)
                                                  : cq_yarn_plain_word(variable->initial));
    }
}

/* ---- Records ---- */

static const char *make_key(state_layout *layout, cq_yarn_table *uses, uint32_t scope,
                            const char *lead, const char *words)
{
    cq_yarn_compiler *compiler = layout->compiler;
    if (!*lead && !*words)
        return "";
    compiler->buffer.length = 0;
    cq_yarn_append_text(&compiler->buffer, lead);
    cq_yarn_append_text(&compiler->buffer, words);
    const char *key = *lead ? keep_buffer(compiler) : words;
    uint32_t repeat = cq_yarn_count_use(uses, scope, key, failure(compiler));
    if (repeat == 1)
        return key;
    char suffix[16];
    snprintf(suffix, sizeof suffix, " #%lu", (unsigned long)repeat);
    cq_yarn_append_text(&compiler->buffer, suffix);
    return keep_buffer(compiler);
}

/* The statement whose words name a statement's records. */
static const cq_yarn_statement *namesake(const cq_yarn_node *node, const cq_yarn_statement *owner)
{
    if (owner->text)
        return owner;
    for (uint32_t i = owner->index + 1;
         i < node->statement_count && node->statements[i].depth > owner->depth; i++)
        if (node->statements[i].text)
            return &node->statements[i];
    return owner;
}

/* `owner` is NULL for a node's own record. */
static uint32_t add_record(state_layout *layout, cq_yarn_record_kind kind, uint32_t node,
                           const cq_yarn_statement *owner)
{
    cq_yarn_program *program = layout->program;
    cq_yarn_record record = {.kind = kind, .node = node, .key = "", .text_key = ""};
    uint32_t scope = record_scope(kind, node), index = program->records.count;
    if (owner) {
        const cq_yarn_statement *named = namesake(&program->nodes.items[node], owner);
        const char *lead = owner->text ? "" : "once ";
        const char *text = named->text ? named->text : named->display;
        record.key = make_key(layout, &layout->key_uses, scope, lead, named->id ? named->id : text);
        record.text_key = make_key(layout, &layout->text_key_uses, scope, lead, text);
    }
    if (kind == CQ_YARN_ONCE) {
        layout->flag_mask <<= 1;
        if (!layout->flag_mask) {
            layout->flag_mask = 1;
            layout->flag_word = add_word(layout, 0);
        }
        record.word = layout->flag_word;
        record.mask = layout->flag_mask;
    } else {
        record.word = add_word(layout, 0);
        record.mask = UINT32_MAX;
    }
    bool *failed = failure(layout->compiler);
    PUSH(failed, program->records, record);
    cq_yarn_enter(&program->record_keys, scope, record.key, index, failed);
    if (owner)
        cq_yarn_enter(&program->record_text_keys, scope, record.text_key, index, failed);
    return index;
}

static void lay_out_choices(state_layout *layout)
{
    for (uint32_t i = 0; i < layout->program->statements.count; i++) {
        cq_yarn_statement *statement = &layout->program->statements.items[i];
        if (statement->once == WANTS_RECORD)
            statement->once = add_record(layout, CQ_YARN_ONCE, statement->node, statement);
        if (statement->views == WANTS_RECORD)
            statement->views = add_record(layout, CQ_YARN_VIEWS, statement->node, statement);
    }
    for (uint32_t i = 0; i < layout->program->nodes.count; i++) {
        cq_yarn_node *node = &layout->program->nodes.items[i];
        if (node->once == WANTS_RECORD)
            node->once = add_record(layout, CQ_YARN_ONCE, i, NULL);
        if (node->views == WANTS_RECORD)
            node->views = add_record(layout, CQ_YARN_VIEWS, i, NULL);
    }
}

static void count_visits(state_layout *layout, uint32_t index)
{
    cq_yarn_node *node = &layout->program->nodes.items[index];
    if (node->visits == CQ_YARN_NONE && !layout->compiler->nodes.items[index].is_untracked)
        node->visits = add_record(layout, CQ_YARN_VISITS, index, NULL);
}

/* Every node's visits are counted, since an edit may ask about them. Those asked about go first. */
static void lay_out_visits(state_layout *layout)
{
    cq_yarn_program *program = layout->program;
    cq_yarn_log *log = &layout->compiler->log;
    uint32_t visited = cq_yarn_find_name(program, SCOPE_FUNCTIONS, "visited");
    uint32_t visited_count = cq_yarn_find_name(program, SCOPE_FUNCTIONS, "visited_count");
    bool asks_about_any = false;
    for (uint32_t i = 1; i < program->code.count; i++) {
        const cq_yarn_op *op = &program->code.items[i];
        if (op->code != OP_CALL || (op->index != visited && op->index != visited_count) ||
            !program->functions.items[op->index].builtin)
            continue;
        if (op[-1].code != OP_STRING) {
            asks_about_any = true;
            continue;
        }
        uint32_t node = cq_yarn_find_node(program, op[-1].string);
        if (node != CQ_YARN_NONE)
            count_visits(layout, node);
        else if (!has_all_warnings(log))
            cq_yarn_warn(log, layout->compiler->code.items[i - 1],
                         cq_yarn_likely_node(program, op[-1].string), "there is no node %.60s",
                         op[-1].string);
    }
    uint32_t asked_about = program->first_state.count;
    for (uint32_t i = 0; i < program->nodes.count; i++)
        count_visits(layout, i);
    program->deciding_words = asks_about_any ? program->first_state.count : asked_about;
}

void cq_yarn_lay_out_state(cq_yarn_compiler *compiler)
{
    state_layout layout = {.compiler = compiler, .program = compiler->program};
    lay_out_variables(&layout);
    lay_out_choices(&layout);
    lay_out_visits(&layout);
    free(layout.key_uses.entries);
    free(layout.text_key_uses.entries);
}
