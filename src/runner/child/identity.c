/* In the child: names the open dialogue by its words, and judges whether it is the one that a
 * recorded input was given to. A line is matched generously, and a decision only beyond doubt. */
#include "scene.h"

#include "../../script/program.h"

#include <stdio.h>

/* The line that came last before the open menu, if no other decision came between. */
static struct {
    uint64_t serial;
    bool is_used;
    char identity[IDENTITY_SIZE];
} lead_in;

static cq_dialogue open_dialogue(const running_scene *scene)
{
    cq_id task = cq_stage_prompt(scene->stage)->task;
    cq_dialogue each = {.size = sizeof each};
    for (size_t i = 0; task.bits && cq_stage_dialogue(scene->stage, i, &each); i++)
        if (each.task.bits == task.bits)
            return each;
    return (cq_dialogue){.speaker = "", .text = ""};
}

/* A long text is cut where a character starts. */
static void write_identity(char identity[IDENTITY_SIZE], const char *speaker, const char *text)
{
    int length = snprintf(identity, IDENTITY_SIZE, "%s%s%s", speaker, *speaker ? ": " : "", text);
    for (int end = IDENTITY_SIZE - 2; length >= IDENTITY_SIZE && end >= 0; end--) {
        bool starts_character = (identity[end] & 0xC0) != 0x80;
        identity[end] = '\0';
        if (starts_character)
            break;
    }
}

dialogue_type identify_dialogue(const running_scene *scene, char identity[IDENTITY_SIZE])
{
    static const dialogue_type types[] = {[CQ_PROMPT_TYPING] = DIALOGUE_LINE,
                                          [CQ_PROMPT_PAGE] = DIALOGUE_LINE,
                                          [CQ_PROMPT_MENU] = DIALOGUE_MENU,
                                          [CQ_PROMPT_QUESTION] = DIALOGUE_QUESTION};
    cq_dialogue open = open_dialogue(scene);
    bool by_id = open.id && *open.text; /* a menu with no prompt is known by its options */
    write_identity(identity, by_id || !*open.text ? "" : open.speaker, by_id ? open.id : open.text);
    return types[open.state];
}

static void identify_option(const cq_dialogue *menu, size_t index, char identity[IDENTITY_SIZE])
{
    write_identity(identity, "",
                   menu->option_ids[index] ? menu->option_ids[index] : menu->options[index]);
}

void identity_follow(const running_scene *scene)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    if (prompt->state == CQ_PROMPT_NONE || prompt->serial == lead_in.serial)
        return;
    lead_in.serial = prompt->serial;
    bool is_line = prompt->state == CQ_PROMPT_TYPING || prompt->state == CQ_PROMPT_PAGE;
    if (is_line)
        identify_dialogue(scene, lead_in.identity);
    else if (lead_in.is_used)
        lead_in.identity[0] = '\0';
    lead_in.is_used = !is_line;
}

/* The option that the key would pick; the count of options if none. */
static size_t picked_by(const cq_dialogue *menu, int key)
{
    size_t digit = key >= '1' && key <= '9' ? (size_t)(key - '1') : menu->option_count;
    return key == CQ_KEY_ENTER          ? menu->highlighted
           : digit < menu->option_count ? digit
                                        : menu->option_count;
}

/* ---- Options that read alike ---- */

static bool is_described_as(cq_queue *queue, cq_id task, const char *text)
{
    cq_description description;
    return cq_describe(queue, task, &description) && strcmp(description.text, text) == 0;
}

static bool offers(cq_queue *queue, cq_id menu, const char *option)
{
    for (cq_id task = menu; (task = cq_walk_next(queue, menu, task, true)).bits;)
        if (is_described_as(queue, task, option))
            return true;
    return false;
}

/* A script builds only the menu that is open, so its others are counted in its program. */
static bool script_repeats_option(const cq_script *script, const char *id)
{
    size_t count = 0;
    for (const cq_yarn_node *node = script->nodes; node < script->nodes + script->node_count;
         node++)
        for (uint32_t i = 0; i < node->statement_count; i++)
            count +=
                node->statements[i].kind == CQ_YARN_OPTION &&
                same_words(
                    node->statements[i].id ? node->statements[i].id : node->statements[i].text, id);
    return count > 1;
}

/* A line that has been given its ID since the take was recorded is still known by its text. */
bool is_known_as(const running_scene *scene, const char *identity, const char *recorded)
{
    const cq_yarn_statement *line =
        scene->script ? cq_yarn_find_line(cq_script_program(scene->script), identity) : NULL;
    char by_text[IDENTITY_SIZE];
    write_identity(by_text, "", line ? line->text : identity);
    return same_words(identity, recorded) || same_words(by_text, recorded);
}

/* Whether the input could have been meant for another task of the open one's kind: one with the
 * same prompt, if `same_prompt`, that offers `option`, if that is given. */
static bool has_lookalike(const running_scene *scene, cq_id open, bool same_prompt,
                          const char *option)
{
    cq_queue *queue = scene->queue;
    cq_description own = {0};
    cq_describe(queue, open, &own);
    if (option && !offers(queue, open, option))
        option = NULL; /* it has markup, which descriptions keep */
    for (cq_id task = cq_first_child(queue, (cq_id){0}); task.bits;
         task = cq_walk_next(queue, (cq_id){0}, task, true))
        if (task.bits != open.bits &&
            strcmp(task_info(queue, task).kind, task_info(queue, open).kind) == 0 &&
            (!same_prompt || is_described_as(queue, task, own.text)) &&
            (!option || offers(queue, task, option)))
            return true;
    return false;
}

/* Whether another menu offers the option too. `identity` is the one that it is looked for by. */
static bool has_twin(const running_scene *scene, const cq_dialogue *menu, size_t option,
                     const char *identity, bool same_prompt)
{
    return scene->script ? script_repeats_option(scene->script, identity)
                         : has_lookalike(scene, menu->task, same_prompt, menu->options[option]);
}

bool identify_choice(const running_scene *scene, int key, runner_receiver *receiver)
{
    cq_dialogue menu = open_dialogue(scene);
    if (picked_by(&menu, key) >= menu.option_count)
        return false;
    receiver->chooses = true;
    identify_option(&menu, picked_by(&menu, key), receiver->option);
    memcpy(receiver->lead_in, lead_in.identity, IDENTITY_SIZE);
    size_t option = picked_by(&menu, key);
    receiver->has_twin = has_twin(scene, &menu, option, receiver->option, !menu.option_ids[option]);
    return true;
}

/* ---- After an edit ---- */

static size_t find_option(const running_scene *scene, const cq_dialogue *menu,
                          const runner_await *await)
{
    char identity[IDENTITY_SIZE];
    size_t found = menu->option_count, matches = 0;
    for (size_t i = 0; i < menu->option_count; i++) {
        identify_option(menu, i, identity);
        if (strcmp(identity, await->option) == 0 && i == picked_by(menu, await->key))
            return i;
        if (is_known_as(scene, identity, await->option) && matches++ == 0)
            found = i;
    }
    return matches == 1 ? found : menu->option_count;
}

/* These mean nothing without their question. Any other option says what it decides. */
static bool is_bare_answer(const char *option)
{
    static const char *const answers[] = {
        "yes",   "no",    "ok",       "okay",      "sure",   "yeah", "nope", "never",
        "do it", "don't", "go ahead", "of course", "oui",    "non",  "ja",   "nein",
        "nee",   "nej",   "si",       "sí",        "sì",     "sim",  "não",  "tak",
        "nie",   "Да",    "Нет",      "はい",      "いいえ", "是",   "否"};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        if (same_words(option, answers[i]))
            return true;
    return false;
}

static bool is_same_menu(const running_scene *scene, const cq_dialogue *menu, size_t option,
                         const runner_await *await, dialogue_match match)
{
    bool same_lead_in = is_known_as(scene, lead_in.identity, await->lead_in ? await->lead_in : "");
    if (match.by_words && match.by_address && same_lead_in)
        return true;
    const char *id = menu->option_ids[option];
    if (await->has_twin || has_twin(scene, menu, option, id ? id : await->option, match.by_words))
        return match.by_words && same_lead_in && lead_in.identity[0];
    return !is_bare_answer(await->option) || (match.by_words && (*menu->text || same_lead_in));
}

match_verdict judge_dialogue(const running_scene *scene, const runner_await *await,
                             dialogue_match match, int *key)
{
    cq_dialogue open = open_dialogue(scene);
    if (await->dialogue == DIALOGUE_QUESTION && !match.by_words)
        return scene->script || has_lookalike(scene, open.task, false, NULL) ? MATCH_IN_DOUBT
                                                                             : MATCH_SURE;
    if (!await->option)
        return MATCH_SURE;
    size_t option = find_option(scene, &open, await);
    if (option == open.option_count)
        return MATCH_NO_OPTION;
    if (picked_by(&open, *key) != option)
        *key = key_for_option(option, open.highlighted);
    return is_same_menu(scene, &open, option, await, match) ? MATCH_SURE : MATCH_IN_DOUBT;
}
