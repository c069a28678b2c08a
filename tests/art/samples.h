/* Reads art that a test has made, and says what came of it. */
#ifndef CUELINE_TESTS_SAMPLES_H
#define CUELINE_TESTS_SAMPLES_H

#include "../../src/art/font.h"
#include "../support/cells.h"
#include "../support/command.h"
#include "../support/first_frame.h"
#include "../support/suite.h"

/* A string literal as bytes and their count, NULs and all. */
#define BYTES(literal) literal, sizeof(literal) - 1

/* Each result lasts until the next call. The other outcome fails the test. */
const cq_grid *art_from(const char *name, const void *bytes, size_t size);
const cq_art *frames_from(const char *name, const void *bytes, size_t size);
const char *refusal_of(const char *name, const void *bytes, size_t size);

/* A line for each: "walk: 1/150 2/150", as frame/milliseconds, and " stops after 4" if it does. */
const char *poses_of(const cq_art *frames);

/* Takes the font over. */
const char *banner_in(cq_font *font, const char *text);

/* `piece`, that many times. */
const char *repeated(const char *piece, size_t times);

#endif
