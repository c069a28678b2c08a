/* Uses every macro of the engine in each of its forms, and exits with 0 if all did their work.
 * macros.test builds it as strict ISO C, together with an engine that has this file's allocator. */
#include <cueline/inspect.h>
#include <stdlib.h>

static long allocated, alive;

void *game_realloc(void *memory, size_t size)
{
    allocated++;
    alive += !memory;
    return realloc(memory, size);
}

void game_free(void *memory)
{
    alive -= memory != NULL;
    free(memory);
}

/* As in curses.h. A variable of that name must still make a list. */
#define move(y, x) wmove(stdscr, y, x)
#define TWO_CALLS cq_call(game_count, &calls), cq_call(game_count, &calls)
#define NEST_2(task) cq_seq(cq_par(task, cq_delay(0)))
#define NEST_8(task) NEST_2(NEST_2(NEST_2(NEST_2(task))))
#define NEST_32(task) NEST_8(NEST_8(NEST_8(NEST_8(task))))

/* macros.test asks for NEST_32. clang-tidy visits each list twice, and would never finish that. */
#ifndef NEST
#define NEST NEST_2
#endif

static void game_count(cq_queue *queue, void *calls)
{
    (void)queue;
    ++*(int *)calls;
}

static bool game_yes(cq_queue *queue, void *unused)
{
    (void)queue;
    return !unused;
}

static cq_task *game_build(cq_queue *queue, void *calls)
{
    (void)queue;
    return cq_call(game_count, calls);
}

static void game_set(void *level, double value)
{
    *(double *)level = value;
}

int main(void)
{
    static const cq_kind kind = {.name = "kind"};
    static float x, xy[2], xyz[3], follower[2];
    static const float offsets[2] = {6, 7};
    static double heat, level;
    static int column, calls, commas;
    static uint8_t color[4];
    const char *name = "Ada";
    cq_queue *queue = cq_queue_new();
    cq_watch(queue, "name", &name);
    cq_watch(queue, "column", &column);

    cq_task *move = cq_tween(&x, 1, 1), *pointed = cq_call(game_count, &calls),
            **pointer = &pointed;
    cq_task *tweens =
        cq_seq(cq_seq(move), cq_tween(&x, 1, 1, .relative = true, ),
               cq_tween((void *)&x, 1, (1), .ease = CQ_IN_QUAD, .relative = true),
               cq_tween(&heat, 4, 1, ), cq_tween(&column, 5, 1), cq_tween_xy(xy, 6, 7, 1),
               cq_tween_n(xyz, 3, (float[]){8, 9, 10}, 1),
               cq_tween_n(xyz, 2, offsets, 1, .relative = true), cq_chase(follower, 2, xy, 1),
               cq_tween_rgba(color, 0x0B000000, 1), cq_tween_call(game_set, &level, 0, 12, 1));
    cq_task *lists = cq_seq(cq_seq(), cq_par(NULL), cq_race(*pointer), cq_seq(TWO_CALLS),
                            cq_par((cq_task *)NULL, (cq_call(game_count, &calls))),
                            cq_seq(NULL, (commas++, commas++, commas++, commas++, cq_delay(0))),
                            NEST(cq_call(game_count, &calls)));
    cq_task *others = cq_race(cq_key('k'), cq_wait("s"), cq_custom(&kind, NULL),
                              cq_forever(cq_while(game_yes, NULL, cq_until(game_yes, NULL))),
                              cq_if(game_yes, NULL, cq_repeat(2, cq_lazy(game_build, &calls))));
    cq_task *all = cq_seq(cq_if_else(game_yes, NULL, TWO_CALLS), cq_named("rest", lists), tweens);
    cq_add(queue, cq_bind(&x, cq_from("rest", cq_append(all, cq_wrap(&kind, NULL, others)))));
    cq_update(queue, 99);

    char text[8];
    bool right = !cq_error(queue) && !cq_count(queue) && calls == 7 && commas == 4 &&
                 cq_value(queue, &x) == 3 && cq_value(queue, &heat) == 4 &&
                 cq_value(queue, &column) == 5 && cq_value(queue, xyz) == 14 && xyz[2] == 10 &&
                 follower[1] == 7 && color[0] == 11 && level == 12 &&
                 cq_watched(queue, 0, text, sizeof text) && text[2] == 'a';
    cq_queue_free(queue);
    return right && allocated > 50 && alive == 0 ? 0 : 1;
}
