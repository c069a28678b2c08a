/* A player's place: where a play with --release was left. */
#include "place.h"

#include "../grid/text.h"
#include "../runner/scene_files.h"
#include "../take/save.h"
#include "../take/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* What the present play knows of the place that it found. */
static struct {
    buffer cause;   /* why it does not load; empty if it does */
    int copy_error; /* the errno, if it does not load and could not be copied */
    bool was_offered;
} found;

static buffer held_refusals;

/* ---- Refusals ---- */

void place_hold_refusal(const char *cause)
{
    buffer_print(&held_refusals,
                 "cueline: a save was refused; the story's author will want this:\n%s\n", cause);
}

void place_print_refusals(void)
{
    for (char *line = held_refusals.bytes, *end; line && (end = strchr(line, '\n'));
         line = end + 1) {
        char safe[1024];
        *end = '\0';
        cq_text_sanitize(line, safe, sizeof safe);
        (void)fprintf(stderr, "%s\n", safe);
    }
    buffer_release(&held_refusals);
}

/* Tries the save in a playback of its own, so that the play stays as it is. A C scene is opened
 * from the play's copy of its module, so that nothing is compiled. */
static bool try_save(playback *play, const buffer *save, slot_preview *preview, buffer *error)
{
    const scene_module *module = playback_module(play);
    char *art = scene_folder(module->file);
    playback_options options = {.file = module->script ? module->file : buffer_text(&module->path),
                                .demo = module->script ? NULL : module->file,
                                .folder = art,
                                .always_replaying = true,
                                .keeps_no_old_takes = true};
    playback *trial = art ? playback_open(&options, &(struct take){0}, error) : NULL;
    bool loads = trial && playback_load(trial, "place.save", save, error);
    if (loads && preview) {
        const playback_status *now = playback_now(play);
        playback_view(trial, now->stage_columns, now->stage_rows, false);
        playback_work(trial, -1);
        saves_make_preview(trial, preview);
    }
    if (trial)
        playback_close(trial, error);
    free(art);
    return loads;
}

/* A later version of the story, or another of the same name, may still load this save. If the
 * save that was refused before it loads now, the two change places. */
static void set_aside(playback *play, const char *folder, const buffer *save)
{
    buffer path = {0}, earlier = {0}, ignored = {0};
    buffer_print(&path, "%s/refused.save", folder);
    bool earlier_loads = buffer_read_file(&earlier, buffer_text(&path), TAKE_BYTES) &&
                         try_save(play, &earlier, NULL, &ignored);
    if (!store_replace(buffer_text(&path), save))
        found.copy_error = errno;
    else if (earlier_loads && slot_write(folder, SLOT_PLACE, &earlier, NULL))
        buffer_clear(&found.cause);
    buffer_release(&path);
    buffer_release(&earlier);
    buffer_release(&ignored);
}

/* A place that was recovered from a take has no preview, and gets one here. */
static void check_place(playback *play, const char *folder)
{
    buffer save = {0};
    slot_preview old, made = {0};
    if (slot_look(folder, SLOT_PLACE, &old) && slot_read(folder, SLOT_PLACE, &save)) {
        if (!try_save(play, &save, *old.line ? NULL : &made, &found.cause)) {
            set_aside(play, folder, &save);
        } else if (*made.line) {
            made.saved_at = old.saved_at;
            slot_write(folder, SLOT_PLACE, &save, &made);
        }
    }
    buffer_release(&save);
}

/* ---- From one play to the next ---- */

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
    buffer_release(&found.cause);
    memset(&found, 0, sizeof found);
    check_place(play, folder);
    store_make_way(path);
    if (!found.copy_error && !playback_now(play)->take_file && access(path, F_OK) != 0)
        playback_record(play, path, &ignored); /* without it, only a kill loses the place */
    buffer_release(&name);
    buffer_release(&ignored);
}

/* The trial of a C scene may lack its art, as a demo's does, so only a real load can refuse it. */
place_state place_offer(playback *play, const char *folder, slot_preview *preview)
{
    if (!slot_look(folder, SLOT_PLACE, preview))
        return PLACE_NONE;
    if (found.cause.length > 0 && playback_module(play)->script) {
        place_hold_refusal(buffer_text(&found.cause));
        return PLACE_REFUSED;
    }
    found.was_offered = true;
    return PLACE_OFFERED;
}

bool place_keep(playback *play, const char *folder, buffer *error)
{
    const playback_status *now = playback_now(play);
    place_print_refusals();
    playback_work(play, -1);
    if (now->has_failed && playback_roll_back(play))
        playback_work(play, -1);
    if (now->tick == 0 || now->has_failed)
        return true; /* nothing playable to save: keep the old place */
    if (!now->ended && found.copy_error)
        return buffer_fail(error, "cannot write refused.save: %s", strerror(found.copy_error));
    if (!now->ended)
        return saves_write(play, folder, SLOT_PLACE, error);
    if (found.was_offered && found.cause.length == 0)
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
