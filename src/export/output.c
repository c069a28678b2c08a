/* Writes a file whole or not at all. */
#include "output.h"

#include "../grid/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PATH_SHOWN = 300, MOST_LINKS = 40 };

bool export_fail(export_error *error, const char *path, const char *format, ...)
{
    char message[sizeof error->text];
    size_t length = strlen(path);
    size_t cut = length > LONGEST_PATH_SHOWN ? length - LONGEST_PATH_SHOWN : 0;
    size_t used = (size_t)snprintf(message, sizeof message, "%s%s: ", cut ? "..." : "", path + cut);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    cq_text_sanitize(message, error->text, sizeof error->text);
    return false;
}

/* From here on, a function that fails leaves the cause in errno. */

static bool fail_with(int cause)
{
    errno = cause;
    return false;
}

/* The path of `name` in the folder that `path` is in. `beside` may be `path`. */
static bool path_beside(const char *path, const char *name, char beside[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (folder + strlen(name) >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    memmove(beside, path, folder);
    memcpy(beside + folder, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    if (!path_beside("", path, target))
        return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!path_beside(target, link, target))
            return false;
    }
    return fail_with(ELOOP);
}

static FILE *create_beside(const char *target, char name[PATH_MAX])
{
    int descriptor = path_beside(target, ".cueline-XXXXXX", name) ? mkostemp(name, O_CLOEXEC) : -1;
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (descriptor >= 0 && !stream) {
        unlink(name);
        close(descriptor);
    }
    return stream;
}

/* The draft has no name, so that an export that is killed leaves nothing behind. */
static FILE *open_draft(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode) ? !fail_with(EISDIR) : access(path, W_OK) != 0)
            return NULL;
        if (!S_ISREG(status.st_mode))
            return tmpfile();
    } else if (errno != ENOENT || !*path) {
        return NULL;
    }
    char target[PATH_MAX];
    char name[PATH_MAX];
    FILE *draft = follow_links(path, target) ? create_beside(target, name) : NULL;
    if (draft)
        unlink(name);
    return draft;
}

bool output_open(output_file *file, const char *path, export_error *error)
{
    *file = (output_file){.path = strdup(path)};
    file->stream = file->path ? open_draft(path) : NULL;
    if (file->stream)
        return true;
    export_fail(error, path, "cannot write: %s", strerror(errno));
    output_discard(file);
    return false;
}

static bool copy(FILE *from, FILE *to)
{
    char block[1 << 14];
    rewind(from);
    for (size_t count; (count = fread(block, 1, sizeof block, from)) > 0;)
        if (fwrite(block, 1, count, to) != count)
            return false;
    return !ferror(from) && fflush(to) == 0;
}

static bool close_after(FILE *stream, bool written)
{
    int cause = errno;
    bool closed = fclose(stream) == 0;
    return written ? closed : fail_with(cause);
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace(const char *path, FILE *draft, mode_t mode)
{
    char target[PATH_MAX];
    char name[PATH_MAX];
    FILE *fresh = follow_links(path, target) ? create_beside(target, name) : NULL;
    if (!fresh)
        return false;
    fchmod(fileno(fresh), mode); /* some file systems have no modes */
    if (close_after(fresh, copy(draft, fresh) && fsync(fileno(fresh)) == 0) &&
        rename(name, target) == 0)
        return true;
    int cause = errno;
    unlink(name);
    return fail_with(cause);
}

static bool put_in_place(const output_file *file)
{
    if (fflush(file->stream) != 0)
        return false;
    if (ferror(file->stream)) /* that write's errno is gone, and another shows if it still holds */
        return fputc(0, file->stream) != EOF && fflush(file->stream) == 0 && fail_with(EIO);
    struct stat status;
    if (stat(file->path, &status) != 0)
        return replace(file->path, file->stream, mode_of_new_files());
    if (S_ISREG(status.st_mode))
        return replace(file->path, file->stream, status.st_mode & 0777);
    FILE *device = fopen(file->path, "wb");
    return device && close_after(device, copy(file->stream, device));
}

bool output_commit(output_file *file, export_error *error)
{
    bool placed =
        put_in_place(file) || export_fail(error, file->path, "cannot write: %s", strerror(errno));
    output_discard(file);
    return placed;
}

void output_discard(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    free(file->path);
    *file = (output_file){0};
}
