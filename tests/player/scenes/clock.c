/* Shows its own tick, with events at 1.5, 4, 10 and 600 s. */
#include <cueline/scene.h>
#include <stdio.h>

static void show_tick(cq_canvas *canvas, void *data)
{
    (void)data;
    char text[32];
    snprintf(text, sizeof text, "<tick %d>", (int)(canvas->time * 60 + 0.5));
    cq_canvas_print(canvas, 30, 10, CQ_DEFAULT_COLOR, text);
}

CQ_SCENE(stage)
{
    cq_object_new(stage, .text = "<tick 0>", .x = 30, .y = 10, .z = -1);
    cq_object sign = cq_object_new(stage, .text = "sign: none", .x = 30, .y = 11);

    return cq_race(
        cq_paint(show_tick, NULL),
        cq_seq(cq_named("first", cq_delay(1.5)), cq_named("second", cq_delay(2.5)),
               cq_named("third", cq_delay(6)),
               cq_named("long", cq_seq(cq_change(sign, .text = "sign: early"), cq_delay(590),
                                       cq_change(sign, .text = "sign: late"))),
               cq_named("last", cq_delay(100000))));
}
