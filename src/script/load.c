/* Reads and compiles a script's files, and joins its story to the stage. */
#include "../grid/text.h"
#include "commands.h"
#include "definitions.h"
#include "folder.h"
#include "host.h"
#include "live.h"
#include "node.h"
#include "outline.h"
#include "project.h"
#include "translation.h"
#include "variables.h"

#include <stdlib.h>
#include <string.h>

/* ---- What the story asks of the stage ---- */

static double draw_fraction(void *data)
{
    const cq_script *script = data;
    return script->is_reading ? 0 : cq_random(script->stage);
}

static uint32_t draw_one_of(void *data, uint32_t count)
{
    return (uint32_t)(draw_fraction(data) * count);
}

static void note_change(void *data, uint32_t variable)
{
    (void)variable;
    cq_script *script = data;
    script->live_is_stale = true;
    cq_stage_variables_changed(script->stage);
}

static void note_problem(void *data, const cq_yarn_statement *where, const char *cause)
{
    const cq_script *script = data;
    cq_stage_report(script->stage, where ? cq_script_source(script, where) : (cq_source){0}, false,
                    cause);
}

static bool begin_story(cq_script *script)
{
    script->nodes = cq_yarn_nodes(script->program, &script->node_count);
    script->reader = cq_the_command_reader();
    script->story =
        cq_yarn_story_new(script->program, &(cq_yarn_host){.data = script,
                                                           .pick = draw_one_of,
                                                           .fraction = draw_fraction,
                                                           .changed = note_change,
                                                           .problem = note_problem,
                                                           .tested = cq_node_note_test});
    return script->story && !script->game_commands.failed && cq_variables_share(script);
}

/* ---- Compiling ---- */

typedef struct {
    cq_script *script;
    cq_project project;
    cq_strings paths; /* of the sources, as the inspector opens them */
    cq_yarn_source *sources;
    cq_function_list functions;
    cq_yarn_declaration *variables;
    size_t variable_count;
    cq_buffer failures;    /* to read a file, one to a line */
    cq_buffer diagnostics; /* of the compiler */
} loader;

/* Reads them all even after one fails, so that the stage lists each file. */
static bool read_sources(loader *self)
{
    cq_stage *stage = self->script->stage;
    const cq_strings *names = &self->project.sources;
    self->sources = calloc(names->count, sizeof *self->sources);
    for (size_t i = 0; self->sources && i < names->count; i++) {
        cq_yarn_source *source = &self->sources[i];
        const char *cause = NULL;
        source->name =
            cq_strings_take(&self->paths, cq_folder_join(cq_stage_folder(stage), names->items[i]));
        source->bytes =
            cq_stage_read(stage, (cq_source){0}, names->items[i], &source->size, &cause);
        if (!source->bytes)
            cq_buffer_print(&self->failures, "%s\n", cause ? cause : "out of memory");
    }
    return self->sources && !self->paths.failed && !self->failures.length && !self->failures.failed;
}

static bool gather_declarations(loader *self, const cq_script_host *host)
{
    for (const cq_host_function *function = host->functions; function; function = function->next)
        cq_function_list_add(&self->functions, &function->declared);
    for (size_t i = 0; i < self->project.definitions.count; i++)
        cq_definitions_read(self->script, self->project.definitions.items[i], &self->functions);

    while (cq_stage_variable(host->stage, self->variable_count))
        self->variable_count++;
    self->variables = calloc(self->variable_count + 1, sizeof *self->variables);
    for (size_t i = 0; self->variables && i < self->variable_count; i++)
        self->variables[i] = (cq_yarn_declaration){cq_stage_variable(host->stage, i), CQ_YARN_ANY};
    return self->variables && !self->functions.memory.failed;
}

static bool compile(loader *self)
{
    cq_script *script = self->script;
    cq_yarn_job job = {self->sources,         self->project.sources.count,
                       self->functions.items, self->functions.count,
                       self->variables,       self->variable_count};
    cq_yarn_report report;
    script->program = cq_yarn_compile(&job, &report);
    for (size_t i = 0; i < report.count; i++) {
        const cq_yarn_diagnostic *each = &report.diagnostics[i];
        cq_buffer_print(&self->diagnostics, "%s", each->text);
        cq_stage_report(script->stage, (cq_source){each->file, (int)each->line}, each->is_error,
                        each->cause);
    }
    if (!script->program && (report.out_of_memory || !report.error_count))
        cq_buffer_print(&self->failures, "out of memory\n");
    cq_yarn_report_release(&report);
    return script->program != NULL;
}

/* Each becomes a problem, and a line of the errors. */
static void report_failures(loader *self)
{
    char *line = self->failures.text;
    for (char *end; line && (end = strchr(line, '\n')); line = end + 1) {
        char safe[1024];
        *end = '\0';
        cq_text_sanitize(line, safe, sizeof safe);
        cq_stage_report(self->script->stage, (cq_source){0}, true, safe);
        cq_buffer_print(&self->diagnostics, "%s\n", safe);
    }
}

static bool load(loader *self, const cq_script_host *host)
{
    cq_script *script = self->script;
    if (!cq_project_find(&self->project, script->stage, script->path, &self->failures) ||
        !read_sources(self) || !gather_declarations(self, host) || !compile(self))
        return false;
    script->project = self->project.file;
    script->language = self->project.language;
    self->project.file = self->project.language = NULL;
    if (!begin_story(script) ||
        !cq_translations_find(script, &self->project.sources, &self->project.translations))
        cq_buffer_print(&self->failures, "out of memory\n");
    else if (!script->node_count)
        cq_buffer_print(&self->failures, "%s: there is no node to play\n", self->paths.items[0]);
    return !self->failures.length && !self->failures.failed;
}

static void release_script(void *data)
{
    cq_script *script = data;
    cq_live_release(script);
    cq_outlines_release(script);
    cq_translations_release(script);
    cq_variables_release(script);
    cq_yarn_story_free(script->story);
    cq_yarn_program_free(script->program);
    cq_strings_release(&script->game_commands);
    cq_strings_release(&script->names.objects);
    cq_strings_release(&script->names.labels);
    free(script->path);
    free(script->project);
    free(script->language);
}

cq_script *cq_script_load(cq_stage *stage, const char *path)
{
    cq_script_host *host = stage ? cq_script_host_of(stage) : NULL;
    loader self = {.script = host ? cq_stage_alloc(stage, sizeof(cq_script)) : NULL};
    if (!self.script)
        return NULL;
    self.script->stage = stage;
    if (!path)
        cq_buffer_print(&self.failures, "cq_script_load: the path is NULL\n");
    bool loaded = path && cq_stage_defer(stage, release_script, self.script) &&
                  (self.script->path = cq_duplicate(path)) && load(&self, host);
    if (!loaded && !self.failures.length && (self.failures.failed || !self.diagnostics.length))
        cq_stage_report(stage, (cq_source){0}, true, "out of memory");
    report_failures(&self);
    free(host->errors);
    host->errors = cq_buffer_take(&self.diagnostics);

    cq_project_release(&self.project);
    cq_strings_release(&self.paths);
    cq_strings_release(&self.functions.memory);
    free(self.functions.items);
    free(self.sources);
    free(self.variables);
    free(self.failures.text);
    return loaded ? self.script : NULL;
}
