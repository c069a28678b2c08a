/* The player's own keys, the scene's, and the ways that a play ends. */
#include "playing.h"

TEST(a_scene_is_played_to_its_end_and_stays_there)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    press_for(pane, "Enter", "Only the wind.");
    press_for(pane, "Space", "Who goes there?");
    press_for(pane, "q u i x BSpace p Enter", "Well, <quip>?");
    press_for(pane, "Down Enter", "We left.");
    press_for(pane, "Enter", "press q");
    press_for(pane, "q", "got q");
    tmux_wait(pane, "The end");
    press_for(pane, "Tab Home", "0:00.00");
    tmux_wait_gone(pane, "got q");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST

TEST(q_quits_during_dialogue_and_ctrl_c_during_a_question)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_run(pane, PLAY("talk") " --from question");
    tmux_wait(pane, "Who goes there?");
    quit_and_stop(pane);
}
END_TEST

TEST(commands_work_on_other_layouts_and_a_scene_gets_its_keys_as_typed)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk") " --from question");
    tmux_wait(pane, "Who goes there?");
    press_for(pane, "й Q ２ Enter", "Well, <йQ２>?");
    press_for(pane, "２", "We left.");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "И", "Who goes there?"); /* B, for the backlog */
    tmux_keys(pane, "й");
    expect_exit(pane, 0);
    tmux_save(pane, "own.c",
              "#include <cueline/scene.h>\nCQ_SCENE(s) { return cq_seq(\n"
              "cq_race(cq_say(NULL, \"Waits\"), cq_key(0x439)), cq_say(NULL, \"Got it\")); }\n");
    static const char *const quits[] = {"Q", "й", "Tab Й"};
    for (size_t i = 0; i < COUNT(quits); i++) {
        tmux_run(pane, "cueline play own.c");
        tmux_wait(pane, "Waits");
        press_for(pane, "й", "Got it");
        tmux_keys(pane, quits[i]);
        expect_exit(pane, 0);
    }
    tmux_stop(pane);
}
END_TEST

TEST(tab_moves_the_focus_and_the_mouse_is_reported_only_in_the_inspector)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk") " --debug");
    tmux_wait(pane, "finished");
    tmux_wait(pane, "│ Was that the door?");
    ck_assert_str_eq(tmux_format(pane, "#{mouse_any_flag}"), "0");
    press_for(pane, "Tab Space", "paused");
    tmux_wait_format(pane, "#{mouse_any_flag}", "1");
    press_for(pane, "Space Tab Enter", "│ Only the wind.");
    tmux_wait_format(pane, "#{mouse_any_flag}", "0");
    quit_and_stop(pane);
}
END_TEST

TEST(auto_exits_at_the_end)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "it's brief.c",
              "#include <cueline/scene.h>\nCQ_SCENE(s) { return cq_say(\"A\", \"Hi\"); }\n");
    tmux_run(pane, "cueline play \"it's brief.c\" --auto");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST

static const char *const failures[][2] = {
    {"return cq_delay(-1);", "bad.c:2: "},
    {"return nothing;", "bad.c:2:"},
    {"cq_object_new(s, .file = \"door.txt\"); return cq_seq();", "door.txt"},
};

TEST_EACH(a_scene_that_cannot_start_names_the_place_and_fails, COUNT(failures))
{
    tmux *pane = tmux_new(120, 24);
    tmux_save(pane, "bad.c",
              format_text("#include <cueline/scene.h>\nCQ_SCENE(s) { %s }\n", failures[_i][0]));
    tmux_run(pane, "cueline play bad.c");
    expect_exit(pane, 1);
    tmux_wait(pane, failures[_i][1]);
    tmux_stop(pane);
}
END_TEST

TEST(the_limit_ends_a_play_and_names_what_waits)
{
    tmux *pane = tmux_start(200, 24, PLAY("talk") " --limit 0.5");
    expect_exit(pane, 1);
    tmux_wait(pane, "Was that the door?");
    tmux_stop(pane);
}
END_TEST

TEST(without_a_terminal_play_points_to_shot)
{
    outcome result = run_cueline("play", "story");
    assert_status(result, 2);
    assert_contains(result.err, "terminal");
    assert_contains(result.err, "cueline shot");
}
END_TEST

TEST(pasted_text_and_unknown_sequences_command_nothing_but_a_question_takes_a_paste)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    tmux_paste(pane, "quit\n\t \033 \003\n");
    tmux_type(pane, "\033[2 q\033[99;99q\033]0;q q\a\033Pq\033\\\033[?1;2c\033q");
    press_for(pane, "Enter", "Only the wind.");
    ck_assert(!tmux_shows(pane, "finished"));
    press_for(pane, "Enter", "Who goes there?");
    tmux_paste(pane, "Zoë q\n");
    press_for(pane, "! Enter", "Well, <Zoë q!>?");
    quit_and_stop(pane);
}
END_TEST

TEST(a_recorded_play_replays_without_a_terminal)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk") " --record kept.take");
    tmux_wait(pane, "Was that the door?");
    press_for(pane, "Enter", "Only the wind.");
    press_for(pane, "Enter A d a Enter", "Well, <Ada>?");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    outcome shot = run_cueline("shot", (SCENES "talk.c"), "--at", "200", "--take",
                               format_text("%s/kept.take", tmux_folder(pane)));
    assert_contains(shot.out, "Well, <Ada>?");
    tmux_stop(pane);
}
END_TEST
