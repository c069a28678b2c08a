/* The stage's commands, and what their table yields. */
#include "rig.h"

#include "../../src/script/commands.h"
#include "../../src/script/definitions.h"
#include "../support/command.h"

#include <jansson.h>
#include <stdlib.h>

enum { TICKS = 600 };

static cq_task *twin_in_c(void)
{
    cq_object cat = cq_object_new(stage, .text = "=^.^=\n \" \"", .x = 2, .y = 3, .fg = CQ_YELLOW,
                                  .style = CQ_BOLD | CQ_ITALIC, .z = 2);
    cq_object hat = cq_object_new(stage, .text = "n", .parent = cat, .anchor = CQ_TOP, .y = -1,
                                  .fg = CQ_HEX(0xFF8800));
    cq_object bowl = cq_object_new(stage, .text = "\\_/", .origin = cat, .x = 20, .hidden = true);
    cq_speaker(stage, "Cat", .color = CQ_BRIGHT_CYAN, .place = CQ_BOX_TOP, .seconds = 0.3);
    cq_stage_set_world(stage, 90, 30);
    cq_stage_blackout(stage);
    return cq_seq(
        cq_fade_in(0.2), cq_animate(cat, 0.2, "=-.-=", "=o.o="),
        cq_par(cq_move(cat, 30, 5, 0.7, .ease = CQ_IN_OUT_BACK, .via = CQ_POINTS(9, 1, 15, 8),
                       .frames = CQ_FRAMES("a", "b"), .frame_seconds = 0.1),
               cq_reveal(bowl, CQ_SCRAMBLE, 0.5), cq_emit(CQ_SPARKS, .on = cat, .burst = 20)),
        cq_walk(cat, -4, 0, 20, .origin = bowl), cq_attach(hat, CQ_NOBODY), cq_say("Cat", "Mine."),
        cq_tint(cat, CQ_RED, 0.3), cq_change(bowl, .text = "___", .bg = CQ_BLUE),
        cq_pan(5, 1, 0.3, .relative = true), cq_shake(2, 0.3), cq_follow(cat, 0.2, .x = 3),
        cq_glow(.on = cat, .radius = 6, .seconds = 0.3), cq_hide(hat), cq_delay(0.1), cq_show(hat),
        cq_conceal(cat, CQ_WIPE, 0.2), cq_destroy(bowl), cq_cover(CQ_IRIS, 0.3, .color = CQ_GREEN),
        cq_uncover(CQ_DISSOLVE, 0.3), cq_clear_stage(), cq_fade_out(0.1));
}

static const char twin[] =
    "<<object cat text=\"=^.^=\\n \\\" \\\"\" x=2 y=3 fg=yellow style=bold,italic z=2>>\n"
    "<<object hat text=n parent=cat anchor=top y=-1 fg=#ff8800>>\n"
    "<<object bowl text=\"\\\\_/\" origin=cat x=20 hidden=true>>\n"
    "<<speaker Cat color=bright_cyan place=box_top seconds=0.3>>\n<<world 90 30>>\n<<blackout>>\n"
    "<<fade_in 0.2>>\n<<animate cat 0.2 \"=-.-=\" =o.o=>>\n"
    "<<move cat 30 5 0.7 ease=in_out_back via=9,1 via=15,8 frames=a frames=b frame_seconds=.1 &>>\n"
    "<<reveal bowl scramble 0.5 &>>\n<<emit sparks on=cat burst=20 &>>\n<<join>>\n"
    "<<walk cat -4 0 20 origin=bowl>>\n<<attach hat>>\nCat: Mine.\n<<tint cat red 0.3>>\n"
    "<<change bowl text=___ bg=blue>>\n<<pan 5 1 0.3 relative=true>>\n<<shake 2 0.3>>\n"
    "<<follow cat 0.2 x=3>>\n<<glow on=cat radius=6 seconds=0.3>>\n<<hide hat>>\n<<wait 0.1>>\n"
    "<<show hat>>\n<<conceal cat wipe 0.2>>\n<<destroy bowl>>\n<<cover iris 0.3 color=green>>\n"
    "<<uncover dissolve 0.3>>\n<<clear_stage>>\n<<fade_out 0.1>>\n";

TEST(a_script_draws_every_frame_as_its_twin_in_c_does)
{
    static uint64_t frames[TICKS];
    open_stage(40, 12);
    play(twin_in_c());
    for (int tick = 0; tick < TICKS; tick++, wait_for(1.0 / 60))
        frames[tick] = fingerprint();
    ck_assert_uint_eq(cq_count(queue), 0);
    run(twin);
    for (int tick = 0; tick < TICKS; tick++, wait_for(1.0 / 60))
        ck_assert_msg(fingerprint() == frames[tick], "tick %d:\n%s%s", tick, screen(), problems());
    SAME(problems(), "");
}

static const char *const mistakes[][2] = {
    {"mvoe cat 1 1 1", "there is no command \"mvoe\"; did you mean move?"},
    {"move cta 1 1 1", "move: there is no object \"cta\"; did you mean cat?"},
    {"move cat 1 1", "move: SECONDS is missing: write <<move OBJECT X Y SECONDS>>"},
    {"hide cat now", "hide: now is a word too many: write <<hide OBJECT>>"},
    {"object dog dog.png", "object: dog.png is a word too many; did you mean file=dog.png?"},
    {"speaker Dog a.sheet", "speaker: a.sheet is a word too many; did you mean portrait=a.sheet?"},
    {"object dog 1.5", "object: 1.5 is a word too many: write <<object NAME>>"},
    {"object dog backdrop", "object: backdrop is an option: write backdrop=true"},
    {"move cat 1 1 1 pose walk", "move: pose is an option: write pose=VALUE"},
    {"music stop", "music: to stop the music, leave out the file: write <<music>>"},
    {"wait -1", "wait: SECONDS is \"-1\", but must be a time in seconds, from 0 to 1,000,000,000"},
    {"move cat 1 1 1 eaze=linear", "move: there is no option \"eaze\"; did you mean ease?"},
    {"move cat 1 1 1 ease=out_sin", "move: there is no easing \"out_sin\"; did you mean out_sine?"},
    {"tint cat yelow 1", "tint: there is no colour \"yelow\"; did you mean yellow?"},
    {"object dog text=a file=b", "object: it has both text= and file="},
    {"run Strat &", "run: there is no node \"Strat\"; did you mean Start?"},
    {"join walks", "join: there is no label \"walks\"; did you mean walk?"},
    {"join &", "join: it cannot run beside the script: leave out the &"},
    {"key entre", "key: there is no key \"entre\"; did you mean enter?"},
    {"animate cat 1", "animate: FRAME is missing: write <<animate OBJECT SECONDS FRAME>>"},
    {"ask name", "ask: $VARIABLE is \"name\", but must be a variable, such as $name"},
};

TEST_EACH(a_wrong_command_is_logged_and_passed_over_and_a_check_finds_it, COUNT(mistakes))
{
    load(format_text("<<%s>>\n<<note on>>\n" NODE("B") "<<object cat>>\n<<wait 1 &walk>>\n",
                     mistakes[_i][0]));
    char cause[400];
    ck_assert(!cq_command_check(script, &script->nodes[0].statements[0], cause, sizeof cause));
    SAME(cause, mistakes[_i][1]);
    cq_object_new(stage, .name = "cat");
    play(cq_script_run(script, NULL));
    SAME(problems(), format_text("3: %s\n", mistakes[_i][1]));
    ck_assert(!cq_stage_problem(stage, 0)->fatal);
    ck_assert_ptr_null(cq_error(queue));
    SAME(notes, "on ");
}

TEST(a_check_passes_right_commands_without_running_them)
{
    load(format_text("%s<<declare $n = 1>>\n<<move cat {$n} {$n} {$n} ease={$n}>>\n<<note>>\n"
                     "<<object x text={$n} live=true>>\n<<animate x 1 {$n}>>\n",
                     twin));
    char cause[400];
    for (uint32_t i = 0; i < script->nodes[0].statement_count; i++) {
        const cq_yarn_statement *statement = &script->nodes[0].statements[i];
        if (statement->kind == CQ_YARN_COMMAND)
            ck_assert_msg(cq_command_check(script, statement, cause, sizeof cause), "%s", cause);
    }
    ck_assert(!cq_object_exists(cq_stage_object(stage, 0)));
}

TEST(a_value_is_never_an_option_an_ampersand_or_a_line_end)
{
    load("<<declare $v = \"\">>\n<<object sign text={$v}>>\n<<hide sign {$v}>>\n");
    cq_put(stage, "v", "a\\n x=9 [red]&");
    play(cq_script_run(script, NULL));
    SAME(row(0), "a\\n x=9 [red]&");
    HAS(problems(), "is a word too many");
}

static const char *const outside[] = {"../secret", "/secret", "a/../../secret",
                                      "..",        "a\\b",    "C:b"};

TEST_EACH(a_file_named_by_a_value_stays_in_the_folder, COUNT(outside))
{
    load("<<declare $v = \"\">>\n<<object a file={$v}>>\n<<object a text=a font={$v}>>\n"
         "<<speaker A portrait={$v}>>\n");
    cq_put(stage, "v", outside[_i]);
    play(cq_script_run(script, NULL));
    HAS(cq_stage_problem(stage, 2)->message, "may not leave the script's folder");
    ck_assert_ptr_null(cq_stage_file(stage, 0));
}

TEST(live_text_follows_its_expressions_until_other_art_replaces_it)
{
    run("<<declare $gold = 1>>\n<<object hud text=\"[b]Gold[/b] {$gold * 10}\\n{$gold}\" "
        "live=true>>\n"
        "<<key>>\n<<set $gold += 1>>\n<<key>>\n<<change hud text=gone>>\n<<set $gold = "
        "9>>\n<<key>>\n");
    SAME(row(0), "Gold 10");
    SAME(row(1), "1");
    ck_assert_uint_eq(cell_at(0, 0).style, CQ_BOLD);
    press('x');
    SAME(row(0), "Gold 20");
    cq_put(stage, "gold", "7");
    SAME(row(0), "Gold 70");
    press('x');
    SAME(row(0), "gone");
}

TEST(live_text_follows_visits)
{
    run("<<object hud text={visited_count(\"B\")} live=true>>\n<<detour B>>\n<<key>>\n" NODE(
        "B") "<<note b>>\n");
    SAME(row(0), "1");
}

TEST(a_backslash_before_an_n_can_be_written)
{
    run("<<object path text=\"C:\\\\new\\nrow\">>\n<<key>>\n");
    SAME(row(0), "C:\\new");
    SAME(row(1), "row");
}

TEST(an_object_replaces_the_one_of_its_name)
{
    run("<<object cat text=old x=9>>\n<<object cat text=new>>\n<<key page_down>>\n<<destroy cat>>\n"
        "<<hide cat>>\n");
    SAME(row(0), "new");
    press(CQ_KEY_PAGE_DOWN);
    SAME(problems(), "7: hide: the object \"cat\" is not on the stage now\n");
}

/* ---- The manual and the editor ---- */

static const char *manual_row(const cq_stage_command *command)
{
    const char *usage = command->name, *options = "";
    for (const cq_parameter *each = command->arguments; each->name; each++) {
        bool is_optional = each->times == CQ_OPTIONAL || each->times == CQ_ANY_NUMBER;
        usage = format_text("%s %s%s%s%s", usage, is_optional ? "[" : "", each->name,
                            each->times >= CQ_ANY_NUMBER ? "…" : "", is_optional ? "]" : "");
    }
    for (const cq_parameter *each = command->options; each && each->name; each++)
        options = format_text("%s`%s` ", options, each->name);
    return format_text("| `%s` | %s | %s|\n", usage, command->help, options);
}

/* The table that the manual should have is left in the build's tests/commands.md. */
TEST(the_manual_lists_the_table)
{
    const char *table = "| Command | Does | Options |\n|---|---|---|\n";
    for (const cq_stage_command *command = cq_stage_commands(); command->name; command++)
        table = format_text("%s%s", table, manual_row(command));
    table = format_text("%s\n", table);
    write_file(BUILD_DIR "/tests/commands.md", table);
    ck_assert_msg(strstr(read_file(SOURCE_DIR "/docs/scripts.md"), table),
                  "docs/scripts.md lacks the table in " BUILD_DIR "/tests/commands.md");
}

TEST(the_editors_file_has_every_command_and_excuses_no_mistake)
{
    char *text = cq_definitions_text();
    json_t *file = json_loads(text, 0, NULL), *commands, *parameters;
    int version;
    ck_assert(!json_unpack(file, "{si so s[!] !}", "version", &version, "commands", &commands,
                           "functions"));
    size_t count = 0;
    for (const cq_stage_command *command = cq_stage_commands(); command->name; command++) {
        const char *name, *other;
        ck_assert(!json_unpack(json_array_get(commands, count++), "{ss ss ss so !}", "yarnName",
                               &name, "language", &other, "documentation", &other, "parameters",
                               &parameters));
        SAME(name, command->name);
        for (size_t i = 0; i < json_array_size(parameters); i++) {
            ck_assert(!json_unpack(json_array_get(parameters, i), "{ss ss}", "name", &name, "type",
                                   &other));
            HAS("number string bool node any", other);
        }
    }
    ck_assert_uint_eq(json_array_size(commands), count);
    json_decref(file);

    enter_scratch_folder();
    write_file("story.ysls.json", text);
    free(text);
    run("<<hide>>\n");
    HAS(problems(), "OBJECT is missing");
}
