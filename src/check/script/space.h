/* Every state that a story can come to, and the moves between them. */
#ifndef CUELINE_CHECK_SCRIPT_SPACE_H
#define CUELINE_CHECK_SCRIPT_SPACE_H

#include "../findings.h"
#include "machine.h"

enum {
    STATE_IS_OPEN = 1,   /* not every way on from it is known, so it may reach an ending */
    STATE_IS_APART = 2,  /* of a thread that never ends, and not of the story */
    STATE_IS_BESIDE = 4, /* a thread that should end is being played */
    STATE_IS_WANTED = 8  /* see space_measure */
};

enum { MARK_IS_REACHED = 1, MARK_IS_IN_STORY = 2 /* and not only in a thread that is apart */ };

/* A move that does not go on to a state leads to this plus its move_end. */
#define NO_STATE (UINT32_MAX - 8)

typedef struct {
    uint32_t to, trace : 31, is_last : 1;
} edge;

/* A move into a state, as seen from there. */
typedef struct {
    uint32_t from : 30, decides : 1, needs_game : 1;
} entry;

typedef struct {
    machine *story;
    findings *found;
    size_t most_bytes;
    uint32_t stop_at; /* a mark that ends the search, or NONE */

    name_table states; /* their keys; the start is 0 */
    uint8_t *flags;
    uint32_t *first_edges; /* NONE until a state has been expanded */
    edge *edges;
    size_t flag_capacity, first_capacity, edge_count, edge_capacity;

    name_table traces; /* each is its marks, and then whether it has a decision */
    uint8_t *trace_flags, *marks;
    size_t trace_capacity, mark_capacity;
    uint32_t marks_known;

    struct growth *growth; /* by slot */
    uint64_t *shared;      /* a set of slots */
    bool is_cut_short;

    uint32_t *first_entries; /* by state, and one more */
    entry *entries;
} state_space;

/* ---- space.c ---- */

/* Set the members up to `stop_at`, and zero the rest. The machine must be at the start. Adds a
 * doubt for each limit that it meets. */
void space_explore(state_space *self);
size_t space_memory(const state_space *self);
void space_release(state_space *self);

/* Puts the machine in that state, and returns its point. */
uint32_t space_load(const state_space *self, uint32_t state);

enum { TRACE_DECIDES = 1, TRACE_NEEDS_GAME = 2 };

/* Replaces the list with the trace's marks. */
void space_get_trace(const state_space *self, uint32_t trace, numbers *marks);

static inline const edge *first_edge(const state_space *self, uint32_t state)
{
    return self->first_edges[state] == NONE ? NULL : &self->edges[self->first_edges[state]];
}

static inline const edge *next_edge(const edge *move)
{
    return move->is_last ? NULL : move + 1;
}

static inline bool is_reached(const state_space *self, uint32_t mark)
{
    return mark < self->marks_known && self->marks[mark];
}

/* ---- distances.c ---- */

void space_list_entries(state_space *self);

/* For each state, the fewest decisions up to a wanted state, or through a move with a wanted mark;
 * or NONE. It leaves out what only a game's functions lead to. `marks` may be NULL. */
void space_measure(const state_space *self, const bool *marks, uint32_t *distances);

/* A trap is a set of states that lead to each other and nowhere else. */
typedef struct {
    uint32_t point; /* its first menu, or else its first stop */
    bool is_beside;
    numbers states; /* one of each trap that has that point */
} trap;

/* Fills `is_dead` for each state, and returns how many traps there are, which the caller frees. A
 * state of the story is dead if it reaches no ending, no fault and no open state. */
size_t space_find_traps(const state_space *self, bool *is_dead, trap **traps);

/* Wants the dead states that lead to that trap, and no others; none for NULL. */
void space_want_trap(const state_space *self, const bool *is_dead, const trap *wanted);

#endif
