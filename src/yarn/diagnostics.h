/* The sources being compiled, and what is wrong in them. A place in a source is a pointer. */
#ifndef CUELINE_YARN_DIAGNOSTICS_H
#define CUELINE_YARN_DIAGNOSTICS_H

#include "memory.h"

#ifdef __GNUC__
#define PRINTS(format_at) __attribute__((format(__printf__, format_at, (format_at) + 1)))
#else
#define PRINTS(format_at)
#endif

typedef struct {
    const char *name;
    char *text; /* each line ends with a NUL, once it has been read */
    size_t length;
} cq_yarn_file;

typedef struct {
    LIST(cq_yarn_file) files;
    LIST(struct cq_yarn_note) notes;
    cq_yarn_pool pool;
    uint32_t errors, warnings;
} cq_yarn_log;

/* Returns false, for a parser to pass on. `likely` may be NULL. */
bool cq_yarn_error(cq_yarn_log *log, const char *at, const char *likely, const char *format, ...)
    PRINTS(4);
void cq_yarn_warn(cq_yarn_log *log, const char *at, const char *likely, const char *format, ...)
    PRINTS(4);

/* Whether more would be dropped, so that a search for a likely word can be left out. */
static inline bool has_all_errors(const cq_yarn_log *log)
{
    return log->errors > CQ_YARN_MOST_DIAGNOSTICS;
}

static inline bool has_all_warnings(const cq_yarn_log *log)
{
    return log->warnings >= CQ_YARN_MOST_DIAGNOSTICS;
}

/* Fills the report, and frees the log with its files' text. */
void cq_yarn_log_finish(cq_yarn_log *log, cq_yarn_report *report);

#endif
