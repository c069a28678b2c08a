/* The game's SDL side. A colour is 0xRRGGBBAA. */
#ifndef FERRY_SCREEN_H
#define FERRY_SCREEN_H

#include "ferry.h"

#include <SDL2/SDL.h>

/* game.c */
typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    cq_stage *stage;
    const char *save_path;
    const char *notice; /* "Saved" */
    float notice_opacity;
} game;

/* On failure SDL_GetError says why. Close the game either way. */
bool game_open(game *ferry, const char *save_path);
void game_close(game *ferry);

/* Takes the events, lets that much time pass, and draws. False when the game is over. */
bool game_frame(game *ferry, double seconds);

/* world.c */
void fill(SDL_Renderer *renderer, SDL_Rect area, uint32_t color);
void draw_world(SDL_Renderer *renderer, cq_stage *stage);

/* sprites.c. A "<" before the name mirrors the sprite. */
void draw_sprite(SDL_Renderer *renderer, const char *name, int x, int y, int pixel, double opacity);

/* text.c */
bool open_fonts(void);
void close_fonts(void);
int text_width(const char *text, size_t length, unsigned style);
void draw_text(SDL_Renderer *renderer, const char *text, size_t length, SDL_Point at,
               unsigned style, uint32_t color);

/* dialogue.c */
void draw_dialogue(SDL_Renderer *renderer, cq_stage *stage);

/* The number, from 1, of the option that shows at that point; 0 if none does. */
int option_at(cq_stage *stage, SDL_Point point);

#endif
