/* What is known of a script before its search: where each statement can lead, and which values
 * can still change what happens from there.
 *
 * A point is a statement, or a node's end. A slot is one value of a story's state: a variable, a
 * record (see yarn.h), an object, or whether a job that never ends by itself is running. */
#ifndef CUELINE_CHECK_SCRIPT_MODEL_H
#define CUELINE_CHECK_SCRIPT_MODEL_H

#include "../../yarn/program.h"
#include "effects.h"

enum { MOST_COMPUTED_OBJECTS = 256 };

/* A slot that an expression reads. `against` is the constant that it is at once compared with. */
typedef struct {
    uint32_t slot;
    bool is_compared;
    cq_yarn_value against;
} slot_read;

/* What some expressions read. */
typedef struct {
    slot_read *reads;
    size_t count, capacity;
    bool has_chance, calls_game;
    bool keeps_fraction; /* a random() that is not at once compared with a constant */
    bool may_go_wrong;   /* for some values, as `%` does for 0 */
} inputs;

typedef struct {
    const cq_yarn_statement *statement; /* NULL at a node's end */
    const command_effect *effect;       /* of a command, without its values */
    uint32_t node;
    numbers next;  /* points in this thread, once any node in `calls` is over */
    numbers calls; /* the first points of the nodes that it may detour to, or run */

    inputs tests;  /* conditions, and all else that always matters */
    inputs values; /* of its text, or of what it sets */
    bool values_matter, answer_matters;
    bool markup_may_fail; /* for some values, as a [select] with no other= does */
    numbers writes;
    uint32_t replaces; /* a slot whose old value is lost, or NONE */
    uint32_t job;      /* its slot, or NONE */
    uint32_t portrait; /* for a line with a #pose: tag, the speaker's slot; or NONE */

    bool is_stop;        /* it branches or may block, so a state is kept before it */
    bool thread_can_end; /* of a <<run>>: its node does not plainly go on for ever */
    uint32_t shares;     /* of a <<run>> with an &: a slot that the rest uses too, or NONE */
} point;

typedef struct {
    uint32_t word, mask; /* where a story's state has it */
    uint32_t first;      /* its word at the start */

    /* A counter that only moves one way and is only compared with constants: past them all, one
     * value stands for the rest. */
    bool saturates, is_exact, rises, falls;
    float least, most;
    bool is_shared; /* between threads, so that timing may decide its value */
} slot;

/* Saliency's view counts for one group. Only their differences decide anything. */
typedef struct {
    numbers views, onces; /* slots; the latter may be NONE */
} view_group;

typedef struct {
    cq_script *script;
    const cq_yarn_program *program;
    effect_reader effects;

    point *points;
    uint32_t point_count, *node_starts;
    numbers *returns; /* for each node, the points that follow the detours and runs that it ends */

    slot *slots;
    uint32_t slot_count, first_record, first_object, first_job, word_count;
    numbers jobs; /* the point of each */
    view_group *groups;
    size_t group_count;
    bool *is_parent, *is_ever_cleared; /* by object */
    bool has_poses, has_threads;

    /* For each point, a set of slots: those that matter there before its node is over. */
    uint64_t *live;
    size_t set_size; /* in words */
} model;

/* ---- model.c ---- */

/* The script's variables must have their first values. False if the sets of slots alone would
 * take more than `most_bytes`. Release it either way. */
bool model_open(model *self, cq_script *script, size_t most_bytes);
void model_release(model *self);

static inline uint32_t point_of(const model *self, const cq_yarn_statement *statement)
{
    return self->node_starts[statement->node] + statement->index;
}

static inline uint32_t end_of_node(const model *self, uint32_t node)
{
    return self->node_starts[node + 1] - 1;
}

static inline command_action action_at(const point *at)
{
    return at->effect ? at->effect->action : DOES_NOTHING;
}

static inline const uint64_t *live_at(const model *self, uint32_t at)
{
    return self->live + at * self->set_size;
}

/* Marks every point that a thread can come to from those, in called nodes too if `enters`. */
void model_flood(const model *self, const numbers *from, bool enters, bool *reached);

/* Adds "file:line: ". A node's end stands at its title if `at_title`, and else at its ===. */
void model_locate(const model *self, uint32_t at, bool at_title, buffer *text);

/* Adds "$gold", "the object cat", and so on. */
void model_name_slot(const model *self, uint32_t which, buffer *text);

/* ---- inputs.c ---- */

/* Fills in what each point reads and writes. */
void find_inputs(model *script);

/* ---- liveness.c ---- */

void find_live_slots(model *self);

/* ---- sharing.c ---- */

/* `anywhere` has a set for each point, as `live` does, but for the rest of the story. */
void find_shared_slots(model *self, const uint64_t *anywhere);

#endif
