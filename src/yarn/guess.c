/* Finds the known word that a mistyped one was most likely meant to be. */
#include "../grid/typos.h"
#include "value.h"

#include <string.h>

enum { MOST_EDITS = 3 };

void cq_yarn_guess_offer(cq_yarn_guess *guess, const char *known)
{
    size_t allowed = (strlen(guess->typed) - (guess->typed[0] == '$')) / 3;
    size_t edits = cq_count_edits(guess->typed, known, allowed < MOST_EDITS ? allowed : MOST_EDITS);
    if (edits <= MOST_EDITS && strcmp(guess->typed, known) != 0 &&
        (!guess->likely || edits < guess->distance)) {
        guess->likely = known;
        guess->distance = edits;
    }
}
