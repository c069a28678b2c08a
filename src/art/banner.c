/* Sets text in a font, fitting each letter against the last as figlet does. */
#include "figfont.h"

#include "../grid/ascii.h"
#include "../grid/text.h"
#include "ansi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 10000, APART = 0 };

/* Rows of characters, kept column by column so that a line grows at its end. The columns are in
 * reading order: mirrored, if the font runs from right to left. */
typedef struct {
    int *characters;
    int columns;
} strip;

typedef struct {
    const cq_font *font;
    cq_art_file file; /* for errors */
    strip line, letter;
    int last_columns; /* of the letter before */
    int widest;
    long work; /* letters that overlap wholly take time without making the banner larger */
    cq_art_output *output; /* NULL while measuring */
} setter;

static int *at(const setter *set, const strip *within, int column, int row)
{
    return &within->characters[(ptrdiff_t)column * set->font->height + row];
}

/* From 1 for a bar to 6 for angle brackets; 0 for anything else. */
static int rank(int character)
{
    static const char ranks[] = "||/\\[]{}()<>";
    const char *found = character < 128 ? memchr(ranks, character, sizeof ranks - 1) : NULL;
    return found ? (int)(found - ranks) / 2 + 1 : 0;
}

static int smush_by_rules(int rules, int left, int right)
{
    if (left == right)
        return rules & CQ_SMUSH_EQUAL ? left : APART;
    if (left == '_' || right == '_') {
        int other = left == '_' ? right : left;
        return (rules & CQ_SMUSH_UNDERSCORE) && rank(other) ? other : APART;
    }
    if (!rank(left) || !rank(right))
        return APART;
    if (rank(left) != rank(right))
        return !(rules & CQ_SMUSH_HIERARCHY) ? APART : rank(left) > rank(right) ? left : right;
    if (strchr("[]{}()", left))
        return rules & CQ_SMUSH_PAIR ? '|' : APART;
    if (!(rules & CQ_SMUSH_BIG_X) || left == '<')
        return APART;
    return left == '/' ? '|' : left == '\\' ? 'Y' : 'X';
}

/* The one character that two in the same place become, or APART. */
static int smush(const setter *set, int earlier, int later)
{
    const cq_font *font = set->font;
    if (earlier == ' ' || later == ' ')
        return earlier == ' ' ? later : earlier;
    if (!(font->layout & CQ_SMUSHING) || set->last_columns < 2 || set->letter.columns < 2)
        return APART;
    if (!(font->layout & CQ_SMUSH_RULES))
        return later == font->hard_blank ? earlier : later;
    if (earlier == font->hard_blank || later == font->hard_blank)
        return earlier == later && (font->layout & CQ_SMUSH_HARD_BLANK) ? later : APART;
    return font->right_to_left ? smush_by_rules(font->layout, later, earlier)
                               : smush_by_rules(font->layout, earlier, later);
}

static int overlap_in_row(const setter *set, int row, int most)
{
    const strip *line = &set->line;
    const strip *letter = &set->letter;
    int behind = 0;
    int ahead = 0;
    while (behind < line->columns && behind < most &&
           *at(set, line, line->columns - 1 - behind, row) == ' ')
        behind++;
    while (ahead < letter->columns && *at(set, letter, ahead, row) == ' ')
        ahead++;
    if (behind + ahead >= most)
        return most;
    bool touch =
        behind < line->columns && smush(set, *at(set, line, line->columns - 1 - behind, row),
                                        *at(set, letter, ahead, row)) != APART;
    return behind + ahead + touch;
}

static int overlap(const setter *set)
{
    int most = set->font->layout & (CQ_KERNING | CQ_SMUSHING) ? set->letter.columns : 0;
    if (set->font->right_to_left && most > set->line.columns)
        most = set->line.columns;
    for (int row = 0; row < set->font->height; row++)
        most = overlap_in_row(set, row, most);
    return most;
}

static bool resize(setter *set, strip *resized, int columns)
{
    if (!cq_art_file_check_size(&set->file, 0, columns, set->font->height))
        return false;
    size_t count = (size_t)columns * (size_t)set->font->height;
    int *characters = realloc(resized->characters, (count + 1) * sizeof *characters);
    if (!characters)
        return cq_art_file_out_of_memory(&set->file);
    for (size_t i = (size_t)resized->columns * (size_t)set->font->height; i < count; i++)
        characters[i] = ' ';
    *resized = (strip){characters, columns};
    return true;
}

static bool pick_letter(setter *set, const char *first_row)
{
    int characters[CQ_FONT_MAX_ROW_BYTES];
    int columns = 0;
    const char *next = first_row;
    for (int row = 0; first_row && row < set->font->height; row++) {
        int count = cq_font_row(set->font, &next, characters);
        columns = count > columns ? count : columns;
    }
    set->work += first_row ? next - first_row + (long)columns * set->font->height : 0;
    if (set->work > CQ_ART_MAX_BYTES)
        return cq_art_file_fail(&set->file, 0,
                                "has letters that add up to over the limit of %d MiB",
                                CQ_ART_MAX_BYTES >> 20);
    set->last_columns = set->letter.columns;
    set->letter.columns = 0;
    if (!resize(set, &set->letter, columns))
        return false;
    next = first_row;
    for (int row = 0; first_row && row < set->font->height; row++)
        for (int i = cq_font_row(set->font, &next, characters) - 1; i >= 0; i--)
            *at(set, &set->letter, set->font->right_to_left ? columns - 1 - i : i, row) =
                characters[i];
    return true;
}

static bool add_letter(setter *set, int code_point)
{
    if (!pick_letter(set, cq_font_letter(set->font, code_point)))
        return false;
    int start = set->line.columns - overlap(set);
    if (!resize(set, &set->line, start + set->letter.columns))
        return false;
    for (int column = start < 0 ? -start : 0; column < set->letter.columns; column++) {
        for (int row = 0; row < set->font->height; row++) {
            int *place = at(set, &set->line, start + column, row);
            *place = smush(set, *place, *at(set, &set->letter, column, row));
        }
    }
    return true;
}

static bool set_line(setter *set, const char *text, size_t length)
{
    set->line.columns = 0;
    for (size_t used; length; text += used, length -= used) {
        int code_point;
        used = cq_text_decode(text, length, &code_point);
        if (set->font->built_in && code_point >= ' ') {
            cq_cell cell;
            char ascii[3];
            used = cq_text_grapheme(text, length, &cell);
            code_point = (unsigned char)cq_cell_ascii(&cell, ascii)[0];
        }
        code_point = code_point == '\t' ? ' ' : code_point;
        if (code_point >= ' ' && code_point != 0x7F && !add_letter(set, code_point))
            return false;
    }
    return true;
}

static void write_line(const setter *set)
{
    const cq_font *font = set->font;
    int columns = font->right_to_left ? set->widest : set->line.columns;
    for (int row = 0; row < font->height; row++) {
        for (int i = 0; i < columns; i++) {
            int column = font->right_to_left ? columns - 1 - i : i;
            int character = column < set->line.columns ? *at(set, &set->line, column, row) : ' ';
            char bytes[5];
            bool blank = character == font->hard_blank || character == '\t' || character == '\r';
            cq_text_encode(blank ? ' ' : character, bytes);
            cq_art_output_add(set->output, bytes);
        }
        cq_art_output_add(set->output, "\n");
    }
}

static bool set_lines(setter *set, const char *text)
{
    set->work = 0;
    for (long rows = set->font->height; *text; rows += set->font->height) {
        size_t length = strcspn(text, "\r\n");
        if (!set_line(set, text, length))
            return false;
        set->widest = set->line.columns > set->widest ? set->line.columns : set->widest;
        if (!cq_art_file_check_size(&set->file, 0, set->widest, rows))
            return false;
        if (set->output)
            write_line(set);
        text += length;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    return true;
}

/* The banner becomes text first, since a font's own characters may be wide or combining. */
static bool write_banner(setter *set, const char *text)
{
    cq_art_output banner = {0};
    set->output = &banner;
    bool fits = set_lines(set, text);
    set->output = NULL;
    return cq_art_file_take_output(&set->file, &banner) && fits;
}

bool cq_font_render(const cq_font *font, const char *text, cq_grid *art, cq_art_error *error)
{
    char name[sizeof error->text / 2];
    snprintf(name, sizeof name, "the banner in %s", font->name);
    setter set = {.font = font, .file = {.name = name, .error = error}};
    *art = (cq_grid){0};
    if (strlen(text) > LONGEST_TEXT)
        return cq_art_file_fail(&set.file, 0, "has text over the limit of %d bytes", LONGEST_TEXT);
    bool made = set_lines(&set, text) && write_banner(&set, text) &&
                cq_art_from_ansi(&set.file, (cq_dialect){.literal = true}, art);
    cq_art_file_release(&set.file);
    free(set.line.characters);
    free(set.letter.characters);
    return made;
}

/* A font may have a letter with no columns in place of one that its author left out. */
static bool has_letter(const cq_font *font, int code_point)
{
    int characters[CQ_FONT_MAX_ROW_BYTES];
    const char *row = cq_font_letter(font, code_point);
    if (row == cq_font_letter(font, 0))
        return false;
    for (int i = 0; i < font->height; i++)
        if (cq_font_row(font, &row, characters) > 0)
            return true;
    return false;
}

int cq_font_lacks(const cq_font *font, const char *text)
{
    for (size_t used, length = strlen(text); length; text += used, length -= used) {
        int code_point;
        used = cq_text_decode(text, length, &code_point);
        int letter = code_point;
        if (font->built_in && code_point >= ' ') {
            cq_cell cell;
            char ascii[3];
            used = cq_text_grapheme(text, length, &cell);
            letter = (unsigned char)cq_cell_ascii(&cell, ascii)[0];
        }
        bool is_stand_in = letter == '?' && code_point != '?' && code_point != 0xFF1F;
        if (is_stand_in || (letter > ' ' && letter != 0x7F && !has_letter(font, letter)))
            return code_point;
    }
    return 0;
}
