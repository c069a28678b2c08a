/* In the parent: starts a scene's process, watches over it, and ends it. */
#include "process.h"

#include "child/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A longer gap between checks means that the parent was stopped, or had nothing under way. */
enum { LONGEST_GAP = 500, GRACE = 1000 };

static int64_t milliseconds_of(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t monotonic_milliseconds(void)
{
    return milliseconds_of(CLOCK_MONOTONIC);
}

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
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
        pipe2(log, O_CLOEXEC) == 0 && fcntl(log[0], F_SETFL, O_NONBLOCK) == 0) {
        /* No signal may run one of the parent's handlers in the child. */
        sigset_t all, before;
        sigfillset(&all);
        (void)fflush(stdout);
        sigprocmask(SIG_SETMASK, &all, &before);
        id = fork();
        if (id == 0)
            child_main(setup, &(child_link){sockets[1], log[1], parent, shared});
        sigprocmask(SIG_SETMASK, &before, NULL);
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
    int processor = near ? sched_getcpu() : -1;
    cpu_set_t allowed;
    if (!self->id || processor == self->processor || sched_getaffinity(0, sizeof allowed, &allowed))
        return;
    if (processor >= 0) {
        CPU_ZERO(&allowed);
        CPU_SET((size_t)processor, &allowed);
    }
    sched_setaffinity(self->id, sizeof allowed, &allowed);
    self->processor = processor;
}

static bool has_exited(pid_t id)
{
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

/* Time on a busy machine's run queue is not the scene's fault: only time with no CPU use counts. */
bool process_is_well(scene_process *self, shared_memory *shared)
{
    clockid_t clock;
    if (has_exited(self->id))
        return false;
    if (clock_getcpuclockid(self->id, &clock) != 0)
        return true;
    int64_t now = monotonic_milliseconds();
    int64_t gap = now - self->checked_at < LONGEST_GAP ? now - self->checked_at : LONGEST_GAP;
    int64_t cpu = milliseconds_of(clock);
    if (shared->pulse != self->pulse) {
        self->pulse = shared->pulse;
        self->cpu_at_pulse = cpu;
        self->blocked_for = 0;
    } else if ((cpu - self->cpu_at_check) * 20 < gap) {
        self->blocked_for += gap;
    }
    self->checked_at = now;
    self->cpu_at_check = cpu;

    int64_t blocked_limit = (int64_t)BLOCKED_SECONDS * 1000;
    if (self->blocked_for >= blocked_limit && !self->warned)
        self->warned = kill(self->id, GUARD_BLOCKED_SIGNAL) == 0;
    bool spins = cpu - self->cpu_at_pulse > CPU_SECONDS_A_TICK * 1000 + GRACE;
    if (!spins && self->blocked_for < blocked_limit + GRACE)
        return true;
    if (shared->fault.type == FAULT_NONE)
        shared->fault.type = spins ? FAULT_SPIN : FAULT_BLOCKED;
    return false;
}

void process_end(scene_process *self, fault_record *fault)
{
    if (!self->id)
        return;
    kill(-self->id, SIGKILL);
    kill(self->id, SIGKILL);
    int status = 0;
    while (waitpid(self->id, &status, 0) < 0 && errno == EINTR)
        continue;
    if (fault->type == FAULT_NONE) {
        fault->type = WIFSIGNALED(status) ? FAULT_SIGNAL : FAULT_EXIT;
        fault->number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    }
    close(self->socket);
    close(self->log);
    self->id = 0;
}
