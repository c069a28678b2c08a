/* Which files make up a script: one .yarn file, a .yarnproject's, or a folder's. */
#ifndef CUELINE_SCRIPT_PROJECT_H
#define CUELINE_SCRIPT_PROJECT_H

#include "buffer.h"

#include <cueline/scene.h>
#include <jansson.h>

/* Its names are for cq_stage_read. */
typedef struct {
    char *file;     /* the .yarnproject; or NULL */
    char *language; /* its baseLanguage; or NULL */
    cq_strings sources, definitions;
    cq_strings translations; /* a language's code, its file, the next code... */
} cq_project;

/* False, with the cause as a line of `errors`, if there is nothing to compile. Release it even so.
 */
bool cq_project_find(cq_project *project, cq_stage *stage, const char *path, cq_buffer *errors);
void cq_project_release(cq_project *project);

/* The JSON object in a file, for the caller to release; or NULL, with a line of `errors`. */
json_t *cq_project_read_json(cq_stage *stage, const char *name, cq_buffer *errors);

#endif
