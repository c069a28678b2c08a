/* A fuzz target: tests/fuzz/NAME.c, with its seeds and past failures in corpus/NAME/. */
#ifndef CUELINE_TESTS_FUZZ_H
#define CUELINE_TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* For what must hold whatever the input. Unlike assert, no flag turns it off. */
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif
