/* Runs test cases in the format of Yarn Spinner's own: yarn-conformance SCRIPT...
 * A script with a .testplan beside it must play as that says. Any other must fail to compile. */
#include "../../src/grid/encoding.h"
#include "../../src/yarn/yarn.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* ---- The functions that plans rely on ---- */

static bool call_assert(void *data, const cq_yarn_value *arguments, size_t count,
                        cq_yarn_value *result)
{
    (void)data, (void)count;
    return result->truth = arguments[0].truth;
}

static bool call_constant(void *data, const cq_yarn_value *arguments, size_t count,
                          cq_yarn_value *result)
{
    (void)arguments, (void)count;
    return cq_yarn_value_parse(data, result->type, result);
}

/* The sum of the numbers; after a string, as text added to it. */
static bool call_add(void *data, const cq_yarn_value *arguments, size_t count,
                     cq_yarn_value *result)
{
    static char text[256];
    char digits[CQ_YARN_NUMBER_SIZE];
    cq_yarn_value sum = {.type = CQ_YARN_NUMBER};
    bool has_prefix = result->type == CQ_YARN_STRING;
    (void)data;
    for (size_t i = has_prefix; i < count; i++)
        sum.number += arguments[i].number;
    if (has_prefix)
        snprintf(text, sizeof text, "%s%s", arguments[0].string, cq_yarn_value_text(sum, digits));
    *result = has_prefix ? (cq_yarn_value){.type = CQ_YARN_STRING, .string = text} : sum;
    return true;
}

static const cq_yarn_type a_bool[] = {CQ_YARN_BOOL};
static const cq_yarn_type numbers[] = {CQ_YARN_NUMBER, CQ_YARN_NUMBER, CQ_YARN_NUMBER};
static const cq_yarn_type string_and_number[] = {CQ_YARN_STRING, CQ_YARN_NUMBER};

static const cq_yarn_function declared[] = {
    {"assert", CQ_YARN_BOOL, a_bool, 1, false, call_assert, NULL},
    {"add_three_operands", CQ_YARN_NUMBER, numbers, 3, false, call_add, NULL},
    {"variadic_add", CQ_YARN_NUMBER, numbers, 1, true, call_add, NULL},
    {"variadic_string_add", CQ_YARN_STRING, string_and_number, 2, true, call_add, NULL},
    {"set_objective_complete", CQ_YARN_BOOL, string_and_number, 1, false, call_constant, "true"},
    {"is_objective_active", CQ_YARN_BOOL, string_and_number, 1, false, call_constant, "true"},
    {"get_quest_status", CQ_YARN_STRING, string_and_number, 1, false, call_constant, "InProgress"}};

static const cq_yarn_function bound_later[] = {
    {"dummy_bool", CQ_YARN_BOOL, NULL, 0, false, call_constant, "true"},
    {"dummy_number", CQ_YARN_NUMBER, NULL, 0, false, call_constant, "1"},
    {"dummy_string", CQ_YARN_STRING, NULL, 0, false, call_constant, "string"}};

/* ---- Plans ---- */

typedef struct {
    const cq_yarn_program *program;
    cq_yarn_story *story;
    cq_yarn_thread thread;
    cq_yarn_event event;
    size_t options_seen; /* of the open menu */
    bool had_problem;
} player;

static void note_problem(void *data, const cq_yarn_statement *where, const char *cause)
{
    printf("# line %u: %s\n", where ? where->line : 0, cause);
    ((player *)data)->had_problem = true;
}

static bool next_is(player *play, cq_yarn_event_kind kind)
{
    cq_yarn_event_kind found;
    do
        found = cq_yarn_step(play->story, &play->thread, &play->event);
    while (found == CQ_YARN_EVENT_ENTERED || found == CQ_YARN_EVENT_LEFT);
    if (found != kind && play->event.statement)
        printf("# came to line %u: %s\n", play->event.statement->line,
               play->event.fault ? play->event.fault : play->event.statement->display);
    return found == kind;
}

/* `expected` is * or `text`, perhaps with a # comment after it. */
static bool matches(const char *text, const char *expected)
{
    const char *close = *expected == '`' ? strrchr(expected, '`') : expected;
    size_t length = strlen(text);
    bool same = *expected == '*' || ((size_t)(close - expected) == length + 1 &&
                                     strncmp(expected + 1, text, length) == 0);
    if (!same)
        printf("# got `%s`\n", text);
    return same;
}

static bool line_matches(cq_yarn_text text, const char *expected)
{
    cq_yarn_line *line = cq_yarn_render(text, "en", true);
    bool same = line && matches(line->text, expected) && !line->problem;
    free(line);
    return same;
}

static bool command_matches(const cq_yarn_event *event, const char *expected)
{
    char *text = cq_yarn_fill(event->text);
    bool same = text && matches(text, expected);
    free(text);
    return same;
}

static bool option_matches(player *play, const char *expected)
{
    if ((!play->options_seen && !next_is(play, CQ_YARN_EVENT_OPTIONS)) ||
        play->options_seen == play->event.option_count)
        return false;
    const cq_yarn_option *option = &play->event.options[play->options_seen++];
    return line_matches(option->text, expected) &&
           option->available == !strstr(expected, "[disabled]");
}

static bool select_option(player *play, const char *number)
{
    bool saw_all = play->options_seen == play->event.option_count;
    play->options_seen = 0;
    return saw_all &&
           cq_yarn_choose(play->story, &play->thread, (uint32_t)strtoul(number, NULL, 10) - 1);
}

static bool set_variable(player *play, const char *assignment)
{
    char name[100], value[100];
    if (sscanf(assignment, "%99s = %99s", name, value) != 2)
        return false;
    uint32_t variable = cq_yarn_find_variable(play->program, name);
    return variable != CQ_YARN_NONE && cq_yarn_set_text(play->story, variable, value) == CQ_YARN_OK;
}

static bool set_saliency(player *play, const char *name)
{
    static const char *const names[] = {[CQ_YARN_BEST_LEAST_RECENT] = "best_least_recently_seen",
                                        [CQ_YARN_BEST] = "best",
                                        [CQ_YARN_FIRST] = "first"};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (names[i] && strcmp(names[i], name) == 0) {
            cq_yarn_set_saliency(play->story, (cq_yarn_saliency)i);
            return true;
        }
    }
    return false;
}

static bool start_at(player *play, const char *name)
{
    cq_yarn_start(&play->thread, cq_yarn_find_node(play->program, name));
    return play->thread.count > 0;
}

static bool follow(player *play, const char *step)
{
    const char *colon = strchr(step, ':');
    const char *rest = colon ? colon + 1 + strspn(colon + 1, " ") : "";
    if (strncmp(step, "line:", 5) == 0)
        return next_is(play, CQ_YARN_EVENT_LINE) && line_matches(play->event.text, rest);
    if (strncmp(step, "command:", 8) == 0)
        return next_is(play, CQ_YARN_EVENT_COMMAND) && command_matches(&play->event, rest);
    if (strncmp(step, "option:", 7) == 0)
        return option_matches(play, rest);
    if (strncmp(step, "select:", 7) == 0)
        return select_option(play, rest);
    if (strncmp(step, "set:", 4) == 0)
        return set_variable(play, rest);
    if (strncmp(step, "saliency:", 9) == 0)
        return set_saliency(play, rest);
    if (strncmp(step, "node:", 5) == 0)
        return start_at(play, rest);
    if (strcmp(step, "---") == 0)
        return start_at(play, "Start");
    if (strcmp(step, "stop") == 0)
        return next_is(play, CQ_YARN_EVENT_END);
    return !*step || *step == '#';
}

static bool follows_plan(const cq_yarn_program *program, char *plan)
{
    player play = {.program = program};
    play.story =
        cq_yarn_story_new(program, &(cq_yarn_host){.data = &play, .problem = note_problem});
    bool passes = play.story != NULL;
    for (size_t i = 0; passes && i < COUNT(bound_later); i++)
        passes = cq_yarn_bind(play.story, &bound_later[i]);
    if (passes && start_at(&play, "Start")) {
        cq_yarn_set_saliency(play.story, CQ_YARN_BEST_LEAST_RECENT);
        for (char *step = strtok(plan, "\n"); step && passes; step = strtok(NULL, "\n")) {
            step += strspn(step, " \t");
            for (char *end = strchr(step, '\0'); end > step && end[-1] == ' ';)
                *--end = '\0';
            passes = follow(&play, step) && !play.had_problem;
            if (!passes)
                printf("# at the plan's step: %s\n", step);
        }
        /* A plan may leave out its last `stop`, and the script may still have asserts to run. */
        passes = passes && next_is(&play, CQ_YARN_EVENT_END) && !play.had_problem;
    }
    cq_yarn_story_free(play.story);
    return passes;
}

/* As UTF-8, or NULL if it cannot be read. */
static char *read_text(const char *path)
{
    static char bytes[4 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    bool is_whole = feof(file);
    fclose(file);
    return is_whole ? cq_text_from_file(bytes, size, NULL) : NULL;
}

static bool passes_case(const char *path)
{
    char plan_path[4096];
    const char *point = strrchr(path, '.');
    snprintf(plan_path, sizeof plan_path, "%.*s.testplan", point ? (int)(point - path) : 0, path);
    char *script = read_text(path), *plan = read_text(plan_path);
    bool passes = false;
    if (script) {
        cq_yarn_source source = {path, script, strlen(script)};
        cq_yarn_job job = {&source, 1, declared, COUNT(declared), NULL, 0};
        cq_yarn_report report;
        cq_yarn_program *program = cq_yarn_compile(&job, &report);
        for (size_t i = 0; i < report.count; i++)
            if (report.diagnostics[i].is_error)
                printf("# line %u: %s\n", report.diagnostics[i].line, report.diagnostics[i].cause);
        passes = plan ? program && follows_plan(program, plan) : report.error_count > 0;
        cq_yarn_report_release(&report);
        cq_yarn_program_free(program);
    }
    free(script);
    free(plan);
    return passes;
}

int main(int count, char **paths)
{
    int passed = 0;
    printf("1..%d\n", count - 1);
    for (int i = 1; i < count; i++) {
        bool passes = passes_case(paths[i]);
        printf("%s %d - %s\n", passes ? "ok" : "not ok", i, paths[i]);
        passed += passes;
    }
    printf("# %d of %d cases pass\n", passed, count - 1);
    return count < 2 || passed < count - 1;
}
