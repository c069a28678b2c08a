/* The system's fonts, found by fontconfig and opened by FreeType. */
#include "typeface.h"

#include <cueline/cell.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

enum { BOLD = 1, ITALIC = 2, STYLES = 4 };

/* Every font, the best for one style first. Faces are opened as they are needed. */
typedef struct {
    FcFontSet *set;
    FT_Face *faces;
} ranking;

struct typeface {
    FcConfig *config;
    FT_Library library;
    FT_Face main;
    bool from_file;
    ranking rankings[STYLES];
};

static bool rank_fonts(typeface *fonts, const char *family, int style)
{
    FcPattern *wanted = FcPatternBuild(
        NULL, FC_FAMILY, FcTypeString, family, FC_FAMILY, FcTypeString, "monospace", FC_WEIGHT,
        FcTypeInteger, style & BOLD ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT, FcTypeInteger,
        style & ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, FC_LANG, FcTypeString, "en", (char *)0);
    if (!wanted)
        return false;
    FcResult result;
    ranking *ranked = &fonts->rankings[style];
    FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    ranked->set = FcFontSort(fonts->config, wanted, FcFalse, NULL, &result);
    FcPatternDestroy(wanted);
    if (!ranked->set)
        ranked->set = FcFontSetCreate();
    ranked->faces = ranked->set ? calloc((size_t)ranked->set->nfont + 1, sizeof(FT_Face)) : NULL;
    return ranked->faces != NULL;
}

static FT_Face face_at(const typeface *fonts, const ranking *ranked, int rank)
{
    FcChar8 *file;
    int index = 0;
    if (!ranked->faces[rank] &&
        FcPatternGetString(ranked->set->fonts[rank], FC_FILE, 0, &file) == FcResultMatch) {
        FcPatternGetInteger(ranked->set->fonts[rank], FC_INDEX, 0, &index);
        FT_New_Face(fonts->library, (const char *)file, index, &ranked->faces[rank]);
    }
    return ranked->faces[rank];
}

static bool is_of_family(const FcPattern *font, const char *family)
{
    FcChar8 *name;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0)
            return true;
    return false;
}

/* By measuring. Fontconfig calls Noto Sans Mono proportional, since it has glyphs of three widths.
 */
static bool is_monospaced(FT_Face face)
{
    FT_Pos widths[2] = {0};
    for (int i = 0; face && i < 2; i++)
        if (FT_Get_Char_Index(face, (FT_ULong) "iM"[i]) &&
            FT_Load_Char(face, (FT_ULong) "iM"[i], FT_LOAD_NO_SCALE) == 0)
            widths[i] = face->glyph->advance.x;
    return widths[0] && widths[0] == widths[1];
}

static bool is_usable(FT_Face face)
{
    return face && FT_IS_SCALABLE(face) && FT_Get_Char_Index(face, 'M');
}

/* Fontconfig always answers, if need be with a proportional font, so the answer is checked. */
static void choose_main(typeface *fonts, const char *name)
{
    const ranking *regular = &fonts->rankings[0];
    fonts->from_file = name && FT_New_Face(fonts->library, name, 0, &fonts->main) == 0;
    for (int rank = 0; !fonts->main && rank < regular->set->nfont; rank++)
        if ((name ? is_of_family(regular->set->fonts[rank], name)
                  : is_monospaced(face_at(fonts, regular, rank))) &&
            is_usable(face_at(fonts, regular, rank)))
            fonts->main = regular->faces[rank];
}

static bool start(typeface *fonts, const char *name)
{
    fonts->config = FcInitLoadConfigAndFonts();
    if (!fonts->config || FT_Init_FreeType(&fonts->library) != 0)
        return false;
    for (int style = 0; style < STYLES; style++)
        if (!rank_fonts(fonts, name ? name : "DejaVu Sans Mono", style))
            return false;
    choose_main(fonts, name);
    return true;
}

typeface *typeface_open(const char *name, const char *path, export_error *error)
{
    name = name && strcmp(name, "monospace") != 0 ? name : NULL;
    typeface *fonts = calloc(1, sizeof *fonts);
    if (!fonts || !start(fonts, name))
        export_fail(error, path, "cannot start fontconfig and FreeType");
    else if (is_usable(fonts->main))
        return fonts;
    else if (name)
        export_fail(error, path, "\"%s\" is no installed family or scalable font file", name);
    else
        export_fail(error, path, "no monospaced font is installed; try fonts-dejavu-core");
    typeface_free(fonts);
    return NULL;
}

void typeface_free(typeface *fonts)
{
    if (!fonts)
        return;
    for (int style = 0; style < STYLES; style++) {
        if (fonts->rankings[style].set)
            FcFontSetDestroy(fonts->rankings[style].set);
        free(fonts->rankings[style].faces);
    }
    if (fonts->library)
        FT_Done_FreeType(fonts->library); /* and with it the faces */
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    free(fonts);
}

FT_Face typeface_main(const typeface *fonts)
{
    return fonts->main;
}

static FT_Face first_with(const typeface *fonts, const ranking *ranked, int code_point, bool color)
{
    for (int rank = 0; rank < ranked->set->nfont; rank++) {
        FcCharSet *has;
        FcBool is_color = FcFalse;
        FcPatternGetBool(ranked->set->fonts[rank], FC_COLOR, 0, &is_color);
        if ((is_color == FcTrue) == color &&
            FcPatternGetCharSet(ranked->set->fonts[rank], FC_CHARSET, 0, &has) == FcResultMatch &&
            FcCharSetHasChar(has, (FcChar32)code_point) && face_at(fonts, ranked, rank))
            return ranked->faces[rank];
    }
    return NULL;
}

FT_Face typeface_for(typeface *fonts, int code_point, unsigned style, bool prefer_color)
{
    const ranking *ranked =
        &fonts->rankings[(style & CQ_BOLD ? BOLD : 0) | (style & CQ_ITALIC ? ITALIC : 0)];
    FT_Face face = first_with(fonts, ranked, code_point, prefer_color);
    bool same_family = !fonts->from_file && face && face->family_name && fonts->main->family_name &&
                       strcmp(face->family_name, fonts->main->family_name) == 0;
    if (!same_family && !(face && prefer_color) &&
        FT_Get_Char_Index(fonts->main, (FT_ULong)code_point))
        return fonts->main;
    return face ? face : first_with(fonts, ranked, code_point, !prefer_color);
}
