/* Time inside the engine: whole units, so that sums are exact and step size changes nothing. */
#ifndef CUELINE_ENGINE_UNITS_H
#define CUELINE_ENGINE_UNITS_H

#include <stdint.h>

typedef int64_t cq_time;

/* Divides milliseconds and 24, 25, 30, 50, 60, 120, 144 and 240 Hz exactly. */
#define CQ_UNITS_A_SECOND 705600000.0

/* A duration lasts up to 31 years and a queue up to 207, so their sum cannot overflow. */
#define CQ_LONGEST_SECONDS 1e9
#define CQ_END_OF_TIME (INT64_C(1) << 62)

/* To nearest, for an amount from -0.5 up. */
static inline cq_time cq_round_units(double units)
{
    cq_time whole = (cq_time)units;
    return whole + (units - (double)whole >= 0.5);
}

static inline cq_time cq_units(double seconds)
{
    return cq_round_units(seconds * CQ_UNITS_A_SECOND);
}

static inline double cq_seconds(cq_time units)
{
    return (double)units / CQ_UNITS_A_SECOND;
}

/* Why this is no duration, or NULL if it is one. */
static inline const char *cq_duration_error(double seconds)
{
    if (seconds >= 0)
        return seconds <= CQ_LONGEST_SECONDS ? 0 : "the time is over 1,000,000,000 seconds";
    return seconds < 0 ? "the time is negative" : "the time is NaN";
}

#endif
