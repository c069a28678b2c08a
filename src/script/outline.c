/* A node's statements as hashes. Saves hold them, so what is hashed can never change. */
#include "outline.h"

#include "save_text.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>

static uint32_t hash_text(uint32_t hash, const char *text)
{
    return cq_save_hash(hash, text, strlen(text) + 1);
}

static bool is_spoken(const cq_yarn_statement *statement)
{
    return statement->kind == CQ_YARN_LINE || statement->kind == CQ_YARN_OPTION;
}

static cq_signature sign(const cq_yarn_statement *statement)
{
    const char *kind = statement->kind == CQ_YARN_LINE         ? "line"
                       : statement->kind == CQ_YARN_OPTION     ? "option"
                       : statement->kind == CQ_YARN_OPTIONS    ? "options"
                       : statement->kind == CQ_YARN_LINE_GROUP ? "line group"
                       : statement->kind == CQ_YARN_NODE_GROUP ? "node group"
                                                               : NULL;
    uint32_t start = hash_text(CQ_EMPTY_HASH, kind ? kind : statement->display);
    if (!is_spoken(statement))
        return (cq_signature){0, start};
    return (cq_signature){statement->id ? hash_text(start, statement->id) : 0,
                          hash_text(start, statement->text)};
}

static void link_entry(cq_outline *outline, uint32_t index)
{
    const cq_yarn_statement *statements = outline->node->statements;
    cq_outline_entry *entries = outline->entries;
    uint32_t depth = index < outline->node->statement_count ? statements[index].depth : 0;
    uint32_t before = index ? index - 1 : CQ_YARN_NONE;
    while (before != CQ_YARN_NONE &&
           (statements[before].depth > depth ||
            (statements[before].depth == depth && statements[before].is_clause)))
        before = entries[before].before;
    entries[index].before = before;
    entries[index].option = before == CQ_YARN_NONE                      ? CQ_YARN_NONE
                            : statements[before].kind == CQ_YARN_OPTION ? before
                                                                        : entries[before].option;
}

const cq_outline *cq_outline_of(cq_script *script, uint32_t index)
{
    if (!script->outlines && !(script->outlines = calloc(script->node_count, sizeof(cq_outline *))))
        return NULL;
    if (script->outlines[index])
        return script->outlines[index];
    const cq_yarn_node *node = &script->nodes[index];
    cq_outline *outline =
        calloc(1, sizeof *outline + ((size_t)node->statement_count + 1) * sizeof(cq_outline_entry));
    if (!outline)
        return NULL;
    *outline = (cq_outline){node, CQ_EMPTY_HASH};
    for (uint32_t i = 0; i < node->statement_count; i++) {
        const cq_yarn_statement *statement = &node->statements[i];
        outline->entries[i].signature = sign(statement);
        link_entry(outline, i);
        /* A line's text and ID are hashed already, but not its condition or its expressions. */
        bool has_code = statement->value_count || statement->condition != CQ_YARN_NONE ||
                        statement->once != CQ_YARN_NONE;
        cq_signature signature = outline->entries[i].signature;
        const uint32_t parts[] = {statement->depth, signature.id, signature.text,
                                  has_code ? hash_text(CQ_EMPTY_HASH, statement->display) : 0};
        for (size_t part = 0; part < CQ_COUNT(parts); part++)
            outline->digest = (outline->digest ^ outline->digest >> 15 ^ parts[part]) * 16777619U;
    }
    link_entry(outline, node->statement_count);
    return script->outlines[index] = outline;
}

void cq_outlines_release(cq_script *script)
{
    for (size_t i = 0; script->outlines && i < script->node_count; i++)
        free(script->outlines[i]);
    free(script->outlines);
}

uint32_t cq_outline_count(const cq_outline *outline, cq_signature signature)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i <= outline->node->statement_count; i++)
        count += cq_signatures_match(outline->entries[i].signature, signature);
    return count;
}

uint32_t cq_command_head(const cq_yarn_statement *command)
{
    const char *end = command->text + strcspn(command->text, " \t");
    end += strspn(end, " \t");
    end += strcspn(end, " \t");
    return cq_save_hash(CQ_EMPTY_HASH, command->text, (size_t)(end - command->text));
}

/* ---- Telling one story from another ---- */

/* The start of a text is enough, and keeps a save of a long script quick. */
static uint32_t hash_start(const char *text)
{
    size_t length = 0;
    while (length < 48 && text[length])
        length++;
    return cq_save_hash(CQ_EMPTY_HASH, text, length);
}

static void add_to_sample(cq_story_sample *sample, uint32_t hash)
{
    size_t at = sample->count;
    while (at && sample->hashes[at - 1] > hash)
        at--;
    if (at == CQ_SAMPLE_SIZE || (at && sample->hashes[at - 1] == hash))
        return;
    sample->count += sample->count < CQ_SAMPLE_SIZE;
    memmove(sample->hashes + at + 1, sample->hashes + at, (sample->count - at - 1) * sizeof hash);
    sample->hashes[at] = hash;
}

cq_story_sample cq_story_sample_of(const cq_script *script)
{
    cq_story_sample lines = {0}, commands = {0};
    for (const cq_yarn_node *node = script->nodes; node < script->nodes + script->node_count;
         node++)
        for (size_t i = 0; i < node->statement_count; i++)
            if (node->statements[i].text)
                add_to_sample(is_spoken(&node->statements[i]) ? &lines : &commands,
                              hash_start(cq_statement_identity(&node->statements[i])));
    return lines.count ? lines : commands;
}

size_t cq_story_sample_count(const cq_story_sample *sample, const cq_script *script)
{
    bool found[CQ_SAMPLE_SIZE] = {0};
    for (const cq_yarn_node *node = script->nodes; node < script->nodes + script->node_count;
         node++)
        for (size_t i = 0; i < node->statement_count; i++) {
            const cq_yarn_statement *statement = &node->statements[i];
            uint32_t text = statement->text ? hash_start(statement->text) : 0;
            uint32_t id = statement->id ? hash_start(statement->id) : text;
            for (size_t k = 0; statement->text && k < sample->count; k++)
                found[k] |= sample->hashes[k] == text || sample->hashes[k] == id;
        }
    size_t count = 0;
    for (size_t k = 0; k < sample->count; k++)
        count += found[k];
    return count;
}

void cq_story_name(const cq_script *script, char *name, size_t size)
{
    const char *path = script->project ? script->project : script->path;
    const char *end = path + strlen(path);
    while (end > path && end[-1] == '/')
        end--;
    const char *start = end;
    while (start > path && start[-1] != '/')
        start--;
    snprintf(name, size, "%.*s", (int)strcspn(start, "./"), start);
}
