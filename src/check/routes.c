/* The decisions that the plays of a C scene have met, as a graph, and which choices to try next. */
#include "routes.h"

#include "../base/array.h"

#include <stdlib.h>

enum {
    MOST_EDGES = 1000000,
    PAIR_REACH = 256, /* a choice is paired with at most this many different earlier ones */
    LONGEST_HOLD = 40
};

static bool add_edge_to(route_map *self, route *way, uint32_t edge)
{
    self->is_full |= !array_reserve(&way->edges, &way->capacity, way->count + 1, sizeof edge);
    if (way->count < way->capacity)
        way->edges[way->count++] = edge;
    return !self->is_full;
}

static uint32_t add_node(route_map *self, const decision *met, const char *choices)
{
    self->is_full |= self->edge_count + met->count > MOST_EDGES ||
                     !array_reserve(&self->nodes, &self->node_capacity, self->node_count + 1,
                                    sizeof *self->nodes) ||
                     !array_reserve(&self->edges, &self->edge_capacity,
                                    self->edge_count + met->count, sizeof *self->edges);
    if (self->is_full)
        return NO_NODE;
    uint32_t node = (uint32_t)self->node_count++;
    self->nodes[node] = (route_node){*met, (uint32_t)self->edge_count, self->edge, self->last_new};
    for (size_t i = 0; i < met->count; i++) {
        route_edge *edge = &self->edges[self->edge_count++];
        *edge = (route_edge){.from = node, .to = NO_NODE};
        memcpy(&edge->offered, choices + i * sizeof(choice), sizeof(choice));
    }
    return node;
}

void routes_open(route_map *self)
{
    *self = (route_map){.by_state = {.value_size = sizeof(uint32_t)},
                        .uses = {.value_size = sizeof(uint32_t)}};
    if (add_node(self, &(decision){.count = 1}, (const char *)&(choice){0}) == 0)
        self->edges[0].is_tried = true;
}

void routes_release(route_map *self)
{
    free(self->nodes);
    free(self->edges);
    free(self->ahead.edges);
    table_release(&self->by_state);
    table_release(&self->tried);
    table_release(&self->pairs);
    table_release(&self->uses);
}

/* ---- Pairs of choices ---- */

static bool counts_for_pairs(const route_edge *edge)
{
    return edge->offered.kind == CHOICE_OPTION || edge->offered.kind == CHOICE_ASIDE;
}

/* How many pairs the edge would be the first to make with the choices that lead to its node. */
static size_t new_pairs(route_map *self, const route_edge *edge, bool marks_them)
{
    size_t count = 0;
    uint32_t earlier = counts_for_pairs(edge) ? self->nodes[edge->from].last_new : 0;
    for (int reach = 0; earlier != 0 && reach < PAIR_REACH; reach++) {
        uint64_t pair = hash_pair(self->edges[earlier].offered.id, edge->offered.id);
        count += marks_them ? table_add_new(&self->pairs, pair) : !table_find(&self->pairs, pair);
        earlier = self->nodes[self->edges[earlier].from].last_new;
    }
    return count;
}

static void mark_tried(route_map *self, route_edge *edge)
{
    if (edge->is_tried)
        return;
    edge->is_tried = true;
    table_add(&self->tried, edge->offered.id);
    new_pairs(self, edge, true);
}

/* ---- Finding a way ---- */

/* Searches breadth first for that edge, or for 0 an untried one. Writes the way backwards. */
static bool find_way(route_map *self, uint32_t start, uint32_t wanted, route *way)
{
    hash_table came_by = {.value_size = sizeof(uint32_t)};
    route waiting = {0}; /* of nodes */
    uint32_t found = 0;
    table_add(&came_by, start);
    add_edge_to(self, &waiting, start);
    for (size_t next = 0; next < waiting.count && !found; next++) {
        const route_node *node = &self->nodes[waiting.edges[next]];
        for (uint32_t i = node->first_edge; i < node->first_edge + node->met.count && !found; i++) {
            uint32_t to = self->edges[i].to;
            if (wanted ? i == wanted : !self->edges[i].is_tried) {
                found = i;
            } else if (to != NO_NODE && table_add_new(&came_by, to)) {
                *(uint32_t *)table_find(&came_by, to) = i;
                add_edge_to(self, &waiting, to);
            }
        }
    }
    way->count = 0;
    for (uint32_t edge = found; edge && add_edge_to(self, way, edge);)
        edge = *(uint32_t *)table_find(&came_by, self->edges[edge].from);
    self->is_full |= came_by.failed;
    table_release(&came_by);
    free(waiting.edges);
    return found != 0;
}

void routes_shortest(route_map *self, uint32_t edge, route *way)
{
    way->count = 0;
    if (edge != 0)
        find_way(self, 0, edge, way);
}

bool *routes_leading_to(const route_map *self, bool (*test)(const route_edge *edge))
{
    bool *leads = calloc(self->node_count, sizeof *leads);
    uint32_t *numbers = calloc(2 * self->node_count + self->edge_count, sizeof *numbers);
    if (!leads || !numbers) {
        free(leads);
        free(numbers);
        return NULL;
    }
    /* The edges into a node form a list, in which each is 1 more than its index. */
    uint32_t *first_into = numbers, *waiting = numbers + self->node_count;
    uint32_t *next_into = waiting + self->node_count;
    size_t count = 0;
    for (uint32_t i = 0; i < self->edge_count; i++) {
        const route_edge *edge = &self->edges[i];
        if (edge->to != NO_NODE) {
            next_into[i] = first_into[edge->to];
            first_into[edge->to] = i + 1;
        }
        if (!leads[edge->from] && test(edge))
            leads[waiting[count++] = edge->from] = true;
    }
    while (count > 0)
        for (uint32_t into = first_into[waiting[--count]]; into; into = next_into[into - 1])
            if (!leads[self->edges[into - 1].from])
                leads[waiting[count++] = self->edges[into - 1].from] = true;
    free(numbers);
    return leads;
}

/* ---- One play ---- */

void routes_begin(route_map *self, const route *plan, int number)
{
    self->node = self->edge = self->last_new = 0;
    self->ahead.count = 0;
    for (size_t i = 0; plan && i < plan->count; i++)
        add_edge_to(self, &self->ahead, plan->edges[i]);
    table_release(&self->uses);
    self->random = (uint64_t)number;
    self->holds_keys = number % 2 == 1;
    self->presses_left = 0;
}

bool routes_arrive(route_map *self, const decision *met, const void *choices)
{
    const route_edge *edge = &self->edges[self->edge];
    uint32_t node = edge->to;
    bool is_known = node != NO_NODE || (edge->is_over && edge->outcome != PLAY_CUT);
    if (is_known && (node == NO_NODE || self->nodes[node].met.offer != met->offer)) {
        self->differs = true;
        self->ahead.count = 0;
        node = NO_NODE;
    }
    const uint32_t *same = met->is_exact ? table_find(&self->by_state, met->state) : NULL;
    if (node == NO_NODE && same) {
        node = *same;
    } else if (node == NO_NODE) {
        if ((node = add_node(self, met, choices)) == NO_NODE)
            return false;
        uint32_t *entry = met->is_exact ? table_add(&self->by_state, met->state) : NULL;
        if (entry)
            *entry = node;
    }
    if (!is_known)
        self->edges[self->edge].to = node;
    self->node = node;
    self->edge = NO_NODE;
    return true;
}

static uint32_t uses_of(const route_map *self, uint64_t key)
{
    const uint32_t *count = table_find(&self->uses, key);
    return count ? *count : 0;
}

static uint64_t next_random(route_map *self)
{
    return self->random ? self->random = hash_pair(self->random, 0) : 0;
}

enum { RANKS = 7 };

/* The lower goes first. A choice that this play has made least is the likeliest way out of a loop.
 */
static void rank(route_map *self, const route_edge *edge, uint64_t ranks[RANKS])
{
    uint64_t id = edge->offered.id;
    bool is_held = self->presses_left > 0 && id == self->held;
    uint32_t uses_here = uses_of(self, hash_pair(self->nodes[edge->from].met.state, id));
    ranks[0] = edge->offered.kind + (uses_here ? CHOICE_PACE : 0);
    ranks[1] = table_find(&self->tried, id) != NULL;
    ranks[2] = uses_here;
    ranks[3] = !is_held;
    ranks[4] = self->presses_left < 0 ? 0 : uses_of(self, id);
    ranks[5] = UINT64_MAX - new_pairs(self, edge, false);
    ranks[6] = next_random(self);
}

static uint32_t best_untried(route_map *self, const route_node *node)
{
    uint32_t best = node->met.count;
    uint64_t best_ranks[RANKS] = {0}, ranks[RANKS];
    for (uint32_t i = 0; i < node->met.count; i++) {
        if (self->edges[node->first_edge + i].is_tried)
            continue;
        rank(self, &self->edges[node->first_edge + i], ranks);
        int same = 0;
        while (same < RANKS && ranks[same] == best_ranks[same])
            same++;
        if (best == node->met.count || (same < RANKS && ranks[same] < best_ranks[same])) {
            best = i;
            memcpy(best_ranks, ranks, sizeof ranks);
        }
    }
    return best;
}

/* Taking keys in turn walks in circles, so some plays hold one key for a while, then any other. */
static uint32_t best_key(route_map *self, const route_node *node, bool holds_keys)
{
    if (holds_keys && self->presses_left == 0)
        self->presses_left = -1;
    uint32_t best = best_untried(self, node);
    if (!holds_keys || best == node->met.count)
        return best;
    uint64_t id = self->edges[node->first_edge + best].offered.id;
    if (self->presses_left < 0 || id != self->held)
        self->presses_left = 1 + (int)(next_random(self) % LONGEST_HOLD);
    self->held = id;
    self->presses_left--;
    return best;
}

uint32_t routes_choose(route_map *self)
{
    const route_node *node = &self->nodes[self->node];
    route *ahead = &self->ahead;
    if (ahead->count > 0 && self->edges[ahead->edges[ahead->count - 1]].from != self->node)
        ahead->count = 0;
    if (ahead->count == 0) {
        uint32_t best = best_key(self, node, node->met.is_for_keys && self->holds_keys);
        if (best < node->met.count || !find_way(self, self->node, 0, ahead) || ahead->count == 0)
            return best;
    }
    return ahead->edges[--ahead->count] - node->first_edge;
}

void routes_take(route_map *self, uint32_t index)
{
    const route_node *node = &self->nodes[self->node];
    self->edge = node->first_edge + index;
    route_edge *edge = &self->edges[self->edge];
    mark_tried(self, edge);
    self->last_new = self->edge;
    for (uint32_t earlier = node->last_new, reach = 0; earlier != 0 && reach < PAIR_REACH;
         reach++) {
        if (self->edges[earlier].offered.id == edge->offered.id)
            self->last_new = node->last_new;
        earlier = self->nodes[self->edges[earlier].from].last_new;
    }
    self->last_new = counts_for_pairs(edge) ? self->last_new : node->last_new;
    uint64_t keys[] = {edge->offered.id, hash_pair(node->met.state, edge->offered.id)};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        uint32_t *count = table_add(&self->uses, keys[i]);
        if (count)
            ++*count;
    }
}

void routes_end(route_map *self, const play_end *end)
{
    if (self->edge == NO_NODE)
        return;
    route_edge *edge = &self->edges[self->edge];
    if (edge->to != NO_NODE || edge->is_over)
        return;
    edge->is_over = true;
    edge->outcome = end->outcome;
    edge->site = end->site;
}

/* ---- Between plays ---- */

static bool serves(route_map *self, const route_edge *edge, search_goal goal)
{
    if (edge->is_tried || goal == EVERY_ROUTE)
        return !edge->is_tried;
    if (goal == EVERY_PAIR)
        return new_pairs(self, edge, false) > 0;
    return !table_find(&self->tried, edge->offered.id) &&
           (goal == EVERY_PACE || edge->offered.kind != CHOICE_PACE);
}

/* An edge that has ceased to serve a goal never does again, so each is looked at once. */
bool routes_have_left(route_map *self, search_goal goal)
{
    size_t *next = &self->cursors[goal];
    while (*next < self->edge_count && !serves(self, &self->edges[*next], goal))
        ++*next;
    return *next < self->edge_count;
}

bool routes_plan(route_map *self, search_goal goal, route *plan)
{
    if (!routes_have_left(self, goal))
        return false;
    uint32_t edge = (uint32_t)self->cursors[goal];
    mark_tried(self, &self->edges[edge]);
    plan->count = 0;
    while (edge != 0 && add_edge_to(self, plan, edge))
        edge = self->nodes[self->edges[edge].from].came_by;
    return !self->is_full;
}
