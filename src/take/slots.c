/* A story's slots: saves in its own folder, each with a preview beside it. */
#include "slots.h"

#include "../base/filename.h"
#include "../base/hash.h"
#include "store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PREVIEW_BYTES = 16 << 10 };

/* By name alone, as in a save, so that a story may be moved, or built into a module. */
bool slots_find_folder(const char *parent, const char *scene, buffer *folder)
{
    if (parent)
        buffer_print(folder, "%s", parent);
    else if (store_user_folder("XDG_DATA_HOME", ".local/share", folder))
        buffer_print(folder, "/saves");
    else
        return false;
    struct stat status;
    char *real =
        stat(scene, &status) == 0 && S_ISDIR(status.st_mode) ? realpath(scene, NULL) : NULL;
    char *stem = filename_stem(real ? real : scene);
    buffer_print(folder, "/%s%s", stem && *stem && *stem != '.' ? "" : "_", stem ? stem : "");
    folder->failed |= !stem;
    free(stem);
    free(real);
    return !folder->failed;
}

static void add_path(const char *folder, int slot, const char *ending, buffer *path)
{
    if (slot == SLOT_PLACE)
        buffer_print(path, "%s/place.%s", folder, ending);
    else
        buffer_print(path, "%s/%d.%s", folder, slot, ending);
}

void slot_path(const char *folder, int slot, buffer *path)
{
    add_path(folder, slot, "save", path);
}

static bool read_part(const char *folder, int slot, const char *ending, size_t limit, buffer *text)
{
    buffer path = {0};
    add_path(folder, slot, ending, &path);
    bool read = buffer_read_file(text, buffer_text(&path), limit);
    int cause = errno;
    buffer_release(&path);
    errno = cause;
    return read;
}

static bool write_part(const char *folder, int slot, const char *ending, const buffer *text)
{
    buffer path = {0};
    add_path(folder, slot, ending, &path);
    bool written = store_replace(buffer_text(&path), text);
    int cause = errno;
    buffer_release(&path);
    errno = cause;
    return written;
}

bool slot_read(const char *folder, int slot, buffer *save)
{
    return read_part(folder, slot, "save", TAKE_BYTES, save);
}

/* It has the save's sum, so that a preview is never shown for another save than its own. */
static void add_preview_heading(const buffer *save, buffer *text)
{
    buffer_print(text, "cueline preview 1 %016" PRIx64 "\n",
                 hash_bytes(HASH_START, save->bytes, save->length));
}

static void parse_preview(char *text, slot_preview *preview)
{
    preview->saved_at = strtoll(text, &text, 10);
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            preview->pixels[y][x] = strtoul(text, &text, 16) & 0xFFFFFF;
    text += strspn(text, "\r\n");
    (void)snprintf(preview->line, sizeof preview->line, "%.*s", (int)strcspn(text, "\r\n"), text);
}

bool slot_look(const char *folder, int slot, slot_preview *preview)
{
    buffer path = {0}, save = {0}, heading = {0}, text = {0};
    struct stat status;
    slot_path(folder, slot, &path);
    bool is_there = stat(buffer_text(&path), &status) == 0;
    *preview = (slot_preview){.saved_at = is_there ? status.st_mtime : 0};
    if (is_there && slot_read(folder, slot, &save) &&
        read_part(folder, slot, "preview", PREVIEW_BYTES, &text)) {
        add_preview_heading(&save, &heading);
        if (text.length > heading.length &&
            strncmp(text.bytes, buffer_text(&heading), heading.length) == 0)
            parse_preview(text.bytes + heading.length, preview);
    }
    buffer_release(&path);
    buffer_release(&save);
    buffer_release(&heading);
    buffer_release(&text);
    return is_there;
}

bool slot_write(const char *folder, int slot, const buffer *save, const slot_preview *preview)
{
    if (!write_part(folder, slot, "save", save))
        return false;
    if (!preview)
        return true;
    buffer text = {0};
    add_preview_heading(save, &text);
    buffer_print(&text, "%" PRId64 "\n", preview->saved_at);
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            buffer_print(&text, "%06" PRIx32 "%c", preview->pixels[y][x],
                         x + 1 < PICTURE_WIDTH ? ' ' : '\n');
    buffer_print(&text, "%s\n", preview->line);
    write_part(folder, slot, "preview", &text); /* the save is good without it */
    buffer_release(&text);
    return true;
}

void slot_remove(const char *folder, int slot)
{
    static const char *const endings[] = {"save", "preview"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        buffer path = {0};
        add_path(folder, slot, endings[i], &path);
        unlink(buffer_text(&path));
        buffer_release(&path);
    }
}
