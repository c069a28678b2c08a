/* In the child: the presses that --auto and a hurry make. Takes record only that these modes were
 * on, so the times below are part of the take format and cannot change. */
#include "child.h"

#include "guard.h"

#include <math.h>
#include <stdlib.h>

enum {
    PAGE_TICKS = 48,
    TICKS_A_CHARACTER = 2,
    DECISION_TICKS = 60,
    KEY_TICKS = 15,
    PATIENT_KEY_TICKS = 600 * TICKS_A_SECOND,
    LONGEST_HURRY = 600 * TICKS_A_SECOND
};

int64_t tick_of(double seconds)
{
    return (int64_t)ceil(seconds * TICKS_A_SECOND - 1e-6);
}

size_t awaited_keys(const child *self, const cq_awaited **awaited)
{
    static cq_awaited *room;
    static size_t capacity;
    size_t count = cq_awaited_input(self->queue, room, capacity);
    if (count > capacity) {
        capacity = 2 * count;
        free(room);
        room = malloc(capacity * sizeof *room);
        if (!room)
            guard_refuse("out of memory");
        cq_awaited_input(self->queue, room, capacity);
    }
    size_t keys = 0;
    while (keys < count && !room[keys].signal)
        keys++;
    *awaited = room;
    return keys;
}

static int64_t reading_ticks(const char *text)
{
    int64_t ticks = PAGE_TICKS;
    for (; *text; text++)
        ticks += (*text & 0xC0) == 0x80 ? 0 : TICKS_A_CHARACTER;
    return ticks;
}

/* The oldest wait comes first, so that none starves. But what is needed is the newest: an older
 * one is likely to be a key that skips the scene. */
static int64_t key_wait_due(const child *self, int *key)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(self, &awaited);
    if (count == 0)
        return NEVER;
    bool only_needed = self->automatic == AUTO_NEEDED;
    const cq_awaited *wait = &awaited[only_needed ? count - 1 : 0];
    *key = wait->key == CQ_ANY_KEY ? CQ_KEY_ENTER : wait->key;
    bool patient = only_needed && !isinf(cq_next_due(self->queue));
    return tick_of(task_info(self->queue, wait->task).started_at) +
           (patient ? PATIENT_KEY_TICKS : KEY_TICKS);
}

int64_t pilot_due(const child *self, int *key)
{
    *key = CQ_KEY_ENTER;
    if (self->automatic == AUTO_OFF && !self->hurrying)
        return NEVER;
    const cq_prompt *prompt = cq_stage_prompt(self->stage);
    int64_t since = tick_of(prompt->since);
    switch (prompt->state) {
    case CQ_PROMPT_TYPING:
        return self->hurrying ? self->tick : NEVER;
    case CQ_PROMPT_PAGE:
        return self->hurrying ? self->tick : since + reading_ticks(prompt->text);
    case CQ_PROMPT_QUESTION:
        return self->automatic >= AUTO_NEEDED ? since + DECISION_TICKS : NEVER;
    case CQ_PROMPT_MENU:
        *key = '1';
        return self->automatic == AUTO_ALL ? since + DECISION_TICKS : NEVER;
    case CQ_PROMPT_NONE:
        break;
    }
    return self->automatic >= AUTO_NEEDED ? key_wait_due(self, key) : NEVER;
}

/* A wait that was there before the hurry, such as a key that skips the intro, is no decision. */
static bool new_key_wait(const child *self)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(self, &awaited);
    return count > 0 &&
           tick_of(task_info(self->queue, awaited[count - 1].task).started_at) >= self->hurry_began;
}

void pilot_review(child *self)
{
    if (!self->hurrying)
        return;
    cq_prompt_state state = cq_stage_prompt(self->stage)->state;
    bool decision = state == CQ_PROMPT_NONE
                        ? new_key_wait(self) || isinf(cq_next_due(self->queue))
                        : state == CQ_PROMPT_MENU || state == CQ_PROMPT_QUESTION;
    self->hurrying = !decision && self->tick - self->hurry_began < LONGEST_HURRY;
}
