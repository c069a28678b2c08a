/* Particles. Each is a function of the seed, its number and the time, so none is ever stepped. */
#include "layer_task.h"
#include "resume.h"
#include "rich_text.h"
#include "values.h"

enum { MOST_ALIVE = 100000 };

typedef struct {
    const char *name;
    bool is_weather; /* fills its area and wraps round in it; its rate is for 1,000 cells */
    double sway;     /* cells from side to side */
    double fading;   /* the share of its life over which it fades */
    cq_emit_options defaults;
} preset;

/* clang-format off */
static const preset presets[] = {
    [CQ_RAIN] = {"rain", true, 0, 0,
        {.rate = 90, .lifetime = 0.5, .dx = -11, .dy = 26, .glyphs = "//,.",
         .color = CQ_HEX(0x8FB0D8), .color_to = CQ_HEX(0x3C5078)}},
    [CQ_SNOW] = {"snow", true, 1.2, 0.2,
        {.rate = 10, .lifetime = 5, .dx = 0.8, .dy = 2.8, .glyphs = "*•··.",
         .color = CQ_HEX(0xFFFFFF), .color_to = CQ_HEX(0x7888A8)}},
    [CQ_FIRE] = {"fire", false, 0.4, 0.2,
        {.columns = 5, .rate = 70, .lifetime = 0.7, .dy = -4.5, .spread = 1, .glyphs = "█▓▓▒▒░^'",
         .color = CQ_HEX(0xFFE070), .color_to = CQ_HEX(0xD02800)}},
    [CQ_SPARKS] = {"sparks", false, 0, 0.3,
        {.rate = 40, .lifetime = 1.3, .dy = -2, .spread = 9, .gravity = 6, .glyphs = "**+·.",
         .color = CQ_HEX(0xFFF4B8), .color_to = CQ_HEX(0xFF6020)}},
    [CQ_SMOKE] = {"smoke", false, 0.7, 0.7,
        {.rate = 5, .lifetime = 3, .dx = 1, .dy = -1.6, .spread = 0.3, .glyphs = "▒░░·",
         .color = CQ_HEX(0xA0A0A8), .color_to = CQ_HEX(0x606070)}},
};
/* clang-format on */

typedef struct {
    cq_layer_task layer_task;
    const preset *kind;
    cq_emit_options options; /* with the preset's values, and without its strings */
    cq_rich_text glyphs;
    bool has_own_rate;
    uint64_t seed;
} emitter;

/* ---- Drawing ---- */

/* An emitter as it is in one frame. */
typedef struct {
    const emitter *source;
    cq_grid *grid;
    double x, y, columns, rows; /* where particles are born, on the stage */
    cq_point drift;             /* of weather that fills the stage, as the camera moves */
} emitter_view;

enum { BIRTH, ACROSS, DOWN, ANGLE, FORCE, VARIATION, PHASE };

static double wrapped(double position, double size)
{
    return size > 0 ? position - floor(position / size) * size : 0;
}

static cq_point distance_flown(const emitter *source, uint64_t seed, double age, double pace)
{
    const cq_emit_options *options = &source->options;
    cq_point by = {options->dx * pace * age,
                   options->dy * pace * age + options->gravity * age * age / 2};
    if (options->spread > 0) {
        double angle = 6.283185307179586 * cq_random_unit(seed, ANGLE);
        double reach = options->spread * sqrt(cq_random_unit(seed, FORCE)) * age;
        by.x += reach * cos(angle);
        by.y += reach * sin(angle) / 2; /* cells are twice as tall as they are wide */
    }
    if (source->kind->sway > 0)
        by.x +=
            source->kind->sway * fmin(age, 1) * sin(1.7 * age + 7 * cq_random_unit(seed, PHASE));
    return by;
}

static void draw_particle(const emitter_view *view, uint64_t seed, double age)
{
    const emitter *source = view->source;
    const cq_emit_options *options = &source->options;
    bool is_weather = source->kind->is_weather;
    double variation =
        cq_random_unit(seed, VARIATION); /* how far away weather is; how early others die */
    double spent = age / (options->lifetime * (is_weather ? 1 : 1 - variation / 2));
    if (spent < 0 || spent >= 1)
        return;

    double pace = is_weather ? 1 - variation / 2 : 1;
    cq_point at = distance_flown(source, seed, age, pace);
    at.x += view->columns * cq_random_unit(seed, ACROSS);
    at.y += view->rows * cq_random_unit(seed, DOWN);
    if (is_weather)
        at = (cq_point){wrapped(at.x - view->drift.x * pace, view->columns),
                        wrapped(at.y - view->drift.y * pace, view->rows)};

    double stage_of_life = is_weather ? variation : spent;
    cq_cell cell = source->glyphs.glyphs[(size_t)(stage_of_life * (double)source->glyphs.count)];
    cell.fg = cq_mix(options->color, options->color_to, stage_of_life);
    double left = is_weather ? fmin(spent, 1 - spent) : 1 - spent;
    double opacity = left < source->kind->fading ? left / source->kind->fading : 1;
    int x = cq_nearest_cell(view->x + at.x - 0.5);
    int y = cq_nearest_cell(view->y + at.y - 0.5);
    if (!is_weather || !cq_is_half_block(view->grid, x, y))
        cq_lay_cell(view->grid, x, y, cell, opacity);
}

static emitter_view view_of(const emitter *source, const cq_drawing *drawing)
{
    const cq_emit_options *options = &source->options;
    cq_point origin = cq_layer_task_origin(options->on, options->x, options->y, drawing);
    emitter_view view = {source,           drawing->grid, origin.x, origin.y,
                         options->columns, options->rows, {0, 0}};
    if (source->kind->is_weather && !options->on.stage && options->columns == 0) {
        view.x = options->x;
        view.y = options->y;
        view.drift = drawing->camera;
    }
    if (view.columns == 0)
        view.columns = source->kind->is_weather ? drawing->grid->columns : 1;
    if (view.rows == 0)
        view.rows = source->kind->is_weather ? drawing->grid->rows : 1;
    return view;
}

static double rate_of(const emitter_view *view)
{
    const emitter *source = view->source;
    if (!source->kind->is_weather || source->has_own_rate)
        return source->options.rate;
    return fmin(source->options.rate * view->columns * view->rows / 1000,
                MOST_ALIVE / source->options.lifetime);
}

/* The oldest are drawn first, so that newer, brighter particles lie on top. */
static void draw(const void *owner, const cq_drawing *drawing)
{
    const emitter *source = owner;
    const cq_emit_options *options = &source->options;
    emitter_view view = view_of(source, drawing);
    double time = cq_layer_task_time(&source->layer_task);
    for (int i = 0; i < options->burst; i++)
        draw_particle(&view, cq_random_bits(source->seed, (uint64_t)i), time);
    if (options->burst)
        return;

    double rate = rate_of(&view);
    double last_birth = options->seconds > 0 ? fmin(time, options->seconds) : time;
    for (uint64_t i = (uint64_t)(fmax(time - options->lifetime, 0) * rate);
         (double)i < last_birth * rate; i++) {
        uint64_t seed = cq_random_bits(source->seed, i);
        double birth = ((double)i + cq_random_unit(seed, BIRTH)) / rate;
        if (birth <= last_birth)
            draw_particle(&view, seed, time - birth);
    }
}

/* ---- The task ---- */

static bool start(cq_stage_task *task)
{
    ((emitter *)task)->seed = cq_stage_task_seed(task);
    return cq_layer_task_start(task);
}

static void save(const cq_stage_task *task, cq_task_state *state)
{
    state->counts[0] = ((const emitter *)task)->seed;
    cq_layer_task_save(task, state);
}

static void release(cq_stage_task *task)
{
    cq_rich_text_release(&((emitter *)task)->glyphs);
}

static const cq_stage_task_type emit_type = {CQ_STAGE_KIND("emit"),
                                             .scenery = CQ_AN_EFFECT,
                                             .animates = true,
                                             .start = start,
                                             .stop = cq_layer_task_stop,
                                             .release = release,
                                             .describe = cq_layer_task_describe,
                                             .save = save};

static double or_else(double given, double defaults)
{
    return given != 0 ? given : defaults;
}

static void fill_in(cq_emit_options *options, const cq_emit_options *defaults)
{
    options->columns = or_else(options->columns, defaults->columns);
    options->rate = or_else(options->rate, defaults->rate);
    options->lifetime = or_else(options->lifetime, defaults->lifetime);
    options->spread = or_else(options->spread, defaults->spread);
    options->gravity = or_else(options->gravity, defaults->gravity);
    if (options->dx == 0 && options->dy == 0) {
        options->dx = defaults->dx;
        options->dy = defaults->dy;
    }
    if (!options->glyphs || !*options->glyphs)
        options->glyphs = defaults->glyphs;
    if (!options->color_to)
        options->color_to = options->color ? options->color : defaults->color_to;
    if (!options->color)
        options->color = defaults->color;
}

static const char *bad_options(const cq_emit_options *options)
{
    bool motion = cq_is_position(options->dx, options->dy) && cq_is_position(options->gravity, 0);
    bool too_fast = options->rate * options->lifetime > MOST_ALIVE;
    return CQ_FIRST_CAUSE(
        cq_bad_position(options->x, options->y), cq_bad_seconds(options->seconds),
        CQ_BAD_AMOUNT(options->lifetime, ".lifetime"), CQ_BAD_COLOR(options->color, ".color"),
        CQ_BAD_COLOR(options->color_to, ".color_to"),
        too_fast ? ".rate times .lifetime is too large: more than 100,000 particles would be alive "
                   "at once"
                 : NULL,
        options->burst > MOST_ALIVE
            ? ".burst is too large: more than 100,000 particles would be alive at once"
            : NULL,
        options->burst < 0 ? ".burst is negative" : NULL, CQ_BAD_AMOUNT(options->rate, ".rate"),
        CQ_BAD_AMOUNT(options->spread, ".spread"), CQ_BAD_AMOUNT(options->columns, ".columns"),
        CQ_BAD_AMOUNT(options->rows, ".rows"),
        motion ? NULL : ".dx, .dy or .gravity is NaN, or more than 1,000,000 from 0");
}

cq_task *cq_emit_at(cq_source source, cq_particles particles, const cq_emit_options *given)
{
    if ((size_t)particles >= sizeof presets / sizeof presets[0])
        return cq_stage_task_refuse(&emit_type, source, "there is no such kind of particle");
    cq_emit_options options;
    CQ_READ_OPTIONS(&options, given, color_to);
    bool has_own_rate = options.rate != 0;
    fill_in(&options, &presets[particles].defaults);
    const char *cause = bad_options(&options);
    if (cause)
        return cq_stage_task_refuse(&emit_type, source, cause);

    emitter *state = cq_stage_task_new(&emit_type, sizeof *state, source, options.on);
    if (!state || !cq_rich_text_quote(&state->glyphs, options.glyphs))
        return cq_stage_task_out_of_memory((cq_stage_task *)state);
    CQ_SIGN(&state->layer_task.task.signature, particles, options.x, options.y, options.z,
            options.seconds, options.burst, options.lifetime, options.columns, options.rows,
            options.rate, options.dx, options.dy, options.spread, options.gravity, options.color,
            options.color_to);
    cq_sign_text(&state->layer_task.task.signature, options.glyphs);
    options.glyphs = NULL;
    state->kind = &presets[particles];
    state->options = options;
    state->has_own_rate = has_own_rate;
    state->layer_task.layer = (cq_layer){.draw = draw, .z = options.z};
    cq_stage_task_title(&state->layer_task.task, "%s", state->kind->name);
    double seconds = options.burst ? 0 : options.seconds;
    return cq_layer_task_task(&state->layer_task,
                              options.burst || seconds > 0 ? seconds + options.lifetime : 0);
}
