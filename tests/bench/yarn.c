/* Compiling a long script and one ten times as long, and stepping through a story's states. */
#include "../../src/yarn/yarn.h"
#include "median.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 10000, BYTES_A_LINE = 300, LINES_A_NODE = 100, ROUNDS = 9, STATES = 2000000 };

typedef struct {
    double seconds, bytes;
} cost;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* About 200 bytes a line, each with an ID; of ten, one has markup, one a value, two are options. */
static cq_yarn_source write_script(int lines)
{
    static const char words[] =
        "the keeper walks the wall at night and counts the lamps that are still burning in the "
        "valley, and then he walks it again to be sure that none has gone out since then.";
    static const char *const starts[10] = {[2] = "Cat: [b]Listen[/b], ",
                                           [4] = "Cat: For {$fish + 1} fish ",
                                           [7] = "-> Say ",
                                           [8] = "-> Deny "};
    char *text = malloc((size_t)lines * BYTES_A_LINE), *at = text;
    if (!text)
        exit(1);
    for (int i = 0; i < lines; i++) {
        if (i % LINES_A_NODE == 0)
            at += sprintf(at, "title: N%d\n---\n<<set $fish += 1>>\n", i);
        at += sprintf(at, "%s%s #line:%08x\n", starts[i % 10] ? starts[i % 10] : "Keeper: So ",
                      words, (unsigned)i);
        if (i % LINES_A_NODE == LINES_A_NODE - 1)
            at += sprintf(at, "<<jump N%d>>\n===\n", (i + 1) % lines);
    }
    return (cq_yarn_source){"long.yarn", text, (size_t)(at - text)};
}

static cq_yarn_program *compile(const cq_yarn_source *source)
{
    cq_yarn_report report;
    cq_yarn_program *program =
        cq_yarn_compile(&(cq_yarn_job){.sources = source, .source_count = 1}, &report);
    if (!program || report.count)
        exit(1);
    return program;
}

/* In a new process, so that every round has to get its memory from the system. */
static cost compile_cold(const cq_yarn_source *source)
{
    int ends[2];
    cost spent;
    if (pipe(ends) != 0)
        exit(1);
    if (fork() == 0) {
        cost before = {cpu_seconds(), heap_bytes()};
        compile(source);
        spent = (cost){cpu_seconds() - before.seconds, heap_bytes() - before.bytes};
        _exit(write(ends[1], &spent, sizeof spent) != sizeof spent);
    }
    close(ends[1]);
    if (read(ends[0], &spent, sizeof spent) != sizeof spent)
        exit(1);
    close(ends[0]);
    wait(NULL);
    return spent;
}

static void compare_sizes(void)
{
    cq_yarn_source small = write_script(LINES), large = write_script(10 * LINES);
    double seconds[ROUNDS], ratios[ROUNDS], growth = 0;
    for (int round = 0; round < ROUNDS; round++) {
        cost one = compile_cold(&small), ten = compile_cold(&large);
        seconds[round] = one.seconds;
        ratios[round] = ten.seconds / one.seconds;
        growth = ten.bytes / one.bytes;
    }
    printf("compiling a script of 10,000 lines, %.1f MB\t%.1f\tms of CPU\tabout 15\n",
           (double)small.size / 1e6, median_of(seconds, ROUNDS) * 1000);
    printf("ten times the script: compile time\t%.1f\ttimes\t<= 12\n", median_of(ratios, ROUNDS));
    printf("ten times the script: the program's memory\t%.1f\ttimes\t<= 12\n", growth);
    free((char *)small.bytes);
    free((char *)large.bytes);
}

static void step_menus(void)
{
    static const char text[] = "title: A\n---\n-> a\n <<set $n += 1>>\n-> b <<if $n > 3>>\n"
                               " <<set $n = $n % 3>>\n-> c\n<<jump A>>\n===\n";
    cq_yarn_program *program = compile(&(cq_yarn_source){"menu.yarn", text, strlen(text)});
    cq_yarn_story *story = cq_yarn_story_new(program, NULL);
    cq_yarn_thread thread;
    cq_yarn_event event;
    cq_yarn_start(&thread, 0);
    double began = cpu_seconds();
    for (uint32_t menus = 0; story && thread.count && menus < STATES;)
        if (cq_yarn_step(story, &thread, &event) == CQ_YARN_EVENT_OPTIONS)
            cq_yarn_choose(story, &thread, menus++ % 3);
    if (!story || !thread.count)
        exit(1);
    printf("a script's menus, offered and chosen\t%.1f\tmillion a second\t\n",
           STATES / (cpu_seconds() - began) / 1e6);
    cq_yarn_story_free(story);
    cq_yarn_program_free(program);
}

int main(void)
{
    compare_sizes();
    step_menus();
    return 0;
}
