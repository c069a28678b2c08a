/* Plays a route on the real stage. */
#include "rehearsal.h"

#include "../../runner/wording.h"
#include "stage_probe.h"

#include <stdlib.h>

/* A stride is a second, or as long as nothing is due. */
enum { STRIDES_BEFORE_A_KEY = 60, STRIDES_FOR_A_THREAD = 120, MOST_STRIDES = 3600 };

enum { MOST_PROBLEMS = 100 }; /* that a stage keeps */

typedef struct {
    rehearsal *self;
    const script_route *route;
    playback *play;
    const playback_status *now;
    uint32_t *expected; /* by point: how often the route has yet to play it */
    bool *is_shown;
    size_t decided, left, left_beside;
    int idle_strides;
    bool awaits_key, has_strayed;
} play_state;

/* ---- Following the play ---- */

static const char *kind_of(const point *at)
{
    if (!at->statement)
        return "node";
    return at->statement->kind == CQ_YARN_LINE     ? "line"
           : at->statement->kind == CQ_YARN_OPTION ? "option"
           : at->effect                            ? ""
                                                   : NULL;
}

static void write_place(buffer *key, const char *kind, const char *file, int line)
{
    buffer_clear(key);
    buffer_print(key, "%s %d %s", kind, line, file);
}

static void list_places(rehearsal *self)
{
    const model *script = self->story->script;
    self->is_beside = must_allocate(script->point_count, sizeof *self->is_beside);
    buffer key = {0};
    for (uint32_t i = 0; i < script->point_count; i++) {
        const point *at = &script->points[i];
        const cq_yarn_node *node = &script->program->nodes.items[at->node];
        if (action_at(at) == DOES_RUN && at->effect->is_beside)
            model_flood(script, &at->calls, true, self->is_beside);

        /* A node group has the line of its first member, and starts even if that one does not. */
        bool is_first_member = !at->statement && node->group != NONE &&
                               script->program->nodes.items[node->group].next_member == at->node;
        if (!kind_of(at) || is_first_member)
            continue;
        write_place(&key, kind_of(at), node->file,
                    (int)(at->statement ? at->statement->line : node->line));
        if (must_name(&self->places, must_have(key.bytes), key.length) == self->points.count)
            numbers_add(&self->points, i);
    }
    buffer_release(&key);
}

static uint32_t point_at(const rehearsal *self, const char *kind, const char *file, int line)
{
    buffer key = {0};
    write_place(&key, kind, file, line);
    uint32_t place = names_find(&self->places, must_have(key.bytes), key.length);
    buffer_release(&key);
    return place == NONE ? NONE : self->points.items[place];
}

static void hear_start(void *data, const char *kind, const char *file, int line)
{
    play_state *state = data;
    rehearsal *self = state->self;
    uint32_t at = point_at(self, kind, file, line);
    if (at == NONE && (at = point_at(self, "", file, line)) == NONE)
        return;
    if (!state->is_shown[at])
        numbers_add(&self->shown, at);
    state->is_shown[at] = true;
    const point *played = &self->story->script->points[at];
    state->awaits_key |=
        action_at(played) == DOES_KEY && !played->effect->is_beside && !self->is_beside[at];
    if (state->expected[at] == 0)
        return;
    state->expected[at]--;
    --*(self->is_beside[at] ? &state->left_beside : &state->left);
    state->idle_strides = 0;
}

static void hear_misfit(void *data, const char *file, int line, int rows_cut)
{
    rehearsal *self = ((play_state *)data)->self;
    const model *script = self->story->script;
    uint32_t at = point_at(self, "line", file, line);
    bool has_pages = at != NONE && strstr(script->points[at].statement->text, "[page");
    if (rows_cut == 0 && (has_pages || !cq_script_languages(script->script, 1)))
        return;
    buffer_print(&self->advice, "%s:%d: ", file, line);
    if (self->language)
        buffer_print(&self->advice, "in %s, ", self->language);
    buffer_print(&self->advice, rows_cut
                                    ? "this menu does not fit the stage, so it scrolls\n"
                                    : "this line does not fit its bubble, so it takes pages\n");
}

/* ---- Driving it ---- */

static void give(const play_state *state, scene_input input)
{
    playback_give(state->play, input);
    playback_work(state->play, -1);
}

static void play_ticks(const play_state *state, int64_t ticks)
{
    playback_advance(state->play, ticks);
    playback_work(state->play, -1);
}

static bool is_over(const play_state *state)
{
    const rehearsal *self = state->self;
    return state->now->ended || state->now->fault || state->has_strayed ||
           (self->limit > 0 && state->now->tick >= self->limit) ||
           (self->until != NONE && state->is_shown[self->until]);
}

static void let_time_run_out(const play_state *state, float seconds)
{
    uint64_t serial = state->now->reading.serial;
    int64_t end = state->now->tick + (int64_t)((double)seconds * TICKS_A_SECOND);
    if (end - 3 > state->now->tick)
        play_ticks(state, end - 3 - state->now->tick);
    while (state->now->reading.serial == serial && !is_over(state) &&
           state->now->tick < end + TICKS_A_SECOND)
        play_ticks(state, 1);
}

static void decide(play_state *state)
{
    const decision *next = &state->route->decisions[state->decided];
    const runner_item *options;
    size_t count = state->now->asking ? 0 : playback_fetch(state->play, RUNNER_OPTIONS, &options);
    if ((state->has_strayed = count != next->shown))
        return;
    state->decided++;
    state->idle_strides = 0;
    if (next->kind == DECIDES_OPTION)
        playback_choose(state->play, next->number);
    if (next->kind == DECIDES_TIMEOUT)
        let_time_run_out(state, next->seconds);
    if (next->kind == DECIDES_ANSWER && *next->answer)
        give(state, (scene_input){STEP_PASTE, .text = next->answer});
    if (next->kind == DECIDES_ANSWER)
        give(state, (scene_input){STEP_PRESS, .value = CQ_KEY_ENTER});
}

/* A key that the story does not itself wait for may skip something, so it is the last resort. */
static bool press_key(play_state *state)
{
    const playback_status *now = state->now;
    bool is_needed = state->awaits_key || now->due_in == NEVER ||
                     state->idle_strides % STRIDES_BEFORE_A_KEY == STRIDES_BEFORE_A_KEY - 1;
    const runner_item *keys;
    size_t count = now->wants_key && !now->reading.serial && is_needed
                       ? playback_fetch(state->play, RUNNER_KEYS, &keys)
                       : 0;
    if (count == 0)
        return false;
    int key = (int)keys[count - 1].number;
    state->awaits_key = false;
    give(state, (scene_input){STEP_PRESS, .value = key == CQ_ANY_KEY ? CQ_KEY_ENTER : key});
    return true;
}

static void stride(const play_state *state)
{
    const playback_status *now = state->now;
    const rehearsal *self = state->self;
    int64_t ticks = now->due_in == NEVER ? TICKS_A_SECOND : later(now->due_in, TICKS_A_SECOND);
    if (self->limit > 0 && now->tick + ticks > self->limit)
        ticks = self->limit - now->tick;
    if (now->deciding) {
        play_ticks(state, TICKS_A_SECOND);
        return;
    }
    playback_search(state->play, GOAL_MENU, ticks, NULL);
    playback_work(state->play, -1);
}

static bool has_played_all(const play_state *state)
{
    return state->decided == state->route->count && state->left == 0;
}

static void drive(play_state *state)
{
    const script_route *route = state->route;
    const playback_status *now = state->now;
    bool runs_to_end =
        route->end == MOVE_ENDS || route->end == MOVE_FAULTS || state->self->limit > 0;
    give(state, (scene_input){STEP_AUTO, .value = AUTO_DIALOGUE});
    play_ticks(state, 1);
    while (!is_over(state) && state->idle_strides++ < MOST_STRIDES) {
        bool waits_for_thread =
            route->is_apart && state->left_beside > 0 && state->idle_strides < STRIDES_FOR_A_THREAD;
        bool is_idle = now->due_in == NEVER && !now->wants_key;
        if (now->deciding && state->decided < route->count)
            decide(state);
        else if (is_idle ||
                 (!waits_for_thread && (now->deciding || (has_played_all(state) && !runs_to_end))))
            return;
        else if (!press_key(state))
            stride(state);
    }
}

/* ---- What came of it ---- */

static bool is_games_function(const model *script, const char *line, size_t length)
{
    static const char cause[] = ": there is no function ";
    const char *name = strstr(line, cause);
    if (!name || name > line + length)
        return false;
    name += strlen(cause);
    for (uint32_t i = 0; i < script->program->functions.count; i++) {
        const cq_yarn_callee *callee = &script->program->functions.items[i];
        if (strlen(callee->function.name) == (size_t)(line + length - name) &&
            starts_with(name, callee->function.name))
            return !callee->is_inferred;
    }
    return false;
}

static size_t add_faults(rehearsal *self, const char *lines)
{
    size_t count = 0;
    for (size_t length; lines && *lines; lines += length + (lines[length] == '\n'), count++) {
        length = strcspn(lines, "\n");
        if (!is_games_function(self->story->script, lines, length))
            buffer_print(&self->faults, "%.*s\n", (int)length, lines);
    }
    return count;
}

static void add_waits(const play_state *state, const char *why)
{
    const runner_item *waits;
    if (playback_fetch(state->play, RUNNER_WAITING, &waits) == 0)
        return;
    word_wait(&waits[0], true, &state->self->faults);
    buffer_print(&state->self->faults, "; %s\n", why);
}

static void review(play_state *state)
{
    rehearsal *self = state->self;
    const playback_status *now = state->now;
    move_end end = state->route->end;
    self->has_ended = now->ended && !now->has_failed;
    self->went_as_planned = self->until != NONE ? state->is_shown[self->until]
                                                : has_played_all(state) && !state->has_strayed &&
                                                      (end != MOVE_ENDS || self->has_ended);
    if (self->until != NONE)
        give(state, (scene_input){STEP_AUTO, .value = AUTO_OFF});
    playback_write_take(state->play, &self->take);
    size_t problems = add_faults(self, now->errors) + add_faults(self, now->warnings);
    self->lost_problems =
        problems + playback_module(state->play)->problems_at_load >= MOST_PROBLEMS;
    add_faults(self, now->fault);
    if (now->advice)
        buffer_print(&self->advice, "%s\n", now->advice);
    if (now->ended || now->fault || now->deciding)
        return;
    if (self->limit > 0 && now->tick >= self->limit) {
        buffer why = {0};
        buffer_print(&why, "the scene has not ended at the limit of %s s",
                     ticks_text(now->tick).text);
        add_waits(state, buffer_text(&why));
        buffer_release(&why);
    } else if (now->due_in == NEVER && !now->wants_key && !self->went_as_planned) {
        add_waits(state, "nothing can satisfy it");
    }
}

static playback *open_play(rehearsal *self, uint64_t seed, stage_listener *listener)
{
    struct take take = {.seed = seed};
    const struct take *start = self->start;
    bool is_whole = !start->node || (take.node = strdup(start->node));
    for (size_t i = 0; i < start->variable_count; i++)
        is_whole &= take_set(&take, start->variables[i].name, strlen(start->variables[i].name),
                             start->variables[i].value);
    is_whole &= !self->language || take_set_language(&take, self->language);
    must_have(is_whole ? self : NULL);
    playback_options options = self->options;
    options.probes[0] = stage_probe(listener);
    playback *play = playback_open(&options, &take, &self->faults);
    take_release(&take);
    return play;
}

void rehearsal_play(rehearsal *self, const script_route *route)
{
    const model *script = self->story->script;
    if (!self->is_beside)
        list_places(self);
    buffer_clear(&self->take);
    buffer_clear(&self->faults);
    buffer_clear(&self->advice);
    self->shown.count = 0;
    self->went_as_planned = self->has_ended = false;
    play_state state = {self, route,
                        .expected = must_allocate(script->point_count, sizeof *state.expected),
                        .is_shown = must_allocate(script->point_count, sizeof *state.is_shown)};
    for (size_t i = 0; i < route->marks.count; i++) {
        uint32_t at = route->marks.items[i];
        if (at < script->point_count && script->points[at].statement &&
            kind_of(&script->points[at])) {
            state.expected[at]++;
            ++*(self->is_beside[at] ? &state.left_beside : &state.left);
        }
    }
    stage_listener listener = {hear_start, hear_misfit, &state};
    if ((state.play = open_play(self, route->seed, &listener))) {
        state.now = playback_now(state.play);
        playback_view(state.play, -1, -1, false);
        playback_search(state.play, GOAL_TAKE_END, 1, NULL);
        playback_work(state.play, -1);
        drive(&state);
        review(&state);
        playback_close(state.play, &self->faults);
    }
    free(state.expected);
    free(state.is_shown);
}

void rehearsal_release(rehearsal *self)
{
    buffer_release(&self->take);
    buffer_release(&self->faults);
    buffer_release(&self->advice);
    numbers_release(&self->shown);
    numbers_release(&self->points);
    names_release(&self->places);
    free(self->is_beside);
}
