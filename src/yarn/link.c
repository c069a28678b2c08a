/* Joins the nodes of all files: names, node groups, jumps, line IDs and shadow lines. */
#include "compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void name_node(cq_yarn_compiler *compiler, uint32_t index)
{
    cq_yarn_enter(&compiler->program->names, SCOPE_NODES,
                  compiler->program->nodes.items[index].name, index, failure(compiler));
}

/* ---- Node groups ---- */

static uint32_t add_group(cq_yarn_compiler *compiler, uint32_t member)
{
    cq_yarn_program *program = compiler->program;
    const cq_yarn_node *first = &program->nodes.items[member];
    cq_yarn_node group = new_node();
    group.name = group.title = first->title;
    group.file = first->file;
    group.source = first->source;
    group.line = group.end_line = first->line;
    group.statement_count = 1;
    cq_yarn_statement detour = new_statement(CQ_YARN_NODE_GROUP);
    detour.node = program->nodes.count;
    detour.line = first->line;
    detour.next = 1;
    detour.display = "node group";
    cq_yarn_node_source source = {.at = compiler->nodes.items[member].at,
                                  .first = program->statements.count};
    bool *failed = failure(compiler);
    if (PUSH(failed, program->statements, detour) &&
        PUSH(failed, compiler->statements, source.at) && PUSH(failed, program->nodes, group) &&
        PUSH(failed, compiler->nodes, source))
        name_node(compiler, detour.node);
    return detour.node;
}

static void enter_title(cq_yarn_compiler *compiler, uint32_t index)
{
    cq_yarn_program *program = compiler->program;
    const char *title = program->nodes.items[index].title;
    const cq_yarn_node_source source = compiler->nodes.items[index];
    uint32_t same = cq_yarn_find_node(program, title);
    if (!*title)
        return;
    if (same == CQ_YARN_NONE && !source.has_when) {
        name_node(compiler, index);
        return;
    }
    if (same == CQ_YARN_NONE)
        same = add_group(compiler, index);
    if (*failure(compiler))
        return;
    const cq_yarn_node *other = &program->nodes.items[same];
    bool is_group = !other->headers;
    if (is_group && source.has_when) {
        program->nodes.items[index].group = same;
        compiler->nodes.items[same].is_untracked |= source.is_untracked;
    } else {
        cq_yarn_error(&compiler->log, source.at, NULL, "there is already a node %.60s, at %s:%lu%s",
                      title, other->file, (unsigned long)other->line,
                      is_group || source.has_when ? "; each node of a group needs a `when:` header"
                                                  : "");
    }
}

static const char *first_words(const cq_yarn_compiler *compiler, uint32_t index)
{
    const cq_yarn_program *program = compiler->program;
    for (uint32_t i = 0; i < program->nodes.items[index].statement_count; i++) {
        const char *text = program->statements.items[compiler->nodes.items[index].first + i].text;
        if (text)
            return text;
    }
    return "";
}

static const char *member_name(cq_yarn_compiler *compiler, uint32_t index, const char *suffix)
{
    compiler->buffer.length = 0;
    cq_yarn_append_text(&compiler->buffer, compiler->program->nodes.items[index].title);
    cq_yarn_append_text(&compiler->buffer, ".");
    cq_yarn_append_text(&compiler->buffer, suffix);
    return keep_buffer(compiler);
}

static const char *digest_name(cq_yarn_compiler *compiler, uint32_t index, uint32_t digest,
                               uint32_t repeat)
{
    char suffix[32];
    int length = snprintf(suffix, sizeof suffix, "%08lx", (unsigned long)digest);
    if (repeat > 1)
        snprintf(suffix + length, sizeof suffix - (size_t)length, "-%lu", (unsigned long)repeat);
    return member_name(compiler, index, suffix);
}

/* `uses` counts the members with each digest of conditions, and in a second scope of words too. */
static void name_member(cq_yarn_compiler *compiler, uint32_t index, cq_yarn_table *uses)
{
    cq_yarn_node *node = &compiler->program->nodes.items[index];
    const cq_yarn_node_source *source = &compiler->nodes.items[index];
    if (source->subtitle) {
        node->name = member_name(compiler, index, source->subtitle);
    } else if (cq_yarn_look_up(uses, 0, node->name, strlen(node->name)) > 1) {
        const char *words = first_words(compiler, index);
        uint32_t digest = cq_yarn_hash(source->when_digest, words, strlen(words));
        uint32_t repeat =
            cq_yarn_count_use(uses, 1, digest_name(compiler, index, digest, 1), failure(compiler));
        node->name = digest_name(compiler, index, digest, repeat);
    }
    if (source->subtitle && cq_yarn_find_node(compiler->program, node->name) != CQ_YARN_NONE)
        cq_yarn_error(&compiler->log, source->at, NULL,
                      "another node of the group %.60s has the subtitle %.60s", node->title,
                      source->subtitle);
    name_node(compiler, index);
}

static void link_members(cq_yarn_compiler *compiler, uint32_t count)
{
    cq_yarn_node *nodes = compiler->program->nodes.items;
    cq_yarn_table uses = {0};
    for (uint32_t i = count; i-- > 0;) {
        if (nodes[i].group == CQ_YARN_NONE)
            continue;
        nodes[i].views = WANTS_RECORD;
        nodes[i].next_member = nodes[nodes[i].group].next_member;
        nodes[nodes[i].group].next_member = i;
        if (!compiler->nodes.items[i].subtitle) {
            nodes[i].name = digest_name(compiler, i, compiler->nodes.items[i].when_digest, 1);
            cq_yarn_count_use(&uses, 0, nodes[i].name, failure(compiler));
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i].group != CQ_YARN_NONE)
            name_member(compiler, i, &uses);
    free(uses.entries);
}

/* ---- Statements ---- */

/* Where the statement's source has that text after `lead`, or else where the statement starts. */
static const char *place_of(const char *statement, const char *lead, const char *text)
{
    const char *after = strstr(statement, lead);
    const char *found = after ? strstr(after + strlen(lead), text) : NULL;
    return found ? found : statement;
}

static void link_destination(cq_yarn_compiler *compiler, cq_yarn_statement *jump, const char *at)
{
    jump->target = cq_yarn_find_node(compiler->program, jump->target_name);
    if (jump->target == CQ_YARN_NONE && !has_all_warnings(&compiler->log))
        cq_yarn_warn(
            &compiler->log,
            place_of(at, jump->kind == CQ_YARN_JUMP ? "jump" : "detour", jump->target_name),
            cq_yarn_likely_node(compiler->program, jump->target_name), "there is no node %.60s",
            jump->target_name);
}

static void enter_id(cq_yarn_compiler *compiler, uint32_t index)
{
    cq_yarn_program *program = compiler->program;
    const char *id = program->statements.items[index].id;
    const cq_yarn_statement *same = cq_yarn_find_line(program, id);
    if (same)
        cq_yarn_error(&compiler->log, place_of(compiler->statements.items[index], "#", id), NULL,
                      "#%.60s is already used, at %s:%lu", id,
                      program->nodes.items[same->node].file, (unsigned long)same->line);
    else
        cq_yarn_enter(&program->names, SCOPE_LINES, id, index, failure(compiler));
}

static void check_shadow(cq_yarn_compiler *compiler, const cq_yarn_statement *shadow,
                         const char *at)
{
    const cq_yarn_program *program = compiler->program;
    const cq_yarn_statement *source = cq_yarn_find_line(program, shadow->shadow);
    if (!source) {
        cq_yarn_guess guess = {.typed = shadow->shadow};
        for (uint32_t i = 0; i < program->statements.count; i++)
            if (program->statements.items[i].id)
                cq_yarn_guess_offer(&guess, program->statements.items[i].id);
        cq_yarn_error(&compiler->log, place_of(at, "#", "shadow:"), guess.likely,
                      "there is no #%.60s to shadow", shadow->shadow);
    } else if (shadow->value_count || source->value_count) {
        cq_yarn_error(&compiler->log, at, NULL, "a shadow line cannot hold {expressions}");
    } else if (strcmp(shadow->text, source->text) != 0) {
        cq_yarn_error(&compiler->log, at, NULL,
                      "a shadow line must have the text of #%.60s, at %s:%lu", source->id,
                      program->nodes.items[source->node].file, (unsigned long)source->line);
    }
}

void cq_yarn_link(cq_yarn_compiler *compiler)
{
    cq_yarn_program *program = compiler->program;
    uint32_t written_nodes = program->nodes.count;
    for (uint32_t i = 0; i < written_nodes && !*failure(compiler); i++)
        enter_title(compiler, i);
    if (*failure(compiler))
        return;
    link_members(compiler, written_nodes);

    cq_yarn_statement *statements = program->statements.items;
    if (!statements)
        return;
    for (uint32_t i = 0; i < program->nodes.count; i++)
        program->nodes.items[i].statements = statements + compiler->nodes.items[i].first;
    for (uint32_t i = 0; i < program->statements.count; i++) {
        if (statements[i].target_name)
            link_destination(compiler, &statements[i], compiler->statements.items[i]);
        if (statements[i].id)
            enter_id(compiler, i);
    }
    for (uint32_t i = 0; i < program->statements.count && !has_all_errors(&compiler->log); i++)
        if (statements[i].shadow)
            check_shadow(compiler, &statements[i], compiler->statements.items[i]);
}
