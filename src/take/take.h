/* A take: a seed, variables and a list of steps. */
#ifndef CUELINE_TAKE_TAKE_H
#define CUELINE_TAKE_TAKE_H

typedef struct take take;
typedef struct take_step take_step;

#endif
