/* .ysls.json files, which tell Yarn's editor of a game's commands and functions. */
#ifndef CUELINE_SCRIPT_DEFINITIONS_H
#define CUELINE_SCRIPT_DEFINITIONS_H

#include "program.h"

/* The "language" of the commands that we write, which tells them from another game's. */
#define CQ_OWN_LANGUAGE "cueline"

/* The file for the stage's commands. The caller frees it. NULL if memory ran out. */
char *cq_definitions_text(void);

typedef struct {
    cq_yarn_function *items;
    size_t count;
    cq_strings memory; /* of the names and types that it read */
} cq_function_list;

/* Unless the list has one of that name. */
void cq_function_list_add(cq_function_list *list, const cq_yarn_function *function);

/* Adds a file's functions to the list, and another game's commands to the script. A file that
 * cannot be read is a warning, since the script plays without it. */
void cq_definitions_read(cq_script *script, const char *name, cq_function_list *functions);

#endif
