/* Prints errors so that nothing in them can act on a terminal or a shell. */
#include "command.h"

#include "../export/safe_text.h"

#include <stdio.h>

void add_safe_lines(buffer *out, const char *prefix, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        buffer_print(out, "%s", prefix);
        add_safe_line(out, text, length);
        buffer_print(out, "\n");
        text += length + (text[length] == '\n');
    }
}

static struct {
    bool are_held;
    buffer text;
} complaints;

void hold_complaints(bool held)
{
    complaints.are_held = held;
    if (held)
        return;
    (void)fflush(stdout);
    (void)fputs(buffer_text(&complaints.text), stderr);
    buffer_release(&complaints.text);
}

void print_lines(const char *prefix, const char *text)
{
    buffer safe = {0};
    add_safe_lines(&safe, prefix, text);
    (void)fputs(buffer_text(&safe), stdout);
    buffer_release(&safe);
}

int complain(int status, const char *format, ...)
{
    buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&message, format, values);
    va_end(values);
    buffer_print(&complaints.text, "cueline: ");
    add_safe_line(&complaints.text, buffer_text(&message), strlen(buffer_text(&message)));
    buffer_print(&complaints.text, "\n");
    buffer_release(&message);
    hold_complaints(complaints.are_held);
    return status;
}

int complain_lines(int status, const char *text)
{
    add_safe_lines(&complaints.text, "", text);
    hold_complaints(complaints.are_held);
    return status;
}

void add_shell_word(buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=./:,@";
    if (*word && !word[strspn(word, plain)]) {
        buffer_print(out, " %s", word);
        return;
    }
    buffer_print(out, " '");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_print(out, "'\\''");
        else
            buffer_add(out, word, 1);
    }
    buffer_print(out, "'");
}

void add_shell_operand(buffer *out, const char *path)
{
    buffer word = {0};
    buffer_print(&word, "%s%s", path[0] == '-' ? "./" : "", path);
    add_shell_word(out, buffer_text(&word));
    buffer_release(&word);
}

void announce(const char *format, ...)
{
    buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    print_lines("", buffer_text(&text));
    buffer_release(&text);
}
