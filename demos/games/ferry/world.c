/* The river at dusk, and the stage's objects on it as sprites. */
#include "screen.h"

#include <math.h>
#include <string.h>

enum { HORIZON = 288, GROUND = 336, SHORE = 288, JETTY_END = 520 };

void fill(SDL_Renderer *renderer, SDL_Rect area, uint32_t color)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 24), (Uint8)(color >> 16),
                           (Uint8)(color >> 8), (Uint8)color);
    SDL_RenderFillRect(renderer, &area);
}

static void fill_bands(SDL_Renderer *renderer, int top, int bottom, uint32_t from, uint32_t to)
{
    for (int y = top; y < bottom; y += 3 * PIXEL) {
        cq_color band = cq_mix(CQ_HEX(from), CQ_HEX(to), (double)(y - top) / (bottom - top));
        fill(renderer, (SDL_Rect){0, y, WIDTH, 3 * PIXEL}, cq_rgb(band, 0) << 8 | 0xFF);
    }
}

static void fill_disc(SDL_Renderer *renderer, int x, int y, int radius, uint32_t color)
{
    for (int row = -radius; row < radius; row += PIXEL) {
        int half = (int)sqrt(radius * radius - pow(row + PIXEL / 2.0, 2)) / PIXEL * PIXEL;
        fill(renderer, (SDL_Rect){x - half, y + row, 2 * half, PIXEL}, color);
    }
}

static void draw_hills(SDL_Renderer *renderer, double height, double period, uint32_t color)
{
    for (int x = 0; x < WIDTH; x += PIXEL) {
        double shape = 1 + 0.6 * cos(x / period) + 0.2 * sin(x * 2.7 / period);
        int rise = (int)(height * shape) / PIXEL * PIXEL;
        fill(renderer, (SDL_Rect){x, HORIZON - rise, PIXEL, rise}, color);
    }
}

static void draw_scenery(SDL_Renderer *renderer, double now)
{
    fill_bands(renderer, 0, 168, 0x17153A, 0x6B3F78);
    fill_bands(renderer, 168, HORIZON, 0x6B3F78, 0xFFA66B);
    for (int i = 0; i < 50; i++)
        fill(renderer, (SDL_Rect){i * i * 131 % WIDTH, i * 53 % 150, 2, 2},
             0xFFFFFF00 | (uint32_t)(130 + 100 * sin(now + i)));
    fill_disc(renderer, 790, 228, 48, 0xFFE2A0FF);
    draw_hills(renderer, 60, 85, 0x58386FFF);
    draw_hills(renderer, 22, 52, 0x35285AFF);

    fill_bands(renderer, HORIZON, HEIGHT, 0x7A4F80, 0x141636);
    for (int i = 0; i < 90; i++) {
        int x = i * i * 97 % WIDTH + (int)(8 * sin(now + i)), y = HORIZON + 4 + i * 29 % 60 * PIXEL;
        fill(renderer, (SDL_Rect){x, y, 16 + i % 4 * 8, 2},
             x > 700 && x < 860 ? 0xFFD9A0B0 : 0xC9A0D840);
    }

    for (int x = SHORE + 24; x < JETTY_END; x += 64)
        fill(renderer, (SDL_Rect){x, GROUND, 8, 44}, 0x3F2A28FF);
    for (int x = SHORE - 32; x < JETTY_END; x += 24)
        fill(renderer, (SDL_Rect){x, GROUND, 22, 10}, 0x9A6845FF);
    for (int y = GROUND; y < HEIGHT; y += PIXEL)
        fill(renderer, (SDL_Rect){0, y, SHORE - 24 + (int)sqrt(y - GROUND) * 2 * PIXEL, PIXEL},
             y < GROUND + 12 ? 0x4C7A52FF : 0x232B38FF);
    draw_sprite(renderer, "pine", 4, GROUND - 16 * 10, 10, 1);
    draw_sprite(renderer, "pine", 150, GROUND - 16 * 7, 7, 1);
}

void draw_world(SDL_Renderer *renderer, cq_stage *stage)
{
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    draw_scenery(renderer, cq_now(cq_stage_queue(stage)));

    cq_object_info object = {.size = sizeof object};
    for (size_t i = 0; cq_object_inspect(cq_stage_object(stage, i), &object); i++) {
        int x = (int)(object.x * CELL), y = (int)(object.y * CELL);
        if (strcmp(object.name, "lantern") == 0)
            for (int radius = 24; radius <= 64; radius += 20)
                fill_disc(renderer, x + 10, y + 18, radius, 0xFFC85018);
        draw_sprite(renderer, object.text, x, y, PIXEL, object.opacity);
    }

    cq_camera_info camera = {.size = sizeof camera};
    cq_stage_camera(stage, &camera);
    fill(renderer, (SDL_Rect){0, 0, WIDTH, HEIGHT},
         cq_rgb(camera.cover_color, 0) << 8 | (uint32_t)(camera.covered * 255));
}
