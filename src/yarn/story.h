/* A story, and the evaluation of expressions in it. */
#ifndef CUELINE_YARN_STORY_H
#define CUELINE_YARN_STORY_H

#include "diagnostics.h"
#include "program.h"

enum { CQ_YARN_CAUSE_SIZE = 300 };

/* Evaluation for a step, or for a host that gets a value, perhaps from within a step. */
struct cq_yarn_run {
    cq_yarn_story *story;
    cq_yarn_pool *pool; /* for the strings that it makes */
    const cq_yarn_statement *where;
    uint64_t work; /* operations, and bytes of strings in proportion */
    char fault[CQ_YARN_CAUSE_SIZE];
};

/* The strings that variables have held, beyond the program's own. */
typedef struct {
    cq_yarn_pool pool;
    cq_yarn_table indexes;
    LIST(const char *) texts;
    size_t bytes_in_use; /* when they were last swept */
} cq_yarn_strings;

struct cq_yarn_story {
    const cq_yarn_program *program;
    cq_yarn_host host;
    cq_yarn_saliency saliency;
    uint32_t *words;
    cq_yarn_strings strings;
    cq_yarn_function *functions; /* as the program's, or as bound since */
    cq_yarn_pool bindings;

    LIST(cq_yarn_value) stack;
    uint32_t depth; /* of evaluations within evaluations */

    cq_yarn_run step;
    cq_yarn_pool step_pool;
    uint32_t silent_statements;
    LIST(cq_yarn_option) options;
    LIST(uint32_t) ties;

    cq_yarn_pool host_pool; /* what the host last got */
    uint32_t host_runs;     /* in progress */
    char digits[CQ_YARN_NUMBER_SIZE];
};

/* ---- story.c ---- */

cq_yarn_value cq_yarn_stored_value(const cq_yarn_story *story, const cq_yarn_variable *variable);

/* Sets a variable to a value of its type. Returns false if memory ran out. */
bool cq_yarn_store(cq_yarn_story *story, uint32_t variable, cq_yarn_value value);

/* Frees strings that no variable holds, if there are many. No value may be in use. */
void cq_yarn_sweep_strings(cq_yarn_story *story);

/* Adds one to a record, or spends a once flag. CQ_YARN_NONE is ignored. */
void cq_yarn_count(cq_yarn_story *story, uint32_t record);

static inline uint32_t pick_one_of(const cq_yarn_story *story, uint32_t count)
{
    return count > 1 && story->host.pick ? story->host.pick(story->host.data, count) % count : 0;
}

/* ---- evaluate.c: each returns false for a fault ---- */

bool cq_yarn_fault(cq_yarn_run *run, const char *format, ...) PRINTS(2);
void cq_yarn_problem(const cq_yarn_run *run, const char *format, ...) PRINTS(2);

/* A string of two parts, which lasts as long as the run's pool. */
bool cq_yarn_make_string(cq_yarn_run *run, const char *first, const char *second,
                         cq_yarn_value *result);

bool cq_yarn_compute(cq_yarn_run *run, uint32_t code, cq_yarn_value *result);
bool cq_yarn_compute_text(cq_yarn_run *run, const cq_yarn_statement *statement, cq_yarn_text *text);

/* Whether its condition holds and its `once` is not spent. */
bool cq_yarn_test(cq_yarn_run *run, const cq_yarn_statement *statement, bool *passes);
bool cq_yarn_test_member(cq_yarn_run *run, const cq_yarn_node *member, bool *passes);

/* ---- saliency.c ---- */

/* Picks a line of a line group, or a member of a node group, and records that; or gives none. */
bool cq_yarn_pick_salient(cq_yarn_run *run, const cq_yarn_statement *group, uint32_t *picked);

#endif
