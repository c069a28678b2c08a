/* The bytes that the showpieces send at 80 by 24, in both colour modes, beside their casts.
 * Every tick is drawn, without waiting for the clock, so the bytes are the same on each run. */
#include "../../src/cli/session.h"
#include "../../src/term/screen.h"
#include "workloads.h"

#include <jansson.h>
#include <stdio.h>
#include <time.h>

typedef struct {
    double bytes, color_bytes, cpu_seconds, seconds;
} cost;

static double cast_bytes(const char *demo)
{
    char folder[] = "/tmp/cueline-bench-XXXXXX", command[4096];
    require_result(mkdtemp(folder) != NULL);
    snprintf(command, sizeof command,
             "cd %s && '" BUILD_DIR "/cueline' export %s --auto --seed 7 -o it.cast && cat it.cast;"
             "rm -r %s",
             folder, demo, folder);
    FILE *cast = popen(command, "r"); /* NOLINT(cert-env33-c): the words are the benchmark's own */
    require_result(cast != NULL);
    double bytes = 0;
    for (json_t *line; (line = json_loadf(cast, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line))
        if (json_is_array(line) && strcmp(json_string_value(json_array_get(line, 1)), "o") == 0)
            bytes += (double)json_string_length(json_array_get(line, 2));
    require_result(pclose(cast) == 0 && bytes > 0);
    return bytes;
}

static size_t color_bytes_in(const char *frame)
{
    size_t bytes = 0;
    while ((frame = strstr(frame, "\033["))) {
        size_t length = 3 + strspn(frame + 2, "0123456789;:");
        bytes += frame[length - 1] == 'm' ? length : 0;
        frame += length;
    }
    return bytes;
}

static cost cost_of_playing(const char *demo, const char *color_claim)
{
    setenv("COLORTERM", color_claim, 1);
    const char *error;
    term_screen *screen = screen_open(&error);
    session scene;
    arguments args = {.given = OPTION_AUTO | OPTION_SEED, .seed = 7};
    require_result(screen && screen_reset(screen, 80, 24) &&
                   session_open(&scene, demo, &args, false, NULL) == STATUS_OK);
    playback_view(scene.play, 80, 24, false);
    playback_work(scene.play, -1);
    const playback_status *now = playback_now(scene.play);
    cost spent = {0};
    for (bool whole; !now->ended;) {
        playback_advance(scene.play, 1);
        playback_work(scene.play, -1);
        require_result(!now->fault && !now->errors);
        clock_t began = clock();
        const buffer *frame = screen_render(screen, playback_screen(scene.play), 0, &whole);
        spent.cpu_seconds += (double)(clock() - began) / CLOCKS_PER_SEC;
        spent.bytes += (double)frame->length;
        spent.color_bytes += (double)color_bytes_in(buffer_text(frame));
    }
    spent.seconds = (double)now->tick / TICKS_A_SECOND;
    screen_close(screen);
    require_result(session_close(&scene, STATUS_OK) == STATUS_OK);
    return spent;
}

static void report(const char *demo, const char *mode, cost spent, double cast)
{
    printf("%s in %s\t%.0f\tkB/s\t\n", demo, mode, spent.bytes / spent.seconds / 1000);
    printf("  against its cast\t%.2f\ttimes\t<= 1.1\n", spent.bytes / cast);
    printf("  of those bytes, colours and styles\t%.0f\t%%\t\n",
           100 * spent.color_bytes / spent.bytes);
    printf("  CPU to turn a second of cells into bytes\t%.1f\tms\t\n",
           1000 * spent.cpu_seconds / spent.seconds);
}

int main(void)
{
    static const char *const demos[] = {"intro", "aurora", "launch"};
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    unsetenv("STY");
    for (size_t i = 0; i < sizeof demos / sizeof *demos; i++) {
        double cast = cast_bytes(demos[i]);
        cost direct = cost_of_playing(demos[i], "truecolor");
        printf("%s as a cast\t%.0f\tkB/s\t\n", demos[i], cast / direct.seconds / 1000);
        report(demos[i], "direct colour", direct, cast);
        report(demos[i], "256 colours", cost_of_playing(demos[i], ""), cast);
    }
    return EXIT_SUCCESS;
}
