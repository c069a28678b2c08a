/* A story's graph, and its text for Graphviz. */
#ifndef CUELINE_CHECK_GRAPH_H
#define CUELINE_CHECK_GRAPH_H

#include "names.h"

enum {
    GRAPH_REACHED = 1,
    GRAPH_START = 2,
    GRAPH_ENDING = 4,
    GRAPH_DEAD_END = 8,
    GRAPH_FAULT = 16,
    GRAPH_MENU = 32
};

/* Zero is an empty graph. */
typedef struct {
    name_table node_keys, edge_keys;
    struct graph_part *nodes, *edges;
    size_t node_capacity, edge_capacity;
    bool failed;
} story_graph;

/* Adds the node with that key, or adds the marks to it, and returns its number. Labels are plain
 * text, and the first that is given stays. */
uint32_t graph_node(story_graph *self, const char *key, const char *label, unsigned marks);

/* Likewise, for the edge with those ends and that label, which may be NULL. */
void graph_edge(story_graph *self, uint32_t from, uint32_t to, const char *label, bool reached);

void graph_write(const story_graph *self, const char *title, buffer *text);
void graph_release(story_graph *self);

#endif
