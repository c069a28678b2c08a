/* The command line, its help, and the pages that describe it. */
#include "../support/scenes.h"

static const char *const commands[] = {"play",   "shot",   "trace", "check", "test",
                                       "export", "attach", "build", "new"};

static const struct {
    const char *words[6], *message;
} misuses[] = {
    {{"frobnicate"}, "unknown command 'frobnicate'"},
    {{"--frobnicate"}, "unknown option '--frobnicate'"},
    {{"shot"}, "SCENE is missing"},
    {{"shot", "story", "tour"}, "unexpected 'tour'"},
    {{"shot", "story", "--watch"}, "unknown option '--watch'"},
    {{"shot", "story", "-x"}, "unknown option '-x'"},
    {{"shot", "story", "--at"}, "--at needs a value"},
    {{"shot", "story", "--at", "-1"}, "--at: '-1' is not a number"},
    {{"shot", "story", "--at", "nan"}, "--at: 'nan'"},
    {{"shot", "story", "--at="}, "--at: ''"},
    {{"shot", "story", "--limit", "1e99"}, "--limit: '1e99'"},
    {{"shot", "story", "--seed", "1.5"}, "--seed: '1.5'"},
    {{"shot", "story", "--set", "name"}, "--set: 'name' is not NAME=VALUE"},
    {{"shot", "story", "--auto=yes"}, "--auto takes no value"},
    {{"shot", "story", "--size", "80"}, "--size: '80'"},
    {{"shot", "story", "--size", "1001x1"}, "--size: '1001x1'"},
    {{"shot", "story", "--keys", "enter"}, "'enter' should be SECONDS:KEY"},
    {{"shot", "story", "--keys", "1:a x:b"}, "'x' is not a number"},
    {{"shot", "story", "--keys", "1:entre"}, "'entre' is not a key"},
    {{"shot", "story", "--keys=1:a", "--keys=2:b"}, "--keys is given twice"},
    {{"shot", "story", "--\033[2J\n"}, "'--␛[2J␊'"},
    {{"export", "story"}, "-o FILE is missing"},
    {{"export", "story", "-o", "story.mp4"}, ".cast or .gif"},
    {{"new", ""}, "no name for a scene"},
};

TEST_EACH(wrong_usage_is_named_and_exits_2, COUNT(misuses))
{
    enter_scratch_folder();
    const char *const *words = misuses[_i].words;
    outcome result = run_cueline(words[0], words[1], words[2], words[3]);
    assert_status(result, 2);
    assert_contains(result.err, misuses[_i].message);
    ck_assert_str_eq(result.out, "");
}
END_TEST

TEST(the_version_is_printed)
{
    ck_assert_str_eq(run_cueline("--version").out, "cueline " PACKAGE_VERSION "\n");
}
END_TEST

static const char *complete(const char *words)
{
    static const char script[] = "source \"$0\"; read -ra COMP_WORDS <<<\"$1\";"
                                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_WORDS[0]=$2;"
                                 "_cueline; printf '%s\\n' \"${COMPREPLY[@]}\"";
    return run_program("bash", "-c", script, SOURCE_DIR "/src/cli/completion/cueline", words,
                       CUELINE_PROGRAM)
        .out;
}

TEST_EACH(every_command_and_option_is_in_the_help_the_manual_and_the_completion, COUNT(commands))
{
    const char *name = commands[_i];
    const char *manual = run_program("sed", "s/\\\\-/-/g", SOURCE_DIR "/docs/cueline.1").out;
    const char *overview = run_cueline("--help").out;
    assert_contains(overview, format_text("\n  %s ", name));
    assert_contains(manual, format_text("cueline %s", name));
    const char *completed = complete(format_text("cueline %.3s", name));
    assert_contains(completed, name);

    outcome help = run_cueline(name, "--help");
    assert_status(help, 0);
    assert_contains(help.out, format_text("Usage: cueline %s ", name));
    completed = complete(format_text("cueline %s --", name));
    for (const char *at = strstr(help.out, "Options:"); (at = strstr(at, " --")); at++) {
        const char *option =
            format_text("%.*s", (int)strspn(at + 1, "abcdefghijklmnopqrstuvwxyz-"), at + 1);
        assert_contains(manual, option);
        assert_contains(completed, option);
    }
}
END_TEST

TEST(completion_offers_demos_and_scene_files)
{
    enter_scratch_folder();
    write_file("storm cloud.c", "");
    write_file("stone.txt", "");
    ck_assert_str_eq(complete("cueline play sto"), "story\nstorm cloud.c\n");
}
END_TEST

TEST(output_that_cannot_be_written_is_a_failure)
{
    outcome result =
        run_program("sh", "-c", "\"$0\" shot story --at 1 >/dev/full", (CUELINE_PROGRAM));
    assert_status(result, 1);
    assert_contains(result.err, "cannot write");
}
END_TEST

TEST(a_new_scene_passes_check_and_test_and_overwrites_nothing)
{
    enter_scratch_folder();
    outcome result = run_cueline("new", "my cat");
    assert_status(result, 0);
    assert_contains(result.out, "cueline play 'my cat.c'");
    outcome checked = run_cueline("check", "my cat.c", "--strict");
    assert_status(checked, 0);
    assert_contains(checked.out, "my cat.c: 2 plays, no faults\n");
    result = run_cueline("test");
    assert_status(result, 0);

    write_file("my cat.c", "mine");
    ck_assert_int_eq(run_cueline("new", "my cat.c").status, 1);
    ck_assert_str_eq(read_file("my cat.c"), "mine");
    write_file("dog.take", "mine");
    ck_assert_int_eq(run_cueline("new", "dog").status, 1);
    ck_assert(!file_exists("dog.c"));
    ck_assert_str_eq(read_file("dog.take"), "mine");
}
END_TEST

/* The first fenced block that starts with those words. */
static const char *block_of(const char *page, const char *start)
{
    const char *block = strstr(page, format_text("\n%s", start));
    ck_assert_ptr_nonnull(block);
    return format_text("%.*s", (int)(strstr(block, "```") - block - 1), block + 1);
}

TEST(the_first_scene_of_the_manual_does_what_it_says)
{
    enter_scratch_folder();
    const char *page = read_file(SOURCE_DIR "/docs/first-scene.md");
    write_file("cat.c", block_of(page, "#include"));
    write_file("cat.take", block_of(page, "cueline take 1"));
    outcome result = run_cueline("test", "--update");
    assert_status(result, 0);
    result = run_cueline("export", "cat.c", "--take", "cat.take", "-o", "cat.cast");
    assert_status(result, 0);
    run_program("sed", "-i", "10i cq_wait(\"bell\"),", "cat.c");
    result = run_cueline("check", "cat.c");
    assert_contains(result.err, block_of(page, "cat.c:10:"));
}
END_TEST
