/* What every stage task is made of: one row of the inspector over parts built with the engine.
 * A task's own state is a struct that starts with a cq_stage_task. */
#ifndef CUELINE_STAGE_TASK_H
#define CUELINE_STAGE_TASK_H

#include "stage.h"

typedef struct cq_stage_task cq_stage_task;
struct cq_task_state;

typedef struct {
    cq_kind kind;          /* CQ_STAGE_KIND(name) */
    bool animates;         /* the picture changes as time passes */
    bool keeps_placements; /* its start and stop leave other objects' cached placements valid */
    bool owns_object;      /* it finishes, and is not cancelled, when its object is destroyed */
    enum { CQ_NO_SCENERY, CQ_AN_EFFECT, CQ_A_CAMERA_MOVE } scenery; /* for cq_clear_stage */

    /* Each is optional. `start` returns false to cancel the task; `stop` follows it even so. */
    bool (*start)(cq_stage_task *task);
    void (*stop)(cq_stage_task *task, cq_ending ending);
    void (*release)(cq_stage_task *task);
    void (*describe)(const cq_stage_task *task, cq_description *description);
    void (*save)(const cq_stage_task *task, struct cq_task_state *state); /* see resume.h */
} cq_stage_task_type;

struct cq_stage_task {
    const cq_stage_task_type *type;
    cq_source source;
    cq_object object;   /* what it acts on, if anything; it ends when that does */
    cq_link link;       /* among the running tasks of that object */
    cq_link stage_link; /* among those of the stage */
    bool running;
    cq_stage *stage; /* known once it has started */
    cq_id id;
    float clock;
    double clock_seconds; /* how long `clock` takes, if it is the task's progress; or else 0 */
    char text[120];

    /* For saves: */
    uint64_t signature; /* of its arguments; 0 if it has nothing to save */
    uint64_t serial;    /* the stage's tasks are numbered as they start */
    float *target;      /* what its tween moves, if anything */
    float from[2], to[2];
    const struct cq_task_state *resumed;  /* what it goes on from; or NULL */
    const struct cq_task_state *replaced; /* or else the saved task that had other arguments */
    bool overruled;                       /* it resumed, and had lost its target */
};

void cq_stage_task_start(cq_queue *queue, void *state);
void cq_stage_task_stop(cq_queue *queue, void *state, cq_ending ending);
void cq_stage_task_free(void *state);
void cq_stage_task_describe(const cq_queue *queue, void *state, cq_description *description);

#define CQ_STAGE_KIND(title)                                                                       \
    {                                                                                              \
        .name = (title), .start = cq_stage_task_start, .stop = cq_stage_task_stop,                 \
        .destroy = cq_stage_task_free, .describe = cq_stage_task_describe                          \
    }

/* Zeroed state of `size` bytes; NULL if memory ran out. */
void *cq_stage_task_new(const cq_stage_task_type *type, size_t size, cq_source source,
                        cq_object object);

/* Sets the inspector's text, after the name of the object if there is one. */
CQ_PRINTF(2) void cq_stage_task_title(cq_stage_task *task, const char *format, ...);

/* The engine's task, which lasts as long as `parts` do; with NULL it finishes as it starts. Its row
 * shows the time or pass of the outermost part, so put a loop in a seq to hide its passes. */
cq_task *cq_stage_task_wrap(cq_stage_task *task, cq_task *parts);

/* Adds it to a chain of tasks in the order in which they first started, which a restore keeps. */
void cq_stage_task_enlist(cq_stage_task *task, cq_chain *chain, cq_link *link);

/* A part that takes the clock from 0 to 1 in that time. */
cq_task *cq_stage_task_clock(cq_stage_task *task, double seconds);

/* A part that waits, at no cost, for the task to be ended. */
cq_task *cq_part_until_ended(void);

/* Frees the state, which may be NULL, and returns the task that says memory ran out. */
cq_task *cq_stage_task_out_of_memory(cq_stage_task *task);

/* The task that refuses a bad argument: "move: <cause>". */
cq_task *cq_stage_task_refuse(const cq_stage_task_type *type, cq_source source, const char *cause);

/* A scene's tween options, with only the members that apply to a position or a colour. */
cq_tween_options cq_read_easing(const cq_tween_options *given);

/* Why an argument is bad, or NULL. */
const char *cq_bad_object(cq_object object);
const char *cq_bad_seconds(double seconds);
const char *cq_bad_position(double x, double y);
const char *cq_bad_ease(cq_ease ease);

static inline bool cq_is_color(cq_color color)
{
    return color == CQ_DEFAULT_COLOR || color == CQ_INDEXED(color) || CQ_IS_RGB(color);
}

/* Likewise. `what` is a string literal that names the option. */
#define CQ_BAD_COLOR(color, what)                                                                  \
    (cq_is_color(color) ? NULL                                                                     \
                        : what                                                                     \
         " is no colour: write CQ_HEX(0xFF8800), CQ_INDEXED(208) or a name such as CQ_RED")

/* Likewise for a speed, a rate or a size. */
#define CQ_BAD_AMOUNT(value, what)                                                                 \
    ((value) > 1e9  ? what " is too large: the most is 1,000,000,000"                              \
     : (value) >= 0 ? NULL                                                                         \
                    : what " is negative or NaN")

/* The first that is not NULL. */
#define CQ_FIRST_CAUSE(...)                                                                        \
    cq_first_cause((const char *const[]){__VA_ARGS__},                                             \
                   sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
const char *cq_first_cause(const char *const *causes, size_t count);

/* The engine's builders, for parts. */
#define CQ_PART_SEQ(...) cq_seq_at(CQ_PART, CQ_LIST(__VA_ARGS__))
#define CQ_PART_PAR(...) cq_par_at(CQ_PART, CQ_LIST(__VA_ARGS__))
#define CQ_PART_RACE(...) cq_race_at(CQ_PART, CQ_LIST(__VA_ARGS__))
#define CQ_PART_CALL(action, data) cq_call_at(CQ_PART, NULL, action, data)
#define CQ_PART_LAZY(builder, data) cq_lazy_at(CQ_PART, NULL, builder, data)

#endif
