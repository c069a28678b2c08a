/* In the child: follows the scene's tasks. It gives each a key that is the same in every play, and
 * keeps a hash of where in the tree the scene is. */
#ifndef CUELINE_CHECK_SCENE_TASKS_H
#define CUELINE_CHECK_SCENE_TASKS_H

#include "../runner/child/scene.h"
#include "coverage.h"

enum {
    /* These hold for a task's descendants too. */
    TASK_IN_LOOP = 1 << 0,
    TASK_IN_BACKGROUND = 1 << 1, /* in a cq_forever, or in a tree beside the scene's */
    TASK_SCENERY = 1 << 2,       /* nothing waits for its end, and it changes only the picture */
    TASK_BUILT_LATE = 1 << 3,
    TASK_CAN_BE_CUT = 1 << 4, /* it is in a race, or the like */
    TASK_NO_EXIT = 1 << 5,
    TASK_INHERITED = (1 << 6) - 1,

    TASK_ACTS = 1 << 6,  /* it or a descendant can change what happens next */
    TASK_RACES = 1 << 7, /* one child's end may end the others */
    TASK_DIALOGUE = 1 << 8,
    TASK_PAINTER = 1 << 9,
    TASK_GLIDES = 1 << 10,  /* it may change the scene's own memory at each tick */
    TASK_WORKS = 1 << 11,   /* while it runs, it is among tasks_working */
    TASK_HOLDS_UP = 1 << 12 /* an endless effect whose end is waited for, as in a cq_par */
};

typedef struct {
    cq_id parent;
    int depth;
    unsigned flags;
    uint64_t key, look;
    uint64_t base;    /* what the keys of its children come from */
    uint64_t content; /* of the tree that it was built in, as that was built */
    uint64_t memory;  /* of a cq_lazy: a hash of what its builder could read */
    int64_t inputs;   /* how many there had been at its last start */
    uint64_t share;   /* what it adds to the position now */
} task_note;

/* What has happened. The driver resets the members that it has seen. */
typedef struct {
    uint64_t position;
    int64_t inputs; /* the driver counts them here */

    bool any_start;   /* of a task that is no scenery, as are the next four */
    bool fresh_start; /* of one that has not started since the last input */
    bool first_start; /* of one that has not started in this play; or of a cq_repeat's next pass */
    bool story_start; /* of one that is not in the background */
    bool new_pass;    /* of a loop */
    bool new_scenery; /* scenery has started, other than particles and glows */
    bool new_painter, unknown_painter; /* the second has not been reached by an earlier play */
    bool found;

    uint64_t last_task, last_line; /* keys */
    uint64_t acting_start;         /* the key of the last task to start that acts, or 0 */
    buffer tested;                 /* the text of each cq_when and cq_unless, terminated */
} task_news;

/* Sends the sites that are not `known`. `sought` is the name of a task to find, or NULL. */
task_news *tasks_follow(const running_scene *scene, const probe *sender, const coverage *known,
                        const char *sought);

/* Zero for a task that is gone. */
task_note tasks_note(cq_id task);

/* The running leaves and loops. They last until the next tick. */
size_t tasks_working(const cq_id **working);

/* Whether it can matter which of two running tasks ends first. */
bool tasks_compete(cq_id task, cq_id input);

/* Leaves out digits, so that a counter in a line does not make it a new line. */
uint64_t hash_words(uint64_t hash, const char *text);

#endif
