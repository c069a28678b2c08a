/* The SDL2 example game, played with SDL's dummy driver: events in, pixels out. */
#include "../../demos/games/ferry/screen.h"
#include "../player/playing.h"

enum { FOX_FUR = 0xEE8438, FROG_SKIN = 0x6FB552, ODO = 0x8FD16A, GOLD = 0xFFD75E, INK = 0xF2EADB };

static const SDL_Rect portrait = {70, 400, 120, 120}, words = {200, 440, 660, 80};
static const SDL_Point second_option = {300, 495};
static game ferry;

static void open_game(void)
{
    enter_scratch_folder();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    ck_assert_msg(game_open(&ferry, "ferry.save"), "%s", SDL_GetError());
}

static void close_game(void)
{
    ck_assert_ptr_null(cq_stage_problem(ferry.stage, 0));
    ck_assert_pstr_eq(cq_error(cq_stage_queue(ferry.stage)), NULL);
    game_close(&ferry);
}

static void send(SDL_Event event)
{
    ck_assert_int_eq(SDL_PushEvent(&event), 1);
    game_frame(&ferry, 0);
}

static void press(SDL_Keycode key)
{
    send((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
}

static void click(SDL_Point at)
{
    send((SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = at.x, .y = at.y}});
}

static int pixels_of(uint32_t rgb, SDL_Rect area)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    ck_assert_int_eq(
        SDL_RenderReadPixels(ferry.renderer, &area, SDL_PIXELFORMAT_ARGB8888, pixels, area.w * 4),
        0);
    int count = 0;
    for (int i = 0; i < area.w * area.h; i++)
        count += (pixels[i] & 0xFFFFFF) == rgb;
    return count;
}

static const cq_prompt *prompt(void)
{
    return cq_stage_prompt(ferry.stage);
}

static void reach_the_menu(void)
{
    open_game();
    game_frame(&ferry, 20);
    press(SDLK_RETURN);
    game_frame(&ferry, 5);
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_MENU);
}

static double fox_x(cq_stage *stage)
{
    return cq_object_x(cq_object_find(stage, "fox"));
}

/* A quarter of a second, by a player who turns each page and haggles while `haggles` is true. */
static bool play_on(cq_stage *stage, bool haggles)
{
    cq_queue *queue = cq_stage_queue(stage);
    cq_prompt_state state = cq_stage_prompt(stage)->state;
    if (state == CQ_PROMPT_MENU)
        cq_stage_choose(stage, haggles ? 2 : 1);
    else if (state == CQ_PROMPT_PAGE)
        cq_press(queue, CQ_KEY_ENTER);
    cq_update(queue, 0.25);
    ck_assert_double_lt(cq_now(queue), 300);
    return cq_count(queue) > 0;
}

TEST(a_sprite_is_drawn_where_its_object_has_walked)
{
    open_game();
    const SDL_Rect after_two_seconds = {6 * CELL, 272, 2 * CELL,
                                        2 * CELL}; /* from -2, at 4 a second */
    game_frame(&ferry, 1);
    ck_assert_int_eq(pixels_of(FOX_FUR, after_two_seconds), 0);
    game_frame(&ferry, 1);
    ck_assert_int_gt(pixels_of(FOX_FUR, after_two_seconds), 300);
    close_game();
}
END_TEST

TEST(a_line_is_typed_with_its_speaker_portrait_and_colours)
{
    open_game();
    game_frame(&ferry, 4.2);
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_TYPING);
    ck_assert_int_gt(pixels_of(FROG_SKIN, portrait), 1000);
    ck_assert_int_gt(pixels_of(ODO, (SDL_Rect){200, 405, 80, 30}), 50);
    ck_assert_int_eq(pixels_of(GOLD, words), 0);
    int begun = pixels_of(INK, words);
    ck_assert_int_gt(begun, 0);

    press(SDLK_SPACE);
    ck_assert_int_gt(pixels_of(GOLD, words), 100);
    ck_assert_int_gt(pixels_of(INK, words), begun);
    ck_assert_int_gt(pixels_of(INK, (SDL_Rect){200, 476, 660, 30}), 0); /* it wraps */
    ck_assert_int_eq(pixels_of(INK, (SDL_Rect){865, 400, 95, 120}), 0);
    close_game();
}
END_TEST

TEST(the_font_is_proportional_and_has_styles)
{
    open_game();
    ck_assert_int_lt(text_width("iiii", 4, 0), text_width("MM", 2, 0));
    ck_assert_int_gt(text_width("three coins", 11, CQ_BOLD), text_width("three coins", 11, 0));
    close_game();
}
END_TEST

TEST_EACH(an_option_is_chosen_by_a_click_a_digit_the_arrows_or_a_hover, 4)
{
    reach_the_menu();
    if (_i == 0)
        click(second_option);
    else if (_i == 1)
        press(SDLK_2);
    else if (_i == 2)
        press(SDLK_DOWN);
    else
        send((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = second_option.x, .y = second_option.y}});
    if (_i >= 2)
        press(SDLK_RETURN);
    ck_assert_str_eq(prompt()->speaker, "Wren");
    assert_contains(prompt()->text, "Would you take two");
    close_game();
}
END_TEST

TEST(a_click_beside_the_options_chooses_none)
{
    reach_the_menu();
    click((SDL_Point){300, 100});
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_MENU);
    close_game();
}
END_TEST

TEST(a_load_in_mid_walk_goes_on_from_the_same_spot)
{
    reach_the_menu();
    press(SDLK_1);
    game_frame(&ferry, 1);
    press(SDLK_F5);
    game_frame(&ferry, 60);
    ck_assert_int_eq(story_progress(ferry.stage)->coins, 7);

    press(SDLK_F9);
    ck_assert_int_eq(story_progress(ferry.stage)->coins, 2);
    ck_assert_double_eq_tol(fox_x(ferry.stage), 9.5, 1e-4); /* from 13.5, at 4 a second */
    game_frame(&ferry, 1);
    ck_assert_double_eq_tol(fox_x(ferry.stage), 5.5, 1e-4);
    close_game();
}
END_TEST

TEST(a_save_from_any_moment_pays_the_reward_and_the_fare_once)
{
    enter_scratch_folder();
    cq_stage *stage = story_start(NULL);
    char steps[256] = "", last[32] = "";
    do {
        ck_assert(save_game(stage, "ferry.save"));
        cq_stage *loaded = load_game("ferry.save");
        ck_assert_ptr_nonnull(loaded);
        while (play_on(loaded, false))
            continue;
        ck_assert_int_eq(story_progress(loaded)->coins, 2 + 5 - 3);
        ck_assert_double_eq(fox_x(loaded), 31.25);
        ck_assert_ptr_null(cq_stage_problem(loaded, 0));
        cq_stage_free(loaded);

        if (strcmp(last, story_progress(stage)->step) != 0) {
            SDL_strlcpy(last, story_progress(stage)->step, sizeof last);
            SDL_strlcat(steps, format_text("%s,", last), sizeof steps);
        }
    } while (play_on(stage, !strstr(steps, "haggle")));
    ck_assert_str_eq(steps, "arrive,greet,offer,haggle,offer,fetch,lift,carry,hand over,thanks,"
                            "board,sail,end,");
    cq_stage_free(stage);
}
END_TEST

/* Plays to the end, fetching the lantern when asked. Returns each step and menu on the way. */
static const char *route_from(const char *step, int coins)
{
    static char route[256];
    progress saved = {.coins = coins};
    SDL_strlcpy(saved.step, step, sizeof saved.step);
    cq_stage *stage = story_start(&saved);
    ck_assert_ptr_nonnull(stage);
    cq_update(cq_stage_queue(stage), 0);
    char last[32] = "";
    route[0] = '\0';
    do {
        if (strcmp(last, story_progress(stage)->step) != 0) {
            SDL_strlcpy(last, story_progress(stage)->step, sizeof last);
            SDL_strlcat(route, format_text("%s,", last), sizeof route);
        }
        if (cq_stage_prompt(stage)->state == CQ_PROMPT_MENU)
            SDL_strlcat(route, "MENU,", sizeof route);
    } while (play_on(stage, false));
    cq_stage_free(stage);
    return route;
}

TEST(a_load_inside_an_option_goes_on_without_its_menu)
{
    ck_assert_str_eq(route_from("haggle", 2),
                     "haggle,offer,MENU,fetch,lift,carry,hand over,thanks,board,sail,end,");
    ck_assert_str_eq(route_from("fetch", 2), "fetch,lift,carry,hand over,thanks,board,sail,end,");
    ck_assert_str_eq(route_from("lift", 2), "lift,carry,hand over,thanks,board,sail,end,");
    ck_assert_str_eq(route_from("carry", 2), "carry,hand over,thanks,board,sail,end,");
    ck_assert_str_eq(route_from("hand over", 2), "hand over,thanks,board,sail,end,");
    ck_assert_str_eq(route_from("thanks", 7), "thanks,board,sail,end,");
}
END_TEST

static const char *const bad_saves[] = {
    NULL, "", "step sail\ncoins 4\nfox 1 2\n",
    "step swim\ncoins 4\nfox 1 2\nfrog 1 2\nboat 1 2\nlantern 1 2\n",
    "step sail\ncoins 4\nfox nan 2\nfrog 1 2\nboat 1 2\nlantern 1 2\n"};

TEST_EACH(a_missing_or_damaged_save_leaves_the_game_as_it_was, COUNT(bad_saves))
{
    reach_the_menu();
    if (bad_saves[_i])
        write_file("ferry.save", bad_saves[_i]);
    press(SDLK_F9);
    ck_assert_str_eq(ferry.notice, "The save is missing or damaged");
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_MENU);
    ck_assert_int_eq(story_progress(ferry.stage)->coins, 2);
    close_game();
}
END_TEST

TEST(a_save_that_cannot_be_written_says_so)
{
    open_game();
    ferry.save_path = "no folder/ferry.save";
    press(SDLK_F5);
    ck_assert_str_eq(ferry.notice, "Could not save");
    close_game();
}
END_TEST

TEST(the_program_runs_until_it_is_told_to_quit)
{
    tmux *pane = tmux_start(
        80, 24, "exec env SDL_VIDEODRIVER=dummy '" BUILD_DIR "/demos/games/ferry/ferry'");
    tmux_wait(pane, "F5 saves to ferry.save");
    quit_and_stop(pane);
}
END_TEST
