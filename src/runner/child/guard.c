/* In the child: catches crashes, exits and endless ticks, and notes which task was running. */
#include "guard.h"

#include "address.h"
#include "outbox.h"

#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { CHECKS_A_SECOND = 10 };

static struct {
    shared_memory *shared;
    cq_queue *queue;
    cq_source entry;
    pid_t process;
    unsigned last_pulse;
    int checks_without_pulse;
} guard;

/* For the handlers, since a scene may have overflowed its own stack. */
static _Alignas(64) char signal_stack[1 << 18];

static void copy_text(char *to, size_t size, const char *text)
{
    if (text)
        memcpy(to, text, strnlen(text, size - 1));
}

/* Returns the traits of the task that was running. */
static unsigned note_place(scene_fault *fault)
{
    cq_id task = guard.queue ? cq_current(guard.queue) : (cq_id){0};
    cq_info info = task_info(guard.queue, task);
    if (!info.kind && fault->phase == PHASE_BUILDING)
        info.source = guard.entry;
    fault->task = task;
    fault->is_timed = guard.queue != NULL;
    fault->time = guard.queue ? cq_now(guard.queue) : 0;
    fault->line = info.source.line;
    copy_text(fault->kind, sizeof fault->kind, info.kind);
    copy_text(fault->name, sizeof fault->name, info.name);
    copy_text(fault->file, sizeof fault->file, info.source.file);
    return info.traits;
}

/* Only the first fault is noted, and none of a process that the scene has forked. */
static void note_fault(fault_type type, int number)
{
    scene_fault *fault = &guard.shared->fault;
    if (getpid() != guard.process || fault->type != FAULT_NONE)
        return;
    fault->type = type;
    fault->number = number;
    unsigned traits = note_place(fault);
    if (!outbox_in_use()) {
        outbox_flush_probes();
        outbox_flush();
    }
    /* Last of all, since a damaged process may crash again in describing a task. */
    cq_description description;
    if (has_callback_label(traits) && cq_describe(guard.queue, fault->task, &description))
        copy_text(fault->callback, sizeof fault->callback, description.text);
}

static _Noreturn void end_process(int status)
{
#ifdef CQ_COVERAGE
    extern void __gcov_dump(void);
    __gcov_dump();
#endif
    _exit(status);
}

void guard_die(fault_type type, int number)
{
    note_fault(type, number);
    end_process(1);
}

static void on_crash(int number)
{
    guard_die(number == BLOCKED_SIGNAL ? FAULT_BLOCKED : FAULT_SIGNAL, number);
}

/* The parent's exit handlers should not run here. Where the status is not known they must, since
 * only exit itself can pass it on. */
static void on_scene_exit(int status)
{
    note_fault(FAULT_EXIT, status);
    if (status >= 0)
        end_process(status);
}

/* The timer repeats for ever, because setting one for each tick would cost a system call. */
static void on_cpu_time(int number)
{
    unsigned pulse = atomic_load_explicit(&guard.shared->pulse, memory_order_relaxed);
    guard.checks_without_pulse = pulse == guard.last_pulse ? guard.checks_without_pulse + 1 : 0;
    guard.last_pulse = pulse;
    if (guard.checks_without_pulse >= CPU_SECONDS_A_TICK * CHECKS_A_SECOND && !outbox_in_use())
        guard_die(FAULT_SPIN, number);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(number, &action, NULL);
}

void guard_start(shared_memory *shared)
{
    static const int crashes[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT, SIGTRAP,
                                  SIGSYS,  SIGPIPE, SIGTERM, SIGINT, SIGALRM, BLOCKED_SIGNAL};
    guard.shared = shared;
    guard.process = getpid();
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        handle(crashes[i], on_crash);
    handle(SIGPROF, on_cpu_time);
    struct timeval period = {.tv_usec = 1000000 / CHECKS_A_SECOND};
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
    if (!system_on_exit(on_scene_exit))
        guard_refuse("out of memory");
}

void guard_watch(cq_queue *queue, cq_source entry)
{
    guard.queue = queue;
    guard.entry = entry;
}

void guard_enter(child_phase phase)
{
    unsigned pulse = atomic_load_explicit(&guard.shared->pulse, memory_order_relaxed);
    atomic_store_explicit(&guard.shared->pulse, pulse + 1, memory_order_relaxed);
    guard.shared->fault.phase = phase;
}

void guard_draw(cq_stage *stage, const cq_grid *picture)
{
    guard_enter(PHASE_DRAWING);
    cq_stage_draw(stage, picture->cells, picture->columns, picture->rows);
    guard_enter(PHASE_RUNNING);
}

void guard_refuse(const char *message)
{
    scene_fault *fault = &guard.shared->fault;
    copy_text(fault->name, sizeof fault->name, message);
    fault->type = FAULT_REFUSED;
    end_process(1);
}
