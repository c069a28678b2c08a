/* Draws the demo menu: the name, a window onto the chosen demo, and the list. */
#include "poster.h"

#include "../grid/color.h"
#include "../grid/text.h"
#include "../term/term.h"
#include "panel.h"

enum { PAGE_COLUMNS = 82, LOGO_ROWS = 3, LOGO_COLUMNS = 31, LEAST_WINDOW_ROWS = 6 };

/* A window that cannot show all of the stage looks this far above its middle, past the dialogue. */
enum { ROWS_ABOVE_MIDDLE = 1 };

/* clang-format off */
static const char *const logo[LOGO_ROWS] = {"▄▀▀▀ █  █ █▀▀▀ █    █ █▄ █ █▀▀▀",
                                            "█    █  █ █▀▀  █    █ █ ▀█ █▀▀ ",
                                            " ▀▀▀  ▀▀  ▀▀▀▀ ▀▀▀▀ ▀ ▀  ▀ ▀▀▀▀"};
/* clang-format on */

static void draw_logo(cq_grid *area)
{
    for (int y = 0; y < LOGO_ROWS; y++) {
        cq_grid_print(area, 0, y, PEN_PLAIN, logo[y]);
        for (int x = 0; x < area->columns; x++)
            cq_grid_at(area, x, y)->fg =
                cq_color_mix(CQ_HEX(0x5FE7D7), CQ_HEX(0xAF87FF), (double)x / area->columns, 0);
    }
}

static void draw_header(cq_grid *header)
{
    int x = 2;
    if (header->rows == LOGO_ROWS && term_has_unicode()) {
        cq_grid area = cq_grid_window(header, x, 0, LOGO_COLUMNS, LOGO_ROWS);
        draw_logo(&area);
        x += LOGO_COLUMNS + 4;
    }
    cq_grid words = cq_grid_window(header, x, 0, header->columns, header->rows);
    if (x > 2 && words.columns < 40)
        return;
    x = cq_grid_print(&words, 0, 0, (cq_pen){.style = CQ_BOLD}, "Cueline ");
    cq_grid_print_within(&words, x, 0, words.columns - x, PEN_PLAIN,
                         "sequences things that take time.");
    cq_grid_print(&words, 0, 1, PEN_QUIET, "Pick a demo, and watch its tasks run.");
    if (!term_has_unicode())
        cq_grid_print_within(&words, 0, 2, words.columns, PEN_ACCENT,
                             "Pictures need a UTF-8 locale: export LC_ALL=C.UTF-8");
}

static void draw_window(cq_grid *area, const char *name, const cq_grid *picture)
{
    panel_frame(area, (cq_pen){.fg = CQ_INDEXED(241)}, NULL);
    int x = cq_grid_print(area, 2, area->rows - 1, PEN_QUIET, " cueline play ");
    x = cq_grid_print(area, x, area->rows - 1, PEN_ACCENT, name);
    cq_grid_print(area, x, area->rows - 1, PEN_QUIET, " ");
    cq_grid inside = cq_grid_window(area, 1, 1, area->columns - 2, area->rows - 2);
    int top = larger((picture->rows - inside.rows) / 2 - ROWS_ABOVE_MIDDLE, 0);
    cq_grid_copy(&inside, (inside.columns - picture->columns) / 2, -top, picture);
}

static void draw_label(cq_grid *list, int y, int width, int index, const char *name, bool chosen)
{
    char digit[] = {(char)(index < 9 ? '1' + index : ' '), '\0'};
    cq_pen pen = chosen ? PEN_CHOSEN : (cq_pen){.style = CQ_BOLD};
    cq_grid label = cq_grid_window(list, 4, y, width, 1);
    cq_grid_print(list, 0, y, PEN_STRONG, chosen ? "▸" : "");
    cq_grid_print(list, 2, y, chosen ? PEN_ACCENT : PEN_QUIET, digit);
    cq_grid_fill(&label, pen);
    cq_grid_print(&label, 1, 0, pen, name);
}

/* The chosen demo's description may take the one row that the list has to spare. */
static void draw_list(cq_grid *list, const demo *demos, int count, int chosen)
{
    int width = 0;
    for (int i = 0; i < count; i++)
        width = larger(width, cq_text_width(demos[i].name) + 2);
    for (int i = larger(chosen + 2 - list->rows, 0), y = 0; i < count; i++, y++) {
        cq_grid text = cq_grid_window(list, width + 5, y, list->columns, 2);
        draw_label(list, y, width, i, demos[i].name, i == chosen);
        if (i == chosen && panel_wrapped_rows(text.columns, demos[i].description) == 2)
            y += inspector_wrap(&text, 0, PEN_PLAIN, demos[i].description) - 1;
        else
            cq_grid_print_within(&text, 0, 0, text.columns, i == chosen ? PEN_PLAIN : PEN_QUIET,
                                 demos[i].description);
    }
}

void poster_draw(cq_grid *screen, const demo *demos, int count, int chosen, const cq_grid *picture)
{
    int header_rows = screen->rows >= count + LOGO_ROWS + 2 ? LOGO_ROWS : 1;
    int list_rows = smaller(count + 1, screen->rows - header_rows - 1);
    int gap = screen->rows >= 30 ? 1 : 0;
    int fixed_rows = header_rows + list_rows + 1 + 2 * gap;
    int window_rows = smaller(screen->rows - fixed_rows, picture->rows + 2);
    if (window_rows < LEAST_WINDOW_ROWS)
        window_rows = 0;

    cq_grid_fill(screen, PEN_PLAIN);
    cq_grid page = panel_centered(screen, PAGE_COLUMNS, fixed_rows + window_rows);
    cq_grid header = cq_grid_window(&page, 0, 0, page.columns, header_rows);
    cq_grid window = cq_grid_window(&page, 0, header_rows + gap, page.columns, window_rows);
    cq_grid list =
        cq_grid_window(&page, 0, header_rows + window_rows + 2 * gap, page.columns, list_rows);
    draw_header(&header);
    if (window_rows)
        draw_window(&window, demos[chosen].name, picture);
    draw_list(&list, demos, count, chosen);
    panel_hints(
        &page, page.rows - 1,
        HINTS("Enter", "play", "Tab", "play with the inspector", "↑↓", "choose", "q", "quit"));
}
