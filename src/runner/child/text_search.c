/* In the child: draws the stage, and says whether it shows some text. */
#include "child.h"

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

/* Text that the box has wrapped is on no one row. */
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

bool stage_shows(child *self, const char *text, bool first)
{
    if (page_shows(cq_stage_prompt(self->stage), text))
        return true;
    uint64_t revision = cq_stage_revision(self->stage);
    if (!first && revision == self->searched_revision)
        return false;
    self->searched_revision = revision;

    cq_grid *picture = &self->searched;
    int columns = cq_stage_columns(self->stage);
    int rows = cq_stage_rows(self->stage);
    if (picture->columns != columns || picture->rows != rows) {
        cq_grid_release(picture);
        if (!cq_grid_init(picture, columns, rows))
            guard_refuse("out of memory");
    }
    draw_stage(self, picture);
    return picture_shows(picture, text);
}

void draw_stage(const child *self, const cq_grid *picture)
{
    self->shared->phase = PHASE_DRAWING;
    cq_stage_draw(self->stage, picture->cells, picture->columns, picture->rows);
    self->shared->phase = PHASE_RUNNING;
    guard_pulse(self->shared);
}
