/* How far a typed word is from a known one. */
#include "typos.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_LETTERS = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool is_same_letter(char a, char b)
{
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

size_t cq_count_edits(const char *typed, const char *known, size_t most)
{
    size_t typed_length = strlen(typed), known_length = strlen(known);
    if (typed_length > MOST_LETTERS || known_length > MOST_LETTERS ||
        typed_length > known_length + most || known_length > typed_length + most)
        return SIZE_MAX;
    size_t rows[3][MOST_LETTERS + 1];
    for (size_t j = 0; j <= known_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= typed_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= known_length; j++) {
            size_t changed = above[j - 1] + !is_same_letter(typed[i - 1], known[j - 1]);
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && is_same_letter(typed[i - 1], known[j - 2]) &&
                is_same_letter(typed[i - 2], known[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    size_t edits = rows[typed_length % 3][known_length];
    return edits <= most ? edits : SIZE_MAX;
}

/* Brackets also hold names and stage directions, so a capital letter or one of these words is taken
 * as meant. */
static bool is_plain_word(const char *word)
{
    static const char *const words[] = {
        "bald",   "bolt",   "bond",   "cold",  "fold",     "gold",    "hold", "sold",  "told",
        "cause",  "pauses", "paused", "pace",  "pale",     "rage",    "cage", "pages", "spend",
        "greet",  "greed",  "while",  "whine", "write",    "blur",    "clue", "glue",  "pray",
        "bellow", "mellow", "fellow", "read",  "reverses", "reversed"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return word[0] >= 'A' && word[0] <= 'Z';
}

const char *cq_likely_tag(const char *word)
{
    static const char *const tags[] = {"bold",         "dim",
                                       "italic",       "underline",
                                       "reverse",      "pause",
                                       "page",         "speed",
                                       "black",        "red",
                                       "green",        "yellow",
                                       "blue",         "magenta",
                                       "cyan",         "white",
                                       "gray",         "bright-red",
                                       "bright-green", "bright-yellow",
                                       "bright-blue",  "bright-magenta",
                                       "bright-cyan",  "bright-white"};
    for (size_t edits = 0; edits <= 1 && !is_plain_word(word); edits++)
        for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
            /* One other letter turns a word of three into too many others. */
            bool is_short = strlen(tags[i]) == 3 && strspn(word, tags[i]) < strlen(word);
            if (strlen(word) >= 3 && !is_short && cq_count_edits(word, tags[i], edits) <= edits)
                return tags[i];
        }
    return NULL;
}
