/* A scene's tasks, and which have started in any play. A task is known by its key, which comes from
 * its place in the tree, so two that one helper function built are told apart. */
#ifndef CUELINE_CHECK_COVERAGE_H
#define CUELINE_CHECK_COVERAGE_H

#include "findings.h"
#include "hash_table.h"

typedef struct {
    uint64_t look;   /* a hash of its line, its kind and its description */
    uint64_t parent; /* that task's key, or 0 */
    int line;
    bool is_dialogue, is_option, is_menu;
    bool stands_alone; /* another task that looks the same does not count for it */
    bool has_no_exit;  /* it is in a cq_forever that nothing can end */

    /* These are the parent's own. */
    uint64_t key;
    bool is_reached;
    size_t text_at; /* of its file and its label */
} task_site;

/* Start with NO_COVERAGE. */
typedef struct {
    hash_table indexes, reached_looks;
    task_site *sites;
    size_t count, capacity;
    buffer texts;
} coverage;

#define NO_COVERAGE ((coverage){.indexes = {.value_size = sizeof(size_t)}})

/* Takes the bytes of a RECORD_SITE. */
void coverage_add(coverage *self, uint64_t key, const char *bytes, size_t size);
void coverage_reach(coverage *self, uint64_t key);

/* A site on line 0 of no file, if there is none with that key. */
const task_site *coverage_find(const coverage *self, uint64_t key);
const char *coverage_file(const coverage *self, const task_site *site);

/* say "greeting" (Cat: Hello), and only what is in the brackets, if there is anything. */
const char *coverage_label(const coverage *self, const task_site *site);
const char *coverage_words(const coverage *self, const task_site *site);

bool coverage_is_unreached(const coverage *self, const task_site *site);
void coverage_list_unreached(const coverage *self, findings *found);
void coverage_release(coverage *self);

#endif
