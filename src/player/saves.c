/* Saving a playback to a story's slots, loading it from them, and keeping a player's place. */
#include "saves.h"

#include "../grid/text.h"
#include "../take/save.h"
#include "../take/store.h"
#include "picture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

/* The newest dialogue that is open and has words, or else the last that was said. */
static void add_line(playback *play, buffer *line)
{
    static const runner_list lists[] = {RUNNER_DIALOGUE, RUNNER_BACKLOG};
    for (size_t i = 0; i < sizeof lists / sizeof *lists && line->length == 0; i++) {
        const runner_item *said;
        for (size_t at = playback_fetch(play, lists[i], &said); at-- > 0 && line->length == 0;)
            if (*said[at].value)
                buffer_print(line, "%s%s%s", said[at].name, *said[at].name ? ": " : "",
                             said[at].value);
    }
    for (size_t i = 0; i < line->length; i++)
        if (line->bytes[i] == '\n')
            line->bytes[i] = ' ';
}

static void make_preview(playback *play, slot_preview *preview)
{
    buffer line = {0};
    add_line(play, &line);
    preview->saved_at = time(NULL);
    cq_text_sanitize(buffer_text(&line), preview->line, sizeof preview->line);
    picture_take(playback_screen(play), preview);
    buffer_release(&line);
}

bool saves_write(playback *play, const char *folder, int slot, buffer *error)
{
    buffer save = {0};
    slot_preview preview = {0};
    playback_work(play, -1);
    bool good = playback_write_save(play, &save) ||
                buffer_fail(error, "%s", save.failed ? "out of memory" : buffer_text(&save));
    if (good) {
        make_preview(play, &preview);
        good = slot_write(folder, slot, &save, &preview) ||
               buffer_fail(error, "cannot write: %s", strerror(errno));
    }
    buffer_release(&save);
    return good;
}

/* The next quit replaces the place, and a later version of the story may yet take this one. */
static void keep_refused_place(const char *folder, const buffer *save)
{
    buffer path = {0};
    buffer_print(&path, "%s/refused.save", folder);
    store_replace(buffer_text(&path), save);
    buffer_release(&path);
}

bool saves_load(playback *play, const char *folder, int slot, buffer *error)
{
    buffer save = {0}, path = {0};
    slot_path("", slot, &path);
    const char *name = buffer_text(&path) + (path.length > 0); /* past the slash */
    bool is_read = slot_read(folder, slot, &save) ||
                   buffer_fail(error, "%s: cannot read: %s", name, strerror(errno));
    bool good = is_read && playback_load(play, name, &save, error);
    if (is_read && !good && slot == SLOT_PLACE)
        keep_refused_place(folder, &save);
    buffer_release(&save);
    buffer_release(&path);
    return good;
}

/* ---- The place ---- */

/* A play holds a lock on its take. */
static bool is_left_behind(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_free = flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    close(file);
    return is_free;
}

/* A play that never got past the offer to continue must not replace the place. */
static bool recover_place(const char *folder, const char *path)
{
    struct take take = {0};
    buffer text = {0}, save = {0}, ignored = {0};
    bool has_begun = buffer_read_file(&text, path, TAKE_BYTES) &&
                     take_parse(&take, path, text.bytes, text.length, &ignored) &&
                     take_last_tick(&take) > 0;
    if (has_begun)
        save_from_take(&text, &save);
    bool recovered = !has_begun || slot_write(folder, SLOT_PLACE, &save, NULL);
    take_release(&take);
    buffer_release(&text);
    buffer_release(&save);
    buffer_release(&ignored);
    return recovered;
}

static const char *take_path(const char *folder, buffer *path)
{
    buffer_print(path, "%s/playing.take", folder);
    return buffer_text(path);
}

void place_follow(playback *play, const char *folder)
{
    buffer name = {0}, ignored = {0};
    const char *path = take_path(folder, &name);
    if (is_left_behind(path) && recover_place(folder, path))
        unlink(path);
    store_make_way(path);
    if (!playback_now(play)->take_file && access(path, F_OK) != 0)
        playback_record(play, path, &ignored); /* without it, only a kill loses the place */
    buffer_release(&name);
    buffer_release(&ignored);
}

bool place_keep(playback *play, const char *folder, buffer *error)
{
    const playback_status *now = playback_now(play);
    playback_work(play, -1);
    if (now->has_failed && playback_roll_back(play))
        playback_work(play, -1);
    if (now->tick == 0 || now->has_failed)
        return true; /* the earlier place is the better one */
    if (!now->ended)
        return saves_write(play, folder, SLOT_PLACE, error);
    slot_remove(folder, SLOT_PLACE);
    return true;
}

void place_drop_take(const char *folder)
{
    buffer path = {0};
    if (is_left_behind(take_path(folder, &path)))
        unlink(path.bytes);
    buffer_release(&path);
}
