/* A story without a stage or time, which can be put in any state and moved to the next.
 *
 * A move runs from one state to the next stop: a menu, a question, a roll, or a jump. It takes one
 * way at each branch, and leaves a trace: a mark for each point that it played, and for each note.
 * A thread that can end is played to its end where it is started. One that cannot is a branch of
 * its own, apart from the story. */
#ifndef CUELINE_CHECK_SCRIPT_MACHINE_H
#define CUELINE_CHECK_SCRIPT_MACHINE_H

#include "model.h"

enum { MOST_THREADS = 16 };

typedef enum {
    NOTE_FAULT,
    NOTE_DOUBT,
    NOTE_FROM_GAME, /* a function of the game gave a value that it never gives in the player */
    NOTE_LOOK,      /* a file, or a pose of some art, for the stage to try */
    NOTE_MENU,      /* `detail` is twice the options shown, and 1 more if it was timed */
    NOTE_JUMP,      /* a computed one, to the node `detail` */
    NOTE_ENDING     /* `detail` is a menu with nothing to offer that led straight here, or NONE */
} note_kind;

typedef struct {
    note_kind kind;
    uint32_t point, detail;
    char *text; /* of a fault or a doubt, with its file and line */
} note;

typedef struct {
    enum { DECIDES_NOTHING, DECIDES_OPTION, DECIDES_TIMEOUT, DECIDES_ANSWER } kind;
    uint32_t number, shown; /* the option, from 0, among how many */
    float seconds;
    const char *answer; /* lasts as long as the machine */
} decision;

typedef enum {
    MOVE_GOES_ON, /* to a state */
    MOVE_ENDS,    /* the story */
    MOVE_FAULTS,
    MOVE_RESTS,  /* a thread that is apart waits for ever */
    MOVE_IS_LOST /* the machine cannot follow it */
} move_end;

typedef enum { THREAD_MAIN, THREAD_AWAITED, THREAD_BESIDE, THREAD_APART } thread_kind;

typedef struct {
    thread_kind kind;
    float menu_seconds; /* of its next options */
    cq_yarn_thread place;
} machine_thread;

/* Values to try for a question or a function. */
typedef struct {
    struct machine *owner;
    uint32_t function;
    cq_yarn_value *values;
    size_t count, capacity;
} sample_list;

typedef struct machine {
    model *script;
    cq_yarn_story *story;
    uint32_t *words, *first_words;        /* the story's, and then the objects and jobs */
    machine_thread threads[MOST_THREADS]; /* each waits for the next */
    uint32_t thread_count;

    /* The move under way, or the last. */
    numbers trace;
    decision decided;
    bool is_open;             /* it tried only some of the ways on */
    uint32_t at;              /* the point being played */
    numbers ways, way_counts; /* at each branch */
    size_t branches;

    /* With `dice`, chance is no branch: it draws as a stage with that seed does. */
    cq_stage *dice;
    double *draws;
    size_t drawn, draw_count, draw_capacity;

    name_table note_keys;
    note *notes;
    size_t note_capacity;
    uint8_t *tested;                /* by point: 1 if its condition has failed, 2 if it has held */
    sample_list *answers, *results; /* by variable; by function */

    /* state.c */
    uint64_t *live;
    uint32_t *view_bases;
    unsigned char *key;
    size_t key_size;
    numbers loaded; /* the slots that the last state to be loaded has changed from the start */
} machine;

/* ---- machine.c ---- */

void machine_open(machine *self, model *script);
void machine_release(machine *self);
void machine_start(machine *self, uint32_t node);

/* After a move from some state, put that state back and move again, until `next_way` is false. */
move_end machine_move(machine *self);
void machine_first_way(machine *self);
bool machine_next_way(machine *self);

/* A mark is a point, or else a note; NULL for a point. A node's end marks its being entered. */
static inline const note *note_of(const machine *self, uint32_t mark)
{
    return mark < self->script->point_count ? NULL : &self->notes[mark - self->script->point_count];
}

static inline uint32_t mark_count(const machine *self)
{
    return self->script->point_count + self->note_keys.count;
}

static inline uint32_t *slot_word(const machine *self, uint32_t which)
{
    return &self->words[self->script->slots[which].word];
}

static inline uint32_t place_point(const machine *self, cq_yarn_place place)
{
    return self->script->node_starts[place.node] + place.statement;
}

static inline uint32_t thread_point(const machine *self, const machine_thread *thread)
{
    return place_point(self, thread->place.places[thread->place.count - 1]);
}

/* For the machine's other files. Notes of one kind, point and detail are one. */
uint32_t machine_branch(machine *self, uint32_t count);
void machine_note(machine *self, note_kind kind, uint32_t detail);
__attribute__((format(printf, 4, 5))) void machine_say(machine *self, note_kind kind,
                                                       uint32_t detail, const char *format, ...);

/* ---- state.c ---- */

/* Writes `key`: the threads' places, and the slots that matter there, which it leaves in `live`. */
void machine_save(machine *self);
void machine_load(machine *self, const char *key, size_t size);

/* ---- samples.c ---- */

void machine_take_chance(machine *self, cq_yarn_host *host);
void machine_take_functions(machine *self);
void machine_set_seed(machine *self, cq_stage *dice, uint64_t seed); /* NULL to branch again */
void machine_ask(machine *self, const command_effect *effect);
void machine_release_samples(machine *self);

/* ---- perform.c ---- */

typedef enum { PERFORMED, PERFORM_BLOCKS, PERFORM_FAULTS, PERFORM_IS_LOST } performance;

performance machine_perform(machine *self, const cq_yarn_event *command);
void machine_note_pose(machine *self, uint32_t slot_number);

/* The top thread has ended; or, if `is_blocked`, it is beside the story and never will. */
void machine_end_thread(machine *self, bool is_blocked);

#endif
