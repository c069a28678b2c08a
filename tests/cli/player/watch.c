/* Noticing saves. */
#include "../../../src/cli/player/watch.h"
#include "../../support/command.h"
#include "../../support/suite.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* The kernel queues its events before a write returns, so only the watcher's clock has to move. */
static bool noticed(watcher *files)
{
    static double now;
    bool early = watcher_poll(files, ++now);
    return watcher_poll(files, ++now) || early;
}

static watcher *watching(const char *path)
{
    enter_scratch_folder();
    write_file("src/scene.c", "one");
    ck_assert_int_eq(symlink("src/scene.c", "link.c"), 0);
    watcher *files = watcher_new();
    watcher_add(files, path);
    ck_assert(!noticed(files));
    return files;
}

TEST_EACH(each_way_of_saving_is_noticed_once, 2)
{
    watcher *files = watching(_i ? "link.c" : "src/scene.c");
    write_file("src/scene.c", "in place");
    ck_assert(noticed(files) && !noticed(files));
    write_file("src/draft", "by rename");
    rename("src/draft", "src/scene.c");
    ck_assert(noticed(files) && !noticed(files));
    rename("src/scene.c", "src/scene.c~");
    write_file("src/scene.c", "after a backup");
    ck_assert(noticed(files) && !noticed(files));
    watcher_free(files);
}
END_TEST

TEST(other_files_are_ignored_and_leave_no_timer)
{
    watcher *files = watching("src/scene.c");
    write_file("src/notes.txt", "other");
    ck_assert(!noticed(files));
    ck_assert(watcher_descriptor(files) < 0 || isinf(watcher_deadline(files)));
    watcher_free(files);
}
END_TEST

TEST(a_missing_file_is_noticed_when_it_comes_with_its_folder)
{
    watcher *files = watching("art/deep/door.txt");
    write_file("art/deep/other.txt", "x");
    ck_assert(!noticed(files));
    write_file("art/deep/door.txt", "#");
    ck_assert(noticed(files));
    watcher_free(files);
}
END_TEST
