/* Fox Fires: snow and northern lights. No keys; just watch. */
#include <cueline/scene.h>

/* ---- The lights: an effect of the scene's own ---- */

enum { SKY_ROWS = 15, SHORE = 19, GREEN = CQ_HEX(0x40F0A0), VIOLET = CQ_HEX(0x9050E0) };

static float brightness;

/* Rises from 0 to 1 and falls again, once for each whole `phase`. */
static double swell(double phase)
{
    double ramp = 2 * (phase - (double)(long)phase);
    double level = ramp < 1 ? ramp : 2 - ramp;
    return level * level * (3 - 2 * level);
}

/* A curtain with a bright, waving hem, which thins out upwards into rays. */
static void paint_lights(cq_canvas *canvas, void *data)
{
    (void)data;
    double time =
        (double)(long)(canvas->time * 8) / 8; /* eight frames a second spare a slow link */
    for (int x = 0; x < canvas->columns; x++) {
        double hem = 5 + 4 * swell(x / 57.0 + time / 17) + 2 * swell((90 - x) / 23.0 + time / 7);
        double ray =
            0.5 + 0.2 * swell(x / 5.3 + time / 3) + 0.3 * swell((90 - x) / 13.0 + time / 5);
        for (int y = 0; y < SKY_ROWS && y < canvas->rows; y++) {
            double height = (hem - y) / (9 * ray);
            double light = height < 0 ? 1 + 4 * height : (1 - height) * (1 - height / 2);
            cq_cell *cell = &canvas->cells[y * canvas->columns + x];
            if (light > 0 && height < 1)
                cell->bg =
                    cq_mix(cell->bg, cq_mix(GREEN, VIOLET, 1.4 * height), light * ray * brightness);
        }
    }
}

/* The lake gives back a little of the sky, upside down. */
static void paint_reflection(cq_canvas *canvas, void *data)
{
    (void)data;
    for (int y = SHORE; y < canvas->rows; y++) {
        const cq_cell *sky = &canvas->cells[(ptrdiff_t)(canvas->rows - y + 2) * canvas->columns];
        cq_cell *lake = &canvas->cells[(ptrdiff_t)y * canvas->columns];
        for (int x = 0; x < canvas->columns; x++)
            lake[x].bg = cq_mix(lake[x].bg, sky[x].bg, 0.3);
    }
}

/* ---- The scene ---- */

/* clang-format off */
#define ART(name) "art/aurora/" name

enum { SKY = -2, LIGHTS = -1, CAST = 1, SNOWFALL = 2, DRIFT = 14 };
enum { ICE = CQ_HEX(0xE0ECFF), LAMP = CQ_HEX(0xFFC860), DARK = CQ_HEX(0x141828) };

static cq_object window, fox, kit, verse, title;

static void set_the_stage(cq_stage *stage)
{
    cq_stage_set_focus(stage, 40, 11);
    cq_stage_blackout(stage);

    cq_object_new(stage, .file = ART("sky.png"), .backdrop = true, .columns = 80, .z = SKY);
    cq_object_new(stage, .file = ART("stars.txt"), .z = SKY);
    cq_object_new(stage, .file = ART("valley.png"), .backdrop = true);

    window = cq_object_new(stage, .name = "window", .text = "█", .columns = 4, .rows = 2, .x = 59, .y = 14, .fg = LAMP);
    fox    = cq_object_new(stage, .name = "fox", .file = ART("fox.sheet"), .x = -16, .y = DRIFT, .z = CAST);
    kit    = cq_object_new(stage, .name = "kit", .file = ART("kit.sheet"), .x = 81, .y = DRIFT + 1, .z = CAST);
    verse  = cq_object_new(stage, .name = "verse", .anchor = CQ_TOP, .y = SHORE, .z = CQ_FRONT,
                           .fg = ICE, .style = CQ_ITALIC, .solid = true, .hidden = true);
    title  = cq_object_new(stage, .name = "title", .text = "Fox Fires", .font = "pixel", .anchor = CQ_CENTER,
                           .z = CQ_FRONT, .fg = VIOLET, .gradient = GREEN, .hidden = true);
}

static cq_task *line(const char *words, cq_effect effect)
{
    return cq_seq(cq_change(verse, .text = words),
                  cq_reveal(verse, effect, 1.5), cq_delay(2.5), cq_conceal(verse, CQ_FADE, 1));
}

static cq_task *dusk(void)
{
    return cq_named("dusk", cq_during(
        cq_seq(cq_fade_in(3),
               line("The last lamp in the valley burns low.", CQ_WIPE),
               cq_tint(window, DARK, 1.5)),
        cq_glow(.on = window, .x = 2, .y = 1, .radius = 14, .seconds = 11)));
}

static cq_task *the_fox(void)
{
    return cq_named("fox", cq_seq(
        cq_par(
            cq_during(cq_walk(fox, 22, DRIFT, 7, .pose = "trots"),
                      cq_emit(CQ_SPARKS, .on = fox, .y = 1, .rate = 14, .dx = -5, .dy = -3, .spread = 2, .gravity = -1,
                              .lifetime = 2.5, .color = GREEN, .color_to = VIOLET, .z = CAST)),
            line("They say that a fox, running, brushes sparks from the snow,", CQ_TYPEWRITER)),
        cq_pose(fox, "sits"),
        cq_par(
            cq_emit(CQ_SPARKS, .on = fox, .y = 1, .burst = 70, .dy = -4, .spread = 9, .gravity = -1,
                    .lifetime = 3.5, .color = GREEN, .color_to = VIOLET, .z = CAST),
            cq_tween(&brightness, 1, 6, .ease = CQ_IN_OUT_SINE),
            line("and that the sky catches.", CQ_DISSOLVE))));
}

static cq_task *the_kit(void)
{
    return cq_named("kit", cq_seq(
        cq_par(cq_walk(kit, 39, DRIFT + 1, 11, .pose = "scampers"),
               line("It is a lot of trouble to go to", CQ_WIPE)),
        line("so that someone small can find the way home.", CQ_FADE),
        cq_delay(3)));
}

CQ_SCENE(stage)
{
    set_the_stage(stage);
    brightness = 0;

    return cq_during(
        cq_seq(dusk(), the_fox(), the_kit(),
               cq_stagger(2.5, cq_fade_out(3.5), cq_reveal(title, CQ_FADE, 2)),
               cq_delay(2)),
        cq_paint(paint_lights, NULL, .z = LIGHTS),
        cq_paint(paint_reflection, NULL),
        cq_emit(CQ_SMOKE, .x = 67, .y = 9, .columns = 2),
        cq_emit(CQ_SNOW, .rows = SHORE, .z = SNOWFALL));
}
