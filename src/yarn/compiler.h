/* The compiler's passes, in order: read each file, link the nodes, check types, lay out the state.
 * All go on after an error, so that one run finds every one. */
#ifndef CUELINE_YARN_COMPILER_H
#define CUELINE_YARN_COMPILER_H

#include "diagnostics.h"
#include "program.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *at;       /* its title */
    uint32_t first;       /* its first statement, in the program's list */
    const char *subtitle; /* or NULL */
    uint32_t when_digest; /* of its `when` headers */
    bool has_when, is_untracked;
} cq_yarn_node_source;

typedef struct {
    const char *at;      /* its declaration, or else its first use */
    const char *type_at; /* the name after `as`, or NULL */
    bool is_set;         /* by the script, somewhere */
    bool is_hosts;       /* declared by the host, or by <<ask>> */
    bool is_in_error;    /* in a statement that could not be read: its type may be unknown */
} cq_yarn_variable_source;

typedef struct {
    const cq_yarn_job *job;
    cq_yarn_program *program;
    cq_yarn_log log;

    /* What the program's lists of the same names came from, item for item. */
    LIST(cq_yarn_node_source) nodes;
    LIST(cq_yarn_variable_source) variables;
    LIST(const char *) statements;
    LIST(const char *) code;

    const char *file; /* the name of the one being read */
    uint32_t line;
    const char *line_start;
    cq_yarn_buffer buffer;       /* for any pass to build one text in */
    cq_yarn_buffer spare_buffer; /* takes its place for an expression within a template */
} cq_yarn_compiler;

/* The flag for PUSH and cq_yarn_enter. Once it is set, no further line is read and no pass run. */
static inline bool *failure(cq_yarn_compiler *compiler)
{
    return &compiler->program->pool.failed;
}

static inline const char *keep_text(cq_yarn_compiler *compiler, const char *start, const char *end)
{
    return cq_yarn_copy(&compiler->program->pool, start, (size_t)(end - start));
}

static inline const char *keep_buffer(cq_yarn_compiler *compiler)
{
    const char *text = cq_yarn_buffer_text(&compiler->buffer);
    *failure(compiler) |= compiler->buffer.failed;
    return keep_text(compiler, text, text + compiler->buffer.length);
}

/* A statement or node has this in place of a record until the state is laid out. */
enum { WANTS_RECORD = 0 };

static inline cq_yarn_statement new_statement(cq_yarn_statement_kind kind)
{
    const uint32_t none = CQ_YARN_NONE;
    return (cq_yarn_statement){.kind = kind,
                               .other = none,
                               .target = none,
                               .group = none,
                               .once = none,
                               .views = none,
                               .condition = none,
                               .values = none};
}

static inline cq_yarn_node new_node(void)
{
    const uint32_t none = CQ_YARN_NONE;
    return (cq_yarn_node){.group = none,
                          .next_member = none,
                          .visits = none,
                          .once = none,
                          .views = none,
                          .condition = none};
}

void cq_yarn_read_file(cq_yarn_compiler *compiler, uint32_t index);
void cq_yarn_link(cq_yarn_compiler *compiler);
void cq_yarn_check_types(cq_yarn_compiler *compiler);
void cq_yarn_check_variables(cq_yarn_compiler *compiler);
void cq_yarn_lay_out_state(cq_yarn_compiler *compiler);

#endif
