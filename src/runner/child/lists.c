/* In the child: the lists that a report can carry. */
#include "scene.h"

#include "outbox.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 20 };

typedef struct {
    char text[1100];
} place_text;

static place_text place_of(const running_scene *scene, cq_id task)
{
    cq_source source = task_info(scene->queue, task).source;
    place_text place;
    (void)snprintf(place.text, sizeof place.text, "%.1024s:%d", source.file ? source.file : "?",
                   source.line);
    return place;
}

void add_item(buffer *list, runner_item item)
{
    const char *strings[] = {item.name, item.value, item.detail};
    buffer_add(list, &item.number, sizeof item.number);
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
        buffer_add(list, strings[i] ? strings[i] : "", strings[i] ? strlen(strings[i]) + 1 : 1);
}

static void add_wait(const running_scene *scene, cq_id task, buffer *list)
{
    char label[NOTE_SIZE];
    cq_description description = {0};
    task_label(scene->queue, task, label, sizeof label);
    cq_describe(scene->queue, task, &description);
    place_text place = place_of(scene, task);
    add_item(list, (runner_item){place.text, label, description.waits_for,
                                 llround(task_info(scene->queue, task).started_at * 1000)});
}

static void list_variables(const running_scene *scene, buffer *list)
{
    const char *name, *value;
    for (size_t i = 0; (name = cq_stage_variable(scene->stage, i)); i++)
        if ((value = cq_get(scene->stage, name)))
            add_item(list, (runner_item){.name = name, .value = value});
}

static void list_backlog(const running_scene *scene, buffer *list)
{
    const cq_line *line;
    for (size_t i = 0; (line = cq_stage_backlog(scene->stage, i)); i++)
        add_item(list, (runner_item){line->speaker, line->text, .number = line->answer});
}

static void list_art_files(const running_scene *scene, buffer *list)
{
    const char *path;
    for (size_t i = 0; (path = cq_stage_file(scene->stage, i)); i++)
        add_item(list, (runner_item){.name = path});
}

static void list_options(const running_scene *scene, buffer *list)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    place_text place = place_of(scene, prompt->task);
    for (size_t i = 0; prompt->state == CQ_PROMPT_MENU && i < prompt->option_count; i++)
        add_item(list, (runner_item){.name = prompt->options[i], .value = place.text});
}

static void list_dialogue(const running_scene *scene, buffer *list)
{
    cq_dialogue each = {.size = sizeof each};
    for (size_t i = 0; cq_stage_dialogue(scene->stage, i, &each); i++)
        add_item(list, (runner_item){.name = each.speaker, .value = each.text});
}

static void list_keys(const running_scene *scene, buffer *list)
{
    const cq_awaited *awaited;
    for (size_t i = 0, count = awaited_keys(scene, &awaited); i < count; i++)
        if (!is_dialogue(scene, awaited[i].task))
            add_item(list, (runner_item){.number = awaited[i].key});
}

static void list_save(const running_scene *scene, buffer *list)
{
    size_t length = scene->script ? cq_script_save(scene->script, NULL, 0) : 0;
    char *text = length > 0 ? malloc(length + 1) : NULL;
    if (text && cq_script_save(scene->script, text, length + 1) == length)
        add_item(list, (runner_item){.name = text});
    free(text);
}

static bool is_running(const running_scene *scene, cq_id task)
{
    return cq_started(scene->queue, task) && !cq_finished(scene->queue, task);
}

static bool is_running_leaf(const running_scene *scene, cq_id task)
{
    if (!is_running(scene, task))
        return false;
    for (task = cq_first_child(scene->queue, task); task.bits;
         task = cq_next_sibling(scene->queue, task))
        if (is_running(scene, task))
            return false;
    return true;
}

/* In the order in which they are listed: the likeliest cause of a stop first. */
typedef enum { WAITS_FOR_KEY, WAITS_FOR_SIGNAL_OR_TEST, UNTIMED, TIMED, LEAF_CLASSES } leaf_class;

static leaf_class class_of(const running_scene *scene, cq_id task, const cq_info *info)
{
    const cq_awaited *awaited;
    if (info->traits & CQ_TRAIT_KEY ||
        (task.bits == cq_stage_prompt(scene->stage)->task.bits && awaited_keys(scene, &awaited)))
        return WAITS_FOR_KEY;
    if (info->traits & (CQ_TRAIT_SIGNAL | CQ_TRAIT_TEST))
        return WAITS_FOR_SIGNAL_OR_TEST;
    return info->duration < 0 ? UNTIMED : TIMED;
}

/* Lists those that started by that tick. Returns how many there are so far, listed or not. */
static int64_t list_leaves(const running_scene *scene, leaf_class wanted, int64_t started_by,
                           int64_t count, buffer *list)
{
    for (cq_id task = cq_first_child(scene->queue, (cq_id){0}); task.bits;
         task = cq_walk_next(scene->queue, (cq_id){0}, task, is_running(scene, task))) {
        cq_info info = task_info(scene->queue, task);
        if (is_running_leaf(scene, task) && class_of(scene, task, &info) == wanted &&
            tick_of(info.started_at) <= started_by && count++ < MOST_WAITING)
            add_wait(scene, task, list);
    }
    return count;
}

static void list_waiting(const running_scene *scene, buffer *list)
{
    int64_t count = 0;
    for (leaf_class each = 0; each < LEAF_CLASSES; each++)
        count = list_leaves(scene, each, NEVER, count, list);
    if (count > MOST_WAITING)
        add_item(list, (runner_item){.number = count - MOST_WAITING});
}

static void list_stalled(const running_scene *scene, buffer *list)
{
    list_leaves(scene, WAITS_FOR_SIGNAL_OR_TEST, scene->tick / 2, 0, list);
}

static void list_obstacle(const running_scene *scene, buffer *list)
{
    const cq_awaited *awaited;
    cq_id task = cq_stage_prompt(scene->stage)->task;
    if (!is_running(scene, task) && awaited_keys(scene, &awaited) > 0)
        task = awaited[0].task;
    if (task.bits && is_running(scene, task))
        add_wait(scene, task, list);
}

void send_lists(const running_scene *scene, unsigned lists)
{
    static void (*const writers[RUNNER_LISTS])(const running_scene *, buffer *) = {
        [RUNNER_VARIABLES] = list_variables, [RUNNER_BACKLOG] = list_backlog,
        [RUNNER_ART_FILES] = list_art_files, [RUNNER_OPTIONS] = list_options,
        [RUNNER_WAITING] = list_waiting,     [RUNNER_STALLED] = list_stalled,
        [RUNNER_OBSTACLE] = list_obstacle,   [RUNNER_DIALOGUE] = list_dialogue,
        [RUNNER_KEYS] = list_keys,           [RUNNER_SAVE] = list_save,
        [RUNNER_OBJECTS] = list_objects,
    };
    static buffer list;
    for (int i = 0; i < RUNNER_LISTS; i++) {
        if (!(lists & 1U << i))
            continue;
        buffer_clear(&list);
        writers[i](scene, &list);
        outbox_send(MESSAGE_LIST, i, buffer_text(&list), list.failed ? 0 : list.length);
    }
}
