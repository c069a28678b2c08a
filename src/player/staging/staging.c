/* Staging: the inspector's requests, the draft and the playback, kept in step. */
#include "staging.h"

#include "../../base/filename.h"
#include "../../grid/encoding.h"
#include "../../inspector/words.h"
#include "../reload.h"
#include "change.h"
#include "object_list.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

__attribute__((format(printf, 2, 3))) static void say(staging *self, const char *format, ...)
{
    buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    inspector_say(self->pane->model, buffer_text(&text));
    buffer_release(&text);
}

static bool in_script(const staging *self)
{
    return playback_module(self->play)->script != NULL;
}

static phrase counted(size_t count, const char *noun)
{
    return phrased("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

/* ---- The source ---- */

/* A demo's tasks name their file as it was when the demo was built. */
static void path_of(const staging *self, const char *file, buffer *path)
{
    if (self->is_demo && !in_script(self))
        buffer_print(path, "%s/%s", self->pane->source_folder, base_name(file));
    else
        buffer_print(path, "%s", file);
}

/* A script's stage still has the very bytes that it was built from. */
static bool read_source(void *data, const char *path, buffer *bytes)
{
    const scene_module *module = playback_module(((staging *)data)->play);
    if (!module->script)
        return buffer_read_file(bytes, path, LARGEST_DRAFT);
    size_t size;
    const char *error, *read = cq_stage_read(module->stage, (cq_source){0},
                                             module_name_of(module->stage, path), &size, &error);
    buffer_add(bytes, read, size);
    return read && !bytes->failed;
}

static const char *why_not_staged(const staging *self, const char *path)
{
    struct stat file;
    if (in_script(self))
        return NULL;
    if (!self->is_demo && playback_module(self->play)->built.sources.length == 0)
        return "a built module cannot be changed: play its source";
    if (filename_ends_with(path, ".yarn"))
        return "a script that a C scene runs cannot be changed here: play the script itself";
    if (stat(path, &file) == 0 && file.st_mtime > self->built_at && file.st_mtime <= time(NULL))
        return "it has changed on disk; r reloads it";
    return NULL;
}

/* NULL, having said why. */
static draft_file *open_source(staging *self, const char *name)
{
    buffer path = {0}, bytes = {0};
    path_of(self, name, &path);
    draft_file *file = draft_find(&self->changes, buffer_text(&path));
    const char *why = file ? NULL : why_not_staged(self, buffer_text(&path));
    if (!file && !why &&
        !(read_source(self, buffer_text(&path), &bytes) &&
          (file = draft_add(&self->changes, buffer_text(&path), &bytes))))
        why = strerror(errno);
    if (why)
        say(self, "%s: %s", base_name(name), why);
    buffer_release(&path);
    buffer_release(&bytes);
    return file;
}

static char *changed_source(void *data, const char *name)
{
    staging *self = data;
    buffer path = {0};
    path_of(self, name, &path);
    const draft_file *file = draft_find(&self->changes, buffer_text(&path));
    buffer_release(&path);
    return file ? cq_text_from_file(buffer_text(&file->bytes), file->bytes.length, NULL) : NULL;
}

static void list_changes(staging *self)
{
    buffer_clear(&self->change_list);
    self->shown.unwritten = draft_describe(&self->changes, &self->change_list);
    buffer_print(&self->change_list, "%s", buffer_text(&self->changes.dropped));
    self->has_warned = false;
}

/* ---- Opening and closing ---- */

void staging_open(staging *self, playback *play, debug_pane *pane, preview builds, bool is_demo)
{
    *self = (staging){
        play,
        pane,
        is_demo,
        time(NULL),
        .next = builds,
        .shown = {.has_duration = kind_has_duration, .source = changed_source, .data = self}};
}

void staging_close(staging *self)
{
    buffer_print(&self->pane->unwritten, "%s", buffer_text(&self->change_list));
    preview_release(&self->next);
    draft_release(&self->changes);
    buffer_release(&self->objects);
    buffer_release(&self->change_list);
}

const inspector_staging *staging_shown(staging *self)
{
    object_list_read(self->play, &self->objects, &self->shown, NULL);
    self->shown.in_script = in_script(self);
    self->shown.is_behind = self->is_stale || self->next.build.state != BUILD_NONE ||
                            (self->is_returning && playback_now(self->play)->seeking);
    self->shown.changes = buffer_text(&self->change_list);
    return &self->shown;
}

/* ---- The view ---- */

void staging_point(staging *self, int x, int y)
{
    self->aim.pointer_x = x;
    self->aim.pointer_y = y;
    playback_aim(self->play, self->aim);
}

void staging_free_crop(staging *self)
{
    self->aim.holds_crop = false;
    playback_aim(self->play, self->aim);
}

/* A cropped view follows its objects, and so would slide away under a drag. */
static void hold_crop(staging *self, int x, int y)
{
    object_list_read(self->play, &self->objects, &self->shown, &self->aim);
    self->aim.holds_crop = true;
    self->aim.crop_x += x;
    self->aim.crop_y += y;
    playback_aim(self->play, self->aim);
}

/* ---- Requests ---- */

static void make_change(staging *self, const inspector_change *change)
{
    draft_file *files[2];
    for (size_t i = 0; i < change->count; i++)
        if (!(files[i] = open_source(self, change->calls[i].file)))
            return;
    buffer message = {0};
    size_t done = self->changes.done;
    bool differs = change_apply(&self->changes, files, in_script(self), change, &message);
    self->is_stale |= differs || self->changes.done != done;
    if (!self->aim.holds_crop)
        hold_crop(self, 0, 0);
    list_changes(self);
    say(self, "%s%s", buffer_text(&message),
        !differs          ? ""
        : change->repeats ? "  (each time that it runs)"
        : in_script(self) ? "  (w writes, u undoes)"
                          : "");
    buffer_release(&message);
}

static void write_changes(staging *self)
{
    buffer error = {0};
    size_t count = self->shown.unwritten;
    if (!count) {
        say(self, "there are no changes to write");
    } else if (!in_script(self)) {
        inspector_show_changes(self->pane->model);
        say(self, "copy these into the C source; Tab frees the mouse to select them");
    } else if (draft_write(&self->changes, &error)) {
        say(self, "wrote %s", counted(count, "line").text);
    } else {
        say(self, "not written: %s", buffer_text(&error));
    }
    list_changes(self);
    buffer_release(&error);
}

/* A step that has been written is taken out of the file too. */
static void undo(staging *self)
{
    draft *changes = &self->changes;
    buffer error = {0};
    bool was_written = changes->done <= changes->written;
    if (!draft_undo(changes)) {
        say(self, "there is nothing to undo");
    } else if (was_written && !draft_write(changes, &error)) {
        draft_redo(changes);
        say(self, "not undone: %s", buffer_text(&error));
    } else {
        self->is_stale = true;
        say(self, "undone%s  (U redoes)", was_written ? ", in the file too" : "");
    }
    list_changes(self);
    buffer_release(&error);
}

static void redo(staging *self)
{
    bool redone = draft_redo(&self->changes);
    self->is_stale |= redone;
    list_changes(self);
    say(self, redone ? "redone" : "there is nothing to redo");
}

void staging_request(staging *self, inspector_request request)
{
    switch (request.type) {
    case INSPECTOR_SCROLL:
        hold_crop(self, request.x, request.y);
        break;
    case INSPECTOR_CHANGE:
        make_change(self, request.change);
        break;
    case INSPECTOR_WRITE:
        write_changes(self);
        break;
    case INSPECTOR_UNDO:
        undo(self);
        break;
    case INSPECTOR_REDO:
        redo(self);
        break;
    case INSPECTOR_PAUSE:
    case INSPECTOR_STEP:
    case INSPECTOR_SEEK:
    case INSPECTOR_NEXT_EVENT:
        staging_free_crop(self);
        break;
    default:
        break;
    }
}

bool staging_may_quit(staging *self)
{
    if (!self->shown.unwritten || self->has_warned)
        return true;
    self->has_warned = true;
    inspector_show_changes(self->pane->model);
    say(self, "%s not written: %sq again quits and prints them",
        counted(self->shown.unwritten, "changed line").text,
        in_script(self) ? "w writes, and " : "");
    return false;
}

/* ---- Previews ---- */

bool staging_waits(const staging *self)
{
    return self->next.build.state == BUILD_DONE;
}

double staging_deadline(const staging *self, int *descriptor)
{
    double deadline = build_deadline(&self->next.build, descriptor);
    bool has_work = !self->next.build.compiling && (self->is_stale || staging_waits(self));
    return has_work && !playback_now(self->play)->busy ? 0 : deadline;
}

/* A build that is under way is left to finish, or a long drag would never show anything. */
bool staging_work(staging *self, bool may_interrupt)
{
    if (!self->is_stale && self->next.build.state == BUILD_NONE)
        return false;
    const scene_module *playing = playback_module(self->play);
    const playback_status *now = playback_now(self->play);
    bool is_ready = !now->busy || now->fault || (may_interrupt && now->goal.kind == GOAL_MOMENT);
    if (self->is_stale && is_ready && self->next.build.state == BUILD_NONE) {
        self->is_stale = false;
        preview_start(&self->next, &self->changes, playing);
    }
    build_state state = preview_poll(&self->next, playing);
    if (state == BUILD_FAILED) {
        const char *cause =
            inspector_from_first_error(buffer_text(&self->next.build.built.messages));
        say(self, "the change cannot be shown: %.*s", (int)strcspn(cause, "\n"), cause);
    } else if (state == BUILD_DONE && is_ready) {
        self->is_returning = playback_reload(self->play, &self->next.build);
    } else {
        return false;
    }
    preview_release(&self->next);
    return true;
}

void staging_note_reload(staging *self)
{
    size_t dropped;
    preview_release(&self->next);
    self->built_at = time(NULL);
    self->is_returning = false;
    bool differs = draft_follow(&self->changes, read_source, self, &dropped);
    list_changes(self);
    self->is_stale = self->shown.unwritten > 0;
    if (!differs)
        return;
    inspector_let_go(self->pane->model);
    if (dropped)
        say(self, "reloaded: %s dropped, as the file has edits there; 8 lists them",
            counted(dropped, "changed line").text);
    else if (self->is_stale)
        say(self, "reloaded, with %s still to write",
            counted(self->shown.unwritten, "changed line").text);
    else
        say(self, "%s", "");
}
