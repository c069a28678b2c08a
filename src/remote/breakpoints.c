/* The tasks at whose start or finish a viewer wants to stop. */
#include "breakpoints.h"

#include "wire.h"

#include <stdlib.h>
#include <string.h>

/* A viewer may cut a name or a kind to this length. */
enum { LONGEST_NAME = 127 };

void cq_breakpoints_set(cq_breakpoints *breakpoints, const char *text)
{
    size_t size = strlen(text) + 1;
    free(breakpoints->text);
    breakpoints->count = 0;
    breakpoints->text = *text ? malloc(size) : NULL;
    if (!breakpoints->text)
        return;

    char *rest = memcpy(breakpoints->text, text, size);
    while (*rest && breakpoints->count < CQ_MOST_BREAKPOINTS) {
        cq_breakpoint *point = &breakpoints->list[breakpoints->count++];
        point->at_finish = strcmp(cq_wire_field(&rest), "finished") == 0;
        point->line = strtol(cq_wire_field(&rest), NULL, 10);
        point->kind = cq_wire_field(&rest);
        point->name = cq_wire_field(&rest);
        point->file = cq_wire_field(&rest);
    }
}

static bool matches(const cq_breakpoint *point, const cq_info *task)
{
    if (!cq_wire_equals(point->name, task->name, LONGEST_NAME))
        return false;
    return *point->name || (point->line == task->source.line &&
                            cq_wire_equals(point->kind, task->kind, LONGEST_NAME) &&
                            cq_wire_equals(point->file, task->source.file, CQ_WIRE_TEXT));
}

bool cq_breakpoints_match(const cq_breakpoints *breakpoints, const cq_info *task, bool at_finish)
{
    for (size_t i = 0; i < breakpoints->count; i++)
        if (breakpoints->list[i].at_finish == at_finish && matches(&breakpoints->list[i], task))
            return true;
    return false;
}
