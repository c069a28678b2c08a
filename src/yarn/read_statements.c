/* Reads the statements on one source line of a node's body. */
#include "read.h"

#include <string.h>

typedef enum {
    WORD_IF,
    WORD_ELSEIF,
    WORD_ELSE,
    WORD_ENDIF,
    WORD_ONCE,
    WORD_ENDONCE,
    WORD_SET,
    WORD_CALL,
    WORD_JUMP,
    WORD_DETOUR,
    WORD_RETURN,
    WORD_DECLARE,
    WORD_ENUM,
    WORD_CASE,
    WORD_ENDENUM,
    WORD_NONE
} keyword;

static keyword accept_keyword(const char **at)
{
    static const char *const words[] = {"if",      "elseif",  "else", "endif", "once",
                                        "endonce", "set",     "call", "jump",  "detour",
                                        "return",  "declare", "enum", "case",  "endenum"};
    const char *end = cq_yarn_name_end(*at);
    for (keyword word = 0; word < WORD_NONE; word++)
        if ((!*end || is_blank(*end) || *end == '>' || (*end == '(' && word <= WORD_ELSEIF)) &&
            cq_yarn_accept(at, words[word]))
            return word;
    return WORD_NONE;
}

static bool read_destination(cq_yarn_compiler *compiler, const char **at,
                             cq_yarn_statement *statement)
{
    const char *start = *at, *end = cq_yarn_name_end(start);
    if (cq_yarn_accept(at, "{")) {
        statement->values = compiler->program->code.count;
        return cq_yarn_read_expression(compiler, at) && cq_yarn_expect(compiler, at, "}") &&
               cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_END_NODE_NAME});
    }
    if (*start == '$')
        return cq_yarn_error(&compiler->log, start, NULL,
                             "a variable needs braces here, as in {$name}");
    if (end == start)
        return cq_yarn_unexpected(compiler, start, "the title of a node");
    statement->target_name = keep_text(compiler, start, end);
    *at = skip_blanks(end);
    return true;
}

static bool read_call(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    const char *start = *at, *end = cq_yarn_name_end(start);
    statement->values = compiler->program->code.count;
    if (end > start && *skip_blanks(end) == '(') {
        if (!cq_yarn_read_expression(compiler, at))
            return false;
        if (LAST(compiler->program->code).code == OP_CALL)
            return cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_END});
    }
    return cq_yarn_error(&compiler->log, start, NULL,
                         "<<call>> takes one call of a function, as in <<call name()>>");
}

/* ---- Enums ---- */

void cq_yarn_refuse_open_enum(cq_yarn_body *body)
{
    if (body->open_enum)
        cq_yarn_error(&body->compiler->log, body->open_enum, NULL,
                      "this <<enum>> has no <<endenum>>");
    body->open_enum = NULL;
}

static bool read_enum_part(cq_yarn_body *body, keyword word, const char *start, const char **at)
{
    cq_yarn_compiler *compiler = body->compiler;
    if (word == WORD_ENUM) {
        body->open_enum = start;
        body->enum_has_cases = false;
        return cq_yarn_read_enum(compiler, at);
    }
    const char *opening = body->open_enum;
    if (!opening)
        return cq_yarn_error(&compiler->log, start, NULL, "this %s has no <<enum>>",
                             word == WORD_CASE ? "<<case>>" : "<<endenum>>");
    if (word == WORD_CASE) {
        body->enum_has_cases = true;
        return cq_yarn_read_case(compiler, at, &body->enum_has_values);
    }
    body->open_enum = NULL;
    return body->enum_has_cases ||
           cq_yarn_error(&compiler->log, opening, NULL, "this <<enum>> has no <<case>>");
}

/* ---- Commands ---- */

/* From after the keyword to before the >>. */
static bool read_operands(cq_yarn_body *body, keyword word, const char *start, const char **at,
                          cq_yarn_statement *statement)
{
    cq_yarn_compiler *compiler = body->compiler;
    switch (word) {
    case WORD_IF:
    case WORD_ELSEIF:
        statement->kind = CQ_YARN_IF;
        return cq_yarn_read_condition(compiler, at, statement);
    case WORD_ELSE:
        statement->kind = cq_yarn_accept(at, "if") ? CQ_YARN_IF : CQ_YARN_ELSE;
        return statement->kind == CQ_YARN_ELSE ||
               cq_yarn_error(&compiler->log, start, "<<elseif", "<<else>> takes no condition");
    case WORD_ONCE:
        statement->kind = CQ_YARN_IF;
        return cq_yarn_read_once(compiler, at, statement);
    case WORD_SET:
        statement->kind = CQ_YARN_SET;
        return cq_yarn_read_set(compiler, at, statement);
    case WORD_CALL:
        statement->kind = CQ_YARN_CALL;
        return read_call(compiler, at, statement);
    case WORD_JUMP:
    case WORD_DETOUR:
        statement->kind = word == WORD_JUMP ? CQ_YARN_JUMP : CQ_YARN_DETOUR;
        return read_destination(compiler, at, statement);
    case WORD_RETURN:
        statement->kind = CQ_YARN_RETURN;
        return true;
    case WORD_DECLARE:
        return cq_yarn_read_declare(compiler, at);
    case WORD_ENUM:
    case WORD_CASE:
    case WORD_ENDENUM:
        return read_enum_part(body, word, start, at);
    default:
        return true;
    }
}

/* If its block turns out to have no end, this command was probably meant as that. */
static void note_slip(cq_yarn_body *body, const char *at, const char *command)
{
    cq_yarn_block *block = body->depth ? &body->blocks[body->depth - 1] : NULL;
    if (!block || block->kind > BLOCK_ONCE)
        return;
    cq_yarn_guess guess = {.typed = command};
    cq_yarn_guess_offer(&guess, block->kind == BLOCK_IF ? "endif" : "endonce");
    if (guess.likely || strcmp(command, "end") == 0)
        block->slip = at;
}

/* A block's words count even in a command with an error, so that the rest still nests rightly. */
static void place(cq_yarn_body *body, keyword word, const char *at, cq_yarn_statement *statement,
                  bool is_read)
{
    if (word == WORD_IF || word == WORD_ONCE)
        cq_yarn_open_block(body, at, statement);
    else if (word == WORD_ELSEIF || word == WORD_ELSE)
        cq_yarn_add_clause(body, at, statement);
    else if (word == WORD_ENDIF || word == WORD_ENDONCE)
        cq_yarn_close_block(body, at, word == WORD_ENDIF ? BLOCK_IF : BLOCK_ONCE);
    else if (word >= WORD_DECLARE && word != WORD_NONE)
        cq_yarn_end_group(body);
    else if (is_read)
        cq_yarn_add_statement(body, at, statement);
}

static bool read_command(cq_yarn_body *body, const char **at)
{
    cq_yarn_compiler *compiler = body->compiler;
    const char *start = *at;
    cq_yarn_accept(at, "<<");
    keyword word = accept_keyword(at);
    if (word != WORD_CASE && word != WORD_ENDENUM)
        cq_yarn_refuse_open_enum(body);

    cq_yarn_statement statement = new_statement(CQ_YARN_COMMAND);
    bool is_read = word == WORD_NONE ? cq_yarn_read_command(compiler, at, &statement)
                                     : read_operands(body, word, start, at, &statement) &&
                                           cq_yarn_expect(compiler, at, ">>");
    statement.display = keep_text(compiler, start, trim_end(start, *at));
    is_read = is_read && cq_yarn_read_tags(compiler, at, &statement);
    if (is_read && word == WORD_NONE) {
        note_slip(body, start, statement.text);
        if (strcmp(statement.text, "stop") == 0) {
            statement.kind = CQ_YARN_STOP;
            statement.text = NULL;
        }
    }
    place(body, word, start, &statement, is_read);
    return is_read;
}

static bool read_line(cq_yarn_body *body, const char **at)
{
    const char *start = *at;
    cq_yarn_refuse_open_enum(body);
    bool is_option = starts_with(start, "->");
    cq_yarn_statement statement = new_statement(is_option ? CQ_YARN_OPTION : CQ_YARN_LINE);
    statement.is_clause = is_option || starts_with(start, "=>");
    statement.text = statement.display = "";
    bool is_read = cq_yarn_read_line(body->compiler, at, &statement);
    (statement.is_clause ? cq_yarn_add_item : cq_yarn_add_statement)(body, start, &statement);
    return is_read;
}

void cq_yarn_read_statements(cq_yarn_body *body, const char *at)
{
    cq_yarn_compiler *compiler = body->compiler;
    cq_yarn_begin_row(body, at);
    for (const char *first = at; !at_line_end(at) && !body->is_too_deep && !*failure(compiler);) {
        bool is_command = starts_with(at, "<<");
        if (!is_command && at != first)
            cq_yarn_warn(&compiler->log, at, NULL,
                         "this text follows a command, and is shown as a line of its own");
        uint32_t code = compiler->program->code.count;
        if (!(is_command ? read_command : read_line)(body, &at)) {
            /* A whole declaration stays, since its variable refers to it. */
            if (compiler->program->code.count > code &&
                LAST(compiler->program->code).code != OP_END_DECLARE)
                cq_yarn_drop_code(compiler, code);
            return;
        }
    }
}
