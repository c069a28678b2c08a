/* In the child: whether what a take's next line waits for has come, and who would get its input. */
#include "scene.h"

enum { PATIENCE_AT_DIALOGUE = 10 * TICKS_A_SECOND, PATIENCE = 3600 * TICKS_A_SECOND };

static struct {
    cq_id task; /* the one at the awaited address */
    bool is_unique;
    bool tree_changed; /* since it was looked up */

    /* For AWAIT_DIALOGUE, `task` is the one that wants a key now. */
    uint64_t serial; /* of the prompt that was matched */
    dialogue_match match;
} target;

void await_note_tree_change(void)
{
    target.tree_changed = true;
}

static bool awaits(const cq_awaited *wait, int key)
{
    return wait->key == key || wait->key == CQ_ANY_KEY;
}

static bool wants_key(const running_scene *scene, cq_id task, int key)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    for (size_t i = 0; i < count; i++)
        if (awaited[i].task.bits == task.bits && awaits(&awaited[i], key))
            return true;
    return false;
}

/* Of several, the one that the press was most likely meant for. */
static cq_id receiver_of(const running_scene *scene, int key)
{
    cq_id prompt = cq_stage_prompt(scene->stage)->task;
    bool turns_pages = key == CQ_KEY_ENTER || key == CQ_KEY_SPACE;
    cq_id best = {0};
    int best_rank = 0;
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    for (size_t i = 0; i < count; i++) {
        int rank = awaited[i].key == key ? 3 : 1;
        if (awaited[i].task.bits == prompt.bits)
            rank = turns_pages ? 4 : 2;
        if (awaits(&awaited[i], key) && rank > best_rank) {
            best = awaited[i].task;
            best_rank = rank;
        }
    }
    return best;
}

static page_effect effect_on_page(const running_scene *scene, cq_id task, int key)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    if (prompt->task.bits != task.bits || (key != CQ_KEY_ENTER && key != CQ_KEY_SPACE))
        return PAGE_NONE;
    if (prompt->state == CQ_PROMPT_PAGE)
        return prompt->last_page ? PAGE_CLOSE : PAGE_TURN;
    return prompt->state == CQ_PROMPT_TYPING ? PAGE_FILL : PAGE_NONE;
}

void await_name_receiver(const running_scene *scene, const runner_await *await, stop_reason reason,
                         runner_receiver *receiver)
{
    cq_id task = await->type >= AWAIT_DIALOGUE ? target.task : await->task;
    if (await->type == AWAIT_RECEIVER && await->key) {
        receiver->unknown = scene->pressed;
        task = scene->pressed ? (cq_id){0} : receiver_of(scene, await->key);
    }
    cq_id prompt = cq_stage_prompt(scene->stage)->task;
    receiver->key = reason == STOP_OTHER_TASK ? CQ_KEY_ENTER : await->key;
    if (await->type == AWAIT_DIALOGUE && reason == STOP_AWAITED)
        receiver->verdict = judge_dialogue(scene, await, target.match, &receiver->key);
    if (task.bits && identify_choice(scene, receiver->key, receiver))
        task = prompt; /* whatever else waits for the key, the choice is what matters */
    cq_info info = task_info(scene->queue, task);
    receiver->waited = -1;
    if (!info.kind || info.finished)
        return;
    receiver->task = task;
    receiver->page = effect_on_page(scene, task, receiver->key);
    if (task.bits == prompt.bits && receiver->key)
        receiver->dialogue = identify_dialogue(scene, receiver->identity);
    if (info.started && address_is_unique(scene->queue, scene->root, task))
        receiver->waited = scene->tick - tick_of(info.started_at);
    receiver->among = address_write(scene->queue, scene->root, task, receiver->address);
    task_label(scene->queue, task, receiver->note, sizeof receiver->note);
}

/* Looking a task up walks the tree, so it is done only when the answer may have changed. */
static void find_target(const running_scene *scene, const char *address, bool first)
{
    bool settled = target.is_unique && task_info(scene->queue, target.task).kind;
    if (!first && (!target.tree_changed || settled))
        return;
    target.tree_changed = false;
    cq_id task = address_find(scene->queue, scene->root, address);
    if (!first && !task.bits && target.is_unique)
        return; /* it has left the queue, and reads as finished */
    target.task = task;
    target.is_unique = address_is_unique(scene->queue, scene->root, task);
}

static bool is_overdue(const running_scene *scene, const runner_await *await)
{
    if (scene->tick - await->due > PATIENCE)
        return true;
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    return prompt->state > CQ_PROMPT_TYPING && scene->tick >= await->due &&
           scene->tick - tick_of(prompt->since) > PATIENCE_AT_DIALOGUE &&
           autoplay_due(scene, NULL) == NEVER;
}

/* For a target that is there. */
static await_state test_time(const running_scene *scene, const runner_await *await)
{
    int64_t waited = scene->tick - tick_of(task_info(scene->queue, target.task).started_at);
    bool early =
        (scene->tick < await->due && !(await->may_be_early && target.is_unique)) ||
        (await->key && scene->pressed) || (await->waited >= 0 && waited < await->waited) ||
        (await->page > PAGE_FILL && effect_on_page(scene, target.task, await->key) == PAGE_FILL);
    return early ? AWAITED_EARLY : AWAITED_MET;
}

static await_state test_task(const running_scene *scene, const runner_await *await)
{
    cq_id task = target.task;
    if (task.bits && target.is_unique && cq_finished(scene->queue, task))
        return AWAITED_OVER;
    cq_info info = task_info(scene->queue, task);
    bool present = info.kind && !info.finished && (info.started || await->waited < 0) &&
                   (!await->key || wants_key(scene, task, await->key));
    if (!present)
        return is_overdue(scene, await) ? AWAITED_OVERDUE : AWAITED_ABSENT;
    return test_time(scene, await);
}

static void match_prompt(const running_scene *scene, const runner_await *await, bool first)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    target.task = prompt->task;
    if (!first && prompt->serial == target.serial)
        return;
    char identity[IDENTITY_SIZE], address[ADDRESS_SIZE];
    bool same_type = identify_dialogue(scene, identity) == await->dialogue;
    int64_t among = address_write(scene->queue, scene->root, prompt->task, address);
    target.serial = prompt->serial;
    target.match.by_words = same_type && is_known_as(scene, identity, await->identity);
    target.match.by_address =
        same_type && among == await->among && strcmp(address, await->text) == 0;
    target.is_unique =
        target.match.by_address && address_is_unique(scene->queue, scene->root, prompt->task);
}

static await_state test_dialogue(const running_scene *scene, const runner_await *await, bool first)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    if (prompt->state != CQ_PROMPT_NONE) {
        match_prompt(scene, await, first);
        if (target.match.by_words || target.match.by_address)
            return wants_key(scene, target.task, await->key) ? test_time(scene, await)
                                                             : AWAITED_EARLY;
    } else {
        target.task = count > 0 ? awaited[count - 1].task : (cq_id){0};
        if (tick_of(task_info(scene->queue, target.task).started_at) < await->since)
            target.task = (cq_id){0};
    }
    if (!target.task.bits || target.task.bits == await->ignored.bits)
        return is_overdue(scene, await) ? AWAITED_OVERDUE : AWAITED_ABSENT;
    bool early = scene->tick < await->due || scene->pressed || prompt->state == CQ_PROMPT_TYPING;
    return early ? AWAITED_EARLY : AWAITED_OTHER;
}

await_state await_test(const running_scene *scene, const runner_await *await, bool first)
{
    if (await->type == AWAIT_DIALOGUE)
        return test_dialogue(scene, await, first);
    if (await->type == AWAIT_TASK) {
        find_target(scene, await->text, first);
        return test_task(scene, await);
    }
    bool met = await->type == AWAIT_RECEIVER ||
               (await->type == AWAIT_TEXT && stage_shows(scene->stage, await->text, first)) ||
               (await->type == AWAIT_SOUND && sound_has_started(await->text)) ||
               (await->type == AWAIT_MUSIC && music_is(scene, await->text)) ||
               (await->type == AWAIT_MENU && menu_is_open(scene));
    return met ? AWAITED_MET : AWAITED_ABSENT;
}
