/* Random trees as plain data, and a slow, recursive reading of the rules to hold the engine to. */
#ifndef CUELINE_TESTS_ENGINE_MODEL_H
#define CUELINE_TESTS_ENGINE_MODEL_H

#include "rig.h"

enum { MOST_NODES = 400, MOST_CHILDREN = 4, MOST_CALLS = 20000, VALUES = 3, BEATS_A_SECOND = 8 };

typedef enum { DELAY, CALL, TWEEN, SEQ, PAR, RACE, REPEAT, KINDS } node_kind;

/* How a tween is built. To the model they are all alike, but that a vector moves every value. */
typedef enum { FLOAT, VECTOR, ANGLE, CHASE, SHAPES } tween_shape;

typedef struct {
    node_kind kind;
    tween_shape shape;
    bool is_bound; /* to the node itself */
    int beats, passes, value, to;
    int parent, children[MOST_CHILDREN], child_count;
} node;

/* What the n-th call does. The model chooses, and the engine's run must then repeat it. */
typedef struct {
    enum { NOTHING, CANCEL, SKIP, FORGET, VERBS } verb;
    int target;
} deed;

typedef struct {
    node nodes[MOST_NODES];
    int node_count;
    int start; /* the node that cq_from names, or 0 */
    deed deeds[MOST_CALLS];
    float values[VALUES];
} plot;

void plot_grow(plot *story, uint64_t *seed);

/* Plays the plot to its end, writing the log, the deeds and the end values. */
void model_play(plot *story, uint64_t *seed);

/* One call's entry in the log. */
void log_call(int number, double time, const float values[VALUES]);

#endif
