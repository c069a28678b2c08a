/* cueline check: plays every branch of a scene's menus, and reports what goes wrong. */
#include "../check/search.h"
#include "../runner/wording.h"
#include "../script/program.h"
#include "../take/store.h"
#include "headless.h"
#include "progress.h"

enum { DEFAULT_PLAYS = 500, MOST_TAKES = 20 };

typedef struct {
    session scene;
    progress meter;
    int takes;
} checking;

static void keep_take(const session *scene)
{
    buffer take_text = {0}, path = {0}, message = {0};
    playback_write_take(scene->play, &take_text);
    if (store_add(scene->source.name, "check", &take_text, &path, &message)) {
        buffer_print(&message, "  To reproduce it: cueline play");
        add_shell_operand(&message, scene->source.name);
        buffer_print(&message, " --debug --take");
        add_shell_word(&message, buffer_text(&path));
    } else {
        buffer_print(&message, "; here it is:\n%s", buffer_text(&take_text));
    }
    complain_lines(STATUS_FAILED, buffer_text(&message));
    buffer_release(&take_text);
    buffer_release(&path);
    buffer_release(&message);
}

static void report_play(const check_search *search, const buffer *faults, void *data)
{
    checking *self = data;
    if (buffer_text_or_null(faults)) {
        progress_hide(&self->meter);
        complain_lines(STATUS_FAILED, buffer_text(faults));
        if (self->takes++ < MOST_TAKES)
            keep_take(&self->scene);
    }
    progress_show(&self->meter, "checking: %d plays, %zu to go", search->plays,
                  branches_left(&search->ways));
}

/* A play sees only the nodes that it enters. The others may have mistaken commands too. */
static void check_whole_script(check_search *search, const scene_module *module)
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
        if (!strstr(buffer_text(&search->reported), buffer_text(&fault))) {
            complain_lines(STATUS_FAILED, buffer_text(&fault));
            search->faults++;
        }
    }
    buffer_release(&fault);
}

static int run(const arguments *args)
{
    checking self = {0};
    check_search search = {.must_end = has_option(args, OPTION_LIMIT),
                           .most_plays = args->plays ? args->plays : DEFAULT_PLAYS,
                           .after_play = report_play,
                           .data = &self};
    playback_options options = {.probes = {coverage_probe(&search.seen)}, .always_replaying = true};
    int status = headless_open(&self.scene, args->operands[0], args, options);
    if (status == STATUS_OK) {
        search.play = self.scene.play;
        search.file = self.scene.source.file;
        search.limit = headless_goal(&self.scene, args, DEFAULT_LIMIT);
        check_run(&search);
        progress_hide(&self.meter);
        if (playback_module(search.play)->script)
            check_whole_script(&search, playback_module(search.play));
        buffer summary = {0};
        check_summarize(&search, self.scene.source.name, &summary);
        print_lines("", buffer_text(&summary));
        buffer_release(&summary);
        status = session_close(&self.scene, search.faults ? STATUS_FAILED : STATUS_OK);
    }
    check_release(&search);
    return status;
}

const command check_command = {
    .name = "check",
    .operands = "SCENE",
    .summary = "play every menu branch, and report faults and tasks never reached",
    .details = "Faults are crashes, hangs, refused trees, missing art, unset variables and waits\n"
               "that nothing can satisfy. Each comes with a take that reproduces it. Limits: 500\n"
               "plays, an hour and 200 choices a play, and 4 visits to a menu that loops.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_PLAYS | OPTION_LOG,
    .run = run,
};
