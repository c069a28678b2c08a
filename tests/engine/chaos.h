/* Drives the engine's whole API from a string of bytes, with callbacks that do anything.
 * It aborts if a rule is broken. The fuzzer and the test of step sizes share it. */
#ifndef CUELINE_TESTS_ENGINE_CHAOS_H
#define CUELINE_TESTS_ENGINE_CHAOS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t digest; /* of every callback, its time and the values that it saw */
    int callbacks, deaths;
} chaos_result;

/* With `updates_a_second` 0, the bytes choose the steps too, and may use what depends on them:
 * polled tasks, and loops whose passes take no time. */
chaos_result chaos_play(const uint8_t *bytes, size_t size, int updates_a_second);

#endif
