/* cueline check: searches a scene's routes, and reports what goes wrong. */
#include "../check/saves.h"
#include "../check/search.h"
#include "check_files.h"
#include "headless.h"
#include "progress.h"
#include "script_search.h"

enum { MOST_TAKES = 20 };

typedef struct {
    session scene;
    findings found;
    progress meter;
    int takes;
} checking;

/* ---- The search of a C scene ---- */

static int search_scene(checking *self, const arguments *args)
{
    playback_options options = {.always_replaying = true, .keeps_no_old_takes = true};
    int status = headless_open(&self->scene, args->operands[0], args, options);
    if (status != STATUS_OK)
        return status;
    playback *play = self->scene.play;
    search_routes(play, has_option(args, OPTION_LIMIT) ? self->scene.origin + args->limit : NEVER,
                  args->plays ? args->plays : DEFAULT_PLAYS, &self->found);
    return STATUS_OK;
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
    .details =
        "Faults are crashes, hangs, dead ends, wrong commands, missing art, unset variables\n"
        "and waits that nothing can satisfy. Each comes with a take that reproduces it. The\n"
        "summary begins with whether every route was covered, or what was not and why.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_PLAYS | OPTION_LOG | OPTION_STRICT | OPTION_GRAPH |
               OPTION_TAKES | OPTION_SAVES | OPTION_MEMORY,
    .run = run,
};
