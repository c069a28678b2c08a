/* The pause menu. */
#include "pause.h"
#include "../grid/text.h"
#include "panel.h"
#include "place.h"

static const struct {
    const char *name;
    double factor;
} text_speeds[] = {{"slow", 0.5}, {"normal", 1}, {"fast", 2}, {"instant", INFINITY}};

enum { TEXT_SPEEDS = sizeof text_speeds / sizeof *text_speeds, MENU_COLUMNS = 40 };

static playback *playback_of(const pause_menu *self)
{
    return self->view->time->play;
}

static const char *language_at(const pause_menu *self, size_t index)
{
    return cq_script_languages(playback_module(playback_of(self))->script, index);
}

static size_t language_index(const pause_menu *self)
{
    playback *play = playback_of(self);
    const char *code =
        cq_script_find_language(playback_module(play)->script, playback_language(play));
    size_t index = 0;
    while (code && language_at(self, index) != code)
        index++;
    return index;
}

void pause_open(pause_menu *self, player_view *view)
{
    const playback_status *now = playback_now(view->time->play);
    *self = (pause_menu){MENU_OPEN, view, .automatic = now->automatic != AUTO_OFF,
                         .text_speed = now->text_speed};
    self->language = language_index(self);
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

static bool has_languages(const pause_menu *self)
{
    return language_at(self, 1) != NULL;
}

/* A reload may have taken the language away while the menu is open. */
static const char *language_name(const pause_menu *self)
{
    return language_at(self, language_at(self, self->language) ? self->language : 0);
}

static void give_language(pause_menu *self)
{
    if (has_languages(self))
        playback_give(playback_of(self), (scene_input){STEP_LANGUAGE, .text = language_name(self)});
}

static void next_language(pause_menu *self)
{
    self->language = language_at(self, self->language + 1) ? self->language + 1 : 0;
    give_language(self);
}

static void previous_language(pause_menu *self)
{
    if (self->language == 0)
        while (language_at(self, self->language))
            self->language++;
    self->language--;
    give_language(self);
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

/* The scene is on its way to another moment, whose settings are not known yet. */
static void close_after_jump(pause_menu *self)
{
    self->state = MENU_CLOSED;
    if (self->language > 0)
        give_language(self);
    if (self->text_speed != 1 || playback_now(playback_of(self))->text_speed != 1)
        playback_give(playback_of(self),
                      (scene_input){STEP_SPEED, .value = speed_of_factor(self->text_speed)});
}

static void roll_back(pause_menu *self)
{
    playback_work(playback_of(self), -1);
    view_roll_back(self->view);
    close_after_jump(self);
}

static const char *roll_back_key(const pause_menu *self)
{
    (void)self;
    return "PgUp";
}

static void skip_read(pause_menu *self)
{
    resume(self);
    view_skip_read(self->view);
}

static const char *skip_read_key(const pause_menu *self)
{
    (void)self;
    return "PgDn";
}

static void open_save(pause_menu *self)
{
    self->state = MENU_SLOTS;
    slot_menu_open(&self->slots, self->view, true);
}

static void open_load(pause_menu *self)
{
    self->state = MENU_SLOTS;
    slot_menu_open(&self->slots, self->view, false);
}

static void follow_slots(pause_menu *self, slots_state state)
{
    if (state == SLOTS_CLOSED)
        self->state = MENU_OPEN;
    if (state != SLOTS_LOADED)
        return;
    self->view->time->paused = false;
    close_after_jump(self);
}

static void continue_from_place(pause_menu *self)
{
    open_load(self);
    follow_slots(self, slot_menu_load(&self->slots, SLOT_PLACE));
}

static bool has_slots(const pause_menu *self)
{
    return self->view->saves != NULL;
}

static bool has_inspector(const pause_menu *self)
{
    return !self->view->release;
}

/* An item that can go `back` is a setting: Left does that, and Right also chooses it. */
typedef struct {
    int key;
    const char *label;
    void (*choose)(pause_menu *self);
    void (*back)(pause_menu *self);
    const char *(*value)(const pause_menu *self);
    bool (*is_offered)(const pause_menu *self); /* NULL for always */
} menu_item;

static const menu_item pause_items[] = {
    {0, "Resume", .choose = resume},
    {'b', "Backlog", .choose = open_backlog},
    {'a', "Auto-advance", toggle_automatic, toggle_automatic, .value = automatic_name},
    {'t', "Text speed", raise_text_speed, lower_text_speed, .value = text_speed_name},
    {'g', "Language", next_language, previous_language, language_name, has_languages},
    {'s', "Skip to the next decision", .choose = skip},
    {'f', "Skip what you have read", skip_read, .value = skip_read_key},
    {'p', "Roll back a line", roll_back, .value = roll_back_key},
    {'v', "Save", open_save, .is_offered = has_slots},
    {'l', "Load", open_load, .is_offered = has_slots},
    {'i', "Inspector", toggle_pane, toggle_pane, pane_name, has_inspector},
    {'r', "Restart", .choose = restart},
    {'q', "Quit", .choose = quit},
};

static const menu_item offer_items[] = {
    {'c', "Continue", .choose = continue_from_place},
    {'l', "Load", .choose = open_load},
    {'g', "Language", next_language, previous_language, language_name, has_languages},
    {'r', "Start from the beginning", .choose = resume},
    {'q', "Quit", .choose = quit},
};

enum {
    PAUSE_ITEMS = sizeof pause_items / sizeof *pause_items,
    OFFER_ITEMS = sizeof offer_items / sizeof *offer_items
};

/* Returns how many there are. */
static int list_items(const pause_menu *self, menu_item items[PAUSE_ITEMS])
{
    const menu_item *all = self->place.is_filled ? offer_items : pause_items;
    int count = 0;
    for (int i = 0; i < (self->place.is_filled ? OFFER_ITEMS : PAUSE_ITEMS); i++)
        if (!all[i].is_offered || all[i].is_offered(self))
            items[count++] = all[i];
    return count;
}

void pause_offer_place(pause_menu *self, player_view *view, bool accepts)
{
    pause_open(self, view);
    place_state place = place_offer(playback_of(self), view->saves, &self->place.preview);
    if (place == PLACE_REFUSED)
        view_notify(view, PLACE_IS_REFUSED);
    self->place.is_filled = place == PLACE_OFFERED;
    self->state = self->place.is_filled ? MENU_OPEN : MENU_CLOSED;
    if (accepts && self->place.is_filled)
        continue_from_place(self);
}

static void item_key(pause_menu *self, int key)
{
    menu_item items[PAUSE_ITEMS];
    int *item = &self->item, count = list_items(self, items);
    *item = *item < count ? *item : count - 1; /* a reload may have taken Language away */
    for (int i = 0; i < count; i++) {
        if (items[i].key == key) {
            *item = i;
            key = CQ_KEY_ENTER;
        }
    }
    if (key == CQ_KEY_ESCAPE && !self->place.is_filled)
        resume(self);
    else if (key == CQ_KEY_UP || key == CQ_KEY_DOWN)
        *item = (*item + (key == CQ_KEY_UP ? count - 1 : 1)) % count;
    else if (key == CQ_KEY_LEFT && items[*item].back)
        items[*item].back(self);
    else if (key == CQ_KEY_ENTER || key == ' ' || (key == CQ_KEY_RIGHT && items[*item].back))
        items[*item].choose(self);
}

void pause_key(pause_menu *self, int key)
{
    if (self->state == MENU_BACKLOG)
        backlog_key(self, key);
    else if (self->state == MENU_SLOTS && key == 'q')
        quit(self);
    else if (self->state == MENU_SLOTS)
        follow_slots(self, slot_menu_key(&self->slots, key));
    else
        item_key(self, key);
}

static void draw_item(const pause_menu *self, cq_grid *row, const menu_item *item, bool chosen)
{
    cq_pen pen = chosen ? PEN_CHOSEN : PEN_PLAIN;
    const char *value = item->value ? item->value(self) : "";
    char key[] = {(char)item->key, '\0'};
    int value_x = row->columns - cq_text_width(value) - 1;
    cq_grid_fill(row, pen);
    cq_grid_print(row, 0, 0, pen, chosen ? "▸" : " ");
    cq_grid_print(row, 2, 0, chosen ? pen : PEN_QUIET, key);
    cq_grid_print_within(row, 4, 0, value_x - 5, pen, item->label);
    cq_grid_print(row, value_x, 0, chosen ? pen : item->back ? PEN_ACCENT : PEN_QUIET, value);
}

static void draw_items(const pause_menu *self, cq_grid *screen)
{
    menu_item items[PAUSE_ITEMS];
    int count = list_items(self, items);
    bool is_offer = self->place.is_filled;
    int card_rows = is_offer && screen->rows >= CARD_ROWS + count + 5 ? CARD_ROWS + 1 : 0;
    if (is_offer)
        cq_grid_fill(screen, PEN_PLAIN);
    cq_grid area = panel_centered(screen, MENU_COLUMNS, card_rows + count + 4);
    cq_grid inside = panel_frame(&area, PEN_ACCENT, is_offer ? "Welcome back" : "Paused");
    cq_grid body = panel_centered(&inside, inside.columns, card_rows + count);
    if (card_rows > 0) {
        cq_grid card = cq_grid_window(&body, larger(body.columns - CARD_COLUMNS, 0) / 2, 0,
                                      CARD_COLUMNS, CARD_ROWS);
        slot_card_draw(&self->place, SLOT_PLACE, false, &card);
    }
    int rows = body.rows - card_rows, first = larger(self->item + 1 - rows, 0);
    for (int y = 0; y < rows; y++) {
        cq_grid row = cq_grid_window(&body, 0, card_rows + y, body.columns, 1);
        draw_item(self, &row, &items[first + y], first + y == self->item);
    }
    panel_hints(&area, area.rows - 1,
                is_offer ? HINTS("Enter", "choose") : HINTS("Enter", "choose", "Esc", "resume"));
}

void pause_draw(pause_menu *self, cq_grid *screen)
{
    if (self->state == MENU_BACKLOG)
        self->scroll = backlog_draw(playback_of(self), self->scroll, screen);
    else if (self->state == MENU_SLOTS)
        slot_menu_draw(&self->slots, screen);
    else
        draw_items(self, screen);
}
