/* Drives the engine's whole API from a string of bytes. */
#include "chaos.h"

#include <cueline/inspect.h>
#include <stdlib.h>
#include <string.h>

#include "../fuzz/fuzz.h"

enum { NAMES = 12, VALUES = 5, DEEPEST = 4, SECONDS = 12, MOST_TASKS = 2000 };

typedef struct {
    const uint8_t *bytes;
    size_t left;
    bool any_step, closing;
    int tasks, hooks_alive, running;
    float values[VALUES];
    chaos_result result;
} chaos;

typedef struct {
    chaos *world;
    bool running;
} hook_state;

static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f",
                                         "g", "h", "i", "j", "k", "l"};

static unsigned draw(chaos *world, unsigned limit)
{
    if (!world->left)
        return 0;
    world->left--;
    return *world->bytes++ % limit;
}

static cq_task *grow(chaos *world, int depth);

static void mix(chaos *world, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    world->result.digest = (world->result.digest ^ bits ^ bits >> 29) * 0x100000001B3U;
}

static void meddle(cq_queue *queue, chaos *world)
{
    static const double speeds[] = {1, 2, 0.5, 0, 3, 1.1};
    cq_id id = draw(world, 6) == 1 ? cq_current(queue) : cq_find(queue, names[draw(world, NAMES)]);
    unsigned verb = draw(world, 32);
    if (verb == 1 || verb == 2)
        cq_cancel(queue, id);
    else if (verb >= 3 && verb <= 6)
        cq_skip(queue, id);
    else if (verb == 7)
        cq_finish(queue, id);
    else if (verb == 8 || verb == 9)
        cq_pause(queue, id);
    else if (verb >= 10 && verb <= 13)
        cq_resume(queue, id);
    else if (verb == 14 || verb == 15)
        cq_speed(queue, id, speeds[draw(world, 6)]);
    else if (verb == 16 || verb == 17)
        cq_signal(queue, names[draw(world, 2)]);
    else if (verb == 18)
        cq_press(queue, 'a' + (int)draw(world, 2));
    else if (verb >= 19 && verb <= 22)
        (verb == 19 ? cq_add : cq_run)(queue, grow(world, 2));
    else if (verb == 23 && draw(world, 8) == 1)
        cq_clear(queue);
    else if (verb == 24 && world->any_step)
        cq_forget(queue, &world->values[draw(world, VALUES)], sizeof(float));
}

static void act(cq_queue *queue, void *data)
{
    chaos *world = data;
    if (world->closing)
        return;
    world->result.callbacks++;
    mix(world, cq_now(queue));
    for (int i = 0; i < VALUES; i++)
        mix(world, cq_value(queue, &world->values[i]));
    for (unsigned deeds = draw(world, 3); deeds; deeds--)
        meddle(queue, world);
}

static bool decide(cq_queue *queue, void *world)
{
    act(queue, world);
    return draw(world, 3) != 0;
}

static cq_task *build(cq_queue *queue, void *world)
{
    act(queue, world);
    return grow(world, 3);
}

static void hook_start(cq_queue *queue, void *data)
{
    hook_state *state = data;
    REQUIRE(!state->running);
    state->running = true;
    act(queue, state->world);
}

static bool hook_step(cq_queue *queue, void *data, double elapsed)
{
    hook_state *state = data;
    REQUIRE(state->running && elapsed >= 0);
    return decide(queue, state->world);
}

static void hook_stop(cq_queue *queue, void *data, cq_ending ending)
{
    hook_state *state = data;
    REQUIRE(state->running);
    state->running = false;
    if (!state->world->closing)
        mix(state->world, ending);
    act(queue, state->world);
}

static void hook_destroy(void *data)
{
    hook_state *state = data;
    REQUIRE(!state->running);
    state->world->hooks_alive--;
    free(state);
}

static cq_task *hooked(chaos *world, cq_task *task)
{
    static const cq_kind quiet = {.start = hook_start, .stop = hook_stop, .destroy = hook_destroy};
    cq_kind kind = quiet;
    if (draw(world, 2) && world->any_step)
        kind.step = hook_step;
    hook_state *state = calloc(1, sizeof *state);
    REQUIRE(state);
    state->world = world;
    world->hooks_alive++;
    return task ? cq_wrap(&kind, state, task) : cq_custom(&kind, state);
}

static cq_task *grow_leaf(chaos *world)
{
    unsigned kind = draw(world, 16);
    double seconds = draw(world, 8) / 7.0;
    if (kind < 3)
        return cq_delay(seconds);
    if (kind < 8)
        return cq_call(act, world);
    if (kind < 12) {
        float *target = &world->values[draw(world, VALUES - 1)];
        double to = draw(world, 100);
        cq_ease ease = (cq_ease)draw(world, CQ_IN_OUT_BOUNCE + 1);
        return kind < 10 ? cq_tween(target, to, seconds, .ease = ease, .relative = kind == 8)
                         : cq_tween_xy(target, to, -to, seconds, .ease = ease);
    }
    if (kind == 12)
        return draw(world, 2) ? cq_wait(names[draw(world, 2)]) : cq_key('a');
    if (kind == 13)
        return world->any_step && draw(world, 2) ? cq_until(decide, world) : hooked(world, NULL);
    return cq_lazy(build, world);
}

/* The delay has no name, so nothing can make a pass take no time. */
static cq_task *loop_body(chaos *world, int depth)
{
    cq_task *body = grow(world, depth + 1);
    return world->any_step && draw(world, 2) ? body : cq_par(cq_delay(0.25), body);
}

static cq_task *grow_branch(chaos *world, int depth)
{
    unsigned kind = draw(world, 12);
    if (kind < 7) {
        cq_task *group = kind < 3 ? cq_seq() : kind < 6 ? cq_par() : cq_race();
        for (unsigned count = draw(world, 5); count; count--)
            group = cq_append(group, grow(world, depth + 1));
        return group;
    }
    if (kind == 7) {
        unsigned passes = draw(world, 4);
        return cq_repeat(passes, grow(world, depth + 1));
    }
    if (kind == 8)
        return draw(world, 2) ? cq_while(decide, world, loop_body(world, depth))
                              : cq_forever(loop_body(world, depth));
    cq_task *first = grow(world, depth + 1);
    return kind == 9 ? cq_if_else(decide, world, first, grow(world, depth + 1))
                     : hooked(world, first);
}

static cq_task *grow(chaos *world, int depth)
{
    if (++world->tasks > MOST_TASKS)
        return cq_delay(0);
    bool leaf = depth >= DEEPEST || draw(world, DEEPEST) < (unsigned)depth;
    cq_task *task = leaf ? grow_leaf(world) : grow_branch(world, depth);
    return draw(world, 2) ? cq_named(names[draw(world, NAMES)], task) : task;
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    chaos *world = data;
    if (!event->task.bits)
        return;
    cq_info info = {.size = sizeof info};
    cq_description description;
    REQUIRE(cq_inspect(queue, event->task, &info) && cq_describe(queue, event->task, &description));
    REQUIRE(description.progress <= 1);
    if (event->type == CQ_EVENT_STARTED) {
        REQUIRE(info.started && !info.finished);
        REQUIRE(cq_started(queue, info.parent));
        REQUIRE(!info.parent.bits || !cq_finished(queue, info.parent));
        world->running++;
    } else if (event->type == CQ_EVENT_ENDED || event->type == CQ_EVENT_REMOVED) {
        REQUIRE(info.finished);
        world->running -= event->type == CQ_EVENT_ENDED && info.started;
    }
}

/* A task that no skip can end has been lost by the engine. */
static void skip_everything(cq_queue *queue, chaos *world)
{
    world->left = 0;
    world->closing = true;
    for (cq_id tree; (tree = cq_first_child(queue, (cq_id){0})).bits;) {
        cq_skip(queue, tree);
        cq_update(queue, 0);
        REQUIRE(cq_finished(queue, tree));
    }
    REQUIRE(cq_count(queue) == 0 && world->running == 0 && world->hooks_alive == 0);
}

chaos_result chaos_play(const uint8_t *bytes, size_t size, int updates_a_second)
{
    chaos world = {.bytes = bytes, .left = size, .any_step = !updates_a_second};
    cq_queue *queue = cq_queue_new();
    cq_observe(queue, observe, &world);
    for (int second = 0; second < SECONDS; second++) {
        cq_run(queue, grow(&world, 0));
        act(queue, &world);
        for (int i = 0; i < (world.any_step ? 3 : updates_a_second); i++)
            cq_update(queue, world.any_step ? draw(&world, 8) / 10.0 : 1.0 / updates_a_second);
        char text[256];
        REQUIRE(cq_dump(queue, text, sizeof text) > 0 && cq_next_due(queue) >= 0);
    }
    for (int i = 0; i < VALUES; i++)
        mix(&world, world.values[i]);
    if (size % 2)
        skip_everything(queue, &world);
    world.closing = true;
    cq_queue_free(queue);
    REQUIRE(world.hooks_alive == 0);
    return world.result;
}
