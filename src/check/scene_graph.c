/* The story's graph for a C scene: a node for each menu, question, key wait and ending. */
#include "exploration.h"

#include <inttypes.h>
#include <stdio.h>

static uint32_t node_of(exploration *self, const char *role, uint64_t key, unsigned marks)
{
    const task_site *site = coverage_find(&self->tasks, key);
    char name[64];
    (void)snprintf(name, sizeof name, "%s %" PRIx64, role, key);
    marks |= site->is_menu && !*role ? GRAPH_MENU : 0;
    marks |= !*role && table_find(&self->dead_places, key) ? GRAPH_DEAD_END : 0;
    return graph_node(&self->found->graph, name,
                      site->line > 0 ? coverage_words(&self->tasks, site) : "the scene", marks);
}

static uint32_t node_after(exploration *self, const route_edge *edge)
{
    if (edge->to != NO_NODE)
        return node_of(self, "", self->routes.nodes[edge->to].met.place, GRAPH_REACHED);
    if (edge->outcome == PLAY_ENDED)
        return node_of(self, "ending", edge->site, GRAPH_REACHED | GRAPH_ENDING);
    if (edge->outcome == PLAY_LOOPS || edge->outcome == PLAY_CUT)
        return node_of(self, "", edge->site, GRAPH_REACHED);
    return node_of(self, "fault", 0, GRAPH_REACHED | GRAPH_FAULT);
}

/* The nearest menu that holds the task, or 0. */
static uint64_t menu_above(const coverage *tasks, const task_site *site)
{
    while (site->parent && !coverage_find(tasks, site->parent)->is_menu)
        site = coverage_find(tasks, site->parent);
    return site->parent;
}

static void draw_unreached(exploration *self)
{
    const coverage *tasks = &self->tasks;
    for (const task_site *site = tasks->sites; site < tasks->sites + tasks->count; site++) {
        if (!(site->is_option || site->is_menu) || !coverage_is_unreached(tasks, site))
            continue;
        uint32_t node = node_of(self, "", site->key, 0);
        uint64_t above =
            coverage_find(tasks, site->parent)->is_option ? site->parent : menu_above(tasks, site);
        if (above)
            graph_edge(&self->found->graph, node_of(self, "", above, 0), node, NULL, false);
    }
}

void draw_graph(exploration *self)
{
    const route_map *routes = &self->routes;
    uint32_t start = node_of(self, "start", 0, GRAPH_REACHED | GRAPH_START);
    for (const route_edge *edge = routes->edges; edge < routes->edges + routes->edge_count;
         edge++) {
        if (edge->to == NO_NODE && !edge->is_over)
            continue;
        uint32_t from = edge->from == 0
                            ? start
                            : node_of(self, "", routes->nodes[edge->from].met.place, GRAPH_REACHED);
        uint32_t to = node_after(self, edge);
        const size_t *label =
            self->label_texts.failed ? NULL : table_find(&self->labels, edge->offered.id);
        bool is_pace = edge->offered.kind == CHOICE_GO_ON || edge->offered.kind == CHOICE_PACE;
        if (!is_pace || from != to)
            graph_edge(&self->found->graph, from, to,
                       label && !is_pace ? self->label_texts.bytes + *label : NULL, true);
    }
    draw_unreached(self);
}
