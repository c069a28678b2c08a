/* The parts of a path. */
#include "filename.h"

#include "buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool filename_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *filename_folder(const char *path)
{
    size_t length = (size_t)(last_part(path) - path);
    return length == 0 ? strdup(".") : strndup(path, length > 1 ? length - 1 : 1);
}

char *filename_stem(const char *path)
{
    const char *name = last_part(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? strndup(name, (size_t)(dot - name)) : strdup(name);
}

char *filename_beside(const char *path, const char *name)
{
    int kept = name[0] == '/' ? 0 : (int)(last_part(path) - path);
    char *joined;
    return asprintf(&joined, "%.*s%s", kept, path, name) < 0 ? NULL : joined;
}

char *filename_between(const char *folder, const char *path)
{
    buffer way = {0};
    while (*folder) {
        folder += strspn(folder, "/");
        path += strspn(path, "/");
        size_t length = strcspn(folder, "/");
        if (way.length == 0 && length == strcspn(path, "/") && strncmp(folder, path, length) == 0)
            path += length;
        else if (length > 0)
            buffer_print(&way, "../");
        folder += length;
    }
    path += strspn(path, "/");
    buffer_print(&way, "%s", *path ? path : ".");
    if (way.failed)
        buffer_release(&way);
    return way.bytes;
}

bool filename_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder && access(folder, W_OK) == 0 ? folder : "/tmp";
}
