/* How fast a take replays: a step back in a long scene, and the intro demo without drawing. */
#include "../../src/cli/session.h"
#include "median.h"

#include <stdio.h>
#include <time.h>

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

int main(void)
{
    return step_back() && replay_intro() ? EXIT_SUCCESS : EXIT_FAILURE;
}
