/* Runs the compiler's passes over a job. */
#include "compiler.h"

#include "../grid/encoding.h"

#include <stdlib.h>
#include <string.h>

static void add_functions(cq_yarn_compiler *compiler)
{
    cq_yarn_program *program = compiler->program;
    size_t builtin_count;
    const cq_yarn_builtin *builtins = cq_yarn_builtins(&builtin_count);
    for (size_t i = 0; i < builtin_count + compiler->job->function_count; i++) {
        cq_yarn_callee callee = {0};
        cq_yarn_function *function = &callee.function;
        if (i < builtin_count) {
            callee.builtin = &builtins[i];
            *function = (cq_yarn_function){.name = builtins[i].name,
                                           .result = builtins[i].result,
                                           .parameters = builtins[i].parameters,
                                           .parameter_count = builtins[i].parameter_count};
        } else {
            *function = compiler->job->functions[i - builtin_count];
            function->name = cq_yarn_copy(&program->pool, function->name, strlen(function->name));
            function->parameters =
                cq_yarn_duplicate(&program->pool, function->parameters,
                                  function->parameter_count * sizeof *function->parameters);
        }
        cq_yarn_enter(&program->names, SCOPE_FUNCTIONS, function->name, program->functions.count,
                      failure(compiler));
        PUSH(failure(compiler), program->functions, callee);
    }
}

/* Returns false if no more can be read. */
static bool add_file(cq_yarn_compiler *compiler, const cq_yarn_source *source, size_t *bytes_left)
{
    bool fits = source->size <= *bytes_left;
    cq_yarn_file file = {.name = keep_text(compiler, source->name, strchr(source->name, '\0'))};
    file.text = cq_text_from_file(source->bytes, fits ? source->size : 0, &file.length);
    if (!file.text || !PUSH(failure(compiler), compiler->log.files, file)) {
        free(file.text);
        *failure(compiler) = true;
        return false;
    }
    if (!fits)
        return cq_yarn_error(&compiler->log, file.text, NULL,
                             "the scripts are larger than %d MiB in all",
                             CQ_YARN_MOST_SOURCE_BYTES >> 20);
    *bytes_left -= source->size;
    return true;
}

static void run_passes(cq_yarn_compiler *compiler)
{
    add_functions(compiler);
    size_t bytes_left = CQ_YARN_MOST_SOURCE_BYTES;
    for (size_t i = 0; i < compiler->job->source_count; i++)
        if (!add_file(compiler, &compiler->job->sources[i], &bytes_left))
            return;
    for (uint32_t i = 0; i < compiler->log.files.count; i++)
        cq_yarn_read_file(compiler, i);

    void (*const passes[])(cq_yarn_compiler *) = {cq_yarn_link, cq_yarn_check_types,
                                                  cq_yarn_check_variables};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (!*failure(compiler) && !has_all_errors(&compiler->log))
            passes[i](compiler);
    if (!*failure(compiler) && !compiler->log.errors)
        cq_yarn_lay_out_state(compiler);
}

cq_yarn_program *cq_yarn_compile(const cq_yarn_job *job, cq_yarn_report *report)
{
    cq_yarn_compiler compiler = {.job = job, .program = calloc(1, sizeof(cq_yarn_program))};
    if (compiler.program)
        run_passes(&compiler);
    compiler.log.pool.failed |= !compiler.program || *failure(&compiler) || compiler.buffer.failed;
    cq_yarn_log_finish(&compiler.log, report);
    free(compiler.nodes.items);
    free(compiler.variables.items);
    free(compiler.statements.items);
    free(compiler.code.items);
    free(compiler.buffer.bytes);
    free(compiler.spare_buffer.bytes);
    if (!report->error_count && !report->out_of_memory)
        return compiler.program;
    cq_yarn_program_free(compiler.program);
    return NULL;
}
