/* Looks characters up in the generated table. */
#include "unicode.h"

#include "unicode_table.h"

#include <stddef.h>

enum { FIRST_SYLLABLE = 0xAC00, FINALS = 28 }; /* of Hangul; the first final is none */

cq_character cq_character_of(int code_point)
{
    if (code_point < 0x80)
        return kinds[ascii_kinds[code_point]];
    uint32_t key = (uint32_t)code_point << 8 | 0xFF;
    const uint32_t *run = runs;
    for (size_t count = sizeof runs / sizeof *runs; count > 1; count -= count / 2)
        run += run[count / 2] <= key ? count / 2 : 0;
    cq_character found = kinds[*run & 0xFF];
    if (found.cluster == CQ_CLUSTER_LV && (code_point - FIRST_SYLLABLE) % FINALS)
        found.cluster = CQ_CLUSTER_LVT;
    return found;
}
