/* Where an object is, and how visible, given its parents. Each object caches the result until the
 * stage changes, so that a chain of parents is walked once and not once for each of its links. */
#include "object.h"
#include "values.h"

cq_picture *cq_object_picture(const cq_object_state *object)
{
    return object->walk_frame_owner && !object->walk_pose ? object->walk_frame : object->picture;
}

static cq_area size_of(const cq_object_state *object)
{
    const cq_picture *art = cq_object_picture(object);
    return (cq_area){.columns = object->columns || !art ? object->columns : art->art.grid.columns,
                     .rows = object->rows || !art ? object->rows : art->art.grid.rows};
}

/* `side` is 0 for the left or top, 1 for the middle and 2 for the right or bottom. */
static double anchored(int side, int size, int within)
{
    return floor(side * (within - size) / 2.0);
}

/* Its parent's placement must be up to date. */
static void place(cq_object_state *object)
{
    const cq_stage *stage = object->self.stage;
    const cq_object_state *parent = object->parent;
    cq_placement at = {.parallax = object->parallax, .parent_opacity = 1};
    cq_area within = {.columns = stage->columns, .rows = stage->rows};
    if (parent) {
        at = parent->placement;
        at.parent_opacity *= cq_clamp(cq_value(stage->queue, &parent->transition.shown), 0, 1);
        within = size_of(parent);
    }
    cq_area size = size_of(object);
    cq_point anchor = {anchored((int)object->anchor % 3, size.columns, within.columns),
                       anchored((int)object->anchor / 3, size.rows, within.rows)};
    cq_point own = {cq_value(stage->queue, &object->xy[0]), cq_value(stage->queue, &object->xy[1])};
    /* Each offset is rounded by itself, so that attached objects step from cell to cell together.
     */
    at.cell.x += anchor.x + cq_nearest_cell(own.x);
    at.cell.y += anchor.y + cq_nearest_cell(own.y);
    at.exact.x += anchor.x + own.x;
    at.exact.y += anchor.y + own.y;
    at.kept |= object->keep;
    at.epoch = stage->placement_epoch;
    at.pending_child = object->placement.pending_child;
    object->placement = at;
}

/* Tweens move objects without telling the stage: as time passes, and during a skip. */
static void allow_for_tweens(cq_stage *stage)
{
    double now = cq_now(stage->queue);
    if (stage->animations && (now != stage->placed_at || cq_skipping(stage->queue)))
        stage->placement_epoch++;
    stage->placed_at = now;
}

const cq_placement *cq_object_placement(const cq_object_state *object)
{
    cq_stage *stage = object->self.stage;
    allow_for_tweens(stage);
    if (object->placement.epoch == stage->placement_epoch)
        return &object->placement;
    /* Up to the first stale parent and down again, without recursion: a chain may be long. */
    cq_object_state *stale = stage->objects.items[object->self.slot];
    stale->placement.pending_child = NULL;
    for (; stale->parent && stale->parent->placement.epoch != stage->placement_epoch;
         stale = stale->parent)
        stale->parent->placement.pending_child = stale;
    for (; stale; stale = stale->placement.pending_child)
        place(stale);
    return &object->placement;
}

void cq_object_moved(cq_object_state *object)
{
    cq_stage *stage = object->self.stage;
    stage->revision++;
    object->placement.epoch = 0;
    if (object->first_child)
        stage->placement_epoch++;
}

bool cq_object_set_position(cq_object_state *object, double x, double y)
{
    if (!cq_is_position(x, y))
        return false;
    object->xy[0] = (float)x;
    object->xy[1] = (float)y;
    cq_object_moved(object);
    return true;
}

cq_area cq_object_area(const cq_object_state *object, cq_point camera)
{
    const cq_placement *at = cq_object_placement(object);
    cq_area area = size_of(object);
    area.x = cq_nearest_cell(at->cell.x - cq_nearest_cell(camera.x * at->parallax));
    area.y = cq_nearest_cell(at->cell.y - cq_nearest_cell(camera.y * at->parallax));
    return area;
}

bool cq_object_is_visible(const cq_object_state *object)
{
    return object->transition.shown > 0 && cq_object_placement(object)->parent_opacity > 0;
}

cq_point cq_object_position_on(const cq_object_state *object, const cq_object_state *origin,
                               cq_anchor anchor)
{
    cq_point camera = cq_camera_view(object->self.stage);
    cq_area own = cq_object_area(object, camera);
    cq_area other = cq_object_area(origin, camera);
    return (cq_point){cq_nearest_cell(cq_object_x(object->self)) + other.x - own.x +
                          anchored((int)anchor % 3, own.columns, other.columns),
                      cq_nearest_cell(cq_object_y(object->self)) + other.y - own.y +
                          anchored((int)anchor / 3, own.rows, other.rows)};
}

void cq_object_reparent(cq_object_state *parent, cq_object_state *child)
{
    cq_point camera = cq_camera_view(child->self.stage);
    cq_area before = cq_object_area(child, camera);
    cq_object_set_parent(parent, child);
    cq_object_moved(child);
    cq_area after = cq_object_area(child, camera);
    cq_object_set_position(child, cq_object_x(child->self) + before.x - after.x,
                           cq_object_y(child->self) + before.y - after.y);
}
