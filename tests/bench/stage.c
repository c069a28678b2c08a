/* What the stage costs: a busy frame, and each kind of work at ten times its size. */
#include "median.h"
#include "workloads.h"

#include <cueline/scene.h>
#include <string.h>

enum { COLUMNS = 200, ROWS = 60, MOVERS = 200, PARTICLES = 2000, FRAMES = 600 };

static const double tick = 1.0 / 60;

static void set_movers_going(cq_stage *stage)
{
    for (int i = 0; i < MOVERS; i++) {
        double x = cq_random(stage) * COLUMNS;
        double y = cq_random(stage) * ROWS;
        double seconds = 1 + cq_random(stage);
        cq_object mover = cq_object_new(stage, .text = "/o\\\n\\_/", .x = x, .y = y, .z = i % 7,
                                        .fg = CQ_INDEXED(i));
        cq_task *there = cq_move(mover, COLUMNS - x, ROWS - y, seconds, .ease = CQ_IN_OUT_SINE);
        cq_run(cq_stage_queue(stage), cq_forever(cq_seq(there, cq_move(mover, x, y, seconds))));
    }
}

/* Snow is the dearest weather: every flake sways and fades. */
static void measure_busy_frame(void)
{
    static cq_cell cells[COLUMNS * ROWS];
    static double times[FRAMES];
    cq_stage *stage = cq_stage_new(COLUMNS, ROWS);
    cq_queue *queue = cq_stage_queue(stage);
    set_movers_going(stage);
    cq_run(queue, cq_emit(CQ_SNOW, .rate = PARTICLES / 4.0, .lifetime = 4, .glyphs = "*", .z = 9));
    cq_update(queue, 5);
    for (int i = 0; i < FRAMES; i++) {
        double start = cpu_nanoseconds();
        cq_update(queue, tick);
        cq_stage_draw(stage, cells, COLUMNS, ROWS);
        times[i] = cpu_nanoseconds() - start;
    }
    int flakes = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        flakes += cells[i].text[0] == '*';
    require_result(flakes > PARTICLES * 0.85 && flakes <= PARTICLES);
    printf("2,000 particles and 200 movers on 200x60, step and compose\t%.3f\tms\t<= 1.667\n",
           median_of(times, FRAMES) / 1e6);
    cq_stage_free(stage);
}

/* ---- Ten times the work ---- */

static cq_cell view[80 * 24];

static const char *name_of(int number)
{
    static char name[16];
    snprintf(name, sizeof name, "name%d", number);
    return name;
}

static void start(cq_stage *stage, cq_task *task)
{
    require_result(cq_run(cq_stage_queue(stage), task).bits != 0);
    cq_update(cq_stage_queue(stage), tick);
}

/* Both whole and cropped, since a crop also measures every object and box. */
static void draw_frames(cq_stage *stage)
{
    for (int frame = 0; frame < 3; frame++) {
        cq_update(cq_stage_queue(stage), tick);
        cq_stage_draw(stage, view, 80, 24);
        cq_stage_draw(stage, view, 40, 12);
    }
}

static void variables(cq_stage *stage, int count)
{
    for (int i = 0; i < count; i++)
        cq_put(stage, name_of(i), "value");
    for (int i = 0; i < count; i++)
        require_result(cq_get(stage, cq_stage_variable(stage, (size_t)i)) != NULL);
    for (int i = 0; i < count; i++)
        cq_put(stage, name_of(i), NULL);
}

static void parented_objects(cq_stage *stage, int count)
{
    cq_object first = cq_object_new(stage, .text = "o"), last = first;
    for (int i = 1; i < count; i++)
        last = cq_object_new(stage, .text = "o", .parent = last);
    start(stage, cq_move(first, 9, 9, 9));
    draw_frames(stage);
    cq_object_info info = {.size = sizeof info};
    for (int i = 0; i < count; i++)
        require_result(cq_object_inspect(cq_stage_object(stage, (size_t)i), &info) && info.x > 0);
    cq_object_destroy(first);
}

static void attached_objects(cq_stage *stage, int count)
{
    cq_task *all = cq_seq();
    cq_object last = cq_object_new(stage, .text = "o");
    for (int i = 1; i < count; i++) {
        cq_object next = cq_object_new(stage, .text = "o");
        all = cq_append(all, cq_attach(next, last));
        last = next;
    }
    start(stage, all);
}

static void named_objects(cq_stage *stage, int count)
{
    for (int i = 0; i < count; i++)
        cq_object_new(stage, .text = "o", .name = name_of(i % (count / 2)), .z = i % 7);
    draw_frames(stage);
    for (int i = 0; i < count; i++)
        cq_object_destroy(cq_object_find(stage, name_of(i % (count / 2))));
    require_result(!cq_object_exists(cq_stage_object(stage, 0)));
}

static void destroyed_while_listed(cq_stage *stage, int count)
{
    for (int i = 0; i < count; i++)
        cq_object_new(stage, .text = "o", .z = i % 7);
    for (size_t i = 0; cq_object_exists(cq_stage_object(stage, i)); i++)
        cq_object_destroy(cq_stage_object(stage, i));
}

static void spawns(cq_stage *stage, int count)
{
    cq_task *all = cq_par();
    for (int i = 0; i < count; i++)
        all = cq_append(all, cq_spawn(.text = "o", .name = "rat"));
    start(stage, all);
    for (int i = 0; i < count; i++)
        cq_object_destroy(cq_object_find(stage, "rat"));
    require_result(cq_count(cq_stage_queue(stage)) == 0);
}

static void tasks_on_one_object(cq_stage *stage, int count)
{
    cq_object object = cq_object_new(stage, .text = "o");
    cq_task *all = cq_par();
    for (int i = 0; i < count; i++)
        all = cq_append(all, cq_move(object, i % 80, 9, 9));
    start(stage, all);
    cq_object_destroy(object);
}

static void effects(cq_stage *stage, int count)
{
    cq_task *all = cq_par();
    for (int i = 0; i < count; i++)
        all = cq_append(all, cq_par(cq_glow(.radius = 1, .z = -i), cq_shake(1, 9)));
    start(stage, all);
    draw_frames(stage);
}

static void speakers(cq_stage *stage, int count)
{
    for (int i = 0; i < 2 * count; i++)
        cq_speaker(stage, name_of(i % count), .color = CQ_RED);
}

static void files(cq_stage *stage, int count)
{
    for (int i = 0; i < count; i++)
        cq_stage_add_file(stage, name_of(i), "art", 3);
    for (int i = 0; i < count; i++)
        cq_object_new(stage, .file = name_of(i));
    require_result(!cq_stage_problem(stage, 0));
}

static void problems(cq_stage *stage, int count)
{
    cq_stage_set_folder(stage, "/no/such/folder");
    for (int i = 0; i < count; i++)
        cq_object_new(stage, .file = name_of(i));
    for (int i = 0; i < count; i++)
        require_result(cq_stage_file(stage, (size_t)i) != NULL);
}

static void options(cq_stage *stage, int count)
{
    for (int chosen = 0; chosen < 2; chosen++) {
        cq_task *all = cq_par();
        for (int i = 0; i < count; i++)
            all = cq_append(all, cq_option(name_of(i), NULL));
        start(stage, cq_choose("Which?", all));
        require_result(!chosen || cq_stage_choose(stage, count));
        draw_frames(stage);
        cq_clear(cq_stage_queue(stage));
    }
}

static void lines_in_turn(cq_stage *stage, int count)
{
    cq_task *all = cq_seq();
    for (int i = 0; i < count; i++)
        all = cq_append(all, cq_say("Ann", "One more line.", .seconds = 1));
    start(stage, all);
    cq_update(cq_stage_queue(stage), 2.0 * count);
    require_result(cq_count(cq_stage_queue(stage)) == 0);
}

static void open_bubbles(cq_stage *stage, int count)
{
    cq_task *all = cq_par(cq_shake(1, 9));
    for (int i = 0; i < count; i++)
        all = cq_append(all, cq_say(NULL, "Hi", .over = cq_object_new(stage), .seconds = 9));
    start(stage, all);
    draw_frames(stage);
    cq_dialogue open = {.size = sizeof open};
    for (int i = 0; i < count; i++)
        require_result(cq_stage_dialogue(stage, (size_t)i, &open));
}

static void words_in_a_line(cq_stage *stage, int count)
{
    static const char word[] = "[red]a[/] word ";
    char *text = cq_stage_alloc(stage, (size_t)count * sizeof word);
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(text + i * (sizeof word - 1), word, sizeof word);
    start(stage, cq_say(NULL, text, .seconds = 1));
    cq_text_span span = {.size = sizeof span};
    while (cq_stage_span(stage, 0, 0, span.end, &span))
        continue;
    cq_update(cq_stage_queue(stage), count);
    require_result(span.end == 7 * (size_t)count && cq_count(cq_stage_queue(stage)) == 0);
}

static void points_on_a_path(cq_stage *stage, int count)
{
    double *via = cq_stage_alloc(stage, (2 * (size_t)count + 1) * sizeof *via);
    for (int i = 0; i < 2 * count; i++)
        via[i] = i % 17;
    via[2 * (size_t)count] = CQ_POINTS_END;
    start(stage, cq_move(cq_object_new(stage), 0, 0, count, .via = via));
    cq_update(cq_stage_queue(stage), count);
}

static const struct {
    const char *name;
    void (*run)(cq_stage *stage, int count);
    int count;
} scaled[] = {
    {"variables", variables, 3000},
    {"objects in a chain of parents", parented_objects, 1000},
    {"objects chained by cq_attach", attached_objects, 1000},
    {"named objects", named_objects, 1000},
    {"objects, half destroyed while listed", destroyed_while_listed, 1000},
    {"spawns of one name", spawns, 1000},
    {"moves of one object", tasks_on_one_object, 1000},
    {"glows and shakes", effects, 1000},
    {"speakers", speakers, 1000},
    {"files", files, 1000},
    {"missing files", problems, 1000},
    {"options in a menu", options, 1000},
    {"lines in turn", lines_in_turn, 1000},
    {"open bubbles", open_bubbles, 1000},
    {"words in a line", words_in_a_line, 1000},
    {"points on a path", points_on_a_path, 1000},
};

static double time_on_a_new_stage(void (*run)(cq_stage *, int), int count)
{
    double began = cpu_nanoseconds();
    cq_stage *stage = cq_stage_new(80, 24);
    run(stage, count);
    require_result(cq_stage_reset(stage));
    cq_stage_free(stage);
    return cpu_nanoseconds() - began;
}

/* Quadratic work gives about 100. Linear work gives 10, or more once it outgrows the CPU cache. */
static void measure_scaling(void)
{
    enum { ROUNDS = 7 };
    for (size_t i = 0; i < sizeof scaled / sizeof scaled[0]; i++) {
        double ratios[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            double small = time_on_a_new_stage(scaled[i].run, scaled[i].count);
            ratios[round] = time_on_a_new_stage(scaled[i].run, 10 * scaled[i].count) / small;
        }
        printf("%d %s, against %d\t%.1f\ttimes\t<= 25\n", 10 * scaled[i].count, scaled[i].name,
               scaled[i].count, median_of(ratios, ROUNDS));
    }
}

/* ---- Saves ---- */

enum { SAVED_OBJECTS = 100, SAVED_VARIABLES = 1000 };

static cq_task *stroll(cq_queue *queue, void *number)
{
    cq_object object = cq_object_find(cq_stage_of(queue), name_of(*(int *)number));
    return cq_move(object, 70, 20, 1e6, .via = CQ_POINTS(9, 9), .ease = CQ_IN_OUT_SINE);
}

/* Every object is in mid-move, and the backlog is full. */
static cq_stage *played_for(double seconds, cq_id *moves)
{
    cq_stage *stage = cq_stage_new(80, 24);
    cq_queue *queue = cq_stage_queue(stage);
    for (int i = 0; i < SAVED_VARIABLES; i++)
        cq_put(stage, name_of(i), "a value");
    for (int i = 0; i < SAVED_OBJECTS; i++) {
        cq_object_new(stage, .name = name_of(i), .text = " /\\_/\\\n( {name7} )", .live = true);
        moves[i] = cq_run(queue, stroll(queue, &i));
    }
    cq_run(queue, cq_forever(cq_say("Cat", "Was that the door? It may have been the wind.",
                                    .speed = 1e9, .seconds = 0.25)));
    cq_update(queue, seconds);
    return stage;
}

/* Returns the median CPU nanoseconds of saving and restoring together. */
static double time_saves(double seconds, const char *label)
{
    enum { ROUNDS = 31 };
    static char text[1 << 18];
    double saving[ROUNDS];
    double restoring[ROUNDS];
    cq_id moves[SAVED_OBJECTS];
    cq_stage *stage = played_for(seconds, moves);
    for (int round = 0; round < ROUNDS; round++) {
        double began = cpu_nanoseconds();
        require_result(cq_stage_save(stage, moves, SAVED_OBJECTS, text, sizeof text) < sizeof text);
        saving[round] = cpu_nanoseconds() - began;

        began = cpu_nanoseconds();
        cq_stage *copy = cq_stage_new(80, 24);
        require_result(!cq_stage_restore(copy, text, NULL));
        for (int i = 0; i < SAVED_OBJECTS; i++)
            cq_run(cq_stage_queue(copy), cq_stage_resume(copy, (size_t)i, stroll, &i));
        cq_update(cq_stage_queue(copy), 0);
        restoring[round] = cpu_nanoseconds() - began;
        require_result(cq_object_x(cq_stage_object(copy, 9)) ==
                       cq_object_x(cq_stage_object(stage, 9)));
        cq_stage_free(copy);
    }
    cq_stage_free(stage);
    printf("saving 100 moving objects and 1,000 variables after %s\t%.3f\tms\t<= 16\n", label,
           median_of(saving, ROUNDS) / 1e6);
    printf("restoring and resuming them\t%.3f\tms\t<= 16\n", median_of(restoring, ROUNDS) / 1e6);
    return median_of(saving, ROUNDS) + median_of(restoring, ROUNDS);
}

static void measure_saves(void)
{
    double early = time_saves(60, "a minute");
    double late = time_saves(36000, "ten hours");
    printf("both after ten hours, against a minute\t%.2f\ttimes\t<= 1.5\n", late / early);
}

int main(void)
{
    measure_busy_frame();
    measure_scaling();
    measure_saves();
    return 0;
}
