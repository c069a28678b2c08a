/* Reads a save. All of it is read before the story or the stage is changed. */
#include "../grid/text.h"
#include "host.h"
#include "live.h"
#include "restore_run.h"
#include "thread.h"

#include <stdlib.h>

/* A variable's value, a record's count or a live text, to be set once all is read. */
typedef struct {
    enum { VARIABLE, RECORD, LIVE_TEXT } kind;
    uint32_t index, count;
    const char *text;
    const cq_yarn_statement *command;
} setting;

typedef struct {
    cq_script *script;
    cq_save_reader reader;
    cq_buffer settings;
    cq_task *task;
    cq_source source;
} restorer;

/* An edit may change any line, and a file may be renamed, but hardly both at once. */
static void check_story(restorer *self)
{
    cq_save_reader *reader = &self->reader;
    if (!cq_save_has_line(reader, "story"))
        cq_save_refuse_damage(reader);
    const char *name = cq_save_read_string(reader);
    cq_story_sample sample = {0};
    while (sample.count < CQ_SAMPLE_SIZE && cq_save_line_goes_on(reader))
        sample.hashes[sample.count++] = cq_save_read_number(reader, UINT32_MAX);
    char own_name[64];
    cq_story_name(self->script, own_name, sizeof own_name);
    size_t shared = cq_story_sample_count(&sample, self->script);
    if (strcmp(name, own_name) == 0 && !shared && sample.count > 1)
        cq_save_refuse(
            reader,
            "the save is from another story of this name, or all its lines have been reworded");
    else if (strcmp(name, own_name) != 0 && (!shared || 2 * shared < sample.count))
        cq_save_refuse(reader, "the save is from another story, \"%.60s\"", name);
}

static void read_runs(restorer *self)
{
    while (cq_save_has_line(&self->reader, "run")) {
        cq_story_run *run;
        cq_task *task = cq_run_task(self->script, cq_script_first_node(self->script, NULL), &run);
        if (!run) {
            cq_task_free(task);
            cq_save_refuse(&self->reader, "out of memory");
            return;
        }
        cq_restore_run(&self->reader, run);
        if (!self->task && run->story->next_node != CQ_YARN_NONE)
            self->source.file = self->script->nodes[run->story->next_node].file;
        self->task = self->task ? cq_par_at(self->source, CQ_LIST(self->task, task)) : task;
    }
}

/* ---- Settings ---- */

static void add(restorer *self, setting item)
{
    cq_buffer_add(&self->settings, (const char *)&item, sizeof item);
    if (self->settings.failed)
        cq_save_refuse(&self->reader, "out of memory");
}

static void read_live_text(restorer *self)
{
    bool is_reworded;
    setting live = {.kind = LIVE_TEXT, .text = cq_save_read_string(&self->reader)};
    live.command = cq_reference_read(&self->reader, self->script, CQ_YARN_COMMAND, &is_reworded);
    live.count = is_reworded;
    if (live.command)
        add(self, live);
}

static void read_variable(restorer *self)
{
    setting variable = {.kind = VARIABLE};
    variable.index =
        cq_yarn_find_variable(self->script->program, cq_save_read_string(&self->reader));
    variable.text = cq_save_read_string(&self->reader);
    if (variable.index != CQ_YARN_NONE)
        add(self, variable);
}

static void read_record(restorer *self, cq_yarn_record_kind kind)
{
    const cq_yarn_program *program = self->script->program;
    uint32_t node = cq_yarn_find_node(program, cq_save_read_string(&self->reader));
    const char *key = cq_save_read_string(&self->reader);
    const char *text_key = cq_save_read_string(&self->reader);
    setting record = {.kind = RECORD, .count = cq_save_read_number(&self->reader, UINT32_MAX)};
    if (node == CQ_YARN_NONE)
        return;
    record.index = cq_yarn_find_record(program, kind, node, key);
    if (record.index == CQ_YARN_NONE && *text_key)
        record.index = cq_yarn_find_record(program, kind, node, text_key);
    if (record.index != CQ_YARN_NONE)
        add(self, record);
}

static void read_settings(restorer *self)
{
    cq_save_reader *reader = &self->reader;
    while (!reader->cause[0] && !cq_save_has_line(reader, "stage")) {
        if (cq_save_has_line(reader, "variable"))
            read_variable(self);
        else if (cq_save_has_line(reader, "live"))
            read_live_text(self);
        else if (cq_save_has_line(reader, "visits"))
            read_record(self, CQ_YARN_VISITS);
        else if (cq_save_has_line(reader, "once"))
            read_record(self, CQ_YARN_ONCE);
        else if (cq_save_has_line(reader, "views"))
            read_record(self, CQ_YARN_VIEWS);
        else
            cq_save_refuse_damage(reader);
    }
    if (*reader->at != '\n')
        cq_save_refuse_damage(reader);
}

static void set_variable(const cq_script *script, const setting *item)
{
    uint32_t count;
    const cq_yarn_variable *variable = &cq_yarn_variables(script->program, &count)[item->index];
    cq_yarn_status status = cq_yarn_set_text(script->story, item->index, item->text);
    if (status != CQ_YARN_OK && status != CQ_YARN_READ_ONLY)
        cq_script_report(script->stage, (cq_source){variable->file, (int)variable->line},
                         status == CQ_YARN_NO_MEMORY, "%s cannot take its saved value, \"%.80s\"",
                         variable->name, item->text);
}

static void apply_settings(const restorer *self)
{
    cq_script *script = self->script;
    uint32_t record_count;
    cq_yarn_records(script->program, &record_count);
    for (uint32_t i = 0; i < record_count; i++)
        cq_yarn_set_record(script->story, i, 0);
    cq_live_release(script);

    bool is_edited = false;
    const setting *items = (const void *)self->settings.text;
    for (size_t i = 0; i < self->settings.length / sizeof *items; i++) {
        const setting *item = &items[i];
        if (item->kind == VARIABLE)
            set_variable(script, item);
        else if (item->kind == RECORD)
            cq_yarn_set_record(script->story, item->index, item->count);
        else if (!cq_live_follow(script, item->text, item->command))
            cq_stage_report(script->stage, self->source, true, "out of memory");
        is_edited |= item->kind == LIVE_TEXT && item->count;
    }
    /* The stage has the texts as they were, and working them out again could roll dice. */
    script->live_is_stale = is_edited;
    cq_live_refresh(script);
}

/* ---- The whole ---- */

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if (at > text && strchr(" \t=\"", at[-1]) && strchr(" \t\"", at[strlen(word)]))
            return true;
    return false;
}

static bool names_file(void *data, const char *name)
{
    const cq_script *script = data;
    for (const cq_yarn_node *node = script->nodes; node < script->nodes + script->node_count;
         node++)
        for (size_t i = 0; i < node->statement_count; i++)
            if (node->statements[i].kind == CQ_YARN_COMMAND &&
                has_word(node->statements[i].text, name))
                return true;
    return false;
}

static bool restore(restorer *self, const char *text)
{
    cq_save_reader *reader = &self->reader;
    if (!cq_save_open(reader, text))
        return false;
    check_story(self);
    read_runs(self);
    if (!reader->cause[0])
        read_settings(self);
    if (reader->cause[0])
        return false;
    cq_restore_options options = {sizeof options, self->source, names_file, self->script};
    const char *cause = cq_stage_restore(self->script->stage, reader->at + 1, &options);
    if (cause)
        return cq_save_refuse(reader, "%s", cause);
    apply_settings(self);
    return true;
}

cq_task *cq_script_restore(cq_script *script, const char *text)
{
    if (!script)
        return cq_invalid_at((cq_source){0}, "cq_script_restore: the script did not load");
    const cq_yarn_node *first = &script->nodes[cq_script_first_node(script, NULL)];
    restorer self = {.script = script, .source = {first->file, 0}};
    cq_story_run **new_runs = &script->runs;
    while (*new_runs)
        new_runs = &(*new_runs)->next;
    bool restored = restore(&self, text ? text : "");
    free(self.reader.text);
    free(self.settings.text);
    if (!restored) {
        char safe[sizeof self.reader.cause];
        cq_text_sanitize(self.reader.cause, safe, sizeof safe);
        cq_task_free(self.task);
        cq_stage_report(script->stage, (cq_source){0}, true, safe);
        return cq_invalid_at((cq_source){0}, safe);
    }
    for (cq_story_run *run = *new_runs; run; run = run->next)
        cq_restore_phrases(run);
    if (*new_runs)
        (*new_runs)->save = cq_duplicate(text);
    return self.task ? self.task : cq_seq_at((cq_source){first->file, (int)first->line}, NULL);
}
