/* The files that `cueline check` writes: takes, and the graph. */
#include "check_files.h"

#include "../base/filename.h"
#include "../take/store.h"
#include "write.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char our_mark[] = "# Written by `cueline check --takes`, which may replace it.\n";

void check_keep_take(const scene_source *source, const char *take, const char *intent, bool debug,
                     buffer *message)
{
    buffer text = {0}, path = {0};
    buffer_print(&text, "%s", take);
    if (store_add(source->name, "check", &text, &path, message)) {
        buffer_print(message, "  %s: cueline play", intent);
        add_shell_operand(message, source->name);
        buffer_print(message, "%s --take", debug ? " --debug" : "");
        add_shell_word(message, buffer_text(&path));
        buffer_print(message, "\n");
    } else {
        buffer_print(message, "; here it is:\n%s", take);
    }
    buffer_release(&text);
    buffer_release(&path);
}

/* ---- The folder of --takes ---- */

typedef struct {
    const char *folder, *title;
    char *scene; /* as seen from the folder */
    buffer path, *error;
} take_folder;

static const char *path_of(take_folder *self, const char *kind, int number)
{
    buffer_clear(&self->path);
    buffer_print(&self->path, "%s%s%s-%s-%d.take", self->folder,
                 filename_ends_with(self->folder, "/") ? "" : "/", self->title, kind, number);
    return buffer_text(&self->path);
}

static bool is_ours(const char *path)
{
    buffer text = {0};
    bool ours = buffer_read_file(&text, path, TAKE_BYTES) && strstr(buffer_text(&text), our_mark);
    buffer_release(&text);
    return ours;
}

/* Its scene is named by a relative path, so that the folder can be committed. */
static bool write_take(take_folder *self, const char *kind, int number, const char *take)
{
    const char *path = path_of(self, kind, number);
    if (access(path, F_OK) == 0 && !is_ours(path))
        return buffer_fail(self->error, "%s: check did not write this file, and leaves it", path);
    const char *rest = take + strcspn(take, "\n");
    buffer text = {0};
    buffer_print(&text, "%.*s\n%sscene ", (int)(rest - take), take, our_mark);
    take_write_quoted(self->scene, &text);
    if (strncmp(rest, "\nscene ", strlen("\nscene ")) == 0)
        rest += 1 + strcspn(rest + 1, "\n");
    buffer_print(&text, "%s", rest);
    bool written = write_whole_file(path, &text, self->error);
    buffer_release(&text);
    return written;
}

static void remove_after(take_folder *self, const char *kind, int number)
{
    while (is_ours(path_of(self, kind, ++number)))
        unlink(buffer_text(&self->path));
}

static bool write_endings(take_folder *self, const findings *found, buffer *message)
{
    int number = 0;
    for (const finding *each = found->all; each < found->all + found->count; each++) {
        if (each->kind != FINDING_ENDING)
            continue;
        buffer_print(message, "%s\n", each->message);
        if (each->take && !write_take(self, "ending", ++number, each->take))
            return false;
        if (each->take)
            buffer_print(message, "  Its take: %s\n", buffer_text(&self->path));
    }
    remove_after(self, "ending", number);
    return true;
}

static bool write_routes(take_folder *self, take_cover *set, buffer *message)
{
    int number = 0;
    for (const char *take; (take = take_cover_pick(set));)
        if (!write_take(self, "route", ++number, take))
            return false;
    remove_after(self, "route", number);
    buffer_print(message, "%s: %d route take%s show%s %u line%s\n", self->folder, number,
                 number == 1 ? "" : "s", number == 1 ? "s" : "", set->lines.count,
                 set->lines.count == 1 ? "" : "s");
    return !set->failed || buffer_fail(self->error, "%s: out of memory", self->folder);
}

static char *scene_from(const char *folder, const scene_source *source)
{
    if (source->is_demo)
        return strdup(source->name);
    char *from = realpath(folder, NULL), *to = realpath(source->file, NULL);
    char *way = from && to ? filename_between(from, to) : NULL;
    free(from);
    free(to);
    return way;
}

bool check_write_takes(const session *scene, const char *folder, findings *found, buffer *message,
                       buffer *error)
{
    take_folder self = {.folder = folder, .title = scene->title, .error = error};
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        self.scene = scene_from(folder, &scene->source);
    bool written =
        self.scene
            ? write_endings(&self, found, message) && write_routes(&self, &found->takes, message)
            : buffer_fail(error, "%s: cannot make the folder: %s", folder, strerror(errno));
    free(self.scene);
    buffer_release(&self.path);
    return written;
}

/* A slip such as `--graph story.yarn` must not cost the story. */
bool check_write_graph(const session *scene, const char *path, const findings *found, buffer *error)
{
    if (source_stem_length(path) < strlen(path) || filename_ends_with(path, ".take"))
        return buffer_fail(error, "%s: a graph's name should end in .dot or .gv", path);
    buffer text = {0};
    graph_write(&found->graph, scene->title, &text);
    bool written = write_whole_file(path, &text, error);
    buffer_release(&text);
    return written;
}
