/* Infers and checks types. Whatever has a type is a term; terms that must agree are joined. */
#include "expression.h"

#include <stdlib.h>
#include <string.h>

/* The first terms are types themselves: number, string, bool, then these. */
enum { TERM_MISTAKE = CQ_YARN_ANY /* agrees with all, so one error makes no more */, TERM_ENUMS };

enum { SEVERAL_ENUMS = INT32_MAX };

typedef struct {
    uint32_t term;
    const char *at;
} operand;

/* A check that has to wait until all other uses have told what they can. */
typedef struct {
    enum { WAITING_ARGUMENT, WAITING_CASE, WAITING_SUM } kind;
    operand subject;
    uint32_t op;
    cq_yarn_type wanted;
} waiting_check;

typedef struct {
    cq_yarn_compiler *compiler;
    cq_yarn_program *program;
    uint32_t type_count;       /* the variables' terms come next */
    LIST(uint32_t) parents;    /* of each term; a type, or a term still unknown, is its own */
    LIST(uint32_t) signatures; /* each function's result; inferred parameters follow that term */
    LIST(operand) stack;
    LIST(waiting_check) waiting;
    cq_yarn_table case_owners; /* a case's name -> its enum, or SEVERAL_ENUMS */
} type_checker;

/* ---- Terms ---- */

static uint32_t new_term(type_checker *checker)
{
    uint32_t term = checker->parents.count;
    return PUSH(failure(checker->compiler), checker->parents, term) ? term : TERM_MISTAKE;
}

static uint32_t root(type_checker *checker, uint32_t term)
{
    uint32_t *parents = checker->parents.items;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): make_terms comes first */
    while (parents[term] != term)
        term = parents[term] = parents[parents[term]];
    return term;
}

static bool is_known(type_checker *checker, uint32_t term)
{
    return root(checker, term) < checker->type_count;
}

static const cq_yarn_enum *enum_of(type_checker *checker, uint32_t term)
{
    term = root(checker, term);
    return term >= TERM_ENUMS && term < checker->type_count
               ? &checker->program->enums.items[term - TERM_ENUMS]
               : NULL;
}

static cq_yarn_type raw_type(type_checker *checker, uint32_t term)
{
    const cq_yarn_enum *owner = enum_of(checker, term);
    term = root(checker, term);
    return owner ? owner->raw_type : term < TERM_MISTAKE ? (cq_yarn_type)term : CQ_YARN_ANY;
}

static const char *name_of(type_checker *checker, uint32_t term)
{
    const cq_yarn_enum *owner = enum_of(checker, term);
    return owner ? owner->name : cq_yarn_type_name(raw_type(checker, term));
}

/* Returns false if they are different types. */
static bool join(type_checker *checker, uint32_t a, uint32_t b)
{
    a = root(checker, a);
    b = root(checker, b);
    uint32_t lower = a < b ? a : b, higher = a < b ? b : a;
    if (higher < checker->type_count)
        return a == b || a == TERM_MISTAKE || b == TERM_MISTAKE;
    checker->parents.items[higher] = lower;
    return true;
}

/* As join, but an enum will also do for its raw type. */
static bool fits(type_checker *checker, uint32_t given, uint32_t wanted)
{
    return (enum_of(checker, given) && raw_type(checker, given) == root(checker, wanted)) ||
           join(checker, given, wanted);
}

static void require(type_checker *checker, operand given, cq_yarn_type wanted, const char *what)
{
    if (!join(checker, given.term, wanted))
        cq_yarn_error(&checker->compiler->log, given.at, NULL, "%s must be of type %s, not %.60s",
                      what, cq_yarn_type_name(wanted), name_of(checker, given.term));
}

static void wait_with(type_checker *checker, waiting_check check)
{
    PUSH(failure(checker->compiler), checker->waiting, check);
}

/* ---- Enums ---- */

static const char *likely_type(type_checker *checker, const char *name, uint32_t first_term)
{
    cq_yarn_guess guess = {.typed = name};
    for (uint32_t term = first_term; term < checker->type_count; term++)
        if (term != TERM_MISTAKE)
            cq_yarn_guess_offer(&guess, name_of(checker, term));
    return guess.likely;
}

static uint32_t find_type(type_checker *checker, const char *at, uint32_t first_term)
{
    const char *name = keep_text(checker->compiler, at, cq_yarn_name_end(at));
    uint32_t found = cq_yarn_find_name(checker->program, SCOPE_ENUMS, name);
    if (found != CQ_YARN_NONE)
        return TERM_ENUMS + found;
    for (uint32_t term = first_term; term < TERM_MISTAKE; term++)
        if (cq_yarn_same_in_any_case(name, name_of(checker, term)))
            return term;
    cq_yarn_error(&checker->compiler->log, at, likely_type(checker, name, first_term),
                  "there is no %s %.60s", first_term ? "enum" : "type", name);
    return TERM_MISTAKE;
}

static const char *likely_case(const cq_yarn_program *program, const char *name, uint32_t first,
                               uint32_t count)
{
    cq_yarn_guess guess = {.typed = name};
    for (uint32_t i = first; i < first + count; i++)
        cq_yarn_guess_offer(&guess, program->cases.items[i].name);
    return guess.likely;
}

static uint32_t check_case(type_checker *checker, uint32_t index, const char *at)
{
    const cq_yarn_program *program = checker->program;
    const char *name = program->code.items[index].string + 1;
    uint32_t term = TERM_MISTAKE;
    if (*at != '.') {
        term = find_type(checker, at, TERM_ENUMS);
    } else {
        uint32_t owner = cq_yarn_look_up(&checker->case_owners, 0, name, strlen(name));
        if (owner == CQ_YARN_NONE)
            cq_yarn_error(&checker->compiler->log, at,
                          likely_case(program, name, 0, program->cases.count),
                          "no enum has a case %.60s", name);
        else
            term = owner == SEVERAL_ENUMS ? new_term(checker) : TERM_ENUMS + owner;
    }
    wait_with(checker, (waiting_check){.kind = WAITING_CASE, .subject = {term, at}, .op = index});
    return term;
}

static void resolve_case(type_checker *checker, operand subject, cq_yarn_op *op)
{
    const cq_yarn_program *program = checker->program;
    const char *name = strchr(op->string, '.') + 1;
    const cq_yarn_enum *owner = enum_of(checker, subject.term);
    uint32_t term = root(checker, subject.term);
    if (!owner) {
        if (term != TERM_MISTAKE)
            cq_yarn_error(&checker->compiler->log, subject.at, NULL,
                          "several enums have a case %.60s: put the enum's name before it", name);
        join(checker, term, TERM_MISTAKE);
        return;
    }
    uint32_t found = cq_yarn_find_name(program, SCOPE_CASES + term - TERM_ENUMS, name);
    if (found == CQ_YARN_NONE) {
        cq_yarn_error(&checker->compiler->log, subject.at + (name - op->string),
                      likely_case(program, name, owner->first_case, owner->case_count),
                      "%.60s has no case %.60s", owner->name, name);
        return;
    }
    cq_yarn_value value = program->cases.items[found].value;
    *op = value.type == CQ_YARN_NUMBER ? (cq_yarn_op){.code = OP_NUMBER, .number = value.number}
                                       : (cq_yarn_op){.code = OP_STRING, .string = value.string};
}

/* ---- Operations ---- */

static operand pop(type_checker *checker)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): postfix code pushes before it pops */
    return checker->stack.items[--checker->stack.count];
}

static void check_argument(type_checker *checker, operand given, uint32_t wanted, uint32_t call)
{
    const cq_yarn_program *program = checker->program;
    if (!fits(checker, given.term, wanted))
        cq_yarn_error(&checker->compiler->log, given.at, NULL,
                      "this argument of %.60s must be of type %.60s, not %.60s",
                      program->functions.items[program->code.items[call].index].function.name,
                      name_of(checker, wanted), name_of(checker, given.term));
}

static uint32_t check_call(type_checker *checker, uint32_t index, const char *at)
{
    const cq_yarn_op *op = &checker->program->code.items[index];
    const cq_yarn_callee *callee = &checker->program->functions.items[op->index];
    const cq_yarn_function *function = &callee->function;
    uint32_t result = checker->signatures.items[op->index];
    checker->stack.count -= op->argument_count;
    if (!takes_count(function, op->argument_count)) {
        unsigned long count = (unsigned long)function->parameter_count - function->variadic;
        cq_yarn_error(&checker->compiler->log, at, NULL, "%.60s takes %s%lu argument%s%s, not %lu",
                      function->name, function->variadic ? "at least " : "", count,
                      count == 1 ? "" : "s", callee->is_inferred ? " where it is first called" : "",
                      (unsigned long)op->argument_count);
        return result;
    }
    for (uint32_t i = 0; i < op->argument_count; i++) {
        operand given = checker->stack.items[checker->stack.count + i];
        if (callee->is_inferred) {
            check_argument(checker, given, result + 1 + i, index);
            continue;
        }
        cq_yarn_type wanted = parameter_type(function, i);
        if (wanted != CQ_YARN_ANY && is_known(checker, given.term))
            check_argument(checker, given, wanted, index);
        else if (wanted != CQ_YARN_ANY) /* it may yet turn out to be an enum */
            wait_with(checker, (waiting_check){WAITING_ARGUMENT, given, index, wanted});
    }
    return result;
}

static operand check_infix(type_checker *checker, cq_yarn_opcode code, const char *at)
{
    operand right = pop(checker), left = pop(checker);
    if (code == OP_ADD || code == OP_EQUAL || code == OP_UNEQUAL) {
        bool agree = join(checker, left.term, right.term);
        if (!agree)
            cq_yarn_error(&checker->compiler->log, at, NULL, "%.60s and %.60s cannot be %s",
                          name_of(checker, left.term), name_of(checker, right.term),
                          code == OP_ADD ? "added: convert one with string() or number()"
                                         : "compared");
        if (code != OP_ADD)
            return (operand){CQ_YARN_BOOL, left.at};
        uint32_t sum = agree ? root(checker, left.term) : TERM_MISTAKE;
        if (sum > CQ_YARN_STRING)
            wait_with(checker, (waiting_check){.kind = WAITING_SUM, .subject = {sum, at}});
        return (operand){sum, left.at};
    }
    cq_yarn_type wanted = code >= OP_AND ? CQ_YARN_BOOL : CQ_YARN_NUMBER;
    require(checker, left, wanted, "this operand");
    require(checker, right, wanted, "this operand");
    return (operand){code >= OP_LESS ? CQ_YARN_BOOL : CQ_YARN_NUMBER, left.at};
}

static operand check_op(type_checker *checker, uint32_t index)
{
    const cq_yarn_op *op = &checker->program->code.items[index];
    const char *at = checker->compiler->code.items[index];
    switch (op->code) {
    case OP_NUMBER:
        return (operand){CQ_YARN_NUMBER, at};
    case OP_STRING:
        return (operand){CQ_YARN_STRING, at};
    case OP_BOOL:
        return (operand){CQ_YARN_BOOL, at};
    case OP_CASE:
        return (operand){check_case(checker, index, at), at};
    case OP_VARIABLE:
        return (operand){checker->type_count + op->index, at};
    case OP_CALL:
        return (operand){check_call(checker, index, at), at};
    case OP_NEGATE:
    case OP_NOT: {
        cq_yarn_type type = op->code == OP_NOT ? CQ_YARN_BOOL : CQ_YARN_NUMBER;
        require(checker, pop(checker), type, "this operand");
        return (operand){type, at};
    }
    default:
        return check_infix(checker, op->code, at);
    }
}

static void check_assignment(type_checker *checker, const cq_yarn_op *end, const char *at)
{
    const cq_yarn_variable *variable = &checker->program->variables.items[end->index];
    uint32_t term = checker->type_count + end->index;
    operand value = pop(checker);
    if (end->code == OP_END_SET && variable->is_smart)
        cq_yarn_error(&checker->compiler->log, at, NULL,
                      "%.60s cannot be set: it is a smart variable, computed at %s:%lu",
                      variable->name, variable->file, (unsigned long)variable->line);
    else if (!fits(checker, value.term, term))
        cq_yarn_error(&checker->compiler->log, value.at, NULL,
                      "%.60s is of type %.60s, so it cannot hold this %.60s", variable->name,
                      name_of(checker, term), name_of(checker, value.term));
}

static void check_code(type_checker *checker, uint32_t index)
{
    bool *failed = failure(checker->compiler);
    const cq_yarn_op *code = checker->program->code.items;
    checker->stack.count = 0;
    for (; code[index].code < OP_END; index++) {
        if (*failed || has_all_errors(&checker->compiler->log))
            return;
        operand result = check_op(checker, index);
        if (!PUSH(failed, checker->stack, result))
            return;
    }
    if (code[index].code == OP_END_CONDITION) {
        require(checker, pop(checker), CQ_YARN_BOOL, "a condition");
    } else if (code[index].code == OP_END_NODE_NAME) {
        operand name = pop(checker);
        if (!fits(checker, name.term, CQ_YARN_STRING))
            require(checker, name, CQ_YARN_STRING, "the title of a node");
    } else if (code[index].code != OP_END) {
        check_assignment(checker, &code[index], checker->compiler->code.items[index]);
    }
}

/* ---- The whole program ---- */

static void make_terms(type_checker *checker)
{
    const cq_yarn_program *program = checker->program;
    bool *failed = failure(checker->compiler);
    for (uint32_t i = 0; i < checker->type_count + program->variables.count; i++)
        new_term(checker);
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const cq_yarn_callee *callee = &program->functions.items[i];
        uint32_t result = callee->function.result;
        if (result == CQ_YARN_ANY)
            result = new_term(checker);
        PUSH(failed, checker->signatures, result);
        for (size_t j = 0; callee->is_inferred && j < callee->function.parameter_count; j++)
            new_term(checker);
    }
    for (uint32_t i = 0; i < program->enums.count; i++) {
        const cq_yarn_enum *owner = &program->enums.items[i];
        for (uint32_t j = 0; j < owner->case_count; j++) {
            const char *name = program->cases.items[owner->first_case + j].name;
            bool is_new =
                cq_yarn_look_up(&checker->case_owners, 0, name, strlen(name)) == CQ_YARN_NONE;
            cq_yarn_enter(&checker->case_owners, 0, name, is_new ? i : SEVERAL_ENUMS, failed);
        }
    }
}

/* Declarations go first, so that a conflict is blamed on the use and not on them. */
static void check_declarations(type_checker *checker)
{
    cq_yarn_compiler *compiler = checker->compiler;
    const cq_yarn_program *program = checker->program;
    for (size_t i = 0; i < compiler->job->variable_count; i++) {
        const cq_yarn_declaration *hosts = &compiler->job->variables[i];
        uint32_t index = cq_yarn_find_variable(program, hosts->name);
        if (index == CQ_YARN_NONE || program->variables.items[index].is_declared)
            continue;
        compiler->variables.items[index].is_hosts = true;
        if (hosts->type != CQ_YARN_ANY)
            join(checker, checker->type_count + index, hosts->type);
    }
    for (uint32_t i = 0; i < program->variables.count && !has_all_errors(&compiler->log); i++)
        if (compiler->variables.items[i].type_at)
            join(checker, checker->type_count + i,
                 find_type(checker, compiler->variables.items[i].type_at, 0));
    for (int smart = 0; smart < 2; smart++)
        for (uint32_t i = 0; i < program->variables.count; i++)
            if (program->variables.items[i].is_declared &&
                program->variables.items[i].is_smart == smart)
                check_code(checker, program->definitions.items[i].code);
}

static void check_uses(type_checker *checker)
{
    for (uint32_t start = 0, end = 0; end < checker->program->code.count; end++) {
        cq_yarn_opcode code = checker->program->code.items[end].code;
        if (code >= OP_END && code != OP_END_DECLARE)
            check_code(checker, start);
        start = code >= OP_END ? end + 1 : start;
    }
}

static void finish_waiting(type_checker *checker)
{
    cq_yarn_compiler *compiler = checker->compiler;
    const waiting_check *checks = checker->waiting.items;
    for (uint32_t i = 0; i < checker->waiting.count; i++)
        if (checks[i].kind == WAITING_ARGUMENT)
            check_argument(checker, checks[i].subject, checks[i].wanted, checks[i].op);
    for (uint32_t i = 0; i < checker->waiting.count && !has_all_errors(&compiler->log); i++) {
        operand subject = checks[i].subject;
        if (checks[i].kind == WAITING_CASE)
            resolve_case(checker, subject, &checker->program->code.items[checks[i].op]);
        else if (checks[i].kind == WAITING_SUM &&
                 (enum_of(checker, subject.term) || root(checker, subject.term) == CQ_YARN_BOOL))
            cq_yarn_error(&compiler->log, subject.at, NULL, "+ takes numbers or strings, not %.60s",
                          name_of(checker, subject.term));
    }
    for (uint32_t i = 0; i < compiler->variables.count; i++) {
        const cq_yarn_variable_source *source = &compiler->variables.items[i];
        if (source->is_hosts || source->is_in_error)
            join(checker, checker->type_count + i,
                 source->is_hosts ? CQ_YARN_STRING : TERM_MISTAKE);
    }
}

static void write_types(type_checker *checker)
{
    cq_yarn_program *program = checker->program;
    for (uint32_t i = 0; i < program->variables.count; i++) {
        uint32_t term = root(checker, checker->type_count + i);
        program->variables.items[i].type = raw_type(checker, term);
        checker->compiler->variables.items[i].is_in_error |= term == TERM_MISTAKE;
        if (enum_of(checker, term)) {
            program->variables.items[i].enum_name = name_of(checker, term);
            program->definitions.items[i].enumeration = term - TERM_ENUMS;
        }
    }
    for (uint32_t i = 0; i < program->functions.count; i++) {
        cq_yarn_function *function = &program->functions.items[i].function;
        uint32_t result = checker->signatures.items[i];
        function->result = raw_type(checker, result);
        if (!program->functions.items[i].is_inferred)
            continue;
        cq_yarn_type *types =
            cq_yarn_allocate(&program->pool, function->parameter_count * sizeof *types);
        for (uint32_t j = 0; types && j < function->parameter_count; j++)
            types[j] = raw_type(checker, result + 1 + j);
        function->parameters = types;
    }
}

void cq_yarn_check_types(cq_yarn_compiler *compiler)
{
    type_checker checker = {.compiler = compiler,
                            .program = compiler->program,
                            .type_count = TERM_ENUMS + compiler->program->enums.count};
    void (*const steps[])(type_checker *) = {make_terms, check_declarations, check_uses,
                                             finish_waiting, write_types};
    for (size_t i = 0; i < COUNT_OF(steps) && !*failure(compiler); i++)
        steps[i](&checker);
    free(checker.parents.items);
    free(checker.signatures.items);
    free(checker.stack.items);
    free(checker.waiting.items);
    free(checker.case_owners.entries);
}
