/* cueline test, and screen files. */
#include "../support/scenes.h"

#include <unistd.h>

static void write_sign(const char *text, const char *color)
{
    write_scene(
        "a.c", "",
        format_text(
            "cq_stage_resize(stage, 8, 2);"
            "cq_object_new(stage, .text = \"%s\", .x = 1, .y = 1, .fg = %s, .style = CQ_BOLD);"
            "return cq_key('x');",
            text, color));
}

static void start_with_screen(void)
{
    enter_scratch_folder();
    write_sign("a 猫", "CQ_RED");
    write_file("a.take", "cueline take 1\nsleep 1.5\nshot sign\n");
    outcome result = run_cueline("test", "--update");
    assert_status(result, 0);
}

TEST(update_writes_a_readable_screen_which_then_passes)
{
    start_with_screen();
    ck_assert_str_eq(read_file("a.sign.screen"), "cueline screen 1\n"
                                                 "size 8x2\n"
                                                 "00|        |\n"
                                                 "01| a 猫   |\n"
                                                 "row 1: 1 bold red, 3-4 bold red\n");
    ck_assert_str_eq(run_cueline("test", "a.c").out, "ok   a.take\n1 passed, 0 failed\n");
}
END_TEST

TEST(other_text_fails_with_a_diff_and_the_command_that_shows_it)
{
    start_with_screen();
    write_sign("b 猫", "CQ_RED");
    outcome result = run_cueline("test", "--set", "v=a b");
    assert_status(result, 1);
    assert_contains(result.err, "a.take:3: shot sign: ");
    assert_contains(result.err, "\n- 01| a 猫   |\n+ 01| b 猫   |\n");
    assert_contains(result.err, "cueline play a.c --take a.take --set 'v=a b' --at 1.5 --debug\n");
    assert_contains(read_file("a.sign.screen"), "a 猫");
}
END_TEST

TEST(another_colour_alone_fails)
{
    start_with_screen();
    write_sign("a 猫", "CQ_HEX(0xff0001)");
    outcome result = run_cueline("test");
    assert_status(result, 1);
    assert_contains(
        result.err,
        "- row 1: 1 bold red, 3-4 bold red\n+ row 1: 1 bold #ff0001, 3-4 bold #ff0001\n");
}
END_TEST

static const struct {
    const char *text, *message;
} stored_screens[] = {
    {"\xEF\xBB\xBF"
     "cueline screen 1\r\nsize 8x2 \r\n\r\n00|        |\r\n01| a 猫   |\r\nrow 1: 1 bold red, 3-4 "
     "bold red",
     NULL},
    {"", "not a screen file"},
    {"cueline screen 2\n", "version 2, which is newer"},
    {"cueline screen 1\nsize 8x2\n00|        |\n01| a 猫   |\n", "+ row 1: 1 bold red"},
    {NULL, "'cueline test --update' writes it"},
};

TEST_EACH(a_screen_file_may_be_saved_anyhow_but_must_be_whole, COUNT(stored_screens))
{
    start_with_screen();
    unlink("a.sign.screen");
    if (stored_screens[_i].text)
        write_file("a.sign.screen", stored_screens[_i].text);
    outcome result = run_cueline("test");
    assert_status(result, stored_screens[_i].message != NULL);
    if (stored_screens[_i].message)
        assert_contains(result.err, stored_screens[_i].message);
}
END_TEST

static const struct {
    const char *lines, *message;
} failing_takes[] = {
    {"expect \"b\"", "a.take:2: "},
    {"press x\nexpect \"b\"", "a.take:3: "},
    {"wait \"b\"", "a.take:2: "},
    {"shot one\nshot one", "a.take:3: shot one: an earlier shot has the same name"},
    {"sleep 20\nexpect \"a\"", "a.take:2: still at this line at the limit of 10 s"},
    {"hop", "a.take:2: unknown verb"},
    {"scene \"gone.c\"", "a.take: its scene is missing"},
};

TEST_EACH(update_does_not_excuse_other_failures, COUNT(failing_takes))
{
    start_with_screen();
    write_file("a.take", format_text("cueline take 1\n%s\n", failing_takes[_i].lines));
    outcome result = run_cueline("test", "--update", "--limit", "10");
    assert_status(result, 1);
    assert_contains(result.err, failing_takes[_i].message);
}
END_TEST

TEST(finding_no_take_is_a_failure)
{
    enter_scratch_folder();
    write_file(".hidden/a.take", "cueline take 1\nscene story\n");
    outcome result = run_cueline("test");
    assert_status(result, 1);
    assert_contains(result.err, "no take");
    result = run_cueline("test", ".hidden", "absent.take", "--tap");
    assert_status(result, 1);
    assert_contains(result.out, "1..2\nok 1 - .hidden/a.take\nnot ok 2");
}
END_TEST

TEST(folders_are_searched_in_order_and_tap_reports_each_take)
{
    start_with_screen();
    write_file("deep/er/b # skip.take", "cueline take 1\nscene \"../../a.c\"\nexpect \"dog\"\n");
    write_file("z.take", "cueline take 1\nscene story\nsleep 1\n");
    outcome result = run_cueline("test", "--tap");
    assert_status(result, 1);
    assert_contains(result.out, "1..3\nok 1 - a.take\nnot ok 2 - deep/er/b \\# skip.take\n# deep/");
    assert_contains(result.out, "\nok 3 - z.take\n");
}
END_TEST

static const struct {
    const char *compiler, *flags, *locale, *charset;
} settings[] = {{"gcc", "", "C", NULL},
                {"clang", "", "C.UTF-8", NULL},
                {"gcc", "-O2", "tr_TR", "ISO-8859-9"},
                {"clang", "-O2", "de_DE", "ISO-8859-1"}};

/* A compiler or a locale that this machine lacks gives way to its default one. */
TEST_EACH(every_demo_passes_under_each_compiler_and_locale, COUNT(settings))
{
    if (run_program(settings[_i].compiler, "--version").status == 0)
        setenv("CC", format_text("%s %s", settings[_i].compiler, settings[_i].flags), 1);
    setenv("LC_ALL", settings[_i].locale, 1);
    if (settings[_i].charset)
        use_locale(settings[_i].locale, settings[_i].charset);
    int demos = count_of(run_program("ls", BUILD_DIR "/demos/.libs").out, ".so\n");
    outcome result = run_cueline("test", SOURCE_DIR "/demos");
    assert_status(result, 0);
    ck_assert_int_ge(count_of(result.out, "ok   "), demos);
}
END_TEST

TEST(the_scripted_demo_is_found_by_name_and_passes_a_strict_check)
{
    enter_scratch_folder();
    outcome result = run_cueline("check", "letter", "--strict");
    assert_status(result, 0);
    ck_assert_int_eq(count_of(result.out, ": ending: "), 3);
}
END_TEST

TEST(no_name_of_a_failing_take_makes_a_tap_directive)
{
    start_with_scene("", "return cq_seq();");
    write_file("b \\# TODO.take", "cueline take 1\nscene a.c\nexpect \"absent\"\n");
    outcome result = run_cueline("test", "--tap");
    assert_status(result, 1);
    assert_contains(result.out, "not ok 1 - b \\\\\\# TODO.take\n");
}
END_TEST
