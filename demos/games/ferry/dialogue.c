/* The stage's open lines and menus, in the game's own look. */
#include "screen.h"

#include <string.h>

enum { PADDING = 20, ROW = 32, PORTRAIT_PIXEL = 6, PORTRAIT = 16 * PORTRAIT_PIXEL };
enum { INK = 0xF2EADB, PAPER = 0x161329, TRIM = 0x8C7FB8 };

static const SDL_Rect box = {60, 392, WIDTH - 120, 136};

/* A stretch of one dialogue's text, or of one of its options, that shows up to `typed`. */
typedef struct {
    cq_stage *stage;
    size_t index;
    int option;
    const char *text;
    size_t start, end, typed;
} passage;

static uint32_t opaque(cq_color color, uint32_t fallback)
{
    return cq_rgb(color, fallback) << 8 | 0xFF;
}

/* Returns the width of the bytes from `at` to `end`. With a renderer, it draws those typed. */
static int draw_spans(SDL_Renderer *renderer, const passage *words, size_t at, size_t end,
                      SDL_Point pen)
{
    int width = 0;
    cq_text_span span = {.size = sizeof span};
    for (; at < end && cq_stage_span(words->stage, words->index, words->option, at, &span);
         at = span.end) {
        size_t length = SDL_min(span.end, end) - at;
        if (renderer && words->typed > at)
            draw_text(renderer, words->text + at, SDL_min(length, words->typed - at),
                      (SDL_Point){pen.x + width, pen.y}, span.style, opaque(span.fg, INK));
        width += text_width(words->text + at, length, span.style);
    }
    return width;
}

/* Whole words are measured, typed or not, so that none jumps to the next row as it is typed. */
static void draw_wrapped(SDL_Renderer *renderer, const passage *words, SDL_Point corner, int right)
{
    SDL_Point pen = corner;
    for (size_t at = words->start, end; at < words->end; at = end + 1) {
        end = SDL_min(at + strcspn(words->text + at, " \n"), words->end);
        if (pen.x > corner.x && pen.x + draw_spans(NULL, words, at, end, pen) > right)
            pen = (SDL_Point){corner.x, pen.y + ROW};
        pen.x += draw_spans(renderer, words, at, end, pen) + text_width(" ", 1, 0);
        if (words->text[end] == '\n')
            pen = (SDL_Point){corner.x, pen.y + ROW};
    }
}

static void draw_panel(SDL_Renderer *renderer, SDL_Rect area, uint32_t trim)
{
    fill(renderer, (SDL_Rect){area.x, area.y - 3, area.w, area.h + 6}, trim);
    fill(renderer, (SDL_Rect){area.x - 3, area.y, area.w + 6, area.h}, trim);
    fill(renderer, area, opaque(CQ_DEFAULT_COLOR, PAPER));
}

/* The box has room for two options under a prompt of one row. */
static SDL_Rect option_area(int number)
{
    return (SDL_Rect){box.x + PADDING, box.y + 14 + number * (ROW + 5), box.w - 2 * PADDING,
                      ROW + 2};
}

int option_at(cq_stage *stage, SDL_Point point)
{
    for (int number = 1; number <= (int)cq_stage_prompt(stage)->option_count; number++) {
        SDL_Rect area = option_area(number);
        if (SDL_PointInRect(&point, &area))
            return number;
    }
    return 0;
}

static void draw_options(SDL_Renderer *renderer, const cq_dialogue *open, passage words)
{
    for (size_t i = 0; i < open->option_count; i++) {
        words.option = (int)i + 1;
        words.text = open->options[i];
        words.typed = strlen(words.text);
        SDL_Rect area = option_area(words.option);
        if (i == open->highlighted) {
            fill(renderer, area, 0x3B3366FF);
            draw_sprite(renderer, "arrow", area.x + 12, area.y + 7, PIXEL, 1);
        }
        draw_spans(renderer, &words, 0, words.typed, (SDL_Point){area.x + 40, area.y + 4});
    }
}

static void draw_box(SDL_Renderer *renderer, const cq_dialogue *open, const passage *words)
{
    uint32_t color = opaque(open->color, TRIM);
    SDL_Point pen = {box.x + PADDING, box.y + 16};
    draw_panel(renderer, box, color);
    if (*open->portrait) {
        fill(renderer, (SDL_Rect){pen.x - 6, box.y + 14, PORTRAIT + 12, PORTRAIT + 12}, 0x2B2550FF);
        draw_sprite(renderer, open->portrait, pen.x, box.y + 26, PORTRAIT_PIXEL, 1);
        pen.x += PORTRAIT + PADDING + 6;
    }
    if (*open->speaker) {
        draw_text(renderer, open->speaker, strlen(open->speaker), pen, CQ_BOLD, color);
        pen.y += ROW + 2;
    }
    draw_wrapped(renderer, words, pen, box.x + box.w - 2 * PADDING);
    draw_options(renderer, open, *words);
    if (open->state == CQ_PROMPT_PAGE && open->takes_keys)
        draw_sprite(renderer, "arrow", box.x + box.w - 28, box.y + box.h - 32, PIXEL, 1);
}

static void draw_bubble(SDL_Renderer *renderer, const cq_object_info *over, const passage *words)
{
    SDL_Point pen = {(int)(over->x * CELL), (int)(over->y * CELL) - ROW - 12};
    int width = draw_spans(NULL, words, words->start, words->end, pen);
    draw_panel(renderer, (SDL_Rect){pen.x - 10, pen.y - 4, width + 20, ROW + 2},
               opaque(CQ_DEFAULT_COLOR, INK));
    draw_spans(renderer, words, words->start, words->end, pen);
}

void draw_dialogue(SDL_Renderer *renderer, cq_stage *stage)
{
    cq_dialogue open = {.size = sizeof open};
    cq_object_info over = {.size = sizeof over};
    for (size_t i = 0; cq_stage_dialogue(stage, i, &open); i++) {
        passage words = {stage, i, 0, open.text, open.page_start, open.page_end, open.typed};
        if (cq_object_inspect(open.over, &over))
            draw_bubble(renderer, &over, &words);
        else
            draw_box(renderer, &open, &words);
    }
}
