/* Splits a script's commands and C's calls into their arguments, without evaluating anything. */
#include "calls.h"

#include <string.h>

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

size_t line_end(const char *text, size_t at)
{
    return at + strcspn(text + at, "\r\n");
}

size_t line_after(const char *text, size_t at)
{
    at = line_end(text, at);
    at += text[at] == '\r';
    return at + (text[at] == '\n');
}

static bool has_at(const char *text, size_t at, const char *word)
{
    return strncmp(text + at, word, strlen(word)) == 0;
}

static bool ends_line(char byte)
{
    return !byte || byte == '\r' || byte == '\n';
}

/* ---- Scripts ---- */

static size_t past_string(const char *text, size_t at)
{
    char quote = text[at++];
    while (!ends_line(text[at]) && text[at] != quote)
        at += text[at] == '\\' && text[at + 1] ? 2U + has_at(text, at + 1, "\r\n") : 1;
    return at + (text[at] == quote);
}

static size_t past_expression(const char *text, size_t at)
{
    while (!ends_line(text[at]) && text[at] != '}')
        at = text[at] == '"' ? past_string(text, at) : at + 1;
    return at + (text[at] == '}');
}

/* As in cq_yarn_split, a closing quote ends its word. */
static size_t past_word(const char *text, size_t at)
{
    bool in_quotes = false;
    while (!ends_line(text[at]) &&
           (in_quotes || !(strchr(" \t", text[at]) || has_at(text, at, ">>")))) {
        if (text[at] == '"' && in_quotes)
            return at + 1;
        in_quotes |= text[at] == '"';
        if (text[at] == '{')
            at = past_expression(text, at);
        else
            at += text[at] == '\\' && !ends_line(text[at + 1]) ? 2 : 1;
    }
    return at;
}

static call_argument yarn_argument(const char *text, text_span word)
{
    size_t name_end = word.start + strspn(text + word.start, "abcdefghijklmnopqrstuvwxyz_");
    call_argument argument = {.value = word};
    if (name_end > word.start && text[name_end] == '=')
        argument = (call_argument){{word.start, name_end}, {name_end + 1, word.end}};
    text_span *value = &argument.value;
    if (value->end - value->start >= 2 && text[value->start] == '"' && text[value->end - 1] == '"')
        *value = (text_span){value->start + 1, value->end - 1};
    return argument;
}

/* Returns what follows its last word. */
static size_t read_command(const char *text, size_t at, source_call *call)
{
    at += strspn(text + at, " \t");
    *call = (source_call){.name = {at, past_word(text, at)}};
    for (at = call->end = call->name.end;;) {
        at += strspn(text + at, " \t");
        text_span word = {at, past_word(text, at)};
        if (word.end == at)
            return at;
        at = word.end;
        if (text[word.start] == '&' && has_at(text, at + strspn(text + at, " \t"), ">>"))
            continue;
        call->end = word.end;
        if (call->count < MOST_ARGUMENTS)
            call->arguments[call->count++] = yarn_argument(text, word);
    }
}

size_t yarn_commands_on_line(const char *text, size_t line, source_call *calls)
{
    size_t count = 0;
    for (size_t at = line; count < MOST_CALLS_A_LINE; at += 2) {
        at += strspn(text + at, " \t");
        if (!has_at(text, at, "<<"))
            break;
        at = read_command(text, at + 2, &calls[count++]);
        if (!has_at(text, at, ">>"))
            break;
    }
    return count;
}

/* ---- C ---- */

static size_t past_blanks_and_comments(const char *text, size_t at)
{
    for (;;) {
        at += strspn(text + at, " \t\r\n\\");
        const char *end = has_at(text, at, "/*") ? strstr(text + at + 2, "*/") : NULL;
        if (end)
            at = (size_t)(end + 2 - text);
        else if (has_at(text, at, "//"))
            at = line_end(text, at);
        else
            return at;
    }
}

static size_t past_token(const char *text, size_t at)
{
    size_t letters = strspn(text + at, word_letters);
    return text[at] == '"' || text[at] == '\'' ? past_string(text, at)
                                               : at + (letters ? letters : 1);
}

static call_argument c_argument(const char *text, text_span whole)
{
    size_t name_end = past_token(text, whole.start + 1);
    size_t sign = past_blanks_and_comments(text, name_end);
    if (text[whole.start] != '.' || sign >= whole.end || text[sign] != '=')
        return (call_argument){.value = whole};
    size_t start = past_blanks_and_comments(text, sign + 1);
    return (call_argument){{whole.start + 1, name_end},
                           {start < whole.end ? start : whole.end, whole.end}};
}

/* From just after its opening bracket. Returns where the closing one is. */
static size_t read_arguments(const char *text, size_t at, source_call *call)
{
    text_span argument = {0};
    call->end = at;
    for (int depth = 0; text[at = past_blanks_and_comments(text, at)]; at = past_token(text, at)) {
        if (depth > 0 || (text[at] != ',' && text[at] != ')')) {
            depth += (strchr("([{", text[at]) != NULL) - (strchr(")]}", text[at]) != NULL);
            argument = (text_span){argument.end ? argument.start : at, past_token(text, at)};
            call->end = argument.end;
            continue;
        }
        if (argument.end && call->count < MOST_ARGUMENTS)
            call->arguments[call->count++] = c_argument(text, argument);
        argument.end = 0;
        if (text[at] == ')')
            break;
    }
    return at;
}

/* It reads from the top of the file, since the line may start inside a comment. */
size_t c_calls_on_line(const char *text, size_t line, bool by_end, source_call *calls)
{
    size_t count = 0, end = line_end(text, line);
    for (size_t at = 0; (at = past_blanks_and_comments(text, at)) < end;
         at = past_token(text, at)) {
        if ((at < line && !by_end) || !has_at(text, at, "cq_") || count == MOST_CALLS_A_LINE)
            continue;
        size_t bracket = past_blanks_and_comments(text, past_token(text, at));
        if (text[bracket] != '(')
            continue;
        calls[count] = (source_call){.name = {at, past_token(text, at)}};
        size_t closing = read_arguments(text, bracket + 1, &calls[count]);
        count += !by_end || (closing >= line && closing < end);
    }
    return count;
}

text_span c_call_around(const char *text, size_t offset)
{
    text_span found = {offset, offset};
    for (size_t at = 0; (at = past_blanks_and_comments(text, at)) < offset;
         at = past_token(text, at)) {
        size_t bracket = past_blanks_and_comments(text, past_token(text, at));
        if (!has_at(text, at, "cq_") || text[bracket] != '(' || bracket >= offset)
            continue;
        size_t closing = read_arguments(text, bracket + 1, &(source_call){.count = 0});
        if (text[closing] && closing >= offset)
            found = (text_span){at, closing + 1};
    }
    return found;
}
