/* The pause menu. */
#include "pause.h"
#include "../grid/text.h"
#include "panel.h"

static const struct {
    const char *name;
    double factor;
} text_speeds[] = {{"slow", 0.5}, {"normal", 1}, {"fast", 2}, {"instant", INFINITY}};

enum { TEXT_SPEEDS = sizeof text_speeds / sizeof *text_speeds, MENU_COLUMNS = 40 };

static playback *playback_of(const pause_menu *self)
{
    return self->view->time->play;
}

void pause_open(pause_menu *self, player_view *view)
{
    const playback_status *now = playback_now(view->time->play);
    *self = (pause_menu){MENU_OPEN, view, .automatic = now->automatic != AUTO_OFF,
                         .text_speed = now->text_speed};
}

static void resume(pause_menu *self)
{
    playback *play = playback_of(self);
    const playback_status *now = playback_now(play);
    self->state = MENU_CLOSED;
    if (self->automatic != (now->automatic != AUTO_OFF))
        playback_give(
            play, (scene_input){STEP_AUTO, .value = self->automatic ? AUTO_DIALOGUE : AUTO_OFF});
    if (self->text_speed != now->text_speed)
        playback_give(play, (scene_input){STEP_SPEED, .value = speed_of_factor(self->text_speed)});
}

static void skip(pause_menu *self)
{
    resume(self);
    playback_give(playback_of(self), (scene_input){.verb = STEP_HURRY});
}

static void open_backlog(pause_menu *self)
{
    self->state = MENU_BACKLOG;
    self->scroll = 0;
    playback_want(playback_of(self), RUNNER_BACKLOG, true);
}

static void backlog_key(pause_menu *self, int key)
{
    self->scroll = backlog_scroll(self->scroll, key);
    if (key == 'q' || key == CQ_KEY_ESCAPE || key == CQ_KEY_ENTER || key == 'b') {
        self->state = key == 'q' ? MENU_QUIT : MENU_OPEN;
        playback_want(playback_of(self), RUNNER_BACKLOG, false);
    }
}

static void toggle_automatic(pause_menu *self)
{
    self->automatic = !self->automatic;
}

static const char *automatic_name(const pause_menu *self)
{
    return self->automatic ? "on" : "off";
}

/* A take may have set a speed between two of ours. */
static int text_speed_index(const pause_menu *self)
{
    int index = 0;
    while (index < TEXT_SPEEDS - 1 && text_speeds[index].factor < self->text_speed)
        index++;
    return index;
}

static void raise_text_speed(pause_menu *self)
{
    self->text_speed = text_speeds[(text_speed_index(self) + 1) % TEXT_SPEEDS].factor;
}

static void lower_text_speed(pause_menu *self)
{
    int index = (text_speed_index(self) + TEXT_SPEEDS - 1) % TEXT_SPEEDS;
    self->text_speed = text_speeds[index].factor;
}

static const char *text_speed_name(const pause_menu *self)
{
    return text_speeds[text_speed_index(self)].name;
}

static void toggle_pane(pause_menu *self)
{
    view_set_pane(self->view, self->view->pane_is == PANE_CLOSED ? PANE_OPEN : PANE_CLOSED);
}

static const char *pane_name(const pause_menu *self)
{
    return self->view->pane_is == PANE_CLOSED ? "closed" : "open";
}

static void restart(pause_menu *self)
{
    playback_restart(playback_of(self));
    self->view->time->paused = false;
    resume(self);
}

static void quit(pause_menu *self)
{
    self->state = MENU_QUIT;
}

/* An item with a `value` is a setting: Right also chooses it, and Left goes `back`. */
static const struct {
    int key;
    const char *label;
    void (*choose)(pause_menu *self);
    void (*back)(pause_menu *self);
    const char *(*value)(const pause_menu *self);
} items[] = {
    {0, "Resume", resume, NULL, NULL},
    {'b', "Backlog", open_backlog, NULL, NULL},
    {'a', "Auto-advance", toggle_automatic, toggle_automatic, automatic_name},
    {'t', "Text speed", raise_text_speed, lower_text_speed, text_speed_name},
    {'s', "Skip to the next decision", skip, NULL, NULL},
    {'i', "Inspector", toggle_pane, toggle_pane, pane_name},
    {'r', "Restart", restart, NULL, NULL},
    {'q', "Quit", quit, NULL, NULL},
};

enum { ITEMS = sizeof items / sizeof *items };

void pause_key(pause_menu *self, int key)
{
    int *item = &self->item;
    if (self->state == MENU_BACKLOG) {
        backlog_key(self, key);
        return;
    }
    for (int i = 0; i < ITEMS; i++) {
        if (items[i].key == key) {
            *item = i;
            key = CQ_KEY_ENTER;
        }
    }
    if (key == CQ_KEY_ESCAPE)
        resume(self);
    else if (key == CQ_KEY_UP || key == CQ_KEY_DOWN)
        *item = (*item + (key == CQ_KEY_UP ? ITEMS - 1 : 1)) % ITEMS;
    else if (key == CQ_KEY_LEFT && items[*item].back)
        items[*item].back(self);
    else if (key == CQ_KEY_ENTER || key == ' ' || (key == CQ_KEY_RIGHT && items[*item].back))
        items[*item].choose(self);
}

static void draw_item(const pause_menu *self, cq_grid *row, int index)
{
    bool chosen = index == self->item;
    cq_pen pen = chosen ? PEN_CHOSEN : PEN_PLAIN;
    const char *value = items[index].value ? items[index].value(self) : "";
    char key[] = {(char)items[index].key, '\0'};
    int value_x = row->columns - cq_text_width(value) - 1;
    cq_grid_fill(row, pen);
    cq_grid_print(row, 0, 0, pen, chosen ? "▸" : " ");
    cq_grid_print(row, 2, 0, chosen ? pen : PEN_QUIET, key);
    cq_grid_print_within(row, 4, 0, value_x - 5, pen, items[index].label);
    cq_grid_print(row, value_x, 0, chosen ? pen : PEN_ACCENT, value);
}

void pause_draw(pause_menu *self, cq_grid *screen)
{
    if (self->state == MENU_BACKLOG) {
        self->scroll = backlog_draw(playback_of(self), self->scroll, screen);
        return;
    }
    cq_grid area = panel_centered(screen, MENU_COLUMNS, ITEMS + 4);
    cq_grid inside = panel_frame(&area, PEN_ACCENT, "Paused");
    cq_grid list = panel_centered(&inside, inside.columns, ITEMS);
    int first = larger(self->item + 1 - list.rows, 0);
    for (int y = 0; y < list.rows; y++) {
        cq_grid row = cq_grid_window(&list, 0, y, list.columns, 1);
        draw_item(self, &row, first + y);
    }
    panel_hints(&area, area.rows - 1, HINTS("Enter", "choose", "Esc", "resume"));
}
