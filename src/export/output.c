/* Writes a file whole or not at all. */
#include "output.h"

#include "../base/file.h"
#include "../grid/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PATH_SHOWN = 300 };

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

/* A stream that owns the draft's descriptor. */
static FILE *open_beside(file_draft *draft, const char *path)
{
    if (!file_draft_open(draft, path))
        return NULL;
    FILE *stream = fdopen(draft->descriptor, "w+b");
    if (!stream) {
        file_draft_unlink(draft);
        close(draft->descriptor);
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
    file_draft draft;
    FILE *stream = open_beside(&draft, path);
    if (stream)
        file_draft_unlink(&draft);
    return stream;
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

static bool replace(const char *path, FILE *contents)
{
    file_draft draft;
    FILE *stream = open_beside(&draft, path);
    if (!stream)
        return false;
    bool copied = copy(contents, stream);
    if (!copied)
        file_draft_unlink(&draft);
    return close_after(stream, copied && file_draft_commit(&draft));
}

static bool put_in_place(const output_file *file)
{
    if (fflush(file->stream) != 0)
        return false;
    if (ferror(file->stream)) /* that write's errno is gone, and another shows if it still holds */
        return fputc(0, file->stream) != EOF && fflush(file->stream) == 0 && fail_with(EIO);
    struct stat status;
    if (stat(file->path, &status) != 0 || S_ISREG(status.st_mode))
        return replace(file->path, file->stream);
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
