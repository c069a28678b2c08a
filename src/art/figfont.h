/* A font's insides, shared by what reads one and what sets banners in it. */
#ifndef CUELINE_ART_FIGFONT_H
#define CUELINE_ART_FIGFONT_H

#include "file.h"
#include "font.h"

enum { CQ_FONT_MAX_HEIGHT = 256, CQ_FONT_MAX_ROW_BYTES = 2048 };

/* The bits of a header's "full layout" that concern letters side by side. */
enum {
    CQ_SMUSH_EQUAL = 1,
    CQ_SMUSH_UNDERSCORE = 2,
    CQ_SMUSH_HIERARCHY = 4,
    CQ_SMUSH_PAIR = 8,
    CQ_SMUSH_BIG_X = 16,
    CQ_SMUSH_HARD_BLANK = 32,
    CQ_SMUSH_RULES = 63,
    CQ_KERNING = 64,
    CQ_SMUSHING = 128
};

typedef struct {
    int code_point;
    uint32_t start; /* of its first row in the text */
} cq_letter;

struct cq_font {
    char *name;
    bool from_file, built_in;
    char *text;           /* the whole file, with LF for line ends */
    cq_encoding encoding; /* of that text: UTF-8, CP437 or Windows-1252 */
    int hard_blank, height, layout;
    bool right_to_left;
    cq_letter *letters; /* by code point, and then in the file's order */
    size_t letter_count;
};

/* NULL after an error. */
cq_font *cq_font_read(cq_art_file *file);

/* The first row of that letter; failing that of the font's "missing" letter; failing that NULL. */
const char *cq_font_letter(const cq_font *font, int code_point);

/* Reads a row without its end marks, returns its length, and moves `*row` to the next one. */
int cq_font_row(const cq_font *font, const char **row, int characters[CQ_FONT_MAX_ROW_BYTES]);

/* The first says whether that font is built in. The second fills the file with it, as .tlf. */
bool cq_font_is_built_in(const char *name);
bool cq_font_draw_built_in(cq_art_file *file);

#endif
