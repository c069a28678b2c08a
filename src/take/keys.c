/* The names of keys, in takes and in --keys. */
#include "take.h"

#include "../base/ticks.h"
#include "../grid/text.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

enum { FUNCTION_KEYS = 12 };

/* A key's first name is the one that is written. */
static const struct {
    const char *name;
    int key;
} names[] = {
    {"enter", CQ_KEY_ENTER},
    {"return", CQ_KEY_ENTER},
    {"space", CQ_KEY_SPACE},
    {"tab", CQ_KEY_TAB},
    {"escape", CQ_KEY_ESCAPE},
    {"esc", CQ_KEY_ESCAPE},
    {"backspace", CQ_KEY_BACKSPACE},
    {"up", CQ_KEY_UP},
    {"down", CQ_KEY_DOWN},
    {"left", CQ_KEY_LEFT},
    {"right", CQ_KEY_RIGHT},
    {"home", CQ_KEY_HOME},
    {"end", CQ_KEY_END},
    {"page-up", CQ_KEY_PAGE_UP},
    {"pageup", CQ_KEY_PAGE_UP},
    {"page-down", CQ_KEY_PAGE_DOWN},
    {"pagedown", CQ_KEY_PAGE_DOWN},
    {"insert", CQ_KEY_INSERT},
    {"delete", CQ_KEY_DELETE},
    {"del", CQ_KEY_DELETE},
};

int key_parse(const char *name)
{
    int key;
    size_t length = strlen(name);
    if (length == 0)
        return 0;
    if (text_character(name, length, &key) == length)
        return key;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (same_word(name, names[i].name))
            return names[i].key;
    uint64_t number;
    if (strchr("fF", name[0]) && whole_parse(name + 1, FUNCTION_KEYS, &number) && number > 0)
        return CQ_KEY_F1 + (int)number - 1;
    if (strchr("uU", name[0]) && name[1] == '+' && length <= 8 &&
        strspn(name + 2, "0123456789abcdefABCDEF") == length - 2)
        return (int)strtol(name + 2, NULL, 16);
    return 0;
}

void key_write(int key, buffer *text)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (names[i].key == key) {
            buffer_print(text, "%s", names[i].name);
            return;
        }
    }
    char letter[5] = "", safe[16];
    cq_text_encode(key, letter);
    cq_text_sanitize(letter, safe, sizeof safe);
    if (key >= CQ_KEY_F1 && key < CQ_KEY_F1 + FUNCTION_KEYS)
        buffer_print(text, "f%d", key - CQ_KEY_F1 + 1);
    else if (!letter[0] || strcmp(letter, safe) != 0)
        buffer_print(text, "U+%04X", (unsigned)key);
    else if (key > '~' || strchr("\"#'", key))
        take_write_quoted(letter, text);
    else
        buffer_print(text, "%s", letter);
}

static bool add_key(take *self, char *entry, buffer *error)
{
    char *colon = strchr(entry, ':');
    if (!colon)
        return buffer_fail(error, "'%s' should be SECONDS:KEY, such as 1.5:enter", entry);
    *colon = '\0';
    take_step step = step_of(STEP_PRESS, key_parse(colon + 1));
    if (!ticks_parse(entry, &step.tick))
        return buffer_fail(error, "in '%s:%s', '%s' is not a number of seconds from 0 to %d", entry,
                           colon + 1, entry, MOST_SECONDS);
    if (!step.value)
        return buffer_fail(error, "in '%s:%s', '%s' is not a key: give " KEY_EXAMPLES, entry,
                           colon + 1, colon + 1);
    step.line = (int)self->keys.count;
    return steps_add(&self->keys, &step) || buffer_fail(error, "out of memory");
}

/* Keys with the same time stay in the order given. */
static int by_time(const void *first, const void *second)
{
    const take_step *a = first, *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : a->line - b->line;
}

bool take_add_keys(take *self, const char *keys, buffer *error)
{
    static const char blanks[] = " \t\r\n";
    char *copy = strdup(keys);
    if (!copy)
        return buffer_fail(error, "out of memory");
    bool good = true;
    char *rest;
    for (char *entry = strtok_r(copy, blanks, &rest); entry && good;
         entry = strtok_r(NULL, blanks, &rest))
        good = add_key(self, entry, error);
    free(copy);
    if (self->keys.count > 0)
        qsort(self->keys.steps, self->keys.count, sizeof *self->keys.steps, by_time);
    return good;
}
