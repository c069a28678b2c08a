/* A long script in the player: from a cold start to its first frame, and from an edit to redrawn.
 */
#include "../support/pty.h"
#include "median.h"
#include "workloads.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RUNS = 9 };

static const char program[] = BUILD_DIR "/.libs/cueline";
static pty terminal;

/* One node, of lines of 200 bytes. */
static void write_story(int lines, const char *caption)
{
    FILE *file = fopen("story.new", "w");
    require_result(file != NULL);
    fprintf(file, "title: Start\n---\n<<declare $n = 0>>\n<<object sign text=%s y=5>>\n", caption);
    for (int i = 0; i < lines; i++)
        fprintf(file,
                "Keeper: Line %06d of the log says that the lamp was [b]lit[/b] at dusk, that {$n} "
                "ships passed the point before midnight, and that the wind went round to the north "
                "towards the morning.\n",
                i);
    fputs("===\n", file);
    require_result(fclose(file) == 0 && rename("story.new", "story.yarn") == 0);
}

static double milliseconds_until(const char *text, double began)
{
    require_result(pty_read(&terminal, text, 30));
    return (pty_now() - began) * 1000;
}

static double start(const char *option)
{
    double began = pty_now();
    pty_start(&terminal, true, (const char *const[]){program, "play", "story.yarn", option, NULL});
    return milliseconds_until("ready", began);
}

static void stop(void)
{
    pty_send(&terminal, "\003");
    require_result(pty_wait(&terminal, 30) == 0);
    close(terminal.fd);
}

static double peak_of(pid_t process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    return peak_bytes_in(path);
}

static double first_frame(int lines, double *bytes)
{
    double times[RUNS];
    write_story(lines, "ready");
    for (int run = 0; run < RUNS; run++) {
        times[run] = start(NULL);
        *bytes = peak_of(terminal.pid) + peak_of(process_first_child(terminal.pid));
        stop();
    }
    return median_of(times, RUNS);
}

static double redraw(int lines)
{
    double times[RUNS];
    write_story(lines, "ready");
    start("--watch");
    for (int run = 0; run < RUNS; run++) {
        const char *caption = run % 2 ? "BBBBB" : "AAAAA";
        pty_read(&terminal, NULL, 0.3);
        pty_forget(&terminal);
        write_story(lines, caption);
        times[run] = milliseconds_until(caption, pty_now());
    }
    stop();
    return median_of(times, RUNS);
}

int main(void)
{
    /* Past libtool's wrapper, which is a shell script and would be most of the time. */
    char folder[] = "story-XXXXXX";
    require_result(mkdtemp(folder) && chdir(folder) == 0);
    setenv("LD_LIBRARY_PATH", BUILD_DIR "/.libs", 1);
    setenv("XDG_STATE_HOME", BUILD_DIR "/story-state", 1);
    setenv("XDG_DATA_HOME", BUILD_DIR "/story-state", 1);
    setenv("TERM", "xterm-256color", 1);
    double small_bytes, large_bytes;
    double small = first_frame(10000, &small_bytes), large = first_frame(100000, &large_bytes);
    printf("a script of 10,000 lines, from a cold start to its first frame\t%.0f\tms\t<= 100\n",
           small);
    printf("ten times that script, times the time\t%.1f\ttimes\t<= 12\n", large / small);
    printf("ten times that script, times the memory\t%.1f\ttimes\t<= 12\n",
           large_bytes / small_bytes);
    printf("a script of 1,000 lines, from an edit to redrawn\t%.0f\tms\t<= 50\n", redraw(1000));
    return unlink("story.yarn") == 0 && chdir("..") == 0 && rmdir(folder) == 0 ? EXIT_SUCCESS
                                                                               : EXIT_FAILURE;
}
