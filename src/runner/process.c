/* In the parent: starts a scene's process, watches it for hangs, and ends it. */
#include "process.h"

#include "../base/clock.h"
#include "../base/system.h"
#include "process_group.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* A longer gap between checks means that the parent was stopped, or had nothing under way. */
static const double longest_gap = 0.5;

/* How long the child has to report a hang, or to finish dying, before the parent steps in. */
static const double grace = 1;

static void close_keeping_errno(int file)
{
    int cause = errno;
    if (file >= 0)
        close(file);
    errno = cause;
}

bool process_start(scene_process *self, const runner_setup *setup, shared_memory *shared)
{
    int sockets[2] = {-1, -1};
    int log[2] = {-1, -1};
    pid_t parent = getpid();
    pid_t id = -1;
    if (system_socket_pair(sockets) && system_pipe(log) && system_set_nonblocking(log[0])) {
        id = system_fork();
        if (id == 0)
            child_main(setup, &(child_link){sockets[1], log[1], parent, shared});
    }
    close_keeping_errno(sockets[1]);
    close_keeping_errno(log[1]);
    if (id < 0) {
        close_keeping_errno(sockets[0]);
        close_keeping_errno(log[0]);
        return false;
    }
    *self = (scene_process){.id = id, .socket = sockets[0], .log = log[0], .processor = -1};
    return true;
}

void process_keep_near(scene_process *self, bool near)
{
    int processor = near ? system_processor() : -1;
    if (self->id && processor != self->processor)
        system_pin(self->id, processor);
    self->processor = processor;
}

size_t process_read_log(scene_process *self, char *bytes, size_t size)
{
    ssize_t got = read(self->log, bytes, size);
    if (got == 0) {
        close(self->log);
        self->log = -1;
    }
    return got > 0 ? (size_t)got : 0;
}

/* Time on a busy machine's run queue is not the scene's fault: only time with no CPU use counts.
 * Where CPU time cannot be read, all time counts, and the child catches its own spinning. */
bool process_is_well(scene_process *self, shared_memory *shared)
{
    if (leader_exits_within(self->id, 0))
        return false;
    double now = clock_seconds(), gap = fmin(now - self->checked_at, longest_gap);
    double cpu = fmax(system_cpu_seconds(self->id), 0);
    if (shared->pulse != self->pulse) {
        self->pulse = shared->pulse;
        self->cpu_at_pulse = cpu;
        self->blocked_for = 0;
    } else if ((cpu - self->cpu_at_check) * 20 < gap) {
        self->blocked_for += gap;
    }
    self->checked_at = now;
    self->cpu_at_check = cpu;

    if (self->blocked_for >= BLOCKED_SECONDS && !self->signalled)
        self->signalled = kill(self->id, BLOCKED_SIGNAL) == 0;
    bool spins = cpu - self->cpu_at_pulse > CPU_SECONDS_A_TICK + grace;
    if (!spins && self->blocked_for < BLOCKED_SECONDS + grace)
        return true;
    if (shared->fault.type == FAULT_NONE)
        shared->fault.type = spins ? FAULT_SPIN : FAULT_BLOCKED;
    kill(self->id, SIGKILL);
    return false;
}

int process_end(scene_process *self)
{
    if (!self->id)
        return 0;
#ifdef CQ_COVERAGE
    /* The child's handler writes its coverage counts. */
    kill(self->id, SIGTERM);
    leader_exits_within(self->id, grace);
#endif
    int status = group_end(self->id);
    close(self->socket);
    close_keeping_errno(self->log);
    self->id = 0;
    return status;
}

/* A child that lives on without its socket has closed it. Interrupted, it finds that out. */
void process_find_fault(scene_process *self, shared_memory *shared)
{
    scene_fault *fault = &shared->fault;
    shared->interrupted = true;
    if (!leader_exits_within(self->id, grace) && fault->type == FAULT_NONE)
        fault->type = FAULT_CLOSED;
    int status = process_end(self);
    if (fault->type == FAULT_NONE || fault->type == FAULT_EXIT) {
        fault->type = WIFSIGNALED(status) ? FAULT_SIGNAL : FAULT_EXIT;
        fault->number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    }
    if (!fault->is_timed) /* the end of the tick that failed */
        fault->time = (double)(shared->tick + 1) / TICKS_A_SECOND;
}
