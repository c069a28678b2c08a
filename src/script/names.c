/* The names that a script gives to objects and labels. */
#include "names.h"

#include <stdlib.h>

cq_command_words cq_names_split(const cq_yarn_statement *command)
{
    cq_yarn_value *values = calloc((size_t)command->value_count + 1, sizeof *values);
    if (!values)
        return (cq_command_words){0};
    for (size_t i = 0; i < command->value_count; i++)
        values[i] = (cq_yarn_value){.type = CQ_YARN_STRING, .string = ""};
    cq_command_words words =
        cq_command_split((cq_yarn_text){command->text, values, command->value_count});
    free(values);
    return words;
}

static void note_name(cq_strings *names, bool *computes, const cq_yarn_word *word, const char *name)
{
    /* If memory ran out, a name is missing, so none may be called unknown then either. */
    *computes |=
        word->value_at != CQ_YARN_NONE || (*name && !cq_strings_take(names, cq_duplicate(name)));
}

static void note_command(cq_script_names *names, const cq_yarn_statement *statement)
{
    cq_command_words words = cq_names_split(statement);
    if (!words.split)
        names->computes_objects = names->computes_labels = true;
    const cq_stage_command *command =
        words.count > 1 ? cq_stage_command_named(words.words[0].text) : NULL;
    if (command && command->makes_object)
        note_name(&names->objects, &names->computes_objects, &words.words[1], words.words[1].text);
    if (words.label)
        note_name(&names->labels, &names->computes_labels, &words.words[words.count], words.label);
    free(words.split);
}

const cq_script_names *cq_names_of(cq_script *script)
{
    cq_script_names *names = &script->names;
    if (names->gathered)
        return names;
    for (const cq_yarn_node *node = script->nodes; node < script->nodes + script->node_count;
         node++)
        for (size_t i = 0; i < node->statement_count; i++)
            if (node->statements[i].kind == CQ_YARN_COMMAND)
                note_command(names, &node->statements[i]);
    cq_strings_sort(&names->objects);
    cq_strings_sort(&names->labels);
    names->gathered = true;
    return names;
}

cq_yarn_guess cq_names_guess(const cq_strings *names, const char *typed)
{
    cq_yarn_guess guess = {.typed = typed};
    for (size_t i = 0; i < names->count; i++)
        cq_yarn_guess_offer(&guess, names->items[i]);
    return guess;
}

cq_yarn_guess cq_names_guess_node(const cq_script *script, const char *typed)
{
    cq_yarn_guess guess = {.typed = typed};
    for (size_t i = 0; i < script->node_count; i++)
        cq_yarn_guess_offer(&guess, script->nodes[i].title);
    return guess;
}
