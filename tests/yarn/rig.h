/* Compiles a script from a string, and plays it into a transcript. */
#ifndef CUELINE_TESTS_YARN_RIG_H
#define CUELINE_TESTS_YARN_RIG_H

#include "../../src/yarn/yarn.h"
#include "../support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NODE(title, body) "title: " title "\n---\n" body "\n===\n"
#define START(body) NODE("Start", body)

extern struct rig {
    cq_yarn_job job;   /* to add functions or variables to, before `load` */
    cq_yarn_host host; /* likewise; by default every pick is the last, and every fraction 1/4 */
    cq_yarn_report report;
    cq_yarn_program *program;
    cq_yarn_story *story;
    cq_yarn_thread thread;
    cq_yarn_event event;
} rig;

/* Each replaces what was loaded before. `load` requires success, and starts at the first node. */
void compile_bytes(const char *bytes, size_t size);
void load(const char *script);

/* Plays on, taking the options that the digits of `choices` name, from 1, or 0 for none. Stops at
 * the end or at a menu with no digit. Returns the events with | between them: a line, <<command>>,
 * (option/-unavailable option), ?problem or !fault. */
const char *play(const char *choices);

/* `head`, then `count` times `pattern` with its number and the next for any %d, then `tail`. */
const char *repeated(const char *head, const char *pattern, int count, const char *tail);

#endif
