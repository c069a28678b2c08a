/* Runs the C compiler on a scene, with no shell and without making its caller wait. */
#include "compile.h"

#include "../base/filename.h"
#include "../base/system.h"
#include "process_group.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 64, MESSAGE_LIMIT = 64 << 10, SECONDS_OF_SILENCE = 120 };

/* How often a wait looks for a held signal, and how long the compiler is given to exit. */
static const double moment = 0.1;

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

struct compiler {
    const char *source;
    bool has_many_sources; /* each would overwrite a named rule, so all go to standard output */
    pid_t process;
    int output; /* -1 once the compiler has closed it */
    double heard_at;
    char name[256], folder[PATH_MAX], module[PATH_MAX + 16], rule[PATH_MAX + 16];
    sigset_t held, usual_mask;
};

/* $CC is a program, or else a program and its first arguments: "ccache gcc -m32". */
static size_t split_command(char *command, const char **words)
{
    if (access(command, X_OK) == 0) {
        words[0] = command;
        return 1;
    }
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(command, " \t", &rest); word && count < MOST_WORDS;
         word = strtok_r(NULL, " \t", &rest))
        words[count++] = word;
    if (count == 0)
        words[count++] = "cc";
    return count;
}

/* A signal that would end the program waits until the temporary folder has been removed. */
static void hold_signals(compiler *self)
{
    sigemptyset(&self->held);
    sigprocmask(SIG_BLOCK, NULL, &self->usual_mask);
    for (size_t i = 0; i < sizeof ending_signals / sizeof *ending_signals; i++) {
        struct sigaction action;
        if (sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
            !sigismember(&self->usual_mask, ending_signals[i]))
            sigaddset(&self->held, ending_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &self->held, NULL);
}

static bool is_interrupted(const compiler *self)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < sizeof ending_signals / sizeof *ending_signals; i++)
        if (sigismember(&pending, ending_signals[i]) && sigismember(&self->held, ending_signals[i]))
            return true;
    return false;
}

/* In a group of its own, so that its helpers can be ended with it. Returns an errno value. */
static int spawn(compiler *self, const char *const *words, int output)
{
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    if (posix_spawnattr_init(&attributes) != 0)
        return ENOMEM;
    posix_spawnattr_setsigmask(&attributes, &self->usual_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    int cause = posix_spawn_file_actions_init(&actions);
    if (!cause) {
        bool ready =
            !(self->has_many_sources
                  ? posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, self->rule,
                                                     O_WRONLY | O_CREAT | O_APPEND, 0600)
                  : posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) &&
            !posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO) &&
            !posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        cause = ready ? posix_spawnp(&self->process, words[0], &actions, &attributes,
                                     (char *const *)words, environ)
                      : ENOMEM;
        posix_spawn_file_actions_destroy(&actions);
    }
    posix_spawnattr_destroy(&attributes);
    return cause;
}

static bool run(compiler *self, const char *const *words, buffer *messages)
{
    int ends[2];
    if (!system_pipe(ends))
        return buffer_fail(messages, "%s: cannot compile: %s", self->source, strerror(errno));
    (void)snprintf(self->name, sizeof self->name, "%s", words[0]);
    int cause = spawn(self, words, ends[1]);
    close(ends[1]);
    self->output = ends[0];
    self->heard_at = clock_seconds();
    if (!cause)
        return true;
    self->process = 0;
    return buffer_fail(messages,
                       "%s: cannot run the compiler %s: %s\n"
                       "Install one, name it in CC, or use a module from 'cueline build'.",
                       self->source, words[0], strerror(cause));
}

static bool start(compiler *self, const char *headers, const buffer *sources, buffer *messages)
{
    const char *source = self->source, *named = getenv("CC");
    (void)snprintf(self->folder, sizeof self->folder, "%s/cueline-XXXXXX", temporary_folder());
    if (!mkdtemp(self->folder))
        return buffer_fail(messages, "%s: cannot make a folder in %s: %s", source,
                           temporary_folder(), strerror(errno));
    (void)snprintf(self->module, sizeof self->module, "%s/scene.so", self->folder);
    (void)snprintf(self->rule, sizeof self->rule, "%s/scene.d", self->folder);

    /* A compiler reads a name that starts with - or @ as an option. */
    buffer operands = {.failed = sources->failed}, words = {0};
    for (size_t at = 0; at < sources->length; at += strlen(sources->bytes + at) + 1) {
        const char *path = sources->bytes + at;
        buffer_print(&operands, "%s%s%c", path[0] == '-' || path[0] == '@' ? "./" : "", path, '\0');
        self->has_many_sources = at > 0;
    }
    char *command = strdup(named ? named : "");
    const char *program[MOST_WORDS];
    /* clang-format off */
    const char *const flags[] = {
        "-shared", "-fPIC", "-g", "-Werror=implicit-function-declaration", "-Wreturn-type",
        "-ffp-contract=off", SYSTEM_MODULE_FLAGS,
        "-I", headers, "-MMD", "-MT", "scene", "-MF", self->has_many_sources ? "-" : self->rule,
        "-o", self->module, "-x", "c"};
    /* clang-format on */
    buffer_add(&words, program, command ? split_command(command, program) * sizeof *program : 0);
    buffer_add(&words, flags, sizeof flags);
    for (size_t at = 0; at < operands.length; at += strlen(operands.bytes + at) + 1)
        buffer_add(&words, &(const char *){operands.bytes + at}, sizeof *program);
    buffer_add(&words, (const char *[]){"-lm", NULL}, 2 * sizeof *program);
    bool started = command && !operands.failed && !words.failed
                       ? run(self, (const char *const *)(void *)words.bytes, messages)
                       : buffer_fail(messages, "%s: out of memory", source);
    free(command);
    buffer_release(&operands);
    buffer_release(&words);
    return started;
}

compiler *compiler_start(const char *name, const char *headers, build_result *result)
{
    compiler *self = calloc(1, sizeof *self);
    if (!self) {
        buffer_print(&result->messages, "%s: out of memory", name);
        return NULL;
    }
    self->source = name;
    self->output = -1;
    hold_signals(self);
    if (start(self, headers, &result->sources, &result->messages))
        return self;
    compiler_free(self);
    return NULL;
}

/* Reads the prerequisites of make rules, in which blanks and # have a backslash and $ is doubled.
 */
static void list_prerequisites(const char *rule, buffer *sources)
{
    bool in_name = false;
    for (const char *at = rule; *at; at++) {
        if ((at == rule || at[-1] == '\n') && strncmp(at, "scene:", strlen("scene:")) == 0) {
            at += strlen("scene:") - 1;
            continue;
        }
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

static build_state collect(compiler *self, build_result *result)
{
    int status = 0;
    while (waitpid(self->process, &status, 0) < 0 && errno == EINTR)
        continue;
    self->process = 0;
    buffer rule = {0};
    if (buffer_read_file(&rule, self->rule, MODULE_LIMIT))
        list_prerequisites(buffer_text(&rule), &result->sources);
    buffer_release(&rule);
    if (status == 0 && buffer_read_file(&result->bytes, self->module, MODULE_LIMIT))
        return BUILD_DONE;
    if (status == 0)
        buffer_print(&result->messages, "%s: cannot read what the compiler made: %s", self->source,
                     strerror(errno));
    else if (result->messages.length == 0)
        buffer_print(&result->messages, "%s: the compiler %s failed, and said nothing",
                     self->source, self->name);
    return BUILD_FAILED;
}

static void read_messages(compiler *self, buffer *messages)
{
    char chunk[4096];
    ssize_t size = read(self->output, chunk, sizeof chunk);
    self->heard_at = clock_seconds();
    if (size > 0 && messages->length < MESSAGE_LIMIT)
        buffer_add(messages, chunk, (size_t)size);
    if (size == 0 || (size < 0 && errno != EINTR)) {
        close(self->output);
        self->output = -1;
    }
}

build_state compiler_wait(compiler *self, double seconds, build_result *result)
{
    double deadline = clock_seconds() + seconds;
    do {
        struct pollfd output = {self->output, POLLIN, 0};
        if (self->output >= 0 && system_poll(&output, 1, fmin(seconds, moment)) > 0)
            read_messages(self, &result->messages);
        if (self->output < 0 && leader_exits_within(self->process, moment / 4))
            return collect(self, result);
        if (clock_seconds() > self->heard_at + SECONDS_OF_SILENCE || is_interrupted(self)) {
            buffer_print(&result->messages, "%s: the compiler %s took more than %d s", self->source,
                         self->name, SECONDS_OF_SILENCE);
            return BUILD_FAILED;
        }
    } while (clock_seconds() < deadline);
    return BUILD_RUNNING;
}

int compiler_descriptor(const compiler *self)
{
    return self->output;
}

void compiler_free(compiler *self)
{
    if (!self)
        return;
    if (self->process) {
        /* A compiler that is asked to end removes its own temporary files. */
        kill(-self->process, SIGTERM);
        leader_exits_within(self->process, moment);
        group_end(self->process);
    }
    if (self->output >= 0)
        close(self->output);
    if (self->module[0]) {
        unlink(self->module);
        unlink(self->rule);
        rmdir(self->folder);
    }
    sigset_t held = self->held;
    free(self);
    sigprocmask(SIG_UNBLOCK, &held, NULL);
}
