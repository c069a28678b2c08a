/* The pause menu. */
#include "../grid/text.h"
#include "panel.h"
#include "player.h"

#include <math.h>

static const struct {
    const char *name;
    double factor;
} text_speeds[] = {{"slow", 0.5}, {"normal", 1}, {"fast", 2}, {"instant", INFINITY}};

enum { TEXT_SPEEDS = sizeof text_speeds / sizeof *text_speeds, MENU_COLUMNS = 40 };

void pause_open(player *self)
{
    const playback_status *now = player_status(self);
    self->menu = (pause_menu){
        .open = true, .automatic = now->automatic != AUTO_OFF, .text_speed = now->text_speed};
}

static void resume(player *self)
{
    const playback_status *now = player_status(self);
    bool was_automatic = now->automatic != AUTO_OFF;
    double old_speed = now->text_speed;
    self->menu.open = false;
    if (self->menu.automatic != was_automatic)
        playback_set_auto(self->scene.play, self->menu.automatic ? AUTO_DIALOGUE : AUTO_OFF);
    if (self->menu.text_speed != old_speed)
        playback_set_text_speed(self->scene.play, self->menu.text_speed);
    player_set_working(self);
}

static void skip(player *self)
{
    resume(self);
    transport_skip_to_decision(self);
}

static void open_backlog(player *self)
{
    self->menu.in_backlog = true;
    self->menu.scroll = 0;
    playback_want(self->scene.play, RUNNER_BACKLOG, true);
    player_set_working(self);
}

static void toggle_automatic(player *self)
{
    self->menu.automatic = !self->menu.automatic;
}

static const char *automatic_name(const player *self)
{
    return self->menu.automatic ? "on" : "off";
}

/* A take may have set a speed between two of ours. */
static int text_speed_index(const player *self)
{
    int index = 0;
    while (index < TEXT_SPEEDS - 1 && text_speeds[index].factor < self->menu.text_speed)
        index++;
    return index;
}

static void raise_text_speed(player *self)
{
    self->menu.text_speed = text_speeds[(text_speed_index(self) + 1) % TEXT_SPEEDS].factor;
}

static void lower_text_speed(player *self)
{
    int index = (text_speed_index(self) + TEXT_SPEEDS - 1) % TEXT_SPEEDS;
    self->menu.text_speed = text_speeds[index].factor;
}

static const char *text_speed_name(const player *self)
{
    return text_speeds[text_speed_index(self)].name;
}

static void toggle_pane(player *self)
{
    controls_show_pane(self, !self->pane_open, false);
}

static const char *pane_name(const player *self)
{
    return self->pane_open ? "open" : "closed";
}

static void restart(player *self)
{
    transport_restart(self);
    resume(self);
}

static void quit(player *self)
{
    self->outcome = PLAYER_QUIT;
}

/* An item with a `value` is a setting: Right also chooses it, and Left goes `back`. */
static const struct {
    int key;
    const char *label;
    void (*choose)(player *self);
    void (*back)(player *self);
    const char *(*value)(const player *self);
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

void pause_key(player *self, int key)
{
    int *item = &self->menu.item;
    if (self->menu.in_backlog) {
        history_key(self, key);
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

static void draw_item(const player *self, cq_grid *row, int index)
{
    bool chosen = index == self->menu.item;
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

void pause_draw(player *self, cq_grid *screen)
{
    if (self->menu.in_backlog) {
        history_draw(self, screen);
        return;
    }
    cq_grid area = panel_centered(screen, MENU_COLUMNS, ITEMS + 4);
    cq_grid inside = panel_frame(&area, PEN_ACCENT, "Paused");
    cq_grid list = panel_centered(&inside, inside.columns, ITEMS);
    int first = larger(self->menu.item + 1 - list.rows, 0);
    for (int y = 0; y < list.rows; y++) {
        cq_grid row = cq_grid_window(&list, 0, y, list.columns, 1);
        draw_item(self, &row, first + y);
    }
    panel_hints(&area, area.rows - 1, HINTS("Enter", "choose", "Esc", "resume"));
}
