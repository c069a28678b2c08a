/* The problems that a stage has met, each with the line of the scene that caused it. */
#include "../grid/text.h"
#include "stage.h"
#include "values.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_PROBLEMS = 100, MOST_WITH_ADVICE = 50, MESSAGE_SIZE = 640 };

typedef struct {
    cq_problem problem;
    char message[MESSAGE_SIZE];
    char file[];
} stored_problem;

/* A warning does not hide the fault that it warned of. */
static bool is_known(const cq_stage *stage, const char *file, int line, bool fatal,
                     const char *message)
{
    for (size_t i = 0; i < stage->problems.count; i++) {
        const stored_problem *known = stage->problems.items[i];
        if (known->problem.line == line && known->problem.fatal >= fatal &&
            strcmp(known->file, file) == 0 && strcmp(known->message, message) == 0)
            return true;
    }
    return false;
}

/* The last place is kept for a fatal problem, so that warnings cannot hide one. */
static bool has_room(const cq_stage *stage, bool fatal)
{
    return stage->problems.count + !fatal < MOST_PROBLEMS;
}

static void add(cq_stage *stage, cq_source source, bool fatal, const char *text)
{
    const char *file = source.file ? source.file : "";
    char message[MESSAGE_SIZE];
    cq_text_sanitize(text, message, sizeof message);
    if (!has_room(stage, fatal) || is_known(stage, file, source.line, fatal, message))
        return;
    size_t file_size = strlen(file) + 1;
    stored_problem *added = malloc(sizeof *added + file_size);
    if (!added || !cq_array_push(&stage->problems, added)) {
        free(added);
        return;
    }
    memcpy(added->file, file, file_size);
    memcpy(added->message, message, sizeof message);
    added->problem =
        (cq_problem){source.file ? added->file : NULL, source.line, added->message, fatal, false};
}

void cq_stage_fail(cq_stage *stage, cq_source source, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(stage, source, true, text);
}

void cq_stage_warn(cq_stage *stage, cq_source source, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(stage, source, false, text);
}

void cq_stage_report(cq_stage *stage, cq_source source, bool fatal, const char *message)
{
    add(stage, source, fatal, message ? message : "");
}

/* Half the list is kept for worse problems. */
void cq_stage_advise(cq_stage *stage, cq_source source, const char *message)
{
    size_t count = stage->problems.count;
    if (count < MOST_WITH_ADVICE)
        add(stage, source, false, message ? message : "");
    if (stage->problems.count > count)
        ((stored_problem *)stage->problems.items[count])->problem.advice = true;
}

void cq_stage_note_unset(cq_stage *stage, cq_source source, const char *name, const char *use)
{
    cq_stage_warn(stage, source, "the variable \"%s\" is %s but not set", name, use);
}

void cq_stage_out_of_memory(cq_stage *stage, cq_source source)
{
    add(stage, source, true, "out of memory");
}

const cq_problem *cq_stage_problem(const cq_stage *stage, size_t index)
{
    return cq_array_at(&stage->problems, index);
}

void cq_stage_free_problems(cq_stage *stage)
{
    cq_array_release(&stage->problems, free);
}
