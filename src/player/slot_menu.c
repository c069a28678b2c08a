/* The screen of slots that the pause menu's Save and Load open. */
#include "slot_menu.h"

#include "../grid/text.h"
#include "panel.h"
#include "place.h"

#include <stdio.h>
#include <time.h>

enum { MOST_ACROSS = 3, TEXT_ROWS = 2 };

static void look_at(slot_menu *self, int index)
{
    slot_card *card = &self->cards[index];
    card->is_filled = slot_look(self->view->saves, index + 1, &card->preview);
}

/* Saving starts at the first empty slot, and otherwise the choice is the newest. */
void slot_menu_open(slot_menu *self, player_view *view, bool saves)
{
    *self = (slot_menu){view, saves, .across = 1};
    for (int i = 0; i < SLOTS; i++) {
        look_at(self, i);
        if (self->cards[i].preview.saved_at > self->cards[self->chosen].preview.saved_at)
            self->chosen = i;
    }
    for (int i = SLOTS - 1; saves && i >= 0; i--)
        if (!self->cards[i].is_filled)
            self->chosen = i;
}

static void refuse(slot_menu *self, const buffer *cause, const char *comfort)
{
    (void)snprintf(self->refusal, sizeof self->refusal, "%.500s\n\n%s", buffer_text(cause),
                   comfort);
}

static void save(slot_menu *self)
{
    buffer error = {0};
    self->has_saved =
        saves_write(self->view->time->play, self->view->saves, self->chosen + 1, &error);
    if (!self->has_saved)
        refuse(self, &error, "The slot is as it was.");
    look_at(self, self->chosen);
    buffer_release(&error);
}

slots_state slot_menu_load(slot_menu *self, int slot)
{
    buffer error = {0};
    bool loaded = saves_load(self->view->time->play, self->view->saves, slot, &error);
    self->tried_place = slot == SLOT_PLACE;
    self->view->has_loaded = loaded;
    if (!loaded && self->view->release) {
        place_hold_refusal(buffer_text(&error));
        buffer_clear(&error);
        buffer_print(&error, SAVE_IS_REFUSED);
    }
    if (!loaded)
        refuse(self, &error, "The save and your present play are as they were.");
    buffer_release(&error);
    return loaded ? SLOTS_LOADED : SLOTS_OPEN;
}

static slots_state choose(slot_menu *self)
{
    bool is_filled = self->cards[self->chosen].is_filled;
    if (!self->saves)
        return is_filled ? slot_menu_load(self, self->chosen + 1) : SLOTS_OPEN;
    if (is_filled)
        self->asks_to_replace = true;
    else
        save(self);
    return SLOTS_OPEN;
}

/* Only y replaces a save, so that Enter pressed twice cannot. */
slots_state slot_menu_key(slot_menu *self, int key)
{
    int step = key == CQ_KEY_LEFT || key == CQ_KEY_RIGHT ? 1 : self->across;
    self->has_saved = false;
    if (self->refusal[0]) {
        self->refusal[0] = '\0';
        return self->tried_place ? SLOTS_CLOSED : SLOTS_OPEN;
    }
    if (self->asks_to_replace) {
        self->asks_to_replace = false;
        if (key == 'y')
            save(self);
    } else if (key == CQ_KEY_ESCAPE) {
        return SLOTS_CLOSED;
    } else if (key == CQ_KEY_LEFT || key == CQ_KEY_UP) {
        self->chosen = (self->chosen + SLOTS - step) % SLOTS;
    } else if (key == CQ_KEY_RIGHT || key == CQ_KEY_DOWN) {
        self->chosen = (self->chosen + step) % SLOTS;
    } else if (key >= '1' && key < '1' + SLOTS) {
        self->chosen = key - '1';
    } else if (key == CQ_KEY_ENTER || key == ' ') {
        return choose(self);
    }
    return SLOTS_OPEN;
}

/* ---- Drawing ---- */

static void draw_title(const slot_card *card, int slot, bool chosen, cq_grid *area)
{
    char number[16], date[32] = "";
    struct tm when;
    if (card->is_filled && localtime_r(&(time_t){(time_t)card->preview.saved_at}, &when))
        (void)strftime(date, sizeof date, " %Y-%m-%d %H:%M ", &when);
    (void)snprintf(number, sizeof number, " %d ", slot);
    if (slot != SLOT_PLACE)
        cq_grid_print(area, 1, 0, chosen ? PEN_CHOSEN : PEN_ACCENT, number);
    cq_grid_print(area, larger(area->columns - 2 - cq_text_width(date), 4), 0,
                  chosen ? PEN_STRONG : PEN_QUIET, date);
}

void slot_card_draw(const slot_card *card, int slot, bool chosen, cq_grid *area)
{
    panel_frame(area, chosen ? PEN_STRONG : PEN_FAINT, NULL);
    draw_title(card, slot, chosen, area);
    cq_grid inside = cq_grid_window(area, 1, 1, area->columns - 2, area->rows - 2);
    if (!card->is_filled) {
        cq_grid middle = panel_centered(&inside, cq_text_width("empty"), 1);
        cq_grid_print(&middle, 0, 0, PEN_QUIET, "empty");
        return;
    }
    int picture_rows = area->rows >= CARD_ROWS ? PICTURE_ROWS : 0;
    cq_grid picture = cq_grid_window(&inside, 0, 0, inside.columns, picture_rows);
    cq_grid text = cq_grid_window(&inside, 0, picture_rows, inside.columns, TEXT_ROWS);
    cq_pen pen = chosen ? PEN_PLAIN : PEN_QUIET;
    picture_draw(&card->preview, &picture);
    if (inspector_wrap(&text, 0, pen, card->preview.line) > text.rows)
        cq_grid_print(&text, text.columns - 1, text.rows - 1, pen, "…");
}

static void draw_cards(slot_menu *self, cq_grid *space)
{
    int card_rows = space->rows >= CARD_ROWS ? CARD_ROWS : TEXT_ROWS + 2;
    self->across = larger(smaller(space->columns / CARD_COLUMNS, MOST_ACROSS), 1);
    int all_rows = (SLOTS + self->across - 1) / self->across, row = self->chosen / self->across;
    int down = larger(smaller(space->rows / card_rows, all_rows), 1);
    self->first_row =
        larger(smaller(self->first_row, smaller(row, all_rows - down)), row + 1 - down);
    cq_grid block = panel_centered(space, self->across * CARD_COLUMNS, down * card_rows);
    int first = self->first_row * self->across;
    for (int i = 0; i < down * self->across && first + i < SLOTS; i++) {
        cq_grid area = cq_grid_window(&block, i % self->across * CARD_COLUMNS,
                                      i / self->across * card_rows, CARD_COLUMNS, card_rows);
        slot_card_draw(&self->cards[first + i], first + i + 1, first + i == self->chosen, &area);
    }
    if (self->first_row > 0)
        cq_grid_print(&block, block.columns - 1, 1, PEN_STRONG, "▲");
    if (self->first_row + down < all_rows)
        cq_grid_print(&block, block.columns - 1, block.rows - 2, PEN_STRONG, "▼");
}

void slot_menu_draw(slot_menu *self, cq_grid *screen)
{
    char text[64];
    cq_grid page = panel_centered(screen, screen->columns, MOST_ACROSS * CARD_ROWS + 2);
    cq_grid space = cq_grid_window(&page, 0, 1, page.columns, page.rows - 2);
    cq_grid_fill(screen, PEN_PLAIN);
    draw_cards(self, &space);
    (void)snprintf(text, sizeof text, "Saved in slot %d", self->chosen + 1);
    const char *title = self->has_saved ? text : self->saves ? "Save" : "Load";
    cq_grid_print(&page, (page.columns - cq_text_width(title)) / 2, 0, PEN_STRONG, title);
    panel_hints(&page, page.rows - 1,
                HINTS("Enter", self->saves ? "save here" : "load this", "Esc", "back", "←↑↓→ 1-9",
                      "choose a slot"));
    (void)snprintf(text, sizeof text, "Replace the save in slot %d?", self->chosen + 1);
    if (self->asks_to_replace)
        panel_message(screen, PEN_ACCENT, "Save", text, HINTS("y", "replace it", "n", "keep it"));
    if (self->refusal[0])
        panel_message(screen, PEN_TROUBLE, self->saves ? "Not saved" : "This save cannot be loaded",
                      self->refusal, HINTS("Enter", "back"));
}
