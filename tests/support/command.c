/* Runs the built cueline and other programs, in a temporary folder. */
#include "command.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Strings stay reachable from here, so that they do not count as leaks. */
static char **kept;
static size_t kept_count;

static const char *scratch;
static pid_t scratch_owner;

static char *keep(char *text)
{
    char **longer = realloc(kept, (kept_count + 1) * sizeof *kept);
    if (!text || !longer)
        abort();
    kept = longer;
    return kept[kept_count++] = text;
}

const char *format_text(const char *format, ...)
{
    va_list arguments;
    char *text;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    (void)remove(path);
    return 0;
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner)
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *enter_scratch_folder(void)
{
    if (scratch)
        remove_scratch();
    else
        ck_assert_int_eq(atexit(remove_scratch), 0);
    scratch = mkdtemp(keep(strdup("/tmp/cueline-test-XXXXXX")));
    scratch_owner = getpid();
    ck_assert(scratch && chdir(scratch) == 0);
    setenv("XDG_DATA_HOME", format_text("%s/data", scratch), 1);
    setenv("XDG_STATE_HOME", format_text("%s/state", scratch), 1);
    return scratch;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(format_text("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static const char *read_and_close(FILE *file)
{
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = keep(malloc(size + 1));
    text[fread(text, 1, size, file)] = '\0';
    (void)fclose(file);
    return text;
}

const char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    return read_and_close(file);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

outcome run_words(const char *const *words)
{
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    ck_assert(out && err);
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execvp(words[0], (char *const *)words);
        perror(words[0]);
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    return (outcome){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     .out = read_and_close(out),
                     .err = read_and_close(err)};
}
