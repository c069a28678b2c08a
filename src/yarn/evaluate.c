/* Evaluates expressions. Both sides of `and` and `or` are always evaluated, as in the reference. */
#include "story.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    WORK_A_STATEMENT = 32, /* on average, before a run counts as endless */
    BYTES_A_WORK = 16,
    MOST_BYTES_A_STATEMENT = 64 << 20
};

bool cq_yarn_fault(cq_yarn_run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->fault, sizeof run->fault, format, arguments);
    va_end(arguments);
    return false;
}

void cq_yarn_problem(const cq_yarn_run *run, const char *format, ...)
{
    const cq_yarn_host *host = &run->story->host;
    if (!host->problem)
        return;
    char cause[CQ_YARN_CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    host->problem(host->data, run->where, cause);
}

bool cq_yarn_make_string(cq_yarn_run *run, const char *first, const char *second,
                         cq_yarn_value *result)
{
    size_t first_length = strlen(first), length = first_length + strlen(second);
    if (length > CQ_YARN_MOST_TEXT_BYTES)
        return cq_yarn_fault(run, "a string is longer than %d MiB", CQ_YARN_MOST_TEXT_BYTES >> 20);
    if (run->pool->bytes > MOST_BYTES_A_STATEMENT)
        return cq_yarn_fault(run, "this statement makes more than %d MiB of text",
                             MOST_BYTES_A_STATEMENT >> 20);
    char *text = cq_yarn_allocate(run->pool, length + 1);
    if (!text)
        return cq_yarn_fault(run, "out of memory");
    memcpy(text, first, first_length + 1);
    memcpy(text + first_length, second, length - first_length + 1);
    *result = string_value(text);
    return true;
}

/* ---- Calls ---- */

static bool accepts(const cq_yarn_function *function, const cq_yarn_value *arguments, size_t count)
{
    if (!takes_count(function, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (parameter_type(function, i) != CQ_YARN_ANY &&
            parameter_type(function, i) != arguments[i].type)
            return false;
    return true;
}

static bool call_host(cq_yarn_run *run, const cq_yarn_function *function, cq_yarn_type wanted,
                      const cq_yarn_value *on_stack, size_t count, cq_yarn_value *result)
{
    /* The stack may move, if the function gets a smart variable. */
    cq_yarn_value arguments[CQ_YARN_MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++)
        arguments[i] = on_stack[i];
    cq_yarn_value given = zero_value(function->result == CQ_YARN_ANY ? wanted : function->result);
    if (!function->call(function->data, arguments, count, &given))
        return cq_yarn_fault(run, "the function %.60s failed", function->name);
    if (given.type >= CQ_YARN_ANY || (wanted != CQ_YARN_ANY && given.type != wanted))
        cq_yarn_problem(run, "the function %.60s did not return a %s", function->name,
                        cq_yarn_type_name(wanted));
    else if (given.type == CQ_YARN_STRING)
        return cq_yarn_make_string(run, given.string ? given.string : "", "", result);
    else
        *result = given;
    return true;
}

static bool call(cq_yarn_run *run, const cq_yarn_op *op, cq_yarn_value *result)
{
    cq_yarn_story *story = run->story;
    const cq_yarn_callee *callee = &story->program->functions.items[op->index];
    const cq_yarn_function *function = &story->functions[op->index];
    story->stack.count -= op->argument_count;
    const cq_yarn_value *arguments =
        op->argument_count ? story->stack.items + story->stack.count : NULL;
    *result = zero_value(callee->function.result);
    const cq_yarn_builtin *builtin = function->call ? NULL : callee->builtin;
    if (builtin && builtin->call)
        return builtin->call(run, arguments, result);
    if (builtin && arguments)
        result->number = builtin->of_number(arguments[0].number);
    else if (!function->call)
        cq_yarn_problem(run, "there is no function %.60s", function->name);
    else if (!accepts(function, arguments, op->argument_count))
        cq_yarn_problem(run, "the function %.60s does not take these arguments", function->name);
    else
        return call_host(run, function, callee->function.result, arguments, op->argument_count,
                         result);
    return true;
}

/* ---- Operators ---- */

static float whole_remainder(const cq_yarn_run *run, float a, float b)
{
    if (rintf(b) != 0)
        return fmodf(rintf(a), rintf(b)) + 0.0F; /* never -0 */
    cq_yarn_problem(run, "%% cannot divide by zero");
    return 0;
}

static cq_yarn_value calculate(const cq_yarn_run *run, cq_yarn_opcode code, float a, float b)
{
    switch (code) {
    case OP_ADD:
        return number_value(a + b);
    case OP_SUBTRACT:
        return number_value(a - b);
    case OP_MULTIPLY:
        return number_value(a * b);
    case OP_DIVIDE:
        return number_value(a / b);
    case OP_REMAINDER:
        return number_value(whole_remainder(run, a, b));
    case OP_LESS:
        return bool_value(a < b);
    case OP_AT_MOST:
        return bool_value(a <= b);
    case OP_GREATER:
        return bool_value(a > b);
    default:
        return bool_value(a >= b);
    }
}

static cq_yarn_value pop(cq_yarn_story *story)
{
    return story->stack.items[--story->stack.count];
}

static bool apply_infix(cq_yarn_run *run, cq_yarn_opcode code, cq_yarn_value *result)
{
    cq_yarn_value b = pop(run->story), a = pop(run->story);
    if (code == OP_EQUAL || code == OP_UNEQUAL) {
        *result = bool_value(cq_yarn_values_equal(a, b) == (code == OP_EQUAL));
    } else if (code >= OP_AND) {
        *result = bool_value(code == OP_AND  ? a.truth && b.truth
                             : code == OP_OR ? a.truth || b.truth
                                             : a.truth != b.truth);
    } else if (a.type == CQ_YARN_NUMBER && b.type == CQ_YARN_NUMBER) {
        *result = calculate(run, code, a.number, b.number);
    } else {
        /* Only a sum of functions whose types nothing told can mix types. */
        char first[CQ_YARN_NUMBER_SIZE], second[CQ_YARN_NUMBER_SIZE];
        return cq_yarn_make_string(run, cq_yarn_value_text(a, first), cq_yarn_value_text(b, second),
                                   result);
    }
    return true;
}

static bool read_variable(cq_yarn_run *run, uint32_t index, cq_yarn_value *result)
{
    const cq_yarn_program *program = run->story->program;
    if (program->variables.items[index].is_smart)
        return cq_yarn_compute(run, program->definitions.items[index].code, result);
    *result = cq_yarn_stored_value(run->story, &program->variables.items[index]);
    return true;
}

static bool apply(cq_yarn_run *run, const cq_yarn_op *op, cq_yarn_value *result)
{
    switch (op->code) {
    case OP_NUMBER:
        *result = number_value(op->number);
        return true;
    case OP_STRING:
        *result = string_value(op->string);
        return true;
    case OP_BOOL:
        *result = bool_value(op->truth);
        return true;
    case OP_VARIABLE:
        return read_variable(run, op->index, result);
    case OP_CALL:
        return call(run, op, result);
    case OP_NEGATE:
        *result = number_value(-pop(run->story).number);
        return true;
    case OP_NOT:
        *result = bool_value(!pop(run->story).truth);
        return true;
    default:
        return apply_infix(run, op->code, result);
    }
}

/* ---- Runs of code ---- */

static bool push_values(cq_yarn_run *run, uint32_t code)
{
    cq_yarn_story *story = run->story;
    uint64_t most_work = (uint64_t)story->host.most_silent_statements * WORK_A_STATEMENT;
    for (const cq_yarn_op *op = &story->program->code.items[code]; op->code < OP_END; op++) {
        cq_yarn_value result = {0};
        bool failed = false;
        if (!apply(run, op, &result))
            return false;
        if (!PUSH(&failed, story->stack, result))
            return cq_yarn_fault(run, "out of memory");
        run->work += 1 + (result.type == CQ_YARN_STRING ? strlen(result.string) / BYTES_A_WORK : 0);
        if (run->work > most_work)
            return cq_yarn_fault(run, "the script computes without end, and takes no time");
    }
    return true;
}

static bool compute_values(cq_yarn_run *run, uint32_t code, cq_yarn_value *values, size_t count)
{
    cq_yarn_story *story = run->story;
    if (story->depth > CQ_YARN_MOST_NESTING)
        return cq_yarn_fault(run, "smart variables and conditions nest more than %d deep",
                             CQ_YARN_MOST_NESTING);
    uint32_t base = story->stack.count;
    story->depth++;
    bool is_done = push_values(run, code);
    story->depth--;
    for (size_t i = 0; is_done && i < count; i++)
        values[i] = story->stack.items[base + i];
    story->stack.count = base;
    return is_done;
}

bool cq_yarn_compute(cq_yarn_run *run, uint32_t code, cq_yarn_value *result)
{
    return compute_values(run, code, result, 1);
}

bool cq_yarn_compute_text(cq_yarn_run *run, const cq_yarn_statement *statement, cq_yarn_text *text)
{
    *text = (cq_yarn_text){.text = statement->text};
    if (!statement->value_count)
        return true;
    cq_yarn_value *values = cq_yarn_allocate(run->pool, statement->value_count * sizeof *values);
    if (!values)
        return cq_yarn_fault(run, "out of memory");
    if (!compute_values(run, statement->values, values, statement->value_count))
        return false;
    size_t bytes = 0;
    for (uint32_t i = 0; i < statement->value_count; i++)
        bytes += values[i].type == CQ_YARN_STRING ? strlen(values[i].string) : 0;
    if (bytes > CQ_YARN_MOST_TEXT_BYTES)
        return cq_yarn_fault(run, "the values here are longer than %d MiB in all",
                             CQ_YARN_MOST_TEXT_BYTES >> 20);
    text->values = values;
    text->value_count = statement->value_count;
    return true;
}

bool cq_yarn_test(cq_yarn_run *run, const cq_yarn_statement *statement, bool *passes)
{
    const cq_yarn_host *host = &run->story->host;
    cq_yarn_value holds = bool_value(true);
    run->where = statement;
    run->work++;
    if (statement->condition != CQ_YARN_NONE) {
        if (!cq_yarn_compute(run, statement->condition, &holds))
            return false;
        if (host->tested)
            host->tested(host->data, statement, holds.truth);
    }
    *passes = holds.truth && !cq_yarn_get_record(run->story, statement->once);
    return true;
}

bool cq_yarn_test_member(cq_yarn_run *run, const cq_yarn_node *member, bool *passes)
{
    cq_yarn_value holds = bool_value(true);
    run->work++;
    if (member->condition != CQ_YARN_NONE && !cq_yarn_compute(run, member->condition, &holds))
        return false;
    *passes = holds.truth && !cq_yarn_get_record(run->story, member->once);
    return true;
}

/* ---- For the host ---- */

static void begin_host_run(cq_yarn_run *run, cq_yarn_story *story, const cq_yarn_statement *where)
{
    if (story->host_runs++ == 0)
        cq_yarn_pool_clear(&story->host_pool);
    *run = (cq_yarn_run){.story = story, .pool = &story->host_pool, .where = where};
}

static bool end_host_run(const cq_yarn_run *run, bool is_done)
{
    if (!is_done)
        cq_yarn_problem(run, "%s", run->fault);
    run->story->host_runs--;
    return is_done;
}

cq_yarn_value cq_yarn_get(cq_yarn_story *story, uint32_t variable)
{
    const cq_yarn_variable *wanted = &story->program->variables.items[variable];
    if (!wanted->is_smart)
        return cq_yarn_stored_value(story, wanted);
    cq_yarn_run run;
    cq_yarn_value value = zero_value(wanted->type);
    begin_host_run(&run, story, NULL);
    end_host_run(&run, read_variable(&run, variable, &value));
    return value;
}

const char *cq_yarn_get_text(cq_yarn_story *story, uint32_t variable)
{
    return cq_yarn_value_text(cq_yarn_get(story, variable), story->digits);
}

bool cq_yarn_evaluate(cq_yarn_story *story, const cq_yarn_statement *statement, cq_yarn_text *text)
{
    cq_yarn_run run;
    begin_host_run(&run, story, statement);
    return end_host_run(&run, cq_yarn_compute_text(&run, statement, text));
}
