/* The calls that differ between systems. Each uses Linux's own where that is better, and has a
 * POSIX fallback, which CQ_POSIX_ONLY forces. One that fails sets errno. */
#ifndef CUELINE_BASE_SYSTEM_H
#define CUELINE_BASE_SYSTEM_H

#include "buffer.h"

#include <limits.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

#if defined __linux__ && !defined CQ_POSIX_ONLY
#define SYSTEM_USES_LINUX 1
#else
#define SYSTEM_USES_LINUX 0
#endif

/* ---- Descriptors. Each new one is closed on exec. ---- */

/* Both ends block. After a failure, both are -1. */
bool system_pipe(int ends[2]);
bool system_socket_pair(int ends[2]);

bool system_set_nonblocking(int descriptor);

/* Fails with EPIPE, and raises no SIGPIPE, if the other end has closed. */
ssize_t system_send(int socket, const void *bytes, size_t size);

/* As poll. `seconds` may be INFINITY, and is rounded up, so that a deadline has passed on waking.
 */
int system_poll(struct pollfd *descriptors, size_t count, double seconds);

/* An empty file that is gone once it is closed, or -1. */
int system_scratch_file(const char *name);

/* An empty file in memory, or -1 where there is none. Adds a path to `path` that dlopen can open
 * while the descriptor is open. It leaves nothing behind, and loads though /tmp is noexec. */
int system_memory_file(const char *name, buffer *path);

/* Closes the descriptors above 2, but for these two. Pass -1 to keep fewer. */
void system_close_others(int keep_a, int keep_b);

/* ---- Processes ---- */

#ifndef __linux__
extern char **environ; /* which Linux declares in unistd.h */
#endif

/* As fork. The child starts with every signal blocked, so that none runs a handler of the parent's.
 */
pid_t system_fork(void);

/* In a new child: has it killed when the parent ends, even if it spins or blocks by then.
 * The fallback is a thread, which takes no signal and needs no descriptor. */
void system_end_with_parent(pid_t parent);

/* The processor that the caller runs on, or -1 if that is unknown. */
int system_processor(void);

/* How many processors the caller may run on; at least 1. */
int system_processor_count(void);

/* Keeps a process on one processor, where the system can. A negative one means anywhere. */
void system_pin(pid_t process, int processor);

/* The CPU time that a process has used. Negative if that is unknown. */
double system_cpu_seconds(pid_t process);

/* Has exit call the handler before those that were set earlier. A process has one such handler.
 * Where the status cannot be known it is -1: the handler must then return, so that the process
 * ends with its true status for the parent to read. */
bool system_on_exit(void (*handler)(int status));

/* Zeroed memory that later children share, or NULL. Free it with munmap. */
void *system_shared_memory(size_t size);

/* The running program's file, with no links in its path. `started_as` is argv[0], which on
 * Linux may be NULL. */
bool system_program_path(const char *started_as, char path[PATH_MAX]);

/* ---- Loaded modules ---- */

enum { SYSTEM_MODULE_PARTS = 8 };

typedef struct {
    const char *start;
    size_t size;
} system_span;

typedef struct {
    const char *start, *end;
    system_span writable[SYSTEM_MODULE_PARTS];
    size_t part_count;
    bool has_other_data; /* than those parts hold, such as a thread's own */
} system_module;

/* Describes the module that holds that address, and names each symbol that it takes from others.
 * False where the system cannot tell. */
bool system_read_module(const void *inside, system_module *module,
                        void (*on_import)(void *data, const char *name), void *data);

/* Whether there is memory at that address, and it is no part of the program or of a module. */
bool system_is_heap(const void *address);

/* ---- Files and text ---- */

/* When a file's contents last changed; and when anything about it did. */
struct timespec system_modified(const struct stat *status);
struct timespec system_changed(const struct stat *status);

/* Whether a file that starts so is in the format of a shared library: ELF or Mach-O. */
bool system_is_module(const char *bytes, size_t size);

/* The compiler's flags for linking a scene, which finds Cueline in the program that loads it.
 * A scene's own `step` or `y1` must not lose to the C library's, which on macOS it never does. */
#ifdef __APPLE__
#define SYSTEM_MODULE_FLAGS "-undefined", "dynamic_lookup"
#else
#define SYSTEM_MODULE_FLAGS "-Wl,-Bsymbolic"
#endif

/* The format of a shared library's file name, from "sndfile" and its major version. */
#ifdef __APPLE__
#define SYSTEM_LIBRARY_NAME "lib%s.%d.dylib"
#else
#define SYSTEM_LIBRARY_NAME "lib%s.so.%d"
#endif

/* As strtod in the C locale, whatever the locale is. */
double system_strtod(const char *text, char **end);

#endif
