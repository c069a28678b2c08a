/* The engine's workloads, and the flat loop that is their floor.
 * usage: engine cueline|flat WORKLOAD N */
#include <cueline/cueline.h>

#include "workloads.h"

typedef struct {
    cq_queue *queue;
    double bytes_before, began, built, ran, bytes;
} meter;

static meter meter_start(void)
{
    meter run = {.queue = cq_queue_new(), .bytes_before = peak_bytes()};
    run.began = cpu_nanoseconds();
    return run;
}

/* Building includes adding and, unless all the work is in one update, starting. */
static void play(meter *run, cq_task *all, int ticks, long tasks)
{
    cq_add(run->queue, all);
    if (ticks > 1)
        cq_update(run->queue, 0);
    double built = cpu_nanoseconds();
    for (int tick = 0; tick < ticks; tick++)
        cq_update(run->queue, 1.0 / 60);
    run->ran = (cpu_nanoseconds() - built) / ticks;
    run->built = (built - run->began) / (double)tasks;
    run->bytes = (peak_bytes() - run->bytes_before) / (double)tasks;
}

static void report(meter *run)
{
    require_result(!cq_error(run->queue));
    print_figures(run->built, run->ran, run->bytes);
    cq_queue_free(run->queue);
}

static cq_task *mover(float *position, double leg, cq_ease ease)
{
    cq_task *moves = cq_seq();
    for (int k = 1; k <= LEGS; k++) {
        moves = cq_append(moves, cq_tween_xy(position, 10.0 * k, 5.0 * k, leg, .ease = ease));
        moves = cq_append(moves, cq_delay(PAUSE_SECONDS));
    }
    return moves;
}

static void movers(long count, int staggered)
{
    float(*points)[2] = calloc((size_t)count, sizeof *points);
    meter run = meter_start();
    cq_task *all = cq_par();
    for (long i = 0; i < count; i++)
        all = cq_append(all, mover(points[i], leg_seconds(staggered, i), CQ_LINEAR));
    play(&run, all, MOVING_TICKS, TASKS_A_MOVER * count);
    for (long i = 0; i < count; i++)
        require_result(points[i][0] == 40 && points[i][1] == 20);
    report(&run);
    free(points);
}

static void scattered(long count)
{
    game_object *objects = malloc((size_t)count * sizeof *objects);
    long *order = shuffled(count);
    for (long i = 0; i < count; i++)
        objects[i] = (game_object){.rest = "x"};
    meter run = meter_start();
    cq_task *all = cq_par();
    for (long i = 0; i < count; i++)
        all = cq_append(all, mover(objects[order[i]].position, leg_seconds(1, i),
                                   (cq_ease)(1 + order[i] % EASINGS)));
    play(&run, all, MOVING_TICKS, TASKS_A_MOVER * count);
    for (long i = 0; i < count; i++)
        require_result(objects[i].position[0] == 40 && objects[i].position[1] == 20);
    report(&run);
    free(order);
    free(objects);
}

static void sleepers(long count)
{
    enum { TWEENS = 10, TICKS = 60000 };
    float points[TWEENS][2] = {{0}};
    meter run = meter_start();
    cq_task *all = cq_par();
    for (long i = 0; i < count; i++)
        all = cq_append(all, cq_delay(3600));
    for (int i = 0; i < TWEENS; i++)
        all = cq_append(all, cq_tween_xy(points[i], 40, 20, TICKS / 60.0));
    play(&run, all, TICKS, count);
    for (int i = 0; i < TWEENS; i++)
        require_result(points[i][0] == 40 && points[i][1] == 20);
    report(&run);
}

static void count_call(cq_queue *queue, void *called)
{
    (void)queue;
    ++*(long *)called;
}

static void calls(long count)
{
    long called = 0;
    meter run = meter_start();
    cq_task *all = cq_seq();
    for (long i = 0; i < count; i++)
        all = cq_append(all, cq_call(count_call, &called));
    play(&run, all, 1, count);
    require_result(called == count);
    report(&run);
}

/* Each tick starts `count` trees of a move, a pause and a move, and cancels half an older lot. */
static void churn(long count)
{
    float(*points)[2] = calloc((size_t)(CHURN_LIFE * count), sizeof *points);
    cq_id *trees = calloc((size_t)(CHURN_LIFE * count), sizeof *trees);
    meter run = meter_start();
    for (int tick = 0; tick < CHURN_TICKS; tick++) {
        long fresh = tick % CHURN_LIFE * count;
        long doomed = (tick + CHURN_LIFE - CHURN_CANCEL_AT) % CHURN_LIFE * count;
        for (long i = 0; i < count; i++) {
            float *point = points[fresh + i];
            require_result(tick < CHURN_LIFE || point[0] == (i % 2 ? 5.F : 20.F));
            point[0] = point[1] = 0;
            trees[fresh + i] =
                cq_run(run.queue, cq_seq(cq_tween_xy(point, 10, 5, 0.2), cq_delay(0.1),
                                         cq_tween_xy(point, 20, 10, 0.1)));
            if (i % 2)
                cq_cancel(run.queue, trees[doomed + i]);
        }
        cq_update(run.queue, 1.0 / 60);
    }
    run.ran = (cpu_nanoseconds() - run.began) / CHURN_TICKS;
    report(&run);
    free(trees);
    free(points);
}

typedef struct {
    float position[3];
    int health;
    char rest[48];
} entity;

/* Churn, with a vector and an int in place of the two moves. Each tree is bound to its entity, and
 * every entity is forgotten: half in mid-tween, and half once their trees have ended. */
static void entities(long count)
{
    entity *all = calloc((size_t)(CHURN_LIFE * count), sizeof *all);
    meter run = meter_start();
    for (int tick = 0; tick < CHURN_TICKS; tick++) {
        long fresh = tick % CHURN_LIFE * count;
        long doomed = (tick + CHURN_LIFE - CHURN_CANCEL_AT) % CHURN_LIFE * count;
        for (long i = 0; i < count; i++) {
            entity *born = &all[fresh + i];
            bool moves_first = i / 2 % 2;
            float reached = moves_first ? born->position[2] : (float)born->health;
            require_result(tick < CHURN_LIFE || reached == (i % 2 ? 15.F : 30.F));
            cq_forget(run.queue, i % 2 ? &all[doomed + i] : born, sizeof *born);
            *born = (entity){0};
            cq_task *move =
                cq_tween_n(born->position, 3, (float[]){10, 20, 30}, moves_first ? 0.2 : 0.1);
            cq_task *heal = cq_tween(&born->health, 30, moves_first ? 0.1 : 0.2);
            cq_run(run.queue, cq_bind(born, cq_seq(moves_first ? move : heal, cq_delay(0.1),
                                                   moves_first ? heal : move)));
        }
        cq_update(run.queue, 1.0 / 60);
    }
    run.ran = (cpu_nanoseconds() - run.began) / CHURN_TICKS;
    report(&run);
    free(all);
}

static void run_bound(cq_queue *queue, entity *owner)
{
    cq_run(queue, cq_bind(owner, cq_seq(cq_tween(&owner->health, 30, 9), cq_delay(9))));
}

/* The time of one cq_forget that ends a tree, among `count` others on both sides of it in memory.
 */
static void forgets(long count)
{
    enum { ROUNDS = 2000, A_ROUND = 100 };
    entity *all = calloc((size_t)(count + A_ROUND), sizeof *all), *doomed = all + count / 2;
    meter run = meter_start();
    for (long i = 0; i < count; i++)
        run_bound(run.queue, &all[i < count / 2 ? i : i + A_ROUND]);
    cq_update(run.queue, 0);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < A_ROUND; i++)
            run_bound(run.queue, &doomed[i]);
        double began = cpu_nanoseconds();
        for (int i = 0; i < A_ROUND; i++)
            cq_forget(run.queue, &doomed[i], sizeof *doomed);
        run.ran += (cpu_nanoseconds() - began) / (ROUNDS * A_ROUND);
        require_result(cq_count(run.queue) == (size_t)count);
    }
    report(&run);
    free(all);
}

typedef struct {
    float x, y, from_x, from_y, time, leg;
    int step;
} flat_mover;

static inline void flat_tick(flat_mover *mover)
{
    int leg = mover->step / 2 + 1;
    float span = mover->step % 2 ? (float)PAUSE_SECONDS : mover->leg, k = (float)leg;
    mover->time += 1.F / 60;
    if (mover->time >= span) {
        mover->time -= span;
        mover->x = mover->from_x = 10 * k;
        mover->y = mover->from_y = 5 * k;
        mover->step++;
    } else if (mover->step % 2 == 0) {
        float progress = mover->time / span;
        mover->x = mover->from_x + (10 * k - mover->from_x) * progress;
        mover->y = mover->from_y + (5 * k - mover->from_y) * progress;
    }
}

static void flat_movers(long count, int staggered)
{
    flat_mover *all = calloc((size_t)count, sizeof *all);
    for (long i = 0; i < count; i++)
        all[i].leg = (float)leg_seconds(staggered, i);
    double began = cpu_nanoseconds();
    for (int tick = 0; tick < MOVING_TICKS; tick++)
        for (long i = 0; i < count; i++)
            if (all[i].step < 2 * LEGS)
                flat_tick(&all[i]);
    double ran = (cpu_nanoseconds() - began) / MOVING_TICKS;
    for (long i = 0; i < count; i++)
        require_result(all[i].x == 40 && all[i].y == 20);
    print_figures(0, ran, 0);
    free(all);
}

int main(int argc, char **argv)
{
    long count = argc == 4 ? strtol(argv[3], NULL, 10) : 0;
    if (count < 1)
        return 2;
    const char *workload = argv[2];
    int staggered = strcmp(workload, "staggered") == 0;
    if (staggered || strcmp(workload, "movers") == 0)
        (strcmp(argv[1], "flat") == 0 ? flat_movers : movers)(count, staggered);
    else if (strcmp(workload, "scattered") == 0)
        scattered(count);
    else if (strcmp(workload, "sleepers") == 0)
        sleepers(count);
    else if (strcmp(workload, "calls") == 0)
        calls(count);
    else if (strcmp(workload, "churn") == 0)
        churn(count);
    else if (strcmp(workload, "entities") == 0)
        entities(count);
    else if (strcmp(workload, "forgets") == 0)
        forgets(count);
    else
        return 2;
    return 0;
}
