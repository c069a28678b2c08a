/* Tries a folder of saves against the scene as it is now. */
#include "saves.h"

#include "../base/filename.h"
#include "../take/save.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A script that resumes elsewhere says so in one of its warnings. */
static void add_warnings(const char *path, const char *lines, findings *found)
{
    buffer line = {0};
    for (size_t length; lines && *lines; lines += length + (lines[length] == '\n')) {
        buffer_clear(&line);
        buffer_add(&line, lines, length = strcspn(lines, "\n"));
        bool has_moved = strstr(buffer_text(&line), "at which the save was made") != NULL;
        findings_print(found, has_moved ? FINDING_FAULT : FINDING_WARNING, "%s: %s", path,
                       buffer_text(&line));
    }
    buffer_release(&line);
}

/* Returns whether the file is a save. */
static bool try_file(playback *play, const char *path, findings *found)
{
    buffer bytes = {0}, error = {0};
    bool is_read = buffer_read_file(&bytes, path, TAKE_BYTES);
    int cause = errno;
    bool is_save = filename_ends_with(path, ".save") || save_is_in(buffer_text(&bytes));
    if (is_save && !is_read) {
        findings_print(found, FINDING_FAULT, "%s: cannot read: %s", path, strerror(cause));
    } else if (is_save && !playback_load(play, path, &bytes, &error)) {
        bool has_name = strncmp(buffer_text(&error), path, strlen(path)) == 0;
        findings_print(found, FINDING_FAULT, "%s%s%s", has_name ? "" : path, has_name ? "" : ": ",
                       buffer_text(&error));
    } else if (is_save) {
        playback_work(play, -1);
        if (playback_now(play)->save_is_stale)
            add_warnings(path, playback_now(play)->warnings, found);
    }
    buffer_release(&bytes);
    buffer_release(&error);
    return is_save;
}

/* Links to folders are not followed, so it ends. */
static size_t try_folder(playback *play, const char *folder, /* NOLINT(misc-no-recursion) */
                         findings *found)
{
    struct dirent **names;
    int count = scandir(folder, &names, NULL, alphasort);
    if (count < 0) {
        findings_print(found, FINDING_FAULT, "%s: cannot read: %s", folder, strerror(errno));
        return 0;
    }
    size_t tried = 0;
    for (int i = 0; i < count; free(names[i++])) {
        buffer path = {0};
        struct stat status;
        buffer_print(&path, "%s%s%s", folder, filename_ends_with(folder, "/") ? "" : "/",
                     names[i]->d_name);
        bool counts = names[i]->d_name[0] != '.' && !findings_interrupted(found);
        if (counts && lstat(buffer_text(&path), &status) == 0 && S_ISDIR(status.st_mode))
            tried += try_folder(play, buffer_text(&path), found);
        else if (counts && (stat(buffer_text(&path), &status) != 0 || S_ISREG(status.st_mode)))
            tried += try_file(play, buffer_text(&path), found);
        buffer_release(&path);
    }
    free(names);
    return tried;
}

size_t check_saves(playback *play, const char *folder, findings *found)
{
    size_t faults = found->counts[FINDING_FAULT], tried = try_folder(play, folder, found);
    if (tried == 0 && found->counts[FINDING_FAULT] == faults)
        findings_print(found, FINDING_WARNING, "%s: there is no save in this folder", folder);
    return tried;
}
