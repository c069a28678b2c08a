/* Replacing a file whole or not at all. */
#include "../../src/base/file.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int replace_with(const char *path, const char *text)
{
    buffer contents = {0};
    buffer_print(&contents, "%s", text);
    int file = file_replace(path, &contents);
    int cause = errno;
    buffer_release(&contents);
    errno = cause;
    return file;
}

TEST(a_replaced_file_keeps_its_link_and_mode_and_stays_open)
{
    enter_scratch_folder();
    write_file("out/real", "old");
    ck_assert(chmod("out/real", 0640) == 0 && symlink("out/real", "link") == 0);
    int file = replace_with("link", "new");
    ck_assert_int_eq(write(file, "er", 2), 2);
    ck_assert_str_eq(read_file("out/real"), "newer");
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("link", &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_str_eq(run_program("ls", "-A", "out").out, "real\n");
}
END_TEST

TEST(a_failed_replacement_leaves_only_the_earlier_file)
{
    enter_scratch_folder();
    write_file("out/a", "old");
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}), 0);
    ck_assert(replace_with("out/a", format_text("%3000000d", 0)) < 0 && errno == EFBIG);
    ck_assert_str_eq(read_file("out/a"), "old");
    ck_assert(mkdir("out/folder", 0700) == 0);
    ck_assert(replace_with("out/folder", "text") < 0 && errno == EISDIR);
    ck_assert(replace_with("missing/a", "text") < 0 && errno == ENOENT);
    ck_assert_str_eq(run_program("ls", "-A", "out").out, "a\nfolder\n");
}
END_TEST
