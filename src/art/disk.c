/* Reads files from disk. The only code of the scene library that differs between systems. */
#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
enum { WINDOWS = 1, OPEN_FLAGS = O_RDONLY | O_BINARY | O_NOINHERIT };
#else
/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
enum { WINDOWS = 0, OPEN_FLAGS = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC };
#endif

bool cq_path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool cq_path_is_absolute(const char *path)
{
    return path[0] == '/' || (WINDOWS && (path[0] == '\\' || (path[0] && path[1] == ':')));
}

static bool fail_by_errno(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "cannot read: %s", strerror(errno));
}

static bool read_descriptor(cq_art_file *file, int descriptor, size_t most, uint64_t *whole_size)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_by_errno(file);
    if (!S_ISREG(status.st_mode))
        return cq_art_file_fail(file, 0, "is %s, not a file",
                                S_ISDIR(status.st_mode) ? "a directory" : "a pipe or a device");
    *whole_size = (uint64_t)status.st_size;
    size_t size = *whole_size < most ? (size_t)*whole_size : most;
    if (size > CQ_ART_MAX_BYTES)
        return cq_art_file_too_large(file);

    unsigned char *bytes = malloc(size + 1);
    if (!bytes)
        return cq_art_file_out_of_memory(file);
    cq_art_file_replace(file, bytes, 0);
    while (file->size < size) {
        ssize_t count = read(descriptor, bytes + file->size, (unsigned)(size - file->size));
        if (count == 0)
            break;
        if (count > 0)
            file->size += (size_t)count;
        else if (errno != EINTR)
            return fail_by_errno(file);
    }
    return true;
}

bool cq_art_file_read_start(cq_art_file *file, size_t most, uint64_t *whole_size)
{
    int descriptor = open(file->name, OPEN_FLAGS);
    if (descriptor < 0)
        return fail_by_errno(file);
    bool whole = read_descriptor(file, descriptor, most, whole_size);
    close(descriptor);
    return whole;
}

bool cq_art_file_read(cq_art_file *file)
{
    return cq_art_file_read_start(file, SIZE_MAX, &(uint64_t){0});
}
