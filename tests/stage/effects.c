/* The camera, covers, particles, light and painters. */
#include "rig.h"

static void open_with_a_ruler(void)
{
    open_stage(10, 3);
    cq_object_new(stage, .text = "abcdefghijklmnopqrstuvwxyz");
}

TEST(a_pan_moves_layers_by_their_parallax)
{
    open_with_a_ruler();
    cq_object_new(stage, .text = "abcdefghijklmnop", .y = 1, .parallax = 0.5);
    cq_object_new(stage, .text = "fixed", .y = 2, .fixed = true);
    play(cq_seq(cq_pan(8, 0, 2), cq_pan(-2, 0, 1, .relative = true)));
    wait_for(1);
    SAME(screen(), "efghijklmn\ncdefghijkl\nfixed\n");
    wait_for(2);
    SAME(row(0), "ghijklmnop");
}
END_TEST

TEST(the_camera_follows_within_the_world_until_the_next_pan)
{
    open_with_a_ruler();
    cq_stage_set_world(stage, 26, 3);
    cq_object hero = cq_object_new(stage, .text = "@", .y = 2);
    play(cq_seq(cq_follow(hero, 0), cq_move(hero, 25, 2, 25), cq_pan(0, 0, 16)));
    wait_for(3);
    SAME(screen(), "abcdefghij\n\n   @\n");
    wait_for(9);
    SAME(screen(), "hijklmnopq\n\n     @\n");
    wait_for(13);
    SAME(screen(), "qrstuvwxyz\n\n         @\n");
    wait_for(6);
    SAME(row(0), "klmnopqrst");
}
END_TEST

TEST(a_follow_takes_over_from_a_pan_and_stays_where_its_object_was_destroyed)
{
    open_with_a_ruler();
    cq_object hero = cq_object_new(stage, .text = "@", .x = 13, .y = 1);
    play(cq_par(cq_pan(100, 0, 100),
                cq_seq(cq_delay(2), cq_follow(hero, 2, .x = 2), cq_delay(1), cq_destroy(hero))));
    wait_for(3);
    SAME(row(0), "ghijklmnop");
    wait_for(50);
    SAME(row(0), "klmnopqrst");
}
END_TEST

TEST(a_shake_moves_all_but_fixed_things_and_comes_to_rest)
{
    open_stage(20, 9);
    cq_object_new(stage, .text = "*", .x = 10, .y = 4);
    cq_object_new(stage, .text = "hud", .fixed = true);
    uint64_t rest = fingerprint();
    play(cq_shake(4, 1));
    wait_for(0.1);
    ck_assert(fingerprint() != rest && shows("*"));
    SAME(row(0), "hud");
    wait_for(0.9);
    ck_assert(fingerprint() == rest);
}
END_TEST

TEST(a_fade_covers_all_but_dialogue_and_what_is_in_front)
{
    open_stage(20, 7);
    cq_object_new(stage, .text = "back", .fg = CQ_HEX(0xC80000));
    cq_object_new(stage, .text = "front", .y = 1, .z = CQ_FRONT);
    uint64_t before = fingerprint();
    play(cq_seq(cq_fade_out(2, .color = CQ_HEX(0x0000C8)), cq_say(NULL, "words"), cq_fade_in(2)));
    wait_for(1);
    ck_assert(cell_at(0, 0).fg == CQ_HEX(0x640064) && cell_at(0, 0).bg == CQ_HEX(0x000064));
    wait_for(5);
    ck_assert(!shows("back") && shows("front") && shows("words"));
    press(CQ_KEY_ENTER);
    wait_for(1);
    ck_assert_uint_eq(cell_at(0, 0).bg, CQ_HEX(0x000064));
    wait_for(1);
    ck_assert(fingerprint() == before);
}
END_TEST

TEST(a_wipe_crosses_from_the_left_both_in_and_out)
{
    open_stage(40, 1);
    cq_object_new(stage, .text = "#", .columns = 40);
    cq_stage_blackout(stage);
    ck_assert_int_eq(glyphs_shown(), 0);
    play(cq_seq(cq_uncover(CQ_WIPE, 1), cq_cover(CQ_WIPE, 1)));
    wait_for(0.5);
    ck_assert(cell_at(10, 0).text[0] == '#' && cell_at(30, 0).text[0] == ' ');
    wait_for(1);
    ck_assert(cell_at(10, 0).text[0] == ' ' && cell_at(30, 0).text[0] == '#');
}
END_TEST

TEST(a_dissolve_removes_cells_at_an_even_rate)
{
    open_stage(50, 20);
    cq_object_new(stage, .text = "#", .columns = 50, .rows = 20);
    play(cq_cover(CQ_DISSOLVE, 1));
    wait_for(0.55);
    ck_assert(glyphs_shown() > 440 && glyphs_shown() < 560);
}
END_TEST

static uint64_t particles_at(cq_particles kind, uint64_t seed, int steps)
{
    open_stage(40, 20);
    cq_stage_set_seed(stage, seed);
    play(cq_emit(kind, .x = 10, .y = 10, .columns = 20, .rows = 8, .rate = 20));
    for (int i = 0; i < steps; i++)
        wait_for(3.5 / steps);
    ck_assert_int_gt(glyphs_shown(), 3);
    return fingerprint();
}

TEST_EACH(particles_depend_on_the_seed_and_the_time_alone, CQ_SMOKE + 1)
{
    uint64_t expected = particles_at((cq_particles)_i, 7, 1);
    ck_assert(particles_at((cq_particles)_i, 7, 210) == expected);
    ck_assert(particles_at((cq_particles)_i, 8, 1) != expected);
}
END_TEST

TEST(a_particle_flies_by_its_speed_and_gravity_from_its_object)
{
    open_stage(20, 10);
    cq_object gun = cq_object_new(stage, .x = 2, .y = 1);
    play(cq_emit(CQ_SPARKS, .on = gun, .x = 1, .burst = 1, .dx = 5, .gravity = 3, .spread = 1e-9,
                 .lifetime = 10, .glyphs = "o"));
    wait_for(2);
    SAME(row(7), "             o");
}
END_TEST

TEST(an_emitter_finishes_when_its_last_particle_has_died)
{
    open_stage(40, 20);
    play(cq_seq(cq_emit(CQ_SNOW, .seconds = 2, .lifetime = 3), note("a@"),
                cq_emit(CQ_SPARKS, .burst = 9, .lifetime = 1), note("b@")));
    wait_for(3);
    ck_assert_int_gt(glyphs_shown(), 0);
    wait_for(9);
    SAME(notes, "a@5 b@6 ");
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(paused_rain_hangs_in_the_air)
{
    open_stage(40, 20);
    cq_id rain = play(cq_emit(CQ_RAIN));
    wait_for(1.5);
    uint64_t before = fingerprint();
    cq_pause(queue, rain);
    wait_for(0.7);
    ck_assert(fingerprint() == before);
}
END_TEST

TEST(a_glow_is_brightest_at_its_middle_and_ends_at_its_radius)
{
    open_stage(20, 1);
    play(cq_glow(.radius = 10, .color = CQ_HEX(0xFA0000)));
    ck_assert_uint_eq(cell_at(0, 0).bg, CQ_HEX(0x320000));
    ck_assert(CQ_IS_RGB(cell_at(5, 0).bg) && cell_at(5, 0).bg < cell_at(0, 0).bg);
    ck_assert_uint_eq(cell_at(10, 0).bg, CQ_DEFAULT_COLOR);
}
END_TEST

static void paint_clock(cq_canvas *canvas, void *data)
{
    char text[64];
    snprintf(text, sizeof text, "%s %.2f %.2f", (char *)data, canvas->time, canvas->progress);
    cq_canvas_print(canvas, 0, 0, CQ_RED, text);
}

TEST(a_painter_draws_at_its_depth_with_its_own_time)
{
    open_stage(24, 1);
    cq_object_new(stage, .text = "X", .z = 1);
    play(cq_seq(cq_delay(1), cq_paint(paint_clock, "ab", .seconds = 4),
                cq_paint(paint_clock, "cd")));
    wait_for(2);
    SAME(row(0), "Xb 1.00 0.25");
    wait_for(3 + 86400.25);
    SAME(row(0), "Xd 86400.25 0.00");
}
END_TEST

static void paint_carelessly(cq_canvas *canvas, void *data)
{
    (void)data;
    memcpy(canvas->cells[0].text, "\033[2J", 5);
    memcpy(canvas->cells[1].text, "日", 4);
    memset(&canvas->cells[3], 0, sizeof(cq_cell));
    memset(canvas->cells[4].text, 'x', sizeof canvas->cells->text);
    memcpy(canvas->cells[5].text, "日", 4);
}

TEST(whatever_a_painter_writes_the_cells_stay_sound)
{
    open_stage(6, 1);
    play(cq_paint(paint_carelessly, NULL));
    SAME(row(0), "␛日 x");
}
END_TEST
