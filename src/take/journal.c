/* The take of a play as it grows, in memory and in a file that is a whole take at every moment. */
#include "journal.h"

#include "../base/file.h"
#include "../base/filename.h"
#include "store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A recording is always of the latest version, whatever take it began from. */
static void add_head(const struct take *take, const char *scene, buffer *text)
{
    struct take latest = *take;
    latest.version = 0;
    take_write_head(&latest, scene, text);
}

/* Adds the inputs from that byte on, and the lines that end a take. */
static void add_rest(const journal *self, size_t from, bool resumes, buffer *text)
{
    buffer_add(text, buffer_text(&self->inputs) + from, self->inputs.length - from);
    text->failed |= self->inputs.failed;
    take_step end = step_of(STEP_END, 0);
    end.tick = self->end;
    end.dialogue = DIALOGUE_LINE;
    end.identity = self->open_at_end[0] ? (char *)self->open_at_end : NULL;
    take_write_step(&end, text);
    if (resumes && self->resume_at >= 0)
        buffer_print(text, "resume tick %" PRId64 "\n", self->resume_at);
}

void journal_write(const journal *self, const struct take *take, const char *scene, buffer *text)
{
    add_head(take, scene, text);
    add_rest(self, 0, false, text);
}

/* The new file is locked before it takes the name, so no other player can get in between. */
static bool replace_file(journal *self, const buffer *text)
{
    file_draft draft;
    if (!file_draft_open(&draft, buffer_text(&self->path)))
        return false;
    flock(draft.descriptor, LOCK_EX | LOCK_NB);
    bool written = buffer_write(text, draft.descriptor);
    if (!written)
        file_draft_unlink(&draft);
    written = written && file_draft_commit(&draft);
    int cause = errno;
    close(written ? self->file : draft.descriptor);
    self->file = written ? draft.descriptor : self->file;
    errno = cause;
    return written;
}

/* One write, padded so that it covers all of the old tail: a kill cannot leave half of that. */
static bool extend_file(journal *self, size_t offset, buffer *text)
{
    while (offset + text->length < self->file_length && !text->failed)
        buffer_print(text, "\n");
    if (lseek(self->file, (off_t)offset, SEEK_SET) >= 0 && buffer_write(text, self->file))
        return true;
    int cause = errno;
    self->must_replace = ftruncate(self->file, (off_t)offset) != 0; /* it may end in half a line */
    errno = cause;
    return false;
}

static void write_file(journal *self, bool whole)
{
    size_t offset = whole ? 0 : self->head.length + self->inputs_written;
    buffer text = {.failed = self->head.failed};
    buffer_add(&text, self->head.bytes, whole ? self->head.length : 0);
    add_rest(self, whole ? 0 : self->inputs_written, self->place == JOURNAL_IN_STORE, &text);
    bool written = self->place == JOURNAL_IN_STREAM ? buffer_write(&text, self->file)
                   : self->must_replace             ? replace_file(self, &text)
                                                    : extend_file(self, offset, &text);
    buffer_clear(&self->error);
    if (written) {
        self->must_replace = false;
        self->inputs_written = self->inputs.length;
        self->file_length = offset + text.length;
    } else {
        buffer_print(&self->error, "%s: cannot write: %s", buffer_text(&self->path),
                     strerror(errno));
    }
    buffer_release(&text);
}

void journal_flush(journal *self)
{
    if (self->place == JOURNAL_IN_STORE || self->place == JOURNAL_IN_FILE)
        write_file(self, self->must_replace || self->file_length == 0);
}

void journal_append(journal *self, const take_step *input)
{
    take_write_step(input, &self->inputs);
    self->count++;
    journal_flush(self);
}

void journal_replace(journal *self, const step_list *inputs)
{
    self->must_replace |= self->count > 0;
    buffer_clear(&self->inputs);
    for (size_t i = 0; i < inputs->count; i++)
        take_write_step(&inputs->steps[i], &self->inputs);
    self->count = inputs->count;
    journal_flush(self);
}

/* Writes a new file whose path is `start` and `more` and six letters. `path` is empty if not. */
static void write_copy(const char *start, const char *more, const buffer *text, buffer *path)
{
    buffer_clear(path);
    buffer_print(path, "%s%sXXXXXX", start, more);
    int file = path->failed ? -1 : mkstemp(path->bytes);
    bool written = file >= 0 && buffer_write(text, file);
    if (file >= 0)
        close(file);
    if (file >= 0 && !written)
        unlink(path->bytes);
    if (!written)
        buffer_clear(path);
}

void journal_back_up(journal *self, const struct take *take, const char *scene)
{
    if (self->place == JOURNAL_IN_MEMORY)
        return;
    buffer text = {0}, error = {0};
    journal_write(self, take, scene, &text);
    if (!store_add(scene, "old", &text, &self->backup, &error) && self->place != JOURNAL_IN_STREAM)
        write_copy(buffer_text(&self->path), ".old-", &text, &self->backup);
    buffer_release(&text);
    buffer_release(&error);
}

/* ---- Opening and closing ---- */

/* Whether every line is one that a journal writes. */
static bool is_recording(const buffer *text)
{
    static const char recorded[] = "^(cueline take [0-9]+|(scene|node|set|save) \".*\"|seed [0-9]+|"
                                   "([a-z]+( [^ ]+)?|paste \".*\") tick [0-9]+( [a-z]+ [^ ]+)*"
                                   "( (line|menu|question) \".*\")?(  # .*)?)$";
    regex_t pattern;
    char *lines = strdup(buffer_text(text));
    bool compiled = lines && regcomp(&pattern, recorded, REG_EXTENDED | REG_NOSUB) == 0;
    bool matches = compiled && strlen(lines) == text->length && strstr(lines, "\nend tick ");
    char *rest = lines;
    for (const char *line; matches && (line = strsep(&rest, "\r\n"));)
        matches = !*line || regexec(&pattern, line, 0, NULL, 0) == 0;
    if (compiled)
        regfree(&pattern);
    free(lines);
    return matches;
}

/* Only a recording may be replaced. The store gets a copy, since a user may have edited a number
 * in it. If it is the take being played, that copy must succeed: not all of it may be replayed. */
static bool back_up_old_file(journal *self, const struct take *take, const char *scene,
                             buffer *error)
{
    const char *path = buffer_text(&self->path);
    bool is_played = take->path && filename_same_file(path, take->path);
    buffer text = {0}, ignored = {0};
    bool done = buffer_read_file(&text, path, TAKE_BYTES) && is_recording(&text);
    if (done)
        done = store_add(scene, "old", &text, &self->backup, is_played ? error : &ignored) ||
               !is_played;
    else
        buffer_print(error,
                     "%s: will not record over a file that holds anything but a recording; name "
                     "another, or remove it",
                     path);
    buffer_release(&text);
    buffer_release(&ignored);
    return done;
}

/* A take that the user placed names its scene relatively, so that the two can move together. */
static void write_head(journal *self, const struct take *take, const char *scene)
{
    bool is_relative = self->place == JOURNAL_IN_FILE && scene[0] == '/';
    char *real = is_relative ? realpath(buffer_text(&self->path), NULL) : NULL;
    char *folder = real ? filename_folder(real) : NULL;
    char *relative = folder ? filename_between(folder, scene) : NULL;
    buffer named = {0};
    /* A bare name would be taken for a demo's. */
    buffer_print(&named, "%s%s", relative && !strpbrk(relative, "/.") ? "./" : "",
                 relative ? relative : scene);
    add_head(take, buffer_text(&named), &self->head);
    self->head.failed |= named.failed;
    buffer_release(&named);
    self->head.failed |= real && !relative;
    free(relative);
    free(folder);
    free(real);
}

void journal_change_head(journal *self, const struct take *take, const char *scene)
{
    buffer_clear(&self->head);
    write_head(self, take, scene);
    self->must_replace = true;
}

/* The lock lasts for the whole play. It keeps other players out, and the store from pruning. */
static bool lock_file(journal *self, const struct take *take, const char *scene, buffer *error)
{
    const char *path = buffer_text(&self->path);
    struct stat status;
    self->file = self->path.failed ? -1 : open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (self->file < 0 || fstat(self->file, &status) != 0)
        return buffer_fail(error, "%s: cannot write: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_nlink == 0)
        self->place = JOURNAL_IN_STREAM;
    else if (flock(self->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return buffer_fail(error, "%s: another player is recording to it; name another file", path);
    self->must_replace = self->place != JOURNAL_IN_STREAM && status.st_size > 0;
    if (self->must_replace && !back_up_old_file(self, take, scene, error))
        return false;
    write_head(self, take, scene);
    journal_flush(self);
    return !buffer_text_or_null(&self->error) ||
           buffer_fail(error, "%s", buffer_text(&self->error));
}

bool journal_open(journal *self, const struct take *take, const char *scene, const char *path,
                  buffer *error)
{
    if (path)
        buffer_print(&self->path, "%s", path);
    else if (!store_add(scene, "", &(buffer){0}, &self->path, error))
        return false;
    self->place = path ? JOURNAL_IN_FILE : JOURNAL_IN_STORE;
    if (lock_file(self, take, scene, error))
        return true;
    if (self->file >= 0)
        close(self->file);
    self->place = JOURNAL_IN_MEMORY;
    buffer_clear(&self->path);
    buffer_clear(&self->error);
    return false;
}

/* What could not be written goes to the temporary folder, which may be on another disk. */
static bool explain_loss(journal *self, buffer *error)
{
    buffer text = {.failed = self->head.failed};
    buffer_add(&text, self->head.bytes, self->head.length);
    add_rest(self, 0, self->place == JOURNAL_IN_STORE, &text);
    write_copy(temporary_folder(), "/cueline-take-", &text, &self->backup);
    buffer_release(&text);
    return buffer_fail(error, "%s\nThat take is not complete%s%s", buffer_text(&self->error),
                       self->backup.length ? "; the whole of it is kept as " : ".",
                       buffer_text(&self->backup));
}

bool journal_close(journal *self, buffer *error)
{
    struct stat status;
    if (self->place != JOURNAL_IN_MEMORY) {
        /* The user may have deleted the file in the meantime. */
        self->must_replace |= fstat(self->file, &status) == 0 && status.st_nlink == 0;
        if (self->place == JOURNAL_IN_STREAM)
            write_file(self, true);
        journal_flush(self);
        close(self->file);
    }
    bool complete = !buffer_text_or_null(&self->error) || explain_loss(self, error);
    buffer *buffers[] = {&self->inputs, &self->path, &self->error, &self->backup, &self->head};
    for (size_t i = 0; i < sizeof buffers / sizeof(buffer *); i++)
        buffer_release(buffers[i]);
    return complete;
}
