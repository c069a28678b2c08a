/* In the child: one play of the search. A decision is due whenever a task starts that has not since
 * the last input, so input is tried between every two steps of the story. */
#include "driver.h"

#include "../runner/child/outbox.h"
#include "drawing.h"
#include "offer.h"
#include "scene_memory.h"

enum {
    SURVEY_TICKS = 30,
    SCENERY_TICKS = 30 * TICKS_A_SECOND, /* for how long new scenery is watched */
    PATIENCE = 600 * TICKS_A_SECOND,     /* of a wait in which only loops run */
    KEYS_A_CHOICE = 5,
    MOST_PASSES_COMPARED = 2000
};

typedef struct {
    const play_order *order;
    const play_rules *rules;
    const probe *sender;
    running_scene *scene;
    task_news *news;
    unsigned habits;
    survey now;
    offer choices;
    hash_table sent;   /* doubts and labels */
    hash_table passes; /* the states at which loops began a pass, since the last decision */
    int decisions, idle_weight;
    uint64_t arrivals; /* at decisions */
    uint64_t serial;   /* of the open dialogue */
    int64_t moved_at;  /* when the story last moved on */

    /* A decision is due, or else the play is waiting. */
    bool is_due, may_wait, is_lingering;
    bool doubts_wait; /* a loop has changed something during it */
    int64_t waiting_since, least_wait, patience;
    uint64_t polled_state;
    uint64_t decided_memory; /* its hash at the last decision */

    drawing_plan drawing;
} driver;

/* It is sent once for each decision, since the parent marks that decision as sampled. */
static void doubt(driver *self, play_doubt cause, uint64_t site)
{
    if (table_add_new(&self->sent, hash_pair(hash_pair(site, cause), self->arrivals)))
        record_send(self->sender, RECORD_DOUBT, site, &cause, sizeof cause);
}

static uint64_t state_hash(const driver *self, uint64_t memory)
{
    return hash_pair(hash_pair(memory, self->news->position), self->now.timers);
}

/* ---- Ticks and inputs ---- */

static void play_tick(driver *self)
{
    scene_play_tick(self->scene);
    drawing_note_news(&self->drawing, self->news);
    if (!self->rules->sought && self->rules->routes->ahead.count == 0)
        drawing_do_tick(&self->drawing, self->news->fresh_start);
}

static bool is_over(const driver *self)
{
    return self->news->found || has_ended(self->scene);
}

/* The parent has the input before the scene does, whatever then becomes of this process. */
static void give(driver *self, scene_input input)
{
    if (is_over(self))
        return;
    buffer bytes = {0};
    buffer_add(&bytes, &input, sizeof input);
    buffer_print(&bytes, "%s%c", input.text ? input.text : "", 0);
    record_send(self->sender, RECORD_INPUT, (uint64_t)self->scene->tick, bytes.bytes, bytes.length);
    buffer_release(&bytes);
    outbox_flush();
    scene_give(self->scene, &input);
    if (is_setting(input.verb))
        return;
    self->news->inputs++;
    play_tick(self);
}

static void press(driver *self, int key)
{
    give(self, (scene_input){STEP_PRESS, .value = key});
}

static void set_lingering(driver *self, bool lingers)
{
    if (lingers != self->is_lingering)
        give(self, (scene_input){STEP_AUTO, .value = lingers ? AUTO_OFF : AUTO_DIALOGUE});
    self->is_lingering = lingers;
}

static void pick(driver *self, size_t option)
{
    cq_id menu = self->now.open.task;
    size_t presses = self->now.open.option_count + 1;
    for (int key = CQ_KEY_DOWN;
         key == CQ_KEY_DOWN && self->now.open.task.bits == menu.bits && presses-- > 0;) {
        press(self, key = key_for_option(option, self->now.open.highlighted));
        survey_take(&self->now, self->scene, self->habits);
    }
}

static void make_move(driver *self, const player_move *move)
{
    const cq_stage *stage = self->scene->stage;
    self->is_due = move->type > MOVE_LINGER;
    self->may_wait = true;
    self->doubts_wait = false;
    self->waiting_since = self->scene->tick;
    self->least_wait = self->news->new_scenery || self->habits & READS_CLOCK ? SCENERY_TICKS : 0;
    if (self->news->new_scenery && move->type == MOVE_LINGER)
        drawing_watch_closely(&self->drawing);
    self->news->new_scenery = false;
    set_lingering(self, move->type == MOVE_LINGER && self->now.open.state < CQ_PROMPT_MENU);
    if (move->type == MOVE_PICK)
        pick(self, (size_t)move->value);
    if (move->type == MOVE_PRESS)
        press(self, move->value);
    if (move->type == MOVE_ANSWER && *move->text)
        give(self, (scene_input){STEP_PASTE, .text = move->text});
    if (move->type == MOVE_RUSH && cq_stage_prompt(stage)->state == CQ_PROMPT_TYPING)
        press(self, CQ_KEY_ENTER);
    if (move->type == MOVE_ANSWER ||
        (move->type == MOVE_RUSH && cq_stage_prompt(stage)->serial == self->serial))
        press(self, CQ_KEY_ENTER);
    if (move->type <= MOVE_LINGER)
        play_tick(self);
}

/* ---- Decisions ---- */

static void send_decision(driver *self)
{
    const offer *made = &self->choices;
    self->arrivals++;
    buffer bytes = {0};
    buffer_add(&bytes, &made->met, sizeof made->met);
    buffer_add(&bytes, made->choices, made->met.count * sizeof *made->choices);
    record_send(self->sender, RECORD_DECISION, 0, bytes.bytes, bytes.length);
    buffer_release(&bytes);
    for (size_t i = 0; i < made->met.count; i++) {
        uint64_t id = made->choices[i].id;
        if (!table_find(self->rules->labels, id) && table_add_new(&self->sent, id))
            record_send(self->sender, RECORD_LABEL, id, made->moves[i].text,
                        strlen(made->moves[i].text) + 1);
    }
    if (self->now.open.state == CQ_PROMPT_QUESTION)
        doubt(self, DOUBT_ANSWER, made->met.place);
    if (made->samples_keys)
        doubt(self, DOUBT_KEY, made->met.place);
    if (self->now.moving && (self->now.is_in_contest || !self->now.open.task.bits))
        doubt(self, DOUBT_TIMING, self->now.moving);
    if (self->habits & READS_CLOCK)
        doubt(self, DOUBT_TIMING, 0);
}

/* Returns false, with the outcome, if the play is to end here. */
static bool decide(driver *self, play_outcome *outcome)
{
    route_map *routes = self->rules->routes;
    decision *met = &self->choices.met;
    self->decided_memory = memory_hash(&self->habits);
    met->state = hash_pair(state_hash(self, self->decided_memory), met->offer);

    /* Under --limit, how long a route has taken is part of its state. */
    met->is_exact = !(self->habits & HIDES_STATE) && self->rules->limit == NEVER;
    send_decision(self);
    bool is_planned = routes->ahead.count > 0;
    *outcome = routes_arrive(routes, met, self->choices.choices) ? PLAY_JOINED : PLAY_CUT;
    if (*outcome == PLAY_CUT || (self->order->manner == PLAY_THE_PLAN && !is_planned))
        return false;
    if (!is_planned && (self->idle_weight >= MOST_IDLE_CHOICES * KEYS_A_CHOICE ||
                        self->decisions >= MOST_DECISIONS)) {
        *outcome = PLAY_STALLED;
        return false;
    }
    uint32_t index = routes_choose(routes);
    if (index >= met->count)
        return false;
    record_send(self->sender, RECORD_CHOICE, index, NULL, 0);
    routes_take(routes, index);
    self->decisions++;
    if (self->choices.choices[index].kind != CHOICE_GO_ON)
        self->idle_weight += met->is_for_keys ? 1 : KEYS_A_CHOICE;
    table_release(&self->passes);
    self->moved_at = self->scene->tick;
    make_move(self, &self->choices.moves[index]);
    return true;
}

/* ---- Between decisions ---- */

static bool is_idle(const running_scene *scene)
{
    return scene->tick > 0 && isinf(cq_next_due(scene->queue)) &&
           autoplay_due(scene, NULL) == NEVER;
}

/* Whether waiting longer could bring anything new. */
static bool wait_is_over(driver *self)
{
    const survey *now = &self->now;
    int64_t waited = self->scene->tick - self->waiting_since;
    bool is_reading =
        !self->is_lingering && now->open.task.bits && now->open.state < CQ_PROMPT_MENU;
    if (is_reading || now->has_lone_timer || (waited < self->least_wait && !is_idle(self->scene)))
        return false;
    uint64_t before = self->polled_state;
    self->polled_state =
        hash_pair(state_hash(self, memory_hash(&self->habits)), (uint64_t)self->decisions);
    bool is_settled =
        !now->has_poller || (before == self->polled_state && !(self->habits & HIDES_STATE));
    if (is_idle(self->scene) || (!now->has_timer && is_settled))
        return true;
    if (waited < self->patience)
        return false;
    doubt(self, DOUBT_TIMING, now->loop ? now->loop : self->news->last_task);
    self->patience = TICKS_A_SECOND;
    self->may_wait = false;
    return true;
}

/* The task to blame for a scene that does not end. */
static uint64_t stays_in(const driver *self)
{
    return self->now.effect ? self->now.effect
           : self->now.loop ? self->now.loop
                            : self->news->last_task;
}

/* For a scene that takes no input at present. False if it may yet move on. */
static bool has_stopped(driver *self, bool began_pass, play_outcome *outcome)
{
    const survey *now = &self->now;
    int64_t quiet = self->scene->tick - self->moved_at;
    *outcome = is_idle(self->scene) ? PLAY_STUCK : now->has_wait ? PLAY_OVERDUE : PLAY_LOOPS;
    if (*outcome == PLAY_STUCK || self->rules->limit != NEVER)
        return *outcome == PLAY_STUCK;
    if (quiet >= QUIET_TICKS && !now->has_wait)
        doubt(self, DOUBT_HOUR, stays_in(self));
    if (quiet >= QUIET_TICKS || now->has_wait)
        return quiet >= QUIET_TICKS;
    if (now->loop && !now->has_timer && !now->has_poller && !now->open.task.bits &&
        !now->has_painter && !self->news->new_pass)
        return quiet >= SCENERY_TICKS;
    return began_pass && !(self->habits & HIDES_STATE) &&
           self->passes.count < MOST_PASSES_COMPARED &&
           !table_add_new(&self->passes, state_hash(self, memory_hash(&self->habits))) &&
           !(self->habits & HIDES_STATE);
}

/* No decision is due when a loop's tasks start again, so input is not tried after their changes. */
static void doubt_repeated_change(driver *self, uint64_t task)
{
    if (self->habits & HIDES_STATE || memory_hash(&self->habits) != self->decided_memory) {
        doubt(self, DOUBT_TIMING, task);
        self->doubts_wait = true;
    }
}

/* Takes in what the last tick brought. Returns whether the scene is worth a look. */
static bool read_news(driver *self)
{
    task_news *news = self->news;
    int64_t tick = self->scene->tick;
    uint64_t serial = cq_stage_prompt(self->scene->stage)->serial;
    bool is_new_page = serial != self->serial;
    bool has_changed = is_new_page || news->any_start || news->new_pass;
    if (is_new_page || news->first_start || news->story_start)
        self->moved_at = tick;
    if (is_new_page || news->fresh_start)
        self->is_due = self->may_wait = true;
    if (news->acting_start && !self->is_due && !self->doubts_wait)
        doubt_repeated_change(self, news->acting_start);
    news->acting_start = 0;
    self->idle_weight = news->first_start ? 0 : self->idle_weight;
    self->serial = serial;
    news->any_start = news->fresh_start = news->first_start = news->story_start = false;
    news->new_pass = false;
    return (has_changed && self->is_due) || tick % SURVEY_TICKS == 0;
}

static play_outcome play(driver *self)
{
    const play_rules *rules = self->rules;
    running_scene *scene = self->scene;
    play_outcome outcome;
    for (bool has_moved = true; !is_over(self);) {
        if (scene->tick >= rules->limit)
            return PLAY_OVERDUE;
        if (scene->tick - rules->start >= LONGEST_PLAY) {
            doubt(self, DOUBT_LENGTH, self->news->last_task);
            return PLAY_CUT;
        }
        bool began_pass = self->news->new_pass;
        bool looks = read_news(self) || has_moved;
        has_moved = false;
        if (looks) {
            survey_take(&self->now, scene, self->habits);
            self->moved_at = self->now.has_story_timer ? scene->tick : self->moved_at;
            self->is_due = self->is_due || wait_is_over(self);
            uint64_t rival = find_rival_timer(scene);
            if (rival)
                doubt(self, DOUBT_TIMING, rival);
        }
        if (looks && self->is_due) {
            set_lingering(self, false);
            offer_make(&self->choices, scene, &self->now, self->news, self->habits, self->may_wait);
            if (rules->limit != NEVER) /* it is a limit on a player who does not dawdle */
                offer_drop_paces(&self->choices);
            has_moved = self->choices.met.count > 0;
            if (has_moved ? !decide(self, &outcome) : has_stopped(self, began_pass, &outcome))
                return outcome;
        }
        if (!has_moved)
            play_tick(self);
    }
    return self->news->found ? PLAY_FOUND : PLAY_ENDED;
}

/* ---- A whole play ---- */

static void play_given(driver *self)
{
    running_scene *scene = self->scene;
    const step_list *given = self->rules->given;
    for (size_t next = 0; !is_over(self); play_tick(self)) {
        for (; next < given->count && given->steps[next].tick <= scene->tick; next++) {
            const take_step *step = &given->steps[next];
            scene_input input = {step->verb, (int)step->value, .text = step->text};
            if (step->verb == STEP_SKIP || step->verb == STEP_CANCEL)
                input.task = address_find(scene->queue, scene->root, step->task);
            scene_give(scene, &input);
        }
        if (scene->tick >= self->rules->start)
            return;
    }
}

static play_outcome play_as_auto(driver *self)
{
    give(self, (scene_input){STEP_AUTO, .value = AUTO_ALL});
    while (!is_over(self) && !is_idle(self->scene) &&
           self->scene->tick - self->rules->start < QUIET_TICKS)
        play_tick(self);
    return self->news->found ? PLAY_FOUND : PLAY_CUT;
}

void driver_play(const play_order *order, const probe *sender, running_scene *scene)
{
    const play_rules *rules = order->rules;
    driver self = {order,
                   rules,
                   sender,
                   scene,
                   .habits = memory_open(scene),
                   .is_due = true,
                   .may_wait = true,
                   .patience = rules->limit == NEVER ? PATIENCE : TICKS_A_SECOND,
                   .drawing = {scene, sender, .due_at = NEVER},
                   .moved_at = rules->start};
    self.news = tasks_follow(scene, sender, rules->known, rules->sought);
    if (self.habits & USES_CHANCE)
        doubt(&self, DOUBT_CHANCE, 0);
    routes_begin(rules->routes, &order->plan, order->number);
    play_given(&self);
    if (order->manner != PLAY_AS_AUTO)
        give(&self, (scene_input){STEP_AUTO, .value = AUTO_DIALOGUE});
    play_end end = {.outcome = order->manner == PLAY_AS_AUTO ? play_as_auto(&self) : play(&self)};
    end.tick = scene->tick;
    end.site = end.outcome == PLAY_LOOPS ? stays_in(&self)
               : self.news->last_line    ? self.news->last_line
                                         : self.news->last_task;
    if (end.outcome == PLAY_STUCK || end.outcome == PLAY_OVERDUE)
        send_lists(scene, 1U << RUNNER_WAITING | 1U << RUNNER_STALLED);
    record_send(sender, RECORD_END, 0, &end, sizeof end);
}
