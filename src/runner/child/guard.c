/* In the child: catches crashes, exits and endless ticks, and notes which task was running. */
#include "guard.h"

#include "address.h"
#include "outbox.h"

#include <cueline/inspect.h>
#include <signal.h>
#include <stdlib.h>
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

/* The scene may have used up its own. */
static _Alignas(64) char signal_stack[1 << 18];

static void copy_text(char *to, size_t size, const char *text)
{
    if (text)
        memcpy(to, text, strnlen(text, size - 1));
}

static void note_place(fault_record *fault)
{
    cq_info info = {.size = sizeof info};
    cq_id task = guard.queue ? cq_current(guard.queue) : (cq_id){0};
    if (task.bits && cq_inspect(guard.queue, task, &info)) {
        fault->task = task;
        copy_text(fault->task_kind, sizeof fault->task_kind, info.kind);
        copy_text(fault->task_name, sizeof fault->task_name, info.name);
    } else if (guard.shared->phase == PHASE_BUILDING) {
        info.source = guard.entry;
    }
    fault->is_timed = guard.queue != NULL;
    fault->time = guard.queue ? cq_now(guard.queue) : 0;
    fault->line = info.source.line;
    copy_text(fault->file, sizeof fault->file, info.source.file);
}

/* Last of all, since describing a task is more than a damaged process is sure to manage. */
static void note_callback(fault_record *fault)
{
    cq_description description;
    if (has_callback_label(fault->task_kind) && cq_describe(guard.queue, fault->task, &description))
        copy_text(fault->callback, sizeof fault->callback, description.text);
}

/* A second fault, while the first is being noted, just ends the process. */
static _Noreturn void die(fault_type type, int number)
{
    fault_record *fault = &guard.shared->fault;
    if (getpid() == guard.process && fault->type == FAULT_NONE) {
        fault->type = type;
        fault->number = number;
        note_place(fault);
        if (!outbox_in_use()) {
            outbox_flush_taps();
            outbox_flush();
        }
        note_callback(fault);
    }
    _exit(type == FAULT_EXIT ? number : 1);
}

static void on_crash(int number)
{
    die(number == GUARD_BLOCKED_SIGNAL ? FAULT_BLOCKED : FAULT_SIGNAL, number);
}

/* It runs before the parent's exit handlers, which must not run here. */
static void on_scene_exit(int status, void *unused)
{
    (void)unused;
    die(FAULT_EXIT, status);
}

/* A timer that never stops costs nothing per tick, as one set for each tick would. */
static void on_cpu_time(int number)
{
    unsigned pulse = atomic_load_explicit(&guard.shared->pulse, memory_order_relaxed);
    guard.checks_without_pulse = pulse == guard.last_pulse ? guard.checks_without_pulse + 1 : 0;
    guard.last_pulse = pulse;
    if (guard.checks_without_pulse >= CPU_SECONDS_A_TICK * CHECKS_A_SECOND && !outbox_in_use())
        die(FAULT_SPIN, number);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(number, &action, NULL);
}

void guard_start(shared_memory *shared)
{
    static const int crashes[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT, SIGTRAP,
                                  SIGSYS,  SIGPIPE, SIGTERM, SIGINT, SIGALRM, GUARD_BLOCKED_SIGNAL};
    guard.shared = shared;
    guard.process = getpid();
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        handle(crashes[i], on_crash);
    handle(SIGPROF, on_cpu_time);
    struct timeval period = {.tv_usec = 1000000 / CHECKS_A_SECOND};
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
    if (on_exit(on_scene_exit, NULL) != 0)
        guard_refuse("out of memory");
}

void guard_watch(cq_queue *queue, cq_source entry)
{
    guard.queue = queue;
    guard.entry = entry;
}

void guard_refuse(const char *message)
{
    fault_record *fault = &guard.shared->fault;
    copy_text(fault->task_name, sizeof fault->task_name, message);
    fault->type = FAULT_REFUSED;
    _exit(1);
}
