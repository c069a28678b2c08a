/* A random scene with one planted fault, for the tests of `cueline check`. The variable `seed`
 * picks the scene. A few of its steps are marked, each with one of its ways, and only a route that
 * takes all the marked ways meets the fault. Every route is open to a player, so the fault can
 * always be reached. With the variable `sound` set, there is none. */
#include <cueline/scene.h>
#include <stdlib.h>

enum { MOST_STEPS = 5, MOST_WAYS = 3 };

typedef struct {
    int step, way;
} mark;

static mark marks[MOST_STEPS][MOST_WAYS];
static int marked_way[MOST_STEPS]; /* or -1 */
static int step_count, in_statics[MOST_STEPS], *taken;
static bool in_variables, has_left, is_sound;
static uint64_t state;

static int draw(int below)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)(state >> 33) % below;
}

static void take(cq_queue *queue, void *data)
{
    const mark *way = data;
    if (in_variables)
        cq_put(cq_stage_of(queue), (char[]){(char)('a' + way->step), 0},
               (char[]){(char)('0' + way->way), 0});
    else
        taken[way->step] = way->way;
}

static bool is_doomed(cq_queue *queue, void *data)
{
    (void)data;
    for (int step = 0; step < step_count; step++) {
        const char *value = cq_get(cq_stage_of(queue), (char[]){(char)('a' + step), 0});
        if (marked_way[step] >= 0 && marked_way[step] != (value ? *value - '0' : taken[step]))
            return false;
    }
    return !is_sound;
}

static bool is_spared(cq_queue *queue, void *data)
{
    return !is_doomed(queue, data);
}

static void set_left(cq_queue *queue, void *data)
{
    (void)queue;
    has_left = data != NULL;
}

static bool stays(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return !has_left;
}

static cq_task *way(int step, int number)
{
    marks[step][number] = (mark){step, number};
    return cq_call(take, &marks[step][number]);
}

static cq_task *hub(cq_task *first, cq_task *second, cq_task *leave)
{
    return cq_seq(cq_call(set_left, NULL),
                  cq_while(stays, NULL, cq_choose("Well?", first, second, leave)));
}

static cq_task *leave(void)
{
    return cq_option("Leave", cq_call(set_left, &has_left));
}

static cq_task *menu(cq_queue *queue, void *data)
{
    (void)queue;
    int step = ((const mark *)data)->step;
    return cq_choose("Which?", cq_option("A", way(step, 0)), cq_option("B", way(step, 1)),
                     cq_option("C", way(step, 2)));
}

/* Each has the ways 0, 1 and 2. */
static cq_task *random_step(int step)
{
    marks[step][0].step = step;
    switch (draw(7)) {
    case 0:
        return cq_choose_within(2, "Quick!", way(step, 2), cq_option("A", way(step, 0)),
                                cq_option("B", way(step, 1)));
    case 1:
        return cq_race(cq_seq(cq_key(CQ_KEY_LEFT), way(step, 0)), cq_seq(cq_key('x'), way(step, 1)),
                       cq_seq(cq_delay(1), way(step, 2)));
    case 2:
        return hub(cq_option("A", way(step, 1)), cq_option("B", way(step, 2)), leave());
    case 3:
        return cq_lazy(menu, &marks[step][0]);
    case 4:
        return cq_race(cq_seq(cq_say(NULL, "Hm."), cq_say(NULL, "Hm."), way(step, 0)),
                       cq_seq(cq_delay(9), way(step, 1)), cq_seq(cq_key('s'), way(step, 2)));
    default:
        return menu(NULL, &marks[step][0]);
    }
}

static void crash(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    abort();
}

static void crash_late(cq_canvas *canvas, void *data)
{
    if (canvas->progress > 0.5)
        crash(NULL, data);
}

static cq_task *random_fault(void)
{
    switch (draw(5)) {
    case 0:
        return hub(cq_option("A", NULL), NULL, cq_if(is_spared, NULL, leave()));
    case 1:
        return cq_if(is_doomed, NULL, cq_paint(crash_late, NULL, .seconds = 1));
    case 2:
        return cq_if(is_doomed, NULL, cq_wait("never"));
    case 3:
        return cq_if(is_doomed, NULL, cq_forever(cq_say(NULL, "Again.")));
    default:
        return cq_if(is_doomed, NULL, cq_call(crash, NULL));
    }
}

CQ_SCENE(stage)
{
    state = (uint64_t)atoi(cq_get(stage, "seed")) * 0x9E3779B97F4A7C15U;
    is_sound = cq_get(stage, "sound") != NULL;
    step_count = 1 + draw(MOST_STEPS);
    in_variables = draw(3) == 0;
#ifdef ON_HEAP
    taken = calloc(MOST_STEPS, sizeof *taken);
#else
    taken = draw(2) ? in_statics : cq_stage_alloc(stage, sizeof in_statics);
#endif
    cq_task *story = cq_seq();
    for (int step = 0; step < step_count; step++) {
        marked_way[step] = step == 0 || draw(2) ? draw(MOST_WAYS) : -1;
        story = cq_append(story, random_step(step));
    }
    return cq_append(story, random_fault());
}
