/* `cueline check` on a story whose 20 variables all matter to its end: the whole command's CPU time
 * and peak memory, over the states that it reports. */
#include "median.h"
#include "workloads.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 3, VARIABLES = 20 };

static const char program[] = BUILD_DIR "/.libs/cueline";

static void write_story(void)
{
    FILE *file = fopen("states.yarn", "w");
    require_result(file != NULL);
    fputs("title: Start\n---\n", file);
    for (int i = 0; i < VARIABLES; i++)
        fprintf(
            file,
            "Keeper: Question %d.\n-> Left\n    <<set $v%d = 1>>\n-> Right\n    <<set $v%d = 2>>\n",
            i, i, i);
    fputs("Keeper: Ready?\n-> Yes\n-> No\n<<if $v0", file);
    for (int i = 1; i < VARIABLES; i++)
        fprintf(file, " + $v%d", i);
    fputs(" > 30>>\nKeeper: Mostly right.\n<<else>>\nKeeper: Mostly left.\n<<endif>>\n===\n", file);
    require_result(fclose(file) == 0);
}

static double run_check(struct rusage *used)
{
    pid_t child = fork();
    if (child == 0) {
        char folder[4096];
        setenv("XDG_STATE_HOME", getcwd(folder, sizeof folder) ? folder : "", 1);
        setenv("LD_LIBRARY_PATH", BUILD_DIR "/.libs", 1);
        dup2(open("states.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        execl(program, program, "check", "states.yarn", "--strict", (char *)NULL);
        _exit(127);
    }
    int status;
    require_result(wait4(child, &status, 0, used) == child && status == 0);
    FILE *file = fopen("states.txt", "r");
    char line[4096] = "";
    while (file && fgets(line, sizeof line, file))
        continue;
    require_result(file && fclose(file) == 0);
    double states = strtod(line + strlen("states.yarn: "), NULL);
    require_result(states == (2 << VARIABLES));
    return states;
}

int main(void)
{
    write_story();
    double rates[RUNS], sizes[RUNS];
    for (int run = 0; run < RUNS; run++) {
        struct rusage used;
        double states = run_check(&used);
        rates[run] = states / ((double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6);
        sizes[run] = (double)used.ru_maxrss * 1024 / states;
    }
    printf("check searches a story of 20 variables\t%.0f\tstates a second\t200,000\n",
           median_of(rates, RUNS));
    printf("Its peak memory\t%.0f\tbytes a state\t200\n", median_of(sizes, RUNS));
    return 0;
}
