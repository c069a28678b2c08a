/* Objects whose text follows its {$expressions}. */
#include "live.h"

#include "names.h"

#include <stdlib.h>

static void drop(cq_live_text **link)
{
    cq_live_text *live = *link;
    *link = live->next;
    free(live->name);
    free(live->template);
    free(live);
}

void cq_live_stop(cq_script *script, const char *name)
{
    cq_live_text **link = &script->live_texts;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    if (*link)
        drop(link);
}

bool cq_live_follow(cq_script *script, const char *name, const cq_yarn_statement *command)
{
    static const char option[] = "text=";
    cq_live_stop(script, name);
    cq_command_words words = cq_names_split(command);
    const char *text = NULL;
    for (size_t i = 0; i < words.count; i++)
        if (words.words[i].bare >= strlen(option) &&
            strncmp(words.words[i].text, option, strlen(option)) == 0)
            text = words.words[i].unfilled + strlen(option);

    cq_live_text **link = &script->live_texts;
    while (*link)
        link = &(*link)->next;
    cq_live_text *live = *link = text ? malloc(sizeof *live) : NULL;
    if (live)
        *live = (cq_live_text){NULL, cq_duplicate(name), command, cq_duplicate(text)};
    bool whole = words.split && (!text || (live && live->name && live->template));
    if (live && !whole)
        drop(link);
    free(words.split);
    return whole;
}

static void refresh(cq_script *script, const cq_live_text *live, cq_object object)
{
    cq_yarn_text text;
    if (!cq_yarn_evaluate(script->story, live->command, &text))
        return;
    text.text = live->template;
    char *markup = cq_markup_of_word(script, (cq_source){0}, text);
    cq_object_info shown = {.size = sizeof shown};
    if (!markup)
        cq_stage_report(script->stage, cq_script_source(script, live->command), true,
                        "out of memory");
    else if (cq_object_inspect(object, &shown) && strcmp(markup, shown.text) != 0)
        cq_object_set_text(object, markup);
    free(markup);
}

void cq_live_refresh(cq_script *script)
{
    if (!script->live_is_stale || script->is_busy || script->is_reading)
        return;
    script->live_is_stale = false;
    script->is_busy = true;
    for (cq_live_text **link = &script->live_texts; *link;) {
        cq_object object = cq_object_find(script->stage, (*link)->name);
        if (cq_object_exists(object)) {
            refresh(script, *link, object);
            link = &(*link)->next;
        } else {
            drop(link);
        }
    }
    script->is_busy = false;
}

void cq_live_release(cq_script *script)
{
    while (script->live_texts)
        drop(&script->live_texts);
}
