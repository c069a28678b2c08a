/* The stage's target: a busy frame. */
#include "median.h"
#include "workloads.h"

#include <cueline/scene.h>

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

int main(void)
{
    measure_busy_frame();
    return 0;
}
