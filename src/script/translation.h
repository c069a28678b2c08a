/* A script's languages, and its lines in the language of play. */
#ifndef CUELINE_SCRIPT_TRANSLATION_H
#define CUELINE_SCRIPT_TRANSLATION_H

#include "../grid/table.h"
#include "text.h"

#include <stdlib.h>

/* Its names are for cq_stage_read. */
typedef struct cq_translations {
    cq_strings sources;  /* by a node's `source` */
    cq_strings named;    /* by the project: a code, its file, the next code... */
    cq_strings files;    /* likewise, of all that exist */
    cq_strings codes;    /* the sources' own first */
    const char *current; /* one of `codes` */
    cq_table texts;      /* in that language, by the ID of a line or a caption */
} cq_translations;

/* Takes both lists, and has the stage read each translation's file, so
 * that it is watched, and so that a later edit cannot change this run. False if memory ran out. */
bool cq_translations_find(cq_script *script, cq_strings *sources, cq_strings *named);
void cq_translations_release(cq_script *script);

/* A line's or option's template in the language of play; NULL if it is shown as in the source. */
static inline const char *cq_translation_of(const cq_script *script, const cq_yarn_statement *line)
{
    return cq_table_get(&script->translations->texts, line->shadow ? line->shadow : line->id);
}

/* Renders a line that has a translation. It has a speaker only if its source has one, so that any
 * other colon is only a colon. The caller frees it. NULL if memory ran out. */
static inline cq_yarn_line *cq_translation_render(const cq_script *script,
                                                  const cq_yarn_statement *line, cq_yarn_text text)
{
    cq_yarn_line *source = cq_yarn_render(text, script->language, line->kind == CQ_YARN_LINE);
    text.text = cq_translation_of(script, line);
    cq_yarn_line *translated =
        source ? cq_yarn_render(text, script->translations->current, source->speaker != NULL)
               : NULL;
    free(source);
    return translated;
}

/* ---- translation_caption.c ---- */

/* A sound's caption, which may be NULL, in the language of play or else as it is. */
const char *cq_translation_of_caption(const cq_script *script, const char *caption);

/* ---- translation_dialogue.c ---- */

/* Dialogue is built in the language of the source, which is how takes, saves and <<speaker>> know
 * it, and the stage asks for other words by its ID. This notes what that ID stands for: a line, an
 * option, or no statement. False if memory ran out. */
bool cq_translation_note(cq_script *script, const char *id, const cq_phrase *phrase);

/* Rewords the dialogue that is open. */
void cq_translation_show(cq_script *script);

#endif
