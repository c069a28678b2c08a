/* Rain that never ends, a clock in whole seconds, and a count of the keys pressed. */
#include <cueline/scene.h>
#include <stdio.h>

static int presses;

static void count(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    presses++;
}

static void show_counts(cq_canvas *canvas, void *data)
{
    (void)data;
    char text[64];
    snprintf(text, sizeof text, "<second %d><presses %d>", (int)canvas->time, presses);
    cq_canvas_print(canvas, 2, 12, CQ_DEFAULT_COLOR, text);
}

CQ_SCENE(stage)
{
    return cq_par(cq_emit(CQ_RAIN), cq_paint(show_counts, NULL, .z = 10),
                  cq_forever(cq_seq(cq_key(CQ_ANY_KEY), cq_call(count, NULL))));
}
