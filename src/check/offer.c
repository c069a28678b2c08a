/* In the child: what is running at this tick, and what a player could do about it. */
#include "offer.h"

#include "../base/array.h"
#include "../runner/child/guard.h"
#include "scene_memory.h"

#include <stdio.h>

enum {
    MOST_ANSWERS = 16,
    LONGEST_UNTIMED = 600 * TICKS_A_SECOND /* then a task of no known length may never end */
};

/* ---- What is running ---- */

/* A digit reaches every open menu, so the one with most options stands for them all. */
static cq_dialogue find_open(const running_scene *scene)
{
    cq_dialogue open = {0}, each = {.size = sizeof each};
    for (size_t i = 0; cq_stage_dialogue(scene->stage, i, &each); i++)
        if (each.takes_keys && each.option_count >= open.option_count)
            open = each;
    return open;
}

static void survey_task(survey *self, const running_scene *scene, cq_id task, unsigned habits)
{
    cq_info info = task_info(scene->queue, task);
    task_note note = tasks_note(task);
    bool is_loop = info.traits & CQ_TRAIT_LOOP && cq_first_child(scene->queue, task).bits;
    self->loop = is_loop && !self->loop ? note.key : self->loop;
    self->effect = note.flags & TASK_HOLDS_UP ? note.key : self->effect;
    self->has_painter |= (note.flags & TASK_PAINTER) != 0;
    if (info.speed == 0 || task.bits == self->open.task.bits || info.traits & CQ_TRAIT_KEY)
        return;
    if (habits & READS_OBJECTS && !is_loop && info.duration > 0)
        self->moving = note.key;
    self->has_wait |= (info.traits & (CQ_TRAIT_SIGNAL | CQ_TRAIT_TEST)) != 0;
    if (note.flags & TASK_SCENERY || info.traits & CQ_TRAIT_SIGNAL)
        return;

    /* A loop whose passes take no time makes one at each tick. */
    if (is_loop && !cq_finished(scene->queue, cq_first_child(scene->queue, task)))
        return;
    bool polls =
        is_loop || info.traits & CQ_TRAIT_TEST || (note.flags & TASK_GLIDES && info.duration < 0);
    int64_t age = scene->tick - tick_of(info.started_at);
    bool will_end = info.duration >= 0 || age < LONGEST_UNTIMED;
    bool is_in_story = !polls && will_end && !(note.flags & TASK_IN_BACKGROUND);
    self->has_poller |= polls;
    self->has_timer |= !polls;
    self->has_story_timer |= is_in_story;
    self->has_lone_timer |= is_in_story && !(note.flags & TASK_IN_LOOP);
    self->is_in_contest |= self->open.task.bits && tasks_compete(task, self->open.task);
    self->moving = note.flags & TASK_GLIDES ? note.key : self->moving;
    if (!polls)
        self->timers += hash_pair(note.key, (uint64_t)age);
}

void survey_take(survey *self, const running_scene *scene, unsigned habits)
{
    *self = (survey){.open = find_open(scene)};
    const cq_id *working;
    for (size_t i = 0, count = tasks_working(&working); i < count; i++)
        survey_task(self, scene, working[i], habits);
    if (self->open.seconds > 0)
        self->has_timer = self->has_lone_timer = true;

    /* How long a menu with no time limit has been open changes nothing. */
    if (self->open.seconds > 0 || (self->open.task.bits && self->open.state < CQ_PROMPT_MENU))
        self->timers += hash_pair(self->open.page_start * 8 + self->open.state,
                                  (uint64_t)(scene->tick - tick_of(self->open.since)));
    self->timers += tasks_note(self->open.task).content;
}

static bool is_timer(const running_scene *scene, cq_id task)
{
    return !(tasks_note(task).flags & (TASK_SCENERY | TASK_DIALOGUE)) &&
           task_info(scene->queue, task).duration > 0;
}

uint64_t find_rival_timer(const running_scene *scene)
{
    const cq_id *working; /* oldest first */
    for (size_t young = tasks_working(&working); young-- > 0;) {
        int64_t inputs = is_timer(scene, working[young]) ? tasks_note(working[young]).inputs : 0;
        for (size_t old = 0; old < young && tasks_note(working[old]).inputs < inputs; old++)
            if (is_timer(scene, working[old]) && tasks_compete(working[old], working[young]) &&
                tasks_compete(working[young], working[old]))
                return tasks_note(working[old]).key;
    }
    return 0;
}

/* ---- What a player could do ---- */

static void add(offer *self, choice offered, player_move move, const char *text)
{
    size_t count = self->met.count;
    if (!array_reserve(&self->choices, &self->choice_capacity, count + 1, sizeof offered) ||
        !array_reserve(&self->moves, &self->move_capacity, count + 1, sizeof move))
        guard_refuse("out of memory");
    for (size_t i = 0; i < count; i++)
        if (self->choices[i].id == offered.id) /* as of two options with the same words */
            offered.id = hash_pair(offered.id, 0);
    (void)snprintf(move.text, sizeof move.text, "%s", text);
    self->choices[count] = offered;
    self->moves[self->met.count++] = move;
    self->met.offer = hash_pair(self->met.offer + offered.kind, offered.id);
}

/* An empty line, and each value that a cq_when or a cq_unless compares the variable with. A
 * question is described as `name: prompt`, and a test as `name = "value"`. */
static void add_answers(offer *self, const running_scene *scene, cq_id question,
                        const buffer *tested)
{
    cq_description asked = {0};
    cq_describe(scene->queue, question, &asked);
    size_t name = strcspn(asked.text, ":");
    add(self, (choice){self->met.place, CHOICE_OPTION}, (player_move){.type = MOVE_ANSWER}, "");
    for (size_t at = 0; at < tested->length && self->met.count <= MOST_ANSWERS;
         at += strlen(tested->bytes + at) + 1) {
        const char *test = tested->bytes + at;
        if (strncmp(test, asked.text, name) != 0 || strncmp(test + name, " = \"", 4) != 0)
            continue;
        char value[NOTE_SIZE];
        const char *quoted = test + name + 4;
        int length = (int)strlen(quoted) - 1;
        (void)snprintf(value, sizeof value, "%.*s", length, quoted);
        if (length > 0 && quoted[length] == '"')
            add(self, (choice){hash_string(self->met.place, value), CHOICE_OPTION},
                (player_move){.type = MOVE_ANSWER}, value);
    }
}

static void add_key(offer *self, uint64_t task, int key, const cq_dialogue *open)
{
    bool is_menu = open->state == CQ_PROMPT_MENU;
    if (is_menu && (key == CQ_KEY_ENTER || key == CQ_KEY_UP || key == CQ_KEY_DOWN ||
                    (key >= '1' && key <= '9' && (size_t)(key - '1') < open->option_count)))
        return;
    for (size_t i = 0; i < self->met.count; i++)
        if (self->moves[i].type == MOVE_PRESS && self->moves[i].value == key)
            return;
    char name[CQ_KEY_NAME_SIZE], label[CQ_KEY_NAME_SIZE + 8];
    (void)snprintf(label, sizeof label, "key %s", cq_key_name(key, name));
    add(self, (choice){hash_pair(task, (uint64_t)key), is_menu ? CHOICE_ASIDE : CHOICE_OPTION},
        (player_move){MOVE_PRESS, .value = key}, label);
    self->met.is_for_keys = !is_menu;
}

static void add_any_key(offer *self, uint64_t task, const cq_dialogue *open, unsigned habits)
{
    static const int special[] = {CQ_KEY_RIGHT, CQ_KEY_LEFT,  CQ_KEY_UP,
                                  CQ_KEY_DOWN,  CQ_KEY_ENTER, CQ_KEY_SPACE};
    if (!(habits & READS_KEYS)) {
        add_key(self, task, open->task.bits ? 'x' : CQ_KEY_ENTER, open);
        return;
    }
    self->samples_keys = true;
    for (size_t i = 0; i < sizeof special / sizeof *special; i++)
        add_key(self, task, special[i], open);
    for (const char *key = "abcdefghijklmnopqrstuvwxyz0123456789"; *key; key++)
        add_key(self, task, *key, open);
}

static void add_keys(offer *self, const running_scene *scene, const survey *now, unsigned habits)
{
    const cq_awaited *awaited;
    for (size_t i = 0, count = awaited_keys(scene, &awaited); i < count; i++) {
        task_note note = tasks_note(awaited[i].task);
        if (note.flags & TASK_DIALOGUE)
            continue;
        self->met.place = now->open.task.bits ? self->met.place : note.key;
        if (awaited[i].key == CQ_ANY_KEY)
            add_any_key(self, note.key, &now->open, habits);
        else
            add_key(self, note.key, awaited[i].key, &now->open);
    }
}

/* Each step of the story may be the one that a wait leads past, so each has its own id. */
static void add_pace(offer *self, const task_news *news, choice_kind kind, player_move move,
                     const char *label)
{
    add(self, (choice){hash_pair(self->met.place + move.type, news->last_task), kind}, move, label);
}

static void add_waits(offer *self, const survey *now, const task_news *news, unsigned habits)
{
    bool shows_more = news->new_scenery || habits & READS_CLOCK;
    bool is_line = now->open.task.bits && now->open.state < CQ_PROMPT_MENU;
    if (is_line && (self->met.count > 0 || now->is_in_contest || news->new_scenery)) {
        add_pace(self, news, CHOICE_GO_ON, (player_move){.type = MOVE_WAIT}, "");
        if (now->is_in_contest)
            add_pace(self, news, CHOICE_PACE, (player_move){.type = MOVE_RUSH}, "read fast");
        if (now->is_in_contest || news->new_scenery)
            add_pace(self, news, CHOICE_PACE, (player_move){.type = MOVE_LINGER}, "read slowly");
    } else if (self->met.count == 0) {
        return;
    } else if (now->open.task.bits) {
        bool runs_out = now->open.seconds > 0 || (now->is_in_contest && now->has_story_timer);
        if (runs_out || now->is_in_contest || shows_more)
            add_pace(self, news, runs_out ? CHOICE_OPTION : CHOICE_PACE,
                     (player_move){.type = MOVE_LINGER}, "no answer");
    } else if (now->has_timer || now->has_poller || shows_more) {
        add_pace(self, news, now->has_story_timer ? CHOICE_GO_ON : CHOICE_PACE,
                 (player_move){.type = MOVE_WAIT}, "");
    }
}

void offer_make(offer *self, const running_scene *scene, const survey *now, const task_news *news,
                unsigned habits, bool may_wait)
{
    const cq_dialogue *open = &now->open;
    self->met = (decision){.place = tasks_note(open->task).key};
    self->samples_keys = false;
    for (size_t i = 0; open->state == CQ_PROMPT_MENU && i < open->option_count; i++)
        add(self, (choice){hash_words(self->met.place, open->options[i]), CHOICE_OPTION},
            (player_move){MOVE_PICK, .value = (int)i}, open->options[i]);
    if (open->state == CQ_PROMPT_QUESTION)
        add_answers(self, scene, open->task, &news->tested);
    else
        add_keys(self, scene, now, habits);
    if (may_wait)
        add_waits(self, now, news, habits);
    else if (self->met.count > 0 && open->task.bits && open->state < CQ_PROMPT_MENU)
        add_pace(self, news, CHOICE_GO_ON, (player_move){.type = MOVE_WAIT}, "");
}

/* They come last. */
void offer_drop_paces(offer *self)
{
    while (self->met.count > 0 && self->choices[self->met.count - 1].kind == CHOICE_PACE)
        self->met.count--;
}
