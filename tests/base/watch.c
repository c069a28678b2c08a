/* Noticing saves. */
#include "../../src/base/watch.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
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

/* Each row: the watched path, and two commands that each give it other contents. */
static const char *const replacements[][3] = {
    {"../all/art/door.txt", "mv all/art old; mv new all/art", "echo 3 >all/art/door.txt"},
    {"../all/art/door.txt", "mv all old; mkdir all; mv new all/art", "echo 3 >all/art/door.txt"},
    {"../all/art/door.txt", "rm -r all", "mkdir -p all/art; echo 3 >all/art/door.txt"},
    {"../all/art/door.txt", "mv all old", "mv old all"},
    {"../link/door.txt", "rm link; ln -s new link", "echo 3 >new/door.txt"},
    {"../link/door.txt", "mv all old; mkdir all; mv new all/art", "echo 3 >all/art/door.txt"},
    {"../chain/door.txt", "rm link; ln -s new link", "echo 3 >new/door.txt"},
    {"../chain/door.txt", "rm link; ln -s chain link", "rm link; ln -s new link"},
    {"../chain/door.txt", "rm link; ln -s later/art link", "mkdir later; mv new later/art"}};

TEST_EACH(a_folder_or_link_replaced_on_the_way_is_noticed_and_then_followed, COUNT(replacements))
{
    const char *top = enter_scratch_folder();
    write_file("all/art/door.txt", "1");
    write_file("new/door.txt", "2");
    ck_assert(symlink("all/art", "link") == 0 &&
              symlink(format_text("%s/link", top), "chain") == 0);
    ck_assert(mkdir("scenes", 0700) == 0 && chdir("scenes") == 0);
    watcher *files = watcher_new();
    watcher_add(files, replacements[_i][0]);
    for (int step = 1; step <= 2; step++) {
        ck_assert(!noticed(files));
        outcome change = run_program("sh", "-ec", format_text("cd ..; %s", replacements[_i][step]));
        assert_status(change, 0);
        ck_assert_msg(noticed(files), "not noticed: %s", replacements[_i][step]);
    }
    ck_assert(!noticed(files));
    ck_assert(watcher_descriptor(files) < 0 || isinf(watcher_deadline(files)));
    watcher_free(files);
}
END_TEST
