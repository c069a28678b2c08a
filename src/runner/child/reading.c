/* In the child: where a reader is, for rolling back and for skipping what has been read. */
#include "scene.h"

#include "../../base/hash.h"

/* Each page, menu and question is a stop. */
static struct {
    uint64_t serial; /* of the prompt at the newest stop */
    bool is_typing;
    int64_t ticks[2];
} stops = {.ticks = {-1, -1}};

/* A hurry's lines are no stops, since a replay to one of them would hurry on from there. */
void reading_follow(const running_scene *scene)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    bool is_new = prompt->serial != stops.serial;
    if (prompt->state == CQ_PROMPT_NONE || autoplay_is_hurrying() || !(is_new || stops.is_typing))
        return;
    stops.serial = prompt->serial;
    stops.is_typing = prompt->state == CQ_PROMPT_TYPING;
    if (is_new)
        stops.ticks[1] = stops.ticks[0];
    if (is_new || !stops.is_typing)
        stops.ticks[0] = scene->tick;
}

bool is_dialogue(const running_scene *scene, cq_id task)
{
    cq_dialogue each = {.size = sizeof each};
    for (size_t i = 0; cq_stage_dialogue(scene->stage, i, &each); i++)
        if (each.task.bits == task.bits)
            return true;
    return false;
}

/* Files of read lines hold these sums. */
static uint64_t sum_of(const cq_dialogue *line)
{
    if (line->id)
        return hash_bytes(HASH_START, line->id, strlen(line->id));
    uint64_t speaker = hash_bytes(HASH_START, line->speaker, strlen(line->speaker) + 1);
    return hash_bytes(speaker, line->text, strlen(line->text));
}

static void describe_line(const running_scene *scene, runner_reading *reading)
{
    cq_id prompt = cq_stage_prompt(scene->stage)->task;
    cq_dialogue each = {.size = sizeof each};
    for (size_t i = 0; cq_stage_dialogue(scene->stage, i, &each); i++) {
        bool is_line = each.state == CQ_PROMPT_TYPING || each.state == CQ_PROMPT_PAGE;
        reading->line = is_line ? sum_of(&each) : 0;
        reading->line_is_shown = is_line && each.last_page && each.typed == each.page_end;
        reading->is_timed = each.seconds > 0;
        if (each.task.bits == prompt.bits)
            break;
    }
}

static void describe_key_waits(const running_scene *scene, runner_reading *reading)
{
    const cq_awaited *awaited;
    for (size_t i = 0, count = awaited_keys(scene, &awaited); i < count; i++) {
        if (is_dialogue(scene, awaited[i].task))
            continue;
        int key = awaited[i].key;
        reading->key_wait_at = tick_of(task_info(scene->queue, awaited[i].task).started_at);
        reading->wants_enter |= key == CQ_KEY_ENTER || key == CQ_ANY_KEY;
        reading->wants_page_up |= key == CQ_KEY_PAGE_UP || key == CQ_ANY_KEY;
        reading->wants_page_down |= key == CQ_KEY_PAGE_DOWN || key == CQ_ANY_KEY;
    }
}

runner_reading reading_describe(const running_scene *scene)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    runner_reading reading = {.stops = {stops.ticks[0], stops.ticks[1]}, .key_wait_at = -1};
    if (has_ended(scene))
        return reading;
    reading.serial = prompt->state == CQ_PROMPT_NONE ? 0 : prompt->serial;
    reading.highlighted = prompt->highlighted;
    reading.is_at_stop = prompt->state != CQ_PROMPT_NONE && prompt->serial == stops.serial;
    describe_line(scene, &reading);
    describe_key_waits(scene, &reading);
    return reading;
}
