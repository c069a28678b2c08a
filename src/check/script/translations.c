/* Reports the lines and captions that a translation lacks, and those that were reworded since. */
#include "../../script/translation.h"
#include "../../script/translation_file.h"
#include "survey.h"

#include <stdio.h>
#include <stdlib.h>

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

/* What needs a row: a line or an option, or a caption at the first command that has it. */
typedef struct {
    uint32_t point;
    char *text;
    bool is_caption;
    row_state state;
} source_text;

typedef struct {
    name_table ids; /* of each text; a line without an ID has its point's number */
    source_text *all;
    size_t capacity;
} source_texts;

static bool has_words(const char *text)
{
    while (*text && !is_ascii_letter(*text) && !(*text & 0x80))
        text++;
    return *text;
}

static void add_text(source_texts *texts, uint32_t at, const char *id, const char *text)
{
    uint32_t count = texts->ids.count;
    char number[16];
    (void)snprintf(number, sizeof number, "\n%u", at);
    id = id ? id : number;
    if (!has_words(text) || must_name(&texts->ids, id, strlen(id) + 1) < count)
        return;
    must_reserve(&texts->all, &texts->capacity, count + 1, sizeof *texts->all);
    texts->all[count] =
        (source_text){at, must_have(strdup(text)), cq_is_caption_id(id), ROW_IS_MISSING};
}

static void list_texts(const model *script, source_texts *texts)
{
    for (uint32_t at = 0; at < script->point_count; at++) {
        const cq_yarn_statement *each = script->points[at].statement;
        cq_buffer caption = {0};
        if (each && each->kind == CQ_YARN_COMMAND)
            cq_caption_of(each, &caption);
        else if (each && each->text && !each->shadow)
            add_text(texts, at, each->id, each->text);
        must_have(caption.failed ? NULL : texts);
        if (caption.length > 0)
            add_text(texts, at, cq_caption_id_of(caption.text).text, caption.text);
        free(caption.text);
    }
}

static row_state judge_row(const cq_translation_file *file, const char *source)
{
    const char *text = cq_translation_cell(file, CQ_COLUMN_TEXT);
    const char *lock = cq_translation_cell(file, CQ_COLUMN_LOCK);
    const char *comment = cq_translation_cell(file, CQ_COLUMN_COMMENT);
    bool is_marked = starts_with(comment, "<<NEEDS UPDATE") || starts_with(text, "(NEEDS UPDATE)");
    if (!cq_is_translated(text, lock) && !(*text && cq_same_name(comment, "same")))
        return *text ? ROW_IS_A_COPY : ROW_IS_MISSING;
    return is_marked || (*lock && !cq_lock_fits(lock, source)) ? ROW_IS_STALE : ROW_IS_GOOD;
}

/* The first row that translates a line is the one that is played. */
static void read_rows(survey *self, const char *code, const char *name, const source_texts *texts)
{
    size_t size = 0;
    const char *cause,
        *bytes = cq_stage_read(self->module.stage, (cq_source){0}, name, &size, &cause);
    cq_translation_file file;
    cause = cq_translation_open(&file, code, bytes ? bytes : "", size);
    while (!cause && cq_translation_next(&file)) {
        const char *id = cq_translation_cell(&file, CQ_COLUMN_ID);
        uint32_t found = names_find(&texts->ids, id, strlen(id) + 1);
        source_text *text = texts->all && found != NO_NAME ? &texts->all[found] : NULL;
        if (!text || text->state >= ROW_IS_STALE)
            continue;
        text->state = judge_row(&file, text->text);
        if (text->state >= ROW_IS_STALE && !text->is_caption)
            check_markup(self, text->point, cq_translation_cell(&file, CQ_COLUMN_TEXT), code);
    }
    cq_translation_close(&file);
}

static void report_text(survey *self, const char *code, const source_text *text)
{
    static const char *const causes[] = {
        "has no translation",
        "has the source's text; if that is right, give its row the comment \"same\"",
        "was reworded after it was translated"};
    const char *id = self->script.points[text->point].statement->id;
    survey_say(self, FINDING_WARNING, text->point, "%s in %s: %s %s",
               text->state == ROW_IS_STALE ? "stale" : "missing", code,
               text->is_caption ? "this caption"
               : id             ? id
                                : "a line without an ID",
               causes[text->state]);
}

static void report_language(survey *self, const char *code)
{
    source_texts texts = {0};
    list_texts(&self->script, &texts);
    const cq_strings *files = &self->module.script->translations->files;
    for (size_t i = 0; i < files->count; i += 2)
        if (cq_same_name(files->items[i], code))
            read_rows(self, code, files->items[i + 1], &texts);
    size_t counts[2] = {0};
    for (uint32_t i = 0; i < texts.ids.count; i++) {
        const source_text *each = &texts.all[i];
        if (each->state != ROW_IS_GOOD && counts[each->state == ROW_IS_STALE]++ < MOST_LISTED)
            report_text(self, code, each);
        free(each->text);
    }
    for (int is_stale = 0; is_stale < 2; is_stale++)
        if (counts[is_stale] > MOST_LISTED)
            findings_print(self->found, FINDING_WARNING, "%zu more lines are %s in %s",
                           counts[is_stale] - MOST_LISTED, is_stale ? "stale" : "missing", code);
    names_release(&texts.ids);
    free(texts.all);
}

void report_translations(survey *self)
{
    const char *code;
    for (size_t i = 0; (code = survey_language(self, i)); i++)
        report_language(self, code);
}
