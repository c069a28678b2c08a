/* Takes on disk: in the state folder, or where --record says. */
#include "rig.h"

#include "../../src/take/store.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char two_lines[] =
    "return cq_seq(cq_delay(1), cq_say(0, \"First\"), cq_say(0, \"Second\"));";

static void play_and_be_killed(void)
{
    pid_t player = fork();
    if (player == 0) {
        open_kept();
        advance(120);
        press(CQ_KEY_ENTER);
        advance(79);
        (void)raise(SIGKILL);
    }
    int status;
    ck_assert(waitpid(player, &status, 0) == player && WIFSIGNALED(status));
}

TEST(the_take_of_a_killed_play_resumes_where_it_was)
{
    start_with_scene("", two_lines);
    play_and_be_killed();
    open_with("a.c", (arguments){.given = OPTION_RESUME});
    ck_assert_int_eq(scene.resume_at, 200);
    playback_resume(scene.play);
    ck_assert_int_eq(arrive()->tick, 200);
    assert_contains(screen_text(), "Second");
    finish();
}
END_TEST

TEST(it_resumes_after_an_edit_of_timing_too)
{
    start_with_scene("", two_lines);
    play_and_be_killed();
    write_scene("a.c", "",
                "return cq_seq(cq_delay(11), cq_say(0, \"First\"), cq_say(0, \"Second\"));");
    open_with("a.c", (arguments){.given = OPTION_RESUME});
    playback_resume(scene.play);
    ck_assert_int_eq(arrive()->tick, 800);
    finish();
}
END_TEST

TEST(an_input_is_in_the_file_before_the_scene_sees_it)
{
    start_with_scene("ACTION(go) { system(\"cat state/cueline/*.take\"); }",
                     "return cq_seq(cq_key('x'), cq_call(go, 0));");
    open_kept();
    advance(5);
    press('x');
    assert_contains(playback_now(scene.play)->log, "press x tick 5 task key:1 waited 5");
    finish();
}
END_TEST

TEST(the_state_folder_keeps_the_latest_takes_those_in_use_and_other_files)
{
    start_with_scene("", two_lines);
    write_file("state/cueline/mine.take", "");
    const char *in_use = format_text("%s", open_kept()->take_file);
    buffer text = {0}, path = {0}, error = {0};
    for (int i = 0; i < STORE_TAKES + 20; i++)
        ck_assert(store_add("b.c", "", &text, &path, &error));
    ck_assert(file_exists(in_use) && file_exists("state/cueline/mine.take"));
    ck_assert_int_le(count_of(run_program("ls", "state/cueline").out, "\n"), STORE_TAKES + 2);
    ck_assert(file_exists(buffer_text(&path)));
    buffer_release(&path);
    finish();
}
END_TEST

TEST(a_relative_state_home_is_ignored)
{
    const char *home = enter_scratch_folder();
    write_scene("a.c", "", two_lines);
    setenv("HOME", home, 1);
    setenv("XDG_STATE_HOME", "relative", 1);
    const char *file = open_kept()->take_file;
    assert_contains(file, format_text("%s/.local/state/cueline/a-", home));
    finish();
}
END_TEST

/* As on a full disk: the open file takes no more, and no new one can take its name. */
static void refuse_writes_to(const char *path)
{
    struct stat take, open_file;
    ck_assert_int_eq(stat(path, &take), 0);
    for (int descriptor = 3; descriptor < 100; descriptor++)
        if (fstat(descriptor, &open_file) == 0 && open_file.st_ino == take.st_ino)
            dup2(open(path, O_RDONLY), descriptor);
    ck_assert(unlink(path) == 0 && mkdir(path, 0700) == 0);
}

TEST(a_full_disk_leaves_a_whole_take_and_is_reported)
{
    start_with_scene("", "return cq_forever(cq_key('x'));");
    const playback_status *now = open_kept();
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, limit.rlim_max});
    for (int i = 0; i < 30; i++) {
        queue_press('x');
        playback_work(scene.play, -1);
    }
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_contains(now->take_error, "cannot write");
    outcome result = run_cueline("test", now->take_file);
    assert_status(result, 0);
    press('x');
    ck_assert_ptr_null(now->take_error);
    ck_assert_int_eq(count_of(read_file(now->take_file), "press x"), 31);
    finish();
}
END_TEST

TEST_EACH(a_take_that_stays_incomplete_fails_the_close_and_is_kept_elsewhere, 2)
{
    start_with_scene("", "return cq_forever(cq_key('x'));");
    setenv("TMPDIR", ".", 1);
    open_with("a.c", (arguments){0});
    buffer error = {0};
    ck_assert(playback_record(scene.play, _i ? "r.take" : NULL, &error));
    const char *path = format_text("%s", playback_now(scene.play)->take_file);
    press('x');
    refuse_writes_to(path);
    press('x');
    assert_contains(playback_now(scene.play)->take_error, "cannot write");
    ck_assert(!playback_close(scene.play, &error));
    scene.play = NULL;
    finish();
    assert_contains(buffer_text(&error), format_text("%s: cannot write", path));
    assert_contains(buffer_text(&error), "kept as ./cueline-take-");
    ck_assert_int_eq(count_of(read_file(strrchr(error.bytes, ' ') + 1), "press x"), 2);
    buffer_release(&error);
}
END_TEST

TEST(a_second_player_may_not_record_to_the_same_file)
{
    start_with_scene("", two_lines);
    open_with("a.c", (arguments){.record = "r.take"});
    for (int future = 0; future < 2; future++) { /* a new future replaces the file */
        seek(120 - future);
        press(CQ_KEY_ENTER);
        const char *before = read_file("r.take");
        outcome second = run_cueline("shot", "a.c", "--auto", "--record", "r.take");
        assert_status(second, 1);
        assert_contains(second.err, "r.take: another player is recording to it");
        ck_assert_str_eq(read_file("r.take"), before);
    }
    finish();
    ck_assert_int_eq(run_cueline("shot", "a.c", "--auto", "--record", "r.take").status, 0);
}
END_TEST

TEST(a_take_that_is_deleted_during_play_is_written_again)
{
    start_with_scene("", two_lines);
    open_with("a.c", (arguments){.record = "r.take"});
    press('x');
    ck_assert_int_eq(unlink("r.take"), 0);
    finish();
    assert_contains(read_file("r.take"), "press x");
}
END_TEST

TEST(a_recorded_take_holds_the_options_and_moves_with_its_scene)
{
    enter_scratch_folder();
    write_scene("game/scenes/a.c", "",
                "return cq_seq(cq_delay(cq_random(stage)), cq_say(0, \"{v}\"), cq_key('k'));");
    write_file("game/takes/keep", "");
    outcome first = run_cueline("trace", "game/scenes/a.c", "--seed", "9", "--set",
                                "v=\"x\"\n# y=z", "--auto", "--record", "game/takes/r.take");
    assert_status(first, 0);
    ck_assert_int_eq(rename("game", "moved"), 0);
    assert_contains(read_file("moved/takes/r.take"), "scene \"../scenes/a.c\"");
    ck_assert_int_eq(rename("moved", "game"), 0);
    ck_assert_str_eq(run_cueline("trace", "game/scenes/a.c", "--take", "game/takes/r.take").out,
                     first.out);
}
END_TEST

TEST(recording_loses_neither_the_scene_nor_the_take_being_played)
{
    start_with_scene("", two_lines);
    ck_assert_int_eq(run_cueline("shot", "a.c", "--record", "a.c").status, 1);
    assert_contains(read_file("a.c"), "CQ_SCENE");
    outcome nowhere = run_cueline("shot", "a.c", "--record", "no/such/r.take");
    assert_status(nowhere, 1);
    assert_contains(nowhere.err, "no/such/r.take: cannot write");

    write_file("a.take", "cueline take 1\npress x tick 900 task none  # later\nend tick 901\n");
    outcome again =
        run_cueline("shot", "a.c", "--take", "a.take", "--record", "a.take", "--at", "0.5");
    assert_status(again, 0);
    assert_contains(run_program("grep", "-r", "tick 900", "state").out, "# later");
}
END_TEST

static const char *const written_by_hand[] = {
    "cueline take 1\nwait \"Much later\"\n",
    "cueline take 1\nseed 7\n",
    "cueline take 1\n# mine\nend tick 5\n",
    "cueline take 1\nseed 7 # lucky\nend tick 5\n",
    "cueline take 1\npress x tick 2 task none\nexpect \"a\"\nend tick 5\n",
    "a shopping list\n",
};

TEST_EACH(no_output_replaces_what_was_written_by_hand, COUNT(written_by_hand))
{
    start_with_scene("", two_lines);
    write_file("mine", written_by_hand[_i]);
    outcome result = run_cueline("shot", "a.c", "--auto", "--record", "mine");
    assert_status(result, 1);
    assert_contains(result.err, "mine: will not record over");
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "mine").status, 2);
    ck_assert_str_eq(read_file("mine"), written_by_hand[_i]);
}
END_TEST

TEST(a_recording_replaces_a_recording_and_a_module_a_module)
{
    start_with_scene("", two_lines);
    write_file("r.take", "");
    for (int seed = 1; seed <= 2; seed++) {
        outcome result =
            run_cueline("shot", "a.c", "--auto", "--keys", "0:# 0.1:enter 0.2:é", "--set", "v=# \"",
                        "--seed", format_text("%d", seed), "--record", "r.take");
        assert_status(result, 0);
        assert_contains(read_file("r.take"), format_text("seed %d", seed));
        ck_assert_int_eq(run_cueline("build", "a.c", "-o", "module").status, 0);
    }
}
END_TEST

TEST(the_takes_of_check_push_out_no_play)
{
    start_with_scene("", two_lines);
    const char *play = format_text("%s", open_kept()->take_file);
    finish();
    buffer text = {0}, path = {0}, error = {0};
    for (int i = 0; i < 2 * STORE_TAKES; i++)
        ck_assert(store_add("b.c", i % 2 ? "check" : "old", &text, &path, &error));
    ck_assert(file_exists(play));
    ck_assert_int_eq(count_of(run_program("ls", "state/cueline").out, "\n"), STORE_TAKES + 1);
    buffer_release(&path);
}
END_TEST
