/* The builders of every kind of tween, and what they refuse. */
#include <float.h>
#include <limits.h>
#include <math.h>

#include "../tweens.h"

enum { MOST_VALUES = 1000000 };

/* A size of 0, as C++'s {} leaves it, stands for the options of the first release. */
static inline const cq_tween_options *whole_options(const cq_tween_options *given,
                                                    cq_tween_options *copy)
{
    if (given && given->size >= sizeof *given)
        return given;
    *copy = (cq_tween_options){0};
    if (given)
        memcpy(copy, given, given->size ? given->size : offsetof(cq_tween_options, angle));
    return copy;
}

static inline const char *tween_error(const void *target, const char *destination_error,
                                      double seconds, const cq_tween_options *options)
{
    if (!target)
        return "the value's address is null";
    if (destination_error)
        return destination_error;
    if ((unsigned)options->ease >= CQ_OWN_CURVE)
        return "there is no such easing";
    if (!(options->angle >= 0 && options->angle <= DBL_MAX))
        return ".angle is negative, infinite or NaN";
    return cq_duration_error(seconds);
}

static inline const char *float_error(double to)
{
    return fabs(to) <= FLT_MAX ? NULL : "the destination is NaN or too large for a float";
}

static inline uint8_t detail_for(const cq_tween_options *options)
{
    return (uint8_t)((options->curve ? CQ_OWN_CURVE : options->ease) |
                     (options->relative ? CQ_RELATIVE : 0));
}

/* What a builder of a wide tween asks for. */
typedef struct {
    const char *builder;
    const char *error; /* in the builder's own arguments */
    void *target;
    cq_format format;
    size_t count;
    const double *to; /* if it is NULL, `to_floats`; if both are, `chased` */
    const float *to_floats;
    const float *chased;
    cq_setter *setter;
    void *data;
    double from;
} wide_request;

static CQ_HOT cq_task *wide_new(cq_source source, const wide_request *request, double seconds,
                                const cq_tween_options *given)
{
    cq_tween_options copy;
    const cq_tween_options *options = whole_options(given, &copy);
    const char *error = tween_error(request->target, request->error, seconds, options);
    if (!error && request->format == CQ_BYTE && options->angle > 0)
        error = "a colour cannot have an .angle";
    if (!error && request->chased && options->relative)
        error = "a chase cannot be .relative";
    if (error)
        return cq_refused(source, request->builder, error);

    bool has_extra = options->curve || options->angle > 0 || request->chased || request->setter;
    size_t size = sizeof(cq_wide_tween) + request->count * sizeof(double);
    cq_wide_tween *wide =
        cq_task_allocate(&cq_wide_tween_type, size + has_extra * sizeof(cq_tween_extra), source);
    if (!wide)
        return cq_out_of_memory();
    wide->tween.task.detail = detail_for(options);
    wide->tween.target = request->target;
    wide->tween.duration = cq_units(seconds);
    wide->count = (uint32_t)request->count;
    wide->format = request->format == CQ_WIDE_FLOAT && !has_extra ? CQ_PAIR : request->format;
    for (size_t i = 0; i < request->count; i++)
        wide->to[i] = request->to ? request->to[i] : request->to_floats ? request->to_floats[i] : 0;
    wide->extra = has_extra ? (cq_tween_extra *)(wide->to + request->count) : NULL;
    if (has_extra)
        *wide->extra = (cq_tween_extra){.own = {options->curve, options->curve_data},
                                        .angle = options->relative ? 0 : options->angle,
                                        .chased = request->chased,
                                        .setter = request->setter,
                                        .data = request->data,
                                        .from = request->from};
    return &wide->tween.task;
}

static CQ_HOT cq_task *narrow_new(cq_source source, float *target, bool is_pair, double x, double y,
                                  double seconds, const cq_tween_options *options, size_t own_size)
{
    const float to[2] = {(float)x, (float)y};
    cq_time duration = cq_units(seconds);
    unsigned detail = detail_for(options) | (is_pair ? CQ_TWO_FLOATS : 0);
    cq_narrow_tween *narrow =
        cq_task_allocate(&cq_narrow_tween_type, sizeof *narrow + own_size, source);
    if (!narrow)
        return cq_out_of_memory();
    narrow->tween.task.detail = (uint8_t)detail;
    narrow->tween.target = target;
    narrow->tween.duration = duration;
    memcpy(narrow->to, to, sizeof to);
    if (own_size)
        *narrow->own = (cq_own_curve){options->curve, options->curve_data};
    return &narrow->tween.task;
}

static CQ_COLD cq_task *any_floats_new(cq_source source, float *target, bool is_pair, double x,
                                       double y, double seconds, const cq_tween_options *given)
{
    cq_tween_options copy;
    const cq_tween_options *options = whole_options(given, &copy);
    const char *error =
        tween_error(target, float_error(x) ? float_error(x) : float_error(y), seconds, options);
    if (error)
        return cq_refused(source, is_pair ? "cq_tween_xy" : "cq_tween", error);
    if (options->angle > 0)
        return cq_tween_n_at(source, target, 1U + is_pair, (float[]){(float)x, (float)y}, seconds,
                             options);
    return narrow_new(source, target, is_pair, x, y, seconds, options,
                      options->curve ? sizeof(cq_own_curve) : 0);
}

/* Most tweens pass these checks, which are the quickest to make. */
static CQ_HOT cq_task *floats_new(cq_source source, float *target, bool is_pair, double x, double y,
                                  double seconds, const cq_tween_options *options)
{
    if (options && options->size >= sizeof *options && !options->curve && options->angle == 0 &&
        (unsigned)options->ease < CQ_OWN_CURVE && target && fabs(x) + fabs(y) <= FLT_MAX &&
        !cq_duration_error(seconds))
        return narrow_new(source, target, is_pair, x, y, seconds, options, 0);
    return any_floats_new(source, target, is_pair, x, y, seconds, options);
}

cq_task *cq_tween_at(cq_source source, float *value, double to, double seconds,
                     const cq_tween_options *options)
{
    return floats_new(source, value, false, to, 0, seconds, options);
}

cq_task *cq_tween_xy_at(cq_source source, float *xy, double x, double y, double seconds,
                        const cq_tween_options *options)
{
    return floats_new(source, xy, true, x, y, seconds, options);
}

cq_task *cq_tween_double_at(cq_source source, double *value, double to, double seconds,
                            const cq_tween_options *options)
{
    wide_request request = {
        .builder = "cq_tween", .target = value, .format = CQ_DOUBLE, .count = 1, .to = &to};
    if (!isfinite(to))
        request.error = "the destination is infinite or NaN";
    return wide_new(source, &request, seconds, options);
}

cq_task *cq_tween_int_at(cq_source source, int *value, double to, double seconds,
                         const cq_tween_options *options)
{
    wide_request request = {
        .builder = "cq_tween", .target = value, .format = CQ_INT, .count = 1, .to = &to};
    if (!(to >= INT_MIN && to <= INT_MAX))
        request.error = "the destination is NaN or too large for an int";
    return wide_new(source, &request, seconds, options);
}

static const char *vector_error(size_t count, const float *to)
{
    if (count < 1 || count > MOST_VALUES)
        return "the count is not from 1 to 1,000,000";
    return to ? NULL : "the destination's address is null";
}

cq_task *cq_tween_n_at(cq_source source, float *values, size_t count, const float *to,
                       double seconds, const cq_tween_options *options)
{
    wide_request request = {.builder = "cq_tween_n",
                            .error = vector_error(count, to),
                            .target = values,
                            .format = CQ_WIDE_FLOAT,
                            .count = count,
                            .to_floats = to};
    for (size_t i = 0; !request.error && i < count; i++)
        request.error = float_error(to[i]);
    return wide_new(source, &request, seconds, options);
}

cq_task *cq_chase_at(cq_source source, float *values, size_t count, const float *target,
                     double seconds, const cq_tween_options *options)
{
    wide_request request = {.builder = "cq_chase",
                            .error = vector_error(count, target),
                            .target = values,
                            .format = CQ_WIDE_FLOAT,
                            .count = count,
                            .chased = target};
    return wide_new(source, &request, seconds, options);
}

cq_task *cq_tween_rgba_at(cq_source source, uint8_t *rgba, uint32_t to, double seconds,
                          const cq_tween_options *options)
{
    const double channels[] = {to >> 24, to >> 16 & 0xFF, to >> 8 & 0xFF, to & 0xFF};
    wide_request request = {
        .builder = "cq_tween_rgba", .target = rgba, .format = CQ_BYTE, .count = 4, .to = channels};
    return wide_new(source, &request, seconds, options);
}

cq_task *cq_tween_call_at(cq_source source, cq_setter *setter, void *data, double from, double to,
                          double seconds, const cq_tween_options *options)
{
    if (!setter)
        return cq_refused(source, "cq_tween_call", "the setter is null");
    wide_request request = {.builder = "cq_tween_call",
                            .target = data,
                            .format = CQ_SETTER,
                            .count = 1,
                            .to = &to,
                            .setter = setter,
                            .data = data,
                            .from = from};
    /* Without data, the setter's own address stands for the target. It is only compared. */
    if (!data)
        request.target = (void *)(uintptr_t)setter; /* NOLINT(performance-no-int-to-ptr) */
    if (!isfinite(from) || !isfinite(to))
        request.error = "the start or the destination is infinite or NaN";
    return wide_new(source, &request, seconds, options);
}
