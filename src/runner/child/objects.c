/* In the child: lists the stage's objects for staging, and keeps which calls placed them.
 * It reads the stage's own structs, so that the library needs no public calls for this. */
#include "scene.h"

#include "../../base/array.h"
#include "../../base/hash.h"
#include "../../stage/object.h"
#include "../objects.h"

#include <math.h>
#include <string.h>

typedef struct {
    cq_placing last, before;
    float to[2]; /* if the last is a move */
} object_history;

static struct {
    const running_scene *scene;
    object_history *by_slot;
    size_t capacity;
} noted;

static bool is_move(const cq_placing *placing)
{
    return placing->kind && (!strcmp(placing->kind, "move") || !strcmp(placing->kind, "walk"));
}

/* A script's command is most often a part of its row, and only the row has the line. */
static void note_placing(const cq_object_state *object, cq_placing placing)
{
    cq_queue *queue = noted.scene->queue;
    if (!array_reserve(&noted.by_slot, &noted.capacity, object->self.stage->objects.count,
                       sizeof *noted.by_slot)) {
        object->self.stage->note_placing = NULL;
        return;
    }
    if (!placing.source.file && noted.scene->script && cq_current(queue).bits)
        placing.source = task_info(queue, task_info(queue, cq_current(queue)).parent).source;
    object_history *history = &noted.by_slot[object->self.slot];
    if (is_move(&placing))
        *history = (object_history){
            placing, history->last, {object->latest_move->to[0], object->latest_move->to[1]}};
    else
        *history = (object_history){.last = placing};
}

void objects_follow(const running_scene *scene)
{
    noted.scene = scene;
    scene->stage->note_placing = note_placing;
}

void objects_aim(const running_scene *scene, const runner_aim *aim)
{
    cq_stage *stage = scene->stage;
    if (stage->holds_crop != aim->holds_crop ||
        (aim->holds_crop && (stage->crop.x != aim->crop_x || stage->crop.y != aim->crop_y)))
        stage->revision++;
    stage->holds_crop = aim->holds_crop;
    if (aim->holds_crop)
        stage->crop = (cq_point){aim->crop_x, aim->crop_y};
}

static int64_t nearest(double cells)
{
    return (int64_t)floor(fmin(fmax(cells, -1e9), 1e9) + 0.5);
}

static void add_numbers(buffer *list, runner_item item, const int64_t *numbers, size_t count)
{
    static buffer text;
    buffer_clear(&text);
    for (size_t i = 0; i < count; i++)
        buffer_print(&text, "%lld ", (long long)numbers[i]);
    item.value = buffer_text(&text);
    add_item(list, item);
}

static void add_call(buffer *list, const cq_placing *call)
{
    add_numbers(
        list,
        (runner_item){call->source.line > 0 ? call->source.file : NULL, NULL, call->kind,
                      call->source.line},
        (int64_t[]){nearest(call->given.x * LIST_FRACTION), nearest(call->given.y * LIST_FRACTION)},
        2);
}

/* An edit may give it another slot, so an object that its name finds goes by that. */
static int64_t key_of(const cq_object_state *object, const char *name)
{
    bool is_named =
        *name && cq_is_same_object(cq_object_find(object->self.stage, name), object->self);
    uint64_t handle = (uint64_t)object->self.slot << 32 | object->self.generation;
    return (int64_t)(is_named ? hash_bytes(HASH_START, name, strlen(name)) >> 1 : handle << 1);
}

static bool shows_at(const cq_object_state *object, const cq_object_info *info, int64_t x,
                     int64_t y)
{
    if (info->opacity <= 0 || x < 0 || y < 0 || x >= info->columns || y >= info->rows)
        return false;
    if (info->bg || object->solid || !info->art_columns || !info->art_rows)
        return info->bg || object->solid;
    const cq_cell *cell =
        &info->art[y % info->art_rows * info->art_columns + x % info->art_columns];
    return cell->text[0] || cell->width != 1;
}

static void add_object(buffer *list, const cq_object_state *object, const cq_object_info *info,
                       int64_t numbers[OBJECT_NUMBERS])
{
    object_history history = {0};
    if (object->self.stage->note_placing)
        history = noted.by_slot[object->self.slot];
    double x = cq_object_x(object->self), y = cq_object_y(object->self);
    numbers[OBJECT_COLUMNS] = info->columns;
    numbers[OBJECT_ROWS] = info->rows;
    numbers[OBJECT_X] = nearest(x * LIST_FRACTION);
    numbers[OBJECT_Y] = nearest(y * LIST_FRACTION);
    numbers[OBJECT_PARALLAX] = nearest(object->placement.parallax * LIST_FRACTION);
    numbers[OBJECT_Z] = info->z;
    numbers[OBJECT_IS_HIDDEN] = info->opacity <= 0;
    numbers[OBJECT_IS_MOVING] = object->latest_move && is_move(&history.last);
    numbers[OBJECT_IS_RELATIVE] = history.last.relative;
    numbers[OBJECT_TO_X] = numbers[OBJECT_IS_MOVING] ? nearest(history.to[0]) - nearest(x) : 0;
    numbers[OBJECT_TO_Y] = numbers[OBJECT_IS_MOVING] ? nearest(history.to[1]) - nearest(y) : 0;
    add_numbers(list,
                (runner_item){object->label, NULL, object->parent ? object->parent->label : NULL,
                              key_of(object, info->name)},
                numbers, OBJECT_NUMBERS);

    bool is_midway =
        is_move(&history.last) &&
        (object->latest_move || fabs(x - history.to[0]) > 0.01 || fabs(y - history.to[1]) > 0.01);
    add_call(list, &history.last);
    add_call(list, is_midway ? &history.before : &(cq_placing){0});
}

void list_objects(const running_scene *scene, buffer *list)
{
    cq_stage *stage = scene->stage;
    const runner_view *view = scene->view;
    cq_camera_info camera = {.size = sizeof camera};
    cq_stage_camera(stage, &camera);
    size_t count = stage->object_layers.count;
    size_t left_out = count > MOST_LISTED_OBJECTS ? count - MOST_LISTED_OBJECTS : 0;
    int64_t crop_x = view->columns < stage->columns ? (int64_t)stage->crop.x : 0;
    int64_t crop_y = view->rows < stage->rows ? (int64_t)stage->crop.y : 0;
    add_numbers(
        list, (runner_item){0},
        (int64_t[]){crop_x, crop_y, nearest(camera.x), nearest(camera.y), (int64_t)left_out},
        VIEW_NUMBERS);

    bool has_pointed = false;
    for (size_t i = count; i-- > left_out;) {
        cq_object handle = cq_stage_object(stage, i);
        cq_object_info info = {.size = sizeof info};
        cq_object_inspect(handle, &info); /* which brings its placement up to date */
        const cq_object_state *object = stage->objects.items[handle.slot];
        const cq_placement *at = &object->placement;
        int64_t numbers[OBJECT_NUMBERS] = {
            [OBJECT_LEFT] = nearest(at->cell.x) - nearest(camera.x * at->parallax) - crop_x,
            [OBJECT_TOP] = nearest(at->cell.y) - nearest(camera.y * at->parallax) - crop_y};
        numbers[OBJECT_IS_POINTED] =
            !has_pointed && shows_at(object, &info, view->aim.pointer_x - numbers[OBJECT_LEFT],
                                     view->aim.pointer_y - numbers[OBJECT_TOP]);
        has_pointed |= numbers[OBJECT_IS_POINTED];
        add_object(list, object, &info, numbers);
    }
}
