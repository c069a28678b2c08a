/* Notes which lines the player has read, and skips those on request. */
#ifndef CUELINE_PLAYER_SKIPPER_H
#define CUELINE_PLAYER_SKIPPER_H

#include "../take/read_lines.h"
#include "transport.h"

/* Set `time`, open `read`, and zero the rest. */
typedef struct {
    transport *time;
    read_lines read;
    uint64_t shown_line; /* shown to its end, and read once the play moves on from it; or 0 */
    int64_t shown_at;

    bool is_skipping;
    int64_t began_at;
    double own_speed; /* the clock's, from before */
    double press_at;
} skipper;

/* After each arrival. */
void skipper_note_arrival(skipper *self);

/* False if the scene is at something that a skip stops at. */
bool skipper_start(skipper *self);
void skipper_stop(skipper *self);

/* Turns the page if that is due, or stops. Call it after any work, and at skipper_deadline. */
void skipper_work(skipper *self);
double skipper_deadline(const skipper *self);

#endif
