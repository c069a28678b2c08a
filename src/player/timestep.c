/* Turns the monotonic clock into ticks, without drift. */
#include "timestep.h"

#include "../base/ticks.h"

#include <math.h>

/* Each key plays a tick early. After a burst of keys, the scene waits at most this many ticks. */
enum { MOST_BORROWED_TICKS = 4 };

/* So that a wake-up at the very deadline is not a rounding error short. */
static const double leeway = 1e-4;

void timestep_run(timestep *self, bool running, double now)
{
    if (running != self->running) {
        self->counted_to = now;
        self->owed = 0;
    }
    self->running = running;
}

int64_t timestep_collect(timestep *self, double now)
{
    if (!self->running || now < self->counted_to)
        return 0;
    self->owed += (now - self->counted_to) * TICKS_A_SECOND * self->speed;
    self->counted_to = now;
    double ticks = fmax(floor(self->owed + leeway), 0);
    self->owed -= ticks;
    return (int64_t)ticks;
}

void timestep_borrow(timestep *self)
{
    self->owed = fmax(self->owed - 1, -MOST_BORROWED_TICKS);
}

void timestep_forgive(timestep *self, double seconds)
{
    self->counted_to += seconds;
}

double timestep_deadline(const timestep *self, int64_t ticks, int fps)
{
    if (!self->running || ticks == NEVER)
        return INFINITY;
    double rate = TICKS_A_SECOND * self->speed;
    double wanted = fmax((double)ticks, ceil(rate / fps));
    return self->counted_to + (wanted - self->owed) / rate;
}
