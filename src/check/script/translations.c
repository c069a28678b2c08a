/* Reports the lines that a translation lacks, and those that were reworded since. */
#include "../../script/translation.h"
#include "../../script/translation_file.h"
#include "survey.h"

enum { MOST_LISTED = 20 }; /* of each kind, in each language */

typedef enum { ROW_IS_MISSING, ROW_IS_A_COPY, ROW_IS_STALE, ROW_IS_GOOD } row_state;

const char *survey_language(survey *self, size_t index)
{
    cq_script *script = self->module.script;
    const char *asked = steps_first_language(&self->job->start->steps);
    if (!asked)
        return cq_script_languages(script, index + 1);
    const char *found = cq_script_find_language(script, asked);
    return index == 0 && found != cq_script_languages(script, 0) ? found : NULL;
}

static row_state judge_row(const cq_translation_file *file, const cq_yarn_statement *line)
{
    const char *text = cq_translation_cell(file, CQ_COLUMN_TEXT);
    const char *lock = cq_translation_cell(file, CQ_COLUMN_LOCK);
    const char *comment = cq_translation_cell(file, CQ_COLUMN_COMMENT);
    bool is_marked = starts_with(comment, "<<NEEDS UPDATE") || starts_with(text, "(NEEDS UPDATE)");
    if (!cq_is_translated(text, lock) && !(*text && cq_same_name(comment, "same")))
        return *text ? ROW_IS_A_COPY : ROW_IS_MISSING;
    return is_marked || (*lock && !cq_lock_fits(lock, line->text)) ? ROW_IS_STALE : ROW_IS_GOOD;
}

/* The first row that translates a line is the one that is played. */
static void read_rows(survey *self, const char *code, const char *name, row_state *states)
{
    size_t size = 0;
    const char *cause,
        *bytes = cq_stage_read(self->module.stage, (cq_source){0}, name, &size, &cause);
    cq_translation_file file;
    cause = cq_translation_open(&file, code, bytes ? bytes : "", size);
    while (!cause && cq_translation_next(&file)) {
        const cq_yarn_statement *line =
            cq_yarn_find_line(self->script.program, cq_translation_cell(&file, CQ_COLUMN_ID));
        row_state *state = line ? &states[point_of(&self->script, line)] : NULL;
        if (!state || *state >= ROW_IS_STALE)
            continue;
        *state = judge_row(&file, line);
        if (*state >= ROW_IS_STALE)
            check_markup(self, point_of(&self->script, line),
                         cq_translation_cell(&file, CQ_COLUMN_TEXT), code);
    }
    cq_translation_close(&file);
}

static bool has_words(const char *text)
{
    while (*text && !is_ascii_letter(*text) && !(*text & 0x80))
        text++;
    return *text;
}

static void report_language(survey *self, const char *code)
{
    static const char *const causes[] = {
        "has no translation",
        "has the source's text; if that is right, give its row the comment \"same\"",
        "was reworded after it was translated"};
    row_state *states = must_allocate(self->script.point_count, sizeof *states);
    const cq_strings *files = &self->module.script->translations->files;
    for (size_t i = 0; i < files->count; i += 2)
        if (cq_same_name(files->items[i], code))
            read_rows(self, code, files->items[i + 1], states);
    size_t counts[2] = {0};
    for (uint32_t at = 0; at < self->script.point_count; at++) {
        const cq_yarn_statement *line = self->script.points[at].statement;
        bool is_stale = states[at] == ROW_IS_STALE;
        if (line && line->text && line->kind != CQ_YARN_COMMAND && !line->shadow &&
            states[at] != ROW_IS_GOOD && has_words(line->text) && counts[is_stale]++ < MOST_LISTED)
            survey_say(self, FINDING_WARNING, at, "%s in %s: %s %s", is_stale ? "stale" : "missing",
                       code, line->id ? line->id : "a line without an ID", causes[states[at]]);
    }
    for (int is_stale = 0; is_stale < 2; is_stale++)
        if (counts[is_stale] > MOST_LISTED)
            findings_print(self->found, FINDING_WARNING, "%zu more lines are %s in %s",
                           counts[is_stale] - MOST_LISTED, is_stale ? "stale" : "missing", code);
    free(states);
}

void report_translations(survey *self)
{
    const char *code;
    for (size_t i = 0; (code = survey_language(self, i)); i++)
        report_language(self, code);
}
