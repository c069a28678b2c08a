/* How a node's statements nest: <<if>> and <<once>> by their words, groups by indentation. */
#include "read.h"

static const char *const openers[] = {"<<if>>", "<<once>>"};
static const char *const closers[] = {"<<endif>>", "<<endonce>>"};

static cq_yarn_block *top(cq_yarn_body *body)
{
    return body->depth ? &body->blocks[body->depth - 1] : NULL;
}

static bool top_is(cq_yarn_body *body, cq_yarn_block_kind kind)
{
    return body->depth && top(body)->kind == kind;
}

static cq_yarn_node *node_of(const cq_yarn_body *body)
{
    return &LAST(body->compiler->program->nodes);
}

static void append(cq_yarn_body *body, const char *at, cq_yarn_statement *statement, uint32_t depth)
{
    cq_yarn_compiler *compiler = body->compiler;
    statement->node = compiler->program->nodes.count - 1;
    statement->index = node_of(body)->statement_count;
    statement->line = compiler->line;
    statement->depth = depth;
    if (PUSH(failure(compiler), compiler->statements, at) &&
        PUSH(failure(compiler), compiler->program->statements, *statement))
        node_of(body)->statement_count++;
}

static void push(cq_yarn_body *body, cq_yarn_block_kind kind, const char *at, uint32_t statement)
{
    if (body->depth < CQ_YARN_MOST_NESTING) {
        body->blocks[body->depth++] =
            (cq_yarn_block){.kind = kind, .at = at, .statement = statement, .indent = body->indent};
    } else if (!body->is_too_deep) {
        body->is_too_deep = true;
        cq_yarn_error(&body->compiler->log, at, NULL, "blocks nest more than %d deep here",
                      CQ_YARN_MOST_NESTING);
    }
}

/* ---- Options and line groups ---- */

static bool is_in_item(cq_yarn_body *body, cq_yarn_block *item, const char *at)
{
    if (body->indent.width <= item->indent.width)
        return false;
    if (!item->body_indent.width)
        item->body_indent = body->indent;
    /* A tab and some spaces may well look alike in the writer's editor. */
    if (body->indent.width >= item->body_indent.width ||
        body->indent.has_tab != item->body_indent.has_tab)
        return true;
    cq_yarn_warn(&body->compiler->log, at, NULL,
                 "this is indented less than the lines above it, so it is outside their option");
    return false;
}

static void close_item(cq_yarn_body *body)
{
    const cq_yarn_block *item = &body->blocks[--body->depth];
    if (body->gap && body->gap_width > item->indent.width && !item->body_indent.width)
        cq_yarn_error(&body->compiler->log, body->gap, NULL,
                      "this indented line under an option is empty: fill it or remove its blanks");
    /* A blank line ends the group, unless it is indented as part of the body. */
    if (body->gap && body->gap_width <= item->indent.width)
        body->depth--;
}

void cq_yarn_begin_row(cq_yarn_body *body, const char *at)
{
    /* A group stays open for a next item only if that is within the item around the group. */
    for (;;) {
        uint32_t open_groups = top_is(body, BLOCK_GROUP);
        cq_yarn_block *item =
            body->depth > open_groups ? &body->blocks[body->depth - open_groups - 1] : NULL;
        if (!item || item->kind != BLOCK_ITEM || is_in_item(body, item, at))
            break;
        body->depth -= open_groups;
        close_item(body);
    }
    body->gap = NULL;
}

void cq_yarn_end_group(cq_yarn_body *body)
{
    body->depth -= top_is(body, BLOCK_GROUP);
}

void cq_yarn_add_statement(cq_yarn_body *body, const char *at, cq_yarn_statement *statement)
{
    cq_yarn_end_group(body);
    append(body, at, statement, body->depth);
}

void cq_yarn_add_item(cq_yarn_body *body, const char *at, cq_yarn_statement *item)
{
    cq_yarn_compiler *compiler = body->compiler;
    bool is_option = item->kind == CQ_YARN_OPTION;
    if (!top_is(body, BLOCK_GROUP) || *top(body)->at != *at) {
        cq_yarn_end_group(body);
        if (is_option && node_of(body)->statement_count) {
            cq_yarn_statement *before = &LAST(compiler->program->statements);
            before->before_options = before->kind == CQ_YARN_LINE && before->depth == body->depth;
        }
        cq_yarn_statement group = new_statement(is_option ? CQ_YARN_OPTIONS : CQ_YARN_LINE_GROUP);
        group.display = is_option ? "options" : "line group";
        append(body, at, &group, body->depth);
        push(body, BLOCK_GROUP, at, group.index);
    }
    item->group = top(body)->statement;
    item->views = is_option ? CQ_YARN_NONE : WANTS_RECORD;
    append(body, at, item, body->depth);
    push(body, BLOCK_ITEM, at, item->index);
}

/* ---- <<if>> and <<once>> ---- */

void cq_yarn_open_block(cq_yarn_body *body, const char *at, cq_yarn_statement *statement)
{
    cq_yarn_add_statement(body, at, statement);
    push(body, statement->once == CQ_YARN_NONE ? BLOCK_IF : BLOCK_ONCE, at, statement->index);
}

/* The innermost <<if>> or <<once>>, with any groups inside it ended; or NULL. */
static cq_yarn_block *return_to_block(cq_yarn_body *body)
{
    uint32_t depth = body->depth;
    while (depth && body->blocks[depth - 1].kind > BLOCK_ONCE)
        depth--;
    if (!depth)
        return NULL;
    body->depth = depth;
    return top(body);
}

void cq_yarn_add_clause(cq_yarn_body *body, const char *at, cq_yarn_statement *statement)
{
    cq_yarn_log *log = &body->compiler->log;
    const char *word = statement->kind == CQ_YARN_ELSE ? "<<else>>" : "<<elseif>>";
    cq_yarn_block *block = return_to_block(body);
    if (!block) {
        cq_yarn_error(log, at, NULL, "this %s has no <<if>>", word);
        return;
    }
    if (block->has_else)
        cq_yarn_error(log, at, NULL, "%s cannot follow <<else>>", word);
    else if (block->kind == BLOCK_ONCE && statement->kind != CQ_YARN_ELSE)
        cq_yarn_error(log, at, NULL, "<<once>> can have an <<else>>, but no <<elseif>>");
    block->has_else |= statement->kind == CQ_YARN_ELSE;
    statement->is_clause = true;
    append(body, at, statement, body->depth - 1);
}

void cq_yarn_close_block(cq_yarn_body *body, const char *at, cq_yarn_block_kind kind)
{
    cq_yarn_log *log = &body->compiler->log;
    const cq_yarn_block *block = return_to_block(body);
    if (!block) {
        cq_yarn_error(log, at, NULL, "this %s has no %s", closers[kind], openers[kind]);
        return;
    }
    if (block->kind != kind)
        cq_yarn_error(log, at, closers[block->kind], "%s cannot end %s", closers[kind],
                      openers[block->kind]);
    body->depth--;
}

/* ---- Where control goes ---- */

/* Control that reaches a clause from above has finished the clause before, so it goes on past. */
static uint32_t landing(const cq_yarn_statement *statements, uint32_t count, uint32_t index)
{
    return index < count && statements[index].is_clause ? statements[index].target : index;
}

/* Works backwards. Meanwhile a clause's `target`, which it has no other use for, is its landing. */
static void connect(cq_yarn_statement *statements, uint32_t count)
{
    uint32_t later[CQ_YARN_MOST_NESTING + 2], later_count = 0; /* ever deeper, ever nearer */
    for (uint32_t i = count; i-- > 0;) {
        cq_yarn_statement *statement = &statements[i];
        while (later_count && statements[later[later_count - 1]].depth > statement->depth)
            later_count--;
        uint32_t end = later_count ? later[later_count - 1] : count;
        bool has_sibling = end < count && statements[end].depth == statement->depth;
        later_count -= has_sibling;
        later[later_count++] = i;

        uint32_t beyond = landing(statements, count, end);
        uint32_t next_clause = has_sibling && statements[end].is_clause ? end : CQ_YARN_NONE;
        statement->next = landing(statements, count, i + 1);
        if (statement->kind == CQ_YARN_OPTIONS || statement->kind == CQ_YARN_LINE_GROUP) {
            statement->next = beyond;
            statement->other = i + 1;
        } else if (statement->kind == CQ_YARN_IF) {
            statement->other = next_clause == CQ_YARN_NONE ? beyond : next_clause;
        } else if (statement->group != CQ_YARN_NONE) {
            statement->other = next_clause;
        }
        if (statement->is_clause)
            statement->target = beyond;
    }
    for (uint32_t i = 0; i < count; i++)
        if (statements[i].is_clause)
            statements[i].target = CQ_YARN_NONE;
}

void cq_yarn_end_body(cq_yarn_body *body)
{
    cq_yarn_compiler *compiler = body->compiler;
    if (body->is_too_deep || *failure(compiler))
        return;
    if (top_is(body, BLOCK_ITEM))
        close_item(body);
    for (const cq_yarn_block *block; (block = return_to_block(body)); body->depth--)
        cq_yarn_error(&compiler->log, block->slip ? block->slip : block->at,
                      block->slip ? closers[block->kind] : NULL, "%s %s has no %s",
                      block->slip ? "an earlier" : "this", openers[block->kind],
                      closers[block->kind]);
    uint32_t count = node_of(body)->statement_count;
    if (count)
        connect(compiler->program->statements.items + LAST(compiler->nodes).first, count);
}
