/* What `cueline translate` writes, as bytes. Only the program has these. */
#ifndef CUELINE_SCRIPT_TRANSLATION_WRITE_H
#define CUELINE_SCRIPT_TRANSLATION_WRITE_H

#include "../grid/table.h"
#include "translation_file.h"

/* Adds a source's bytes to `out`, with an ID for each line and option that needs one, and returns
 * how many those are. `given` gathers the new IDs of all sources. */
size_t cq_translation_tag(const cq_yarn_program *program, uint32_t source, const char *bytes,
                          size_t size, cq_table *given, cq_buffer *out);

typedef struct {
    const cq_yarn_program *program;
    uint32_t source;      /* whose lines the file holds; CQ_YARN_NONE for those of all */
    const char *language; /* its code */
    const char *folder;   /* which the `file` column leaves out */
    const char *path;     /* for messages */

    cq_buffer bytes;    /* of the updated file */
    cq_buffer mistakes; /* "path:row: cause", one to a line */
    size_t lines, untranslated, stale, removed;
} cq_translation_update;

/* Brings a file's rows up to date; it may be empty. False, with a mistake, if that could lose a
 * translator's work. The caller frees both buffers. */
bool cq_translation_update_file(cq_translation_update *update, const char *bytes, size_t size);

#endif
