/* In the child: whether what a take's next line waits for has come, and who would get its input. */
#include "child.h"

enum { PATIENCE_AT_DIALOGUE = 10 * TICKS_A_SECOND, PATIENCE = 3600 * TICKS_A_SECOND };

static bool awaits(const cq_awaited *wait, int key)
{
    return wait->key == key || wait->key == CQ_ANY_KEY;
}

static bool wants_key(const child *self, cq_id task, int key)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(self, &awaited);
    for (size_t i = 0; i < count; i++)
        if (awaited[i].task.bits == task.bits && awaits(&awaited[i], key))
            return true;
    return false;
}

/* Of several, the one that the press was most likely meant for. */
static cq_id receiver_of(const child *self, int key)
{
    cq_id prompt = cq_stage_prompt(self->stage)->task;
    bool turns_pages = key == CQ_KEY_ENTER || key == CQ_KEY_SPACE;
    cq_id best = {0};
    int best_rank = 0;
    const cq_awaited *awaited;
    size_t count = awaited_keys(self, &awaited);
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

static page_effect effect_on_page(const child *self, cq_id task, int key)
{
    const cq_prompt *prompt = cq_stage_prompt(self->stage);
    if (prompt->task.bits != task.bits || (key != CQ_KEY_ENTER && key != CQ_KEY_SPACE))
        return PAGE_NONE;
    if (prompt->state == CQ_PROMPT_PAGE)
        return prompt->last_page ? PAGE_CLOSE : PAGE_TURN;
    return prompt->state == CQ_PROMPT_TYPING ? PAGE_FILL : PAGE_NONE;
}

void cue_name_receiver(const child *self, const runner_cue *cue, runner_receiver *receiver)
{
    cq_id task = cue->type == CUE_TASK ? self->cued_task : cue->task;
    if (cue->type == CUE_NOW && cue->key) {
        receiver->unknown = self->pressed;
        task = self->pressed ? (cq_id){0} : receiver_of(self, cue->key);
    }
    cq_info info = task_info(self->queue, task);
    receiver->waited = -1;
    if (!info.kind || info.finished)
        return;
    receiver->task = task;
    receiver->page = effect_on_page(self, task, cue->key);
    if (info.started && address_is_unique(self->queue, self->root, task))
        receiver->waited = self->tick - tick_of(info.started_at);
    address_write(self->queue, self->root, task, receiver->address);
    task_label(self->queue, task, receiver->note, sizeof receiver->note);
}

/* Looking a task up walks the tree, so it is done only when the answer may have changed. */
static void find_cued_task(child *self, const char *address, bool first)
{
    bool settled = self->cued_unique && task_info(self->queue, self->cued_task).kind;
    if (!first && (!self->reshaped || settled))
        return;
    self->reshaped = false;
    cq_id task = address_find(self->queue, self->root, address);
    if (!first && !task.bits && self->cued_unique)
        return; /* it has left the queue, and reads as finished */
    self->cued_task = task;
    self->cued_unique = address_is_unique(self->queue, self->root, task);
}

static bool is_overdue(const child *self, const runner_cue *cue)
{
    if (self->tick - cue->due > PATIENCE)
        return true;
    const cq_prompt *prompt = cq_stage_prompt(self->stage);
    int key;
    return prompt->state > CQ_PROMPT_TYPING && self->tick >= cue->due &&
           self->tick - tick_of(prompt->since) > PATIENCE_AT_DIALOGUE &&
           pilot_due(self, &key) == NEVER;
}

static cue_state test_task(child *self, const runner_cue *cue)
{
    cq_id task = self->cued_task;
    if (task.bits && self->cued_unique && cq_finished(self->queue, task))
        return CUE_MISSED;
    cq_info info = task_info(self->queue, task);
    bool present = info.kind && !info.finished && (info.started || cue->waited < 0) &&
                   (!cue->key || wants_key(self, task, cue->key));
    if (!present)
        return is_overdue(self, cue) ? CUE_OVERDUE : CUE_ABSENT;
    bool early = self->tick < cue->not_before || (cue->key && self->pressed) ||
                 (cue->waited >= 0 && self->tick - tick_of(info.started_at) < cue->waited) ||
                 (cue->page > PAGE_FILL && effect_on_page(self, task, cue->key) == PAGE_FILL);
    return early ? CUE_COMING : CUE_COME;
}

cue_state cue_test(child *self, const runner_request *request, bool first)
{
    switch (request->cue.type) {
    case CUE_NOW:
        return CUE_COME;
    case CUE_TEXT:
        return stage_shows(self, request->cue_text, first) ? CUE_COME : CUE_ABSENT;
    case CUE_MENU:
        return !self->pressed && cq_stage_prompt(self->stage)->state == CQ_PROMPT_MENU ? CUE_COME
                                                                                       : CUE_ABSENT;
    case CUE_TASK:
        find_cued_task(self, request->cue_text, first);
        return test_task(self, &request->cue);
    case CUE_NONE:
        break;
    }
    return CUE_ABSENT;
}
