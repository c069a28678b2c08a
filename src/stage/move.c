/* Moving an object: in a time or at a speed, along a path, with frames that play meanwhile. */
#include "actor.h"
#include "values.h"

static const double usual_frame_seconds = 0.15;

typedef struct {
    cq_cue cue;
    double seconds, speed; /* one of them */
    cq_tween_options easing;
    cq_frames frames;
    size_t next_frame;
    size_t point_count;
    cq_point points[]; /* the last is the destination */
} journey;

static bool start(cq_cue *cue)
{
    journey *trip = (journey *)cue;
    cq_frames_make(&trip->frames, cue->stage, cue->source);
    trip->next_frame = 0;
    cq_actor *actor = cq_actor_of(cue->object);
    actor->mover = cue;
    if (trip->frames.names.count)
        actor->strider = cue;
    cue->stage->last_moved = cue->object;
    return true;
}

static void stop(cq_cue *cue, cq_ending ending)
{
    (void)ending;
    cq_actor *actor = cq_actor_of(cue->object);
    if (actor && actor->mover == cue)
        actor->mover = NULL;
    if (actor && actor->strider == cue) {
        actor->strider = NULL;
        actor->stride = NULL;
    }
}

static void release(cq_cue *cue)
{
    cq_frames_release(&((journey *)cue)->frames);
}

static const cq_cue_type move_type = {CQ_CUE_KIND("move"), .animates = true, .start = start,
                                      .stop = stop, .release = release};
static const cq_cue_type walk_type = {CQ_CUE_KIND("walk"), .animates = true, .start = start,
                                      .stop = stop, .release = release};

static void stride(cq_queue *queue, void *data)
{
    (void)queue;
    journey *trip = data;
    cq_actor *actor = cq_actor_of(trip->cue.object);
    const cq_list *pictures = &trip->frames.pictures;
    if (actor && actor->strider == &trip->cue)
        actor->stride = pictures->items[trip->next_frame++ % pictures->count];
}

/* ---- Paths ---- */

static cq_point point_at(const journey *trip, size_t index, cq_point from)
{
    cq_point point = trip->points[index];
    return trip->easing.relative ? (cq_point){from.x + point.x, from.y + point.y} : point;
}

static double leg_length(const journey *trip, size_t index, cq_point from)
{
    cq_point a = index ? point_at(trip, index - 1, from) : from;
    cq_point b = point_at(trip, index, from);
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* Once a later move has taken the object over, the remaining legs only pass their time. */
static bool is_in_charge(cq_queue *queue, void *data)
{
    (void)queue;
    const cq_cue *cue = data;
    const cq_actor *actor = cq_actor_of(cue->object);
    return actor && actor->mover == cue;
}

/* Legs last whole milliseconds, which the engine holds exactly, so that their sum is exact. */
static cq_task *plan(cq_queue *queue, void *data)
{
    (void)queue;
    journey *trip = data;
    cq_actor *actor = cq_actor_of(trip->cue.object);
    cq_point from = {cq_object_x(actor->self), cq_object_y(actor->self)};
    double length = 0;
    for (size_t i = 0; i < trip->point_count; i++)
        length += leg_length(trip, i, from);
    double seconds = trip->speed > 0 ? fmin(length / trip->speed, 1e9) : trip->seconds;

    cq_tween_options easing = trip->easing;
    easing.relative = false;
    cq_task *legs = CQ_PART_SEQ();
    double covered = 0;
    double elapsed = 0;
    for (size_t i = 0; i < trip->point_count; i++) {
        covered += leg_length(trip, i, from);
        double arrival = length > 0 ? floor(1000 * seconds * (covered / length)) / 1000 : 0;
        arrival = i + 1 < trip->point_count ? fmin(arrival, seconds) : seconds;
        cq_point to = point_at(trip, i, from);
        cq_task *leg = cq_tween_xy_at(CQ_PART, actor->xy, to.x, to.y, arrival - elapsed, &easing);
        cq_task *idle = cq_delay_at(CQ_PART, arrival - elapsed);
        legs = cq_append_at(CQ_PART, legs, cq_if_at(CQ_PART, NULL, is_in_charge, trip, leg, idle));
        elapsed = arrival;
    }
    return CQ_PART_PAR(cq_cue_clock(&trip->cue, seconds), legs);
}

/* ---- Builders ---- */

static size_t count_numbers(const double *via)
{
    size_t count = 0;
    while (via && via[count] != CQ_POINTS_END)
        count++;
    return count;
}

static const char *bad_options(const cq_move_options *options)
{
    size_t numbers = count_numbers(options->via);
    if (numbers % 2)
        return ".via needs a y for each x";
    for (size_t i = 0; i < numbers; i += 2)
        if (!cq_is_position(options->via[i], options->via[i + 1]))
            return cq_bad_position(options->via[i], options->via[i + 1]);
    if (options->frames && options->frame_files)
        return "it has both .frames and .frame_files";
    if (options->frame_seconds != 0 && !(options->frame_seconds >= 0.001))
        return ".frame_seconds is less than a millisecond";
    return CQ_FIRST_FAULT(cq_bad_seconds(options->frame_seconds), cq_bad_ease(options->ease));
}

static cq_task *motion(journey *trip)
{
    cq_actor *actor = cq_actor_of(trip->cue.object);
    if (!actor)
        return CQ_PART_SEQ(); /* it will be cancelled as it starts */
    if (trip->speed > 0 || trip->point_count > 1 || trip->frames.names.count)
        return CQ_PART_LAZY(plan, trip);
    return cq_tween_xy_at(CQ_PART, actor->xy, trip->points[0].x, trip->points[0].y, trip->seconds,
                          &trip->easing);
}

static cq_task *with_frames(journey *trip, double frame_seconds)
{
    if (!trip->frames.names.count)
        return motion(trip);
    cq_task *frame = CQ_PART_SEQ(CQ_PART_CALL(stride, trip), cq_delay_at(CQ_PART, frame_seconds));
    return CQ_PART_RACE(motion(trip), cq_forever_at(CQ_PART, frame));
}

static cq_task *build(const cq_cue_type *type, cq_source source, cq_object object, cq_point to,
                      double pace, const cq_move_options *given)
{
    cq_move_options options;
    cq_read_options(&options, sizeof options, given);
    bool walks = type == &walk_type;
    const char *bad_speed = pace > 0 && cq_is_amount(pace) ? NULL : "the speed is not above 0";
    const char *fault =
        CQ_FIRST_FAULT(cq_bad_object(object), cq_bad_position(to.x, to.y),
                       walks ? bad_speed : cq_bad_seconds(pace), bad_options(&options));
    if (fault)
        return cq_cue_refuse(type, source, fault);

    size_t stops = count_numbers(options.via) / 2;
    journey *trip = cq_cue_new(type, sizeof *trip + (stops + 1) * sizeof to, source, object);
    const char *const *frames = options.frames ? options.frames : options.frame_files;
    if (!trip || !cq_frames_init(&trip->frames, frames, !options.frames))
        return cq_cue_abandon((cq_cue *)trip);
    for (size_t i = 0; i < stops; i++)
        trip->points[i] = (cq_point){options.via[2 * i], options.via[2 * i + 1]};
    trip->points[stops] = to;
    trip->point_count = stops + 1;
    *(walks ? &trip->speed : &trip->seconds) = pace;
    trip->easing = (cq_tween_options){sizeof trip->easing, options.ease, options.relative,
                                      options.curve, options.curve_data};
    cq_cue_title(&trip->cue, "%s %g, %g %s %g %s", options.relative ? "by" : "to", to.x, to.y,
                 walks ? "at" : "in", pace, walks ? "a second" : "s");
    double frame_seconds = options.frame_seconds > 0 ? options.frame_seconds : usual_frame_seconds;
    return cq_cue_task(&trip->cue, with_frames(trip, frame_seconds));
}

cq_task *cq_move_at(cq_source source, cq_object object, double x, double y, double seconds,
                    const cq_move_options *options)
{
    return build(&move_type, source, object, (cq_point){x, y}, seconds, options);
}

cq_task *cq_walk_at(cq_source source, cq_object object, double x, double y, double cells_a_second,
                    const cq_move_options *options)
{
    return build(&walk_type, source, object, (cq_point){x, y}, cells_a_second, options);
}
