/* cq_stage_restore: makes a stage what a snapshot says. */
#include "../grid/text.h"
#include "box.h"
#include "snapshot.h"
#include "values.h"

#include <stdio.h>

/* A short text can make a large picture, so a small save could otherwise fill the memory. */
enum { MOST_CELLS_OF_TEXT = 10000000 };

static const char no_memory[] = "out of memory";

cq_object cq_restored_object(cq_stage *stage, cq_object_number number)
{
    return number == CQ_NO_OBJECT ? CQ_NOBODY
           : number == CQ_GONE_OBJECT
               ? cq_gone_object(stage)
               : stage->restored->objects.items[number - CQ_FIRST_OBJECT].made;
}

cq_say_options cq_restored_style(cq_stage *stage, const cq_saved_style *style)
{
    cq_say_options options = style->options;
    options.size = sizeof options;
    options.over = cq_restored_object(stage, style->over);
    return options;
}

bool cq_restore_values(cq_table *table, const cq_saved_values *values)
{
    for (size_t i = 0; i < values->count; i++) {
        char *copy;
        cq_entry *entry = cq_table_add(table, values->items[i].name);
        if (!entry || !cq_copy_string(&copy, values->items[i].value))
            return false;
        free(entry->value);
        entry->value = copy;
    }
    return true;
}

void cq_restore_plain_text(char *plain, size_t size, const char *text)
{
    for (size_t left = strlen(text), used; left; text += used, left -= used) {
        int code;
        used = cq_text_decode(text, left, &code);
        bool is_bad = (code < ' ' && code != '\n') || (code >= 0x7F && code < 0xA0) ||
                      (code == 0xFFFD && used < 3);
        size_t length = is_bad ? 1 : used;
        if (length >= size)
            break;
        memcpy(plain, is_bad ? "?" : text, length);
        plain += length;
        size -= length;
    }
    *plain = '\0';
}

/* ---- File names ---- */

/* By the rules of every system, since a save may come from any. */
static bool leaves_the_folder(const char *name)
{
    if (name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':'))
        return true;
    for (size_t length; *name; name += length + (name[length] != '\0')) {
        length = strcspn(name, "/\\");
        if (strncmp(name, "..", 2) == 0 && strspn(name, ". ") == length)
            return true;
    }
    return false;
}

static bool allows(cq_stage *stage, const cq_restore_options *options, const char *name)
{
    if (!name || !leaves_the_folder(name) || cq_table_get(&stage->memory_files, name) ||
        (options->allows_file && options->allows_file(options->data, name)))
        return true;
    char safe[128];
    cq_text_sanitize(name, safe, sizeof safe);
    snprintf(stage->refusal, sizeof stage->refusal,
             "the save names a file outside the scene's folder: %s", safe);
    return false;
}

static bool allows_all_files(cq_stage *stage, const cq_restore_options *options,
                             const cq_snapshot *all)
{
    for (size_t i = 0; i < all->objects.count; i++) {
        const cq_object_options *art = &all->objects.items[i].options;
        if (!allows(stage, options, art->file) || !allows(stage, options, art->font))
            return false;
    }
    for (size_t i = 0; i < all->speakers.count; i++)
        if (!allows(stage, options, all->speakers.items[i].style.options.portrait))
            return false;
    for (size_t i = 0; i < all->trees.count; i++) {
        const cq_saved_tree *tree = &all->trees.items[i];
        for (size_t n = 0; n < tree->states.count; n++)
            if (!allows(stage, options, tree->states.items[n].box.style.options.portrait))
                return false;
    }
    return allows(stage, options, all->music.file);
}

/* ---- Objects ---- */

/* NULL if memory ran out. */
static cq_object_state *make_object(cq_stage *stage, cq_source source, cq_saved_object *saved)
{
    cq_object_options options = saved->options;
    options.fixed = options.parallax == 0;
    options.text = options.file = options.font = options.pose =
        NULL; /* the art needs its saved values */
    cq_table values = {0};
    cq_object_state *object = cq_restore_values(&values, &saved->values)
                                  ? cq_object_create(stage, source, &options)
                                  : NULL;
    if (!object) {
        cq_table_release(&values, free);
        return NULL;
    }
    saved->made = object->self;
    cq_object_set_label(object, &saved->options);
    cq_object_set_picture(
        object, cq_picture_make_with(stage, source, &CQ_ART_SOURCE(&saved->options), &values));
    cq_posed who = cq_object_posed(object, source);
    if (saved->options.pose)
        cq_poser_start(&object->poser, &who, cq_pose_named(&who, saved->options.pose),
                       &saved->progress);
    object->layer.serial = saved->serial;
    object->tinted_from = saved->tinted_from;
    object->tint = saved->tint;
    object->transition = saved->transition;
    return object;
}

static int by_age(const void *first, const void *second)
{
    const cq_object_state *a = *(void *const *)first;
    const cq_object_state *b = *(void *const *)second;
    return (a->layer.serial > b->layer.serial) - (a->layer.serial < b->layer.serial);
}

/* cq_object_find gives the newest of a name, and a snapshot is in another order. */
static void order_namesakes(void **objects, size_t count)
{
    qsort(objects, count, sizeof *objects, by_age);
    for (size_t i = 0; i < count; i++) {
        cq_object_state *object = objects[i];
        if (!object->name)
            continue;
        cq_chain_remove(object->name->value, &object->name_link);
        cq_chain_append(object->name->value, &object->name_link, object);
    }
}

static const char *restore_objects(cq_stage *stage, cq_source source, cq_snapshot *all)
{
    void **objects = cq_snapshot_alloc(all, all->objects.count + 1, sizeof *objects);
    long cells = 0;
    if (!objects)
        return no_memory;
    for (size_t i = 0; i < all->former_names.count; i++)
        if (!cq_object_name_entry(stage, all->former_names.items[i].name))
            return no_memory;
    for (size_t i = 0; i < all->objects.count; i++) {
        const cq_object_state *object = objects[i] =
            make_object(stage, source, &all->objects.items[i]);
        if (!object)
            return no_memory;
        if (object->picture && object->picture->made_from.text)
            cells += (long)object->picture->art.grid.columns * object->picture->art.grid.rows;
        if (cells > MOST_CELLS_OF_TEXT)
            return "the save's objects have more than 10,000,000 cells of text";
    }
    /* From the last, since each child goes before those that its parent already has. */
    for (size_t i = all->objects.count; i-- > 0;)
        cq_object_set_parent(
            cq_object_state_of(cq_restored_object(stage, all->objects.items[i].parent)),
            objects[i]);
    order_namesakes(objects, all->objects.count);
    stage->layers_unsorted = all->objects.count > 0;
    return NULL;
}

/* ---- The stage ---- */

static bool restore_line(cq_stage *stage, cq_line line)
{
    size_t speaker_size = strlen(line.speaker) + 1;
    size_t text_size = strlen(line.text) + 1;
    char *plain = malloc(speaker_size + text_size);
    if (!plain)
        return false;
    cq_restore_plain_text(plain, speaker_size, line.speaker);
    cq_restore_plain_text(plain + speaker_size, text_size, line.text);
    bool added =
        cq_backlog_add(stage, (cq_line){plain, plain + speaker_size, line.color, line.answer});
    free(plain);
    return added;
}

static void restore_view(cq_stage *stage, const cq_snapshot *all)
{
    cq_chain shakes = stage->camera.shakes;
    stage->columns = all->columns;
    stage->rows = all->rows;
    stage->camera = all->camera;
    stage->camera.shakes = shakes;
    stage->camera.followed = cq_restored_object(stage, all->followed);
    stage->last_moved = cq_restored_object(stage, all->last_moved);
    stage->cover = all->cover;
    stage->cover_color = all->cover_color;
    stage->has_focus = all->has_focus;
    stage->focus_x = all->focus_x;
    stage->focus_y = all->focus_y;
    stage->has_used_bottom_box = all->has_used_bottom_box;
}

/* Returns why it could not, or NULL. */
static const char *apply(cq_stage *stage, cq_source source, cq_snapshot *all)
{
    for (size_t i = 0; i < all->variables.count; i++) {
        const cq_saved_value *variable = &all->variables.items[i];
        /* An owner that now has the variable may refuse the value, and keeps its own. */
        if (!cq_put(stage, variable->name, variable->value) && !cq_get(stage, variable->name))
            return no_memory;
    }
    for (size_t i = 0; i < all->backlog.count; i++)
        if (!restore_line(stage, all->backlog.items[i]))
            return no_memory;
    const char *cause = restore_objects(stage, source, all);
    if (cause)
        return cause;
    for (size_t i = 0; i < all->speakers.count; i++) {
        cq_say_options options = cq_restored_style(stage, &all->speakers.items[i].style);
        cq_speaker_at(source, stage, all->speakers.items[i].name, &options);
    }
    restore_view(stage, all);
    stage->seed = all->seed;
    stage->draws = all->draws;
    stage->serials = all->serials;
    stage->task_serials = all->task_serials;
    return cq_stage_restore_music(stage, source, &all->music) ? NULL : no_memory;
}

static void empty(cq_stage *stage)
{
    cq_stage_destroy_objects(stage);
    cq_table_release(&stage->variables, free);
    cq_array_release(&stage->backlog, free);
    cq_stage_free_speakers(stage);
    cq_stage_stop_music(stage);
    stage->restored = NULL;
}

static void free_snapshot(void *snapshot)
{
    if (snapshot)
        cq_snapshot_release(snapshot);
    free(snapshot);
}

const char *cq_stage_restore(cq_stage *stage, const char *text, const cq_restore_options *given)
{
    cq_restore_options options;
    CQ_READ_OPTIONS(&options, given, data);
    cq_snapshot *all = calloc(1, sizeof *all);
    snprintf(stage->refusal, sizeof stage->refusal, "%s", no_memory);
    /* The stage keeps the snapshot until it is reset, since tasks resume from it. */
    if (!all || !cq_snapshot_read(all, text ? text : "", stage->refusal, sizeof stage->refusal) ||
        !allows_all_files(stage, &options, all) || !cq_stage_defer(stage, free_snapshot, all)) {
        free_snapshot(all);
        return stage->refusal;
    }
    empty(stage);
    stage->restored = all;
    const char *cause = apply(stage, options.source, all);
    if (cause)
        empty(stage);
    cq_stage_changed(stage);
    return cause;
}
