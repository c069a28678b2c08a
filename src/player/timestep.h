/* The fixed timestep: wall time accumulates, and is paid out in whole ticks. */
#ifndef CUELINE_PLAYER_TIMESTEP_H
#define CUELINE_PLAYER_TIMESTEP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double speed;
    bool running;
    double counted_to; /* the wall time up to which `owed` is right */
    double owed;       /* ticks; negative when the story is ahead */
} timestep;

/* While it is not running, no time accumulates. */
void timestep_run(timestep *self, bool running, double now);

/* Pays out the whole ticks that are owed. */
int64_t timestep_collect(timestep *self, double now);

/* Notes a tick that was played out of turn, to show what a key did. */
void timestep_borrow(timestep *self);

/* Leaves out wall time that the story should not see. */
void timestep_forgive(timestep *self, double seconds);

/* The wall time at which `ticks` will be owed, or a frame's worth at `fps` if that is more. */
double timestep_deadline(const timestep *self, int64_t ticks, int fps);

#endif
