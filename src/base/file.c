/* Replaces a file by writing a draft beside it and renaming that. */
#include "file.h"

#include "filename.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* `result` may be `path`. */
static bool path_beside(const char *path, const char *name, char result[PATH_MAX])
{
    char *joined = filename_beside(path, name);
    bool fits = joined && snprintf(result, PATH_MAX, "%s", joined) < PATH_MAX;
    free(joined);
    if (!fits)
        errno = joined ? ENAMETOOLONG : ENOMEM;
    return fits;
}

/* Unlike realpath, this also follows a link to a file that is not there yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    if (!path_beside("", path, target))
        return false;
    for (int i = 0; i < FILENAME_MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!path_beside(target, link, target))
            return false;
    }
    errno = ELOOP;
    return false;
}

static mode_t mode_for(const char *target)
{
    struct stat status;
    if (stat(target, &status) == 0)
        return status.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool file_draft_open(file_draft *draft, const char *path)
{
    bool named = follow_links(path, draft->target) &&
                 path_beside(draft->target, ".cueline-XXXXXX", draft->name);
    draft->descriptor = named ? mkostemp(draft->name, O_CLOEXEC) : -1;
    return draft->descriptor >= 0;
}

bool file_draft_commit(const file_draft *draft)
{
    fchmod(draft->descriptor, mode_for(draft->target)); /* some file systems have no modes */
    if (fsync(draft->descriptor) == 0 && rename(draft->name, draft->target) == 0)
        return true;
    file_draft_unlink(draft);
    return false;
}

void file_draft_unlink(const file_draft *draft)
{
    int cause = errno;
    unlink(draft->name);
    errno = cause;
}

int file_replace(const char *path, const buffer *text)
{
    file_draft draft;
    if (!file_draft_open(&draft, path))
        return -1;
    if (!buffer_write(text, draft.descriptor))
        file_draft_unlink(&draft);
    else if (file_draft_commit(&draft))
        return draft.descriptor;
    int cause = errno;
    close(draft.descriptor);
    errno = cause;
    return -1;
}
