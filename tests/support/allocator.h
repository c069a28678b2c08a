/* Counts a program's allocations, and fails them on request. Link with $(WRAP_ALLOCATOR). */
#ifndef CUELINE_TESTS_ALLOCATOR_H
#define CUELINE_TESTS_ALLOCATOR_H

#include <stdbool.h>

/* Volatile, since compilers assume that the allocator touches no variable of ours. */
extern volatile struct allocator {
    long calls, live; /* since allocator_fail */
} allocator;

/* Fails allocation `number`, counted from 0, and perhaps all after it; none if it is negative. */
void allocator_fail(long number, bool and_the_rest);

#endif
