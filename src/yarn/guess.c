/* Finds the known word that a mistyped one was most likely meant to be. */
#include "value.h"

#include <string.h>

enum { MOST_LETTERS = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many bytes must be added, dropped, changed or swapped with a neighbour. Case is free. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][MOST_LETTERS + 1];
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = above[j - 1] + (lower_case(a[i - 1]) != lower_case(b[j - 1]));
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && lower_case(a[i - 1]) == lower_case(b[j - 2]) &&
                lower_case(a[i - 2]) == lower_case(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void cq_yarn_guess_offer(cq_yarn_guess *guess, const char *known)
{
    size_t typed_length = strlen(guess->typed), known_length = strlen(known);
    size_t letters = typed_length - (guess->typed[0] == '$');
    size_t allowed = least(letters / 3, 3);
    if (typed_length > MOST_LETTERS || known_length > MOST_LETTERS ||
        typed_length > known_length + allowed || known_length > typed_length + allowed ||
        strcmp(guess->typed, known) == 0)
        return;
    size_t edits = count_edits(guess->typed, typed_length, known, known_length);
    if (edits <= allowed && (!guess->likely || edits < guess->distance)) {
        guess->likely = known;
        guess->distance = edits;
    }
}
