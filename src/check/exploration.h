/* The state of a search through a C scene. search.c fills it, and verdict.c draws conclusions. */
#ifndef CUELINE_CHECK_EXPLORATION_H
#define CUELINE_CHECK_EXPLORATION_H

#include "../playback/playback.h"
#include "plays.h"

typedef struct {
    playback *play;
    findings *found;
    play_rules rules;
    step_list given;
    play_pool pool;
    route_map routes;
    coverage tasks;
    hash_table labels; /* by a choice's id: where its text is in `label_texts` */
    buffer label_texts;
    hash_table lines_in_takes;
    hash_table dead_places; /* the keys of the tasks at which dead ends begin */
    route stalls;           /* the nodes at which plays stalled */
    int plays, most_plays;
    int64_t wasted_ticks; /* by plays that did not end */
} exploration;

/* ---- play_take.c ---- */

/* Gives the playback that play's inputs, as far as the tick at which the play ended. */
void replay_play(playback *play, int64_t start, const scene_play *played);

/* The same, and then writes its take. */
void write_take_of(exploration *self, const scene_play *played, buffer *take);

/* ---- verdict.c: once the plays are over ---- */

void add_doubt(exploration *self, play_doubt cause, uint64_t site);
void add_dead_ends(exploration *self);
void add_limits_met(exploration *self);

/* ---- scene_graph.c ---- */

void draw_graph(exploration *self);

#endif
