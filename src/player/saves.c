/* Saving a playback to a story's slots, and loading it from them. */
#include "saves.h"

#include "../grid/text.h"
#include "picture.h"

#include <errno.h>
#include <string.h>
#include <time.h>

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

void saves_make_preview(playback *play, slot_preview *preview)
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
        saves_make_preview(play, &preview);
        good = slot_write(folder, slot, &save, &preview) ||
               buffer_fail(error, "cannot write: %s", strerror(errno));
    }
    buffer_release(&save);
    return good;
}

bool saves_load(playback *play, const char *folder, int slot, buffer *error)
{
    buffer save = {0}, path = {0};
    slot_path("", slot, &path);
    const char *name = buffer_text(&path) + (path.length > 0); /* past the slash */
    bool is_read = slot_read(folder, slot, &save) ||
                   buffer_fail(error, "%s: cannot read: %s", name, strerror(errno));
    bool good = is_read && playback_load(play, name, &save, error);
    buffer_release(&save);
    buffer_release(&path);
    return good;
}
