/* cueline check: searches a scene's routes, and reports what goes wrong. */
#include "../check/saves.h"
#include "../check/search.h"
#include "../runner/wording.h"
#include "../script/program.h"
#include "check_files.h"
#include "headless.h"
#include "progress.h"
#include "script_search.h"

enum { DEFAULT_PLAYS = 500, MOST_TAKES = 20 };

typedef struct {
    session scene;
    findings found;
    progress meter;
    int takes;
} checking;

/* ---- The search of a C scene ---- */

static void add_lines(findings *found, finding_kind kind, const char *lines)
{
    for (size_t length; *lines; lines += length + (lines[length] == '\n'))
        findings_print(found, kind, "%.*s", (int)(length = strcspn(lines, "\n")), lines);
}

static void report_play(const check_search *search, const buffer *faults, void *data)
{
    findings *found = data;
    buffer take = {0}, line = {0};
    for (const char *rest = buffer_text(faults); *rest; rest += line.length + 1) {
        buffer_clear(&take);
        buffer_clear(&line);
        playback_write_take(search->play, &take);
        buffer_add(&line, rest, strcspn(rest, "\n"));
        findings_add(found, FINDING_FAULT, NULL, buffer_text(&line), &take);
    }
    buffer_release(&take);
    buffer_release(&line);
    findings_progress(found, "%d plays", search->plays);
}

/* A play sees only the nodes that it enters. The others may have mistaken commands too. */
static void check_whole_script(check_search *search, const scene_module *module, findings *found)
{
    for (size_t i = 0; i < module->script->node_count; i++) {
        const cq_yarn_node *node = &module->script->nodes[i];
        coverage_expect(&search->seen, node->file, (int)node->line, "node", node->title);
    }
    cq_script_check(module->script);
    buffer fault = {0};
    const cq_problem *problem;
    for (size_t i = module->problems_at_load; (problem = cq_stage_problem(module->stage, i)); i++) {
        buffer_clear(&fault);
        word_problem(problem, &fault);
        if (!strstr(buffer_text(&search->reported), buffer_text(&fault)))
            add_lines(found, FINDING_FAULT, buffer_text(&fault));
    }
    buffer_release(&fault);
}

static int search_scene(checking *self, const arguments *args)
{
    check_search search = {.must_end = has_option(args, OPTION_LIMIT),
                           .most_plays = args->plays ? args->plays : DEFAULT_PLAYS,
                           .after_play = report_play,
                           .data = &self->found};
    playback_options options = {.probes = {coverage_probe(&search.seen)}, .always_replaying = true};
    int status = headless_open(&self->scene, args->operands[0], args, options);
    if (status == STATUS_OK) {
        search.play = self->scene.play;
        search.file = self->scene.source.file;
        search.limit = headless_goal(&self->scene, args, DEFAULT_LIMIT);
        check_run(&search);
        if (playback_module(search.play)->script)
            check_whole_script(&search, playback_module(search.play), &self->found);
        buffer text = {0};
        coverage_list_unreached(&search.seen, &text);
        add_lines(&self->found, FINDING_UNREACHED, buffer_text(&text));
        size_t unreached = text.length;
        buffer_clear(&text);
        check_summarize(&search, "", &text);
        buffer_cut(&text, (size_t)(strrchr(text.bytes, ':') - text.bytes));
        add_lines(&self->found, FINDING_DOUBT, buffer_text(&text) + unreached);
        buffer_release(&text);
        buffer_print(&self->found.effort, "%d play%s", search.plays, search.plays == 1 ? "" : "s");
    }
    check_release(&search);
    return status;
}

/* ---- The search of a script ---- */

/* The search of states knows only a story's start, so after a take or a save it is by plays. */
static int search(checking *self, const arguments *args)
{
    script_search script;
    bool is_script = script_search_open(&script, args);
    int status;
    if (is_script && script_is_at_start(&script.start)) {
        if ((status = session_open(&self->scene, args->operands[0], args, false, NULL)) ==
            STATUS_OK)
            check_script(&script.job, &self->found);
    } else if ((status = search_scene(self, args)) == STATUS_OK && is_script) {
        findings_print(&self->found, FINDING_DOUBT,
                       "After a take, keys or a save, a script is searched by plays with one seed, "
                       "and not by its states.");
        check_script_text(&script.job, &self->found);
    }
    script_search_release(&script);
    return status;
}

static int try_saves(checking *self, const arguments *args)
{
    session scene;
    playback_options options = {.always_replaying = true, .keeps_no_old_takes = true};
    int status = session_open(&scene, args->operands[0], args, false, &options);
    if (status != STATUS_OK)
        return status;
    size_t count = check_saves(scene.play, args->saves, &self->found);
    buffer_print(&self->found.effort, ", %zu save%s", count, count == 1 ? "" : "s");
    return session_close(&scene, STATUS_OK);
}

/* ---- The report ---- */

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static void show_progress(void *data, const char *text)
{
    progress_show(&((checking *)data)->meter, "checking: %s", text);
}

static void report_fault(void *data, const finding *fault)
{
    checking *self = data;
    buffer message = {0};
    buffer_print(&message, "%s\n", fault->message);
    if (fault->take && self->takes++ < MOST_TAKES)
        check_keep_take(&self->scene.source, fault->take, "To reproduce it", true, &message);
    progress_hide(&self->meter);
    complain_lines(STATUS_FAILED, buffer_text(&message));
    buffer_release(&message);
}

static void add_endings(const checking *self, buffer *text)
{
    int takes = 0;
    for (size_t i = 0; i < self->found.count; i++) {
        const finding *each = &self->found.all[i];
        if (each->kind != FINDING_ENDING)
            continue;
        buffer_print(text, "%s\n", each->message);
        if (takes++ < MOST_TAKES && each->take)
            check_keep_take(&self->scene.source, each->take, "To see it", false, text);
    }
    if (takes > MOST_TAKES)
        buffer_print(text, "For the takes of all %d endings, give --takes FOLDER.\n", takes);
}

static int report(checking *self, const arguments *args)
{
    findings *found = &self->found;
    buffer text = {0}, error = {0};
    progress_hide(&self->meter);
    findings_write_summary(found, &text);
    if (!args->takes)
        add_endings(self, &text);
    else if (!check_write_takes(&self->scene, args->takes, found, &text, &error))
        buffer_print(&error, "\n");
    if (args->graph)
        check_write_graph(&self->scene, args->graph, found, &error);
    findings_write_totals(found, self->scene.source.name,
                          playback_module(self->scene.play)->script ? "place" : "task", &text);
    print_lines("", buffer_text(&text));
    bool passes = findings_pass(found, has_option(args, OPTION_STRICT)) && !interrupted;
    if (!passes && findings_pass(found, false) && !interrupted)
        buffer_print(&error, "%s: it fails under --strict\n", self->scene.source.name);
    if (error.length > 0)
        complain_lines(STATUS_FAILED, buffer_text(&error));
    int status = passes && error.length == 0 ? STATUS_OK : STATUS_FAILED;
    buffer_release(&text);
    buffer_release(&error);
    return status;
}

static int run(const arguments *args)
{
    checking self = {.found = {.on_fault = report_fault,
                               .on_progress = show_progress,
                               .data = &self,
                               .interrupted = &interrupted,
                               .wants_graph = args->graph != NULL,
                               .wants_takes = args->takes != NULL}};
    /* A second Ctrl-C ends the program at once. */
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    int status = search(&self, args);
    if (status == STATUS_OK && args->saves)
        status = try_saves(&self, args);
    status = session_close(&self.scene, status == STATUS_OK ? report(&self, args) : status);
    findings_release(&self.found);
    return status;
}

const command check_command = {
    .name = "check",
    .operands = "SCENE",
    .summary = "search every route, and report faults, dead ends and what is never reached",
    .details = "Faults are crashes, hangs, dead ends, wrong commands, missing art, unset variables\n"
               "and waits that nothing can satisfy. Each comes with a take that reproduces it. The\n"
               "summary begins with whether every route was covered, or what was not and why.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_PLAYS | OPTION_LOG | OPTION_STRICT | OPTION_GRAPH |
               OPTION_TAKES | OPTION_SAVES | OPTION_MEMORY,
    .run = run,
};
