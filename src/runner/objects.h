/* The list RUNNER_OBJECTS: the stage's objects, and the calls that put them where they are.
 *
 * Its first item has the view's numbers. Then each object has three, from front to back:
 *     its label, its numbers, its parent's label, and a key that outlasts a replay;
 *     the call that last placed it or is moving it: file, "x y" as given, kind, and line;
 *     likewise, the call that put it where that move began, while it is part of the way along.
 * A call that is not known has no file. Numbers are integers, parted by spaces. */
#ifndef CUELINE_RUNNER_OBJECTS_H
#define CUELINE_RUNNER_OBJECTS_H

enum { MOST_LISTED_OBJECTS = 1000, ITEMS_AN_OBJECT = 3 };

/* What need not be whole is counted in these parts. */
enum { LIST_FRACTION = 1000 };

enum { VIEW_CROP_X, VIEW_CROP_Y, VIEW_CAMERA_X, VIEW_CAMERA_Y, VIEW_LEFT_OUT, VIEW_NUMBERS };

enum {
    OBJECT_LEFT, /* in the view's cells */
    OBJECT_TOP,
    OBJECT_COLUMNS,
    OBJECT_ROWS,
    OBJECT_TO_X, /* the cells from there to the end of its move */
    OBJECT_TO_Y,
    OBJECT_X, /* these three are fractions */
    OBJECT_Y,
    OBJECT_PARALLAX,
    OBJECT_Z,
    OBJECT_IS_HIDDEN,
    OBJECT_IS_MOVING,
    OBJECT_IS_RELATIVE, /* its last move is */
    OBJECT_IS_POINTED,  /* it is the frontmost with something to show under the pointer */
    OBJECT_NUMBERS
};

#endif
