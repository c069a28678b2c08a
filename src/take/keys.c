/* The names of keys, in takes and in --keys. */
#include "take.h"

#include "../grid/text.h"
#include "words.h"

#include <cueline/inspect.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_KEY = CQ_KEY_F1 + 11 };

/* The one character that a letter and its accents make, such as "é"; or 0. */
static int composed_key(const char *name)
{
    int key = 0;
    char *composed = cq_text_composed(name);
    if (composed && text_character(composed, strlen(composed), &key) != strlen(composed))
        key = 0;
    free(composed);
    return key == 0xFFFD ? 0 : key;
}

int key_parse(const char *name)
{
    static const struct {
        const char *name;
        int key;
    } other_names[] = {{"return", CQ_KEY_ENTER},
                       {"esc", CQ_KEY_ESCAPE},
                       {"pageup", CQ_KEY_PAGE_UP},
                       {"pagedown", CQ_KEY_PAGE_DOWN},
                       {"del", CQ_KEY_DELETE}};
    int key;
    size_t length = strlen(name);
    if (length == 0)
        return 0;
    if (text_character(name, length, &key) == length)
        return key;
    if (!cq_text_is_ascii(name))
        return composed_key(name);
    if (strchr("uU", name[0]) && name[1] == '+' && length <= 8 &&
        strspn(name + 2, "0123456789abcdefABCDEF") == length - 2)
        return (int)strtol(name + 2, NULL, 16);
    uint64_t number;
    if (strchr("fF", name[0]) && whole_parse(name + 1, LAST_KEY - CQ_KEY_F1 + 1, &number))
        return number > 0 ? CQ_KEY_F1 + (int)number - 1 : 0;
    for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++)
        if (same_word(name, other_names[i].name))
            return other_names[i].key;
    /* The keys with names are some up to the space, and those past Unicode. */
    char known[CQ_KEY_NAME_SIZE];
    for (key = CQ_KEY_BACKSPACE; key < CQ_KEY_F1; key = key == ' ' ? CQ_KEY_UP : key + 1)
        if (same_word(name, cq_key_name(key, known)))
            return key;
    return 0;
}

void key_write(int key, buffer *text)
{
    char name[CQ_KEY_NAME_SIZE], safe[2 * CQ_KEY_NAME_SIZE];
    cq_text_sanitize(cq_key_name(key, name), safe, sizeof safe);
    if (key > LAST_KEY || strcmp(name, safe) != 0)
        buffer_print(text, "U+%04X", (unsigned)key);
    else if (name[0] & 0x80 || strchr("\"#'", name[0]))
        take_write_quoted(name, text);
    else
        buffer_print(text, "%s", name);
}

static bool add_key(struct take *self, char *entry, buffer *error)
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

bool take_add_keys(struct take *self, const char *keys, buffer *error)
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
