/* The player's bytes and CPU beside hand-written ncurses, its rest, and how soon it reacts.
 * The workload: at 80 by 24, one glyph crosses 60 cells in 2 s beside a line being typed. */
#include "../support/pty.h"
#include "median.h"

#include <curses.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define LINE "The quick brown fox jumps over the lazy dog, and runs on far"

static const char program[] = BUILD_DIR "/cueline";

enum { RUNS = 5, LEAD_TICKS = 30, TICKS = 120 };

static const char scene[] =
    "#include <cueline/scene.h>\n"
    "CQ_SCENE(stage) {\n"
    "    cq_object glyph = cq_object_new(stage, .text = \"@\", .x = 5, .y = 5);\n"
    "    cq_object_new(stage, .text = \"%s\", .x = 5, .y = 1);\n"
    "    return cq_par(cq_seq(cq_delay(0.5), cq_move(glyph, 65, 5, 2)),\n"
    "                  cq_say(NULL, \"[pause 0.5]" LINE "\", .speed = 30));\n"
    "}\n";

/* Rain, under a word that changes after 5 s and then at each key. Only changed cells are sent, so
 * no two words have a letter in common. */
static const char rain[] =
    "#include <cueline/scene.h>\n"
    "static const char *word = \"%s\";\n"
    "static void set(cq_queue *queue, void *to) { (void)queue; word = to; }\n"
    "static void show(cq_canvas *canvas, void *data) {\n"
    "    (void)data;\n"
    "    cq_canvas_print(canvas, 2, 12, CQ_DEFAULT_COLOR, word);\n"
    "}\n"
    "CQ_SCENE(stage) {\n"
    "    return cq_par(cq_emit(CQ_RAIN), cq_paint(show, NULL, .z = 10),\n"
    "        cq_seq(cq_delay(5), cq_call(set, \"LATER\"),\n"
    "               cq_forever(cq_seq(cq_key('x'), cq_call(set, \"UUUUU\"),\n"
    "                                 cq_key('x'), cq_call(set, \"VVVVV\")))));\n"
    "}\n";

static int hand_written(void)
{
    struct timespec due;
    setlocale(LC_ALL, "");
    initscr();
    curs_set(0);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    mvaddstr(1, 5, "ready");
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (int tick = 0; tick <= TICKS; tick++) {
        mvaddstr(5, 4 + (tick + 1) / 2, " @"); /* rounded to nearest, as on the stage */
        mvaddnstr(20, 4, LINE, tick / 2);
        refresh();
        long nanoseconds = due.tv_nsec + (tick ? 1 : LEAD_TICKS) * (1000000000L / 60);
        due = (struct timespec){due.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
    getch();
    endwin();
    return EXIT_SUCCESS;
}

static pty terminal;

static void expect(const char *text)
{
    if (pty_read(&terminal, text, 30))
        return;
    fprintf(stderr, "\"%s\" never showed\n", text);
    exit(EXIT_FAILURE);
}

static void stop(void)
{
    kill(terminal.pid, SIGTERM);
    pty_wait(&terminal, 10);
    close(terminal.fd);
}

static void save(const char *format, const char *caption)
{
    FILE *file = fopen("draft", "w");
    if (!file || fprintf(file, format, caption) < 0 || fclose(file) || rename("draft", "scene.c"))
        exit(EXIT_FAILURE);
}

typedef struct {
    double bytes, milliseconds, wake_ups;
} cost;

static cost cost_of_the_next(double seconds)
{
    process_cost before = process_cost_of(terminal.pid);
    size_t bytes = terminal.total;
    pty_read(&terminal, NULL, seconds);
    process_cost after = process_cost_of(terminal.pid);
    return (cost){(double)(terminal.total - bytes), (after.cpu_seconds - before.cpu_seconds) * 1000,
                  (double)(after.wake_ups - before.wake_ups)};
}

/* Leaves the first paint out. */
static cost cost_of_playing(const char *const *words)
{
    pty_start(&terminal, true, words);
    expect("ready");
    pty_read(&terminal, NULL, 0.45);
    return cost_of_the_next(2.5);
}

static void measure_playing(const char *self)
{
    double bytes[2][RUNS], cpu[2][RUNS];
    cost rest = {0};
    for (int run = 0; run < 2 * RUNS; run++) {
        int ours = run % 2;
        cost spent = cost_of_playing(ours ? (const char *const[]){program, "play", "scene.c", NULL}
                                          : (const char *const[]){self, "--hand-written", NULL});
        bytes[ours][run / 2] = spent.bytes;
        cpu[ours][run / 2] = spent.milliseconds;
        if (run == 1)
            rest = cost_of_the_next(10);
        stop();
    }
    printf("terminal bytes, hand-written ncurses\t%.0f\tbytes\t\n", median_of(bytes[0], RUNS));
    printf("terminal bytes, against it\t%.2f\ttimes\t<= 1.1\n",
           median_of(bytes[1], RUNS) / median_of(bytes[0], RUNS));
    printf("terminal CPU, hand-written ncurses\t%.1f\tms\t\n", median_of(cpu[0], RUNS));
    printf("terminal CPU, against it\t%.2f\ttimes\t<= 3\n",
           median_of(cpu[1], RUNS) / median_of(cpu[0], RUNS));
    printf("output in 10 s at a prompt\t%.0f\tbytes\t<= 0\n", rest.bytes);
    printf("wake-ups in 10 s at a prompt\t%.0f\twake-ups\t<= 0\n", rest.wake_ups);
}

static void measure_reload(void)
{
    double milliseconds[RUNS];
    cost_of_playing((const char *const[]){program, "play", "scene.c", "--watch", NULL});
    for (int run = 0; run < RUNS; run++) {
        const char *caption = run % 2 ? "BBBB" : "AAAA";
        pty_forget(&terminal);
        double saved = pty_now();
        save(scene, caption);
        expect(caption);
        milliseconds[run] = (pty_now() - saved) * 1000;
        pty_read_until_quiet(&terminal, 0.3);
    }
    stop();
    printf("save to redrawn\t%.0f\tms\t<= 300\n", median_of(milliseconds, RUNS));
}

/* On a terminal that answers no query, and whose closing sends no SIGHUP. */
static void measure_reactions(void)
{
    double first_frame[RUNS], escape[RUNS], hang_up[RUNS];
    signal(SIGHUP, SIG_IGN);
    for (int run = 0; run < RUNS; run++) {
        double began = pty_now();
        pty_start(&terminal, false, (const char *const[]){program, "play", "scene.c", NULL});
        expect("ready");
        first_frame[run] = (pty_now() - began) * 1000;
        began = pty_now();
        pty_send(&terminal, "\033");
        expect("Paused");
        escape[run] = (pty_now() - began) * 1000;
        began = pty_now();
        close(terminal.fd);
        if (!process_gone_within(terminal.pid, 30))
            exit(EXIT_FAILURE);
        hang_up[run] = (pty_now() - began) * 1000;
    }
    printf("first frame, compiling included\t%.0f\tms\t<= 500\n", median_of(first_frame, RUNS));
    printf("Esc to the pause menu\t%.0f\tms\t<= 100\n", median_of(escape, RUNS));
    printf("closed terminal to exit\t%.0f\tms\t<= 1000\n", median_of(hang_up, RUNS));
}

static double seconds_until(const char *text)
{
    double began = pty_now();
    expect(text);
    return pty_now() - began;
}

static void measure_slow_link(void)
{
    const char *openssh = getenv("CUELINE_TEST_OPENSSH");
    char server[4096];
    snprintf(server, sizeof server, "%s/usr/sbin/sshd", openssh ? openssh : "");
    if (!openssh || access(server, X_OK) != 0) {
        fputs("Note: OpenSSH is not unpacked, so the slow link is left out.\n", stderr);
        return;
    }
    pty_start(&terminal, true,
              (const char *const[]){(SOURCE_DIR "/tests/support/local-ssh"), BUILD_DIR, "7000",
                                    "0.1", "-t", "server", program, "play", "scene.c", NULL});
    expect("ready");
    double five_seconds = seconds_until("LATER"), answers[RUNS];
    for (int run = 0; run < RUNS; run++) {
        pty_forget(&terminal);
        pty_send(&terminal, "x");
        answers[run] = seconds_until(run % 2 ? "VVVVV" : "UUUUU") * 1000;
    }
    pty_send(&terminal, "\003");
    pty_wait(&terminal, 10);
    close(terminal.fd);
    printf("5 s of rain over SSH at 7 kB/s, 0.1 s each way\t%.1f\ts\t<= 8\n", five_seconds);
    printf("a key's answer on that link\t%.0f\tms\t<= 1000\n", median_of(answers, RUNS));
}

static void measure_stop(void)
{
    pty_start(&terminal, true, (const char *const[]){program, "play", "scene.c", NULL});
    expect("ready");
    kill(terminal.pid, SIGSTOP);
    pty_read(&terminal, NULL, 2);
    kill(terminal.pid, SIGCONT);
    printf("5 s of rain, after 2 s stopped at their start\t%.1f\ts\t>= 4.5\n",
           seconds_until("LATER"));
    stop();
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--hand-written") == 0)
        return hand_written();
    char folder[] = "/tmp/cueline-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return EXIT_FAILURE;
    setenv("XDG_STATE_HOME", folder, 1);
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    save(scene, "ready");
    measure_playing("/proc/self/exe");
    measure_reactions();
    measure_reload();
    save(rain, "ready");
    measure_stop();
    measure_slow_link();
    fflush(stdout);
    execlp("rm", "rm", "-rf", folder, NULL);
    return EXIT_FAILURE;
}
