/* Puts faults and waits into words. */
#include "wording.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>

static void word_signal(int number, buffer *text)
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
        {SIGKILL, "SIGKILL", "killed by another program, or for lack of memory"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (known[i].number == number) {
            buffer_print(text, "crashed with %s (%s)", known[i].name, known[i].meaning);
            return;
        }
    }
    buffer_print(text, "crashed with signal %d (%s)", number, strsignal(number));
}

static void word_cause(const scene_fault *fault, buffer *text)
{
    if (fault->type == FAULT_SIGNAL)
        word_signal(fault->number, text);
    else if (fault->type == FAULT_EXIT)
        buffer_print(text, "called exit(%d)", fault->number);
    else if (fault->type == FAULT_SPIN)
        buffer_print(text, "hangs: one tick used %d s of CPU", CPU_SECONDS_A_TICK);
    else if (fault->type == FAULT_CLOSED)
        buffer_print(text, "closed the file descriptor that connects it to cueline");
    else
        buffer_print(text, "hangs: one tick was blocked for %d s", BLOCKED_SECONDS);
}

/* The scene could write anywhere in the record, so no text in it is trusted to end. */
#define BOUNDED(field) (int)sizeof(field), field

void word_fault(const scene_fault *fault, const char *file, bool timed, buffer *text)
{
    if (fault->type == FAULT_REFUSED) {
        buffer_print(text, "%.*s", BOUNDED(fault->name));
        return;
    }
    if (fault->file[0])
        buffer_print(text, "%.*s:%d: ", BOUNDED(fault->file), fault->line);
    else
        buffer_print(text, "%s: ", file);
    buffer_print(text, "%.*s ", (int)sizeof fault->kind,
                 fault->kind[0] ? fault->kind : "the scene");
    if (fault->name[0])
        buffer_print(text, "\"%.*s\" ", BOUNDED(fault->name));
    if (fault->callback[0])
        buffer_print(text, "(%.*s) ", BOUNDED(fault->callback));
    word_cause(fault, text);

    number_text time = thousandths_text(llround(fault->time * 1000));
    if (fault->phase < PHASE_RUNNING)
        buffer_print(text, " while it was %s", fault->phase == PHASE_LOADING ? "loaded" : "built");
    else if (fault->phase == PHASE_DRAWING)
        buffer_print(text, timed ? " while drawing at %s s" : " while drawing", time.text);
    else if (timed) /* a closed socket is noticed only when the child next uses it */
        buffer_print(text, ", %s %s s", fault->type == FAULT_CLOSED ? "by" : "at", time.text);
}

void word_problem(const cq_problem *problem, buffer *text)
{
    if (problem->file)
        buffer_print(text, "%s:%d: ", problem->file, problem->line);
    buffer_print(text, "%s%s", problem->advice ? "warning: " : "", problem->message);
}

void word_wait(const runner_item *wait, bool timed, buffer *text)
{
    if (!*wait->name) {
        buffer_print(text, "and %" PRId64 " more", wait->number);
        return;
    }
    buffer_print(text, "%s: %s %s%s", wait->name, wait->value,
                 *wait->detail ? "waits for " : "runs", wait->detail);
    if (timed)
        buffer_print(text, ", since %s s", thousandths_text(wait->number).text);
}

void word_waits(const runner_item *waits, size_t count, const char *indent, buffer *text)
{
    for (size_t i = 0; i < count; i++) {
        buffer_print(text, "%s", indent);
        word_wait(&waits[i], true, text);
        buffer_print(text, "\n");
    }
}
