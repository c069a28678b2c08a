/* Real time, for pacing and time limits. Nothing that decides how a scene runs may read it. */
#ifndef CUELINE_BASE_CLOCK_H
#define CUELINE_BASE_CLOCK_H

/* Counts from an unspecified moment, and never goes back. */
double clock_seconds(void);

#endif
