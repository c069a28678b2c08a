/* Draws the demo menu: the name, a window onto the chosen demo, and the list. */
#include "poster.h"

#include "../../grid/color.h"
#include "../../grid/text.h"
#include "../../term/term.h"
#include "../player/panel.h"

enum { PAGE_COLUMNS = 82, LOGO_ROWS = 3, LOGO_COLUMNS = 19, LEAST_WINDOW_ROWS = 6 };

/* Left out of a window that cannot show all of the stage. */
enum { DIALOGUE_ROWS = 6 };

static const char *const logo[LOGO_ROWS] = {"╭─╴╷ ╷╭─╴╷  ╷╭╮╷╭─╴", "│  │ │├╴ │  ││││├╴ ",
                                            "╰─╴╰─╯╰─╴╰─╴╵╵╰╯╰─╴"};

/* Tasks on a timeline, one after another and side by side. */
static const char *const timeline[LOGO_ROWS] = {"━━━━━━ ━━━        ━━━", "       ━━━━━━━━━━    ",
                                                "           ━━━━      "};

static void shade(cq_grid *area, cq_color from, cq_color to)
{
    for (int y = 0; y < area->rows; y++)
        for (int x = 0; x < area->columns; x++)
            cq_grid_at(area, x, y)->fg = cq_color_mix(from, to, (double)x / area->columns, 0);
}

static void draw_art(cq_grid *header, int x, const char *const *rows, cq_color from, cq_color to)
{
    cq_grid area = cq_grid_window(header, x, 0, cq_text_width(rows[0]), LOGO_ROWS);
    for (int y = 0; y < LOGO_ROWS; y++)
        cq_grid_print(&area, 0, y, (cq_pen){.style = CQ_BOLD}, rows[y]);
    shade(&area, from, to);
}

static void draw_header(cq_grid *header)
{
    int x = 2, y = header->rows / 2;
    if (header->rows >= LOGO_ROWS && term_has_unicode()) {
        draw_art(header, x, logo, CQ_HEX(0xFFD787), CQ_HEX(0xFF5F87));
        x += LOGO_COLUMNS + 3;
        if (header->columns >= 78)
            draw_art(header, header->columns - 23, timeline, CQ_HEX(0x5FD7D7), CQ_HEX(0x8787FF));
    }
    x = cq_grid_print(header, x, y, PEN_STRONG, "Cueline");
    cq_grid_print_within(header, x + 1, y, header->columns - x - 1, PEN_QUIET,
                         "sequences what takes time");
}

static void draw_window(cq_grid *area, const char *name, const cq_grid *picture)
{
    panel_frame(area, (cq_pen){.fg = CQ_INDEXED(241)}, NULL);
    int x = cq_grid_print(area, 2, area->rows - 1, PEN_QUIET, " cueline play ");
    x = cq_grid_print(area, x, area->rows - 1, PEN_ACCENT, name);
    cq_grid_print(area, x, area->rows - 1, PEN_QUIET, " ");
    cq_grid inside = cq_grid_window(area, 1, 1, area->columns - 2, area->rows - 2);
    int top = larger(picture->rows - DIALOGUE_ROWS - inside.rows, 0) / 2;
    cq_grid_copy(&inside, (inside.columns - picture->columns) / 2, -top, picture);
}

static void draw_list(cq_grid *list, const demo *demos, int count, int chosen)
{
    int widest = 0, first = larger(chosen + 1 - list->rows, 0);
    for (int i = 0; i < count; i++)
        widest = larger(widest, cq_text_width(demos[i].name));
    for (int y = 0; y < list->rows; y++) {
        const demo *entry = &demos[first + y];
        bool is_chosen = first + y == chosen;
        char digit[] = {(char)(first + y < 9 ? '1' + first + y : ' '), '\0'};
        int x = widest + 7;
        cq_grid_print(list, 0, y, PEN_STRONG, is_chosen ? "▸" : "");
        cq_grid_print(list, 2, y, is_chosen ? PEN_ACCENT : PEN_QUIET, digit);
        cq_grid label = cq_grid_window(list, 4, y, widest + 2, 1);
        cq_pen pen = is_chosen ? PEN_CHOSEN : (cq_pen){.style = CQ_BOLD};
        cq_grid_fill(&label, pen);
        cq_grid_print(&label, 1, 0, pen, entry->name);
        cq_grid_print_within(list, x, y, list->columns - x, is_chosen ? PEN_PLAIN : PEN_QUIET,
                             entry->description);
    }
}

void poster_draw(cq_grid *screen, const demo *demos, int count, int chosen, const cq_grid *picture)
{
    int header_rows = screen->rows >= count + LOGO_ROWS + 2 ? LOGO_ROWS : 1;
    int list_rows = smaller(count, screen->rows - header_rows - 1);
    int gap = screen->rows >= 30 ? 1 : 0;
    int fixed_rows = header_rows + list_rows + 2 + 2 * gap;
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
