/* Each kind of task at work, with a caption. */
#include <cueline/scene.h>
#include <stdio.h>

enum { GAUGE = 10, FLOOR = 13, LEFT = 10, RIGHT = 66 };

typedef struct {
    cq_object heading, caption, cat;
    float level;       /* of the gauge, from 0 to 1 */
    cq_queue *errands; /* a second queue, to show the queue's own functions */
    int rounds;
} tour;

static void draw_gauge(cq_canvas *canvas, void *data)
{
    const tour *show = data;
    for (int x = 0; x < 40; x++) {
        bool full = (float)x < show->level * 40;
        cq_canvas_print(canvas, 20 + x, GAUGE, full ? CQ_BRIGHT_GREEN : CQ_GRAY, full ? "█" : "·");
    }
}

/* ---- A kind of our own ---- */

static void empty_gauge(cq_queue *queue, void *data)
{
    (void)queue;
    ((tour *)data)->level = 0;
}

static bool fill_gauge(cq_queue *queue, void *data, double elapsed)
{
    (void)queue;
    tour *show = data;
    show->level += (float)(elapsed / 2.5);
    return show->level >= 1;
}

static const cq_kind filling = {.name = "fill", .start = empty_gauge, .step = fill_gauge};

/* ---- Tests and actions ---- */

static bool cat_is_past_halfway(cq_queue *queue, void *data)
{
    (void)queue;
    return cq_object_x(((tour *)data)->cat) > 40;
}

static void send_cat_home(cq_queue *queue, void *data)
{
    (void)queue;
    cq_object_place(((tour *)data)->cat, LEFT, FLOOR);
}

/* ---- A second queue, which one task of the first steps ---- */

static void open_errands(cq_queue *queue, void *data)
{
    (void)queue;
    ((tour *)data)->errands = cq_queue_new();
}

static bool update_errands(cq_queue *queue, void *data, double elapsed)
{
    (void)queue;
    const tour *show = data;
    if (show->errands)
        cq_update(show->errands, elapsed);
    return !show->errands;
}

static void close_errands(cq_queue *queue, void *data, cq_ending ending)
{
    (void)queue;
    (void)ending;
    tour *show = data;
    cq_queue_free(show->errands);
    show->errands = NULL;
}

static const cq_kind updating = {
    .name = "update", .start = open_errands, .step = update_errands, .stop = close_errands};

static void add_errand(cq_queue *queue, void *data)
{
    (void)queue;
    tour *show = data;
    if (show->errands)
        cq_add(show->errands, cq_seq(cq_call(empty_gauge, show), cq_tween(&show->level, 1, 0.9)));
}

static void clear_errands(cq_queue *queue, void *data)
{
    (void)queue;
    const tour *show = data;
    if (show->errands)
        cq_clear(show->errands);
}

static void go_round(cq_queue *queue, void *data)
{
    (void)queue;
    tour *show = data;
    show->rounds++;
    if (show->errands)
        cq_add(show->errands, cq_seq(cq_tween(&show->level, 1, 0.5), cq_tween(&show->level, 0, 0.5),
                                     cq_call(go_round, show)));
}

static void draw_count(cq_canvas *canvas, void *data)
{
    const tour *show = data;
    char text[48];
    if (show->rounds)
        snprintf(text, sizeof text, "round %d", show->rounds);
    else
        snprintf(text, sizeof text, "cq_count: %zu", show->errands ? cq_count(show->errands) : 0);
    cq_canvas_print(canvas, 20, GAUGE + 1, CQ_BRIGHT_WHITE, text);
}

/* ---- The tour ---- */

/* clang-format off */
static cq_task *float_away(cq_object bubble, void *data)
{
    (void)data;
    return cq_seq(cq_move(bubble, 14, -3, 2, .relative = true),
                  cq_animate(bubble, 0.3, "O", "*"),
                  cq_destroy(bubble));
}

static cq_task *stop(tour *show, const char *heading, const char *caption, cq_task *exhibit)
{
    return cq_named(heading, cq_seq(
        cq_change(show->heading, .text = heading),
        cq_change(show->caption, .text = caption),
        exhibit,
        cq_delay(1.2)));
}

static cq_task *with_errands(tour *show, cq_task *task)
{
    return cq_during(task, cq_custom(&updating, show),
                     cq_paint(draw_gauge, show), cq_paint(draw_count, show));
}

CQ_SCENE(stage)
{
    tour *show = cq_stage_alloc(stage, sizeof *show);
    if (!show)
        return NULL;
    cq_stage_set_focus(stage, 40, 9);
    cq_object_new(stage, .text = "▔", .x = 6, .y = FLOOR + 1, .columns = 68, .fg = CQ_GRAY);
    show->heading = cq_object_new(stage, .name = "heading", .anchor = CQ_TOP, .y = 6,
                                  .fg = CQ_BRIGHT_CYAN, .style = CQ_BOLD);
    show->caption = cq_object_new(stage, .name = "caption", .anchor = CQ_TOP, .y = 7);
    cq_object cat = show->cat = cq_object_new(stage, .name = "cat", .text = "=^.^=",
                                              .x = LEFT, .y = FLOOR, .fg = CQ_BRIGHT_YELLOW);
    cq_object mouse = cq_object_new(stage, .name = "mouse", .text = "~(_\">",
                                    .x = 30, .y = FLOOR, .fg = CQ_WHITE, .hidden = true);

    return cq_seq(
        stop(show, "cq_custom", "A task of your own: a start, then step(elapsed) until it is finished.",
            cq_during(cq_custom(&filling, show), cq_paint(draw_gauge, show))),

        stop(show, "cq_delay", "Sleeps, here for two seconds, and costs nothing meanwhile.", cq_seq(
            cq_change(cat, .text = "=-.-= zzz"),
            cq_delay(2),
            cq_change(cat, .text = "=^.^="))),

        stop(show, "cq_until", "Asks its test at each step: is the cat past halfway?", cq_par(
            cq_move(cat, RIGHT, FLOOR, 3),
            cq_seq(cq_until(cat_is_past_halfway, show), cq_change(cat, .fg = CQ_BRIGHT_GREEN)))),

        stop(show, "cq_call", "A single action, which takes no time: send the cat home.", cq_seq(
            cq_delay(1.5),
            cq_call(send_cat_home, show),
            cq_change(cat, .fg = CQ_BRIGHT_YELLOW))),

        stop(show, "cq_spawn", "Creates an object, and ends when that object is destroyed.",
            cq_spawn(.name = "bubble", .text = "o", .x = LEFT + 5, .y = FLOOR - 1,
                     .fg = CQ_BRIGHT_BLUE, .life = float_away)),

        stop(show, "cq_key", "Waits for a key. Press any key to startle the cat.", cq_seq(
            cq_key(CQ_ANY_KEY),
            cq_animate(cat, 0.4, "=O.O=!", "=^.^="))),

        stop(show, "cq_move, cq_tween, cq_animate", "Move an object, tween any float, play frames.", cq_seq(
            cq_move(cat, 50, FLOOR, 1.5, .ease = CQ_OUT_BOUNCE),
            cq_during(cq_tween(&show->level, 0, 1.5, .ease = CQ_IN_OUT_CUBIC), cq_paint(draw_gauge, show)),
            cq_animate(cat, 0.25, "=-.-=", "=o.o=", "=O.O=", "=o.o=", "=^.^="))),

        stop(show, "cq_if", "Runs a task if its test holds: past halfway, the cat walks back.", cq_seq(
            cq_delay(1),
            cq_if(cat_is_past_halfway, show, cq_move(cat, LEFT, FLOOR, 1.5)))),

        stop(show, "cq_seq", "One after another: the mouse, and then the cat.", cq_seq(
            cq_show(mouse),
            cq_move(mouse, 45, FLOOR, 1),
            cq_move(cat, 28, FLOOR, 1))),

        stop(show, "cq_par", "Side by side, until all have finished.", cq_par(
            cq_move(mouse, 82, FLOOR, 1.5, .ease = CQ_IN_QUAD),
            cq_move(cat, RIGHT, FLOOR, 2, .ease = CQ_IN_OUT_QUAD))),

        stop(show, "cq_add, cq_update, cq_clear, cq_count", "A queue runs what was added in turn, until it is cleared.",
            with_errands(show, cq_seq(
                cq_repeat(5, cq_seq(cq_call(add_errand, show), cq_delay(0.2))),
                cq_delay(1.4),
                cq_call(clear_errands, show),
                cq_delay(1)))),

        stop(show, "A loop", "A last action queues the whole again: for ever, and without drift.",
            with_errands(show, cq_seq(cq_call(go_round, show), cq_delay(4)))),

        cq_say("Cat", "That is the whole engine. Press [bold]Tab[/] in any scene to watch its tasks.",
               .color = CQ_BRIGHT_YELLOW, .seconds = 3));
}
