/* What the compiler makes and the interpreter reads. */
#ifndef CUELINE_YARN_PROGRAM_H
#define CUELINE_YARN_PROGRAM_H

#include "memory.h"
#include "value.h"

/* Expressions are postfix, so that nothing recurses along `1 + 1 + ...`. A run of operations ends
 * with one from OP_END on, which tells the type check what the result is for. */
typedef enum {
    OP_NUMBER,
    OP_STRING,
    OP_BOOL,
    OP_CASE, /* "Enum.Case" or ".Case", until the type check replaces it with its raw value */
    OP_VARIABLE,
    OP_CALL,
    OP_NEGATE,
    OP_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_END, /* any number of values, of any type */
    OP_END_CONDITION,
    OP_END_NODE_NAME,
    OP_END_SET,
    OP_END_DECLARE
} cq_yarn_opcode;

typedef struct {
    cq_yarn_opcode code;
    uint32_t argument_count;
    union {
        float number;
        const char *string;
        bool truth;
        uint32_t index; /* of a variable or a function */
    };
} cq_yarn_op;

typedef struct cq_yarn_run cq_yarn_run;

typedef struct {
    const char *name;
    cq_yarn_type result;
    size_t parameter_count;
    cq_yarn_type parameters[2];
    /* Returns false for a fault. `arguments` last until it evaluates or reports anything. */
    bool (*call)(cq_yarn_run *run, const cq_yarn_value *arguments, cq_yarn_value *result);
    float (*of_number)(float number); /* in place of `call` */
} cq_yarn_builtin;

const cq_yarn_builtin *cq_yarn_builtins(size_t *count);

typedef struct {
    cq_yarn_function function;
    const cq_yarn_builtin *builtin;
    bool is_inferred; /* neither built in nor declared by the host */
} cq_yarn_callee;

static inline bool takes_count(const cq_yarn_function *function, size_t count)
{
    return function->variadic && function->parameter_count ? count + 1 >= function->parameter_count
                                                           : count == function->parameter_count;
}

static inline cq_yarn_type parameter_type(const cq_yarn_function *function, size_t index)
{
    size_t last = function->parameter_count - 1;
    return function->parameters[index < last ? index : last];
}

typedef struct {
    const char *name;
    cq_yarn_value value;
} cq_yarn_case;

typedef struct {
    const char *name;
    cq_yarn_type raw_type;
    uint32_t first_case, case_count;
} cq_yarn_enum;

typedef struct {
    uint32_t code;        /* of its declaration, or none */
    uint32_t enumeration; /* or none */
} cq_yarn_definition;

/* The scopes of a program's table of names. An enum's cases have SCOPE_CASES plus its index. */
enum {
    SCOPE_NODES,
    SCOPE_VARIABLES, /* without their $ */
    SCOPE_FUNCTIONS,
    SCOPE_LINES,
    SCOPE_STRINGS,
    SCOPE_ENUMS,
    SCOPE_CASES
};

struct cq_yarn_program {
    cq_yarn_pool pool;
    cq_yarn_table names, record_keys, record_text_keys;
    LIST(cq_yarn_node) nodes;
    LIST(cq_yarn_statement) statements;
    LIST(cq_yarn_op) code;
    LIST(cq_yarn_variable) variables;
    LIST(cq_yarn_definition) definitions; /* one for each variable */
    LIST(cq_yarn_callee) functions;
    LIST(cq_yarn_enum) enums;
    LIST(cq_yarn_case) cases;
    LIST(cq_yarn_record) records;
    LIST(const char *) strings; /* variables' first values, which a state refers to by index */
    LIST(uint32_t) first_state;
    uint32_t deciding_words;
};

static inline uint32_t record_scope(cq_yarn_record_kind kind, uint32_t node)
{
    return node * (CQ_YARN_VIEWS + 1) + kind;
}

/* The name's number in that scope, or none. */
uint32_t cq_yarn_find_name(const cq_yarn_program *program, uint32_t scope, const char *name);
const char *cq_yarn_likely_node(const cq_yarn_program *program, const char *name);

/* A number or a bool as a word of a state. */
uint32_t cq_yarn_plain_word(cq_yarn_value value);

#endif
