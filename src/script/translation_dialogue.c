/* Answers the stage when it asks for a line in the language of play. */
#include "translation.h"

#include "host.h"

#include <stdlib.h>

typedef struct {
    const cq_script *script;
    cq_phrase phrase;
} noted_line;

/* One for a stage, which has one translator for all its scripts. */
typedef struct cq_translator_state {
    cq_table lines;       /* noted_line, by the ID of its dialogue or option */
    char *speaker, *text; /* the last answer */
} translator;

static void free_line(void *data)
{
    noted_line *line = data;
    if (line)
        cq_phrase_release(&line->phrase);
    free(line);
}

static void release_translator(void *data)
{
    translator *self = data;
    cq_table_release(&self->lines, free_line);
    free(self->speaker);
    free(self->text);
}

static translator *translator_of(const cq_script *script)
{
    cq_script_host *host = cq_script_host_of(script->stage);
    if (host && !host->translator) {
        translator *made = cq_stage_alloc(script->stage, sizeof *made);
        if (made && cq_stage_defer(script->stage, release_translator, made))
            host->translator = made;
    }
    return host ? host->translator : NULL;
}

bool cq_translation_note(cq_script *script, const char *id, const cq_phrase *phrase)
{
    const cq_yarn_statement *statement = phrase->statement;
    bool has_id = statement && (statement->id || statement->shadow);
    translator *self = translator_of(script);
    cq_entry *entry = !self    ? NULL
                      : has_id ? cq_table_add(&self->lines, id)
                               : cq_table_find(&self->lines, id);
    if (!entry)
        return self && !has_id;
    free_line(entry->value);
    noted_line *line = entry->value = has_id ? calloc(1, sizeof *line) : NULL;
    if (line)
        line->script = script;
    return !has_id || (line && cq_phrase_set(&line->phrase, statement, phrase->values));
}

static const char *translate(void *data, const char *id, bool wants_speaker)
{
    translator *self = data;
    const noted_line *line = cq_table_get(&self->lines, id);
    const cq_yarn_statement *statement = line ? line->phrase.statement : NULL;
    if (!statement || !cq_translation_of(line->script, statement))
        return NULL;
    free(self->speaker);
    free(self->text);
    self->text = cq_markup_of_translation(line->script, &line->phrase, &self->speaker);
    return wants_speaker ? self->speaker : self->text;
}

void cq_translation_show(cq_script *script)
{
    translator *self = translator_of(script);
    if (self)
        cq_stage_set_translator(script->stage, translate, self);
}
