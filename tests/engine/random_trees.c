/* Seeded random trees, held against the model. */
#include "model.h"

enum { SEEDS_A_ROUND = 1500 };

static plot story;
static float values[VALUES];
static int calls;

static void name_node(int number, char name[12])
{
    snprintf(name, 12, "%d", number);
}

static void act(cq_queue *queue, void *self)
{
    const float exact[VALUES] = {cq_value(queue, &values[0]), cq_value(queue, &values[1]),
                                 cq_value(queue, &values[2])};
    log_call((int)((node *)self - story.nodes), cq_now(queue), exact);
    deed next = story.deeds[calls++];
    char name[12];
    name_node(next.target, name);
    if (next.verb == FORGET) {
        /* The model stops a forgotten tween at its present value. The engine leaves it unwritten.
         */
        memcpy(values, exact, sizeof values);
        cq_forget(queue, &story.nodes[next.target], 1);
    } else if (next.verb != NOTHING) {
        (next.verb == SKIP ? skip_named : cancel_named)(queue, name);
    }
}

static cq_task *build_tween(const node *self, double seconds)
{
    static float goals[200];
    float *value = &values[self->value], to = goals[self->to] = (float)self->to;
    if (self->shape == VECTOR)
        return cq_tween_n(values, VALUES, (float[]){to, to, to}, seconds);
    if (self->shape == CHASE)
        return cq_chase(value, 1, &goals[self->to], seconds);
    return cq_tween(value, to, seconds, .angle = self->shape == ANGLE ? 1000 : 0);
}

static cq_task *build(int number)
{
    node *self = &story.nodes[number];
    double seconds = (double)self->beats / BEATS_A_SECOND;
    cq_task *task;
    if (self->kind == DELAY) {
        task = cq_delay(seconds);
    } else if (self->kind == CALL) {
        task = cq_call(act, self);
    } else if (self->kind == TWEEN) {
        task = build_tween(self, seconds);
    } else if (self->kind == REPEAT) {
        task = cq_repeat(self->passes, build(self->children[0]));
    } else {
        task = self->kind == SEQ ? cq_seq() : self->kind == PAR ? cq_par() : cq_race();
        for (int i = 0; i < self->child_count; i++)
            task = cq_append(task, build(self->children[i]));
    }
    char name[12];
    name_node(number, name);
    return cq_named(name, self->is_bound ? cq_bind(self, task) : task);
}

static void hold_to_model(uint64_t seed, double step, const char *expected)
{
    log_clear();
    memset(values, 0, sizeof values);
    calls = 0;
    cq_queue *queue = cq_queue_new();
    char start[12];
    name_node(story.start, start);
    cq_add(queue, cq_from(start, build(0)));
    while (cq_count(queue))
        cq_update(queue, step);
    cq_queue_free(queue);
    if (strcmp(logged(), expected) != 0)
        ck_abort_msg("seed %d, step %g:\n%.900s\nbut the model:\n%.900s", (int)seed, step, logged(),
                     expected);
    for (int i = 0; i < VALUES; i++)
        if (fabsf(values[i] - story.values[i]) > 1e-3F)
            ck_abort_msg("seed %d: %g, but the model %g", (int)seed, values[i], story.values[i]);
}

TEST_EACH(random_trees_with_cancels_and_skips_match_the_model_at_any_step, 4)
{
    int verbs[VERBS] = {0};
    for (int round = 0; round < SEEDS_A_ROUND; round++) {
        uint64_t seed = (uint64_t)_i * SEEDS_A_ROUND + round, state = seed;
        log_clear();
        plot_grow(&story, &state);
        model_play(&story, &state);
        char *expected = strdup(logged());
        hold_to_model(seed, 1000, expected);
        hold_to_model(seed, 1.0 / 60, expected);
        hold_to_model(seed, 0.125, expected);
        free(expected);
        for (int i = 0; i < calls; i++)
            verbs[story.deeds[i].verb]++;
    }
    ck_assert_int_gt(verbs[CANCEL], 300);
    ck_assert_int_gt(verbs[SKIP], 300);
    ck_assert_int_gt(verbs[FORGET], 150);
}
END_TEST
