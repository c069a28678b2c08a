/* Aseprite's palettes, in their new form and their two old ones. */
#include "aseprite.h"

void cq_ase_read_palette(cq_ase_sprite *sprite, cq_span *chunk)
{
    cq_span_take(chunk, 4);
    uint32_t first = cq_span_number(chunk, 4);
    uint32_t last = cq_span_number(chunk, 4);
    cq_span_take(chunk, 8);
    for (uint32_t index = first; index <= last && index < CQ_ASE_COLORS; index++) {
        bool has_name = cq_span_number(chunk, 2) & 1;
        for (int channel = 0; channel < 4; channel++)
            sprite->palette[index][channel] = (uint8_t)cq_span_number(chunk, 1);
        if (has_name)
            cq_span_string(chunk);
    }
}

void cq_ase_read_old_palette(cq_ase_sprite *sprite, cq_span *chunk, bool has_6_bits)
{
    uint32_t index = 0;
    for (uint32_t packets = cq_span_number(chunk, 2); packets && !chunk->is_short; packets--) {
        index += cq_span_number(chunk, 1);
        uint32_t count = cq_span_number(chunk, 1);
        for (count = count ? count : 256; count && index < CQ_ASE_COLORS; count--, index++) {
            for (int channel = 0; channel < 3; channel++) {
                uint32_t level = cq_span_number(chunk, 1);
                sprite->palette[index][channel] =
                    (uint8_t)(has_6_bits ? level << 2 | level >> 4 : level);
            }
            sprite->palette[index][3] = 255;
        }
    }
}
