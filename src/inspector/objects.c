/* The selected object, the one under the pointer, and the tasks that act on an object. */
#include "keys.h"

#include <string.h>

const inspector_object *selected_object(const inspector *self, const inspector_status *status)
{
    const inspector_staging *stage = status->staging;
    for (size_t i = 0; stage && self->object && i < stage->object_count; i++)
        if (stage->objects[i].key == self->object)
            return &stage->objects[i];
    return NULL;
}

const inspector_object *described_object(const inspector *self, const inspector_status *status)
{
    bool is_latest = self->shown == OBJECTS_PANEL || self->selected == self->task_of_object;
    return is_latest ? selected_object(self, status) : NULL;
}

static int64_t size_of(const inspector_object *object)
{
    return (int64_t)object->area.columns * object->area.rows;
}

/* A gap in a figure counts as the figure, and not as the backdrop that shows through it. The
 * selected object can be reached behind others, and while it is hidden. */
const inspector_object *object_at(const inspector *self, const inspector_status *status, int x,
                                  int y)
{
    const inspector_staging *stage = status->staging;
    const inspector_object *found = NULL, *selected = selected_object(self, status);
    for (size_t i = 0; i < stage->object_count; i++) {
        const inspector_object *each = &stage->objects[i];
        if (each->hidden || !area_has(each->area, x, y))
            continue;
        if (!found || size_of(each) < size_of(found) ||
            (each->pointed && size_of(each) == size_of(found)))
            found = each;
        if (each->pointed)
            break;
    }
    bool is_smallest = selected && (!found || size_of(selected) <= size_of(found));
    return is_smallest && area_has(selected->area, x, y) ? selected : found;
}

/* ---- Tasks ---- */

static bool is_at(const task *row, const char *file, int line)
{
    return row->line == line && strcmp(row->file, file) == 0;
}

/* Both a stage task's text and a script's command start with the object's label. */
bool acts_on(const task *row, const inspector_object *object)
{
    static const char kinds[] = " object spawn destroy attach place move walk change animate "
                                "animate_files tint show hide reveal conceal follow with life "
                                "flip pose ";
    const char *text = row->text ? row->text + (*row->text == '"') : "";
    size_t length = strlen(object->label);
    return length && strncmp(text, object->label, length) == 0 && strchr(" \"", text[length]) &&
           strstr(kinds, phrased(" %s ", row->kind).text);
}

/* Of the tasks on that line: one that runs, or else the last that ran. */
static const task *task_of_call(const inspector *self, const inspector_object *object)
{
    const task *found = NULL;
    const inspector_call *call = &object->placed_by;
    for (const task *row = self->known.tree.root; (row = task_following(row, NULL));)
        if (row->started && is_at(row, call->file, call->line) && acts_on(row, object) &&
            (!found || task_running(row) || !task_running(found)))
            found = row;
    return found;
}

/* Round the end of the tree. `from` may be NULL. */
static const task *next_task_on(const inspector *self, const inspector_object *object,
                                const task *from)
{
    const task *root = self->known.tree.root;
    for (int pass = 0; pass < 2; pass++)
        for (const task *row = pass || !from ? root : from; (row = task_following(row, NULL));)
            if (acts_on(row, object))
                return row;
    return NULL;
}

static void show_task(inspector *self, const task *row)
{
    if (row)
        select_task(self, row, self->page_rows / 2);
    self->task_of_object = self->selected;
}

bool call_repeats(const inspector *self, const inspector_status *status, const inspector_call *call)
{
    size_t objects = 0;
    for (size_t i = 0; strcmp(call->kind, "object") == 0 && i < status->staging->object_count;
         i++) {
        const inspector_call *other = &status->staging->objects[i].placed_by;
        objects += other->line == call->line && strcmp(other->file, call->file) == 0 &&
                   other->x == call->x && other->y == call->y;
    }
    const task *first = NULL;
    for (const task *row = self->known.tree.root; (row = task_following(row, NULL));) {
        if (!is_at(row, call->file, call->line) || strcmp(row->kind, call->kind) != 0)
            continue;
        /* In C they may be two calls. A command with an & is a row of its node, and a job. */
        if (status->staging->in_script && first && row->parent && first->parent &&
            first->parent->kind == row->parent->kind)
            return true;
        first = first ? first : row;
        for (const task *above = row; above; above = above->parent)
            if ((above->traits & (CQ_TRAIT_LOOP | CQ_TRAIT_CUSTOM)) == CQ_TRAIT_LOOP)
                return true;
    }
    return objects > 1;
}

/* ---- Selecting ---- */

void select_object(inspector *self, const inspector_object *object)
{
    self->holds_end = false;
    self->object = object ? object->key : 0;
    self->shows_object_row = true;
    const task *row = object ? task_of_call(self, object) : NULL;
    show_task(self, row || !object ? row : next_task_on(self, object, NULL));
}

/* Along one axis: how far to scroll to have it in the middle, if it is out of sight. */
static int scroll_to(int start, int size, int room)
{
    return start + size > 0 && start < room ? 0 : start + (size - room) / 2;
}

inspector_request select_and_show(inspector *self, const inspector_object *object)
{
    const inspector_area *area = &object->area, *view = &self->stage;
    select_object(self, object);
    return (inspector_request){.type = INSPECTOR_SCROLL,
                               .x = scroll_to(area->x, area->columns, view->columns),
                               .y = scroll_to(area->y, area->rows, view->rows)};
}

inspector_request step_through_objects(inspector *self, const inspector_status *status, int rows,
                                       bool goes_round)
{
    const inspector_staging *stage = status->staging;
    const inspector_object *selected = selected_object(self, status);
    int count = stage ? (int)stage->object_count : 0;
    if (!count) {
        self->message = phrased("the stage has no objects");
        return (inspector_request){.type = INSPECTOR_REDRAW};
    }
    int index = selected ? (int)(selected - stage->objects) + rows : rows > 0 ? 0 : count - 1;
    index = goes_round ? (index + count) % count : clamped(index, 0, count - 1);
    return select_and_show(self, &stage->objects[index]);
}

inspector_request act_next_object(const key_context *context)
{
    return step_through_objects(context->self, context->status, context->amount, true);
}

inspector_request act_next_task_on_object(const key_context *context)
{
    inspector *self = context->self;
    const inspector_object *object = selected_object(self, context->status);
    const task *row = object ? next_task_on(self, object, context->selected) : NULL;
    if (row) {
        select_task(self, row, self->page_rows / 2);
        self->task_of_object = 0;
        self->shown = panel_has_rows(self->shown) ? self->shown : TASKS_PANEL;
    } else {
        self->message = phrased(object ? "no task here acts on it" : NO_OBJECT);
    }
    return (inspector_request){.type = INSPECTOR_REDRAW};
}
