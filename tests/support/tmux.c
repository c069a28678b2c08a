/* Drives a private tmux server through its command line. */
#include "tmux.h"

#include <check.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 30, MOST_WORDS = 600, PATH_SIZE = 512, COMMAND_SIZE = 4096 };

struct tmux {
    char folder[64], socket[96];
    pid_t server;
    int columns, rows;
    bool has_session;
    char output[1 << 18];
};

/* Returns whether tmux succeeded; what it printed is in pane->output. */
static bool try_command(tmux *pane, const char *const *words)
{
    const char *arguments[MOST_WORDS + 8] = {"tmux", "-u", "-N", "-S", pane->socket};
    for (int i = 0; words[i]; i++)
        arguments[5 + i] = words[i];
    int ends[2];
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    pid_t client = fork();
    ck_assert_int_ge(client, 0);
    if (client == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execvp("tmux", (char *const *)arguments);
        _exit(127);
    }
    close(ends[1]);
    size_t length = 0;
    ssize_t got;
    while ((got = read(ends[0], pane->output + length, sizeof pane->output - 1 - length)) > 0)
        length += (size_t)got;
    pane->output[length] = '\0';
    close(ends[0]);
    int status;
    return waitpid(client, &status, 0) == client && status == 0;
}

static const char *command(tmux *pane, const char *const *words)
{
    ck_assert_msg(try_command(pane, words), "tmux %s: %.1000s", words[0], pane->output);
    return pane->output;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Pauses between two polls. False once the wait that began at `start` has gone on too long. */
static bool still_patient(time_t start)
{
    nanosleep(&(struct timespec){.tv_nsec = 15000000}, NULL);
    return time(NULL) - start <= PATIENCE_SECONDS;
}

static void become_server(const tmux *pane)
{
    static const char *const unwanted[] = {"TMUX",          "NO_COLOR",       "COLORTERM",
                                           "LINES",         "COLUMNS",        "XDG_STATE_HOME",
                                           "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        unsetenv(unwanted[i]);
    setenv("HOME", pane->folder, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("SHELL", "/bin/sh", 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int nowhere = open("/dev/null", O_RDWR);
    for (int fd = 0; fd < 3; fd++)
        dup2(nowhere, fd);
    execlp("tmux", "tmux", "-u", "-D", "-f", "/dev/null", "-S", pane->socket, NULL);
    _exit(127);
}

tmux *tmux_new(int columns, int rows)
{
    tmux *pane = calloc(1, sizeof *pane);
    ck_assert_ptr_nonnull(pane);
    strcpy(pane->folder, "/tmp/cueline-tmux-XXXXXX"); /* NOLINT: it fits; sockets need it short */
    ck_assert_ptr_nonnull(mkdtemp(pane->folder));
    snprintf(pane->socket, sizeof pane->socket, "%s/.tmux", pane->folder);
    pane->columns = columns;
    pane->rows = rows;
    pane->server = fork();
    ck_assert_int_ge(pane->server, 0);
    if (pane->server == 0)
        become_server(pane);
    time_t start = time(NULL);
    while (!try_command(pane, WORDS("set", "-g", "status", "off")))
        ck_assert_msg(still_patient(start), "tmux did not start: %.1000s", pane->output);
    return pane;
}

static void run(tmux *pane, const char *format, va_list values)
    __attribute__((format(printf, 2, 0)));

static void run(tmux *pane, const char *format, va_list values)
{
    static const char wrapper[] = "export TERM=tmux-256color PATH=\"$1:$PATH\"; trap : INT;"
                                  "(eval \"$2\"); echo \"[exit $?]\"; exec sleep 600";
    char line[COMMAND_SIZE], columns[16], rows[16];
    ck_assert_int_lt(vsnprintf(line, sizeof line, format, values), (int)sizeof line);
    snprintf(columns, sizeof columns, "%d", pane->columns);
    snprintf(rows, sizeof rows, "%d", pane->rows);
    if (pane->has_session)
        command(pane, WORDS("respawn-pane", "-k", "-c", pane->folder, "sh", "-c", wrapper, "sh",
                            BUILD_DIR, line));
    else
        command(pane, WORDS("new-session", "-d", "-x", columns, "-y", rows, "-c", pane->folder,
                            "sh", "-c", wrapper, "sh", BUILD_DIR, line));
    pane->has_session = true;
}

void tmux_run(tmux *pane, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    run(pane, format, values);
    va_end(values);
}

tmux *tmux_start(int columns, int rows, const char *format, ...)
{
    tmux *pane = tmux_new(columns, rows);
    va_list values;
    va_start(values, format);
    run(pane, format, values);
    va_end(values);
    return pane;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void tmux_stop(tmux *pane)
{
    kill(pane->server, SIGTERM);
    while (waitpid(pane->server, NULL, 0) < 0 && errno == EINTR)
        continue;
    nftw(pane->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(pane);
}

const char *tmux_folder(const tmux *pane)
{
    return pane->folder;
}

void tmux_save(tmux *pane, const char *name, const char *text)
{
    char draft[PATH_SIZE], path[PATH_SIZE];
    snprintf(draft, sizeof draft, "%s/.draft", pane->folder);
    snprintf(path, sizeof path, "%s/%s", pane->folder, name);
    FILE *file = fopen(draft, "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_int_eq(rename(draft, path), 0);
}

void tmux_keys(tmux *pane, const char *keys)
{
    char copy[COMMAND_SIZE], *rest = copy;
    snprintf(copy, sizeof copy, "%s", keys);
    const char *words[MOST_WORDS] = {"send-keys", "--"};
    for (int count = 2; rest; count++) {
        ck_assert_int_lt(count, MOST_WORDS - 1);
        words[count] = strsep(&rest, " ");
    }
    command(pane, words);
}

static void paste_buffer(tmux *pane, const char *text, const char *flags)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/.buffer", pane->folder);
    tmux_save(pane, ".buffer", text);
    command(pane, WORDS("load-buffer", path, ";", "paste-buffer", flags));
}

void tmux_type(tmux *pane, const char *bytes)
{
    paste_buffer(pane, bytes, "-dr");
}

void tmux_paste(tmux *pane, const char *text)
{
    paste_buffer(pane, text, "-dp");
}

void tmux_click(tmux *pane, int x, int y)
{
    char bytes[96];
    snprintf(bytes, sizeof bytes, "\033[<0;%d;%dM\033[<0;%d;%dm", x + 1, y + 1, x + 1, y + 1);
    tmux_type(pane, bytes);
}

void tmux_resize(tmux *pane, int columns, int rows)
{
    char width[16], height[16];
    snprintf(width, sizeof width, "%d", columns);
    snprintf(height, sizeof height, "%d", rows);
    command(pane, WORDS("resize-window", "-x", width, "-y", height));
}

const char *tmux_screen(tmux *pane)
{
    return command(pane, WORDS("capture-pane", "-p"));
}

const char *tmux_colored_screen(tmux *pane)
{
    return command(pane, WORDS("capture-pane", "-p", "-e"));
}

const char *tmux_format(tmux *pane, const char *format)
{
    command(pane, WORDS("display-message", "-p", format));
    pane->output[strcspn(pane->output, "\n")] = '\0';
    return pane->output;
}

bool tmux_find(tmux *pane, const char *text, int *x, int *y)
{
    const char *screen = tmux_screen(pane), *found = strstr(screen, text);
    *x = *y = 0;
    for (const char *at = screen; found && at < found; at++) {
        if (*at == '\n')
            *x = 0, ++*y;
        else if ((*at & 0xC0) != 0x80)
            ++*x;
    }
    return found != NULL;
}

bool tmux_shows(tmux *pane, const char *text)
{
    return strstr(tmux_screen(pane), text) != NULL;
}

static void wait_for_text(tmux *pane, const char *text, bool shown)
{
    time_t start = time(NULL);
    while (tmux_shows(pane, text) != shown) {
        if (still_patient(start))
            continue;
        fputs(pane->output, stderr);
        ck_abort_msg("\"%s\" %s; the screen is above", text, shown ? "never showed" : "stayed");
    }
}

void tmux_wait(tmux *pane, const char *text)
{
    wait_for_text(pane, text, true);
}

void tmux_wait_gone(tmux *pane, const char *text)
{
    wait_for_text(pane, text, false);
}

void tmux_wait_format(tmux *pane, const char *format, const char *value)
{
    time_t start = time(NULL);
    while (strcmp(tmux_format(pane, format), value) != 0)
        ck_assert_msg(still_patient(start), "%s is %s, not %s", format, pane->output, value);
}
