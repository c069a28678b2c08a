/* Scenes that crash, exit, hang or misbehave, and the world that they run in. */
#include "../support/scenes.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

static const char after_a_second[] =
    "return cq_seq(cq_delay(1), cq_named(\"bad\", cq_call(go, 0)));";

static const struct {
    const char *action, *message;
} faults[] = {
    {"*(volatile int *)data = 1;", "a.c:3: call \"bad\" (go) crashed with SIGSEGV"},
    {"abort();", "a.c:3: call \"bad\" (go) crashed with SIGABRT"},
    {"raise(SIGFPE);", "a.c:3: call \"bad\" (go) crashed with SIGFPE"},
    {"volatile char deep[4096] = {1}; if (deep[0]) go(queue, data); deep[1] = 0;",
     "a.c:3: call \"bad\" (go) crashed with SIGSEGV"},
    {"exit(0);", "a.c:3: call \"bad\" (go) called exit(0)"},
    {"exit(3);", "a.c:3: call \"bad\" (go) called exit(3)"},
    {"_exit(4);", "called exit(4)"},
    {"raise(SIGKILL);", "SIGKILL"},
    {"for (;;) {}", "a.c:3: call \"bad\" (go) hangs: one tick used 2 s of CPU"},
    {"for (;;) puts(\"again\");", "a.c:3: call \"bad\" (go) hangs"},
    {"signal(SIGPROF, SIG_IGN); for (;;) {}", "hangs: one tick used 2 s of CPU"},
    {"for (;;) pause();", "a.c:3: call \"bad\" (go) hangs: one tick was blocked"},
};

TEST_EACH(a_fault_is_reported_with_its_task_and_time, COUNT(faults))
{
    start_with_scene(format_text("ACTION(go) { %s }", faults[_i].action), after_a_second);
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, faults[_i].message);
    assert_contains(result.err, "at 1 s");
}
END_TEST

static const char *const closings[] = {"", "for (;;) pause();",
                                       "for (int i = 0; i < 9; i++) fopen(\"a.c\", \"r\");"};

TEST_EACH(a_scene_that_closes_its_descriptors_is_told_so, COUNT(closings))
{
    start_with_scene(
        format_text("ACTION(go) { for (int i = 0; i < 99; i++) close(i); %s }", closings[_i]),
        after_a_second);
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "closed the file descriptor that connects it to cueline, by 1 s");
}
END_TEST

TEST(a_crash_while_the_scene_is_built_names_the_scene)
{
    start_with_scene("", "abort();");
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err,
                    "a.c:3: the scene crashed with SIGABRT (aborted) while it was built");
}
END_TEST

TEST(a_crash_in_a_painter_is_a_fault_too)
{
    start_with_scene("static void paint(cq_canvas *canvas, void *data) { abort(); }",
                     "return cq_paint(paint, 0, .seconds = 2);");
    outcome result = run_cueline("shot", "a.c", "--at", "1");
    assert_status(result, 1);
    assert_contains(result.err, "SIGABRT (aborted) while drawing at 1 s");
}
END_TEST

TEST(a_fault_keeps_the_screen_the_trace_the_log_and_a_take_that_reproduces_it)
{
    start_with_scene("ACTION(go) { assert(data != NULL); }",
                     "cq_object_new(stage, .text = \"before\");"
                     "return cq_seq(cq_key('x'), cq_named(\"bad\", cq_call(go, 0)));");
    outcome shot = run_cueline("shot", "a.c", "--keys", "2:x", "--record", "kept.take");
    assert_status(shot, 1);
    assert_contains(shot.out, "before");
    assert_contains(shot.err, "data != NULL");
    outcome trace = run_cueline("trace", "a.c", "--take", "kept.take");
    assert_status(trace, 1);
    assert_traced(trace, "started", "bad", 2);
    outcome test = run_cueline("test", "kept.take");
    assert_status(test, 1);
    assert_contains(test.err, "SIGABRT");
}
END_TEST

TEST(slow_ticks_under_the_allowance_are_no_fault)
{
    start_with_scene(
        "#include <time.h>\n"
        "ACTION(go) { for (clock_t t = clock(); clock() - t < CLOCKS_PER_SEC * 0.8;) {} }",
        "return cq_repeat(3, cq_seq(cq_delay(0.1), cq_call(go, 0)));");
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 0);
}
END_TEST

static const struct {
    const char *body, *message;
} refusals[] = {
    {"return cq_seq(cq_delay(-1));", "a.c:3"},
    {"return NULL;", "a.c:3"},
    {"cq_object_new(stage, .file = \"gone.txt\"); return cq_seq();", "gone.txt"},
};

TEST_EACH(a_refused_tree_or_missing_art_fails_with_its_place, COUNT(refusals))
{
    start_with_scene("", refusals[_i].body);
    outcome result = run_cueline("shot", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3");
    assert_contains(result.err, refusals[_i].message);
}
END_TEST

TEST(what_a_scene_prints_goes_to_its_log_and_stays_text)
{
    start_with_scene("ACTION(go) { printf(\"out\\033[2J\\n\"); fputs(\"err\", stderr); }",
                     after_a_second);
    outcome quiet = run_cueline("shot", "a.c");
    assert_status(quiet, 0);
    assert_lacks(quiet.out, "out");
    ck_assert_str_eq(quiet.err, "");
    ck_assert_str_eq(run_cueline("shot", "a.c", "--log").err, "out␛[2J\nerr\n");
}
END_TEST

TEST(a_scene_has_the_c_locale_a_seeded_rand_and_no_input)
{
    start_with_scene(
        "", "printf(\"%s %d %d\", setlocale(LC_ALL, \"\"), getchar(), rand()); return cq_seq();");
    setenv("LC_ALL", "C.UTF-8", 1);
    srand(7);
    const char *expected = format_text("C -1 %d\n", rand());
    ck_assert_str_eq(run_cueline("shot", "a.c", "--seed", "7", "--log").err, expected);
}
END_TEST

/* The scene holds a lock, which is free again once its process has gone. */
TEST(the_child_does_not_outlive_a_killed_parent)
{
    start_with_scene(
        "#include <fcntl.h>\n#include <sys/file.h>\n"
        "ACTION(go) { flock(open(\"lock\", O_RDONLY), LOCK_EX); creat(\"up\", 0600); pause(); }",
        after_a_second);
    write_file("lock", "");
    pid_t parent = fork();
    if (parent == 0) {
        execl(CUELINE_PROGRAM, "cueline", "shot", "a.c", (char *)NULL);
        _exit(127);
    }
    while (!file_exists("up"))
        usleep(10000);
    int lock = open("lock", O_RDONLY);
    ck_assert_int_ne(flock(lock, LOCK_EX | LOCK_NB), 0);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    ck_assert_int_eq(flock(lock, LOCK_EX), 0);
}
END_TEST

static const struct {
    const char *task, *message;
    int shot_status;
} dead_locals[] = {
    {"cq_tween(local, 9, 1)", "its target is a local variable", 1},
    {"cq_tween_xy(local, 9, 9, 1)", "its target is a local variable", 1},
    {"cq_call(go, local)", "a.c:4: call (go): its data is a local variable", 0},
    {"cq_until(yes, local)", "a.c:4: until (yes): its data is a local variable", 0},
    {"cq_wrap(&kind, local, cq_delay(1))", "a.c:4: mine: its data is a local variable", 0},
};

static const char borrowers[] = "ACTION(go) {} static bool yes(cq_queue *q, void *d) { return 1; }"
                                "static const cq_kind kind = {.name = \"mine\"};";

TEST_EACH(a_task_that_points_at_a_local_is_reported_with_the_cure, COUNT(dead_locals))
{
    static const char body[] = "%s return cq_seq(cq_delay(1),\n%s, cq_named(\"on\", cq_delay(1)));";
    start_with_scene(borrowers, format_text(body, "float local[2];", dead_locals[_i].task));
    outcome result = run_cueline("trace", "a.c");
    assert_status(result, dead_locals[_i].shot_status);
    assert_contains(result.err, "a.c:4: ");
    assert_contains(result.err, dead_locals[_i].message);
    assert_contains(result.err, "static, or get it from cq_stage_alloc");
    ck_assert_double_ge(traced_time(result.out, "finished", "on"), 2);
    ck_assert_int_eq(run_cueline("check", "a.c").status, 1);

    const char *cure =
        _i % 2 ? "static float local[2];" : "float *local = cq_stage_alloc(stage, 8);";
    start_with_scene(borrowers, format_text(body, cure, dead_locals[_i].task));
    result = run_cueline("check", "a.c");
    assert_status(result, 0);
}
END_TEST
