/* A script's variables, as the stage's: $gold is `gold` to cq_get and cq_put. */
#ifndef CUELINE_SCRIPT_VARIABLES_H
#define CUELINE_SCRIPT_VARIABLES_H

#include "program.h"

/* False if memory ran out. */
bool cq_variables_share(cq_script *script);
void cq_variables_release(cq_script *script);

#endif
