/* Gives keys and the mouse to the inspector, and has its requests carried out. */
#include "pane_input.h"

static void carry_out(player_view *view, reloader *reload, inspector_request request)
{
    transport_request(view->time, request);
    staging_request(view->staging, request);
    if (request.type == INSPECTOR_RELOAD)
        reload_now(reload);
}

bool pane_takes_key(player_view *view, reloader *reload, int key)
{
    inspector_status status = view_pane_status(view, false);
    inspector *model = view->pane->model;
    inspector_request request =
        inspector_key(model, &status, inspector_takes_text(model) ? key : layout_latin(key));
    carry_out(view, reload, request);
    return request.type != INSPECTOR_UNUSED;
}

void pane_point(player_view *view, const term_event *event)
{
    inspector_area stage = view->layout.stage;
    int x = event->x - stage.x, y = event->y - stage.y;
    bool is_inside = x >= 0 && y >= 0 && x < stage.columns && y < stage.rows;
    staging_point(view->staging, is_inside ? x : -1, is_inside ? y : -1);
}

void pane_take_mouse(player_view *view, reloader *reload, const term_event *event)
{
    static const inspector_gesture gestures[] = {
        [TERM_PRESS] = INSPECTOR_CLICK,           [TERM_DRAG] = INSPECTOR_DRAG,
        [TERM_RELEASE] = INSPECTOR_RELEASE,       [TERM_WHEEL_UP] = INSPECTOR_WHEEL_UP,
        [TERM_WHEEL_DOWN] = INSPECTOR_WHEEL_DOWN, [TERM_HOVER] = INSPECTOR_HOVER};
    inspector_status status = view_pane_status(view, false);
    carry_out(
        view, reload,
        inspector_mouse(view->pane->model, &status, gestures[event->mouse], event->x, event->y));
}
