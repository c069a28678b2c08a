/* A loaded script. The program reads one through the accessors at the end, which are inline since
 * the library's own symbols are hidden. */
#ifndef CUELINE_SCRIPT_PROGRAM_H
#define CUELINE_SCRIPT_PROGRAM_H

#include "../yarn/yarn.h"
#include "buffer.h"

#include <cueline/script.h>
#include <string.h>

typedef struct cq_host_command {
    struct cq_host_command *next;
    cq_command *call;
    void *data;
    char name[];
} cq_host_command;

/* What the script's commands give names to, wherever they are. A name with a value is left out. */
typedef struct {
    cq_strings objects, labels;
    bool computes_objects, computes_labels;
    bool gathered; /* when they are first needed */
} cq_script_names;

struct cq_script {
    cq_stage *stage;
    char *path;               /* as given to cq_script_load */
    char *project;            /* the name of its .yarnproject, for cq_stage_read; or NULL */
    char *language;           /* of its sources, if the project gives one */
    cq_strings game_commands; /* those that its .ysls.json declares as another game's */
    cq_script_names names;
    const struct cq_command_reader *reader; /* for the program, to which its functions are hidden */
    struct cq_translations *translations;

    cq_yarn_program *program;
    cq_yarn_story *story;
    const cq_yarn_node *nodes;
    uint32_t node_count;

    cq_host_command *commands;
    struct cq_script_run *runs;      /* oldest first */
    struct cq_script_frame *stepped; /* the node that the story is taking a step in */
    bool is_busy;                    /* in a step or an evaluation, and neither may nest */

    /* variables.c */
    char **variable_texts; /* what cq_get last gave */
    bool is_reading;       /* for cq_get, which must not draw random numbers */

    struct cq_outline **outlines; /* outline.c */

    /* live.c */
    struct cq_live_text *live_texts;
    bool live_is_stale;
};

static inline const cq_yarn_program *cq_script_program(const cq_script *script)
{
    return script->program;
}

/* Its variables are the stage's, and it draws from the stage's seed. */
static inline cq_yarn_story *cq_script_story(const cq_script *script)
{
    return script->story;
}

/* The node of that name; for NULL, Start or else the first. CQ_YARN_NONE if there is none. */
static inline uint32_t cq_script_first_node(const cq_script *script, const char *name)
{
    uint32_t node = cq_yarn_find_node(script->program, name ? name : "Start");
    if (node != CQ_YARN_NONE || name || !script->node_count)
        return node;
    return script->nodes[0].group == CQ_YARN_NONE ? 0 : script->nodes[0].group;
}

/* NULL if the game has none of that name. */
static inline cq_host_command *cq_script_host_command(const cq_script *script, const char *name)
{
    cq_host_command *command = script->commands;
    while (command && (!command->call || strcmp(command->name, name) != 0))
        command = command->next;
    return command;
}

static inline cq_source cq_script_source(const cq_script *script, const cq_yarn_statement *where)
{
    return (cq_source){script->nodes[where->node].file, (int)where->line};
}

#endif
