/* Replays: a step back in a long scene, the intro demo without drawing, and a day of looping. */
#include "../../src/cli/session.h"
#include "../support/pty.h"
#include "median.h"
#include "workloads.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 9, FIVE_MINUTES = 300 * TICKS_A_SECOND };

static double milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_seek(session *scene, int64_t tick)
{
    double began = milliseconds_now();
    playback_seek(scene->play, tick);
    playback_work(scene->play, -1);
    return milliseconds_now() - began;
}

/* As the player does it: a new process, the feed into the inspector, and a frame. */
static bool step_back(void)
{
    session scene;
    if (session_open(&scene, SOURCE_DIR "/tests/bench/scenes/ten.c", &(arguments){0}, true, NULL))
        return false;
    playback_view(scene.play, 0, 0, true);
    time_seek(&scene, FIVE_MINUTES + ROUNDS);
    double times[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        times[i] = time_seek(&scene, playback_now(scene.play)->tick - 1);
    bool right =
        playback_now(scene.play)->tick == FIVE_MINUTES && !playback_now(scene.play)->errors;
    printf("step back at 5 min, ten things moving\t%.1f\tms\t<= 50\n", median_of(times, ROUNDS));
    return session_close(&scene, STATUS_OK) == STATUS_OK && right;
}

/* Each round includes starting the process and building the scene. */
static bool replay_intro(void)
{
    session scene;
    if (session_open(&scene, "intro", &(arguments){.given = OPTION_AUTO}, false, NULL))
        return false;
    const playback_status *now = playback_now(scene.play);
    playback_view(scene.play, -1, -1, false);
    double speeds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        playback_seek(scene.play, 0);
        double milliseconds = time_seek(&scene, (int64_t)10 * FIVE_MINUTES);
        speeds[i] = (double)now->tick * 1e3 / TICKS_A_SECOND / milliseconds;
    }
    bool right = now->ended && !now->errors;
    printf("replay of the intro, without drawing\t%.0f\ttimes real time\t>= 2000\n",
           median_of(speeds, ROUNDS));
    return session_close(&scene, STATUS_OK) == STATUS_OK && right;
}

static double peak_of_both_processes(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)process_first_child(getpid()));
    double scene = peak_bytes_in(path);
    require_result(scene > 0);
    return scene + peak_bytes();
}

/* The log and the timeline take some hours to fill to their bounds. */
static bool loop_for_a_day(void)
{
    const int64_t hour = INT64_C(3600) * TICKS_A_SECOND;
    session scene;
    if (session_open(&scene, "loop", &(arguments){0}, true, NULL))
        return false;
    double before = 0;
    /* More than once, so that the pages of the code that seeks and measures are not counted. */
    for (int hours = 4; hours <= 12; hours += 4) {
        time_seek(&scene, hours * hour);
        before = peak_of_both_processes();
    }
    time_seek(&scene, 24 * hour);
    bool right = playback_now(scene.play)->tick == 24 * hour && !playback_now(scene.play)->errors;
    printf("the loop demo with the pane, growth from hour 12 to hour 24\t%.0f\tkB\t<= 64\n",
           (peak_of_both_processes() - before) / 1024);
    return session_close(&scene, STATUS_OK) == STATUS_OK && right;
}

int main(void)
{
    /* Memory first, before the others raise its peak. */
    return loop_for_a_day() && step_back() && replay_intro() ? EXIT_SUCCESS : EXIT_FAILURE;
}
