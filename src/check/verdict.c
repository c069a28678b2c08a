/* What the routes of a C scene come to, once the plays are over: its dead ends, and what the search
 * has left undone. */
#include "exploration.h"

#include <inttypes.h>
#include <stdlib.h>

/* Adds "file:line: ", and returns the task's label. */
static const char *add_place(const exploration *self, uint64_t key, buffer *text)
{
    const task_site *site = coverage_find(&self->tasks, key);
    if (site->line > 0)
        buffer_print(text, "%s:%d: ", coverage_file(&self->tasks, site), site->line);
    else
        buffer_print(text, "%s: ", playback_module(self->play)->file);
    return site->line > 0 ? coverage_label(&self->tasks, site) : "the scene";
}

/* ---- Doubts ---- */

void add_doubt(exploration *self, play_doubt cause, uint64_t site)
{
    static const char *const endings[] = {
        [DOUBT_ANSWER] = "got only an empty line, and the values that its variable is tested for",
        [DOUBT_KEY] = "got only letters, digits, arrows, Enter and Space",
        [DOUBT_TIMING] = "runs while input is awaited, which was not tried at each of its moments",
        [DOUBT_HOUR] = "was still running after an hour in which nothing new happened",
        [DOUBT_LENGTH] = "was still running at the limit of 24 hours for a play",
        [DOUBT_PAINTER] = "was not drawn at every tick of every route"};
    buffer text = {0};
    const char *label = add_place(self, site, &text);
    if (cause == DOUBT_CHANCE)
        buffer_print(&text,
                     "the scene may use chance, and only seed %" PRIu64 " was played (see --seed).",
                     playback_take(self->play)->seed);
    else if (cause == DOUBT_TIMING && !site)
        buffer_print(&text, "the scene reads the time, and input was not tried at every moment.");
    else
        buffer_print(&text, "%s %s.", label, endings[cause]);
    findings_add(self->found, FINDING_DOUBT, NULL, buffer_text(&text), NULL);
    buffer_release(&text);
}

static bool is_unknown(const route_edge *edge)
{
    return edge->to == NO_NODE && (!edge->is_over || edge->outcome == PLAY_CUT);
}

/* How many routes lie behind a choice that was not made is unknown, so no number is given. */
void add_limits_met(exploration *self)
{
    static const char cut[] = "A limit cut the search short";
    route_map *routes = &self->routes;
    const char *done =
        routes_have_left(routes, EVERY_OPTION) ? "some options or keys are still untried"
        : routes_have_left(routes, EVERY_PAIR)
            ? "each option that was offered has been tried, but not each pair of choices"
            : "each option that was offered has been tried, and each pair of choices that was met, "
              "but not every route";
    bool has_unknown = false;
    for (size_t i = 0; i < routes->edge_count; i++)
        has_unknown |= is_unknown(&routes->edges[i]);
    if (routes->differs)
        findings_print(self->found, FINDING_DOUBT,
                       "The same inputs led to different menus or keys: the scene depends on "
                       "something else, such as a clock or a file.");
    if (findings_interrupted(self->found))
        return;
    if (routes->is_full)
        findings_print(self->found, FINDING_DOUBT, "%s: there are too many choices to remember.",
                       cut);
    else if (routes_have_left(routes, EVERY_ROUTE))
        findings_print(self->found, FINDING_DOUBT, "%s: after %d play%s%s, %s (see --plays).", cut,
                       self->plays, self->plays == 1 ? "" : "s",
                       self->plays < self->most_plays ? ", some of which were slow and did not end"
                                                      : "",
                       done);
    else if (has_unknown)
        findings_print(self->found, FINDING_DOUBT, "%s: some routes were not played to their end.",
                       cut);
}

/* ---- Dead ends ---- */

static bool ends(const route_edge *edge)
{
    return edge->is_over && edge->outcome == PLAY_ENDED;
}

static bool loops(const route_edge *edge)
{
    return edge->is_over && edge->outcome == PLAY_LOOPS;
}

/* A route that ends in another fault is reported as that. */
static bool may_end(const route_edge *edge)
{
    return edge->is_sampled || (edge->to == NO_NODE && !loops(edge));
}

static void add_last_option(const exploration *self, uint32_t edge, buffer *text)
{
    const route_edge *last = &self->routes.edges[edge];
    const size_t *label =
        self->label_texts.failed ? NULL : table_find(&self->labels, last->offered.id);
    if (label && last->offered.kind == CHOICE_OPTION && self->label_texts.bytes[*label])
        buffer_print(text, ", as after \"%s\"", self->label_texts.bytes + *label);
}

/* Its take is the shortest that is known to go through that edge. */
static void add_dead_end(exploration *self, uint32_t edge, uint64_t place, const char *before,
                         const char *after)
{
    buffer message = {0}, take = {0};
    const char *label = add_place(self, place, &message);
    buffer_print(&message, "dead end: %s%s%s", before, label, after);
    if (!findings_has(self->found, FINDING_FAULT, buffer_text(&message))) {
        buffer key = {0};
        buffer_print(&key, "%s", buffer_text(&message));
        add_last_option(self, edge, &message);
        scene_play played = {.order = {&self->rules, .manner = PLAY_THE_PLAN}};
        routes_shortest(&self->routes, edge, &played.order.plan);
        plays_run(&self->pool, &played, 1);
        if (played.is_done)
            write_take_of(self, &played, &take);
        findings_add(self->found, FINDING_FAULT, buffer_text(&key), buffer_text(&message),
                     played.is_done ? &take : NULL);
        buffer_release(&key);
        play_release(&played);
    }
    table_add(&self->dead_places, place);
    buffer_release(&message);
    buffer_release(&take);
}

/* Breadth first, so that the first edge into each dead end is the nearest. */
static void add_certain_dead_ends(exploration *self, bool *is_open)
{
    const route_map *routes = &self->routes;
    uint32_t *waiting = calloc(routes->node_count, sizeof *waiting);
    bool *is_seen = calloc(routes->node_count, sizeof *is_seen);
    self->found->failed |= !waiting || !is_seen;
    for (size_t next = 0, count = 1; waiting && is_seen && next < count; next++) {
        const route_node *node = &routes->nodes[waiting[next]];
        for (uint32_t i = node->first_edge; i < node->first_edge + node->met.count; i++) {
            const route_edge *edge = &routes->edges[i];
            if (loops(edge))
                add_dead_end(self, i, edge->site, "the scene stays in ",
                             ", and takes no more input");
            else if (edge->to != NO_NODE && !is_open[edge->to])
                add_dead_end(self, i, routes->nodes[edge->to].met.place,
                             "no ending can be reached from ", "");
            else if (edge->to != NO_NODE && !is_seen[edge->to])
                is_seen[waiting[count++] = edge->to] = true;
        }
    }
    free(waiting);
    free(is_seen);
}

/* A loop that counts its passes is never in the same state twice, so nothing can be proved of it.
 * It is taken for a dead end if none of its menus, with the options that it has now, has ever led
 * to an ending, and one of them has lost the way out that it had, or cannot have any. */
static void judge_stall(exploration *self, uint32_t node, const hash_table *good)
{
    const route_map *routes = &self->routes;
    uint32_t entry = NO_NODE;
    size_t length = 0;
    bool is_shut = false;
    for (; node != 0; node = routes->edges[routes->nodes[node].came_by].from, length++) {
        const decision *met = &routes->nodes[node].met;
        if (table_find(good, met->offer) || met->is_for_keys ||
            routes->edges[routes->nodes[node].first_edge].is_sampled)
            break;
        is_shut |=
            table_find(good, met->place) || coverage_find(&self->tasks, met->place)->has_no_exit;
        entry = node;
    }
    if (is_shut && length >= MOST_IDLE_CHOICES / 2)
        add_dead_end(self, routes->nodes[entry].came_by, routes->nodes[entry].met.place,
                     "no ending was found from ", ", in a play that made 1,000 further choices");
}

static void add_likely_dead_ends(exploration *self, const bool *can_end)
{
    const route_map *routes = &self->routes;
    hash_table good = {0}; /* the offers and the places that have led to an ending */
    for (size_t i = 1; i < routes->node_count; i++)
        if (can_end[i]) {
            table_add(&good, routes->nodes[i].met.offer);
            table_add(&good, routes->nodes[i].met.place);
        }
    for (size_t i = 0; i < self->stalls.count && !good.failed; i++)
        if (!can_end[self->stalls.edges[i]])
            judge_stall(self, self->stalls.edges[i], &good);
    self->found->failed |= good.failed;
    table_release(&good);
}

static void warn_if_endless(exploration *self)
{
    const route_map *routes = &self->routes;
    uint64_t loop = 0;
    bool is_complete = self->found->counts[FINDING_DOUBT] == 0;
    for (size_t i = routes->edge_count; i-- > 0;) {
        const route_edge *edge = &routes->edges[i];
        if (edge->is_over && !loops(edge) && edge->outcome != PLAY_CUT)
            return; /* a fault may be all that keeps it from its ending */
        loop = loops(edge) ? edge->site : loop;
    }
    buffer text = {0};
    const char *label = add_place(self, loop, &text);
    buffer_print(&text, "warning: endless: no route%s reaches an ending",
                 is_complete ? "" : " that was played");
    if (loop)
        buffer_print(&text, "; the scene stays in %s", label);
    if (self->plays > 0)
        findings_add(self->found, FINDING_WARNING, NULL, buffer_text(&text), NULL);
    buffer_release(&text);
}

void add_dead_ends(exploration *self)
{
    bool *can_end = routes_leading_to(&self->routes, ends);
    bool *is_open = routes_leading_to(&self->routes, may_end);
    self->found->failed |= !can_end || !is_open;
    if (can_end && !can_end[0]) {
        warn_if_endless(self);
    } else if (can_end && is_open) {
        add_certain_dead_ends(self, is_open);
        add_likely_dead_ends(self, can_end);
    }
    free(can_end);
    free(is_open);
}
