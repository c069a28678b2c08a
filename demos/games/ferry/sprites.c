/* The game's pictures: a letter a pixel, from the palette. A sprite's rows are all as long. */
#include "screen.h"

#include <string.h>

/* clang-format off */
static const uint32_t palette[128] = {
    ['k'] = 0x1E1626, ['w'] = 0xFFF4E0, ['O'] = 0xEE8438, ['o'] = 0xA84E26, ['r'] = 0xD0404A,
    ['b'] = 0x4A78B8, ['B'] = 0x30508A, ['g'] = 0x6FB552, ['G'] = 0x35703C, ['l'] = 0xD5E59A,
    ['y'] = 0xFFD75E, ['n'] = 0xB98450, ['N'] = 0x6E4634, ['p'] = 0x1C2C3A};

#define FOX_BODY \
        "    o   o    \n" \
        "   oOo oOo   \n" \
        "   oOOoOOo   \n" \
        "   OOOOOOO   \n" \
        "   OOOOkOOO  \n" \
        "   OwOOOOOOOk\n" \
        "    wwwwwww  \n" \
        "    rrrrrr   \n" \
        "w  rrbbbrr   \n" \
        "ww  bbbbbb   \n" \
        "OO  bbbbOb   \n" \
        "OOO bbbbbb   \n" \
        " OOObbbbbb   \n" \
        "  OoBBBBBB   \n"

static const struct {
    const char *name, *pixels;
} sprites[] = {
    {"fox", FOX_BODY
        "     o  o    \n"
        "     kk kk   \n"},
    {"fox-1", FOX_BODY
        "    o    o   \n"
        "   kk    kk  \n"},
    {"fox-2", FOX_BODY
        "      oo     \n"
        "      kkk    \n"},
    {"fox-face",
        " oo          oo \n"
        " oOo        oOo \n"
        " owOo      oOwo \n"
        " owwOOOOOOOOwwo \n"
        " oOOOOOOOOOOOOo \n"
        " OOOOOOOOOOOOOO \n"
        " OOOkwOOOOkwOOO \n"
        "OOOOkkOOOOkkOOOO\n"
        "wOOOkkOOOOkkOOOw\n"
        "wwwOOOOOOOOOOwww\n"
        " wwwwwOkkOwwwww \n"
        "  wwwwwkkwwwww  \n"
        "    wwwwwwww    \n"
        "  rrrrrrrrrrrr  \n"
        " bbrrrrrrrrrrbb \n"
        "bbbbbbbbbrrbbbbb\n"},
    {"frog-face",
        "      yyyy      \n"
        "    yyyyyyyy    \n"
        "  yyyyyyyyyyyy  \n"
        "nnnnnnnnnnnnnnnn\n"
        "  gggg    gggg  \n"
        " gwwwwggggwwwwg \n"
        " gwkkwggggwkkwg \n"
        " gwkkwggggwkkwg \n"
        "gggggggggggggggg\n"
        "ggggggGggGgggggg\n"
        "gGggggggggggggGg\n"
        "ggGGGGGGGGGGGGgg\n"
        " ggllllllllllgg \n"
        "  gllllllllllg  \n"
        " NNNNllllllNNNN \n"
        "NNNNNNllllNNNNNN\n"},
    {"frog",
        "             \n"
        "     yyy     \n"
        "   yyyyyyy   \n"
        " nnnnnnnnnnn \n"
        "   ww  ww    \n"
        "  gkwggkwgg  \n"
        "  ggggggggg  \n"
        "  GGGGGGggg  \n"
        "   lllllgg   \n"
        "  NNllllNNN  \n"
        " gNNllllNNNgg\n"
        "  NNllllNNN  \n"
        "  NNllllNNN  \n"
        "  NNNNNNNNN  \n"},
    {"boat",
        "n                                          n\n"
        "nn                                        nn\n"
        "Nnnn                                    nnnN\n"
        " NnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnN \n"
        " NNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNN \n"
        "  NnnnnnnnNnnnnnnnnnnNnnnnnnnnnnNnnnnnnnnN  \n"
        "   NNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNN   \n"
        "     kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk     \n"},
    {"lantern",
        " kkk \n"
        " k k \n"
        "kkkkk\n"
        "kywyk\n"
        "kywyk\n"
        "kyyyk\n"
        "kyyyk\n"
        "kkkkk\n"},
    {"coin",
        "  yyy  \n"
        " ywyyO \n"
        "ywyOyyO\n"
        "yyyOyyO\n"
        "yyyOyyO\n"
        " yyyyO \n"
        "  OOO  \n"},
    {"arrow",
        "y  \n"
        "yy \n"
        "yyy\n"
        "yy \n"
        "y  \n"},
    {"pine",
        "     p     \n"
        "     p     \n"
        "    ppp    \n"
        "   ppppp   \n"
        "    ppp    \n"
        "   ppppp   \n"
        "  ppppppp  \n"
        "   ppppp   \n"
        "  ppppppp  \n"
        " ppppppppp \n"
        "  ppppppp  \n"
        " ppppppppp \n"
        "ppppppppppp\n"
        "     k     \n"
        "     k     \n"
        "     k     \n"},
};
/* clang-format on */

static const char *pixels_of(const char *name)
{
    for (size_t i = 0; i < SDL_arraysize(sprites); i++)
        if (strcmp(sprites[i].name, name) == 0)
            return sprites[i].pixels;
    return "";
}

void draw_sprite(SDL_Renderer *renderer, const char *name, int x, int y, int pixel, double opacity)
{
    bool mirrored = *name == '<';
    const char *row = pixels_of(name + mirrored);
    int width = (int)strcspn(row, "\n");
    for (; *row; row += width + 1, y += pixel) {
        for (int i = 0; i < width; i++) {
            uint32_t rgb = palette[row[mirrored ? width - 1 - i : i] & 127];
            if (rgb)
                fill(renderer, (SDL_Rect){x + i * pixel, y, pixel, pixel},
                     rgb << 8 | (uint32_t)(opacity * 255));
        }
    }
}
