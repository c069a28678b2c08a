/* Moves a story from one state to the next, by one of its ways. */
#include "machine.h"

#include "../../yarn/story.h"

#include <stdlib.h>

/* ---- Branches and notes ---- */

uint32_t machine_branch(machine *self, uint32_t count)
{
    if (count < 2)
        return 0;
    if (self->branches == self->ways.count) {
        numbers_add(&self->ways, 0);
        numbers_add(&self->way_counts, count);
    }
    return self->ways.items[self->branches++];
}

void machine_first_way(machine *self)
{
    self->ways.count = self->way_counts.count = 0;
}

bool machine_next_way(machine *self)
{
    for (size_t last; self->ways.count > 0; self->ways.count = self->way_counts.count = last) {
        last = self->ways.count - 1;
        if (++self->ways.items[last] < self->way_counts.items[last])
            return true;
    }
    return false;
}

/* Returns the note if it is new. */
static note *add_note(machine *self, note_kind kind, uint32_t detail)
{
    uint32_t key[] = {kind, self->at, detail}, count = self->note_keys.count;
    uint32_t number = must_name(&self->note_keys, key, sizeof key);
    numbers_add(&self->trace, self->script->point_count + number);
    if (number < count)
        return NULL;
    must_reserve(&self->notes, &self->note_capacity, count + 1, sizeof *self->notes);
    self->notes[number] = (note){kind, self->at, detail, NULL};
    return &self->notes[number];
}

void machine_note(machine *self, note_kind kind, uint32_t detail)
{
    add_note(self, kind, detail);
}

void machine_say(machine *self, note_kind kind, uint32_t detail, const char *format, ...)
{
    note *added = add_note(self, kind, detail);
    if (!added)
        return;
    buffer text = {0};
    model_locate(self->script, self->at, false, &text);
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    added->text = must_have(text.bytes);
}

static void note_fault(machine *self, const cq_yarn_statement *where, const char *cause)
{
    uint32_t at = self->at;
    self->at = where ? point_of(self->script, where) : at;
    machine_say(self, NOTE_FAULT, 0, "%s", cause);
    self->at = at;
}

static void note_problem(void *data, const cq_yarn_statement *where, const char *cause)
{
    note_fault(data, where, cause);
}

static void try_markup(machine *self, const cq_yarn_statement *line, cq_yarn_text text)
{
    if (!self->script->points[point_of(self->script, line)].markup_may_fail)
        return;
    cq_yarn_line *shown = must_have(cq_yarn_render(text, self->script->script->language, false));
    if (shown->problem)
        note_fault(self, line, shown->problem);
    free(shown);
}

static void note_test(void *data, const cq_yarn_statement *statement, bool result)
{
    machine *self = data;
    self->tested[point_of(self->script, statement)] |= (uint8_t)(1 << result);
}

/* ---- The machine ---- */

void machine_open(machine *self, model *script)
{
    *self = (machine){.script = script};
    cq_yarn_host host = {
        .data = self, .problem = note_problem, .tested = note_test, .keeps_states = true};
    machine_take_chance(self, &host);
    self->story = script->script->story;
    host.most_silent_statements = self->story->host.most_silent_statements;
    self->story->host = host;
    machine_take_functions(self);

    /* One array holds the story's words and ours, so that one copy restores a state. */
    self->words = must_allocate(script->word_count, sizeof *self->words);
    self->first_words = must_allocate(script->word_count, sizeof *self->words);
    size_t bytes = cq_yarn_story_state(self->story).count * sizeof *self->words;
    memcpy(self->first_words, self->story->words, bytes);
    free(self->story->words);
    self->story->words = self->words;

    self->tested = must_allocate(script->point_count, sizeof *self->tested);
    self->live = must_allocate(script->set_size, sizeof *self->live);
    self->view_bases = must_allocate(script->slot_count, sizeof *self->view_bases);
    size_t most_numbers =
        2 * (size_t)script->slot_count + (size_t)MOST_THREADS * (CQ_YARN_MOST_PLACES + 3);
    self->key = must_allocate(most_numbers + 1, 5);
}

void machine_release(machine *self)
{
    machine_release_samples(self);
    for (uint32_t i = 0; i < self->note_keys.count; i++)
        free(self->notes[i].text);
    names_release(&self->note_keys);
    numbers_release(&self->trace);
    numbers_release(&self->ways);
    numbers_release(&self->way_counts);
    numbers_release(&self->loaded);
    free(self->notes);
    free(self->first_words);
    free(self->tested);
    free(self->live);
    free(self->view_bases);
    free(self->key);
}

void machine_start(machine *self, uint32_t node)
{
    memcpy(self->words, self->first_words, self->script->word_count * sizeof *self->words);
    self->thread_count = 1;
    self->threads[0].kind = THREAD_MAIN;
    self->threads[0].menu_seconds = 0;
    cq_yarn_put(self->script->program, &self->threads[0].place, &(cq_yarn_place){node, 0}, 1,
                CQ_YARN_BEFORE);
    self->drawn = 0;
}

/* ---- Menus: as script/dialogue.c plays them ---- */

static bool is_on_show(const cq_yarn_option *option, bool is_timed)
{
    return option->available && !(is_timed && cq_yarn_has_tag(option->statement, "fallback"));
}

static uint32_t taken_on_timeout(const cq_yarn_event *menu)
{
    for (uint32_t i = 0; i < menu->option_count; i++)
        if (menu->options[i].available &&
            (cq_yarn_has_tag(menu->options[i].statement, "fallback") ||
             cq_yarn_has_tag(menu->options[i].statement, "default")))
            return i;
    return NONE;
}

static bool is_beside(const machine *self)
{
    for (uint32_t i = 0; i < self->thread_count; i++)
        if (self->threads[i].kind >= THREAD_BESIDE)
            return true;
    return false;
}

/* False if the menu has nothing to offer or to take. */
static bool choose(machine *self, machine_thread *thread, const cq_yarn_event *menu)
{
    bool is_timed = thread->menu_seconds > 0;
    uint32_t shown = 0;
    for (size_t i = 0; i < menu->option_count; i++) {
        if (!is_on_show(&menu->options[i], is_timed))
            continue;
        try_markup(self, menu->options[i].statement, menu->options[i].text);
        shown++;
    }
    uint32_t way = machine_branch(self, shown + is_timed);
    uint32_t taken = is_timed && way == shown ? taken_on_timeout(menu) : NONE;
    for (uint32_t i = 0, passed = 0; way < shown && taken == NONE; i++)
        if (is_on_show(&menu->options[i], is_timed) && passed++ == way)
            taken = i;
    if (shown > 0) {
        self->decided = (decision){way < shown ? DECIDES_OPTION : DECIDES_TIMEOUT, way, shown,
                                   thread->menu_seconds, NULL};
        machine_note(self, NOTE_MENU, 2 * shown + is_timed);
    }
    thread->menu_seconds = 0;
    if (taken != NONE)
        numbers_add(&self->trace, point_of(self->script, menu->options[taken].statement));
    cq_yarn_choose(self->story, &thread->place, taken);
    return shown > 0 || taken != NONE;
}

/* ---- Moves ---- */

typedef struct {
    bool has_begun;
    uint32_t last_line, empty_menu, last_played;
} move_so_far;

static move_end block(machine *self)
{
    for (uint32_t i = self->thread_count; i-- > 0;) {
        if (self->threads[i].kind == THREAD_APART)
            return MOVE_RESTS;
        if (self->threads[i].kind == THREAD_BESIDE) {
            self->thread_count = i + 1;
            machine_end_thread(self, true);
            return MOVE_GOES_ON;
        }
    }
    /* The story stays before this statement for ever, which is a state that leads to itself. */
    cq_yarn_thread *place = &self->threads[self->thread_count - 1].place;
    cq_yarn_put(self->script->program, place, place->places, place->count, CQ_YARN_BEFORE);
    return MOVE_GOES_ON;
}

static move_end end_story(machine *self, const move_so_far *move)
{
    if (self->threads[0].kind == THREAD_APART) {
        self->at = move->last_played;
        machine_say(self, NOTE_DOUBT, 0, "a thread ends here that was taken to go on for ever");
        return MOVE_IS_LOST;
    }
    self->at = move->last_line != NONE ? move->last_line : move->last_played;
    machine_note(self, NOTE_ENDING, move->empty_menu);
    return MOVE_ENDS;
}

static void note_line(machine *self, const cq_yarn_statement *line, move_so_far *move)
{
    numbers_add(&self->trace, self->at);
    if (self->script->points[self->at].portrait != NONE)
        machine_note_pose(self, self->script->points[self->at].portrait);
    if (is_beside(self))
        return;
    move->last_line = line->group == NONE ? self->at : self->at - line->index + line->group;
    move->empty_menu = NONE;
}

/* Plays up to one statement. Returns whether the move is over, and then sets `*end`. */
static bool advance(machine *self, machine_thread *thread, move_so_far *move, move_end *end)
{
    cq_yarn_event event;
    if (!cq_yarn_advance(self->story, &thread->place, &event))
        return false;
    const cq_yarn_statement *last = self->script->points[move->last_played].statement;
    bool is_computed =
        last && (last->kind == CQ_YARN_JUMP || last->kind == CQ_YARN_DETOUR) && !last->target_name;
    switch (event.kind) {
    case CQ_YARN_EVENT_LINE:
        note_line(self, event.statement, move);
        try_markup(self, event.statement, event.text);
        return false;
    case CQ_YARN_EVENT_OPTIONS:
        move->empty_menu = choose(self, thread, &event) ? NONE : self->at;
        return false;
    case CQ_YARN_EVENT_ENTERED:
        self->at = move->last_played;
        if (is_computed)
            machine_note(self, NOTE_JUMP, event.node);
        return last && last->kind == CQ_YARN_JUMP;
    case CQ_YARN_EVENT_COMMAND:
        break;
    case CQ_YARN_EVENT_FAULT:
        note_fault(self, event.statement, event.fault);
        *end = MOVE_FAULTS;
        return true;
    default:
        return false;
    }
    performance done = machine_perform(self, &event);
    *end = done == PERFORM_BLOCKS    ? block(self)
           : done == PERFORM_FAULTS  ? MOVE_FAULTS
           : done == PERFORM_IS_LOST ? MOVE_IS_LOST
                                     : MOVE_GOES_ON;
    if (done != PERFORM_BLOCKS || *end != MOVE_GOES_ON)
        return done != PERFORMED;
    return cq_yarn_due(self->script->program, &self->threads[self->thread_count - 1].place) != NULL;
}

move_end machine_move(machine *self)
{
    const model *script = self->script;
    move_so_far move = {.last_line = NONE, .empty_menu = NONE};
    move.last_played = thread_point(self, &self->threads[self->thread_count - 1]);
    self->trace.count = self->branches = 0;
    self->decided.kind = DECIDES_NOTHING;
    self->is_open = false;
    self->story->silent_statements = 0;
    self->story->step.work = 0;
    for (move_end end = MOVE_GOES_ON;; move.has_begun = true) {
        machine_thread *thread = &self->threads[self->thread_count - 1];
        if (thread->place.count == 0 && self->thread_count == 1)
            return end_story(self, &move);
        if (thread->place.count == 0) {
            machine_end_thread(self, false);
            continue;
        }
        const point *at = &script->points[self->at = thread_point(self, thread)];
        const cq_yarn_statement *due = cq_yarn_due(script->program, &thread->place);
        if (due && at->is_stop && move.has_begun)
            return MOVE_GOES_ON;
        if (self->at == script->node_starts[at->node] && (due || !at->statement))
            numbers_add(&self->trace, end_of_node(script, at->node));
        if (due && due->kind != CQ_YARN_LINE)
            numbers_add(&self->trace, self->at);
        if (due || !at->statement)
            move.last_played = self->at;
        if (advance(self, thread, &move, &end))
            return end;
    }
}
