/* Files that are written whole or not at all, and the lines of a trace. */
#include "../../src/export/output.h"
#include "../../src/export/trace.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static export_error error;

static output_file draft_of(const char *path, const char *text)
{
    output_file file;
    ck_assert_msg(output_open(&file, path, &error), "%s", error.text);
    fputs(text, file.stream);
    return file;
}

static void assert_only_the_old_file_is_there(void)
{
    ck_assert_str_eq(read_file("out/a"), "old");
    ck_assert_str_eq(run_program("ls", "-A", "out").out, "a\n");
}

TEST(nothing_shows_until_the_commit)
{
    enter_scratch_folder();
    write_file("out/a", "old");
    output_file file = draft_of("out/a", "dropped");
    fflush(file.stream);
    assert_only_the_old_file_is_there();
    output_discard(&file);
    assert_only_the_old_file_is_there();
    file = draft_of("out/a", "new");
    ck_assert(output_commit(&file, &error));
    ck_assert_str_eq(read_file("out/a"), "new");
}
END_TEST

TEST(a_failed_write_is_named_and_leaves_the_earlier_file)
{
    enter_scratch_folder();
    write_file("out/a", "old");
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}), 0);
    output_file file = draft_of("out/a", format_text("%3000000d", 0));
    ck_assert(!output_commit(&file, &error));
    ck_assert_str_eq(error.text, "out/a: cannot write: File too large");
    assert_only_the_old_file_is_there();
}
END_TEST

static unsigned mode_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(links_and_modes_are_kept)
{
    enter_scratch_folder();
    umask(022);
    ck_assert(mkdir("out", 0700) == 0 && symlink("real", "out/link") == 0);
    output_file file = draft_of("out/link", "first");
    ck_assert(output_commit(&file, &error));
    ck_assert_uint_eq(mode_of("out/real"), S_IFREG | 0644);
    ck_assert_int_eq(chmod("out/real", 0640), 0);
    file = draft_of("out/link", "second");
    ck_assert(output_commit(&file, &error));
    ck_assert(S_ISLNK(mode_of("out/link")));
    ck_assert_uint_eq(mode_of("out/real"), S_IFREG | 0640);
    ck_assert_str_eq(read_file("out/real"), "second");
}
END_TEST

TEST(a_pipe_is_written_into_and_not_replaced)
{
    enter_scratch_folder();
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    output_file file = draft_of("pipe", "text");
    ck_assert(output_commit(&file, &error));
    char text[8] = "";
    ck_assert_int_eq(read(reader, text, sizeof text - 1), 4);
    ck_assert(S_ISFIFO(mode_of("pipe")));
}
END_TEST

static const char *const unwritable[][2] = {
    {"no\033/a", "no␛/a: cannot write: No such file or directory"},
    {".", ".: cannot write: Is a directory"},
    {"", ": cannot write: No such file or directory"},
    {"loop", "loop: cannot write: Too many levels of symbolic links"}};

TEST_EACH(a_path_that_cannot_be_written_is_refused_at_once, COUNT(unwritable))
{
    enter_scratch_folder();
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    output_file file;
    ck_assert(!output_open(&file, unwritable[_i][0], &error));
    ck_assert_str_eq(error.text, unwritable[_i][1]);
}
END_TEST

TEST(a_trace_is_json_lines_with_placeholders)
{
    char text[512] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    ck_assert(trace_write(stream, &(trace_event){0.1, "started", "delay", NULL, "cat.c", 12}));
    ck_assert(trace_write(stream, &(trace_event){2, "skipped", "say", "\"\033\xFF", NULL, 0}));
    fclose(stream);
    ck_assert_str_eq(text, "{\"time\":0.1,\"event\":\"started\",\"kind\":\"delay\",\"name\":null,"
                           "\"source\":\"cat.c:12\"}\n"
                           "{\"time\":2.0,\"event\":\"skipped\",\"kind\":\"say\","
                           "\"name\":\"\\\"␛\uFFFD\",\"source\":null}\n");
}
END_TEST
