/* Wraps and draws the text of a dialogue box: its page, then its options or its answer. */
#include "box_text.h"

#include "../grid/text.h"
#include "values.h"

#include <stdio.h>

/* Narrower than this, options lose their digits. */
enum { LEAST_WITH_DIGITS = 16 };

/* To measure the text, it is drawn on a grid of no rows. */
typedef struct {
    cq_grid *grid;
    int columns, scroll;
    cq_text_extent lines;
    cq_options_hidden hidden;
} typesetter;

typedef struct {
    const cq_cell *glyphs;
    size_t count, typed;
    const char *marker; /* before its first line; the rest are indented as far */
    cq_pen pen;         /* of the marker, and of glyphs without a colour */
} paragraph;

static void put_glyph(cq_grid *grid, int x, int y, cq_cell glyph, cq_pen pen)
{
    glyph.fg = glyph.fg ? glyph.fg : pen.fg;
    glyph.style |= pen.style;
    cq_grid_put(grid, x, y, &glyph);
}

static int set_line(typesetter *set, const paragraph *text, size_t first, size_t end, int x)
{
    int y = set->lines.count++ - set->scroll;
    size_t shown = y >= 0 && y < set->grid->rows ? text->typed : 0;
    for (size_t i = first; i < end; x += text->glyphs[i++].width) {
        const cq_cell *glyph = &text->glyphs[i];
        if (i < shown)
            put_glyph(set->grid, x, y, cq_is_break(glyph) ? cq_cell_blank(text->pen) : *glyph,
                      text->pen);
    }
    if (end > first && cq_is_soft_hyphen(&text->glyphs[end - 1])) {
        const cq_cell *soft = &text->glyphs[end - 1];
        cq_cell hyphen = {.text = "-", .fg = soft->fg, .style = soft->style, .width = 1};
        if (end <= shown)
            put_glyph(set->grid, x, y, hyphen, text->pen);
        x++;
    }
    set->lines.widest = cq_max(set->lines.widest, x);
    return x;
}

/* The whole paragraph is wrapped, typed or not, so that no word moves as it is typed. */
static void set_paragraph(typesetter *set, const paragraph *text, bool needed)
{
    int top = set->lines.count;
    int indent = cq_grid_print(set->grid, 0, top - set->scroll, text->pen, text->marker);
    size_t first = 0;
    do {
        size_t used = 0;
        size_t length = text->count ? cq_text_wrap(text->glyphs + first, text->count - first,
                                                   cq_max(set->columns - indent, 1), &used)
                                    : 0;
        if (needed && (first < text->typed || !first)) {
            set->lines.first_needed = *text->marker ? top : set->lines.count;
            set->lines.last_needed = set->lines.count;
        }
        set_line(set, text, first, first + length, indent);
        first += used;
    } while (first < text->count);
}

static void set_choice(typesetter *set, const cq_box *box, size_t index)
{
    const cq_rich_text *label = &((const cq_choice *)box->choices.items[index])->label;
    bool highlighted = index == box->prompt.highlighted;
    char marker[16];
    const char *arrow = highlighted ? "▸" : " ";
    if (set->columns >= LEAST_WITH_DIGITS && index < 9)
        snprintf(marker, sizeof marker, "%s %d. ", arrow, (int)index + 1);
    else
        snprintf(marker, sizeof marker, "%s %s", arrow,
                 set->columns >= LEAST_WITH_DIGITS ? "   " : "");
    cq_color accent = box->style.color ? box->style.color : CQ_YELLOW;
    cq_pen pen = highlighted ? (cq_pen){.fg = accent, .style = CQ_BOLD} : (cq_pen){0};
    int top = set->lines.count - set->scroll;
    set_paragraph(set, &(paragraph){label->glyphs, label->count, label->count, marker, pen},
                  highlighted);
    set->hidden.above += top < 0;
    set->hidden.below += set->lines.count - set->scroll > set->grid->rows && !highlighted;
}

/* One line, which shows its end if it is too long. A hint lies after the cursor. */
static void set_answer(typesetter *set, const cq_box *box)
{
    const cq_rich_text *answer = &box->answer;
    int y = set->lines.count - set->scroll;
    int x = cq_grid_print(set->grid, 0, y, (cq_pen){.fg = box->style.color}, "> ");
    cq_pen bold = {.style = CQ_BOLD};
    size_t first = answer->count;
    for (int room = set->columns - x - 1; first && room >= answer->glyphs[first - 1].width;)
        room -= answer->glyphs[--first].width;

    paragraph text = {answer->glyphs, answer->count, answer->count, "",
                      box->hint ? (cq_pen){.style = CQ_DIM} : bold};
    set->lines.first_needed = set->lines.last_needed = set->lines.count;
    int end = set_line(set, &text, first, answer->count, box->hint ? x + 1 : x);
    cq_grid_print(set->grid, box->hint ? x : end, y, bold, "_");
    set->lines.widest =
        cq_max(set->lines.widest, cq_min(set->columns, cq_max(end + 1, LEAST_WITH_DIGITS)));
}

static void set_all(typesetter *set, const cq_box *box)
{
    cq_prompt_state state = box->prompt.state;
    size_t count = box->end - box->first;
    if (count)
        set_paragraph(
            set, &(paragraph){box->text.glyphs + box->first, count, cq_box_typed(box), "", {0}},
            true);
    for (size_t i = 0; state == CQ_PROMPT_MENU && i < box->choices.count; i++)
        set_choice(set, box, i);
    if (state == CQ_PROMPT_QUESTION)
        set_answer(set, box);
}

cq_text_extent cq_box_text_measure(const cq_box *box, int columns)
{
    typesetter set = {.grid = &(cq_grid){0}, .columns = columns};
    set_all(&set, box);
    return set.lines;
}

cq_options_hidden cq_box_text_draw(const cq_box *box, cq_grid *grid)
{
    cq_text_extent lines = cq_box_text_measure(box, grid->columns);
    int scroll = cq_min(lines.first_needed, cq_max(0, lines.last_needed + 1 - grid->rows));
    typesetter set = {.grid = grid, .columns = grid->columns, .scroll = scroll};
    set_all(&set, box);
    return set.hidden;
}
