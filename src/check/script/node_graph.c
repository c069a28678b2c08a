/* A script's graph: its nodes, the ways between them, and its endings. */
#include "survey.h"

static uint32_t add_node(survey *self, uint32_t index, unsigned marks)
{
    const cq_yarn_node *node = &self->script.program->nodes.items[index];
    marks |= is_reached(&self->space, end_of_node(&self->script, index)) ? GRAPH_REACHED : 0;
    buffer label = {0};
    buffer_print(&label, "%s", node->title);
    for (uint32_t i = 0; node->group != NONE && i < node->header_count; i++)
        if (strcmp(node->headers[i].key, "when") == 0)
            buffer_print(&label, "\nwhen: %s", node->headers[i].value);
    uint32_t number = graph_node(&self->found->graph, node->name, buffer_text(&label), marks);
    buffer_release(&label);
    return number;
}

/* The option, or else the condition, under which a statement stands; NULL for none. */
static const char *guard_of(const cq_yarn_statement *statement)
{
    const char *condition = NULL;
    for (uint32_t depth = statement ? statement->depth : 0; depth > 0 && statement->index > 0;) {
        if ((--statement)->depth >= depth)
            continue;
        depth = statement->depth;
        if (statement->kind == CQ_YARN_OPTION)
            return statement->text;
        if (!condition && (statement->kind == CQ_YARN_IF || statement->kind == CQ_YARN_ELSE))
            condition = statement->display;
    }
    return condition;
}

static void add_way(survey *self, uint32_t from, uint32_t node, bool reached)
{
    const point *at = &self->script.points[from];
    const char *guard = guard_of(at->statement);
    const char *kind = at->effect                              ? "(run)"
                       : at->statement->kind == CQ_YARN_DETOUR ? "(detour)"
                                                               : "";
    buffer label = {0};
    buffer_print(&label, "%s%s%s", guard ? guard : "", guard && *kind ? "\n" : "", kind);
    graph_edge(&self->found->graph, add_node(self, at->node, 0), add_node(self, node, 0),
               buffer_text(&label),
               reached && is_reached(&self->space, end_of_node(&self->script, node)));
    buffer_release(&label);
}

static void add_ending(survey *self, uint32_t ending)
{
    const point *at = &self->script.points[ending];
    buffer key = {0}, label = {0};
    buffer_print(&key, "ending %u", ending);
    describe_ending(self, ending, &label);
    graph_edge(&self->found->graph, add_node(self, at->node, 0),
               graph_node(&self->found->graph, buffer_text(&key), buffer_text(&label),
                          GRAPH_REACHED | GRAPH_ENDING),
               guard_of(at->statement), true);
    buffer_release(&key);
    buffer_release(&label);
}

void draw_node_graph(survey *self)
{
    const model *script = &self->script;
    add_node(self, self->walk.node, GRAPH_START);
    for (uint32_t i = 0; i < script->point_count; i++) {
        const point *at = &script->points[i];
        if (!at->statement || self->is_trap[i] || self->is_faulty[i])
            add_node(self, at->node,
                     (self->is_trap[i] ? GRAPH_DEAD_END : 0) |
                         (self->is_faulty[i] ? GRAPH_FAULT : 0));
        bool goes = at->statement &&
                    (at->statement->kind == CQ_YARN_JUMP || at->statement->kind == CQ_YARN_DETOUR);
        if (goes && at->statement->target != NONE)
            add_way(self, i, at->statement->target, is_reached(&self->space, i));
        for (size_t j = 0;
             !goes && !(at->effect && at->effect->computes_name) && j < at->calls.count; j++)
            add_way(self, i, script->points[at->calls.items[j]].node, is_reached(&self->space, i));
    }
    for (uint32_t mark = script->point_count; mark < self->space.marks_known; mark++) {
        const note *each = note_of(&self->story, mark);
        if (each->kind == NOTE_JUMP)
            add_way(self, each->point, each->detail, true);
        if (each->kind == NOTE_ENDING)
            add_ending(self, each->point);
    }
}
