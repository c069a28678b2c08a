/* Objects and the camera, as data for a host that draws them itself. */
#include "object.h"
#include "values.h"

cq_object cq_stage_object(cq_stage *stage, size_t index)
{
    cq_layers_sort(stage);
    const cq_object_state *object = cq_chain_at(&stage->object_layers, index);
    return object ? object->self : cq_gone_object(stage);
}

static void describe_art(const cq_object_state *object, cq_object_info *info)
{
    const cq_picture *picture = cq_object_picture(object);
    cq_shown_frame shown = cq_object_frame(object);
    info->file = picture && picture->made_from.file ? picture->made_from.file : "";
    info->text = picture && picture->made_from.text ? picture->made_from.text : "";
    info->art = shown.cells.cells;
    info->art_columns = shown.cells.columns;
    info->art_rows = shown.cells.rows;
    info->pose = shown.pose;
    info->frame = shown.frame;
    info->flipped = object->flipped;
}

bool cq_object_inspect(cq_object object, cq_object_info *info)
{
    const cq_object_state *state = cq_object_state_of(object);
    if (!state)
        return false;
    cq_point camera = cq_camera_view(object.stage);
    cq_area area = cq_object_area(state, camera);
    const cq_placement *at = cq_object_placement(state);
    double shown = cq_clamp(cq_value(object.stage->queue, &state->transition.shown), 0, 1);
    cq_object_info whole = {.name = state->name ? state->name->name : "",
                            .parent = state->parent ? state->parent->self : CQ_NOBODY,
                            .x = at->exact.x - camera.x * at->parallax,
                            .y = at->exact.y - camera.y * at->parallax,
                            .z = state->layer.z,
                            .columns = area.columns,
                            .rows = area.rows,
                            .fg = cq_object_color(state),
                            .bg = state->pen.bg,
                            .style = state->pen.style,
                            .opacity = shown * at->parent_opacity};
    describe_art(state, &whole);
    CQ_WRITE_SIZED(info, &whole, opacity);
    return true;
}

void cq_stage_camera(cq_stage *stage, cq_camera_info *info)
{
    cq_point view = cq_camera_view(stage);
    cq_camera_info whole = {.x = view.x,
                            .y = view.y,
                            .covered =
                                1 - cq_clamp(cq_value(stage->queue, &stage->cover.shown), 0, 1),
                            .cover_color = stage->cover_color};
    CQ_WRITE_SIZED(info, &whole, cover_color);
}
