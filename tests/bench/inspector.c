/* What the pane costs: a frame with few tasks and with many, and memory over an hour of looping. */
#include "../../src/inspector/inspector.h"
#include "../../src/remote/feed.h"
#include "median.h"
#include "workloads.h"

#include <stdlib.h>

enum { FRAMES = 301, HOUR = 60 * 60 * 60 };

typedef struct {
    cq_queue *queue;
    cq_feed *feed;
    inspector *pane;
    cq_grid screen;
} bench;

static size_t to_pane(const char *bytes, size_t size, void *pane)
{
    if (inspector_read(pane, bytes, size))
        exit(EXIT_FAILURE);
    return size;
}

static bench open_bench(int columns, int rows)
{
    bench self = {.queue = cq_queue_new(), .pane = inspector_new()};
    self.feed = cq_feed_new(self.queue, 1 << 16, to_pane, self.pane);
    if (!self.feed || !cq_grid_init(&self.screen, columns, rows))
        exit(EXIT_FAILURE);
    return self;
}

static void close_bench(bench *self)
{
    cq_feed_free(self->feed);
    cq_queue_free(self->queue);
    inspector_free(self->pane);
    cq_grid_release(&self->screen);
}

/* All that the open pane adds to a tick: the sample, reading it, and drawing. */
static void show_frame(bench *self)
{
    inspector_status status = {.time = cq_now(self->queue), .focused = true};
    inspector_layout layout = inspector_arrange(self->screen.columns, self->screen.rows, 80, 24);
    cq_feed_sample(self->feed);
    cq_feed_flush(self->feed);
    inspector_draw(self->pane, &status, &layout, &self->screen);
}

static double frame_cost(int tasks, bool all_running, int columns, int rows)
{
    bench self = open_bench(columns, rows);
    cq_task *group = all_running ? cq_par() : cq_seq();
    for (int i = 1; i < tasks; i++)
        group = cq_append(group, cq_delay(all_running ? 100 : 0.1));
    cq_add(self.queue, group);

    double costs[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        cq_update(self.queue, 1.0 / 60);
        double began = cpu_nanoseconds();
        show_frame(&self);
        costs[i] = cpu_nanoseconds() - began;
    }
    close_bench(&self);
    return median_of(costs, FRAMES);
}

static void compare_frames(bool all_running, int columns, int rows)
{
    const char *shape = all_running ? "all running" : "in sequence";
    double few = frame_cost(100, all_running, columns, rows);
    double many = frame_cost(100000, all_running, columns, rows);
    printf("pane frame at %dx%d, 100 tasks %s\t%.0f\tus\t\n", columns, rows, shape, few / 1e3);
    printf("pane frame at %dx%d, 100,000 tasks %s, against 100\t%.2f\ttimes\t<= 2\n", columns, rows,
           shape, many / few);
}

static void queue_again(cq_queue *queue, void *data)
{
    cq_run(queue, cq_seq(cq_delay(0.1), cq_tween(data, 1, 0.1), cq_call(queue_again, data)));
}

static void loop_for_an_hour(void)
{
    float places[10] = {0};
    bench self = open_bench(80, 24);
    for (int i = 0; i < 5; i++) {
        queue_again(self.queue, &places[i]);
        cq_run(self.queue, cq_forever(cq_seq(cq_tween(&places[5 + i], 9, 0.2), cq_delay(0.1))));
    }
    double warm = 0;
    for (int tick = 0; tick < HOUR; tick++) {
        cq_update(self.queue, 1.0 / 60);
        if (tick % 60 == 0)
            show_frame(&self);
        if (tick == HOUR / 6)
            warm = peak_bytes();
    }
    printf("pane memory, growth from minute 10 to minute 60 of looping\t%.0f\tkB\t<= 64\n",
           (peak_bytes() - warm) / 1024);
    close_bench(&self);
}

int main(void)
{
    loop_for_an_hour();
    for (int all_running = 0; all_running < 2; all_running++) {
        compare_frames(all_running, 80, 24);
        compare_frames(all_running, 160, 45);
    }
    return 0;
}
