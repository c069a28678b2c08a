/* Scripts, and scenes of several files, in the player. */
#include "playing.h"

static void write_script(tmux *pane, const char *lines)
{
    tmux_save(pane, "a.yarn",
              format_text("title: Start\n---\n<<declare $gold = 3>>\n%s===\n", lines));
}

TEST(saving_a_script_returns_to_the_same_line)
{
    tmux *pane = tmux_new(80, 24);
    write_script(pane, "One.\nTwo.\nThree.\nFour.\n");
    tmux_run(pane, "CC=/no/such cueline play a.yarn --watch");
    tmux_wait(pane, "One.");
    press_for(pane, "Enter", "Two.");
    press_for(pane, "Enter", "Three.");
    write_script(pane, "<<object o text=first y=9>>\nNew.\nOne.\nNewer.\nTwo.\nThree.\nFour.\n");
    tmux_wait(pane, "first");
    tmux_wait(pane, "Three.");
    write_script(pane, "<<set $gold = >>\n");
    tmux_wait(pane, "a.yarn:4:");
    write_script(pane, "<<object o text=second y=9>>\nOne.\nThree.\nFour.\n");
    tmux_wait(pane, "second");
    tmux_wait(pane, "Three.");
    press_for(pane, "Enter", "Four.");
    quit_and_stop(pane);
}
END_TEST

TEST(the_debugger_shows_a_scripts_source_and_values_and_breaks_at_a_line)
{
    tmux *pane = tmux_new(150, 45);
    write_script(pane, "<<wait 0.1>>\n<<set $gold += 4>>\nRich now. // a remark\n");
    tmux_run(pane, "cueline play a.yarn --at 0.05");
    tmux_wait(pane, "// a remark");
    press_for(pane, "/ R i c h Enter b Space", "breakpoint");
    press_for(pane, "5", "gold = \"7\"");
    quit_and_stop(pane);
}
END_TEST

TEST(every_file_of_a_c_scene_is_watched_with_its_headers)
{
    tmux *pane = tmux_new(80, 24);
    const char *folder = tmux_folder(pane);
    write_file(format_text("%s/s/a.c", folder), "#include \"../w.h\"\nconst char *word = WORD;\n");
    write_file(format_text("%s/s/main.c", folder),
               "#include <cueline/scene.h>\nextern const char *word;\n"
               "CQ_SCENE(stage) { return cq_say(0, word); }\n");
    tmux_save(pane, "w.h", "#define WORD \"First\"\n");
    tmux_run(pane, "cueline play ./s --watch");
    tmux_wait(pane, "First");
    tmux_save(pane, "w.h", "#define WORD \"Second\"\n");
    tmux_wait(pane, "Second");
    tmux_save(pane, "s/a.c", "const char *word = \"Third\";\n");
    tmux_wait(pane, "Third");
    quit_and_stop(pane);
}
END_TEST

/* The French is model-translated. */
TEST(the_pause_menu_changes_language_in_mid_line_and_the_translation_is_watched)
{
    tmux *pane = tmux_new(80, 24);
    write_script(pane, "One. #line:a\n-> Stay #line:b\n-> Leave #line:c\n    Gone. #line:d\n");
    tmux_save(pane, "a.fr.csv", "id,text\nline:a,Un.\nline:c,Partir\n");
    tmux_run(pane, "cueline play a.yarn --watch");
    tmux_wait(pane, "One.");
    press_for(pane, "Enter", "Leave");
    press_for(pane, "Down Escape", "Language");
    press_for(pane, "g Escape", "Partir");
    tmux_wait_gone(pane, "Paused");
    press_for(pane, "Enter", "Gone.");
    tmux_save(pane, "a.fr.csv", "id,text\nline:a,Un.\nline:c,Partir\nline:d,Parti.\n");
    tmux_wait(pane, "Parti.");
    press_for(pane, "Escape", "Restart");
    press_for(pane, "r", "Un.");
    quit_and_stop(pane);
}
END_TEST
