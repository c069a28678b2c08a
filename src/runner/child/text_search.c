/* In the child: says whether the stage shows some text. */
#include "scene.h"

#include "../../grid/text.h"
#include "guard.h"

#include <stdlib.h>
#include <string.h>

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\t';
}

static bool starts_with_words(const char *text, const char *words)
{
    while (*words) {
        if (is_blank(*words) && is_blank(*text)) {
            while (is_blank(*words))
                words++;
            while (is_blank(*text))
                text++;
        } else if (*words++ != *text++) {
            return false;
        }
    }
    return true;
}

static bool has_words(const char *text, const char *words)
{
    for (; *text; text++)
        if (starts_with_words(text, words))
            return true;
    return false;
}

static bool has_text(const char *text, const char *part)
{
    return strstr(text, part) != NULL;
}

/* The take and the scene may store accents differently, and the stage drops invisible characters.
 */
static bool has_composed(const char *text, const char *part,
                         bool (*has)(const char *, const char *))
{
    char *whole = cq_text_composed(text), *wanted = cq_text_composed(part);
    if (!whole || !wanted)
        guard_refuse("out of memory");
    bool found = whole && wanted && *wanted && has(whole, wanted);
    free(whole);
    free(wanted);
    return found;
}

/* Looks in the open page, since the box may have wrapped the text over rows. */
static bool page_shows(const cq_prompt *prompt, const char *text)
{
    if (prompt->state == CQ_PROMPT_NONE || prompt->state == CQ_PROMPT_TYPING)
        return false;
    return has_words(prompt->text, text) ||
           (!cq_text_is_ascii(text) && has_composed(prompt->text, text, has_words));
}

static bool cells_spell(const cq_cell *cells, int count, const char *text)
{
    for (int x = 0; x < count && *text; x++) {
        size_t length = strnlen(cells[x].text, sizeof cells[x].text);
        if (strncmp(text, cells[x].text, length) != 0)
            return false;
        text += length;
    }
    return !*text;
}

static bool row_shows_composed(const cq_cell *cells, int count, const char *text)
{
    static char row[CQ_STAGE_LIMIT * sizeof cells->text];
    char *end = row;
    for (int x = 0; x < count; x++)
        end = stpcpy(end, cells[x].text);
    return has_composed(row, text, has_text);
}

static bool picture_shows(const cq_grid *picture, const char *text)
{
    bool is_ascii = cq_text_is_ascii(text);
    for (int y = 0; y < picture->rows; y++) {
        const cq_cell *row = cq_grid_at(picture, 0, y);
        for (int x = 0; x < picture->columns; x++)
            if (row[x].text[0] == text[0] && cells_spell(row + x, picture->columns - x, text))
                return true;
        if (!is_ascii && row_shows_composed(row, picture->columns, text))
            return true;
    }
    return false;
}

bool stage_shows(cq_stage *stage, const char *text, bool first)
{
    static cq_grid picture;
    static uint64_t revision; /* of the stage, when that was drawn */
    if (page_shows(cq_stage_prompt(stage), text))
        return true;
    if (!first && revision == cq_stage_revision(stage))
        return false;
    revision = cq_stage_revision(stage);
    if (picture.columns != cq_stage_columns(stage) || picture.rows != cq_stage_rows(stage)) {
        cq_grid_release(&picture);
        if (!cq_grid_init(&picture, cq_stage_columns(stage), cq_stage_rows(stage)))
            guard_refuse("out of memory");
    }
    guard_draw(stage, &picture);
    return picture_shows(&picture, text);
}
