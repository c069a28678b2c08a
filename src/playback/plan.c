/* Decides what to ask of the scene's process next. */
#include "state.h"

static int64_t sooner(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static const take_step *next_key(const playback *self)
{
    const step_list *keys = &self->script.keys;
    return self->cursor.key < keys->count && !self->report.ended ? &keys->steps[self->cursor.key]
                                                                 : NULL;
}

static int64_t next_live_tick(const playback *self)
{
    if (self->live_count == 0 || self->report.ended)
        return NEVER;
    return self->live[0].tick > self->live_ready ? self->live[0].tick : self->live_ready;
}

/* The taps hear nothing while ticks are sought, so that no breakpoint counts as met. */
static void add_tells(playback *self, runner_request *request)
{
    if (request->played ? self->told : !self->armed)
        return;
    for (int i = 0; i < MOST_TAPS; i++)
        request->tells[i] = request->played ? buffer_text(&self->tells[i]) : "";
    self->told = self->armed = request->played;
}

static bool send_request(playback *self, purpose reason, runner_request request)
{
    int64_t tick = self->report.tick;
    request.action = self->action;
    request.replaying_until = self->options.guarded || self->catching_up ? NEVER : self->played;
    if (request.until > tick) {
        request.played = tick >= self->sought_to;
        request.search = tick >= self->search_from ? self->search : FIND_NOTHING;
        request.search_name = request.search == FIND_TASK ? buffer_text(&self->search_name) : NULL;
        add_tells(self, &request);
    }
    self->showing = reason == FOR_SHOW || (request.until > tick && request.until == self->goal);
    if (self->showing) {
        request.show = true;
        request.columns = self->columns;
        request.rows = self->rows;
        request.sampled = self->sampled;
        request.lists = self->lists;
    }
    self->shown = false;
    self->action = (runner_action){0};
    self->asked = reason;
    self->asked_until = request.until;
    runner_send(self->process, &request);
    return true;
}

static bool ask_who(playback *self, purpose reason, int key, cq_id task)
{
    runner_cue cue = {.type = CUE_NOW, .key = key, .task = task};
    return send_request(self, reason, (runner_request){.cue = cue, .until = self->report.tick});
}

/* The first tick at which something other than the take's next step needs attention. */
static int64_t next_stop(const playback *self)
{
    int64_t tick = self->report.tick;
    int64_t until = sooner(self->goal, next_live_tick(self));
    if (next_key(self))
        until = sooner(until, next_key(self)->tick);
    if (self->sought_to > tick)
        until = sooner(until, self->sought_to);
    if (self->search != FIND_NOTHING && self->search_from > tick)
        until = sooner(until, self->search_from);
    return until;
}

static bool follow_order(playback *self, const replay_order *order)
{
    bool no_input_comes = !next_key(self) && self->live_count == 0;
    runner_request request = {.cue = order->cue, .cue_text = order->cue_text};
    request.until = self->report.tick;
    switch (order->type) {
    case ORDER_SHOT:
        request.show = self->options.shot && !buffer_text_or_null(&self->fault);
        return send_request(self, FOR_STEP, request);
    case ORDER_NOW:
        return send_request(self, FOR_STEP, request);
    case ORDER_AWAIT:
        request.until = next_stop(self);
        request.stop_when_idle = no_input_comes;
        return send_request(self, FOR_STEP, request);
    case ORDER_SLEEP:
        request.until = sooner(next_stop(self), order->until);
        return send_request(self, FOR_TIME, request);
    default:
        request.until = next_stop(self);
        request.stop_when_idle = no_input_comes && (self->options.headless || self->search);
        return send_request(self, FOR_TIME, request);
    }
}

/* The goals that depend on how far the take has got. */
static void review_goal(playback *self)
{
    const replay *cursor = &self->cursor;
    int64_t tick = self->report.tick;
    bool take_is_over = !replay_step(cursor, &self->script) && !next_key(self);
    if (self->live_count > 0 && self->goal < self->live_ready)
        self->goal = self->live_ready; /* a halt has come between two inputs */
    if (self->seeks_moment && cursor->step >= self->destination.steps) {
        settle_at(self, cursor->done_at + self->destination.ticks);
        self->nears_moment = true;
    } else if (self->seeks_take_end && take_is_over) {
        /* The last input has a tick to show its effect. */
        bool pending = self->action.type != ACT_NOTHING && !self->report.ended;
        settle_at(self, tick + pending);
        self->status.found = true;
    } else if (self->search == FIND_TASK && take_is_over && !self->borrowed_auto &&
               self->action.type == ACT_NOTHING && self->report.automatic != AUTO_ALL) {
        self->borrowed_auto = true;
        self->own_auto = self->report.automatic;
        queue_input(self, (live_input){.verb = STEP_AUTO, .value = AUTO_ALL});
    }
}

/* At the goal a step waits, since an input there belongs to the next tick; a setting that has no
 * tick of its own to play does not. */
static bool may_take_step(const playback *self)
{
    const take_step *step = replay_step(&self->cursor, &self->script);
    if (self->report.tick < self->goal)
        return step || !self->report.ended;
    if (!step || self->report.ended)
        return step != NULL;
    return (step->verb == STEP_AUTO || step->verb == STEP_SPEED) &&
           self->cursor.ready <= self->report.tick &&
           (step->tick < 0 || step->tick + self->cursor.shift <= self->report.tick);
}

bool send_next_request(playback *self)
{
    int64_t tick = self->report.tick;
    if (self->child == CHILD_NEW)
        return send_request(self, self->goal == 0 ? FOR_SHOW : FOR_TIME, (runner_request){0});
    for (;;) {
        review_goal(self);
        if (next_live_tick(self) <= tick) {
            const live_input *input = &self->live[0];
            return ask_who(self, FOR_LIVE, input->verb == STEP_PRESS ? input->value : 0,
                           input->task);
        }
        if (tick < self->goal && next_key(self) && next_key(self)->tick <= tick)
            return ask_who(self, FOR_KEY, (int)next_key(self)->value, (cq_id){0});
        if (!may_take_step(self))
            break;
        replay_order order = replay_next(&self->cursor, &self->script, tick, self->report.ended);
        if (order.type != ORDER_DONE)
            return follow_order(self, &order);
    }
    if (self->shown && self->action.type == ACT_NOTHING)
        return false;
    return send_request(self, FOR_SHOW, (runner_request){.until = tick});
}
