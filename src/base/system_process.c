/* A process's end, processor, CPU time and program file, on each system. */
#include "system.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>
#endif

pid_t system_fork(void)
{
    sigset_t all, before;
    sigfillset(&all);
    (void)fflush(NULL);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t id = fork();
    if (id != 0)
        sigprocmask(SIG_SETMASK, &before, NULL);
    return id;
}

#if SYSTEM_USES_LINUX
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>

void system_end_with_parent(pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
}

int system_processor(void)
{
    return sched_getcpu();
}

int system_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void system_pin(pid_t process, int processor)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    if (processor >= 0) {
        CPU_ZERO(&allowed);
        CPU_SET((size_t)processor, &allowed);
    }
    sched_setaffinity(process, sizeof allowed, &allowed);
}

static bool ask_for_program_path(char path[PATH_MAX])
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel gives it */
    const char *executed = (const char *)getauxval(AT_EXECFN); /* a bare chroot has no /proc */
    return realpath("/proc/self/exe", path) || (executed && realpath(executed, path));
}

#else
#include <pthread.h>

static void *outlast_parent(void *parent)
{
    static const struct timespec quarter_second = {.tv_nsec = 250000000};
    while (getppid() == *(const pid_t *)parent)
        nanosleep(&quarter_second, NULL);
    _exit(1);
}

void system_end_with_parent(pid_t parent)
{
    static pid_t watched;
    watched = parent;
    if (getppid() != parent)
        _exit(1);

    /* A thread inherits the mask, and signals are for the one that runs the scene. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, outlast_parent, &watched) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

int system_processor(void)
{
    return -1;
}

int system_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

void system_pin(pid_t process, int processor)
{
    (void)process, (void)processor;
}

static bool ask_for_program_path(const char path[PATH_MAX])
{
    (void)path;
    return false;
}
#endif

double system_cpu_seconds(pid_t process)
{
#ifdef __APPLE__
    struct rusage_info_v0 used; /* in the units of mach_absolute_time */
    mach_timebase_info_data_t unit;
    if (proc_pid_rusage(process, RUSAGE_INFO_V0, (rusage_info_t *)&used) == 0 &&
        mach_timebase_info(&unit) == 0)
        return (double)(used.ri_user_time + used.ri_system_time) * unit.numer / unit.denom / 1e9;
#elif defined _POSIX_CPUTIME && _POSIX_CPUTIME >= 0
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#else
    (void)process; /* POSIX makes these clocks optional */
#endif
    return -1;
}

static void (*exit_handler)(int status);

#if SYSTEM_USES_LINUX && defined __GLIBC__
static void call_with_status(int status, void *unused)
{
    (void)unused;
    exit_handler(status & 0xFF); /* as a parent would see it, so that exit(-1) is not unknown */
}

bool system_on_exit(void (*handler)(int status))
{
    exit_handler = handler;
    return on_exit(call_with_status, NULL) == 0;
}
#else
static void call_without_status(void)
{
    exit_handler(-1);
}

bool system_on_exit(void (*handler)(int status))
{
    exit_handler = handler;
    return atexit(call_without_status) == 0;
}
#endif

void *system_shared_memory(size_t size)
{
    int flags = MAP_SHARED | MAP_ANONYMOUS;
#if SYSTEM_USES_LINUX
    flags |= MAP_NORESERVE;
#endif
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* As a shell finds a command. */
static bool search_path(const char *name, char path[PATH_MAX])
{
    for (const char *folder = getenv("PATH"); folder;) {
        int length = (int)strcspn(folder, ":");
        char candidate[PATH_MAX];
        (void)snprintf(candidate, sizeof candidate, "%.*s%s%s", length, folder, length ? "/" : "",
                       name);
        struct stat status;
        if (stat(candidate, &status) == 0 && S_ISREG(status.st_mode) &&
            access(candidate, X_OK) == 0)
            return realpath(candidate, path) != NULL;
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return false;
}

bool system_program_path(const char *started_as, char path[PATH_MAX])
{
    if (ask_for_program_path(path))
        return true;
#ifdef __linux__
    if (!started_as)
        started_as = program_invocation_name;
#endif
    if (!started_as)
        return false;
    return strchr(started_as, '/') ? realpath(started_as, path) != NULL
                                   : search_path(started_as, path);
}
