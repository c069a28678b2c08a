/* What the readers of templates share. */
#ifndef CUELINE_YARN_TEMPLATE_H
#define CUELINE_YARN_TEMPLATE_H

#include "memory.h"
#include "value.h"

/* If `at` is at {digits}, gives their number and returns what follows. Else returns NULL. */
const char *cq_yarn_read_placeholder(const char *at, size_t *number);

/* Appends the value for a {0} at `at`, or else one byte as it is. Returns what follows. */
const char *cq_yarn_append_piece(cq_yarn_buffer *out, const cq_yarn_text *text, const char *at);

typedef struct {
    const char *at; /* the [ of the first tag that is wrong, or NULL */
    char cause[200];
} cq_yarn_markup_problem;

/* Finds what is wrong whatever the values may be. Returns false if memory ran out. */
bool cq_yarn_check_markup(const char *text, cq_yarn_markup_problem *problem);

/* CLDR's "zero", "one", "two", "few", "many" or "other". */
const char *cq_yarn_plural_category(const char *language, float number, bool is_ordinal);

#endif
