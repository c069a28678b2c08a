/* A long script in the player: from a cold start to its first frame, and from an edit to redrawn.
 */
#include "../support/pty.h"
#include "median.h"
#include "workloads.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RUNS = 9 };

static const char program[] = BUILD_DIR "/.libs/cueline";
static pty terminal;
static const char *opening = ""; /* the story's first commands */

enum { MOST_FILES = 10, NAME_BYTES = 32 };

static void name_file(char name[NAME_BYTES], int number)
{
    snprintf(name, NAME_BYTES, "story/part%d.yarn", number);
}

/* A file of one node, of lines of 200 bytes. File 0 starts the story. */
static void write_file(int number, int lines, const char *caption)
{
    FILE *file = fopen("part.new", "w");
    require_result(file != NULL);
    if (number == 0)
        fprintf(file, "title: Start\n---\n%s<<declare $n = 0>>\n<<object sign text=%s y=5>>\n",
                opening, caption);
    else
        fprintf(file, "title: Part%d\n---\n", number);
    for (int i = 0; i < lines; i++)
        fprintf(file,
                "Keeper: Line %06d of the log says that the lamp was [b]lit[/b] at dusk, that {$n} "
                "ships passed the point before midnight, and that the wind went round to the north "
                "towards the grey of the morning.\n",
                number * lines + i);
    fputs("===\n", file);
    char name[NAME_BYTES];
    name_file(name, number);
    require_result(fclose(file) == 0 && rename("part.new", name) == 0);
}

static double milliseconds_until(const char *text, double began)
{
    require_result(pty_read(&terminal, text, 30));
    return (pty_now() - began) * 1000;
}

static double start(const char *option)
{
    double began = pty_now();
    pty_start(&terminal, true, (const char *const[]){program, "play", "./story", option, NULL});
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

static double first_frame(int files, double *bytes)
{
    double times[RUNS];
    for (int i = 0; i < files; i++)
        write_file(i, 10000, "ready");
    for (int run = 0; run < RUNS; run++) {
        times[run] = start(NULL);
        *bytes = peak_of(terminal.pid) + peak_of(process_first_child(terminal.pid));
        stop();
    }
    return median_of(times, RUNS);
}

/* The music is a tenth of a second of one level, in 8-bit mono. */
static double first_frame_with_music(void)
{
    static const char wav[44 + 800] =
        "RIFF\x44\3\0\0WAVEfmt \20\0\0\0\1\0\1\0\x40\37\0\0\x40\37\0\0"
        "\1\0\10\0data\x20\3\0\0";
    FILE *file = fopen("story/tune.wav", "wb");
    require_result(file && fwrite(wav, sizeof wav, 1, file) == 1 && fclose(file) == 0);
    opening = "<<music tune.wav>>\n";
    double bytes, time = first_frame(1, &bytes);
    opening = "";
    require_result(unlink("story/tune.wav") == 0);
    return time;
}

static double redraw(int lines)
{
    double times[RUNS];
    write_file(0, lines, "ready");
    start("--watch");
    for (int run = 0; run < RUNS; run++) {
        const char *caption = run % 2 ? "BBBBB" : "AAAAA";
        pty_read(&terminal, NULL, 0.3);
        pty_forget(&terminal);
        write_file(0, lines, caption);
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
    setenv("ALSOFT_DRIVERS", "null", 1);
    setenv("TERM", "xterm-256color", 1);
    require_result(mkdir("story", 0700) == 0);
    double redrawn = redraw(1000), small_bytes, large_bytes;
    double with_music = first_frame_with_music();
    double small = first_frame(1, &small_bytes), large = first_frame(MOST_FILES, &large_bytes);
    printf("a script of 10,000 lines, from a cold start to its first frame\t%.0f\tms\t<= 100\n",
           small);
    printf("that script with music, times the time\t%.2f\ttimes\t\n", with_music / small);
    printf("ten times that script, times the time\t%.1f\ttimes\t<= 12\n", large / small);
    printf("ten times that script, times the memory\t%.1f\ttimes\t<= 12\n",
           large_bytes / small_bytes);
    printf("a script of 1,000 lines, from an edit to redrawn\t%.0f\tms\t<= 50\n", redrawn);
    for (int i = 0; i < MOST_FILES; i++) {
        char name[NAME_BYTES];
        name_file(name, i);
        require_result(unlink(name) == 0);
    }
    require_result(rmdir("story") == 0 && chdir("..") == 0 && rmdir(folder) == 0);
    return EXIT_SUCCESS;
}
