/* Reads names and expressions, and turns them into code. A function that takes `at` moves it past
 * what it read and the blanks after that, or reports an error and returns false. */
#ifndef CUELINE_YARN_EXPRESSION_H
#define CUELINE_YARN_EXPRESSION_H

#include "compiler.h"

/* Where the name that starts at `text` ends: at `text`, if none does. */
const char *cq_yarn_name_end(const char *text);

/* Moves past that symbol or whole word, if it is next. */
bool cq_yarn_accept(const char **at, const char *word);
bool cq_yarn_expect(cq_yarn_compiler *compiler, const char **at, const char *word);

/* Reports what stands at `at` in place of `wanted`, and returns false. */
bool cq_yarn_unexpected(cq_yarn_compiler *compiler, const char *at, const char *wanted);

/* Reads $name. The first mention makes the variable. */
bool cq_yarn_read_variable(cq_yarn_compiler *compiler, const char **at, uint32_t *variable);
bool cq_yarn_read_expression(cq_yarn_compiler *compiler, const char **at);

/* Reads an expression as a statement's condition, and adds to its complexity. */
bool cq_yarn_read_condition(cq_yarn_compiler *compiler, const char **at,
                            cq_yarn_statement *statement);

/* The same for what follows `once`: nothing, or `if` and a condition. */
bool cq_yarn_read_once(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement);

bool cq_yarn_emit(cq_yarn_compiler *compiler, const char *at, cq_yarn_op op);

/* Removes the code from `start` on, and marks its variables as being in an error. */
void cq_yarn_drop_code(cq_yarn_compiler *compiler, uint32_t start);

#endif
