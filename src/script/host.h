/* What a game gives to the scripts of a stage: its functions and its commands. */
#ifndef CUELINE_SCRIPT_HOST_H
#define CUELINE_SCRIPT_HOST_H

#include "program.h"

typedef struct cq_host_function {
    struct cq_host_function *next;
    cq_yarn_function declared;
    cq_yarn_type parameters[CQ_YARN_MOST_ARGUMENTS];
    cq_queue *queue;
    cq_function *call;
    void *data;
    char name[];
} cq_host_function;

/* What belongs to a stage rather than to one script. It lasts until the stage is reset. */
typedef struct {
    cq_stage *stage;
    cq_host_function *functions; /* newest first */
    char *errors;                /* of the last load */
    struct cq_translator_state *translator;
    bool restores_command;
} cq_script_host;

/* NULL, with a problem, if memory ran out. */
cq_script_host *cq_script_host_of(cq_stage *stage);

/* The first `length` bytes as "number", "string" or "bool"; otherwise CQ_YARN_ANY. */
cq_yarn_type cq_type_named(const char *name, size_t length);

CQ_FORMAT(4)
void cq_script_report(cq_stage *stage, cq_source source, bool fatal, const char *format, ...);

#endif
