/* Text in a proportional font, in the stage's styles. */
#include "screen.h"

#include <SDL2/SDL_ttf.h>
#include <fontconfig/fontconfig.h>

enum { FACES = 4, POINTS = 22 };

static TTF_Font *fonts[FACES];

/* A game that ships its fonts needs only the TTF_OpenFont. */
static TTF_Font *open_font(const char *name)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path;
    TTF_Font *font = NULL;
    if (found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch)
        font = TTF_OpenFont((const char *)path, POINTS);
    else
        SDL_SetError("no font is installed");
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return font;
}

bool open_fonts(void)
{
    static const char *const names[FACES] = {"serif", "serif:bold", "serif:italic",
                                             "serif:bold:italic"};
    bool opened = TTF_Init() == 0;
    for (int i = 0; opened && i < FACES; i++)
        opened = (fonts[i] = open_font(names[i])) != NULL;
    FcFini();
    return opened;
}

void close_fonts(void)
{
    for (int i = 0; i < FACES; i++) {
        TTF_CloseFont(fonts[i]);
        fonts[i] = NULL;
    }
    TTF_Quit();
}

static TTF_Font *font_for(unsigned style)
{
    return fonts[(style & CQ_BOLD ? 1 : 0) + (style & CQ_ITALIC ? 2 : 0)];
}

int text_width(const char *text, size_t length, unsigned style)
{
    char piece[256];
    int width = 0;
    SDL_utf8strlcpy(piece, text, SDL_min(length + 1, sizeof piece));
    TTF_SizeUTF8(font_for(style), piece, &width, NULL);
    return width;
}

void draw_text(SDL_Renderer *renderer, const char *text, size_t length, SDL_Point at,
               unsigned style, uint32_t color)
{
    char piece[256];
    SDL_utf8strlcpy(piece, text, SDL_min(length + 1, sizeof piece));
    SDL_Color ink = {(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8), 255};
    SDL_Surface *glyphs = TTF_RenderUTF8_Blended(font_for(style), piece, ink);
    if (!glyphs)
        return; /* as for empty text */
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, glyphs);
    SDL_SetTextureAlphaMod(texture, (Uint8)color);
    SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){at.x, at.y, glyphs->w, glyphs->h});
    if (style & CQ_UNDERLINE)
        fill(renderer, (SDL_Rect){at.x, at.y + glyphs->h - 2, glyphs->w, 2}, color);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(glyphs);
}
