/* Any script that compiles is played, from every node. A copy of the state and the thread, put
 * back, must take the same step again. */
#include "../../src/yarn/yarn.h"
#include "fuzz.h"

#include <string.h>

enum { STEPS = 60, MOST_NODES = 6 };

static uint32_t pick(void *data, uint32_t count)
{
    uint32_t *seed = data;
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % count;
}

static double fraction(void *data)
{
    return pick(data, 1000) / 1000.0;
}

static void show(cq_yarn_text text)
{
    cq_yarn_line *line = cq_yarn_render(text, "en", true);
    REQUIRE(line);
    free(line);
}

static cq_yarn_event_kind step(cq_yarn_story *story, cq_yarn_thread *thread, uint32_t *seed)
{
    cq_yarn_event event;
    cq_yarn_event_kind kind = cq_yarn_step(story, thread, &event);
    if (kind == CQ_YARN_EVENT_LINE || kind == CQ_YARN_EVENT_COMMAND)
        show(event.text);
    for (size_t i = 0; i < event.option_count; i++)
        show(event.options[i].text);
    if (kind == CQ_YARN_EVENT_OPTIONS)
        REQUIRE(cq_yarn_choose(story, thread, pick(seed, (uint32_t)event.option_count + 1) - 1));
    REQUIRE(kind != CQ_YARN_EVENT_FAULT || (*event.fault && event.statement && !thread->count));
    return kind;
}

static void step_twice(cq_yarn_story *story, cq_yarn_thread *thread, uint32_t *seed)
{
    cq_yarn_state state = cq_yarn_story_state(story);
    size_t size = state.count * sizeof *state.words;
    char *before = malloc(2 * size + 1);
    REQUIRE(before);
    cq_yarn_thread again = *thread;
    uint32_t first_seed = *seed;
    memcpy(before, state.words, size);
    cq_yarn_event_kind kind = step(story, thread, seed);
    memcpy(before + size, state.words, size);
    memcpy(state.words, before, size);
    *seed = first_seed;
    /* Both tries count towards the limit on work, so only one of them may reach it. */
    if (step(story, &again, seed) != CQ_YARN_EVENT_FAULT && kind != CQ_YARN_EVENT_FAULT) {
        REQUIRE(memcmp(before + size, state.words, size) == 0);
        REQUIRE(memcmp(thread, &again, cq_yarn_thread_size(thread)) == 0);
    }
    free(before);
}

static void play(const cq_yarn_program *program, uint32_t seed)
{
    cq_yarn_host host = {.data = &seed,
                         .pick = pick,
                         .fraction = fraction,
                         .keeps_states = seed % 2,
                         .most_silent_statements = 3000};
    cq_yarn_story *story = cq_yarn_story_new(program, &host);
    REQUIRE(story);
    cq_yarn_set_saliency(story, (cq_yarn_saliency)(seed / 2 % 4));
    uint32_t node_count, variable_count;
    const cq_yarn_node *nodes = cq_yarn_nodes(program, &node_count);
    for (uint32_t i = 0; i < 2 * node_count && i < 2 * MOST_NODES; i++) {
        cq_yarn_thread thread;
        cq_yarn_place place = {i / 2, i % 2 * pick(&seed, nodes[i / 2].statement_count + 1)};
        REQUIRE(cq_yarn_put(program, &thread, &place, 1, (cq_yarn_moment)(i % 2 * pick(&seed, 3))));
        for (int steps = 0; steps < STEPS && thread.count; steps++) {
            if (host.keeps_states)
                step_twice(story, &thread, &seed);
            else
                step(story, &thread, &seed);
        }
    }
    /* Whatever a variable prints sets it to the same value. */
    const cq_yarn_variable *variables = cq_yarn_variables(program, &variable_count);
    const uint32_t *words = cq_yarn_story_state(story).words;
    for (uint32_t i = 0; i < variable_count; i++) {
        uint32_t word = variables[i].is_smart ? 0 : words[variables[i].word];
        if (cq_yarn_set_text(story, i, cq_yarn_get_text(story, i)) == CQ_YARN_OK)
            REQUIRE(words[variables[i].word] == word);
        else
            REQUIRE(variables[i].is_smart || variables[i].enum_name);
    }
    cq_yarn_story_free(story);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cq_yarn_source source = {"a.yarn", (const char *)data, size};
    cq_yarn_report report;
    cq_yarn_program *program =
        cq_yarn_compile(&(cq_yarn_job){.sources = &source, .source_count = 1}, &report);
    if (program)
        play(program, (uint32_t)size);
    cq_yarn_report_release(&report);
    cq_yarn_program_free(program);
    return 0;
}
