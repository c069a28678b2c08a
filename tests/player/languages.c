/* Every major script in the player, with tmux as the judge, and in takes and screens. */
#include "playing.h"

#include "../../src/grid/text.h"
#include "../support/languages.h"

/* A scene that types each sample into the same box, over what the last one left. */
static const char *scene_of_samples(void)
{
    const char *lines = "";
    for (size_t i = 0; i < COUNT(language_samples); i++)
        lines = format_text("%scq_say(NULL, \"%s\", .speed = 4000),\n", lines, language_samples[i]);
    return format_text(
        "#include <cueline/scene.h>\nCQ_SCENE(stage) { return cq_seq(%s cq_delay(9)); }\n", lines);
}

TEST(the_player_shows_every_letter_in_the_columns_that_shot_does)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "all.c", scene_of_samples());
    tmux_run(pane, "cueline play all.c");
    for (size_t i = 0; i < COUNT(language_samples); i++) {
        /* The spaces up to the frame prove that the terminal gave the line our width. */
        int spare = 76 - cq_text_width(language_samples[i]);
        tmux_wait(pane, format_text("\n│ %s%*s │\n", language_samples[i], spare, ""));
        tmux_wait(pane, "▸");
        tmux_keys(pane, "Enter");
    }
    tmux_stop(pane);
}
END_TEST

/* A line, and what the terminal holds of it. */
static const char *const joined[][2] = {
    {"ශ්\u200Dරී ලංකා", "ශ්\u200D\u034Fරී ලංකා"},
    {"र्\u200Dय അവന്\u200D", "र्\u200D\u034Fय അവന്\u200D\u034F"},
    {"র\u200D্যাব", "র\u200D্যাব"},
    {"کی\u200Dا ه\u200D.", "کی\u200D\u034Fا ه\u200D\u034F."},
    {"a\u0301\u0302\u0303\u200Dя", "a\u0301\u0302\u0303я"}, /* no room in curses' cell */
    {"👨\u200D👩\u200D👧я", "👨я"},
};

TEST_EACH(a_joiner_between_letters_reaches_the_terminal_and_shifts_no_column, 2)
{
    const char *lines = "";
    for (size_t i = 0; i < COUNT(joined); i++)
        lines = format_text("%s%s\n", lines, joined[i][0]);
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "a.yarn", format_text("title: Start\n---\n%s===\n", lines));
    tmux_run(pane, format_text("TERM=%s cueline play a.yarn", _i ? "vt100" : "xterm-256color"));
    for (size_t i = 0; i < COUNT(joined); i++) {
        int spare = 76 - cq_text_width(joined[i][0]);
        tmux_wait(pane, format_text("\n│ %s%*s │\n", joined[i][1], spare, ""));
        tmux_wait(pane, "▸");
        tmux_keys(pane, "Enter");
    }
    tmux_stop(pane);
}
END_TEST

static const char *const cafes[] = {"caf\u00E9", "cafe\u0301"};

TEST_EACH(a_take_or_screen_matches_however_its_accents_are_stored, 2)
{
    const char *own = cafes[_i], *other = cafes[!_i];
    enter_scratch_folder();
    write_file("a.yarn", format_text("title: Start\n---\n<<object sign text=\"le %s\">>\n"
                                     "Un %s, Mi\u00ADra ?\n-> Non\n-> Un %s\n    <<key \u00E9>>\n"
                                     "    Voici.\n===\n",
                                     own, own, own));
    write_file("a.take", format_text("cueline take 2\nwait \"le %s\"\nwait \"%s, Mi\u00ADra ?\"\n"
                                     "shot one\npress enter\nchoose \"Un %s\"\nsleep 1\n"
                                     "press e\u0301\nwait \"Voici.\"\n",
                                     other, other, other));
    outcome result = run_cueline("test", "--update", "a.take");
    assert_status(result, 0);
    result = run_program("sh", "-c", format_text("sed s/%s/%s/ a.one.screen", own, other));
    assert_contains(result.out, format_text("le %s", other));
    write_file("a.one.screen", result.out);
    result = run_cueline("test", "a.take");
    assert_status(result, 0);
}
END_TEST

TEST(a_recorded_choice_is_found_however_its_accents_are_stored)
{
    enter_scratch_folder();
    write_file("a.yarn",
               "title: Start\n---\n-> Th\u00E9\n    Tea.\n-> Caf\u00E9\n    Coffee.\n===\n");
    write_file("a.take", "cueline take 2\npress 1 tick 9 task choose:1 menu \"\" "
                         "option \"Cafe\u0301\"\nwait \"Coffee.\"\n");
    outcome result = run_cueline("test", "a.take");
    assert_status(result, 0);
}
END_TEST

TEST(export_holds_the_last_frame_if_asked)
{
    enter_scratch_folder();
    write_file("a.yarn", "title: Start\n---\n<<wait 1>>\n<<object end text=\"END\">>\n===\n");
    outcome result = run_cueline("export", "a.yarn", "--hold", "2.5", "-o", "a.cast");
    assert_status(result, 0);
    assert_contains(read_file("a.cast"), "END\"]\n[3.5,");
}
END_TEST
