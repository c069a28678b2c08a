/* Reads the list RUNNER_OBJECTS. */
#include "object_list.h"

#include "../../runner/objects.h"

#include <stdlib.h>

static void read_numbers(const char *text, int64_t *numbers, size_t count)
{
    char *rest = (char *)text;
    for (size_t i = 0; i < count; i++)
        numbers[i] = strtoll(rest, &rest, 10);
}

static double fraction(int64_t number)
{
    return (double)number / LIST_FRACTION;
}

static inspector_call read_call(const runner_item *item)
{
    int64_t given[2];
    read_numbers(item->value, given, 2);
    return (inspector_call){item->name, (int)item->number, item->detail, fraction(given[0]),
                            fraction(given[1])};
}

static inspector_object read_object(const runner_item items[ITEMS_AN_OBJECT])
{
    int64_t numbers[OBJECT_NUMBERS];
    read_numbers(items->value, numbers, OBJECT_NUMBERS);
    return (inspector_object){.key = (uint64_t)items->number | 1,
                              .label = items->name,
                              .parent = items->detail,
                              .area = {(int)numbers[OBJECT_LEFT], (int)numbers[OBJECT_TOP],
                                       (int)numbers[OBJECT_COLUMNS], (int)numbers[OBJECT_ROWS]},
                              .x = fraction(numbers[OBJECT_X]),
                              .y = fraction(numbers[OBJECT_Y]),
                              .parallax = fraction(numbers[OBJECT_PARALLAX]),
                              .z = (int)numbers[OBJECT_Z],
                              .hidden = numbers[OBJECT_IS_HIDDEN],
                              .pointed = numbers[OBJECT_IS_POINTED],
                              .moving = numbers[OBJECT_IS_MOVING],
                              .to_x = (int)numbers[OBJECT_TO_X],
                              .to_y = (int)numbers[OBJECT_TO_Y],
                              .placed_by = read_call(&items[1]),
                              .start = read_call(&items[2]),
                              .relative = numbers[OBJECT_IS_RELATIVE]};
}

void object_list_read(const playback *play, buffer *memory, inspector_staging *shown,
                      runner_aim *aim)
{
    const runner_item *items;
    size_t count = playback_list(play, RUNNER_OBJECTS, &items);
    int64_t view[VIEW_NUMBERS];
    read_numbers(count ? items->value : "", view, VIEW_NUMBERS);
    buffer_clear(memory);
    for (size_t at = 1; at + ITEMS_AN_OBJECT <= count; at += ITEMS_AN_OBJECT) {
        inspector_object object = read_object(&items[at]);
        buffer_add(memory, &object, sizeof object);
    }
    shown->objects = (const inspector_object *)(void *)memory->bytes;
    shown->object_count = memory->length / sizeof *shown->objects;
    shown->left_out = (size_t)view[VIEW_LEFT_OUT];
    shown->world_x = (int)(view[VIEW_CAMERA_X] + view[VIEW_CROP_X]);
    shown->world_y = (int)(view[VIEW_CAMERA_Y] + view[VIEW_CROP_Y]);
    if (aim) {
        aim->crop_x = (int)view[VIEW_CROP_X];
        aim->crop_y = (int)view[VIEW_CROP_Y];
    }
}
