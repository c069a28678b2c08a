/* The window and one frame: events in, time on, picture out. */
#include "screen.h"

#include <string.h>

bool game_open(game *ferry, const char *save_path)
{
    *ferry = (game){.save_path = save_path, .notice = "", .stage = story_start(NULL)};
    if (!ferry->stage) {
        SDL_OutOfMemory();
        return false;
    }
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !open_fonts() ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &ferry->window,
                                    &ferry->renderer) != 0)
        return false;
    SDL_SetWindowTitle(ferry->window, "The Last Ferry");
    SDL_RenderSetLogicalSize(ferry->renderer, WIDTH, HEIGHT);
    SDL_SetRenderDrawBlendMode(ferry->renderer, SDL_BLENDMODE_BLEND);
    return true;
}

void game_close(game *ferry)
{
    cq_stage_free(ferry->stage);
    close_fonts();
    if (ferry->renderer)
        SDL_DestroyRenderer(ferry->renderer);
    if (ferry->window)
        SDL_DestroyWindow(ferry->window);
    SDL_Quit();
}

static void notify(game *ferry, const char *notice)
{
    cq_queue *queue = cq_stage_queue(ferry->stage);
    cq_forget(queue, &ferry->notice_opacity, sizeof ferry->notice_opacity);
    ferry->notice = notice;
    ferry->notice_opacity = 1;
    cq_run(queue, cq_tween(&ferry->notice_opacity, 0, 2.5, .ease = CQ_IN_QUART));
}

/* A save loads onto a stage of its own, so a bad one leaves the game as it was. */
static void load(game *ferry)
{
    cq_stage *loaded = load_game(ferry->save_path);
    if (loaded) {
        cq_stage_free(ferry->stage);
        ferry->stage = loaded;
    }
    notify(ferry, loaded ? "Loaded" : "The save is missing or damaged");
}

static void press(game *ferry, SDL_Keycode key)
{
    cq_queue *queue = cq_stage_queue(ferry->stage);
    if (key == SDLK_F5)
        notify(ferry, save_game(ferry->stage, ferry->save_path) ? "Saved" : "Could not save");
    else if (key == SDLK_F9)
        load(ferry);
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        cq_press(queue, CQ_KEY_ENTER);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        cq_press(queue, key == SDLK_UP ? CQ_KEY_UP : CQ_KEY_DOWN);
    else if (key == SDLK_SPACE || (key >= SDLK_1 && key <= SDLK_9))
        cq_press(queue, key);
}

static void hover(cq_stage *stage, SDL_Point mouse)
{
    cq_stage_highlight(stage, option_at(stage, mouse));
}

static void click(cq_stage *stage, SDL_Point mouse)
{
    if (cq_stage_prompt(stage)->state != CQ_PROMPT_MENU)
        cq_press(cq_stage_queue(stage), CQ_KEY_ENTER);
    else
        cq_stage_choose(stage, option_at(stage, mouse));
}

static void draw_status(const game *ferry)
{
    char coins[16];
    const char *keys = "F5 saves    F9 loads";
    SDL_snprintf(coins, sizeof coins, "%d", story_progress(ferry->stage)->coins);
    draw_sprite(ferry->renderer, "coin", 24, 18, PIXEL, 1);
    draw_text(ferry->renderer, coins, strlen(coins), (SDL_Point){62, 19}, CQ_BOLD, 0xFFD75EFF);
    draw_text(ferry->renderer, keys, strlen(keys),
              (SDL_Point){WIDTH - 24 - text_width(keys, strlen(keys), 0), 19}, 0, 0xFFFFFF70);

    size_t length = strlen(ferry->notice);
    SDL_Point middle = {(WIDTH - text_width(ferry->notice, length, CQ_ITALIC)) / 2, 19};
    draw_text(ferry->renderer, ferry->notice, length, middle, CQ_ITALIC,
              0xFFFFFF00 | (uint32_t)(ferry->notice_opacity * 255));
}

bool game_frame(game *ferry, double seconds)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN)
            press(ferry, event.key.keysym.sym);
        else if (event.type == SDL_MOUSEMOTION)
            hover(ferry->stage, (SDL_Point){event.motion.x, event.motion.y});
        else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT)
            click(ferry->stage, (SDL_Point){event.button.x, event.button.y});
    }
    cq_queue *queue = cq_stage_queue(ferry->stage);
    cq_update(queue, seconds);
    draw_world(ferry->renderer, ferry->stage);
    draw_dialogue(ferry->renderer, ferry->stage);
    draw_status(ferry);
    return cq_count(queue) > 0;
}
