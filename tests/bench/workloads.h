/* What the C and C++ benchmarks share: the workloads' numbers, the meters and the output. */
#ifndef CUELINE_BENCH_WORKLOADS_H
#define CUELINE_BENCH_WORKLOADS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LEGS = 4,           /* a mover's moves, each followed by a pause */
    TASKS_A_MOVER = 9,  /* those, and their sequence */
    MOVING_TICKS = 180, /* by when every mover has arrived */
    EASINGS = 30,
    CHURN_TICKS = 600,
    CHURN_LIFE = 30,     /* ticks for which an object is kept */
    CHURN_CANCEL_AT = 6, /* the age at which every other tree is cancelled */
    WRONG_RESULT = 3     /* an exit status */
};

#define PAUSE_SECONDS 0.25

/* As large as a game's object, so that no two positions share a cache line. */
typedef struct {
    float position[2];
    char rest[248];
} game_object;

static inline double leg_seconds(int staggered, long mover)
{
    return staggered ? 0.3 + (double)(mover * 7919 % 100003) * 2e-6 : 0.5;
}

/* Visits each of `count` places once, in no order that a processor can foresee. */
static inline long *shuffled(long count)
{
    long *order = (long *)calloc((size_t)count, sizeof *order);
    unsigned long long state = 1;
    for (long i = 0; i < count; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        long other = (long)((state >> 33) % (unsigned long long)(i + 1));
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static inline double cpu_nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* Not ru_maxrss, which starts at the parent's size. */
static inline double peak_bytes_in(const char *status_path)
{
    char line[256];
    double kilobytes = 0;
    FILE *status = fopen(status_path, "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            kilobytes = strtod(line + 6, NULL);
    if (status)
        fclose(status);
    return kilobytes * 1024;
}

static inline double peak_bytes(void)
{
    return peak_bytes_in("/proc/self/status");
}

static inline void require_result(int right)
{
    if (!right) {
        fputs("wrong result\n", stderr);
        exit(WRONG_RESULT);
    }
}

/* Nanoseconds to build a task, nanoseconds a tick, and bytes a task. */
static inline void print_figures(double build, double tick, double bytes)
{
    printf("%.2f %.2f %.1f\n", build, tick, bytes);
}

#endif
