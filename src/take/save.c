/* Saves as files. A script's is the library's own text, and a C scene's is its take with a sum. */
#include "save.h"

#include "../base/filename.h"
#include "../base/hash.h"
#include "../grid/encoding.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char script_heading[] = "cueline save ";
static const char sum_heading[] = "\n# A save. Its sum is ";

static const char *after_line(const char *text)
{
    return text + strcspn(text, "\n");
}

/* Editors add and remove line ends at the end of a file. */
static uint64_t sum_of(const char *text)
{
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    return hash_bytes(HASH_START, text, length);
}

/* The sum comes before what it covers, so that a file that is cut short cannot lose it. */
void save_from_take(const buffer *take_text, buffer *text)
{
    const char *first = buffer_text(take_text), *rest = after_line(first);
    text->failed |= take_text->failed;
    buffer_print(text, "%.*s%s%016" PRIx64 "%s", (int)(rest - first), first, sum_heading,
                 sum_of(rest), rest);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool save_is_in(const char *text)
{
    return starts_with(text, script_heading) || starts_with(after_line(text), sum_heading);
}

static bool has_wrong_sum(const char *text)
{
    const char *second = after_line(text);
    return starts_with(second, sum_heading) &&
           strtoull(second + strlen(sum_heading), NULL, 16) != sum_of(after_line(second + 1));
}

/* By name alone, since a story may be moved, or built into a module. */
static bool is_same_story(const char *a, const char *b)
{
    char *first = filename_stem(a), *second = filename_stem(b);
    bool same = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

static bool parse_take(struct take *take, const char *path, const char *text, const char *scene,
                       buffer *error)
{
    static const char heading[] = "cueline take ";
    if (!starts_with(text, heading))
        return buffer_fail(error, "%s:1: not a save%s", path, *text ? "" : ": it is empty");
    bool is_newer = strtol(text + strlen(heading), NULL, 10) > TAKE_VERSION;
    if (!is_newer && has_wrong_sum(text))
        return buffer_fail(error, "%s:2: this save is cut short or damaged: its sum is wrong",
                           path);
    if (!take_parse(take, path, text, strlen(text), error))
        return false;
    const step_list *steps = &take->steps;
    if (steps->count == 0 || steps->steps[steps->count - 1].verb != STEP_END)
        return buffer_fail(error, "%s: this save is cut short: it has no 'end' line", path);
    if (take->scene && !is_same_story(take->scene, scene))
        return buffer_fail(error, "%s: this save is from another story, \"%s\"", path, take->scene);
    take->is_save = true;
    take->resumes = false;
    return true;
}

bool save_parse(struct take *take, const char *path, const buffer *bytes, const char *scene,
                buffer *error)
{
    char *text = cq_text_from_file(buffer_text(bytes), bytes->length, NULL);
    if (!text)
        return buffer_fail(error, "%s: out of memory", path);
    bool good = true;
    if (starts_with(text, script_heading)) {
        buffer_print(&take->save, "%s", text);
        take->path = strdup(path);
    } else {
        good = parse_take(take, path, text, scene, error);
    }
    free(text);
    return good && (!take->save.failed || buffer_fail(error, "%s: out of memory", path));
}

bool save_read(struct take *take, const char *path, const char *scene, buffer *error)
{
    buffer bytes = {0};
    bool good = buffer_read_file(&bytes, path, TAKE_BYTES)
                    ? save_parse(take, path, &bytes, scene, error)
                    : buffer_fail(error, "%s: cannot read: %s", path, strerror(errno));
    buffer_release(&bytes);
    return good;
}
