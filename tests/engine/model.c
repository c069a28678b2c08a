/* The rules, read as simply as they can be: recursion, and a search for the next event. */
#include "model.h"

static int grow_node(plot *story, uint64_t *seed, int parent, int depth)
{
    int number = story->node_count++;
    node *self = &story->nodes[number];
    unsigned least = depth < 2 ? SEQ : DELAY, most = depth < 4 ? KINDS : SEQ;
    *self = (node){.parent = parent};
    self->kind = (node_kind)(least + random_below(seed, most - least));
    self->beats = (int)random_below(seed, 6);
    self->passes = (int)random_below(seed, 4);
    self->value = (int)random_below(seed, VALUES);
    self->to = (int)random_below(seed, 200);
    self->shape = (tween_shape)random_below(seed, SHAPES);
    self->is_bound = random_below(seed, 2);
    if (self->kind >= SEQ)
        self->child_count = self->kind == REPEAT ? 1 : (int)random_below(seed, MOST_CHILDREN + 1);
    for (int i = 0; i < self->child_count; i++)
        self->children[i] = grow_node(story, seed, number, depth + 1);
    return number;
}

void plot_grow(plot *story, uint64_t *seed)
{
    memset(story, 0, sizeof *story);
    grow_node(story, seed, -1, 0);
    if (random_below(seed, 3) == 0)
        story->start = (int)random_below(seed, story->node_count);
}

void log_call(int number, double time, const float values[VALUES])
{
    char text[80];
    snprintf(text, sizeof text, "%d(%.2f,%.2f,%.2f)", number, values[0], values[1], values[2]);
    log_entry(text, time);
}

static struct state {
    enum { WAITING, RUNNING, OVER } phase;
    bool skip_on_turn, forgotten;
    int life;   /* changes when it ends or is reset, so that a stale caller can tell */
    int inside; /* callers on the C stack that have yet to go on with it */
    int clock, began, order, progress;
    float from[VALUES];
} states[MOST_NODES];

static plot *playing;
static uint64_t *chance;
static int clocks[MOST_NODES], depth, orders, calls, owners[VALUES];

static void take_turn(int number);

static float value_now(int value)
{
    if (owners[value] < 0)
        return playing->values[value];
    const node *tween = &playing->nodes[owners[value]];
    const struct state *state = &states[owners[value]];
    double part = (double)(clocks[state->clock] - state->began) / tween->beats;
    return (float)(state->from[value] + (tween->to - (double)state->from[value]) * part);
}

static void end_subtree(int number)
{
    const node *self = &playing->nodes[number];
    for (int i = 0; i < self->child_count; i++)
        end_subtree(self->children[i]);
    for (int value = 0; value < VALUES; value++) {
        if (owners[value] == number) {
            playing->values[value] = value_now(value);
            owners[value] = -1;
        }
    }
    states[number].phase = OVER;
    states[number].life++;
}

/* A group is forgotten too once its forgotten children leave it nothing to run. */
static void forget_spent_groups(int number)
{
    const node *self = &playing->nodes[number];
    bool any = false, all = true, race_is_won = false, only_delays = true;
    for (int i = 0; i < self->child_count; i++) {
        int child = self->children[i];
        forget_spent_groups(child);
        bool is_empty = playing->nodes[child].kind >= SEQ && !playing->nodes[child].child_count;
        any |= states[child].forgotten;
        all &= states[child].forgotten || is_empty;
        race_is_won |= only_delays && states[child].forgotten;
        only_delays &= playing->nodes[child].kind == DELAY || is_empty;
    }
    states[number].forgotten |= self->kind == RACE ? race_is_won : any && all;
}

static void reset(int number)
{
    for (int i = 0; i < playing->nodes[number].child_count; i++)
        reset(playing->nodes[number].children[i]);
    states[number].phase = WAITING;
    states[number].skip_on_turn = false;
    states[number].life++;
    if (states[number].forgotten)
        end_subtree(number);
}

static void tell_parent(int number)
{
    int parent = playing->nodes[number].parent;
    /* At the end of a skip, the parent is told once the private clock is gone. */
    if (parent < 0 || states[parent].clock != depth)
        return;
    const node *group = &playing->nodes[parent];
    int done = ++states[parent].progress;
    if (group->kind == RACE || (group->kind == REPEAT && states[number].forgotten) ||
        done == (group->kind == REPEAT ? group->passes : group->child_count)) {
        end_subtree(parent);
        tell_parent(parent);
    } else if (group->kind == REPEAT) {
        reset(number);
        take_turn(number);
    } else if (group->kind == SEQ) {
        take_turn(group->children[done]);
    }
}

static bool fire_next_timer(void)
{
    int next = -1, next_due = 0;
    for (int i = 0; i < playing->node_count; i++) {
        if (states[i].phase != RUNNING || states[i].clock != depth || playing->nodes[i].kind >= SEQ)
            continue;
        int due = states[i].began + playing->nodes[i].beats;
        if (next < 0 || due < next_due ||
            (due == next_due && states[i].order < states[next].order)) {
            next = i;
            next_due = due;
        }
    }
    if (next < 0)
        return false;
    clocks[depth] = next_due;
    end_subtree(next);
    tell_parent(next);
    return true;
}

static void move_to_top_clock(int number)
{
    if (states[number].phase != RUNNING)
        return;
    states[number].began -= clocks[states[number].clock];
    states[number].clock = depth;
    for (int i = 0; i < playing->nodes[number].child_count; i++)
        move_to_top_clock(playing->nodes[number].children[i]);
}

static void start(int number);

static void skip(int number)
{
    clocks[++depth] = 0;
    if (states[number].phase == WAITING)
        start(number);
    else
        move_to_top_clock(number);
    while (fire_next_timer()) {
    }
    depth--;
    tell_parent(number);
}

static void mark_inside(int number, int change)
{
    for (; number >= 0; number = playing->nodes[number].parent)
        states[number].inside += change;
}

/* Recursion cannot move its own callers to another clock, so the model leaves those deeds to the
 * test of step sizes: skipping a task that it is inside, and reaching out of a skip. */
static deed choose_deed(void)
{
    deed choice = {(int)random_below(chance, VERBS),
                   (int)random_below(chance, playing->node_count)};
    const struct state *target = &states[choice.target];
    int parent = playing->nodes[choice.target].parent;
    bool within_reach =
        target->phase == WAITING || (parent < 0 ? 0 : states[parent].clock) == depth;
    if (target->phase == OVER || !within_reach || (choice.verb == SKIP && target->inside) ||
        (choice.verb == FORGET && !playing->nodes[choice.target].is_bound))
        choice.verb = NOTHING;
    return choice;
}

static void call(int number)
{
    const float values[VALUES] = {value_now(0), value_now(1), value_now(2)};
    log_call(number, (double)clocks[0] / BEATS_A_SECOND, values);
    mark_inside(number, 1);
    deed choice = {NOTHING, 0};
    for (int tries = 0; tries < 4 && choice.verb == NOTHING; tries++)
        choice = choose_deed();
    playing->deeds[calls++] = choice;
    bool was_running = states[choice.target].phase == RUNNING;
    bool ends = choice.verb == CANCEL || choice.verb == FORGET;
    if (ends)
        end_subtree(choice.target);
    if (choice.verb == FORGET) {
        states[choice.target].forgotten = true;
        forget_spent_groups(0);
    }
    bool survived = states[number].phase == RUNNING;
    end_subtree(number);
    int life = states[number].life;

    if (ends && was_running)
        tell_parent(choice.target);
    else if (choice.verb == SKIP && was_running)
        skip(choice.target);
    else if (choice.verb == SKIP)
        states[choice.target].skip_on_turn = true;
    mark_inside(number, -1);
    if (survived && states[number].life == life)
        tell_parent(number);
}

static void start_children(int number)
{
    const node *self = &playing->nodes[number];
    int life = states[number].life;
    int count = self->kind == PAR || self->kind == RACE ? self->child_count : 1;
    mark_inside(number, 1);
    for (int i = 0; i < count && states[number].life == life; i++)
        take_turn(self->children[i]);
    mark_inside(number, -1);
}

static void start(int number)
{
    const node *self = &playing->nodes[number];
    struct state *state = &states[number];
    state->phase = RUNNING;
    state->clock = depth;
    state->began = clocks[depth];
    state->order = orders++;
    state->progress = 0;
    for (int value = 0; self->kind == TWEEN && value < VALUES; value++) {
        if (value != self->value && self->shape != VECTOR)
            continue;
        state->from[value] = value_now(value);
        owners[value] = self->beats ? number : -1;
        playing->values[value] = self->beats ? state->from[value] : (float)self->to;
    }
    if (self->kind == CALL) {
        call(number);
    } else if (self->child_count &&
               (self->kind != REPEAT || (self->passes && !states[self->children[0]].forgotten))) {
        start_children(number);
    } else if (self->kind >= SEQ || !self->beats) {
        end_subtree(number);
        tell_parent(number);
    }
}

static void take_turn(int number)
{
    if (states[number].phase == OVER)
        tell_parent(number);
    else if (states[number].skip_on_turn)
        skip(number);
    else
        start(number);
}

void model_play(plot *story, uint64_t *seed)
{
    playing = story;
    chance = seed;
    memset(states, 0, sizeof states);
    clocks[0] = depth = orders = calls = 0;
    for (int value = 0; value < VALUES; value++)
        owners[value] = -1;
    for (int on_way = story->start; on_way > 0; on_way = story->nodes[on_way].parent) {
        const node *group = &story->nodes[story->nodes[on_way].parent];
        for (int i = 0; group->kind == SEQ && group->children[i] != on_way; i++)
            end_subtree(group->children[i]);
    }
    start(0);
    while (fire_next_timer()) {
    }
}
