/* Compiling and loading scenes. */
#include "../support/scenes.h"

#include <signal.h>
#include <sys/stat.h>

static const char hello[] = "cq_object_new(stage, .text = \"hello\"); return cq_delay(1);";

TEST(a_compile_error_names_its_file_and_line)
{
    start_with_scene("", "return cq_delay(missing);");
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3");
    assert_contains(result.err, "missing");
    ck_assert_str_eq(result.out, "");
}
END_TEST

TEST(a_misspelt_builder_is_a_compile_error)
{
    start_with_scene("", "return cq_dleay(1);");
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3");
}
END_TEST

static const char *const odd_names[] = {"two words.c", "it's \"so\".c", "$(touch made).c",
                                        "-o.c",        "@list.c",       "é;#&.c"};

TEST_EACH(any_file_name_reaches_the_compiler_as_it_is, COUNT(odd_names))
{
    enter_scratch_folder();
    write_scene(odd_names[_i], "", hello);
    outcome result = run_cueline("shot", "--", odd_names[_i]);
    assert_status(result, 0);
    assert_contains(result.out, "hello");
    ck_assert(!file_exists("made"));
}
END_TEST

TEST(cc_may_carry_arguments)
{
    start_with_scene("", "cq_object_new(stage, .text = WORD); return cq_seq();");
    setenv("CC", " cc  -DWORD=\"given\"", 1);
    assert_contains(run_cueline("shot", "a.c").out, "given");
}
END_TEST

TEST(a_missing_compiler_is_named_and_demos_need_none)
{
    start_with_scene("", hello);
    setenv("CC", "no-such-compiler", 1);
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "no-such-compiler");
    result = run_cueline("shot", "story", "--auto");
    assert_status(result, 0);
}
END_TEST

TEST(nothing_is_left_in_the_temporary_folder)
{
    start_with_scene("", hello);
    write_scene("bad.c", "", "nonsense");
    ck_assert_int_eq(mkdir("tmp", 0700), 0);
    setenv("TMPDIR", "tmp", 1);
    ck_assert_int_eq(run_cueline("shot", "a.c").status, 0);
    ck_assert_int_eq(run_cueline("shot", "bad.c").status, 1);
    ck_assert_str_eq(run_program("ls", "-A", "tmp").out, "");
}
END_TEST

TEST(a_signal_during_a_compile_leaves_nothing_in_the_temporary_folder)
{
    start_with_scene("", hello);
    write_file("slow", "#!/bin/sh\nkill -TERM $PPID\nexec sleep 600\n");
    ck_assert(chmod("slow", 0700) == 0 && mkdir("tmp", 0700) == 0);
    setenv("CC", "./slow", 1);
    setenv("TMPDIR", "tmp", 1);
    ck_assert_int_eq(run_cueline("shot", "a.c").status, 128 + SIGTERM);
    ck_assert_str_eq(run_program("ls", "-A", "tmp").out, "");
}
END_TEST

static const char *const commands[] = {"shot", "trace", "check"};

TEST_EACH(a_forgotten_return_is_a_warning_that_is_printed_and_fails_nothing, COUNT(commands))
{
    start_with_scene("int forgetful(void) {}", hello);
    outcome result = run_cueline(commands[_i], "a.c");
    assert_status(result, 0);
    assert_contains(result.err, "a.c:2");
    ck_assert_int_eq(count_of(result.err, "-Wreturn-type"), 1);
}
END_TEST

TEST(a_scenes_own_names_win_over_the_c_librarys)
{
    start_with_scene("const char *step(void) { return \"mine\"; }",
                     "cq_object_new(stage, .text = step()); return cq_seq();");
    assert_contains(run_cueline("shot", "a.c").out, "mine");
}
END_TEST

static const struct {
    const char *name, *text, *message;
} non_scenes[] = {
    {"none.c", NULL, "none.c: cannot read: No such file"},
    {"nodemo", NULL, "no such demo"},
    {".", NULL, "it is a folder"},
    {"notes.txt", "hello\n", "notes.txt: not a scene"},
    {"empty.so", "", "empty.so: not a scene"},
    {"cut.so", "\177ELF\2\1\1", "cut.so: cannot load"},
    {"plain.c", "int x;\n", "plain.c: not a scene: it has no CQ_SCENE"},
    {"newer.c", "unsigned cq_scene = 99; void cq_later(void); void f(void) { cq_later(); }\n",
     "version 99"},
    {"needy.c",
     "#include <cueline/scene.h>\ncq_task *gone(void);\nCQ_SCENE(s) { return gone(); }\n",
     "needy.c: cannot load: undefined symbol: gone"},
};

TEST_EACH(what_is_no_scene_is_refused_with_the_reason, COUNT(non_scenes))
{
    enter_scratch_folder();
    if (non_scenes[_i].text)
        write_file(non_scenes[_i].name, non_scenes[_i].text);
    outcome shot = run_cueline("shot", non_scenes[_i].name);
    assert_status(shot, 1);
    assert_contains(shot.err, non_scenes[_i].message);
    outcome built = run_cueline("build", non_scenes[_i].name, "-o", "out.so");
    assert_status(built, 1);
    assert_contains(built.err, non_scenes[_i].message);
    ck_assert(!file_exists("out.so"));
}
END_TEST

TEST(a_built_module_needs_no_compiler_and_finds_art_beside_itself)
{
    enter_scratch_folder();
    write_scene("src/a.c", "", "cq_object_new(stage, .file = \"sign.txt\"); return cq_seq();");
    write_file("src/sign.txt", "by the source");
    write_file("ship/sign.txt", "by the module");
    assert_contains(run_cueline("shot", "src/a.c").out, "by the source");
    outcome built = run_cueline("build", "src/a.c", "-o", "ship/a.so");
    assert_status(built, 0);
    setenv("CC", "false", 1);
    assert_contains(run_cueline("shot", "ship/a.so").out, "by the module");
}
END_TEST

TEST(build_overwrites_no_source_and_keeps_the_old_module_on_failure)
{
    start_with_scene("", hello);
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "./a.c").status, 2);
    assert_contains(read_file("a.c"), "CQ_SCENE");
    write_file("a.so", "earlier");
    write_scene("a.c", "", "nonsense");
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "a.so").status, 1);
    ck_assert_str_eq(read_file("a.so"), "earlier");
}
END_TEST
