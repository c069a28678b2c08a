/* Drives the engine's whole API from a string of bytes. */
#include "chaos.h"

#include <cueline/inspect.h>
#include <stdlib.h>
#include <string.h>

#include "../fuzz/fuzz.h"

enum { NAMES = 12, VALUES = 5, ENTITIES = 3, DEEPEST = 4, SECONDS = 12, MOST_TASKS = 2000 };

typedef struct chaos chaos;

/* The tasks under one cq_bind, or under none. It is the data of their callbacks. */
typedef struct scope {
    double level; /* first, so that a tween of it and a setter of the scope share an address */
    chaos *world;
    struct scope *outer;
    const char *entity;
    bool dead;
    int hooks_running;
} scope;

struct chaos {
    cq_queue *queue;
    const uint8_t *bytes;
    size_t left;
    bool any_step, closing;
    int tasks, hooks_alive, running, named;
    const char *last_name;
    float values[VALUES];
    int whole;
    double precise;
    uint8_t color[4];
    char entities[ENTITIES];
    scope unbound, scopes[MOST_TASKS];
    int scope_count;
    chaos_result result;
};

typedef struct {
    scope *within;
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

static cq_task *grow(scope *within, int depth);

static void mix(chaos *world, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    world->result.digest = (world->result.digest ^ bits ^ bits >> 29) * 0x100000001B3U;
}

/* A forgotten target keeps what was last written, which depends on the step size. So write now. */
static void write_exact_values(cq_queue *queue, chaos *world)
{
    for (int i = 0; i < VALUES; i++)
        world->values[i] = cq_value(queue, &world->values[i]);
    world->whole = cq_value(queue, &world->whole);
    world->precise = cq_value(queue, &world->precise);
    uint32_t color = cq_value_rgba(queue, world->color);
    for (int i = 0; i < 4; i++)
        world->color[i] = (uint8_t)(color >> (24 - 8 * i));
}

static void forget(cq_queue *queue, chaos *world)
{
    const void *targets[] = {&world->values[draw(world, VALUES)], &world->whole, &world->color[2]};
    write_exact_values(queue, world);
    cq_forget(queue, targets[draw(world, 3)], 1);
}

/* Scopes that the stop hooks make meanwhile belong to a new entity at the same address. */
static void kill_entity(cq_queue *queue, chaos *world)
{
    const char *entity = &world->entities[draw(world, ENTITIES)];
    int count = world->scope_count;
    write_exact_values(queue, world);
    cq_forget(queue, entity, 1);
    for (scope *each = world->scopes; each < world->scopes + count; each++) {
        each->dead |= each->entity == entity || each->outer->dead;
        REQUIRE(!each->dead || !each->hooks_running);
    }
    world->result.deaths++;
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
        (verb == 19 ? cq_add : cq_run)(queue, grow(&world->unbound, 2));
    else if (verb == 23 && draw(world, 8) == 1)
        cq_clear(queue);
    else if (verb == 24)
        forget(queue, world);
    else if (verb == 25 || verb == 26)
        kill_entity(queue, world);
}

static void act(cq_queue *queue, void *data)
{
    const scope *within = data;
    chaos *world = within->world;
    REQUIRE(!within->dead);
    if (world->closing)
        return;
    world->result.callbacks++;
    mix(world, cq_now(queue));
    for (int i = 0; i < VALUES; i++)
        mix(world, cq_value(queue, &world->values[i]));
    mix(world, cq_value(queue, &world->whole));
    mix(world, cq_value(queue, &world->precise));
    mix(world, cq_value_rgba(queue, world->color));
    for (unsigned deeds = draw(world, 3); deeds; deeds--)
        meddle(queue, world);
}

static bool decide(cq_queue *queue, void *within)
{
    act(queue, within);
    return draw(((scope *)within)->world, 3) != 0;
}

static cq_task *build(cq_queue *queue, void *within)
{
    act(queue, within);
    return grow(within, 3);
}

/* How often it is called depends on the step size. */
static void set_level(void *data, double value)
{
    scope *within = data;
    REQUIRE(!within->dead);
    within->level = value;
    if (within->world->any_step)
        act(within->world->queue, within);
}

static void hook_start(cq_queue *queue, void *data)
{
    hook_state *state = data;
    REQUIRE(!state->running);
    state->running = true;
    state->within->hooks_running++;
    act(queue, state->within);
}

static bool hook_step(cq_queue *queue, void *data, double elapsed)
{
    hook_state *state = data;
    REQUIRE(state->running && elapsed >= 0);
    return decide(queue, state->within);
}

static void hook_stop(cq_queue *queue, void *data, cq_ending ending)
{
    hook_state *state = data;
    REQUIRE(state->running);
    state->running = false;
    state->within->hooks_running--;
    if (!state->within->world->closing)
        mix(state->within->world, ending);
    act(queue, state->within);
}

static void hook_destroy(void *data)
{
    hook_state *state = data;
    REQUIRE(!state->running);
    state->within->world->hooks_alive--;
    free(state);
}

static cq_task *hooked(scope *within, cq_task *task)
{
    static const cq_kind quiet = {.start = hook_start, .stop = hook_stop, .destroy = hook_destroy};
    cq_kind kind = quiet;
    if (draw(within->world, 2) && within->world->any_step)
        kind.step = hook_step;
    hook_state *state = calloc(1, sizeof *state);
    REQUIRE(state);
    state->within = within;
    within->world->hooks_alive++;
    return task ? cq_wrap(&kind, state, task) : cq_custom(&kind, state);
}

static cq_task *grow_tween(scope *within, double seconds)
{
    chaos *world = within->world;
    unsigned kind = draw(world, 14), first = draw(world, VALUES - 2);
    float *target = &world->values[first];
    float to = (float)draw(world, 100);
    cq_ease ease = (cq_ease)draw(world, CQ_IN_OUT_BOUNCE + 1);
    bool relative = draw(world, 4) == 1;
    double angle = draw(world, 4) == 1 ? 60 : 0;
    const cq_tween_options *options =
        CQ_OPTIONS(cq_tween_options, .ease = ease, .relative = relative, .angle = angle);
    switch (kind) {
    case 0:
        return cq_tween_int_at(CQ_HERE, &world->whole, to - 50, seconds, options);
    case 1:
        return cq_tween_double_at(CQ_HERE, &world->precise, to, seconds, options);
    case 2:
        return cq_tween_double_at(CQ_HERE, &within->level, to, seconds, options);
    case 3:
    case 4:
        return cq_tween_call_at(CQ_HERE, set_level, within, 1, to, seconds, options);
    case 5:
        return cq_tween_rgba(world->color, (uint32_t)to * 0x02030507U, seconds, .ease = ease);
    case 6:
        return cq_tween_n_at(CQ_HERE, target, 3, (float[]){to, 1, -to}, seconds, options);
    case 7:
        /* A ring of chases depends on the step size, so these only chase later values. */
        return cq_chase(target, 2, world->any_step ? world->values : target + 1, seconds,
                        .ease = ease, .angle = angle);
    case 8:
    case 9:
    case 10:
        return cq_tween_xy_at(CQ_HERE, target, to, -to, seconds, options);
    default:
        return cq_tween_at(CQ_HERE, target, to, seconds, options);
    }
}

static cq_task *grow_leaf(scope *within)
{
    chaos *world = within->world;
    unsigned kind = draw(world, 16);
    double seconds = draw(world, 8) / 7.0;
    if (kind < 2)
        return cq_delay(seconds);
    if (kind < 7)
        return cq_call(act, within);
    if (kind < 12)
        return grow_tween(within, seconds);
    if (kind == 12)
        return draw(world, 2) ? cq_wait(names[draw(world, 2)]) : cq_key('a');
    if (kind == 13)
        return world->any_step && draw(world, 2) ? cq_until(decide, within) : hooked(within, NULL);
    return cq_lazy(build, within);
}

/* The delay has no name, so nothing can make a pass take no time. */
static cq_task *loop_body(scope *within, int depth)
{
    chaos *world = within->world;
    cq_task *body = grow(within, depth + 1);
    return world->any_step && draw(world, 2) ? body : cq_par(cq_delay(0.25), body);
}

static cq_task *grow_branch(scope *within, int depth)
{
    chaos *world = within->world;
    unsigned kind = draw(world, 12);
    if (kind < 7) {
        cq_task *group = kind < 3 ? cq_seq() : kind < 6 ? cq_par() : cq_race();
        for (unsigned count = draw(world, 5); count; count--)
            group = cq_append(group, grow(within, depth + 1));
        return group;
    }
    if (kind == 7) {
        unsigned passes = draw(world, 4);
        return cq_repeat(passes, grow(within, depth + 1));
    }
    if (kind == 8)
        return draw(world, 2) ? cq_while(decide, within, loop_body(within, depth))
                              : cq_forever(loop_body(within, depth));
    cq_task *first = grow(within, depth + 1);
    return kind == 9 ? cq_if_else(decide, within, first, grow(within, depth + 1))
                     : hooked(within, first);
}

static cq_task *grow(scope *within, int depth)
{
    chaos *world = within->world;
    if (++world->tasks > MOST_TASKS)
        return cq_delay(0);
    const char *entity = draw(world, 6) == 1 ? &world->entities[draw(world, ENTITIES)] : NULL;
    if (entity) {
        world->scopes[world->scope_count] =
            (scope){.world = world, .outer = within, .entity = entity};
        within = &world->scopes[world->scope_count++];
    }
    int named_before = world->named;
    bool leaf = depth >= DEEPEST || draw(world, DEEPEST) < (unsigned)depth;
    cq_task *task = leaf ? grow_leaf(within) : grow_branch(within, depth);
    if (world->named > named_before && draw(world, 4) == 1)
        task = cq_from(world->last_name, task);
    if (entity)
        task = cq_bind(entity, task);
    if (!draw(world, 2))
        return task;
    world->named++;
    world->last_name = names[draw(world, NAMES)];
    return cq_named(world->last_name, task);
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
    cq_queue *queue = world.queue = cq_queue_new();
    world.unbound.world = &world;
    cq_observe(queue, observe, &world);
    for (int second = 0; second < SECONDS; second++) {
        cq_run(queue, grow(&world.unbound, 0));
        act(queue, &world.unbound);
        for (int i = 0; i < (world.any_step ? 3 : updates_a_second); i++)
            cq_update(queue, world.any_step ? draw(&world, 8) / 10.0 : 1.0 / updates_a_second);
        mix(&world, world.unbound.level);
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
