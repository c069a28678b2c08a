/* In the child: the presses that --auto and a hurry make. Takes record only that these modes were
 * on, so the times below are part of the take format and cannot change. */
#include "scene.h"

#include "guard.h"

#include <math.h>
#include <stdlib.h>

enum {
    PAGE_TICKS = 48,
    TICKS_A_CHARACTER = 2,
    DECISION_TICKS = 60,
    KEY_TICKS = 15,
    PATIENT_KEY_TICKS = 600 * TICKS_A_SECOND
};

static struct {
    auto_mode mode;
    bool hurrying;
    int64_t hurry_began;
} autoplay;

void autoplay_set_mode(auto_mode mode)
{
    autoplay.mode = mode;
}

auto_mode autoplay_mode(void)
{
    return autoplay.mode;
}

void autoplay_hurry(const running_scene *scene)
{
    autoplay.hurrying = true;
    autoplay.hurry_began = scene->tick;
    autoplay_review(scene);
}

bool autoplay_is_hurrying(void)
{
    return autoplay.hurrying;
}

int64_t tick_of(double seconds)
{
    return (int64_t)ceil(seconds * TICKS_A_SECOND - 1e-6);
}

size_t awaited_keys(const running_scene *scene, const cq_awaited **awaited)
{
    static cq_awaited *waits;
    static size_t capacity;
    size_t count = cq_awaited_input(scene->queue, waits, capacity);
    if (count > capacity) {
        capacity = 2 * count;
        free(waits);
        waits = malloc(capacity * sizeof *waits);
        if (!waits)
            guard_refuse("out of memory");
        cq_awaited_input(scene->queue, waits, capacity);
    }
    size_t keys = 0;
    while (keys < count && !waits[keys].signal)
        keys++;
    *awaited = waits;
    return keys;
}

static int64_t reading_ticks(const char *text)
{
    int64_t ticks = PAGE_TICKS;
    for (; *text; text++)
        ticks += (*text & 0xC0) == 0x80 ? 0 : TICKS_A_CHARACTER;
    return ticks;
}

/* The oldest wait is passed first, so that each gets its turn. AUTO_NEEDED passes the newest,
 * because an older one is likely to be a key that skips the scene. */
static int64_t key_wait_due(const running_scene *scene, int *key)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    if (count == 0)
        return NEVER;
    bool only_needed = autoplay.mode == AUTO_NEEDED;
    const cq_awaited *wait = &awaited[only_needed ? count - 1 : 0];
    *key = wait->key == CQ_ANY_KEY ? CQ_KEY_ENTER : wait->key;
    bool patient = only_needed && !isinf(cq_next_due(scene->queue));
    return tick_of(task_info(scene->queue, wait->task).started_at) +
           (patient ? PATIENT_KEY_TICKS : KEY_TICKS);
}

int64_t autoplay_due(const running_scene *scene, int *key)
{
    int unwanted;
    key = key ? key : &unwanted;
    *key = CQ_KEY_ENTER;
    if (autoplay.mode == AUTO_OFF && !autoplay.hurrying)
        return NEVER;
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    int64_t since = tick_of(prompt->since);
    switch (prompt->state) {
    case CQ_PROMPT_TYPING:
        return autoplay.hurrying ? scene->tick : NEVER;
    case CQ_PROMPT_PAGE:
        return autoplay.hurrying ? scene->tick : since + reading_ticks(prompt->text);
    case CQ_PROMPT_QUESTION:
        return autoplay.mode >= AUTO_NEEDED ? since + DECISION_TICKS : NEVER;
    case CQ_PROMPT_MENU:
        *key = '1';
        return autoplay.mode == AUTO_ALL ? since + DECISION_TICKS : NEVER;
    case CQ_PROMPT_NONE:
        break;
    }
    return autoplay.mode >= AUTO_NEEDED ? key_wait_due(scene, key) : NEVER;
}

/* A wait that was there before the hurry, such as a key that skips the intro, is no decision. */
static bool new_key_wait(const running_scene *scene)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    return count > 0 && tick_of(task_info(scene->queue, awaited[count - 1].task).started_at) >=
                            autoplay.hurry_began;
}

void autoplay_review(const running_scene *scene)
{
    if (!autoplay.hurrying)
        return;
    cq_prompt_state state = cq_stage_prompt(scene->stage)->state;
    bool decision = state == CQ_PROMPT_NONE
                        ? new_key_wait(scene) || isinf(cq_next_due(scene->queue))
                        : state == CQ_PROMPT_MENU || state == CQ_PROMPT_QUESTION;
    autoplay.hurrying = !decision && scene->tick - autoplay.hurry_began < LONGEST_HURRY;
}
