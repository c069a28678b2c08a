/* ferry [SAVE]: runs the game by the real clock. */
#include "screen.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && *argv[1] == '-')) {
        fputs("usage: ferry [SAVE]\n", stderr);
        return 2;
    }
    game ferry;
    bool opened = game_open(&ferry, argc > 1 ? argv[1] : "ferry.save");
    if (opened)
        printf("F5 saves to %s, and F9 loads it.\n", ferry.save_path);
    else
        fprintf(stderr, "ferry: %s\n", SDL_GetError());

    Uint32 before = SDL_GetTicks(), now = before;
    while (opened && game_frame(&ferry, (now - before) / 1000.0)) {
        SDL_RenderPresent(ferry.renderer);
        SDL_Delay(4); /* for a renderer without vsync */
        before = now;
        now = SDL_GetTicks();
    }
    game_close(&ferry);
    return opened ? 0 : 1;
}
