/* In the child: says whether the stage shows some text. */
#include "scene.h"

#include "guard.h"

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

/* Looks in the open page, since the box may have wrapped the text over rows. */
static bool page_shows(const cq_prompt *prompt, const char *text)
{
    if (prompt->state == CQ_PROMPT_NONE || prompt->state == CQ_PROMPT_TYPING)
        return false;
    for (const char *at = prompt->text; *at; at++)
        if (starts_with_words(at, text))
            return true;
    return false;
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

static bool picture_shows(const cq_grid *picture, const char *text)
{
    for (int y = 0; y < picture->rows; y++) {
        const cq_cell *row = cq_grid_at(picture, 0, y);
        for (int x = 0; x < picture->columns; x++)
            if (row[x].text[0] == text[0] && cells_spell(row + x, picture->columns - x, text))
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
