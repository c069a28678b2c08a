/* Reads names and expressions, and turns them into code. */
#include "expression.h"

#include "../grid/text.h"

#include <string.h>

enum { MOST_QUOTED_BYTES = 60 };

/* ---- Names and symbols ---- */

/* Any letter of any script, but not the spaces, quotes and dashes that a word processor types. */
static bool may_be_in_name(int code_point)
{
    static const int punctuation[][2] = {
        {0x80, 0xA9},     {0xAB, 0xAC},     {0xB0, 0xB1},     {0xBB, 0xBB},     {0xBF, 0xBF},
        {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2000, 0x200A}, {0x200E, 0x203E}, {0x2190, 0x245F},
        {0x2500, 0x2775}, {0x3000, 0x3003}, {0x3008, 0x3020}, {0xFFFD, 0xFFFF}};
    for (size_t i = 0; i < COUNT_OF(punctuation); i++)
        if (code_point >= punctuation[i][0] && code_point <= punctuation[i][1])
            return false;
    return true;
}

static size_t read_character(const char *text, int *code_point)
{
    size_t length = 1;
    while ((text[length] & 0xC0) == 0x80)
        length++;
    return cq_text_decode(text, length, code_point);
}

const char *cq_yarn_name_end(const char *text)
{
    for (const char *at = text;;) {
        int code_point = 0;
        size_t length = *at & 0x80 ? read_character(at, &code_point) : 1;
        if (code_point ? !may_be_in_name(code_point)
                       : !is_ascii_letter(*at) && *at != '_' && !(at > text && is_digit(*at)))
            return at;
        at += length;
    }
}

bool cq_yarn_accept(const char **at, const char *word)
{
    if (!starts_with(*at, word))
        return false;
    const char *end = *at + strlen(word);
    if (is_ascii_letter(*word) && cq_yarn_name_end(*at) != end)
        return false;
    *at = skip_blanks(end);
    return true;
}

static const char *likely_symbol(const char *text)
{
    static const char *const slips[][2] = {{"=>", ">="}, {"=<", "<="}, {"=", "=="},
                                           {"&", "&&"},  {"|", "||"},  {"'", "\""},
                                           {"“", "\""},  {"”", "\""},  {"\xC2\xA0", "a space"},
                                           {"‘", "\""}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (starts_with(text, slips[i][0]))
            return slips[i][1];
    return NULL;
}

bool cq_yarn_unexpected(cq_yarn_compiler *compiler, const char *at, const char *wanted)
{
    if (!*at)
        return cq_yarn_error(&compiler->log, at, NULL, "expected %s before the end of the line",
                             wanted);
    int code_point;
    size_t length = (size_t)(cq_yarn_name_end(at + (*at == '$')) - at);
    if (!length)
        length =
            starts_with(at, ">>") || starts_with(at, "==") ? 2 : read_character(at, &code_point);
    char found[MOST_QUOTED_BYTES + 1] = "";
    memcpy(found, at, length < MOST_QUOTED_BYTES ? length : MOST_QUOTED_BYTES);

    static const char *const words[] = {"and", "or", "xor", "not", "is", "to", "if", "as"};
    cq_yarn_guess guess = {.typed = found};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        cq_yarn_guess_offer(&guess, words[i]);
    const char *likely = starts_with(at, "==") ? NULL : likely_symbol(at);
    return cq_yarn_error(&compiler->log, at, likely ? likely : guess.likely, "expected %s, not %s",
                         wanted, found);
}

bool cq_yarn_expect(cq_yarn_compiler *compiler, const char **at, const char *word)
{
    return cq_yarn_accept(at, word) || cq_yarn_unexpected(compiler, *at, word);
}

/* ---- Code ---- */

bool cq_yarn_emit(cq_yarn_compiler *compiler, const char *at, cq_yarn_op op)
{
    return PUSH(failure(compiler), compiler->code, at) &&
           PUSH(failure(compiler), compiler->program->code, op);
}

void cq_yarn_drop_code(cq_yarn_compiler *compiler, uint32_t start)
{
    for (uint32_t i = start; i < compiler->program->code.count; i++) {
        const cq_yarn_op *op = &compiler->program->code.items[i];
        if (op->code == OP_VARIABLE || op->code == OP_END_SET)
            compiler->variables.items[op->index].is_in_error = true;
    }
    compiler->code.count = compiler->program->code.count = start;
}

/* ---- Values ---- */

/* A name where a value should be: true, a variable or a string was probably meant. */
static bool refuse_name(cq_yarn_compiler *compiler, const char *start, const char *end,
                        const char *wanted)
{
    compiler->buffer.length = 0;
    cq_yarn_append_text(&compiler->buffer, "$");
    cq_yarn_append(&compiler->buffer, start, (size_t)(end - start));
    const char *variable = keep_buffer(compiler), *name = variable + (*variable == '$');
    if (strcmp(name, "null") == 0)
        return cq_yarn_error(&compiler->log, start, NULL, "Yarn has no null");
    cq_yarn_guess guess = {.typed = name};
    cq_yarn_guess_offer(&guess, "true");
    cq_yarn_guess_offer(&guess, "false");
    return cq_yarn_error(&compiler->log, start, guess.likely ? guess.likely : variable,
                         "expected %s, not %.60s", wanted, name);
}

bool cq_yarn_read_variable(cq_yarn_compiler *compiler, const char **at, uint32_t *variable)
{
    const char *start = *at, *name = start + (*start == '$'), *end = cq_yarn_name_end(name);
    if (end == name)
        return cq_yarn_unexpected(compiler, name, name > start ? "a name after $" : "a variable");
    if (name == start)
        return refuse_name(compiler, start, end, "a variable");
    *at = skip_blanks(end);

    cq_yarn_program *program = compiler->program;
    *variable = cq_yarn_look_up(&program->names, SCOPE_VARIABLES, name, (size_t)(end - name));
    if (*variable != CQ_YARN_NONE)
        return true;
    cq_yarn_variable added = {.name = keep_text(compiler, start, end),
                              .file = compiler->file,
                              .line = compiler->line,
                              .word = CQ_YARN_NONE};
    *variable = program->variables.count;
    bool *failed = failure(compiler);
    PUSH(failed, program->variables, added);
    PUSH(failed, program->definitions, (cq_yarn_definition){CQ_YARN_NONE, CQ_YARN_NONE});
    PUSH(failed, compiler->variables, (cq_yarn_variable_source){.at = start});
    if (!*failed)
        cq_yarn_enter(&program->names, SCOPE_VARIABLES, added.name + 1, *variable, failed);
    return !*failed;
}

static bool read_string(cq_yarn_compiler *compiler, const char **at)
{
    const char *start = *at, *next = start + 1;
    compiler->buffer.length = 0;
    for (; *next != '"'; next++) {
        if (!*next)
            return cq_yarn_error(&compiler->log, start, NULL, "this string has no closing quote");
        if (*next == '\\' && *++next != '"' && *next != '\\')
            return cq_yarn_error(&compiler->log, next - 1, "\\\\",
                                 "in a string, a backslash can only escape \" or \\");
        cq_yarn_append(&compiler->buffer, next, 1);
    }
    *at = skip_blanks(next + 1);
    return cq_yarn_emit(compiler, start,
                        (cq_yarn_op){.code = OP_STRING, .string = keep_buffer(compiler)});
}

static bool read_number(cq_yarn_compiler *compiler, const char **at)
{
    const char *start = *at;
    cq_yarn_op op = {.code = OP_NUMBER};
    *at = skip_blanks(cq_yarn_read_number(start + (*start == '-'), false, &op.number));
    op.number = *start == '-' ? -op.number : op.number;
    return cq_yarn_emit(compiler, start, op);
}

static bool read_case(cq_yarn_compiler *compiler, const char **at, const char *point)
{
    const char *start = *at, *end = cq_yarn_name_end(point + 1);
    if (end == point + 1 && is_digit(*end))
        return cq_yarn_error(&compiler->log, point, NULL,
                             "a number needs a digit before its point");
    if (end == point + 1)
        return cq_yarn_unexpected(compiler, end, "the name of a case");
    *at = skip_blanks(end);
    return cq_yarn_emit(compiler, start,
                        (cq_yarn_op){.code = OP_CASE, .string = keep_text(compiler, start, end)});
}

static bool read_operators(cq_yarn_compiler *compiler, const char **at, int least, int depth);

static uint32_t find_function(cq_yarn_compiler *compiler, const char *start, const char *end,
                              uint32_t argument_count)
{
    cq_yarn_program *program = compiler->program;
    uint32_t index =
        cq_yarn_look_up(&program->names, SCOPE_FUNCTIONS, start, (size_t)(end - start));
    if (index != CQ_YARN_NONE)
        return index;
    cq_yarn_callee callee = {.function = {.name = keep_text(compiler, start, end),
                                          .result = CQ_YARN_ANY,
                                          .parameter_count = argument_count},
                             .is_inferred = true};
    cq_yarn_guess guess = {.typed = callee.function.name};
    for (uint32_t i = 0; i < program->functions.count && !program->functions.items[i].is_inferred;
         i++)
        cq_yarn_guess_offer(&guess, program->functions.items[i].function.name);
    if (guess.likely)
        cq_yarn_warn(&compiler->log, start, guess.likely, "there is no function %s yet",
                     guess.typed);
    index = program->functions.count;
    if (PUSH(failure(compiler), program->functions, callee))
        cq_yarn_enter(&program->names, SCOPE_FUNCTIONS, guess.typed, index, failure(compiler));
    return index;
}

static bool read_call(cq_yarn_compiler *compiler, const char **at, const char *name_end, int depth)
{
    const char *start = *at;
    *at = skip_blanks(skip_blanks(name_end) + 1);
    cq_yarn_op op = {.code = OP_CALL};
    while (!cq_yarn_accept(at, ")")) {
        if (op.argument_count && !cq_yarn_accept(at, ","))
            return cq_yarn_unexpected(compiler, *at, "a comma or )");
        if (++op.argument_count > CQ_YARN_MOST_ARGUMENTS)
            return cq_yarn_error(&compiler->log, *at, NULL, "a call has at most %d arguments",
                                 CQ_YARN_MOST_ARGUMENTS);
        if (!read_operators(compiler, at, 0, depth + 1))
            return false;
    }
    op.index = find_function(compiler, start, name_end, op.argument_count);
    return cq_yarn_emit(compiler, start, op);
}

static bool read_value(cq_yarn_compiler *compiler, const char **at, int depth)
{
    const char *start = *at;
    if (depth > CQ_YARN_MOST_NESTING)
        return cq_yarn_error(&compiler->log, start, NULL, "this expression nests more than %d deep",
                             CQ_YARN_MOST_NESTING);
    if (*start == '$') {
        cq_yarn_op op = {.code = OP_VARIABLE};
        return cq_yarn_read_variable(compiler, at, &op.index) && cq_yarn_emit(compiler, start, op);
    }
    if (is_digit(start[*start == '-']))
        return read_number(compiler, at);
    if (*start == '"')
        return read_string(compiler, at);
    if (cq_yarn_accept(at, "("))
        return read_operators(compiler, at, 0, depth + 1) && cq_yarn_expect(compiler, at, ")");
    if (cq_yarn_accept(at, "-") || cq_yarn_accept(at, "!") || cq_yarn_accept(at, "not"))
        return read_value(compiler, at, depth + 1) &&
               cq_yarn_emit(compiler, start,
                            (cq_yarn_op){.code = *start == '-' ? OP_NEGATE : OP_NOT});
    if (cq_yarn_accept(at, "true") || cq_yarn_accept(at, "false"))
        return cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_BOOL, .truth = *start == 't'});

    const char *end = cq_yarn_name_end(start);
    if (*end == '.')
        return read_case(compiler, at, end);
    if (end == start)
        return cq_yarn_unexpected(compiler, start, "a value");
    if (*skip_blanks(end) == '(')
        return read_call(compiler, at, end, depth);
    return refuse_name(compiler, start, end, "a value");
}

/* ---- Operators ---- */

/* A symbol comes before any that is its first half. */
static const struct infix {
    const char *word;
    cq_yarn_opcode code;
    int precedence;
} infixes[] = {{"and", OP_AND, 0},     {"&&", OP_AND, 0},      {"or", OP_OR, 0},
               {"||", OP_OR, 0},       {"xor", OP_XOR, 0},     {"^", OP_XOR, 0},
               {"==", OP_EQUAL, 1},    {"is", OP_EQUAL, 1},    {"eq", OP_EQUAL, 1},
               {"!=", OP_UNEQUAL, 1},  {"neq", OP_UNEQUAL, 1}, {"<=", OP_AT_MOST, 2},
               {"lte", OP_AT_MOST, 2}, {">=", OP_AT_LEAST, 2}, {"gte", OP_AT_LEAST, 2},
               {"<", OP_LESS, 2},      {"lt", OP_LESS, 2},     {">", OP_GREATER, 2},
               {"gt", OP_GREATER, 2},  {"+", OP_ADD, 3},       {"-", OP_SUBTRACT, 3},
               {"*", OP_MULTIPLY, 4},  {"/", OP_DIVIDE, 4},    {"%", OP_REMAINDER, 4}};

static const struct infix *accept_infix(const char **at, int least)
{
    /* A lone > at the end of a line is half of a >>, and is reported as that. */
    if (**at == '}' || starts_with(*at, ">>") || starts_with(*at, "//") ||
        (**at == '>' && !*skip_blanks(*at + 1)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (infixes[i].precedence >= least && cq_yarn_accept(at, infixes[i].word))
            return &infixes[i];
    return NULL;
}

static bool read_operators(cq_yarn_compiler *compiler, const char **at, int least, int depth)
{
    if (!read_value(compiler, at, depth))
        return false;
    for (;;) {
        const char *start = *at;
        const struct infix *infix = accept_infix(at, least);
        if (!infix)
            return true;
        if (!read_operators(compiler, at, infix->precedence + 1, depth) ||
            !cq_yarn_emit(compiler, start, (cq_yarn_op){.code = infix->code}))
            return false;
    }
}

bool cq_yarn_read_expression(cq_yarn_compiler *compiler, const char **at)
{
    *at = skip_blanks(*at);
    return read_operators(compiler, at, 0, 0);
}

bool cq_yarn_read_condition(cq_yarn_compiler *compiler, const char **at,
                            cq_yarn_statement *statement)
{
    const char *start = *at;
    statement->condition = compiler->program->code.count;
    if (!cq_yarn_read_expression(compiler, at))
        return false;
    statement->complexity++;
    for (uint32_t i = statement->condition; i < compiler->program->code.count; i++) {
        cq_yarn_opcode code = compiler->program->code.items[i].code;
        statement->complexity += code == OP_AND || code == OP_OR || code == OP_XOR;
    }
    return cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_END_CONDITION});
}

bool cq_yarn_read_once(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    statement->once = WANTS_RECORD;
    statement->complexity++;
    return !cq_yarn_accept(at, "if") || cq_yarn_read_condition(compiler, at, statement);
}
