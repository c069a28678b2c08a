/* A story's graph, and its text for Graphviz. */
#include "graph.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

enum { LABEL_COLUMNS = 28, MOST_LABEL_BYTES = 120 };

typedef struct graph_part {
    char *label;
    unsigned marks;
    uint32_t from, to; /* of an edge */
} graph_part;

static uint32_t add_part(story_graph *self, bool is_edge, const buffer *key, const char *label,
                         graph_part part)
{
    name_table *keys = is_edge ? &self->edge_keys : &self->node_keys;
    graph_part **parts = is_edge ? &self->edges : &self->nodes;
    size_t *capacity = is_edge ? &self->edge_capacity : &self->node_capacity;
    uint32_t count = keys->count, number = NO_NAME;
    if (!key->failed && array_reserve(parts, capacity, count + 1, sizeof part))
        number = names_add(keys, key->bytes, key->length);
    if (number == count) {
        part.label = strdup(label ? label : "");
        (*parts)[number] = part;
    }
    if (number == NO_NAME || !(*parts)[number].label)
        self->failed = true;
    else
        (*parts)[number].marks |= part.marks;
    return number;
}

uint32_t graph_node(story_graph *self, const char *key, const char *label, unsigned marks)
{
    buffer text = {0};
    buffer_print(&text, "%s", key);
    uint32_t number = add_part(self, false, &text, label, (graph_part){.marks = marks});
    buffer_release(&text);
    return number;
}

void graph_edge(story_graph *self, uint32_t from, uint32_t to, const char *label, bool reached)
{
    buffer key = {0};
    buffer_print(&key, "%u %u %s", from, to, label ? label : "");
    add_part(self, true, &key, label,
             (graph_part){.marks = reached ? GRAPH_REACHED : 0, .from = from, .to = to});
    buffer_release(&key);
}

/* Graphviz reads backslashes and HTML entities in a quoted label. */
static void write_label(const char *label, buffer *text)
{
    size_t column = 0;
    for (size_t i = 0; label[i]; i++) {
        unsigned char byte = (unsigned char)label[i];
        bool starts_character = (byte & 0xC0) != 0x80;
        if (i >= MOST_LABEL_BYTES && starts_character) {
            buffer_print(text, "...");
            return;
        }
        column += starts_character;
        if (byte == '\n' || (byte == ' ' && column > LABEL_COLUMNS)) {
            buffer_print(text, "\\n");
            column = 0;
        } else if (byte == '"' || byte == '\\') {
            buffer_print(text, "\\%c", byte);
        } else if (byte == '&') {
            buffer_print(text, "&amp;");
        } else {
            buffer_print(text, "%c", byte < ' ' || byte == 0x7F ? ' ' : byte);
        }
    }
}

/* Each mark is also a word, so that the picture needs neither colour nor a legend. */
static void write_node(const graph_part *node, uint32_t number, buffer *text)
{
    unsigned marks = node->marks;
    buffer_print(text, "    n%u [label=\"", number);
    write_label(node->label, text);
    buffer_print(
        text, "%s%s%s%s%s\"", marks & GRAPH_START ? "\\n(start)" : "",
        marks & GRAPH_ENDING ? "\\n(ending)" : "", marks & GRAPH_DEAD_END ? "\\n(dead end)" : "",
        marks & GRAPH_FAULT ? "\\n(fault)" : "", marks & GRAPH_REACHED ? "" : "\\n(never reached)");
    if (marks & (GRAPH_DEAD_END | GRAPH_FAULT))
        buffer_print(text, ", fillcolor=\"#f8c4c0\", color=\"#b3261e\"");
    else if (marks & GRAPH_ENDING)
        buffer_print(text, ", fillcolor=\"#c8ebc9\", color=\"#1e7b34\"");
    else if (!(marks & GRAPH_REACHED))
        buffer_print(text, ", style=\"rounded,dashed\", color=gray55, fontcolor=gray45");
    buffer_print(text, "%s%s%s];\n", marks & GRAPH_ENDING ? ", peripheries=2" : "",
                 marks & GRAPH_START ? ", penwidth=2" : "",
                 marks & GRAPH_MENU ? ", shape=ellipse" : "");
}

/* Edges between the same two nodes are one arrow with a row for each label, since Graphviz would
 * draw their labels over each other. */
static void write_edges(const story_graph *self, buffer *text)
{
    name_table ends = {0};
    buffer *arrows = calloc(self->edge_keys.count + 1, sizeof *arrows);
    text->failed |= !arrows;
    for (uint32_t i = 0; i < self->edge_keys.count && arrows; i++) {
        const graph_part *edge = &self->edges[i];
        uint32_t key[] = {edge->from, edge->to, edge->marks};
        uint32_t number = names_add(&ends, key, sizeof key);
        text->failed |= number == NO_NAME;
        if (number == NO_NAME)
            break;
        if (arrows[number].length > 0 && *edge->label)
            buffer_print(&arrows[number], "\\n");
        write_label(edge->label, &arrows[number]);
    }
    for (uint32_t i = 0; i < ends.count && arrows; i++) {
        uint32_t key[3];
        memcpy(key, names_get(&ends, i, NULL), sizeof key);
        buffer_print(text, "    n%u -> n%u [label=\"%s\"%s];\n", key[0], key[1],
                     buffer_text(&arrows[i]),
                     key[2] ? "" : ", style=dashed, color=gray55, fontcolor=gray45");
        text->failed |= arrows[i].failed;
        buffer_release(&arrows[i]);
    }
    free(arrows);
    names_release(&ends);
}

void graph_write(const story_graph *self, const char *title, buffer *text)
{
    text->failed |= self->failed;
    if (self->failed)
        return;
    buffer_print(text, "digraph story {\n    label=\"");
    write_label(title, text);
    buffer_print(text, "\";\n    labelloc=t;\n    fontname=Helvetica;\n"
                       "    node [shape=box, style=\"rounded,filled\", fillcolor=\"#eef2f8\", "
                       "fontname=Helvetica];\n    edge [fontname=Helvetica, fontsize=10];\n");
    for (uint32_t i = 0; i < self->node_keys.count; i++)
        write_node(&self->nodes[i], i, text);
    write_edges(self, text);
    buffer_print(text, "}\n");
}

void graph_release(story_graph *self)
{
    for (uint32_t i = 0; i < self->node_keys.count; i++)
        free(self->nodes[i].label);
    for (uint32_t i = 0; i < self->edge_keys.count; i++)
        free(self->edges[i].label);
    free(self->nodes);
    free(self->edges);
    names_release(&self->node_keys);
    names_release(&self->edge_keys);
}
