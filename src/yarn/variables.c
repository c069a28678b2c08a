/* What can be wrong with a variable once types are known: no type, no value, or a loop. */
#include "compiler.h"

#include <stdlib.h>

/* In place of how deep a smart variable's definition nests. */
enum { UNSEEN = 0, BEING_MEASURED = -1, REFUSED = -2 };

static int refuse_nesting(cq_yarn_compiler *compiler, uint32_t variable)
{
    cq_yarn_error(&compiler->log, compiler->variables.items[variable].at, NULL,
                  "smart variables nest more than %d deep here", CQ_YARN_MOST_NESTING);
    return REFUSED;
}

static int measure(cq_yarn_compiler *compiler, int *heights, uint32_t variable, int depth)
{
    const cq_yarn_program *program = compiler->program;
    if (heights[variable] == BEING_MEASURED) {
        cq_yarn_error(&compiler->log, compiler->variables.items[variable].at, NULL,
                      "the smart variable %.60s depends on itself",
                      program->variables.items[variable].name);
        return REFUSED;
    }
    if (heights[variable] != UNSEEN)
        return heights[variable];
    if (depth > CQ_YARN_MOST_NESTING)
        return refuse_nesting(compiler, variable);

    heights[variable] = BEING_MEASURED;
    int height = 1;
    for (const cq_yarn_op *op = &program->code.items[program->definitions.items[variable].code];
         op->code < OP_END && height != REFUSED; op++) {
        if (op->code != OP_VARIABLE || !program->variables.items[op->index].is_smart)
            continue;
        int below = measure(compiler, heights, op->index, depth + 1);
        height = below == REFUSED ? REFUSED : below >= height ? below + 1 : height;
    }
    if (height > CQ_YARN_MOST_NESTING)
        height = refuse_nesting(compiler, variable);
    return heights[variable] = height;
}

static bool has_a_value(const cq_yarn_compiler *compiler, uint32_t variable)
{
    const cq_yarn_variable_source *source = &compiler->variables.items[variable];
    return compiler->program->variables.items[variable].is_declared || source->is_set ||
           source->is_hosts;
}

static const char *likely_variable(const cq_yarn_compiler *compiler, const char *name)
{
    cq_yarn_guess guess = {.typed = name};
    for (uint32_t i = 0; i < compiler->variables.count; i++)
        if (has_a_value(compiler, i))
            cq_yarn_guess_offer(&guess, compiler->program->variables.items[i].name);
    return guess.likely;
}

void cq_yarn_check_variables(cq_yarn_compiler *compiler)
{
    cq_yarn_log *log = &compiler->log;
    int *heights = calloc(compiler->variables.count + 1, sizeof *heights);
    *failure(compiler) |= !heights;
    for (uint32_t i = 0; heights && i < compiler->variables.count && !has_all_errors(log); i++) {
        const cq_yarn_variable *variable = &compiler->program->variables.items[i];
        const cq_yarn_variable_source *source = &compiler->variables.items[i];
        if ((variable->is_smart && measure(compiler, heights, i, 1) == REFUSED) ||
            source->is_in_error)
            continue;
        if (variable->type == CQ_YARN_ANY)
            cq_yarn_error(log, source->at, likely_variable(compiler, variable->name),
                          "nothing tells the type of %.60s: declare it%s", variable->name,
                          variable->is_declared ? " with `as`" : "");
        else if (!has_a_value(compiler, i) && !has_all_warnings(log))
            cq_yarn_warn(log, source->at, likely_variable(compiler, variable->name),
                         "%.60s is never declared or set", variable->name);
    }
    free(heights);
}
