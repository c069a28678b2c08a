/* The captions of sounds, as rows of a translation. Yarn gives a command no ID, so a caption is
 * known by its words. */
#include "translation.h"
#include "translation_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ID_START "caption:"
#define OPTION_START "caption="

cq_caption_id cq_caption_id_of(const char *caption)
{
    cq_caption_id id;
    snprintf(id.text, sizeof id.text, ID_START "%s", cq_lock_of(caption).digits);
    return id;
}

bool cq_is_caption_id(const char *id)
{
    return strncmp(id, ID_START, strlen(ID_START)) == 0;
}

const char *cq_translation_of_caption(const cq_script *script, const char *caption)
{
    const char *translated =
        caption ? cq_table_get(&script->translations->texts, cq_caption_id_of(caption).text) : NULL;
    return translated ? translated : caption;
}

const char *cq_caption_among(const cq_yarn_words *split)
{
    const char *name = split && split->count ? split->words[0].text : NULL, *found = NULL;
    if (!name || (strcmp(name, "sound") != 0 && strcmp(name, "music") != 0))
        return NULL;
    for (const cq_yarn_word *word = split->words; word < split->words + split->count; word++)
        if (word->bare >= strlen(OPTION_START) &&
            strncmp(word->text, OPTION_START, strlen(OPTION_START)) == 0)
            found = word->text + strlen(OPTION_START);
    return found;
}

void cq_caption_of(const cq_yarn_statement *command, cq_buffer *caption)
{
    /* With no values to put in, each stays in its word as {0}. */
    cq_yarn_words *split = cq_yarn_split((cq_yarn_text){.text = command->text});
    caption->failed |= !split;
    const char *found = cq_caption_among(split);
    if (found && (!command->value_count || !strchr(found, '{')))
        cq_buffer_print(caption, "%s", found);
    free(split);
}
