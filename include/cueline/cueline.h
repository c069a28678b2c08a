/* The engine: small tasks, composed into trees and run by a queue. See docs/engine.md. */
#ifndef CUELINE_CUELINE_H
#define CUELINE_CUELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define CQ_API __attribute__((visibility("default")))
#else
#define CQ_API
#endif

typedef struct cq_queue cq_queue;

/* Built, and not yet handed to a group or a queue. */
typedef struct cq_task cq_task;

/* A task in a queue. Safe to keep for ever; zero is none. */
typedef struct {
    uint64_t bits;
} cq_id;

typedef enum { CQ_FINISHED, CQ_SKIPPED, CQ_CANCELLED } cq_ending;

typedef void cq_action(cq_queue *queue, void *data);
typedef bool cq_test(cq_queue *queue, void *data);
typedef cq_task *cq_builder(cq_queue *queue, void *data);
typedef void cq_setter(void *data, double value);

/* ---- The queue ---- */

/* NULL only when memory has run out. */
CQ_API cq_queue *cq_queue_new(void);
CQ_API void cq_queue_free(cq_queue *queue);

/* Both take the tree, and return zero if they refuse it; cq_error then says why. */
CQ_API cq_id cq_add(cq_queue *queue, cq_task *task); /* runs after what is queued */
CQ_API cq_id cq_run(cq_queue *queue, cq_task *task); /* runs beside it */

CQ_API void cq_update(cq_queue *queue, double seconds);
CQ_API void cq_clear(cq_queue *queue);

/* Trees added or run, and not yet finished. */
CQ_API size_t cq_count(const cq_queue *queue);

/* In a callback: the exact instant of that event. */
CQ_API double cq_now(const cq_queue *queue);

/* How long a host may sleep: 0 while tweening or polling, INFINITY if only input is awaited. */
CQ_API double cq_next_due(const cq_queue *queue);

/* A value as of cq_now, even in mid-tween. In C, cq_value also takes a double or an int. */
CQ_API float cq_value(const cq_queue *queue, const float *value);
CQ_API double cq_value_double(const cq_queue *queue, const double *value);
CQ_API int cq_value_int(const cq_queue *queue, const int *value);
CQ_API uint32_t cq_value_rgba(const cq_queue *queue, const uint8_t *rgba);

/* The last error, or NULL. */
CQ_API const char *cq_error(const cq_queue *queue);
CQ_API void cq_clear_error(cq_queue *queue);

/* The host's own pointer, which callbacks can reach from the queue. */
CQ_API void cq_set_owner(cq_queue *queue, void *owner);
CQ_API void *cq_owner(const cq_queue *queue);

/* A library's pointer, kept under `tag`: the address of any object of that library's own.
 * Setting returns false if memory ran out. A tag that was never set gives NULL. */
CQ_API bool cq_set_extension(cq_queue *queue, const void *tag, void *pointer);
CQ_API void *cq_extension(const cq_queue *queue, const void *tag);

/* ---- Input ---- */

/* A key is a Unicode code point or one of these. */
enum {
    CQ_ANY_KEY = -1,
    CQ_KEY_BACKSPACE = 8,
    CQ_KEY_TAB = 9,
    CQ_KEY_ENTER = 10,
    CQ_KEY_ESCAPE = 27,
    CQ_KEY_SPACE = 32,
    CQ_KEY_UP = 0x110000,
    CQ_KEY_DOWN,
    CQ_KEY_LEFT,
    CQ_KEY_RIGHT,
    CQ_KEY_HOME,
    CQ_KEY_END,
    CQ_KEY_PAGE_UP,
    CQ_KEY_PAGE_DOWN,
    CQ_KEY_INSERT,
    CQ_KEY_DELETE,
    CQ_KEY_F1 /* F2 to F12 follow it */
};

CQ_API void cq_press(cq_queue *queue, int key);
CQ_API void cq_signal(cq_queue *queue, const char *name);

/* The press being delivered, or else the last one delivered; 0 before any. */
CQ_API int cq_last_key(const cq_queue *queue);

/* ---- Tasks in a queue ---- */

/* Of several with that name: a running one, or else a waiting one, or else one that is over. */
CQ_API cq_id cq_find(cq_queue *queue, const char *name);

/* The task whose callback is running; zero outside callbacks. */
CQ_API cq_id cq_current(cq_queue *queue);

/* Whether the running callback is being played by a skip. */
CQ_API bool cq_skipping(const cq_queue *queue);

CQ_API bool cq_started(const cq_queue *queue, cq_id id);
CQ_API bool cq_finished(const cq_queue *queue, cq_id id);

CQ_API void cq_cancel(cq_queue *queue, cq_id id);
CQ_API void cq_skip(cq_queue *queue, cq_id id);

/* As cq_cancel, but a running task ends as finished: for work that something else completes. */
CQ_API void cq_finish(cq_queue *queue, cq_id id);

/* These three act on a whole subtree. Nested speeds multiply. */
CQ_API void cq_pause(cq_queue *queue, cq_id id);
CQ_API void cq_resume(cq_queue *queue, cq_id id);
CQ_API void cq_speed(cq_queue *queue, cq_id id, double factor);

/* Call it before freeing memory. It cancels for good, started or not, the tasks that are bound to
 * an address there and the tweens that write or chase one, and ends watches of it. */
CQ_API void cq_forget(cq_queue *queue, const void *memory, size_t size);

/* ---- Easing ---- */

/* clang-format off */
typedef enum {
    CQ_LINEAR,
    CQ_IN_SINE,    CQ_OUT_SINE,    CQ_IN_OUT_SINE,
    CQ_IN_QUAD,    CQ_OUT_QUAD,    CQ_IN_OUT_QUAD,
    CQ_IN_CUBIC,   CQ_OUT_CUBIC,   CQ_IN_OUT_CUBIC,
    CQ_IN_QUART,   CQ_OUT_QUART,   CQ_IN_OUT_QUART,
    CQ_IN_QUINT,   CQ_OUT_QUINT,   CQ_IN_OUT_QUINT,
    CQ_IN_EXPO,    CQ_OUT_EXPO,    CQ_IN_OUT_EXPO,
    CQ_IN_CIRC,    CQ_OUT_CIRC,    CQ_IN_OUT_CIRC,
    CQ_IN_BACK,    CQ_OUT_BACK,    CQ_IN_OUT_BACK,
    CQ_IN_ELASTIC, CQ_OUT_ELASTIC, CQ_IN_OUT_ELASTIC,
    CQ_IN_BOUNCE,  CQ_OUT_BOUNCE,  CQ_IN_OUT_BOUNCE
} cq_ease;
/* clang-format on */

/* An easing of your own, from progress in [0, 1]. It must not touch the queue. */
typedef double cq_curve(double progress, void *data);

CQ_API double cq_eased(cq_ease ease, double progress);

typedef struct {
    size_t size; /* sizeof this struct; the macros set it. With 0, .angle is not read */
    cq_ease ease;
    bool relative;   /* the destination is an offset from the start value */
    cq_curve *curve; /* used in place of .ease */
    void *curve_data;
    double angle; /* the length of a full turn: the value goes the shorter way, unless .relative */
} cq_tween_options;

/* ---- Kinds of your own ---- */

/* What the inspector shows of a task. A describe hook gets it filled in, and changes any part. */
typedef struct {
    char text[160];     /* what the task does: "to 52, 9 in 1.5 s" */
    char waits_for[96]; /* while it runs: "key enter" */
    double progress;    /* 0 to 1; negative if unknown */
} cq_description;

/* Every member is optional. Without `step`, a custom task runs until something ends it. */
typedef struct {
    const char *name;
    void (*start)(cq_queue *queue, void *state);
    bool (*step)(cq_queue *queue, void *state, double elapsed);
    void (*stop)(cq_queue *queue, void *state, cq_ending ending);
    void (*destroy)(void *state);
    void (*describe)(const cq_queue *queue, void *state, cq_description *description);
} cq_kind;

/* ---- Builders, as plain functions ---- */

/* Where a task was written. `file`, like a builder's `label`, is borrowed and may be NULL. */
typedef struct {
    const char *file;
    int line;
} cq_source;

/* CQ_PART marks a task as the inner workings of the one above it: inspection leaves it out,
 * and its errors are reported at that task's line. */
#ifdef __cplusplus
#define CQ_HERE (cq_source{__FILE__, __LINE__})
#define CQ_PART (cq_source{NULL, -1})
#else
#define CQ_HERE ((cq_source){__FILE__, __LINE__})
#define CQ_PART ((cq_source){NULL, -1})
#endif

CQ_API cq_task *cq_delay_at(cq_source source, double seconds);
CQ_API cq_task *cq_call_at(cq_source source, const char *label, cq_action *action, void *data);
CQ_API cq_task *cq_until_at(cq_source source, const char *label, cq_test *test, void *data);
CQ_API cq_task *cq_key_at(cq_source source, int key);
CQ_API cq_task *cq_wait_at(cq_source source, const char *name);

/* `options` may be NULL. */
CQ_API cq_task *cq_tween_at(cq_source source, float *value, double to, double seconds,
                            const cq_tween_options *options);
CQ_API cq_task *cq_tween_double_at(cq_source source, double *value, double to, double seconds,
                                   const cq_tween_options *options);
CQ_API cq_task *cq_tween_int_at(cq_source source, int *value, double to, double seconds,
                                const cq_tween_options *options);
CQ_API cq_task *cq_tween_xy_at(cq_source source, float *xy, double x, double y, double seconds,
                               const cq_tween_options *options);

/* `to` is copied. cq_chase reads `target` as it runs, and lands where that is by then. */
CQ_API cq_task *cq_tween_n_at(cq_source source, float *values, size_t count, const float *to,
                              double seconds, const cq_tween_options *options);
CQ_API cq_task *cq_chase_at(cq_source source, float *values, size_t count, const float *target,
                            double seconds, const cq_tween_options *options);

/* `to` is 0xRRGGBBAA. */
CQ_API cq_task *cq_tween_rgba_at(cq_source source, uint8_t *rgba, uint32_t to, double seconds,
                                 const cq_tween_options *options);

/* `data` counts as the target's address, for takeover and for cq_forget. */
CQ_API cq_task *cq_tween_call_at(cq_source source, cq_setter *setter, void *data, double from,
                                 double to, double seconds, const cq_tween_options *options);

CQ_API cq_task *cq_if_at(cq_source source, const char *label, cq_test *test, void *data,
                         cq_task *then, cq_task *otherwise);

/* `tasks` ends with CQ_END, or is NULL for an empty group. */
CQ_API cq_task *cq_seq_at(cq_source source, cq_task *const *tasks);
CQ_API cq_task *cq_par_at(cq_source source, cq_task *const *tasks);
CQ_API cq_task *cq_race_at(cq_source source, cq_task *const *tasks);
CQ_API cq_task *cq_append_at(cq_source source, cq_task *group, cq_task *task);

/* Not NULL, since a NULL child is left out. */
CQ_API cq_task *cq_list_end(void);
#define CQ_END cq_list_end()

CQ_API cq_task *cq_repeat_at(cq_source source, double passes, cq_task *task);
CQ_API cq_task *cq_while_at(cq_source source, const char *label, cq_test *test, void *data,
                            cq_task *task);
CQ_API cq_task *cq_forever_at(cq_source source, cq_task *task);
CQ_API cq_task *cq_lazy_at(cq_source source, const char *label, cq_builder *builder, void *data);

/* These three return the task: named; ended by a cq_forget that covers `entity`; set to start at
 * its descendant of that name, or for NULL at its own start. */
CQ_API cq_task *cq_named_at(cq_source source, const char *name, cq_task *task);
CQ_API cq_task *cq_bind_at(cq_source source, const void *entity, cq_task *task);
CQ_API cq_task *cq_from_at(cq_source source, const char *name, cq_task *task);

CQ_API cq_task *cq_custom_at(cq_source source, const cq_kind *kind, void *state);
CQ_API cq_task *cq_wrap_at(cq_source source, const cq_kind *kind, void *state, cq_task *task);

/* For builders of your own: a task that makes the queue refuse its tree, with this cause.
 * A NULL cause means that memory ran out. */
CQ_API cq_task *cq_invalid_at(cq_source source, const char *cause);

/* Frees a tree that was never queued. */
CQ_API void cq_task_free(cq_task *task);

#ifdef __cplusplus
}
#endif

/* ---- Builders, as macros that note their file and line ---- */

#ifndef __cplusplus

/* The name `one` if the arguments after it are one or none, and otherwise `many`. If CQ_PAIR_ comes
 * second, it expands to two arguments, which pushes `many` into third place. */
#define CQ_BY_COUNT_(one, many, ...)                                                               \
    CQ_APPLY_(CQ_SECOND_, CQ_SECOND_(__VA_ARGS__, CQ_PAIR_(one), ~), many, ~)
#define CQ_PAIR_(second) ~, second
#define CQ_APPLY_(macro, ...) macro(__VA_ARGS__)
#define CQ_UNWRAP_(...) __VA_ARGS__
#define CQ_SECOND_(first, second, ...) second

/* A list that ends with a marker: counting with sizeof would expand each argument twice. An empty
 * list comes out as one NULL, which groups leave out. */
#define CQ_LIST(...) CQ_BY_COUNT_(CQ_LIST_OF_ONE_, CQ_LIST_OF_MANY_, __VA_ARGS__)(__VA_ARGS__)
#define CQ_LIST_OF_ONE_(task) (&((cq_task *const[3]){[2] = CQ_END, [0] = NULL, task})[1])
#define CQ_LIST_OF_MANY_(...) ((cq_task *const[]){__VA_ARGS__, CQ_END})

#define CQ_OPTIONS(type, ...) (&(const type){.size = sizeof(type), __VA_ARGS__})

/* Two arguments: a builder's last, and then any options after it as a struct of that type. ISO C
 * needs a macro's `...` to get an argument, so a builder's macro passes both to this. */
#define CQ_THEN_OPTIONS_(type, ...)                                                                \
    CQ_BY_COUNT_(CQ_NO_OPTIONS_, CQ_SOME_OPTIONS_, __VA_ARGS__)(type, __VA_ARGS__)
#define CQ_NO_OPTIONS_(type, last) last, CQ_OPTIONS(type, )
#define CQ_SOME_OPTIONS_(type, last, ...) last, CQ_OPTIONS(type, __VA_ARGS__)

/* The pointer. One to any other type is a compile error, since a tween would corrupt memory. */
/* clang-format off */
#define CQ_FLOATS_(values) _Generic((values), float *: values, void *: values)
#define CQ_BYTES_(rgba) _Generic((rgba), uint8_t *: rgba, void *: rgba)
#define CQ_TWEEN_FOR_(value)                                                                       \
    _Generic((value), float *: cq_tween_at, void *: cq_tween_at, double *: cq_tween_double_at,     \
             int *: cq_tween_int_at)
#define cq_value(queue, value)                                                                     \
    _Generic((value), double *: cq_value_double, const double *: cq_value_double,                  \
             int *: cq_value_int, const int *: cq_value_int, default: cq_value)(queue, value)
/* clang-format on */

/* cq_tween_n passes these as an initialiser, so that `to` may be written (float[]){1, 2, 3}: a
 * macro would split that at its commas. Its `0 ? 0 :` makes an option in place of `seconds` a
 * syntax error. */
struct cq_vector_arguments_ {
    const float *to;
    double seconds;
    cq_ease ease;
    bool relative;
    cq_curve *curve;
    void *curve_data;
    double angle;
};

static inline cq_task *cq_tween_vector_(cq_source source, float *values, size_t count,
                                        struct cq_vector_arguments_ given)
{
    cq_tween_options options = {sizeof options, given.ease,       given.relative,
                                given.curve,    given.curve_data, given.angle};
    return cq_tween_n_at(source, values, count, given.to, given.seconds, &options);
}

#define cq_delay(...) cq_delay_at(CQ_HERE, __VA_ARGS__)
#define cq_call(action, ...) cq_call_at(CQ_HERE, #action, action, __VA_ARGS__)
#define cq_until(test, ...) cq_until_at(CQ_HERE, #test, test, __VA_ARGS__)
#define cq_key(...) cq_key_at(CQ_HERE, __VA_ARGS__)
#define cq_wait(...) cq_wait_at(CQ_HERE, __VA_ARGS__)
#define cq_tween(value, to, ...)                                                                   \
    CQ_TWEEN_FOR_(value)(CQ_HERE, value, to, CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_tween_xy(xy, x, y, ...)                                                                 \
    cq_tween_xy_at(CQ_HERE, CQ_FLOATS_(xy), x, y, CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_tween_n(values, count, destination, ...)                                                \
    cq_tween_vector_(CQ_HERE, CQ_FLOATS_(values), count,                                           \
                     (struct cq_vector_arguments_){.to = destination, 0 ? 0 : __VA_ARGS__})
#define cq_tween_rgba(rgba, to, ...)                                                               \
    cq_tween_rgba_at(CQ_HERE, CQ_BYTES_(rgba), to, CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_tween_call(setter, data, from, to, ...)                                                 \
    cq_tween_call_at(CQ_HERE, setter, data, from, to,                                              \
                     CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_chase(values, count, target, ...)                                                       \
    cq_chase_at(CQ_HERE, CQ_FLOATS_(values), count, target,                                        \
                CQ_THEN_OPTIONS_(cq_tween_options, __VA_ARGS__))
#define cq_if(test, ...) cq_if_at(CQ_HERE, #test, test, __VA_ARGS__, NULL)
#define cq_if_else(test, ...) cq_if_at(CQ_HERE, #test, test, __VA_ARGS__)
#define cq_seq(...) cq_seq_at(CQ_HERE, CQ_LIST(__VA_ARGS__))
#define cq_par(...) cq_par_at(CQ_HERE, CQ_LIST(__VA_ARGS__))
#define cq_race(...) cq_race_at(CQ_HERE, CQ_LIST(__VA_ARGS__))
#define cq_append(...) cq_append_at(CQ_HERE, __VA_ARGS__)
#define cq_repeat(...) cq_repeat_at(CQ_HERE, __VA_ARGS__)
#define cq_while(test, ...) cq_while_at(CQ_HERE, #test, test, __VA_ARGS__)
#define cq_forever(...) cq_forever_at(CQ_HERE, __VA_ARGS__)
#define cq_lazy(builder, ...) cq_lazy_at(CQ_HERE, #builder, builder, __VA_ARGS__)
#define cq_named(...) cq_named_at(CQ_HERE, __VA_ARGS__)
#define cq_bind(...) cq_bind_at(CQ_HERE, __VA_ARGS__)
#define cq_from(...) cq_from_at(CQ_HERE, __VA_ARGS__)
#define cq_custom(...) cq_custom_at(CQ_HERE, __VA_ARGS__)
#define cq_wrap(...) cq_wrap_at(CQ_HERE, __VA_ARGS__)

#endif
#endif
