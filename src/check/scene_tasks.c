/* In the child: follows the scene's tasks, and keeps a hash of where in the tree the scene is. */
#include "scene_tasks.h"

#include "../base/array.h"
#include "../runner/child/guard.h"
#include "record.h"
#include "scene_memory.h"

static struct {
    const running_scene *scene;
    const probe *sender;
    const coverage *known;
    const char *sought;
    hash_table notes;  /* by id */
    hash_table starts; /* by key: 1 more than the count of inputs at its last start */
    hash_table sent;   /* the keys of sites, and the hashes of tests */
    cq_id *working;
    size_t working_count, working_capacity;
    task_news news;
} tasks = {.notes = {.value_size = sizeof(task_note)}, .starts = {.value_size = sizeof(int64_t)}};

static void *needed(void *memory)
{
    if (!memory)
        guard_refuse("out of memory");
    return memory;
}

task_note tasks_note(cq_id task)
{
    const task_note *note = table_find(&tasks.notes, task.bits);
    return note ? *note : (task_note){0};
}

uint64_t hash_words(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        if (*text < '0' || *text > '9')
            hash = hash_pair(hash, (unsigned char)*text);
    return hash;
}

/* ---- What a task is like ---- */

/* The stage's tasks have no traits of their own, so they are known by name. */
static bool is_among(const cq_info *info, const char *const *kinds)
{
    while (*kinds && strcmp(info->kind, *kinds) != 0)
        kinds++;
    return *kinds != NULL;
}

#define IS_KIND(info, ...) is_among(info, (const char *const[]){__VA_ARGS__, NULL})

/* The state of a stage's task is on the heap. A scene that has its own there hides it anyway. */
static bool is_scenes_own(const cq_info *info)
{
    return info->traits & CQ_TRAIT_CUSTOM &&
           (!info->borrowed || memory_is_own(info->borrowed) ||
            !IS_KIND(info, "option", "choose", "with", "destroy", "life", "spawn", "attach", "ask",
                     "move", "walk", "say", "clear_stage", "emit", "animate", "change", "tint",
                     "show", "reveal", "hide", "conceal", "cover", "uncover", "glow", "pan",
                     "follow", "shake", "set", "when", "unless", "stagger", "during", "paint",
                     "flip", "pose", "sound", "music"));
}

static unsigned own_flags(const cq_info *info)
{
    enum { ACTING = CQ_TRAIT_CALLBACK | CQ_TRAIT_KEY | CQ_TRAIT_SIGNAL | CQ_TRAIT_TEST };
    bool glides = (info->traits & (CQ_TRAIT_TWEEN | CQ_TRAIT_CUSTOM)) == CQ_TRAIT_TWEEN ||
                  is_scenes_own(info);
    bool is_dialogue = IS_KIND(info, "say", "choose", "ask", "option");
    bool acts = glides || is_dialogue || info->traits & ACTING ||
                IS_KIND(info, "set", "when", "unless", "destroy", "clear_stage", "attach");
    bool races = info->traits & CQ_TRAIT_RACE || IS_KIND(info, "during");
    return (glides ? TASK_GLIDES : 0) | (is_dialogue ? TASK_DIALOGUE : 0) | (acts ? TASK_ACTS : 0) |
           (races ? TASK_RACES : 0) | (IS_KIND(info, "paint") ? TASK_PAINTER : 0);
}

/* `note` has its own flags and its parent's, and knows whether its subtree acts. */
static unsigned placed_flags(cq_id task, const cq_info *info, const task_note *note)
{
    bool is_endless = info->traits & CQ_TRAIT_ENDLESS;
    bool is_beside = !info->parent.bits && task.bits != tasks.scene->root.bits;
    bool is_effect = IS_KIND(info, "emit", "glow", "paint") && info->duration < 0;
    bool can_be_cut =
        is_beside || note->flags & (TASK_RACES | TASK_CAN_BE_CUT) || IS_KIND(info, "with", "spawn");
    cq_info parent = task_info(tasks.scene->queue, info->parent);
    bool is_behind = /* a cq_during has its background first */
        parent.kind && IS_KIND(&parent, "during") && cq_next_sibling(tasks.scene->queue, task).bits;
    bool holds_up = is_effect && !is_behind && !is_beside &&
                    !(note->flags & (TASK_SCENERY | TASK_IN_BACKGROUND));
    return (info->traits & CQ_TRAIT_LOOP ? TASK_IN_LOOP : 0) | (holds_up ? TASK_HOLDS_UP : 0) |
           (is_endless || is_beside ? TASK_IN_BACKGROUND : 0) |
           (is_effect || ((is_endless || is_behind) && !(note->flags & TASK_ACTS)) ? TASK_SCENERY
                                                                                   : 0) |
           (can_be_cut ? TASK_CAN_BE_CUT : 0) | (is_endless && !can_be_cut ? TASK_NO_EXIT : 0);
}

/* ---- Tasks that arrive ---- */

static void send_site(cq_id task, const cq_info *info, const task_note *note, const char *words)
{
    if (table_find(&tasks.known->indexes, note->key) || !table_add_new(&tasks.sent, note->key))
        return;
    task_site site;
    memset(&site, 0, sizeof site); /* its padding is sent too */
    site.look = note->look;
    site.parent = tasks_note(info->parent).key;
    site.line = info->source.line;
    site.is_dialogue = note->flags & TASK_DIALOGUE;
    site.is_option = IS_KIND(info, "option");
    site.is_menu = IS_KIND(info, "choose");
    site.stands_alone = site.is_dialogue && !(note->flags & TASK_BUILT_LATE);
    char label[NOTE_SIZE];
    task_label(tasks.scene->queue, task, label, sizeof label);
    site.has_no_exit = note->flags & TASK_NO_EXIT;
    buffer bytes = {0};
    buffer_add(&bytes, &site, sizeof site);
    buffer_print(&bytes, "%s%c%s%c%s%c", info->source.file ? info->source.file : "", 0, label, 0,
                 site.is_dialogue ? words : "", 0);
    record_send(tasks.sender, RECORD_SITE, note->key, needed(bytes.failed ? NULL : bytes.bytes),
                bytes.length);
    buffer_release(&bytes);
}

/* A cq_lazy that a builder nests in itself, as a hub may, gives its tree the keys that it had the
 * time before. */
static uint64_t base_of_lazy(const task_note *lazy)
{
    for (task_note above = tasks_note(lazy->parent); above.key; above = tasks_note(above.parent))
        if (above.look == lazy->look)
            return above.base;
    return lazy->key;
}

/* Returns a hash of all that can be seen of it. `twins` counts the tasks that look alike. */
static uint64_t add_note(cq_id task, hash_table *twins)
{
    cq_queue *queue = tasks.scene->queue;
    cq_info info = task_info(queue, task);
    cq_description description = {0};
    cq_describe(queue, task, &description);
    task_note above = tasks_note(info.parent);
    uint64_t line =
        hash_string(hash_string((uint64_t)info.source.line, info.source.file), info.kind);
    uint64_t shape = hash_words(hash_pair(above.base, line), description.text);
    uint64_t *twin_count = needed(table_add(twins, shape));
    task_note note = {.parent = info.parent,
                      .depth = above.depth + 1,
                      .flags = own_flags(&info),
                      .key = hash_pair(shape, ++*twin_count),
                      .look = hash_string(line, description.text)};
    note.base = IS_KIND(&info, "lazy") ? base_of_lazy(&note) : note.key;
    *(task_note *)needed(table_add(&tasks.notes, task.bits)) = note;
    if (IS_KIND(&info, "when", "unless") &&
        table_add_new(&tasks.sent, hash_string(0, description.text)))
        buffer_add(&tasks.news.tested, description.text, strlen(description.text) + 1);
    return hash_string(
        hash_pair(hash_pair(note.key, note.look), memory_hash_pointer(info.borrowed)), info.name);
}

static void mark_acting_ancestors(cq_id task, cq_id top)
{
    for (task_note *note = table_find(&tasks.notes, task.bits);
         note->flags & TASK_ACTS && task.bits != top.bits;) {
        task = note->parent;
        note = table_find(&tasks.notes, task.bits);
        if (note->flags & TASK_ACTS)
            return;
        note->flags |= TASK_ACTS;
    }
}

static void add_tree(cq_id top, bool is_late)
{
    cq_queue *queue = tasks.scene->queue;
    hash_table twins = {.value_size = sizeof(uint64_t)};

    /* Two trees may look alike and differ, as in a function that a variable picked. */
    uint64_t content = tasks_note(task_info(queue, top).parent).memory;
    for (cq_id task = top; task.bits; task = cq_walk_next(queue, top, task, true)) {
        content = hash_pair(content, add_note(task, &twins));
        mark_acting_ancestors(task, top);
    }
    table_release(&twins);
    for (cq_id task = top; task.bits; task = cq_walk_next(queue, top, task, true)) {
        cq_info info = task_info(queue, task);
        task_note *note = table_find(&tasks.notes, task.bits);
        note->content = content;
        note->flags |=
            (tasks_note(info.parent).flags & TASK_INHERITED) | (is_late ? TASK_BUILT_LATE : 0);
        note->flags |= placed_flags(task, &info, note);
        cq_description description = {0};
        if (note->flags & TASK_DIALOGUE)
            cq_describe(queue, task, &description);
        send_site(task, &info, note, description.text);
    }
}

/* ---- Tasks that run ---- */

/* A task that only passes control down, and that nothing follows, is left out of the position. A
 * hub that nests itself for each visit is then in the same place each time. */
static void set_share(cq_id task, const cq_info *info, task_note *note)
{
    cq_queue *queue = tasks.scene->queue;
    bool only_leads_down = IS_KIND(info, "seq", "lazy", "choose", "option", "when", "unless", "if");
    cq_info parent = task_info(queue, info->parent);
    bool is_followed =
        parent.kind && !IS_KIND(&parent, "choose", "if") && cq_next_sibling(queue, task).bits;
    bool counts = info->started && !info->finished && !(note->flags & TASK_SCENERY) &&
                  (!only_leads_down || is_followed);
    bool counts_passes = (info->traits & (CQ_TRAIT_ENDLESS | CQ_TRAIT_CALLBACK)) == 0;
    tasks.news.position -= note->share;
    note->share = counts ? hash_pair(hash_pair(note->key, note->content),
                                     counts_passes ? (uint64_t)info->pass : 0)
                         : 0;
    tasks.news.position += note->share;
}

static void note_news(const cq_info *info, const task_note *note)
{
    task_news *news = &tasks.news;
    int64_t *last_start = needed(table_add(&tasks.starts, note->key));
    if (!*last_start)
        record_send(tasks.sender, RECORD_STARTED, note->key, NULL, 0);
    news->found |= tasks.sought && info->name && strcmp(info->name, tasks.sought) == 0;
    if (note->flags & TASK_PAINTER) {
        news->new_painter = true;
        news->unknown_painter |= !*last_start && !coverage_find(tasks.known, note->key)->is_reached;
    }
    if (note->flags & TASK_SCENERY) {
        news->new_scenery |= !*last_start && !(tasks_note(note->parent).flags & TASK_SCENERY) &&
                             !IS_KIND(info, "emit", "glow");
    } else {
        news->any_start = true;
        news->fresh_start |= *last_start <= news->inputs;
        news->first_start |= !*last_start;
        news->story_start |= !(note->flags & TASK_IN_BACKGROUND);
        news->last_task = note->key;
        news->acting_start = note->flags & TASK_ACTS ? note->key : news->acting_start;
        news->last_line = note->flags & TASK_DIALOGUE ? note->key : news->last_line;
    }
    *last_start = news->inputs + 1;
}

static void note_start(cq_id task)
{
    cq_info info = task_info(tasks.scene->queue, task);
    task_note *note = table_find(&tasks.notes, task.bits);
    if (!note)
        return;
    note->inputs = tasks.news.inputs;
    note->memory = IS_KIND(&info, "lazy") ? memory_hash_if_exact() : 0;
    note_news(&info, note);
    set_share(task, &info, note);
    bool is_leaf = !cq_first_child(tasks.scene->queue, task).bits &&
                   !IS_KIND(&info, "lazy", "seq", "par", "option");
    if (!is_leaf && !(info.traits & CQ_TRAIT_LOOP) && !IS_KIND(&info, "stagger") &&
        !(note->flags & TASK_GLIDES))
        return;
    if (!array_reserve(&tasks.working, &tasks.working_capacity, tasks.working_count + 1,
                       sizeof task))
        needed(NULL);
    tasks.working[tasks.working_count++] = task;
    note->flags |= TASK_WORKS;
}

static void note_end(cq_id task)
{
    task_note *note = table_find(&tasks.notes, task.bits);
    if (!note)
        return;
    tasks.news.position -= note->share;
    note->share = 0;
    for (size_t i = tasks.working_count; note->flags & TASK_WORKS && i-- > 0;)
        if (tasks.working[i].bits == task.bits) {
            memmove(&tasks.working[i], &tasks.working[i + 1],
                    (--tasks.working_count - i) * sizeof task);
            note->flags &= ~(unsigned)TASK_WORKS;
        }
}

static void note_pass(cq_id task)
{
    cq_info info = task_info(tasks.scene->queue, task);
    task_note *note = table_find(&tasks.notes, task.bits);
    if (!note || !(info.traits & CQ_TRAIT_LOOP) || note->flags & TASK_SCENERY)
        return;
    set_share(task, &info, note);
    tasks.news.new_pass = true;
    tasks.news.first_start |=
        !(info.traits & (CQ_TRAIT_ENDLESS | CQ_TRAIT_CALLBACK)) &&
        !(tasks_note(note->parent).flags & (TASK_IN_LOOP | TASK_IN_BACKGROUND));
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    (void)data;
    cq_id top = event->task;
    if (event->type == CQ_EVENT_ADDED)
        add_tree(top, true);
    else if (event->type == CQ_EVENT_STARTED)
        note_start(top);
    else if (event->type == CQ_EVENT_ENDED)
        note_end(top);
    else if (event->type == CQ_EVENT_CHANGED)
        note_pass(top);
    else if (event->type == CQ_EVENT_REMOVED)
        for (cq_id task = top; task.bits; task = cq_walk_next(queue, top, task, true)) {
            note_end(task);
            table_remove(&tasks.notes, task.bits);
        }
}

task_news *tasks_follow(const running_scene *scene, const probe *sender, const coverage *known,
                        const char *sought)
{
    cq_queue *queue = scene->queue;
    cq_id all = {0};
    tasks.scene = scene;
    tasks.sender = sender;
    tasks.known = known;
    tasks.sought = sought;
    for (cq_id tree = cq_first_child(queue, all); tree.bits; tree = cq_next_sibling(queue, tree))
        add_tree(tree, false);
    for (cq_id task = cq_first_child(queue, all); task.bits;
         task = cq_walk_next(queue, all, task, true))
        if (cq_started(queue, task) && !cq_finished(queue, task))
            note_start(task);
    if (!cq_observe(queue, observe, NULL))
        guard_refuse("the scene leaves no room on its queue for check's observer");
    return &tasks.news;
}

size_t tasks_working(const cq_id **working)
{
    *working = tasks.working;
    return tasks.working_count;
}

bool tasks_compete(cq_id task, cq_id input)
{
    task_note own = tasks_note(task), other = tasks_note(input);
    while (own.parent.bits != other.parent.bits) {
        task_note *deeper = own.depth > other.depth ? &own : &other;
        *deeper = tasks_note(deeper->parent);
    }
    return own.key != other.key &&
           (own.flags & TASK_ACTS || tasks_note(own.parent).flags & TASK_RACES);
}
