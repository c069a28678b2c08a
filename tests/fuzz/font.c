/* Fuzzes FIGlet and TOIlet fonts, plain and in archives, and sets banners in them. */
#include "../../src/art/font.h"
#include "valid_art.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cq_art_error error;
    cq_grid art = {0};
    cq_font *font = cq_font_decode("fuzz.flf", data, size, &error);
    bool set = font && cq_font_render(font, " !\"#!!$%&#\n\"\" ~Ä€\t'(", &art, &error);
    require_valid_art(set, &art, &error);
    cq_font_free(font);
    return 0;
}
