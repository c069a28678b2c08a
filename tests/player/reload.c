/* Reload in place and faults, as the user meets them. */
#include "playing.h"

static void save_scene(tmux *pane, const char *step, const char *last_line)
{
    tmux_save(pane, "scene.c",
              format_text("#include <cueline/scene.h>\n"
                          "#include \"words.h\"\n"
                          "static void step(cq_queue *queue, void *data) { %s }\n"
                          "CQ_SCENE(stage) {\n"
                          "    cq_object_new(stage, .file = \"sign.txt\", .x = 30, .y = 10);\n"
                          "    return cq_seq(cq_say(\"Cat\", \"The first line.\"), cq_delay(0.1),\n"
                          "                  cq_call(step, NULL),\n"
                          "                  cq_say(WHO, \"%s\"));\n"
                          "}\n",
                          step, last_line));
}

static tmux *past_the_first_line(const char *step, const char *options)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "words.h", "#define WHO \"Dog\"\n");
    tmux_save(pane, "sign.txt", "old sign\n");
    save_scene(pane, step, "The second line.");
    tmux_run(pane, "cueline play scene.c %s", options);
    tmux_wait(pane, "│ The first line.");
    tmux_keys(pane, "Enter");
    return pane;
}

TEST(saving_the_scene_a_header_or_art_returns_to_the_same_moment)
{
    tmux *pane = past_the_first_line("", "--watch");
    tmux_wait(pane, "The second line.");
    save_scene(pane, "", "A better line.");
    tmux_wait(pane, "A better line.");
    tmux_save(pane, "words.h", "#define WHO \"Heron\"\n");
    tmux_wait(pane, "Heron");
    write_file(format_text("%s/sign.txt", tmux_folder(pane)), "new sign\n");
    tmux_wait(pane, "new sign");
    ck_assert(tmux_shows(pane, "A better line."));
    quit_and_stop(pane);
}
END_TEST

static void save_picture(tmux *pane)
{
    outcome copy = run_program("cp", SOURCE_DIR "/demos/art/intro/hero.png", tmux_folder(pane));
    assert_status(copy, 0);
}

TEST(a_half_written_picture_is_a_problem_only_until_it_is_whole)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "hero.sheet", "frame 8 10\npose afraid 2\n");
    tmux_save(pane, "story.yarn",
              "title: Start\n---\n<<speaker Cat portrait=hero.sheet>>\nCat: One.\n"
              "Cat: Two. #pose:afraid\n===\n");
    save_picture(pane);
    tmux_run(pane, "cueline play story.yarn --watch");
    tmux_wait(pane, "One.");
    press_for(pane, "Enter", "Two.");
    tmux_save(pane, "hero.png", "\x89PNG\r\n");
    tmux_wait(pane, "hero.png: is cut short");
    save_picture(pane);
    tmux_wait(pane, "▄███▄");
    ck_assert(tmux_shows(pane, "Two.") && !tmux_shows(pane, "cut short"));
    quit_and_stop(pane);
}
END_TEST

TEST_EACH(a_compile_error_shows_over_the_last_good_build_until_it_is_mended, 2)
{
    tmux *pane = past_the_first_line("", _i ? "--watch --debug" : "--watch");
    tmux_wait(pane, "│ The second line.");
    save_scene(pane, "misspelt();", "Never seen.");
    tmux_wait(pane, "scene.c:3:");
    ck_assert(tmux_shows(pane, "│ The second line."));
    save_scene(pane, "", "Mended.");
    tmux_wait(pane, "│ Mended.");
    ck_assert(!tmux_shows(pane, "misspelt"));
    quit_and_stop(pane);
}
END_TEST

TEST(after_a_crash_a_saved_fix_goes_on_even_without_watch)
{
    tmux *pane = past_the_first_line("__builtin_abort();", "");
    tmux_wait(pane, "SIGABRT");
    tmux_wait(pane, "scene.c:7");
    save_scene(pane, "", "Past the crash.");
    tmux_wait(pane, "│ Past the crash.");
    ck_assert(!tmux_shows(pane, "SIGABRT"));
    quit_and_stop(pane);
}
END_TEST

static const char *const faults[][2] = {{"crash", "SIGSEGV"}, {"exit", "exit"}, {"spin", "CPU"}};

TEST_EACH(a_fault_leaves_the_player_alive_to_step_back, COUNT(faults))
{
    tmux *pane = tmux_start(150, 40, PLAY("faults") " --set fault=%s", faults[_i][0]);
    tmux_wait(pane, "Mind the step.");
    press_for(pane, "Enter", "× fault");
    tmux_wait(pane, faults[_i][1]);
    tmux_wait(pane, "faults.c:");
    press_for(pane, ",", "paused");
    press_for(pane, ", , , , , , , ,", "│ Mind the");
    quit_and_stop(pane);
}
END_TEST

TEST(a_fault_is_repeated_after_the_screen_is_given_back_and_fails_an_automatic_play)
{
    tmux *pane = tmux_start(200, 24, PLAY("faults") " --set fault=crash --auto");
    tmux_wait(pane, "SIGSEGV");
    tmux_keys(pane, "q");
    expect_exit(pane, 1);
    tmux_wait(pane, "SIGSEGV");
    tmux_wait(pane, ".take");
    tmux_stop(pane);
}
END_TEST

TEST(watching_waits_for_a_save_when_the_first_compile_fails)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "words.h", "#define WHO nobody\n");
    tmux_save(pane, "sign.txt", "sign\n");
    save_scene(pane, "", "Last.");
    tmux_run(pane, "cueline play scene.c --watch");
    tmux_wait(pane, "Waiting for a save");
    tmux_wait(pane, "nobody");
    tmux_save(pane, "words.h", "#define WHO somebody\n");
    tmux_wait(pane, "somebody");
    tmux_save(pane, "words.h", "#define WHO \"Dog\"\n");
    tmux_wait(pane, "│ The first line.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_notice_points_to_the_compilers_warnings_in_the_log)
{
    tmux *pane = past_the_first_line("", "--watch");
    tmux_wait(pane, "The second line.");
    save_scene(pane, "} int forgetful(void) {", "The second line.");
    tmux_wait(pane, "Compiler warnings: see the Log panel (Tab, then 6)");
    tmux_keys(pane, "Tab");
    press_for(pane, "6", "forgetful");
    quit_and_stop(pane);
}
END_TEST
