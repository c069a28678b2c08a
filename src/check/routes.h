/* The decisions that the plays of a C scene have met, as a graph, and which choices to try next.
 * A play moves through its own copy, and the parent then makes the same calls on the original. */
#ifndef CUELINE_CHECK_ROUTES_H
#define CUELINE_CHECK_ROUTES_H

#include "hash_table.h"
#include "record.h"

/* In the order in which a play prefers them. */
typedef enum {
    CHOICE_GO_ON,  /* no input, while the story moves on */
    CHOICE_OPTION, /* of a menu; an answer; a time limit; a key, if no menu is open */
    CHOICE_ASIDE,  /* a key that is awaited beside a menu */
    CHOICE_PACE    /* reading faster or slower, or doing nothing */
} choice_kind;

typedef struct {
    uint64_t id; /* the same wherever that task offers it */
    uint64_t kind;
} choice;

typedef struct {
    uint64_t state;       /* a hash of all that is known of the scene */
    uint64_t offer;       /* a hash of the choices alone */
    uint64_t place;       /* the key of the task that takes the input */
    uint32_t count;       /* of choices */
    uint16_t is_exact;    /* the state leaves nothing out, so equal ones have the same future */
    uint16_t is_for_keys; /* it has options, and they are keys */
} decision;

#define NO_NODE UINT32_MAX

/* Node 0 is the scene's start, with one edge. */
typedef struct {
    decision met;
    uint32_t first_edge;
    uint32_t came_by;  /* the edge by which it was first reached */
    uint32_t last_new; /* the latest edge on that route whose choice is not made earlier on it */
} route_node;

typedef struct {
    choice offered;
    uint32_t from, to; /* `to` is NO_NODE unless a decision follows */
    bool is_tried;     /* or planned */
    bool is_over;      /* a play ended after it, with no further decision */
    bool is_sampled;   /* of a node's first: input that was not tried might lead elsewhere */
    play_outcome outcome;
    uint64_t site; /* as in play_end */
} route_edge;

/* The edges of a route, the last first. */
typedef struct {
    uint32_t *edges;
    size_t count, capacity;
} route;

typedef enum { EVERY_OPTION, EVERY_PAIR, EVERY_PACE, EVERY_ROUTE, SEARCH_GOALS } search_goal;

typedef struct {
    route_node *nodes;
    route_edge *edges;
    size_t node_count, node_capacity, edge_count, edge_capacity;
    hash_table by_state;
    hash_table tried, pairs;      /* ids of choices, and hashes of two made in one play */
    size_t cursors[SEARCH_GOALS]; /* no earlier edge serves that goal */
    bool differs;                 /* the same inputs have led to different decisions */
    bool is_full;                 /* of edges, or memory ran out */

    /* The play under way. */
    uint32_t node, edge, last_new;
    hash_table uses; /* counts, by a choice's id and by that with a state */
    route ahead;     /* the edges that it is to take next */
    uint64_t random;
    bool holds_keys;
    uint64_t held; /* the id of a key that it presses again and again */
    int presses_left;
} route_map;

void routes_open(route_map *self);
void routes_release(route_map *self);

/* ---- One play ---- */

/* `plan` may be NULL. Plays with different numbers make different free choices. */
void routes_begin(route_map *self, const route *plan, int number);

/* `choices` need not be aligned. False if there is no room for it. */
bool routes_arrive(route_map *self, const decision *met, const void *choices);

/* The index of the best choice; the count of them if all that lies ahead has been tried. */
uint32_t routes_choose(route_map *self);
void routes_take(route_map *self, uint32_t index);
void routes_end(route_map *self, const play_end *end);

/* ---- Between plays ---- */

/* Plans a route to an edge that is not yet tried, and serves that goal. False if there is none. */
bool routes_plan(route_map *self, search_goal goal, route *plan);
bool routes_have_left(route_map *self, search_goal goal);

/* The route with the fewest choices from the start to that edge. */
void routes_shortest(route_map *self, uint32_t edge, route *way);

/* For each node, whether it leads to an edge that passes the test. The caller frees it. */
bool *routes_leading_to(const route_map *self, bool (*test)(const route_edge *edge));

#endif
