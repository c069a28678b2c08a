/* The player's screen: the stage, the pane, and what the player itself has to say. */
#include "view.h"

#include "panel.h"

#include <inttypes.h>
#include <string.h>

enum { BAR_COLUMNS = 12 };

static const double notice_seconds = 3;

void view_release(player_view *self)
{
    buffer_release(&self->notice);
    buffer_release(&self->progress);
    buffer_release(&self->old_take);
}

void view_set_pane(player_view *self, pane_state state)
{
    if (self->release)
        return;
    self->pane_is = state;
    if (state != PANE_FOCUSED)
        staging_free_crop(self->staging);
    if (state == PANE_CLOSED) {
        self->time->paused = false;
        self->time->clock.speed = 1;
    }
    view_arrange(self);
}

void view_arrange(player_view *self)
{
    const cq_grid *screen = term_canvas(self->term);
    const playback_status *now = playback_now(self->time->play);
    int columns = smaller(screen->columns, now->stage_columns);
    int rows = smaller(screen->rows, now->stage_rows);
    self->layout = (inspector_layout){
        .stage = {(screen->columns - columns) / 2, (screen->rows - rows) / 2, columns, rows}};
    if (self->pane_is != PANE_CLOSED)
        self->layout =
            inspector_arrange(screen->columns, screen->rows, now->stage_columns, now->stage_rows);
    pane_set_view(self->time->play, self->layout.stage, self->pane_is != PANE_CLOSED);
    playback_want(self->time->play, RUNNER_OBJECTS,
                  self->pane_is == PANE_FOCUSED ||
                      (self->pane_is == PANE_OPEN && inspector_lists_objects(self->pane->model)));
}

/* ---- Notices ---- */

void view_notify(player_view *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_clear(&self->notice);
    buffer_vprint(&self->notice, format, values);
    va_end(values);
    self->notice_until = term_now() + notice_seconds;
}

void view_clear_notice(player_view *self)
{
    buffer_clear(&self->notice);
}

void view_notify_of_news(player_view *self)
{
    const playback_status *now = playback_now(self->time->play);
    if (self->release && now->save_is_stale)
        view_notify(self, SAVE_IS_STALE);
    if (self->release)
        return;
    if (now->goal.kind == GOAL_MOMENT && !self->staging->is_returning) {
        view_notify(self, "Reloaded");
        self->warning_bytes = 0;
    }
    if (now->old_take && strcmp(now->old_take, buffer_text(&self->old_take)) != 0) {
        buffer_clear(&self->old_take);
        buffer_print(&self->old_take, "%s", now->old_take);
        view_notify(self, "The old take is kept as %s", now->old_take);
    }
    if (self->has_loaded)
        view_notify(self, "Loaded");
    self->has_loaded = false;
    size_t bytes = (now->build_warnings ? strlen(now->build_warnings) : 0) +
                   (now->warnings ? strlen(now->warnings) : 0) +
                   (now->advice ? strlen(now->advice) : 0);
    if (bytes > self->warning_bytes) {
        self->warning_bytes = bytes;
        view_notify(self, "%s: see the Log panel (%s6)",
                    now->build_warnings ? "Compiler warnings" : "Warnings",
                    self->pane_is == PANE_FOCUSED ? "" : "Tab, then ");
    }
    if (now->save_is_stale && now->goal.kind != GOAL_MOMENT)
        view_notify(self, SAVE_IS_STALE);
    size_t lost = now->goal.inputs_lost - self->inputs_lost;
    if (lost > 0 && !now->ended)
        view_notify(self, "%zu input%s did not reach the scene", lost, lost == 1 ? "" : "s");
    self->inputs_lost = now->goal.inputs_lost;
}

bool view_follow_sound(player_view *self, bool held)
{
    bool has_changed = soundtrack_follow(self->sound, self->time, held || self->skip->is_skipping);
    bool has_refusal = self->sound->refusal.length > 0 && !self->release;
    if (has_refusal)
        view_notify(self, "%s", buffer_text(&self->sound->refusal));
    buffer_clear(&self->sound->refusal);
    return has_changed || has_refusal;
}

void view_roll_back(player_view *self)
{
    if (!playback_roll_back(self->time->play))
        view_notify(self, "This is as far back as it goes");
}

void view_skip_read(player_view *self)
{
    if (!skipper_start(self->skip))
        view_notify(self, "Only lines that you have read before can be skipped");
}

static void add_time(buffer *text, const char *before, int64_t ticks)
{
    int64_t seconds = ticks / TICKS_A_SECOND;
    buffer_print(text, "%s%" PRId64 ":%02d", before, seconds / 60, (int)(seconds % 60));
}

/* A search does not know how far it has to go, so it has no bar. */
static const char *describe_seek(player_view *self, const playback_status *now)
{
    buffer *text = &self->progress;
    bool has_end = now->goal.state == GOAL_APPROACHING && now->goal.tick > 0;
    bool going_back = transport_is_going_back(self->time);
    buffer_clear(text);
    buffer_print(text, going_back ? "Going back " : "Seeking ");
    for (int i = 0; has_end && i < BAR_COLUMNS; i++)
        buffer_print(text, i < now->reached * BAR_COLUMNS / now->goal.tick ? "━" : "·");
    add_time(text, has_end ? " " : "", now->reached);
    if (has_end)
        add_time(text, " of ", now->goal.tick);
    if (!self->release || now->goal.kind == GOAL_DECISION)
        buffer_print(text, going_back ? "   Esc stops here" : "   Esc goes back");
    return buffer_text(text);
}

static const char *current_notice(player_view *self)
{
    if (self->notice.length == 0 && transport_shows_seek(self->time))
        return describe_seek(self, playback_now(self->time->play));
    if (self->notice.length == 0 && self->skip->is_skipping)
        return "Skipping what you have read »»  Any key stops";
    return buffer_text_or_null(&self->notice);
}

/* ---- Drawing ---- */

inspector_status view_pane_status(player_view *self, bool covered)
{
    const playback_status *now = playback_now(self->time->play);
    inspector_status status = pane_status(self->pane, self->time->play);
    status.speed = self->time->clock.speed;
    status.paused = self->time->paused || covered || now->fault;
    status.seeking = now->seeking;
    status.focused = self->pane_is == PANE_FOCUSED && !covered;
    status.ascii = !term_has_unicode();
    status.notice = current_notice(self);
    status.staging = staging_shown(self->staging);
    if (now->seeking && now->goal.kind == GOAL_TICK)
        status.time = (double)now->goal.tick / TICKS_A_SECOND;
    return status;
}

/* The row where a line of the player's own hides the least of the scene. */
static int spare_row(const player_view *self, const cq_grid *screen)
{
    int below = self->layout.stage.y + self->layout.stage.rows, last = screen->rows - 1;
    return below <= last || cq_grid_row_text(screen, last, NULL, 0) == 0 ? last : 0;
}

static void draw_problem(cq_grid *screen, const char *problem)
{
    int rows = panel_wrapped_rows(screen->columns - 4, problem) + 2;
    cq_grid area = cq_grid_window(screen, 0, 0, screen->columns, smaller(rows, screen->rows / 2));
    cq_grid inside = panel_frame(&area, PEN_TROUBLE, "Problem");
    inspector_wrap(&inside, 0, PEN_PLAIN, problem);
}

/* With the pane closed. */
static void draw_bottom_line(player_view *self, const char *notice, bool ended, cq_grid *screen)
{
    int y = spare_row(self, screen);
    if (notice) {
        int x = cq_grid_print(screen, 0, y, PEN_CHOSEN, " ");
        x = cq_grid_print_within(screen, x, y, screen->columns - 2, PEN_CHOSEN, notice);
        cq_grid_print(screen, x, y, PEN_CHOSEN, " ");
    } else if (self->release && ended) {
        panel_hints(screen, y,
                    HINTS("", "The end", "q", "quit", "Esc", "menu", "PgUp", "roll back"));
    } else if (self->release && screen->rows > self->layout.stage.rows) {
        panel_hints(screen, y,
                    HINTS("Esc", "menu", "q", "quit", "PgUp", "roll back", "PgDn", "skip read"));
    } else if (ended && !self->from_menu) {
        panel_hints(screen, y,
                    HINTS("", "The end", "q", "quit", "Tab", "inspect", "Esc", "menu", "PgUp",
                          "roll back"));
    } else if (screen->rows > self->layout.stage.rows) {
        panel_hints(screen, y,
                    HINTS("Tab", "inspect", "Esc", "menu", "q", self->from_menu ? "back" : "quit",
                          "PgUp", "roll back", "PgDn", "skip read"));
    }
}

/* The scene plays past its lesser problems, and a player could do nothing about them. */
static const char *problem_for_a_player(const playback_status *now)
{
    if (now->has_failed)
        return "The story has stopped on a mistake of its own. It is nothing that you did.\n"
               "PgUp goes back a line, Esc opens the menu, and q quits.";
    if (now->take_error)
        return "Your place may not be kept: the disk is full, or cannot be written to.";
    return now->stopped ? "The story has changed, so it goes on from an earlier moment." : NULL;
}

const cq_grid *view_draw(player_view *self, bool covered)
{
    playback *play = self->time->play;
    cq_grid *screen = term_canvas(self->term);
    if (term_now() >= self->notice_until)
        buffer_clear(&self->notice);
    if (self->pane_is != PANE_CLOSED) {
        inspector_status status = view_pane_status(self, covered);
        pane_draw(self->pane, play, &self->layout, &status, screen);
        captions_draw(&self->sound->captions, self->layout.stage, 0, screen);
        return screen;
    }
    const playback_status *now = playback_now(play);
    const cq_grid *picture = playback_screen(play);
    const char *notice = current_notice(self);
    const char *problem = self->release ? problem_for_a_player(now) : pane_errors(self->pane, play);
    if (picture->columns == screen->columns && picture->rows == screen->rows && !covered &&
        !notice && !problem && !captions_are_shown(&self->sound->captions) && !now->ended)
        return picture; /* which saves copying it */
    pane_draw(self->pane, play, &self->layout, NULL, screen);
    bool top_is_taken = (notice || now->ended) && spare_row(self, screen) == 0;
    captions_draw(&self->sound->captions, self->layout.stage, top_is_taken ? 1 : 0, screen);
    draw_bottom_line(self, notice, now->ended && !(self->release && now->has_failed), screen);
    if (problem)
        draw_problem(screen, now->build_error ? inspector_from_first_error(problem) : problem);
    return screen;
}
