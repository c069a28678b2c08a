/* Objects whose text follows its {$expressions}. */
#ifndef CUELINE_SCRIPT_LIVE_H
#define CUELINE_SCRIPT_LIVE_H

#include "program.h"

typedef struct cq_live_text {
    struct cq_live_text *next;
    char *name; /* of the object, which a spawn makes only as it starts */
    const cq_yarn_statement *command;
    char *template; /* of its text=, with the command's own {0}, {1} */
} cq_live_text;

/* Follows the command's text=, in place of any earlier text of that object. False if memory ran
 * out.
 */
bool cq_live_follow(cq_script *script, const char *name, const cq_yarn_statement *command);
void cq_live_stop(cq_script *script, const char *name);

/* Brings the texts up to date if a variable has changed. During a step, it waits for the next call.
 */
void cq_live_refresh(cq_script *script);
void cq_live_release(cq_script *script);

#endif
