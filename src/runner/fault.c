/* Puts a fault into words. */
#include "../base/ticks.h"
#include "wire.h"

#include <math.h>
#include <signal.h>
#include <string.h>

static void describe_signal(int number, buffer *text)
{
    static const struct {
        int number;
        const char *name, *meaning;
    } known[] = {
        {SIGSEGV, "SIGSEGV", "segmentation fault"},
        {SIGBUS, "SIGBUS", "bus error"},
        {SIGFPE, "SIGFPE", "arithmetic error"},
        {SIGILL, "SIGILL", "illegal instruction"},
        {SIGABRT, "SIGABRT", "aborted"},
        {SIGTRAP, "SIGTRAP", "trap"},
        {SIGPIPE, "SIGPIPE", "broken pipe"},
        {SIGTERM, "SIGTERM", "terminated"},
        {SIGKILL, "SIGKILL", "killed, perhaps for want of memory"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].number == number) {
            buffer_print(text, "crashed with %s (%s)", known[i].name, known[i].meaning);
            return;
        }
    }
    buffer_print(text, "crashed with signal %d (%s)", number, strsignal(number));
}

static void describe_cause(const fault_record *fault, buffer *text)
{
    if (fault->type == FAULT_SIGNAL)
        describe_signal(fault->number, text);
    else if (fault->type == FAULT_EXIT)
        buffer_print(text, "called exit(%d)", fault->number);
    else if (fault->type == FAULT_SPIN)
        buffer_print(text, "hangs: one tick used %d s of CPU", CPU_SECONDS_A_TICK);
    else
        buffer_print(text, "hangs: one tick was blocked for %d s", BLOCKED_SECONDS);
}

/* Without the exact instant, the end of the tick that failed. */
static number_text time_of(const shared_memory *shared)
{
    const fault_record *fault = &shared->fault;
    return fault->is_timed ? thousandths_text(llround(fault->time * 1000))
                           : ticks_text(shared->tick + 1);
}

/* The scene could write anywhere in the record, so no text in it is trusted to end. */
#define BOUNDED(field) (int)sizeof(field), field

void fault_describe(const shared_memory *shared, const char *file, buffer *text)
{
    const fault_record *fault = &shared->fault;
    if (fault->type == FAULT_REFUSED) {
        buffer_print(text, "%.*s", BOUNDED(fault->task_name));
        return;
    }
    if (fault->file[0])
        buffer_print(text, "%.*s:%d: ", BOUNDED(fault->file), fault->line);
    else
        buffer_print(text, "%s: ", file);
    if (fault->task_kind[0])
        buffer_print(text, "%.*s ", BOUNDED(fault->task_kind));
    else
        buffer_print(text, "the scene ");
    if (fault->task_name[0])
        buffer_print(text, "\"%.*s\" ", BOUNDED(fault->task_name));
    if (fault->callback[0])
        buffer_print(text, "(%.*s) ", BOUNDED(fault->callback));
    describe_cause(fault, text);

    if (shared->phase == PHASE_LOADING)
        buffer_print(text, " while it was loaded");
    else if (shared->phase == PHASE_BUILDING)
        buffer_print(text, " while it was built");
    else
        buffer_print(text, "%s at %s s", shared->phase == PHASE_DRAWING ? " while drawing" : ",",
                     time_of(shared).text);
}
