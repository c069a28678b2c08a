/* Waits for and ends a child process that leads its own group: a scene's, or the compiler. */
#ifndef CUELINE_RUNNER_PROCESS_GROUP_H
#define CUELINE_RUNNER_PROCESS_GROUP_H

#include "../base/clock.h"
#include "../base/system.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>

/* It is left for group_end to collect. */
static inline bool leader_exits_within(pid_t id, double seconds)
{
    for (double deadline = clock_seconds() + seconds;; system_poll(NULL, 0, 0.0005)) {
        siginfo_t news = {0};
        if (waitid(P_PID, (id_t)id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0)
            return true;
        if (clock_seconds() >= deadline)
            return false;
    }
}

/* Kills it and its group, and returns its wait status. */
static inline int group_end(pid_t id)
{
    kill(-id, SIGKILL);
    kill(id, SIGKILL);
    int status = 0;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

#endif
