/* Reading the file that a task names. The name may come from another program, so it is not trusted.
 */
#include "view.h"

#include "../grid/encoding.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SOURCE = 4 << 20 };

/* Only a regular file is opened at all: a pipe would block, and a device may act on an open. */
static char *read_text(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0 ||
        file.st_size > LARGEST_SOURCE)
        return NULL;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    char *text = malloc((size_t)file.st_size + 1);
    ssize_t length = text ? read(fd, text, (size_t)file.st_size) : -1;
    close(fd);
    char *decoded = length < 0 ? NULL : cq_text_from_file(text, (size_t)length, NULL);
    free(text);
    return decoded;
}

static char *read_within(const char *folder, const char *file)
{
    char path[4096];
    int length = snprintf(path, sizeof path, "%s/%s", folder, file);
    return length > 0 && (size_t)length < sizeof path ? read_text(path) : NULL;
}

const char *source_text(source_file *cache, const char *file, const inspector_status *status)
{
    const char *folder = status->source_folder;
    if (cache->file && strcmp(cache->file, file) == 0)
        return cache->text;
    source_forget(cache);
    cache->file = strdup(file);
    cache->text = status->staging ? status->staging->source(status->staging->data, file) : NULL;
    if (!cache->text)
        cache->text = read_text(file);
    if (!cache->text && folder)
        cache->text = read_within(folder, file);
    if (!cache->text)
        cache->text = read_within(folder ? folder : ".", base_name(file));
    cache->line = cache->text;
    cache->line_number = 1;
    return cache->text;
}

const char *source_line(source_file *cache, int number)
{
    for (; cache->line_number > number && cache->line > cache->text; cache->line_number--)
        do
            cache->line--;
        while (cache->line > cache->text && cache->line[-1] != '\n');
    for (; cache->line_number < number; cache->line_number++) {
        const char *end = strchr(cache->line, '\n');
        if (!end || !end[1])
            return NULL;
        cache->line = end + 1;
    }
    return cache->line;
}

void source_forget(source_file *cache)
{
    free(cache->file);
    free(cache->text);
    *cache = (source_file){0};
}
