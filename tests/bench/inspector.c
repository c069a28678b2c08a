/* What the pane costs: a frame with few tasks and with many, how costs grow with size, and memory
 * over an hour of looping. */
#include "../../src/inspector/inspector.h"
#include "../../src/remote/feed.h"
#include "median.h"
#include "workloads.h"

#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 301, HOUR = 60 * 60 * 60 };

typedef struct {
    cq_queue *queue;
    cq_feed *feed;
    inspector *pane;
    cq_grid screen;
    inspector_status status;
} bench;

static size_t to_pane(const char *bytes, size_t size, void *pane)
{
    if (inspector_read(pane, bytes, size))
        exit(EXIT_FAILURE);
    return size;
}

static bench open_bench(int columns, int rows)
{
    bench self = {.queue = cq_queue_new(), .pane = inspector_new(), .status.focused = true};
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
    self->status.time = cq_now(self->queue);
    inspector_layout layout = inspector_arrange(self->screen.columns, self->screen.rows, 80, 24);
    cq_feed_sample(self->feed);
    cq_feed_flush(self->feed);
    inspector_draw(self->pane, &self->status, &layout, &self->screen);
}

/* Closes the bench. */
static double median_frame(bench *self)
{
    double costs[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        cq_update(self->queue, 1.0 / 60);
        double began = cpu_nanoseconds();
        show_frame(self);
        costs[i] = cpu_nanoseconds() - began;
    }
    close_bench(self);
    return median_of(costs, FRAMES);
}

static double frame_cost(int tasks, bool all_running, int columns, int rows)
{
    bench self = open_bench(columns, rows);
    cq_task *group = all_running ? cq_par() : cq_seq();
    for (int i = 1; i < tasks; i++)
        group = cq_append(group, cq_delay(all_running ? 100 : 0.1));
    cq_add(self.queue, group);
    return median_frame(&self);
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

/* ---- Ten times the size ---- */

static void add_wide(cq_queue *queue, int size)
{
    cq_task *group = cq_par();
    for (int i = 0; i < size; i++)
        group = cq_append(group, cq_delay(100));
    cq_add(queue, group);
}

static void add_trees(cq_queue *queue, int size)
{
    for (int i = 0; i < size; i++) {
        char name[32];
        snprintf(name, sizeof name, "tree %d", i);
        cq_run(queue, cq_named(name, cq_delay(100)));
    }
}

static void add_deep(cq_queue *queue, int size)
{
    cq_task *tree = cq_delay(100);
    for (int i = 0; i < size; i++)
        tree = cq_seq(tree);
    cq_add(queue, tree);
}

/* Each level builds the next, as a story that jumps from part to part does. */
static cq_task *build_level(cq_queue *queue, void *left)
{
    (void)queue;
    return --*(int *)left > 0 ? cq_seq(cq_delay(0), cq_lazy(build_level, left)) : cq_delay(100);
}

static void add_built(cq_queue *queue, int size)
{
    static int left;
    left = size;
    cq_add(queue, cq_lazy(build_level, &left));
}

typedef void tree_maker(cq_queue *queue, int size);

/* The tasks are added, start, are sent again to a viewer that attaches, and finish. */
static double life_cost(tree_maker *add, int size)
{
    bench self = open_bench(80, 24);
    double began = cpu_nanoseconds();
    add(self.queue, size);
    cq_update(self.queue, 1);
    show_frame(&self);
    cq_feed_free(self.feed);
    inspector_restart(self.pane);
    self.feed = cq_feed_new(self.queue, 1 << 16, to_pane, self.pane);
    while (!inspector_stream_state(self.pane).complete) {
        cq_feed_sample(self.feed);
        cq_feed_flush(self.feed);
    }
    cq_update(self.queue, 100);
    show_frame(&self);
    double cost = cpu_nanoseconds() - began;
    close_bench(&self);
    return cost;
}

static void compare_lives(const char *shape, tree_maker *add)
{
    double ratios[5];
    for (int i = 0; i < 5; i++)
        ratios[i] = life_cost(add, 20000) / life_cost(add, 2000);
    printf("feed and pane, 20,000 %s, against 2,000\t%.1f\ttimes\t<= 20\n", shape,
           median_of(ratios, 5));
}

static void press(bench *self, const char *keys)
{
    for (; *keys; keys++) {
        show_frame(self);
        inspector_key(self->pane, &self->status, *keys);
    }
}

static double deep_frame(int size)
{
    bench self = open_bench(160, 45);
    cq_run(self.queue, cq_seq(cq_delay(100)));
    add_deep(self.queue, size);
    press(&self, "hf"); /* a fold, which might hide the selection */
    return median_frame(&self);
}

static char *lines_of_text(int count)
{
    static const char line[] = "    cq_say(\"Cat\", \"Was that the door?\"),\n";
    char *text = calloc((size_t)count * (sizeof line - 1) + 1, 1);
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(text + i * (sizeof line - 1), line, sizeof line);
    return text;
}

static double source_frame(int size)
{
    char path[] = "/tmp/cueline-bench-XXXXXX", *text = lines_of_text(size);
    int file = mkstemp(path);
    if (file < 0 || write(file, text, strlen(text)) < 0)
        exit(EXIT_FAILURE);
    bench self = open_bench(160, 45);
    cq_add(self.queue, cq_delay_at((cq_source){path, size}, 100));
    double cost = median_frame(&self);
    close(file);
    unlink(path);
    free(text);
    return cost;
}

static double text_frame(int size)
{
    char *text = lines_of_text(size / 10);
    bench self = open_bench(160, 45);
    self.status.log = self.status.problem = text;
    double cost = median_frame(&self);
    free(text);
    return cost;
}

static double variables_frame(int size)
{
    inspector_variable *variables = calloc((size_t)size, sizeof *variables);
    for (int i = 0; i < size; i++)
        variables[i] = (inspector_variable){"gold", "12"};
    bench self = open_bench(160, 45);
    self.status.variables = variables;
    self.status.variable_count = (size_t)size;
    double cost = median_frame(&self);
    free(variables);
    return cost;
}

static void compare_sizes(void)
{
    compare_lives("tasks in one group", add_wide);
    compare_lives("named trees", add_trees);
    compare_lives("nested groups", add_deep);
    compare_lives("levels built by cq_lazy", add_built);

    static const struct {
        const char *what;
        double (*cost)(int size);
    } frames[] = {{"20,000 nested groups, against 2,000", deep_frame},
                  {"line 20,000 of the source, against line 2,000", source_frame},
                  {"2,000 lines of log and of errors, against 200", text_frame},
                  {"20,000 variables, against 2,000", variables_frame}};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++)
        printf("pane frame with %s\t%.2f\ttimes\t<= 2\n", frames[i].what,
               frames[i].cost(20000) / frames[i].cost(2000));
}

/* ---- Memory ---- */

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
    compare_sizes();
    return 0;
}
