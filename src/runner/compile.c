/* Runs the C compiler on a scene, with no shell. */
#include "compile.h"

#include "../base/filename.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 64, MESSAGE_LIMIT = 64 << 10, SECONDS_OF_SILENCE = 120, LOOKS_A_SECOND = 10 };

typedef struct {
    char folder[PATH_MAX], module[PATH_MAX + 16], rule[PATH_MAX + 16];
    sigset_t held, usual_mask;
} workspace;

/* $CC is a program, or else a program and its first arguments: "ccache gcc -m32". */
static size_t split_compiler(char *compiler, const char **words)
{
    if (access(compiler, X_OK) == 0) {
        words[0] = compiler;
        return 1;
    }
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(compiler, " \t", &rest); word && count < MOST_WORDS;
         word = strtok_r(NULL, " \t", &rest))
        words[count++] = word;
    if (count == 0)
        words[count++] = "cc";
    return count;
}

/* A signal that would end the program waits until the workspace has been removed. */
static void hold_signals(workspace *space)
{
    static const int enders[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(&space->held);
    for (size_t i = 0; i < sizeof enders / sizeof *enders; i++) {
        struct sigaction action;
        if (sigaction(enders[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaddset(&space->held, enders[i]);
    }
    sigprocmask(SIG_BLOCK, &space->held, &space->usual_mask);
}

static bool is_interrupted(const workspace *space)
{
    sigset_t pending;
    sigpending(&pending);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&pending, number) == 1 && sigismember(&space->held, number) == 1 &&
            sigismember(&space->usual_mask, number) == 0)
            return true;
    return false;
}

/* Both return an errno value. */
static int spawn_with(const posix_spawnattr_t *attributes, const char *const *words, int output,
                      pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (!cause)
        cause = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!cause)
        cause =
            posix_spawnp(process, words[0], &actions, attributes, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static int spawn(const workspace *space, const char *const *words, int output, pid_t *process)
{
    posix_spawnattr_t attributes;
    int cause = posix_spawnattr_init(&attributes);
    if (cause)
        return cause;
    posix_spawnattr_setsigmask(&attributes, &space->usual_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    cause = spawn_with(&attributes, words, output, process);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* False if the compiler fell silent for too long, or a held signal has come. */
static bool collect(const workspace *space, int output, buffer *messages)
{
    for (int silent_looks = 0;;) {
        int ready = poll(&(struct pollfd){output, POLLIN, 0}, 1, 1000 / LOOKS_A_SECOND);
        silent_looks = ready == 0 ? silent_looks + 1 : 0;
        if (silent_looks >= SECONDS_OF_SILENCE * LOOKS_A_SECOND ||
            (ready == 0 && is_interrupted(space)))
            return false;
        if (ready == 0)
            continue;
        char chunk[4096];
        ssize_t size = ready < 0 ? -1 : read(output, chunk, sizeof chunk);
        if (size == 0 || (size < 0 && errno != EINTR))
            return true;
        if (size > 0 && messages->length < MESSAGE_LIMIT)
            buffer_add(messages, chunk, (size_t)size);
    }
}

static bool run_compiler(const workspace *space, const char *const *words, const char *source,
                         buffer *messages)
{
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0)
        return buffer_fail(messages, "%s: cannot compile: %s", source, strerror(errno));
    pid_t process = 0;
    int cause = spawn(space, words, output[1], &process);
    close(output[1]);
    bool answered = !cause && collect(space, output[0], messages);
    close(output[0]);
    if (cause)
        return buffer_fail(messages,
                           "%s: cannot run the compiler %s: %s\n"
                           "Install one, name it in CC, or use a module from 'cueline build'.",
                           source, words[0], strerror(cause));
    /* A compiler that is asked to end removes its own temporary files. */
    if (!answered)
        kill(process, is_interrupted(space) ? SIGTERM : SIGKILL);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!answered)
        return buffer_fail(messages, "%s: the compiler %s took more than %d s", source, words[0],
                           SECONDS_OF_SILENCE);
    if (status != 0 && messages->length == 0)
        buffer_print(messages, "%s: the compiler %s failed, and said nothing", source, words[0]);
    return status == 0;
}

static bool compile_into(const workspace *space, const char *source, const char *headers,
                         buffer *messages)
{
    /* A compiler reads a name that starts with - or @ as an option. */
    buffer operand = {0};
    buffer_print(&operand, "%s%s", source[0] == '-' || source[0] == '@' ? "./" : "", source);
    const char *named = getenv("CC");
    char *compiler = strdup(named ? named : "");

    /* -Bsymbolic: a scene's own `step` or `y1` must not lose to the C library's. */
    /* clang-format off */
    const char *const flags[] = {
        "-shared", "-fPIC", "-g", "-Werror=implicit-function-declaration", "-Wreturn-type",
        "-ffp-contract=off", "-Wl,-Bsymbolic",
        "-I", headers, "-MMD", "-MT", "scene", "-MF", space->rule,
        "-o", space->module, "-x", "c", operand.bytes, "-lm", NULL};
    /* clang-format on */
    const char *words[MOST_WORDS + sizeof flags / sizeof *flags];
    bool compiled = false;
    if (compiler && !operand.failed) {
        memcpy(words + split_compiler(compiler, words), flags, sizeof flags);
        compiled = run_compiler(space, words, source, messages);
    } else {
        buffer_print(messages, "%s: out of memory", source);
    }
    free(compiler);
    buffer_release(&operand);
    return compiled;
}

/* Reads a make rule's prerequisites, in which blanks and # have a backslash and $ is doubled. */
static void list_prerequisites(const char *rule, buffer *sources)
{
    bool in_name = false;
    for (const char *at = rule + strcspn(rule, " "); *at; at++) {
        bool escaped =
            (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || (at[0] == '$' && at[1] == '$');
        bool blank = !escaped && (strchr(" \n", at[0]) || (at[0] == '\\' && at[1] == '\n'));
        at += escaped;
        if (!blank || in_name)
            buffer_add(sources, blank ? "" : at, 1);
        in_name = !blank;
    }
    if (in_name)
        buffer_add(sources, "", 1);
}

static bool compile_in_new_folder(workspace *space, const char *source, const char *headers,
                                  compilation *result)
{
    (void)snprintf(space->folder, sizeof space->folder, "%s/cueline-XXXXXX", temporary_folder());
    if (!mkdtemp(space->folder))
        return buffer_fail(&result->messages, "%s: cannot make a folder in %s: %s", source,
                           temporary_folder(), strerror(errno));
    (void)snprintf(space->module, sizeof space->module, "%s/scene.so", space->folder);
    (void)snprintf(space->rule, sizeof space->rule, "%s/scene.d", space->folder);

    bool compiled = compile_into(space, source, headers, &result->messages);
    if (compiled && !buffer_read_file(&result->module, space->module, MODULE_LIMIT))
        compiled = buffer_fail(&result->messages, "%s: cannot read what the compiler made: %s",
                               source, strerror(errno));
    buffer rule = {0};
    if (buffer_read_file(&rule, space->rule, MODULE_LIMIT))
        list_prerequisites(buffer_text(&rule), &result->sources);
    buffer_release(&rule);
    unlink(space->module);
    unlink(space->rule);
    rmdir(space->folder);
    return compiled;
}

bool compile_scene(const char *source, const char *headers, compilation *result)
{
    workspace space;
    hold_signals(&space);
    bool compiled = compile_in_new_folder(&space, source, headers, result);
    sigprocmask(SIG_SETMASK, &space.usual_mask, NULL);
    return compiled;
}

void compilation_release(compilation *result)
{
    buffer_release(&result->module);
    buffer_release(&result->sources);
    buffer_release(&result->messages);
}
