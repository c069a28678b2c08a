/* Plays a C scene again and again, by other routes, and notes what goes wrong. The plays come in
 * batches whose size is fixed, and are reviewed in order, so the result is the same on any number
 * of processors. */
#include "search.h"

#include "../base/array.h"
#include "../runner/wording.h"
#include "exploration.h"

#include <stdlib.h>

enum {
    ENDINGS_WITH_TAKES = 20,

    /* A play that does not end is slow. With the default --plays, this many ticks of such plays
     * stop the search for other combinations, and ten times as many stop that for pairs. */
    WASTE_ALLOWED = 2000000,
    TICKS_A_DECISION = 30
};

/* ---- Reviewing a play ---- */

/* What a play's records say, besides what they add to the routes and the coverage. */
typedef struct {
    buffer lines, painters; /* keys */
    bool shows_new_line;
    int64_t decisions;
} play_notes;

static void add_label(exploration *self, uint64_t id, const char *text, size_t size)
{
    if (!table_add_new(&self->labels, id))
        return;
    *(size_t *)table_find(&self->labels, id) = self->label_texts.length;
    buffer_add(&self->label_texts, text, size);
}

static void add_start(exploration *self, uint64_t key, play_notes *notes)
{
    coverage_reach(&self->tasks, key);
    if (!coverage_find(&self->tasks, key)->is_dialogue)
        return;
    buffer_add(&notes->lines, &key, sizeof key);
    notes->shows_new_line |= !table_find(&self->lines_in_takes, key);
}

/* A menu has the same options at any moment, but a key may have to be pressed at the right one. */
static void mark_if_sampled(const route_map *routes, play_doubt cause)
{
    const route_node *node = &routes->nodes[routes->node];
    routes->edges[node->first_edge].is_sampled |= cause == DOUBT_ANSWER || cause == DOUBT_KEY ||
                                                  (cause == DOUBT_TIMING && node->met.is_for_keys);
}

static void read_records(exploration *self, const scene_play *played, play_notes *notes)
{
    route_map *routes = &self->routes;
    routes_begin(routes, NULL, 0);
    bool is_on_map = true;
    record header;
    const char *bytes;
    for (size_t at = 0; (bytes = record_read(&played->records, &at, &header));) {
        if (header.type == RECORD_SITE) {
            coverage_add(&self->tasks, header.number, bytes, header.size);
        } else if (header.type == RECORD_STARTED) {
            add_start(self, header.number, notes);
        } else if (header.type == RECORD_LABEL) {
            add_label(self, header.number, bytes, header.size);
        } else if (header.type == RECORD_PAINTERS) {
            buffer_clear(&notes->painters);
            buffer_add(&notes->painters, bytes, header.size);
        } else if (header.type == RECORD_DOUBT) {
            play_doubt cause;
            memcpy(&cause, bytes, sizeof cause);
            add_doubt(self, cause, header.number);
            if (is_on_map)
                mark_if_sampled(routes, cause);
        } else if (header.type == RECORD_DECISION && is_on_map) {
            decision met;
            memcpy(&met, bytes, sizeof met);
            is_on_map = routes_arrive(routes, &met, bytes + sizeof met);
            notes->decisions++;
        } else if (header.type == RECORD_CHOICE && is_on_map) {
            is_on_map = header.number < routes->nodes[routes->node].met.count;
            if (is_on_map)
                routes_take(routes, (uint32_t)header.number);
        }
    }
    if (is_on_map)
        routes_end(routes, &played->end);
    route *stalls = &self->stalls;
    if (is_on_map && played->end.outcome == PLAY_STALLED &&
        array_reserve(&stalls->edges, &stalls->capacity, stalls->count + 1, sizeof *stalls->edges))
        stalls->edges[stalls->count++] = routes->node;
    self->found->failed |= played->records.failed || played->faults.failed;
}

/* No task is running while the stage is drawn, so a crash then is put down to the painters. */
static void add_crash(const exploration *self, scene_play *played, const buffer *painters)
{
    const char *file = playback_module(self->play)->file;
    bool is_drawing = played->fault.phase == PHASE_DRAWING;
    for (int timed = 0; timed < 2; timed++) {
        word_fault(&played->fault, file, timed, &played->faults);
        for (size_t at = 0; is_drawing && at < painters->length; at += sizeof(uint64_t)) {
            uint64_t key;
            memcpy(&key, painters->bytes + at, sizeof key);
            const task_site *site = coverage_find(&self->tasks, key);
            buffer_print(&played->faults, "%s %s:%d: %s", at ? ", or" : ", in",
                         coverage_file(&self->tasks, site), site->line,
                         coverage_label(&self->tasks, site));
        }
        buffer_print(&played->faults, timed ? "\n" : "\t");
    }
}

/* The take is written only once something needs it. `played` is NULL for the playback's own. */
static const buffer *take_of(exploration *self, const scene_play *played, buffer *take)
{
    if (take->length == 0 && played)
        write_take_of(self, played, take);
    else if (take->length == 0)
        playback_write_take(self->play, take);
    return take;
}

static void add_findings(exploration *self, finding_kind kind, const buffer *list,
                         const scene_play *played, buffer *take)
{
    const char *lines = buffer_text(list);
    for (size_t length; *lines; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        char *key = strndup(lines, length), *message = key ? strchr(key, '\t') : NULL;
        self->found->failed |= !key;
        if (!key)
            return;
        if (message)
            *message++ = '\0';
        const char *known_by = *key || !message ? key : message;
        if (!findings_has(self->found, kind, known_by))
            findings_add(self->found, kind, known_by, message ? message : key,
                         kind == FINDING_FAULT ? take_of(self, played, take) : NULL);
        free(key);
    }
}

static void add_ending(exploration *self, const scene_play *played, buffer *take)
{
    findings *found = self->found;
    const task_site *site = coverage_find(&self->tasks, played->end.site);
    buffer message = {0};
    buffer_print(&message, "%s:%d: ending: %s", coverage_file(&self->tasks, site), site->line,
                 coverage_words(&self->tasks, site));
    bool shows_take = found->wants_takes || found->counts[FINDING_ENDING] < ENDINGS_WITH_TAKES;
    if (site->line > 0 && !findings_has(found, FINDING_ENDING, buffer_text(&message)))
        findings_add(found, FINDING_ENDING, NULL, buffer_text(&message),
                     shows_take ? take_of(self, played, take) : &(buffer){0});
    buffer_release(&message);
}

static void offer_take(exploration *self, const scene_play *played, const play_notes *notes,
                       buffer *take)
{
    const uint64_t *keys = (const uint64_t *)(const void *)notes->lines.bytes;
    size_t count = notes->lines.length / sizeof *keys;
    take_cover_offer(&self->found->takes, take_of(self, played, take), keys, count);
    for (size_t i = 0; i < count; i++)
        table_add(&self->lines_in_takes, keys[i]);
}

static void review(exploration *self, scene_play *played)
{
    play_notes notes = {0};
    read_records(self, played, &notes);
    play_outcome outcome = played->end.outcome;
    bool hangs = played->fault.type == FAULT_SPIN || played->fault.type == FAULT_BLOCKED;
    if (outcome != PLAY_ENDED && outcome != PLAY_JOINED && outcome != PLAY_FAULTED)
        self->wasted_ticks +=
            played->end.tick - self->rules.start + TICKS_A_DECISION * notes.decisions;
    self->wasted_ticks += hangs ? WASTE_ALLOWED : 0;
    self->plays++;

    buffer take = {0};
    if (!self->rules.sought) {
        if (outcome == PLAY_FAULTED)
            add_crash(self, played, &notes.painters);
        add_findings(self, FINDING_FAULT, &played->faults, played, &take);
        add_findings(self, FINDING_WARNING, &played->advice, played, &take);
        if (outcome == PLAY_ENDED)
            add_ending(self, played, &take);
        if (self->found->wants_takes && played->faults.length == 0 &&
            (notes.shows_new_line || self->found->takes.count == 0))
            offer_take(self, played, &notes, &take);
    }
    buffer_release(&take);
    buffer_release(&notes.lines);
    buffer_release(&notes.painters);
}

/* ---- The search ---- */

static search_goal last_goal_allowed(const exploration *self)
{
    int64_t allowed =
        (int64_t)WASTE_ALLOWED * later(self->most_plays, DEFAULT_PLAYS) / DEFAULT_PLAYS;
    return self->wasted_ticks < allowed        ? EVERY_ROUTE
           : self->wasted_ticks < 10 * allowed ? EVERY_PACE
                                               : EVERY_OPTION;
}

/* Early batches are small, since each of their plays has most to teach the next. A batch serves one
 * goal, as its plays may find more to do for that one. */
static size_t plan_batch(exploration *self, scene_play *batch)
{
    int64_t most =
        sooner(sooner(1 + self->plays / 2, LARGEST_BATCH), self->most_plays - self->plays);
    search_goal aim = EVERY_OPTION;
    while (aim < last_goal_allowed(self) && !routes_have_left(&self->routes, aim))
        aim++;
    int count = 0;
    for (; count < most; count++) {
        play_order *order = &batch[count].order;
        *order = (play_order){&self->rules, PLAY_FREELY, order->plan, self->plays + count};
        if (self->plays > 0 && !routes_plan(&self->routes, aim, &order->plan))
            break;
    }
    return (size_t)count;
}

/* Returns the first play that found the task which is sought, or NULL. */
static const scene_play *explore(exploration *self, scene_play *batch)
{
    for (size_t count; !self->routes.is_full && (count = plan_batch(self, batch)) > 0;) {
        plays_run(&self->pool, batch, count);
        for (size_t i = 0; i < count; i++) {
            if (batch[i].is_done && batch[i].end.outcome == PLAY_FOUND)
                return &batch[i];
            if (batch[i].is_done)
                review(self, &batch[i]);
        }
        if (findings_interrupted(self->found) || self->found->failed)
            break;
    }
    return NULL;
}

/* Plays the take to its end. False if it cannot be, or memory ran out. */
static bool open_exploration(exploration *self, playback *play, int64_t limit, findings *found)
{
    *self = (exploration){play, found, .tasks = NO_COVERAGE,
                          .labels = {.value_size = sizeof(size_t)}, .most_plays = DEFAULT_PLAYS};
    const playback_status *now = playback_now(play);
    playback_search(play, GOAL_TAKE_END,
                    limit == NEVER ? now->furthest + QUIET_TICKS : later(limit - now->tick, 0),
                    NULL);
    playback_work(play, -1);
    const step_list *given = playback_given(play);
    for (size_t i = 0; i < given->count; i++)
        found->failed |= !steps_add(&self->given, &given->steps[i]);
    routes_open(&self->routes);
    found->failed |= self->routes.is_full;
    self->rules = (play_rules){&self->given,  now->tick,    limit,        NULL,
                               &self->routes, &self->tasks, &self->labels};
    self->pool = (play_pool){playback_setup(play), .found = found};
    return !now->fault && !now->stopped && !found->failed;
}

static void close_exploration(exploration *self, scene_play *batch)
{
    plays_release(&self->pool);
    for (size_t i = 0; batch && i < LARGEST_BATCH; i++)
        play_release(&batch[i]);
    free(batch);
    steps_release(&self->given);
    routes_release(&self->routes);
    coverage_release(&self->tasks);
    table_release(&self->labels);
    buffer_release(&self->label_texts);
    table_release(&self->lines_in_takes);
    table_release(&self->dead_places);
    free(self->stalls.edges);
}

static void review_failed_start(exploration *self)
{
    const playback_status *now = playback_now(self->play);
    buffer faults = {0}, take = {0};
    const char *texts[] = {now->errors, now->warnings, now->fault, now->stopped};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        play_add_faults(&faults, texts[i]);
    add_findings(self, FINDING_FAULT, &faults, NULL, &take);
    findings_print(self->found, FINDING_DOUBT, "The scene failed before the search could start.");
    self->plays = 1;
    buffer_release(&faults);
    buffer_release(&take);
}

void search_routes(playback *play, int64_t limit, int most_plays, findings *found)
{
    exploration self;
    scene_play *batch = calloc(LARGEST_BATCH, sizeof *batch);
    found->failed |= !batch;
    if (open_exploration(&self, play, limit, found) && batch) {
        self.most_plays = most_plays;
        explore(&self, batch);
        add_limits_met(&self);
        add_dead_ends(&self);
        coverage_list_unreached(&self.tasks, found);
        if (found->wants_graph)
            draw_graph(&self);
    } else {
        review_failed_start(&self);
    }
    buffer_print(&found->effort, "%d play%s", self.plays, self.plays == 1 ? "" : "s");
    close_exploration(&self, batch);
}

route_result search_for_task(playback *play, const char *name, buffer *why)
{
    const playback_status *now = playback_now(play);
    int64_t origin = now->tick;
    exploration self;
    findings found = {0};
    scene_play *batch = calloc(LARGEST_BATCH, sizeof *batch);
    route_result result = ROUTE_NOT_NEEDED;
    playback_set_replaying(play, true);
    if (open_exploration(&self, play, NEVER, &found) && batch) {
        self.rules.sought = name;
        self.pool.setup.log_copy = NULL;
        batch->order = (play_order){&self.rules, .manner = PLAY_AS_AUTO};
        plays_run(&self.pool, batch, 1);
        result = batch->end.outcome == PLAY_FOUND ? ROUTE_NOT_NEEDED : ROUTE_NOT_FOUND;
    }
    const scene_play *finder = result == ROUTE_NOT_FOUND ? explore(&self, batch) : NULL;
    if (finder) {
        scene_input own_mode = {STEP_AUTO, .value = (int)now->automatic};
        replay_play(play, self.rules.start, finder);
        playback_give(play, own_mode);
        result = ROUTE_PLAYED;
    } else {
        playback_seek(play, origin);
    }
    playback_work(play, -1);
    playback_set_replaying(play, false);
    if (result == ROUTE_NOT_FOUND)
        buffer_print(why, "on any of the %d route%s that %s tried", self.plays,
                     self.plays == 1 ? "" : "s", self.plays == 1 ? "was" : "were");
    close_exploration(&self, batch);
    findings_release(&found);
    return result;
}
