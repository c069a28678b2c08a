/* Art, mirrored from left to right. */
#include "../grid/text.h"
#include "frames.h"

#include <string.h>

/* Each glyph is followed by its mirror image, which is as wide. Letters stay as they are. */
static const char pairs[] = "/\\()<>[]{}`´‘’“”«»‹›≤≥⊂⊃⌐¬╱╲⟨⟩"
                            "▌▐▏▕▖▗▘▝▙▟▛▜▚▞"
                            "┌┐└┘├┤╭╮╰╯╴╶╸╺╼╾┍┑┎┒┏┓┕┙┖┚┗┛┝┥┞┦┟┧┠┨┡┩┢┪┣┫"
                            "┭┮┱┲┵┶┹┺┽┾╃╄╅╆╉╊╔╗╚╝╠╣╒╕╓╖╘╛╙╜╞╡╟╢"
                            "←→↖↗↙↘⇐⇒◀▶◁▷◄►◂▸◃▹◢◣◤◥◐◑◖◗◜◝◟◞◧◨☜☞"
                            "（）［］｛｝＜＞／＼「」『』【】〈〉《》";

enum { BRAILLE = 0x2800 };

/* Its bits are the dots: 0 to 2 and 6 on the left, 3 to 5 and 7 on the right. */
static int mirrored_braille(int dots)
{
    return BRAILLE | (dots & 0x07) << 3 | (dots & 0x38) >> 3 | (dots & 0x40) << 1 |
           (dots & 0x80) >> 1;
}

static int mirrored_glyph(int code)
{
    if ((code & ~0xFF) == BRAILLE)
        return mirrored_braille(code & 0xFF);
    for (size_t at = 0; pairs[at];) {
        int left, right;
        at += cq_text_decode(pairs + at, sizeof pairs - at, &left);
        at += cq_text_decode(pairs + at, sizeof pairs - at, &right);
        if (code == left || code == right)
            return code == left ? right : left;
    }
    return code;
}

/* Pixel art is made of these, and so needs no search. */
static bool is_symmetric(const char *text)
{
    return !*text || strcmp(text, "█") == 0 || strcmp(text, "▄") == 0 || strcmp(text, "▀") == 0;
}

static cq_cell mirrored_cell(cq_cell cell)
{
    int code;
    size_t length = strlen(cell.text);
    if (!is_symmetric(cell.text) && cq_text_decode(cell.text, length, &code) == length) {
        memset(cell.text, 0, sizeof cell.text);
        cq_text_encode(mirrored_glyph(code), cell.text);
    }
    return cell;
}

bool cq_art_mirror(const cq_art *art, cq_grid *mirrored)
{
    int columns = art->grid.columns;
    int rows = art->grid.rows * art->frame_count;
    if (!cq_grid_init(mirrored, columns, rows))
        return false;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            /* The two halves of a wide cell keep their order. */
            const cq_cell *cell = cq_grid_at(&art->grid, x, y);
            *cq_grid_at(mirrored, columns - x - cell->width, y) = mirrored_cell(*cell);
        }
    }
    mirrored->rows = art->grid.rows;
    return true;
}
