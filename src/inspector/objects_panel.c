/* The two panels of staging: the stage's objects, and the lines that have been changed. */
#include "canvas.h"

#include "../grid/text.h"

#include <math.h>
#include <string.h>

enum { GUTTER = 2, NUMBER_WIDTH = 7, AREA_WIDTH = 8, PLACE_WIDTH = 18, WIDEST_LABEL = 24 };

static phrase notes_on(const inspector_object *object)
{
    long long parallax = llround(object->parallax * 100);
    phrase camera = parallax == 100 || *object->parent ? phrased("%s", "")
                    : parallax == 0                    ? phrased("fixed ")
                                                       : phrased("parallax %lld%% ", parallax);
    return phrased("%s%s%s%s%s", object->hidden ? "hidden " : "", object->moving ? "moving " : "",
                   camera.text, *object->parent ? "on " : "", object->parent);
}

/* Where each column ends or, from `notes` on, starts. */
typedef struct {
    int label, x, y, z, size, notes, place;
} columns;

static columns arrange_columns(int width)
{
    columns at = {.label = GUTTER + clamped(width / 5, 8, WIDEST_LABEL)};
    at.x = at.label + NUMBER_WIDTH;
    at.y = at.x + NUMBER_WIDTH;
    at.z = at.y + NUMBER_WIDTH - 2;
    at.size = at.z + AREA_WIDTH;
    at.notes = at.size + 2;
    at.place = width >= 76 ? width - PLACE_WIDTH + 2 : width;
    return at;
}

static void draw_object(canvas *on, const columns *at, const inspector_object *object, int y)
{
    cq_pen pen = object->hidden ? FAINT : PLAIN;
    bool fits = cq_text_width(object->label) <= at->label - GUTTER || !*base_name(object->label);
    put_within(on, GUTTER, y, at->label, object->moving ? styled(LIVE, CQ_BOLD) : pen,
               fits ? object->label : base_name(object->label));
    put_before(on, at->x, y, pen, position_of(object->x).text);
    put_before(on, at->y, y, pen, position_of(object->y).text);
    put_before(on, at->z, y, FAINT, phrased("%d", object->z).text);
    put_before(on, at->size, y, FAINT,
               phrased("%d×%d", object->area.columns, object->area.rows).text);
    put_within(on, at->notes, y, at->place - 1, FAINT, notes_on(object).text);
    put(on, at->place, y, FAINT, place_in(object->placed_by.file, object->placed_by.line).text);
    add_target(on, (target){TARGET_OBJECT, {0, y, on->grid.columns, 1}, .task_key = object->key});
    if (object->key != on->self->object)
        return;
    put(on, 1, y, styled(ACCENT, CQ_BOLD), "›");
    if (on->status->focused)
        highlight_row(on, y);
}

void draw_objects(canvas *on)
{
    const inspector_staging *stage = on->status->staging;
    const inspector_object *selected = on->object;
    int count = (int)stage->object_count, room = on->grid.rows - 1;
    int *scroll = &on->self->scroll[OBJECTS_PANEL];
    if (selected && on->self->shows_object_row) {
        int index = (int)(selected - stage->objects);
        *scroll = clamped(*scroll, index - room + 1, index);
    }
    *scroll = clamped(*scroll, 0, count - room);
    on->self->shows_object_row = false;

    columns at = arrange_columns(on->grid.columns);
    put(on, GUTTER, 0, FAINT,
        phrased("object %s%s", *scroll ? "↑" : "", *scroll + room < count ? "↓" : "").text);
    put_before(on, at.x, 0, FAINT, "x");
    put_before(on, at.y, 0, FAINT, "y");
    put_before(on, at.z, 0, FAINT, "z");
    put_before(on, at.size, 0, FAINT, "size");
    if (stage->left_out)
        put(on, at.notes, 0, WARNING, phrased("%zu more behind", stage->left_out).text);
    else
        put(on, at.place, 0, FAINT, "placed by");
    for (int y = 0; y < room && *scroll + y < count; y++)
        draw_object(on, &at, &stage->objects[*scroll + y], y + 1);
    if (!count)
        put(on, GUTTER, 1, FAINT, "The stage has no objects.");
}

/* Returns the row after the last. */
static int draw_change_list(canvas *on, int y)
{
    for (const char *line = on->status->staging->changes; *line;) {
        char text[2000];
        size_t length = strcspn(line, "\n");
        snprintf(text, sizeof text, "%.*s", (int)length, line);
        y = inspector_wrap(&on->grid, y, *line == ' ' ? PLAIN : ACCENT, text);
        line += length + (line[length] == '\n');
    }
    return y;
}

void draw_changes(canvas *on)
{
    canvas text = canvas_part(on, 1, 0, on->grid.columns, on->grid.rows);
    if (!*on->status->staging->changes)
        inspector_wrap(&text.grid, 0, FAINT,
                       "No change is waiting to be written. Pause, and drag an object on the stage "
                       "or the end of a bar in the timeline.");
    int rows = draw_change_list(&text, text.grid.rows) - text.grid.rows;
    draw_change_list(&text, -clamp_scroll(on, CHANGES_PANEL, rows));
}
