/* What commands do to a machine: its objects, its jobs and its threads. */
#include "machine.h"

/* An object's word is 0 while it is not on the stage. Its parent and its art are 1 more than their
 * numbers, and its art is noted only if the script has poses. */
enum { EXISTS = 1, IS_KEPT = 2, PARENT_SHIFT = 2, PARENT_MASK = 0x7FFF, ART_SHIFT = 17 };

/* A job's word is 0 unless it will never end by itself; it is then its thread's place in the stack,
 * from 1. IS_PUT_OFF is a thread that is tried as if it had not got anywhere yet. */
enum { HAS_NO_OWNER = MOST_THREADS + 1, IS_PUT_OFF = 64 };

enum { DOUBT_LIMIT = 1000000, DOUBT_TIMING, DOUBT_COMPUTED, DOUBT_LIVE };

static uint32_t object_count(const machine *self)
{
    return self->script->first_job - self->script->first_object;
}

static uint32_t *object_word(const machine *self, uint32_t object)
{
    return slot_word(self, self->script->first_object + object);
}

static uint32_t *job_word(const machine *self, size_t job)
{
    return slot_word(self, self->script->first_job + (uint32_t)job);
}

static const command_effect *job_effect(const machine *self, size_t job)
{
    return self->script->points[self->script->jobs.items[job]].effect;
}

/* ---- Objects ---- */

static uint32_t parent_in(uint32_t word)
{
    return (word >> PARENT_SHIFT & PARENT_MASK) - 1;
}

static void set_parent(const machine *self, uint32_t object, uint32_t parent)
{
    uint32_t *word = object_word(self, object);
    *word = (*word & ~(uint32_t)(PARENT_MASK << PARENT_SHIFT)) | (parent + 1) << PARENT_SHIFT;
}

static void set_art(const machine *self, uint32_t object, uint32_t art)
{
    uint32_t *word = object_word(self, object);
    if (self->script->has_poses && art != NONE)
        *word = (*word & ((1U << ART_SHIFT) - 1)) | (art + 1) << ART_SHIFT;
}

/* Its word is 0 before its children go, so a ring of parents ends too. */
static void destroy(const machine *self, uint32_t object) /* NOLINT(misc-no-recursion) */
{
    *object_word(self, object) = 0;
    for (size_t i = 0; i < self->script->jobs.count; i++)
        if (job_effect(self, i)->subject == object)
            *job_word(self, i) = 0;
    for (uint32_t i = 0; self->script->is_parent[object] && i < object_count(self); i++)
        if (parent_in(*object_word(self, i)) == object)
            destroy(self, i);
}

static void make(const machine *self, const command_effect *effect)
{
    destroy(self, effect->subject);
    *object_word(self, effect->subject) = EXISTS | (effect->keeps ? IS_KEPT : 0);
    set_parent(self, effect->subject, effect->parent);
    set_art(self, effect->subject, effect->art);
}

/* The child of a kept object is kept too. A ring of parents is cut off by the count. */
static bool is_kept(const machine *self, uint32_t object)
{
    for (uint32_t left = object_count(self); object != NONE && left-- > 0;) {
        if (*object_word(self, object) & IS_KEPT)
            return true;
        object = parent_in(*object_word(self, object));
    }
    return false;
}

static void clear_stage(const machine *self)
{
    for (uint32_t i = 0; i < object_count(self); i++) {
        uint32_t parent = parent_in(*object_word(self, i));
        if (parent != NONE && *object_word(self, i) & IS_KEPT && !is_kept(self, parent))
            set_parent(self, i, NONE);
    }
    for (uint32_t i = 0; i < object_count(self); i++)
        if (*object_word(self, i) & EXISTS && !is_kept(self, i))
            destroy(self, i);
    for (size_t i = 0; i < self->script->jobs.count; i++)
        if (job_effect(self, i)->is_endless && job_effect(self, i)->subject == NONE)
            *job_word(self, i) = 0;
}

/* Each pose is tried on each art that it can meet. */
static void note_look(machine *self, uint32_t pose, uint32_t art)
{
    machine_note(self, NOTE_LOOK, pose << (32 - ART_SHIFT) | art);
}

void machine_note_pose(machine *self, uint32_t slot_number)
{
    note_look(self, NONE, *slot_word(self, slot_number) >> ART_SHIFT);
}

/* As the stage passes over a command whose object is missing, this returns false for one. */
static bool has_objects(machine *self, const cq_yarn_event *command, const command_effect *effect)
{
    for (size_t i = 0; i < effect->objects.count; i++) {
        if (*object_word(self, effect->objects.items[i]) & EXISTS)
            continue;
        const char *text = command->statement->text;
        machine_say(self, NOTE_FAULT, 0, "%.*s: the object \"%.60s\" is not on the stage now",
                    (int)strcspn(text, " \t"), text,
                    effect_object(&self->script->effects, effect->objects.items[i]));
        return false;
    }
    return true;
}

/* ---- Jobs ---- */

static void start_job(const machine *self, uint32_t flags)
{
    uint32_t job = self->script->points[self->at].job;
    if (job != NONE)
        *slot_word(self, job) = self->thread_count | flags;
}

static bool is_named(const machine *self, const command_effect *effect, size_t job)
{
    if (effect->labels.count > 0)
        return *job_word(self, job) && numbers_have(&effect->labels, job_effect(self, job)->label);
    return (*job_word(self, job) & ~(uint32_t)IS_PUT_OFF) == self->thread_count &&
           !job_effect(self, job)->is_endless;
}

static performance end_jobs(const machine *self, const command_effect *effect)
{
    for (size_t i = 0; i < self->script->jobs.count; i++) {
        if (!is_named(self, effect, i))
            continue;
        if (*job_word(self, i) & IS_PUT_OFF && effect->action == DOES_SKIP)
            return PERFORM_IS_LOST;
        *job_word(self, i) = 0;
        if (job_effect(self, i)->action == DOES_SPAWN && job_effect(self, i)->subject != NONE)
            destroy(self, job_effect(self, i)->subject);
    }
    return PERFORMED;
}

/* A thread that was put off has run by now, which its other branch has tried. */
static performance join(const machine *self, const command_effect *effect)
{
    performance result = PERFORMED;
    for (size_t i = 0; i < self->script->jobs.count && result != PERFORM_IS_LOST; i++)
        if (is_named(self, effect, i))
            result = *job_word(self, i) & IS_PUT_OFF ? PERFORM_IS_LOST : PERFORM_BLOCKS;
    return result;
}

static performance race(const machine *self, const command_effect *effect)
{
    performance result = PERFORM_BLOCKS;
    for (size_t i = 0; i < effect->labels.count && result != PERFORMED; i++) {
        performance alone =
            join(self, &(command_effect){.labels = {&effect->labels.items[i], 1, 1}});
        result = alone == PERFORM_BLOCKS ? result : alone;
    }
    return result == PERFORMED ? end_jobs(self, effect) : result;
}

static bool is_ever_sent(const model *script, uint32_t signal)
{
    for (const point *at = script->points; at < script->points + script->point_count; at++)
        if ((at->effect && at->effect->computes_command) ||
            (action_at(at) == DOES_SIGNAL &&
             (at->effect->name == signal || at->effect->computes_name)))
            return true;
    return false;
}

static performance await(machine *self, const command_effect *effect)
{
    const char *name = effect_word(&self->script->effects, effect->name);
    if (is_ever_sent(self->script, effect->name)) {
        machine_say(self, NOTE_DOUBT, DOUBT_TIMING,
                    "the signal %.60s was taken to come, though that depends on timing", name);
        return PERFORMED;
    }
    if (effect->is_beside) {
        start_job(self, 0);
        return PERFORMED;
    }
    machine_say(self, NOTE_FAULT, 0, "await: it waits for the signal %.60s, which nothing sends",
                name);
    return PERFORM_FAULTS;
}

/* ---- Threads ---- */

void machine_end_thread(machine *self, bool is_blocked)
{
    uint32_t place = self->thread_count--;
    uint32_t heir = self->threads[place - 1].kind == THREAD_AWAITED ? place - 1 : HAS_NO_OWNER;
    for (size_t i = 0; i < self->script->jobs.count; i++) {
        uint32_t *word = job_word(self, i), owner = *word & ~(uint32_t)IS_PUT_OFF;
        if (owner >= place && owner != HAS_NO_OWNER)
            *word = (*word & IS_PUT_OFF) | heir;
    }
    self->at = thread_point(self, &self->threads[place - 2]);
    if (is_blocked)
        start_job(self, 0);
}

/* A thread with a with= ends when that object goes. */
static void end_orphaned_threads(machine *self)
{
    for (uint32_t i = 1; i < self->thread_count; i++) {
        const point *run = &self->script->points[thread_point(self, &self->threads[i - 1])];
        if (run->effect->subject == NONE || *object_word(self, run->effect->subject))
            continue;
        while (self->thread_count > i)
            machine_end_thread(self, false);
    }
}

static void doubt_sharing(machine *self, const point *run, const char *node)
{
    buffer name = {0};
    model_name_slot(self->script, run->shares, &name);
    machine_say(self, NOTE_DOUBT, DOUBT_TIMING,
                "the thread %.60s shares %s with the rest, so timing matters; %s", node,
                buffer_text(&name),
                run->thread_can_end ? "it was tried as ending at once, and as not yet begun"
                                    : "each was searched without the other's changes");
    buffer_release(&name);
}

static performance start_thread(machine *self, const command_effect *effect)
{
    const point *run = &self->script->points[self->at];
    const char *node = effect_word(&self->script->effects, effect->name);
    thread_kind kind = !effect->is_beside    ? THREAD_AWAITED
                       : run->thread_can_end ? THREAD_BESIDE
                                             : THREAD_APART;
    if (run->shares != NONE)
        doubt_sharing(self, run, node);
    if (kind == THREAD_BESIDE ? run->shares != NONE && machine_branch(self, 2) == 1
                              : kind == THREAD_APART && machine_branch(self, 2) == 0) {
        start_job(self, kind == THREAD_BESIDE ? IS_PUT_OFF : 0);
        return PERFORMED;
    }
    if (kind == THREAD_APART) {
        self->thread_count = 0;
        for (size_t i = 0; i < self->script->jobs.count; i++)
            *job_word(self, i) = *job_word(self, i) ? HAS_NO_OWNER : 0;
    } else if (self->thread_count == MOST_THREADS) {
        machine_say(self, NOTE_DOUBT, DOUBT_LIMIT,
                    "threads nest more than %d deep, and the deeper "
                    "ones were not searched",
                    MOST_THREADS);
        return PERFORM_IS_LOST;
    }
    machine_thread *thread = &self->threads[self->thread_count++];
    thread->kind = kind;
    thread->menu_seconds = 0;
    cq_yarn_start(&thread->place, cq_yarn_find_node(self->script->program, node));
    return PERFORMED;
}

/* ---- Commands ---- */

static performance finish_spawn(machine *self, const command_effect *effect)
{
    if (effect->is_beside) {
        start_job(self, 0);
        return PERFORMED;
    }
    if (!self->script->has_threads)
        return PERFORM_BLOCKS;
    machine_say(self, NOTE_DOUBT, DOUBT_TIMING,
                "another thread was taken to destroy this object, which depends on timing");
    destroy(self, effect->subject);
    return PERFORMED;
}

static performance act(machine *self, const command_effect *effect)
{
    switch (effect->action) {
    case DOES_MAKE:
    case DOES_SPAWN:
        make(self, effect);
        return effect->action == DOES_SPAWN ? finish_spawn(self, effect) : PERFORMED;
    case DOES_DESTROY:
    case DOES_CLEAR:
        if (effect->action == DOES_CLEAR)
            clear_stage(self);
        else
            destroy(self, effect->subject);
        end_orphaned_threads(self);
        return PERFORMED;
    case DOES_ATTACH:
        set_parent(self, effect->subject, effect->parent);
        return PERFORMED;
    case DOES_CHANGE_ART:
        if (effect->subject != NONE)
            set_art(self, effect->subject, effect->art);
        return PERFORMED;
    case DOES_ASK:
        machine_ask(self, effect);
        return PERFORMED;
    case DOES_MENU:
        self->threads[self->thread_count - 1].menu_seconds = (float)effect->seconds;
        return PERFORMED;
    case DOES_AWAIT:
        return await(self, effect);
    case DOES_RUN:
        return start_thread(self, effect);
    case DOES_JOIN:
        return join(self, effect);
    case DOES_RACE:
        return race(self, effect);
    case DOES_CANCEL:
    case DOES_SKIP:
        return end_jobs(self, effect);
    default:
        return PERFORMED;
    }
}

/* Whether the model, which was made without the command's values, allows for what it does. */
static bool is_foreseen(const machine *self, const command_effect *effect)
{
    const point *at = &self->script->points[self->at];
    if (at->effect->computes_command)
        return effect->action <= DOES_CHANGE_ART && effect->action != DOES_SPAWN &&
               !effect->is_endless;
    if (at->job != NONE)
        return !at->effect->computes_label && !at->effect->computes_object;
    return !at->effect->computes_label || effect->action < DOES_JOIN ||
           self->script->jobs.count == 0;
}

/* The stage works a live text out again at each change of a variable, and the search does not. */
static void doubt_live_text(machine *self, const command_effect *effect)
{
    const inputs *values = &self->script->points[self->at].values;
    if (effect->is_live && values->may_go_wrong && values->count > 0)
        machine_say(self, NOTE_DOUBT, DOUBT_LIVE,
                    "this live text can go wrong for some values, and only some were tried: set a "
                    "variable to the result, and show that");
}

performance machine_perform(machine *self, const cq_yarn_event *command)
{
    const command_effect *unfilled = self->script->points[self->at].effect, *effect = unfilled;
    if (unfilled->values_matter && !unfilled->mistake)
        effect = effect_of(&self->script->effects, command->statement, &command->text);
    if (effect->mistake) {
        machine_say(self, NOTE_FAULT, 0, "%s", effect->mistake);
        return PERFORMED;
    }
    bool has_room = self->script->effects.objects.count <= object_count(self) ||
                    (effect->subject == NONE && effect->objects.count == 0) || effect == unfilled;
    if (!has_room || !is_foreseen(self, effect)) {
        machine_say(self, NOTE_DOUBT, DOUBT_COMPUTED,
                    "the search goes no further than this command: %s",
                    has_room ? "it needs the name of a job, or of its label, written out"
                             : "the script computes too many names of objects");
        return PERFORM_IS_LOST;
    }
    if (!has_objects(self, command, effect))
        return PERFORMED;
    doubt_live_text(self, effect);
    for (size_t i = 0; effect != unfilled && i < effect->files.count; i++)
        machine_note(self, NOTE_LOOK, effect->files.items[i]);
    if (effect->has_pose && effect->subject != NONE)
        note_look(self, effect->name,
                  effect->art != NONE ? effect->art + 1
                                      : *object_word(self, effect->subject) >> ART_SHIFT);
    if (effect->is_endless && !effect->is_beside)
        return PERFORM_BLOCKS;
    if (effect->is_endless)
        start_job(self, 0);
    return act(self, effect);
}
