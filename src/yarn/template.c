/* Puts values into a template, and splits a command into words. */
#include "template.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PLACEHOLDER_DIGITS = 9 };

const char *cq_yarn_read_placeholder(const char *at, size_t *number)
{
    if (*at != '{')
        return NULL;
    const char *end = at + 1;
    for (*number = 0; is_digit(*end) && end - at <= MOST_PLACEHOLDER_DIGITS; end++)
        *number = *number * 10 + (size_t)(*end - '0');
    return end > at + 1 && *end == '}' ? end + 1 : NULL;
}

const char *cq_yarn_append_piece(cq_yarn_buffer *out, const cq_yarn_text *text, const char *at)
{
    size_t number;
    const char *end = cq_yarn_read_placeholder(at, &number);
    if (end && number < text->value_count) {
        char digits[CQ_YARN_NUMBER_SIZE];
        cq_yarn_append_text(out, cq_yarn_value_text(text->values[number], digits));
        return end;
    }
    /* The compiler writes a typed \{0\} as {0\}, to tell it from a value's place. */
    size_t digit_count = *at == '{' ? strspn(at + 1, "0123456789") : 0;
    cq_yarn_append(out, at, 1 + digit_count);
    at += 1 + digit_count;
    return at + (digit_count && starts_with(at, "\\}"));
}

char *cq_yarn_fill(cq_yarn_text text)
{
    cq_yarn_buffer out = {0};
    for (const char *at = text.text; *at;)
        at = cq_yarn_append_piece(&out, &text, at);
    cq_yarn_append(&out, "", 1);
    if (!out.failed)
        return out.bytes;
    free(out.bytes);
    return NULL;
}

/* ---- Words ---- */

/* Appends a word's text and then its template, each with its NUL. Returns what follows it. */
static const char *read_word(cq_yarn_buffer *out, const cq_yarn_text *command, const char *start,
                             cq_yarn_word *word)
{
    const char *at = start;
    *word = (cq_yarn_word){.value_at = CQ_YARN_NONE};
    for (int fills = 1; fills >= 0; fills--) {
        size_t first = out->length, number;
        bool in_quotes = false;
        for (at = start; *at && (in_quotes || !is_blank(*at));) {
            if (*at == '"') {
                at++;
                word->is_quoted = true;
                in_quotes = !in_quotes;
                if (!in_quotes)
                    break; /* a closing quote ends its word, as in Yarn */
            } else if (fills && cq_yarn_read_placeholder(at, &number) &&
                       number < command->value_count) {
                if (word->value_at == CQ_YARN_NONE)
                    word->value_at = out->length - first;
                at = cq_yarn_append_piece(out, command, at);
            } else if (!fills && starts_with(at, "\\n")) {
                cq_yarn_append(out, "\n", 1);
                at += 2;
            } else {
                at += in_quotes && *at == '\\' && (at[1] == '"' || at[1] == '\\');
                cq_yarn_append(out, at++, 1);
                word->bare += fills && !word->is_quoted && word->value_at == CQ_YARN_NONE;
            }
        }
        cq_yarn_append(out, "", 1);
    }
    return at;
}

cq_yarn_words *cq_yarn_split(cq_yarn_text command)
{
    cq_yarn_buffer texts = {0};
    LIST(cq_yarn_word) words = {0};
    for (const char *at = skip_blanks(command.text); *at; at = skip_blanks(at)) {
        cq_yarn_word word;
        at = read_word(&texts, &command, at, &word);
        PUSH(&texts.failed, words, word);
    }
    size_t size = sizeof(cq_yarn_words) + words.count * sizeof(cq_yarn_word) + texts.length;
    cq_yarn_words *result = texts.failed ? NULL : malloc(size);
    if (result) {
        cq_yarn_word *copies = (cq_yarn_word *)(result + 1);
        const char *text = memcpy(copies + words.count, cq_yarn_buffer_text(&texts), texts.length);
        *result = (cq_yarn_words){copies, words.count};
        for (uint32_t i = 0; i < words.count; i++) {
            copies[i] = words.items[i];
            copies[i].text = text;
            copies[i].unfilled = strchr(text, '\0') + 1;
            text = strchr(copies[i].unfilled, '\0') + 1;
        }
    }
    free(texts.bytes);
    free(words.items);
    return result;
}
