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

static bool is_plain_utf8(const char *bytes, size_t size)
{
    enum { END_OF_DOS_FILE = 0x1A };
    if (!size || memchr(bytes, '\0', size) || bytes[size - 1] == END_OF_DOS_FILE)
        return false;
    int code_point = 0;
    for (size_t at = 0; at < size && code_point != CQ_NO_CHARACTER;) {
        uint64_t eight = UINT64_MAX;
        if (size - at >= sizeof eight)
            memcpy(&eight, bytes + at, sizeof eight);
        if (eight & 0x8080808080808080U)
            at += cq_encoding_next((const unsigned char *)bytes + at, size - at, CQ_UTF8,
                                   &code_point);
        else
            at += sizeof eight;
    }
    return code_point != CQ_NO_CHARACTER;
}

/* As cq_text_from_file, which for the usual file would take longer than all the rest of compiling.
 */
static char *decode(const char *bytes, size_t size, size_t *length)
{
    if (!is_plain_utf8(bytes, size))
        return cq_text_from_file(bytes, size, length);
    char *text = malloc(size + 1), *out = text;
    if (!text)
        return NULL;
    const char *end = bytes + size;
    while (end - bytes >= 3 && starts_with(bytes, BYTE_ORDER_MARK))
        bytes += 3;
    for (const char *stop; (stop = memchr(bytes, '\r', (size_t)(end - bytes)));) {
        out = (char *)memcpy(out, bytes, (size_t)(stop - bytes)) + (stop - bytes);
        *out++ = '\n';
        bytes = stop + 1 + (stop + 1 < end && stop[1] == '\n');
    }
    out = (char *)memcpy(out, bytes, (size_t)(end - bytes)) + (end - bytes);
    *out = '\0';
    *length = (size_t)(out - text);
    return text;
}

/* Returns false if no more can be read. */
static bool add_file(cq_yarn_compiler *compiler, const cq_yarn_source *source, size_t *bytes_left)
{
    bool fits = source->size <= *bytes_left;
    cq_yarn_file file = {.name = keep_text(compiler, source->name, strchr(source->name, '\0'))};
    file.text = decode(source->bytes, fits ? source->size : 0, &file.length);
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
