/* Reads lines, options and commands into templates, with their conditions and tags. */
#include "read.h"
#include "template.h"

#include <stdio.h>
#include <string.h>

/* Reads {expression}, and adds its {0} to the template. */
static bool read_placeholder(cq_yarn_compiler *compiler, const char **at,
                             cq_yarn_statement *statement)
{
    /* The expression may use the buffer that holds the template so far. */
    cq_yarn_buffer so_far = compiler->buffer;
    compiler->buffer = compiler->spare_buffer;
    if (!statement->value_count)
        statement->values = compiler->program->code.count;
    ++*at;
    bool is_read = cq_yarn_read_expression(compiler, at) &&
                   (**at == '}' || cq_yarn_unexpected(compiler, *at, "}"));
    compiler->spare_buffer = compiler->buffer;
    compiler->buffer = so_far;
    if (!is_read)
        return false;
    ++*at;
    char mark[16];
    snprintf(mark, sizeof mark, "{%lu}", (unsigned long)statement->value_count++);
    cq_yarn_append_text(&compiler->buffer, mark);
    return true;
}

static bool finish_template(cq_yarn_compiler *compiler, const char *start,
                            cq_yarn_statement *statement)
{
    const char *text = cq_yarn_buffer_text(&compiler->buffer);
    compiler->buffer.length = (size_t)(trim_end(text, text + compiler->buffer.length) - text);
    statement->text = keep_buffer(compiler);
    return !statement->value_count || cq_yarn_emit(compiler, start, (cq_yarn_op){.code = OP_END});
}

static void copy_until(cq_yarn_compiler *compiler, const char **at, const char *stops)
{
    size_t length = strcspn(*at, stops);
    cq_yarn_append(&compiler->buffer, *at, length);
    *at += length;
}

/* ---- Tags ---- */

static const char *tag_end(const char *tag)
{
    return tag + strcspn(tag, " \t#$<");
}

static bool note_identity(cq_yarn_compiler *compiler, const char *at, const char *tag,
                          cq_yarn_statement *statement)
{
    bool is_id = starts_with(tag, "line:");
    if (statement->kind == CQ_YARN_COMMAND || (!is_id && !starts_with(tag, "shadow:")))
        return true;
    if (statement->id || statement->shadow)
        return cq_yarn_error(&compiler->log, at, NULL,
                             "a line can have only one #line: or #shadow: tag");
    if (is_id) {
        statement->id = tag;
    } else {
        compiler->buffer.length = 0;
        cq_yarn_append_text(&compiler->buffer, "line");
        cq_yarn_append_text(&compiler->buffer, strchr(tag, ':'));
        statement->shadow = keep_buffer(compiler);
    }
    return true;
}

bool cq_yarn_read_tags(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    uint32_t count = 0;
    for (const char *next = *at; *next == '#'; count++)
        next = skip_blanks(tag_end(skip_blanks(next + 1)));
    if (!count)
        return true;
    const char **tags = cq_yarn_allocate(&compiler->program->pool, count * sizeof *tags);
    if (!tags)
        return false;
    for (statement->tags = tags; statement->tag_count < count; statement->tag_count++) {
        const char *start = skip_blanks(*at + 1), *end = tag_end(start);
        if (end == start)
            return cq_yarn_error(&compiler->log, *at, "\\#", "this # starts a tag with no name");
        tags[statement->tag_count] = keep_text(compiler, start, end);
        if (!note_identity(compiler, *at, tags[statement->tag_count], statement))
            return false;
        *at = skip_blanks(end);
    }
    return true;
}

/* ---- Lines ---- */

static bool ends_like_placeholder(const cq_yarn_buffer *buffer)
{
    size_t start = buffer->length;
    while (start > 0 && is_digit(buffer->bytes[start - 1]))
        start--;
    return start > 0 && start < buffer->length && buffer->bytes[start - 1] == '{';
}

/* Escapes that belong to markup stay in the template. So does that of a typed \{0\}. */
static bool read_escape(cq_yarn_compiler *compiler, const char **at)
{
    const char *escaped = *at + 1;
    if (!*escaped || !strchr("\\<>{}#/[]:\"%", *escaped))
        return cq_yarn_error(&compiler->log, *at, "\\\\",
                             "a backslash can only escape one of \\ < > { } [ ] # / :");
    if (strchr("[]:\"%", *escaped) || (*escaped == '}' && ends_like_placeholder(&compiler->buffer)))
        cq_yarn_append_text(&compiler->buffer, "\\");
    cq_yarn_append(&compiler->buffer, escaped, 1);
    *at += 2;
    return true;
}

static bool read_line_text(cq_yarn_compiler *compiler, const char **at,
                           cq_yarn_statement *statement)
{
    const char *start = *at;
    compiler->buffer.length = 0;
    for (;;) {
        copy_until(compiler, at, "#{}\\</");
        if (at_line_end(*at) || **at == '#' || starts_with(*at, "<<"))
            break;
        if (**at == '{' || **at == '\\') {
            if (**at == '{' ? !read_placeholder(compiler, at, statement)
                            : !read_escape(compiler, at))
                return false;
            continue;
        }
        if (**at == '}' && ends_like_placeholder(&compiler->buffer))
            cq_yarn_append_text(&compiler->buffer, "\\");
        cq_yarn_append(&compiler->buffer, (*at)++, 1);
    }
    if (*at == start)
        return cq_yarn_error(&compiler->log, start, *start == '#' ? "\\#" : NULL,
                             "expected the text of a line here");
    return finish_template(compiler, start, statement);
}

static bool read_line_condition(cq_yarn_compiler *compiler, const char **at,
                                cq_yarn_statement *statement)
{
    const char *start = *at;
    if (!cq_yarn_accept(at, "<<"))
        return true;
    bool is_once = cq_yarn_accept(at, "once");
    if (!is_once && !cq_yarn_accept(at, "if"))
        return cq_yarn_error(&compiler->log, start, NULL,
                             "only <<if>> or <<once>> can follow text: give this command a line "
                             "of its own");
    return (is_once ? cq_yarn_read_once : cq_yarn_read_condition)(compiler, at, statement) &&
           cq_yarn_expect(compiler, at, ">>");
}

static void warn_of_slips(cq_yarn_compiler *compiler, const char *start, const char *end,
                          const cq_yarn_statement *statement)
{
    const char *stray = strstr(start, ">>");
    if (stray && stray < end && stray > start && stray[-1] != '\\' && strstr(statement->text, ">>"))
        cq_yarn_warn(&compiler->log, stray, NULL,
                     "this >> has no <<, so the line is shown as text");

    if (!strchr(statement->text, '[') || has_all_warnings(&compiler->log))
        return;
    cq_yarn_markup_problem problem;
    *failure(compiler) |= !cq_yarn_check_markup(statement->text, &problem);
    if (!problem.at)
        return;
    /* The template's nth bracket is the source's nth, unless an expression holds one. */
    const char *in_source = strchr(start, '[');
    for (const char *bracket = strchr(statement->text, '[');
         bracket && bracket < problem.at && in_source; bracket = strchr(bracket + 1, '['))
        in_source = strchr(in_source + 1, '[');
    cq_yarn_warn(&compiler->log, in_source ? in_source : start, NULL, "%s", problem.cause);
}

bool cq_yarn_read_line(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    const char *arrow = *at;
    if (statement->is_clause)
        *at = skip_blanks(arrow + 2);
    const char *start = *at;
    if (!read_line_text(compiler, at, statement))
        return false;
    const char *text_end = *at;
    if (!read_line_condition(compiler, at, statement))
        return false;
    const char *tags = *at;
    if (!cq_yarn_read_tags(compiler, at, statement))
        return false;
    if (!at_line_end(*at)) {
        if (*at == tags)
            return cq_yarn_unexpected(compiler, *at, "a #tag or the end of the line");
        if (starts_with(*at, "<<"))
            return cq_yarn_error(&compiler->log, *at, NULL, "a condition comes before the tags");
        return cq_yarn_error(&compiler->log, tags, "\\#", "text cannot follow a #tag");
    }
    statement->tag_offset = (uint32_t)(trim_end(start, *at) - compiler->line_start);
    size_t length = (size_t)(trim_end(start, tags) - arrow);
    bool is_plain = strncmp(statement->text, arrow, length) == 0 && !statement->text[length];
    statement->display = is_plain ? statement->text : keep_text(compiler, arrow, arrow + length);
    warn_of_slips(compiler, start, text_end, statement);
    return true;
}

/* ---- Commands ---- */

/* <<ask $name ...>> fills a variable that the script need not declare. */
static bool note_question(cq_yarn_compiler *compiler, const char *at)
{
    uint32_t variable;
    if (!cq_yarn_accept(&at, "ask") || *at != '$' || cq_yarn_name_end(at + 1) == at + 1)
        return true;
    if (!cq_yarn_read_variable(compiler, &at, &variable))
        return false;
    compiler->variables.items[variable].is_hosts = true;
    return true;
}

bool cq_yarn_read_command(cq_yarn_compiler *compiler, const char **at, cq_yarn_statement *statement)
{
    const char *start = *at;
    if (!note_question(compiler, start))
        return false;
    compiler->buffer.length = 0;
    for (copy_until(compiler, at, ">{"); **at == '{'; copy_until(compiler, at, ">{"))
        if (!read_placeholder(compiler, at, statement))
            return false;
    if (**at == '>' && (*at)[1] != '>' && strstr(*at, ">>"))
        return cq_yarn_error(&compiler->log, *at, "{\">\"}", "a command cannot hold >");
    if (*at == start && **at)
        return cq_yarn_error(&compiler->log, start, NULL, "this command is empty");
    return finish_template(compiler, start, statement) && cq_yarn_expect(compiler, at, ">>");
}
