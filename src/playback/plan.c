/* Decides what to ask of the scene's process next, from the goal and the place in the take. */
#include "plan.h"

#include "../grid/text.h"

#include <string.h>

/* An input is recorded with its receiver before the scene sees it, so the child is asked first. */
static runner_await receiver_of(const scene_input *input)
{
    runner_await await = {AWAIT_RECEIVER, .task = input->task};
    if (input->verb == STEP_PRESS)
        await.key = input->value;
    else if (input->verb == STEP_PASTE)
        cq_text_decode(input->text, strlen(input->text), &await.key);
    return await;
}

/* At the goal a step waits, since an input there belongs to the next tick. A setting does not. */
static bool step_is_due(const goal *target, const take_cursor *cursor, const runner_report *last)
{
    if (last->ended)
        return cursor_step(cursor) != NULL;
    return last->tick < goal_now(target)->tick || cursor_has_setting_due(cursor, last->tick);
}

purpose plan_request(goal *target, take_cursor *cursor, const runner_report *last, bool takes_input,
                     bool headless, runner_request *request)
{
    const take_step *key = last->ended ? NULL : cursor_key(cursor);
    int64_t key_tick;
    step_need need;
    *request = (runner_request){.until = last->tick};
    do {
        goal_review(target, cursor, last, takes_input);
        const scene_input *input = last->ended ? NULL : goal_due_input(target, last->tick);
        key_tick = key ? cursor_key_tick(cursor) : NEVER;
        if (input || (key && key_tick <= last->tick && last->tick < goal_now(target)->tick)) {
            request->await =
                input ? receiver_of(input) : (runner_await){AWAIT_RECEIVER, .key = (int)key->value};
            return input ? FOR_INPUT : FOR_KEY;
        }
        if (!step_is_due(target, cursor, last))
            return FOR_NOTHING;
        need = cursor_next_need(cursor, last->tick, last->ended);
    } while (need.type == NEED_AGAIN);

    request->await = need.await;
    request->show = need.type == NEED_SHOT;
    if (need.type != NEED_TEST && need.type != NEED_SHOT && !last->ended)
        request->until = sooner(sooner(goal_next_stop(target, last->tick), key_tick),
                                need.type == NEED_TIME ? need.until : NEVER);
    bool ends_when_idle = need.type == NEED_NOTHING && (headless || goal_ends_when_idle(target));
    request->stop_when_idle = key_tick == NEVER && !goal_now(target)->inputs_queued &&
                              (need.type == NEED_AWAIT || ends_when_idle);
    return need.type == NEED_TIME || need.type == NEED_NOTHING ? FOR_TIME : FOR_STEP;
}
