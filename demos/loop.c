/* A loop whose last action queues the whole again. */
#include <cueline/scene.h>
#include <stdio.h>

typedef struct {
    cq_object owl, counter;
    int laps;
} roost;

static cq_task *lap(roost *night);

static void print_message(cq_queue *queue, void *data)
{
    roost *night = data;
    char laps[16];
    snprintf(laps, sizeof laps, "%d", ++night->laps);
    cq_put(cq_stage_of(queue), "laps", laps);
    printf("Hoot number %d, at %.1f s\n", night->laps, cq_now(queue));
}

/* A game would use cq_add. Here the scene's own tree is first in the queue, and never ends. */
static void queue_again(cq_queue *queue, void *data)
{
    cq_run(queue, lap(data));
}

/* clang-format off */
#define OWL(eyes, left, right) "  ,___,\n" \
                               "  (" eyes ")\n" \
                               " " left "(   )" right "\n" \
                               "   \" \""

static cq_task *lap(roost *night)
{
    return cq_named("lap", cq_seq(
        cq_animate(night->owl, 0.25,
            OWL("O,O", " ", " "), OWL("o,o", " ", " "), OWL("-,o", " ", " "), OWL("-,-", " ", " ")),
        cq_delay(2),
        cq_animate(night->owl, 0.25,
            OWL("O,O", "\\", "/"), OWL("OvO", "/", "\\"), OWL("OvO", "\\", "/"), OWL("O,O", " ", " ")),
        cq_call(print_message, night),
        cq_change(night->counter, .text = "Hoots so far: [bright-yellow]{laps}[/]", .markup = true),
        cq_call(queue_again, night)));
}

CQ_SCENE(stage)
{
    cq_stage_set_focus(stage, 40, 10);
    cq_object_new(stage, .text = ".          *               .       \n"
                                 "     .              .           +\n"
                                 "              .            .",
                  .y = 6, .columns = 80, .rows = 6, .fg = CQ_GRAY);
    cq_object_new(stage, .text = " .-.\n(  (\n `-'", .x = 58, .y = 7, .fg = CQ_BRIGHT_YELLOW, .solid = true);
    cq_object_new(stage, .text = "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~<", .y = 12, .fg = CQ_YELLOW);
    cq_object_new(stage, .text = "Each lap queues the next. Press q to stop.",
                  .anchor = CQ_TOP, .y = 17, .style = CQ_DIM);

    roost *night = cq_stage_alloc(stage, sizeof *night);
    if (!night)
        return NULL;
    night->owl = cq_object_new(stage, .name = "owl", .x = 35, .y = 9, .fg = CQ_BRIGHT_WHITE,
                               .solid = true);
    night->counter = cq_object_new(stage, .name = "counter", .text = "Hoots so far: 0",
                                   .anchor = CQ_TOP, .y = 15);

    /* A scene ends with its tree, so this one sleeps on while the laps run beside it. */
    return cq_seq(cq_call(queue_again, night), cq_forever(cq_delay(3600)));
}
