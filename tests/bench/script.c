/* A script in a host: entering a long node, and saving and restoring after short and long play. */
#include "median.h"
#include "workloads.h"

#include <cueline/script.h>
#include <stdio.h>
#include <string.h>

enum { RUNS = 15, OBJECTS = 100, VARIABLES = 1000, LINES = 10000 };

static char source[4 << 20], save[1 << 20];

static void require(bool holds)
{
    if (!holds)
        exit(EXIT_FAILURE);
}

static cq_script *load(cq_stage **stage)
{
    *stage = cq_stage_new(80, 24);
    cq_stage_add_file(*stage, "story.yarn", source, strlen(source));
    cq_script *script = cq_script_load(*stage, "story.yarn");
    require(script != NULL);
    return script;
}

static double milliseconds_since(double began)
{
    return (cpu_nanoseconds() - began) / 1e6;
}

static void measure_entering(void)
{
    char *end = source + sprintf(source, "title: Start\n---\n");
    for (int i = 0; i < LINES; i++)
        end += sprintf(end, "Cat: This is line %d of a very long node.\n", i);
    sprintf(end, "===\n");
    double costs[RUNS];
    for (int run = 0; run < RUNS; run++) {
        cq_stage *stage;
        cq_script *script = load(&stage);
        double began = cpu_nanoseconds();
        cq_add(cq_stage_queue(stage), cq_script_run(script, NULL));
        cq_update(cq_stage_queue(stage), 0);
        costs[run] = milliseconds_since(began);
        require(cq_stage_prompt(stage)->state == CQ_PROMPT_TYPING);
        cq_stage_free(stage);
    }
    printf("A script enters a node of 10,000 lines\t%.2f\tms\t\n", median_of(costs, RUNS));
}

/* Every object is in mid-move whenever it is saved. */
static void write_busy_story(void)
{
    char *end = source + sprintf(source, "title: Start\n---\n");
    for (int i = 0; i < VARIABLES; i++)
        end += sprintf(end, "<<declare $v%d = %d.5>>\n", i, i);
    for (int i = 0; i < OBJECTS; i++)
        end += sprintf(end, "<<object o%d text=\"=^.^=\" y=%d>>\n", i, i % 24);
    end += sprintf(end, "<<speaker Cat seconds=1>>\n<<jump Round>>\n===\ntitle: Round\n---\n");
    for (int i = 0; i < OBJECTS; i++)
        end += sprintf(end, "<<move o%d {dice(75)} {dice(23)} 10 &>>\n", i);
    sprintf(end, "<<set $v0 += 1>>\nCat: Round {$v0}.\n<<join>>\n<<jump Round>>\n===\n");
}

static void measure_saves(const char *when, double seconds)
{
    cq_stage *stage;
    cq_script *script = load(&stage);
    cq_add(cq_stage_queue(stage), cq_script_run(script, NULL));
    for (int second = 0; second < seconds; second++)
        cq_update(cq_stage_queue(stage), 1);

    double saves[RUNS], restores[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double began = cpu_nanoseconds();
        size_t length = cq_script_save(script, save, sizeof save);
        saves[run] = milliseconds_since(began);
        require(length > 0 && length < sizeof save);

        cq_stage *fresh;
        cq_script *again = load(&fresh);
        began = cpu_nanoseconds();
        cq_add(cq_stage_queue(fresh), cq_script_restore(again, save));
        cq_update(cq_stage_queue(fresh), 0);
        restores[run] = milliseconds_since(began);
        require(!cq_stage_problem(fresh, 0) &&
                strcmp(cq_get(fresh, "v0"), cq_get(stage, "v0")) == 0);
        cq_stage_free(fresh);
    }
    printf("Saving 100 moving objects and 1,000 variables, after %s\t%.2f\tms\t16 ms\n", when,
           median_of(saves, RUNS));
    printf("Restoring them, after %s\t%.2f\tms\t16 ms\n", when, median_of(restores, RUNS));
    cq_stage_free(stage);
}

int main(void)
{
    measure_entering();
    write_busy_story();
    measure_saves("a minute", 61);
    measure_saves("ten hours", 36001);
    return 0;
}
