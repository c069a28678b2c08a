/* In the child: what is running at this tick, and what a player could do about it. */
#ifndef CUELINE_CHECK_OFFER_H
#define CUELINE_CHECK_OFFER_H

#include "routes.h"
#include "scene_tasks.h"

/* Scenery counts for nothing here, but as a loop or a painter. Tasks are given by their keys. */
typedef struct {
    cq_dialogue open; /* a menu, or else the dialogue that takes keys; zero for none */
    bool has_timer, has_poller, has_painter;
    bool has_story_timer; /* one that is not in the background */
    bool has_lone_timer;  /* nor in a loop, so its end is worth any wait */
    bool has_wait;        /* for a signal or a test */
    bool is_in_contest;   /* a timer or a poller competes with the open dialogue */
    uint64_t timers;      /* a hash of how long each has run */
    uint64_t moving;      /* a task that makes the moment of an input matter, or 0 */
    uint64_t loop;        /* the oldest */
    uint64_t effect;      /* the newest that has TASK_HOLDS_UP */
} survey;

/* `habits` are as memory_open gives them. */
void survey_take(survey *self, const running_scene *scene, unsigned habits);

/* The key of a timer from before an input, which competes with one that has started
 * since; or 0. The input's moment then decides which of the two ends first. */
uint64_t find_rival_timer(const running_scene *scene);

typedef struct {
    enum { MOVE_WAIT, MOVE_LINGER, MOVE_RUSH, MOVE_PRESS, MOVE_PICK, MOVE_ANSWER } type;
    int value;            /* a key, or an option from 0 */
    char text[NOTE_SIZE]; /* its label, or the answer */
} player_move;

/* Zero before its first use. */
typedef struct {
    decision met; /* without its state */
    choice *choices;
    player_move *moves;
    size_t choice_capacity, move_capacity;
    bool samples_keys;
} offer;

/* It has no choices if there is nothing to decide. */
void offer_make(offer *self, const running_scene *scene, const survey *now, const task_news *news,
                unsigned habits, bool may_wait);
void offer_drop_paces(offer *self);

#endif
