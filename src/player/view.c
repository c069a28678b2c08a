/* Composes the screen: the stage, the pane, and what the player itself has to say. */
#include "panel.h"
#include "player.h"

#include <stdio.h>
#include <string.h>

static const double shown_seek_seconds = 0.1;

bool view_shows_seek(const player *self)
{
    return self->seeking != SEEK_NONE && term_now() >= self->working_since + shown_seek_seconds;
}

static inspector_layout lay_out(const player *self)
{
    const cq_grid *screen = term_canvas(self->term);
    const playback_status *now = player_status(self);
    if (self->pane_open)
        return inspector_arrange(screen->columns, screen->rows, now->stage_columns,
                                 now->stage_rows);
    int columns = smaller(screen->columns, now->stage_columns);
    int rows = smaller(screen->rows, now->stage_rows);
    return (inspector_layout){
        .stage = {(screen->columns - columns) / 2, (screen->rows - rows) / 2, columns, rows}};
}

void view_arrange(player *self)
{
    inspector_layout layout = lay_out(self);
    if (memcmp(&layout, &self->layout, sizeof layout) == 0)
        return;
    self->layout = layout;
    playback_view(self->scene.play, layout.stage.columns, layout.stage.rows, self->pane_open);
    playback_want(self->scene.play, RUNNER_VARIABLES, self->pane_open);
    player_set_working(self);
}

inspector_status view_pane_status(player *self)
{
    inspector_status status = session_pane_status(&self->scene);
    status.speed = self->clock.speed;
    status.paused = self->paused || self->menu.open || player_status(self)->fault;
    status.seeking = self->seeking != SEEK_NONE;
    status.focused = self->pane_focused && !self->menu.open;
    status.ascii = !term_has_unicode();
    if (self->seeking == SEEK_MOMENT)
        status.time = (double)player_status(self)->goal / TICKS_A_SECOND;
    if (self->notice.length)
        status.notice = buffer_text(&self->notice);
    return status;
}

static bool row_is_blank(const cq_grid *screen, int y)
{
    return cq_grid_row_text(screen, y, NULL, 0) == 0;
}

/* The row where a line of the player's own hides the least of the scene. */
static int spare_row(const player *self, const cq_grid *screen)
{
    int below = self->layout.stage.y + self->layout.stage.rows, last = screen->rows - 1;
    return below <= last || row_is_blank(screen, last) ? last : 0;
}

/* A compiler may take several lines to get to the point, and there are few to spare. */
static const char *from_first_error(const char *text)
{
    const char *line = strstr(text, " error: ");
    while (line && line > text && line[-1] != '\n')
        line--;
    return line ? line : text;
}

static void draw_problem(cq_grid *screen, const char *problem)
{
    int rows = panel_wrapped_rows(screen->columns - 4, problem) + 2;
    cq_grid area = cq_grid_window(screen, 0, 0, screen->columns, smaller(rows, screen->rows / 2));
    cq_grid inside = panel_frame(&area, PEN_TROUBLE, "Problem");
    panel_wrap(&inside, 0, PEN_PLAIN, problem);
}

static void draw_notice(cq_grid *screen, int y, const char *notice)
{
    int x = cq_grid_print(screen, 0, y, PEN_CHOSEN, " ");
    x = cq_grid_print_within(screen, x, y, screen->columns - 2, PEN_CHOSEN, notice);
    cq_grid_print(screen, x, y, PEN_CHOSEN, " ");
}

/* With the pane closed. */
static void draw_remarks(player *self, cq_grid *screen)
{
    const playback_status *now = player_status(self);
    int y = spare_row(self, screen);
    if (view_shows_seek(self)) {
        char reached[48];
        snprintf(reached, sizeof reached, "%lld s", (long long)(now->reached / TICKS_A_SECOND));
        panel_hints(screen, y, HINTS("Seeking", reached, "Esc", "stop"));
    } else if (self->notice.length) {
        draw_notice(screen, y, buffer_text(&self->notice));
    } else if (now->ended && !self->from_menu) {
        panel_hints(screen, y, HINTS("", "The end", "q", "quit", "Tab", "inspect", "Esc", "menu"));
    } else if (screen->rows > self->layout.stage.rows) {
        panel_hints(screen, y,
                    HINTS("Tab", "inspect", "Esc", "menu", "q", self->from_menu ? "back" : "quit"));
    }
    const char *problem = session_pane_status(&self->scene).problem;
    if (problem)
        draw_problem(screen, now->build_error ? from_first_error(problem) : problem);
}

static bool has_nothing_to_add(player *self)
{
    return !self->pane_open && !self->menu.open && self->seeking == SEEK_NONE &&
           !self->notice.length && !player_status(self)->ended &&
           !session_pane_status(&self->scene).problem;
}

void view_draw(player *self)
{
    cq_grid *screen = term_canvas(self->term);
    const cq_grid *picture = playback_screen(self->scene.play);
    inspector_area area = self->layout.stage;
    if (term_now() >= self->notice_until)
        buffer_clear(&self->notice);
    if (picture->columns == screen->columns && picture->rows == screen->rows &&
        has_nothing_to_add(self)) {
        term_show_cells(self->term, picture);
        return;
    }
    cq_grid_fill(screen, PEN_PLAIN);
    cq_grid stage = cq_grid_window(screen, area.x, area.y, area.columns, area.rows);
    cq_grid_copy(&stage, 0, 0, picture);
    if (self->pane_open) {
        inspector_status status = view_pane_status(self);
        inspector_draw(self->scene.pane, &status, &self->layout, screen);
    } else {
        draw_remarks(self, screen);
    }
    if (self->menu.open)
        pause_draw(self, screen);
    term_show(self->term);
}

void view_draw_build_error(terminal *term, const char *errors)
{
    cq_grid *screen = term_canvas(term);
    cq_grid inside = panel_frame(screen, PEN_TROUBLE, "Problem");
    panel_wrap(&inside, 0, PEN_PLAIN, from_first_error(errors));
    panel_hints(screen, screen->rows - 1, HINTS("", "Waiting for a save", "q", "quit"));
    term_show(term);
}
