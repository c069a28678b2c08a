/* The readers of a node's parts. Each moves `at` as those of expression.h do. */
#ifndef CUELINE_YARN_READ_H
#define CUELINE_YARN_READ_H

#include "expression.h"

static inline bool at_line_end(const char *at)
{
    return !*at || starts_with(at, "//");
}

/* ---- read_text.c ---- */

/* The rest of a source line as a line or an option: text, condition and tags. */
bool cq_yarn_read_line(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement);

/* A command that is not the language's own, from after its << to after its >>. */
bool cq_yarn_read_command(cq_yarn_compiler *compiler, const char **at,
                          cq_yarn_statement *statement);
bool cq_yarn_read_tags(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement);

/* ---- read_declarations.c: each from after its keyword to before its >> ---- */

bool cq_yarn_read_set(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement);
bool cq_yarn_read_declare(cq_yarn_compiler *compiler, const char **at);
bool cq_yarn_read_enum(cq_yarn_compiler *compiler, const char **at);

/* Adds to the last enum. `has_values` keeps whether its first case gave a value. */
bool cq_yarn_read_case(cq_yarn_compiler *compiler, const char **at, bool *has_values);

/* ---- blocks.c: how statements nest ---- */

typedef struct {
    uint32_t width; /* a tab counts as 8 */
    bool has_tab;
} cq_yarn_indent;

typedef enum { BLOCK_IF, BLOCK_ONCE, BLOCK_GROUP, BLOCK_ITEM } cq_yarn_block_kind;

typedef struct {
    cq_yarn_block_kind kind;
    const char *at;
    uint32_t statement; /* within the node */
    bool has_else;
    const char *slip; /* a command inside that looks like a misspelt <<endif>> or <<endonce>> */
    cq_yarn_indent indent, body_indent; /* of an item; the second is 0 until it has a body */
} cq_yarn_block;

/* The body of the program's last node, while it is read. */
typedef struct {
    cq_yarn_compiler *compiler;
    cq_yarn_block blocks[CQ_YARN_MOST_NESTING];
    uint32_t depth;
    bool is_too_deep;      /* the rest of the node is passed over */
    cq_yarn_indent indent; /* of the source line being read */
    /* The source line after the last one with a statement, if it is blank. */
    const char *gap;
    uint32_t gap_width;

    const char *open_enum; /* where an <<enum>> that has not ended starts, or NULL */
    bool enum_has_values, enum_has_cases;
} cq_yarn_body;

/* Ends the options and line groups that a source line at body->indent is outside of. */
void cq_yarn_begin_row(cq_yarn_body *body, const char *at);
void cq_yarn_end_group(cq_yarn_body *body); /* one that waits for a next item */
void cq_yarn_add_statement(cq_yarn_body *body, const char *at, cq_yarn_statement *statement);
void cq_yarn_add_item(cq_yarn_body *body, const char *at, cq_yarn_statement *item);
void cq_yarn_open_block(cq_yarn_body *body, const char *at, cq_yarn_statement *statement);
void cq_yarn_add_clause(cq_yarn_body *body, const char *at, cq_yarn_statement *statement);
void cq_yarn_close_block(cq_yarn_body *body, const char *at, cq_yarn_block_kind kind);
void cq_yarn_end_body(cq_yarn_body *body);

/* ---- read_statements.c ---- */

/* All that a source line of a body holds, from its first character. */
void cq_yarn_read_statements(cq_yarn_body *body, const char *at);
void cq_yarn_refuse_open_enum(cq_yarn_body *body);

#endif
