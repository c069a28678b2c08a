/* Keeps the latest captions for as long as they take to read, and draws them. */
#include "captions.h"

#include "../grid/text.h"
#include "panel.h"

#include <math.h>
#include <string.h>

#define PEN_CAPTION ((cq_pen){.fg = CQ_BRIGHT_WHITE, .bg = CQ_BLACK, .style = CQ_ITALIC})

static const double least_seconds = 2.5, columns_a_second = 20;

/* A caption that comes again, as for footsteps, replaces itself. */
void captions_add(caption_list *self, double time, const char *text, bool has_no_file)
{
    caption added = {.until = time + least_seconds + cq_text_width(text) / columns_a_second,
                     .has_no_file = has_no_file};
    buffer_print(&added.text, "[%s]", text);
    size_t gone = MOST_CAPTIONS - 1;
    while (gone > 0 && strcmp(buffer_text(&self->latest[gone].text), buffer_text(&added.text)) != 0)
        gone--;
    self->has_changed |= self->latest[gone].is_shown;
    buffer_release(&self->latest[gone].text);
    memmove(&self->latest[gone], &self->latest[gone + 1],
            (MOST_CAPTIONS - 1 - gone) * sizeof added);
    self->latest[MOST_CAPTIONS - 1] = added;
}

void captions_clear(caption_list *self)
{
    bool has_changed = self->has_changed || captions_are_shown(self);
    for (int i = 0; i < MOST_CAPTIONS; i++)
        buffer_release(&self->latest[i].text);
    *self = (caption_list){.has_changed = has_changed};
}

double captions_update(caption_list *self, double time, bool is_audible)
{
    double first_end = INFINITY;
    for (caption *each = self->latest; each < self->latest + MOST_CAPTIONS; each++) {
        bool shows =
            each->text.length > 0 && time < each->until && (!is_audible || each->has_no_file);
        self->has_changed |= shows != each->is_shown;
        each->is_shown = shows;
        first_end = shows ? fmin(first_end, each->until) : first_end;
    }
    return first_end;
}

bool captions_are_shown(const caption_list *self)
{
    for (int i = 0; i < MOST_CAPTIONS; i++)
        if (self->latest[i].is_shown)
            return true;
    return false;
}

static int rows_of(const caption *self, int columns)
{
    return self->is_shown ? panel_wrapped_rows(columns, buffer_text(&self->text)) : 0;
}

void captions_draw(const caption_list *self, inspector_area stage, int first_row, cq_grid *screen)
{
    int y = stage.y;
    for (int i = 0; i < MOST_CAPTIONS; i++)
        y -= rows_of(&self->latest[i], stage.columns);
    y = larger(y, first_row);
    for (const caption *each = self->latest; each < self->latest + MOST_CAPTIONS; each++) {
        int rows = smaller(rows_of(each, stage.columns), stage.y + stage.rows - y);
        if (rows <= 0)
            continue;
        int columns = smaller(cq_text_width(buffer_text(&each->text)), stage.columns);
        cq_grid area =
            cq_grid_window(screen, stage.x + (stage.columns - columns) / 2, y, columns, rows);
        cq_grid_fill(&area, PEN_CAPTION);
        inspector_wrap(&area, 0, PEN_CAPTION, buffer_text(&each->text));
        y += rows;
    }
}
