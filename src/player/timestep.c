/* Turns the monotonic clock into ticks, without drift. */
#include "timestep.h"

#include "../runner/runner.h"

#include <math.h>

/* A burst of keys puts the story ahead; it does not then stand still for longer than this. */
enum { MOST_BORROWED_TICKS = 4 };

/* So that a wake-up at the very deadline is not a rounding error short. */
static const double leeway = 1e-4;

void pace_run(pace *self, bool running, double now)
{
    if (running != self->running) {
        self->counted_to = now;
        self->owed = 0;
    }
    self->running = running;
}

int64_t pace_take(pace *self, double now)
{
    if (!self->running || now < self->counted_to)
        return 0;
    self->owed += (now - self->counted_to) * TICKS_A_SECOND * self->speed;
    self->counted_to = now;
    double ticks = fmax(floor(self->owed + leeway), 0);
    self->owed -= ticks;
    return (int64_t)ticks;
}

void pace_borrow(pace *self)
{
    self->owed = fmax(self->owed - 1, -MOST_BORROWED_TICKS);
}

void pace_forgive(pace *self, double seconds)
{
    self->counted_to += seconds;
}

double pace_deadline(const pace *self, int64_t ticks, int fps)
{
    if (!self->running || ticks == INT64_MAX)
        return INFINITY;
    double rate = TICKS_A_SECOND * self->speed;
    double wanted = fmax((double)ticks, ceil(rate / fps));
    return self->counted_to + (wanted - self->owed) / rate;
}
