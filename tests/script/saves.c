/* Saves: what they keep, what edits they outlast, and which are refused. */
#include "rig.h"

#include "../support/allocator.h"
#include "../support/command.h"

#include <stdlib.h>

/* Saves the running script, and restores it on a new stage with this one. */
static void resume_in(const char *body)
{
    char *text = save();
    load(body);
    play(cq_script_restore(script, text));
    free(text);
}

/* A digit chooses, and a dot turns the page. */
static void play_keys(const char *keys)
{
    for (; *keys; keys++)
        if (*keys == '.')
            turn();
        else
            press(*keys == 'v' ? CQ_KEY_DOWN : *keys);
}

/* All that is said from here on, up to a menu. */
static const char *rest(void)
{
    const char *said = "";
    for (; prompt()->state != CQ_PROMPT_NONE; turn()) {
        if (prompt()->state == CQ_PROMPT_MENU)
            return format_text("%s[%s]", said, prompt()->options[prompt()->highlighted]);
        said = format_text("%s%s ", said, prompt()->text);
    }
    return said;
}

#define SPARE "-> Spare\n    Well.\n    Lives.\n"
#define KILL "-> Kill\n    Well.\n    Dies.\n"
#define YES_NO(after) "-> Yes\n    Fine.\n    " after "\n-> No\n"

static const struct {
    const char *before, *keys, *after, *rest;
    bool is_gone;
} edits[] = {
    /* The line is found. */
    {"A\nB\nC\n", ".", "New\nA\nNewer\nB\nC\n", "B C ", false},
    {"A\nB #line:b\nC\n", ".", "A\nReworded {1 + 1} #line:b\nC\n", "Reworded 2 C ", false},
    {"A\nB\nC\n", ".", "A #line:a\nB #line:b\nC #line:c\n", "B C ", false},
    {"A\nB\nC\n", ".", "A\n<<if false>>\n    B\n    D\n<<endif>>\nC\n", "B D C ", false},
    {"A\nHm\nB\nHm\nC\n", "...", "Hm\nA\nHm\nB\nHm\nC\nHm\n", "Hm C Hm ", false},
    {"A\nB #line:b\nC\n", ".", "A\n<<jump N>>\n" NODE("N") "B #line:b\nC\n", "B C ", false},
    {"A\n<<detour N>>\nC\n" NODE("N") "B\n", ".", "Z\nA\n<<detour N>>\nC\n" NODE("N") "Y\nB\n",
     "B C ", false},
    {"A\n<<jump G>>\n===\ntitle: G\nwhen: always\n---\nB\nC\n", ".",
     "A\n<<jump G>>\n===\ntitle: G\nwhen: 1 < 2\n---\nB\nC\n", "B C ", false},

    /* The line is gone. */
    {"A\nB\nC\nD\n", "..", "A\nB\nD\n", "B D ", true},
    {"A\nB\nC\nD\n", "..", "A\nX\nY\nD\n", "A X Y D ", true},
    {"A\nB\nC\n", "", "B\nC\n", "B C ", true},
    {"A\nHm\nB\nC\nHm\nD\n", "....", "A\nHm\nB\nC\nD\n", "C D ", true},
    {"A\n<<detour N>>\nC\n" NODE("N") "B\n", ".", "A\nC\n" NODE("N") "B\n", "A C ", true},

    /* Decisions. */
    {"Q\n" SPARE KILL, ".1", "Q\n" KILL SPARE, "Well. Lives. ", false},
    {"Q\n" SPARE KILL, ".2", "Q\n-> Run\n    Well.\n" KILL SPARE, "Well. Dies. ", false},
    {"Q\n" SPARE KILL, ".v", "Q\n" KILL SPARE, "[Kill]", false},
    {"Q\n" SPARE KILL, ".v", "P\nQ\n-> Run\n" SPARE KILL, "[Kill]", false},
    {"Q\n" SPARE KILL, ".1", "Q\n" KILL, "Q [Kill]", true},
    {"Q\n" SPARE KILL, ".2", "Q\n" SPARE "-> Kill\n    Dies.\n", "Q Dies. ", true},
    {"Q\n" SPARE KILL, ".1.", "Q\n-> Mercy\n    Lives.\n" KILL, "Lives. ", false},
    {"Q\n" SPARE KILL, ".1.", "Q\n-> Kill\n    Lives.\n-> Spare\n    Dies.\n", "Q Dies. ", true},
    {"Q\n" SPARE KILL "End\n", ".1..", "Q\n" SPARE KILL "    End\n", "Q ", true},
    {"Q\n-> A #line:a\n    Hm\n    X\n-> B #line:b\n    Hm\n    Y\n", ".1",
     "Q\n-> A #line:b\n    Hm\n    Y\n-> B #line:a\n    Hm\n    X\n", "Hm X ", false},
    {"Tea?\n" YES_NO("Tea.") "War?\n" YES_NO("War."), ".1",
     "War?\n" YES_NO("War.") "Tea?\n" YES_NO("Tea."), "Fine. Tea. ", false},
    {"Tea?\n" YES_NO("Tea.") "War?\n" YES_NO("War."), ".1", "War?\n" YES_NO("War."), "War? [Yes]",
     true},
    {"A\nTea?\n" YES_NO("Tea."), "..1", "A\nWar?\n" YES_NO("War."), "A War? [Yes]", true},
    {"A\nTea?\n-> Yes\n    Cheers.\n", "..1", "A\nWar?\n-> No\n-> Yes\n    Fight.\n", "A War? [No]",
     true},
};

TEST_EACH(a_save_resumes_after_an_edit_and_keeps_its_decisions, COUNT(edits))
{
    run(edits[_i].before);
    play_keys(edits[_i].keys);
    resume_in(edits[_i].after);
    SAME(rest(), edits[_i].rest);
    ck_assert_msg((strstr(problems(), "is gone") != NULL) == edits[_i].is_gone, "%s", problems());
}

/* Three menus whose options and lines are all alike, and whose bodies note which they are. With
 * `is_edited`, menus and options are shuffled and dropped, and lines are dropped and added. */
static const char *alike_menus(bool is_edited)
{
    const char *body = "<<menu>>\nFirst.\n-> Go\n";
    int first_menu = is_edited ? rand() % 3 : 0;
    for (int m = 0; m < 3; m++) {
        int menu = (first_menu + m) % 3, first_option = is_edited ? rand() % 3 : 0;
        if (is_edited && rand() % 5 == 0)
            continue;
        body = format_text("%sQuestion %d.\n%s", body, menu,
                           is_edited && rand() % 5 == 0 ? "Hm\n" : "");
        for (int o = 0; o < 3; o++) {
            int option = (first_option + o) % 3;
            if (is_edited && rand() % 5 == 0)
                continue;
            body = format_text("%s-> Answer %d\n", body, option);
            for (int lines = is_edited ? rand() % 4 : 2; lines > 0; lines--)
                body = format_text("%s    Hm\n", body);
            body = format_text("%s    <<note %d.%d>>\n", body, menu, option);
        }
    }
    return body;
}

TEST_EACH(no_random_edit_turns_a_decision_into_another, 9)
{
    int menu = _i / 3, option = _i % 3, kept = 0;
    run(alike_menus(false));
    press('1');
    for (int i = 0; i < menu; i++)
        play_keys(".1..");
    play_keys(format_text(".%d%s", option + 1, _i % 2 ? "." : ""));
    char *text = save();
    for (unsigned seed = 0; seed < 200; seed++) {
        srand(seed);
        const char *edited = alike_menus(true);
        load(edited);
        play(cq_script_restore(script, text));
        rest();
        kept += notes[0] != '\0';
        ck_assert_msg(notes[0] ? strcmp(notes, format_text("%d.%d ", menu, option)) == 0
                               : strstr(problems(), "is gone") != NULL,
                      "%d.%d became %s in:\n%s", menu, option, notes, edited);
    }
    ck_assert_int_gt(kept, 80);
    free(text);
}

TEST(what_ran_before_a_lost_line_does_not_run_again)
{
    run("<<declare $n = 0>>\nFirst.\n<<set $n += 1>>\n<<note paid>>\nLost.\nLast {$n}.\n");
    turn();
    const char *edited = "<<declare $n = 0>>\nFirst.\n<<set $n += 1>>\n<<note paid>>\nLast {$n}.\n";
    resume_in(edited);
    SAME(problems(),
         "4: the line at which the save was made is gone, so Start resumes here, at the "
         "nearest earlier line\n");
    resume_in(edited);
    SAME(rest(), "First. Last 1. ");
    SAME(notes, "");
}

TEST(variables_visits_and_once_flags_outlast_an_edit)
{
    run("<<declare $name = \"\">>\n<<declare $third = 0>>\n<<declare $old = 1>>\n<<detour N>>\n"
        "<<set $third = 1 / 3>>\nWait.\n" NODE("N") "<<once>>\n<<note once>>\n<<endonce>>\n");
    cq_put(stage, "name", "Zoë \"\\\n");
    cq_put(stage, "own", "the stage's");
    resume_in("<<declare $new = 5>>\n<<declare $third = 0>>\n<<declare $name = \"\">>\nWait.\n"
              "<<detour N>>\n{visited_count(\"N\")} {$third} {$new}\n" NODE(
                  "N") "<<note new>>\n<<once>>\n<<note once>>\n<<endonce>>\n");
    SAME(rest(), "Wait. 2 0.33333334 5 ");
    SAME(notes, "new ");
    SAME(cq_get(stage, "name"), "Zoë \"\\\n");
    SAME(cq_get(stage, "own"), "the stage's");
}

TEST(edited_weather_and_live_text_go_on_and_a_removed_command_stops)
{
    run("<<declare $n = 1>>\n<<object hud text=\"{$n}\" live=true>>\n<<emit rain &>>\n<<wait 9 "
        "&>>\nHi.\n");
    resume_in("<<declare $n = 1>>\n<<object hud text=\"n={$n}\" live=true z=9>>\n<<emit rain "
              "rate=1 &>>\nHi.\n");
    SAME(problems(),
         "0: a command that was running beside the script is gone, so it has stopped\n");
    HAS(outline(cq_first_child(queue, (cq_id){0})), "emit");
    cq_put(stage, "n", "2");
    HAS(row(0), "n=2");
}

static cq_task *slow(cq_queue *from, int count, const char *const *words, void *data)
{
    (void)count, (void)data;
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s%s ", words[1],
             cq_command_restored(from) ? " again" : "");
    return cq_delay(1);
}

TEST(only_a_games_unfinished_commands_start_again_and_with_the_same_words)
{
    const char *body = "<<declare $n = 1>>\n<<slow done>>\n<<slow beside{$n} &>>\n<<set $n = 2>>\n"
                       "<<slow open{$n}>>\n<<slow later>>\n";
    load(body);
    cq_script_command(script, "slow", slow, NULL);
    play(cq_script_run(script, NULL));
    wait_for(1.5);
    cq_put(stage, "n", "7");
    char *text = save();
    load(body);
    cq_task *task = cq_script_restore(script, text);
    cq_script_command(script, "slow", slow, NULL);
    play(task);
    wait_for(9);
    SAME(notes, "beside1 again open2 again later ");
    free(text);
}

TEST(a_script_saves_before_it_starts_between_lines_and_after_its_end)
{
    const char *body = "<<declare $n = 0>>\n<<set $n += 1>>\nA\nB {$n}\n";
    load(body);
    cq_add(queue, cq_script_run(script, NULL));
    resume_in(body);
    cq_skip(queue, prompt()->task);
    resume_in(body);
    SAME(rest(), "B 1 ");
    resume_in(body);
    ck_assert_uint_eq(cq_count(queue), 0);
    SAME(cq_get(stage, "n"), "1");
}

TEST(a_save_does_not_grow_with_the_length_of_play)
{
    run("<<object a text=a>>\n<<run N &>>\n<<move a 5 5 1>>\n<<jump Start>>\n" NODE(
        "N") "<<wait 0.9>>\n");
    wait_for(60.5);
    size_t early = cq_script_save(script, NULL, 0);
    wait_for(36000);
    ck_assert_uint_le(cq_script_save(script, NULL, 0), early + 40); /* counters have more digits */
}

/* ---- Refusals ---- */

static const char tale[] =
    "<<declare $n = 0>>\n<<object a text=a>>\n<<set $n = 4>>\n<<detour N>>\n" NODE(
        "N") "One.\nTwo.\n";

static const char *refusal(const char *body, const char *text)
{
    load(body);
    ck_assert(!cq_add(queue, cq_script_restore(script, text)).bits);
    ck_assert(cq_stage_problem(stage, 0)->fatal);
    ck_assert(!cq_object_exists(cq_stage_object(stage, 0)));
    HAS(cq_error(queue), first_problem());
    return first_problem();
}

TEST(a_save_that_is_cut_short_or_changed_anywhere_is_refused)
{
    run(tale);
    char *text = save();
    size_t length = strlen(text);
    for (size_t i = 1; i + 1 < length; i++) {
        char kept = text[i];
        text[i] = '\0';
        HAS(refusal(tale, text), "cut short");
        text[i] = kept == '0' ? '1' : '0';
        refusal(tale, text);
        SAME(cq_get(stage, "n"), "0");
        text[i] = kept;
    }
    text[length / 2] ^= 1;
    SAME(refusal(tale, text), "the save is damaged: its checksum does not match");
    free(text);
}

TEST(a_save_that_does_not_fit_is_refused_with_the_cause)
{
    run(tale);
    char *text = save();
    SAME(refusal("One.\nTwo.\n", text), "the save was made in the node \"N\", which is gone");
    SAME(refusal("Other.\n" NODE("N") "Words.\n", text),
         "the save is from another story of this name, or all its lines have been reworded");
    HAS(refusal(tale, "cueline save 2\nanything\n"), "from a newer Cueline");
    HAS(refusal(tale, "cueline take 1\n"), "this is not a save");
    SAME(refusal(tale, ""), "the save is empty");
    free(text);
}

TEST(a_save_opens_in_a_renamed_script_and_with_other_line_ends)
{
    run(tale);
    char *text = save();
    const char *moved = "\xEF\xBB\xBF";
    for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        moved = format_text("%s%s\r\n", moved, line);
    const char *source = format_text("title: Start\n---\n%s===\n", tale);
    open_stage(40, 12);
    cq_stage_add_file(stage, "final.yarn", source, strlen(source));
    play(cq_script_restore(cq_script_load(stage, "final.yarn"), moved));
    SAME(rest(), "One. Two. ");
    free(text);
}

/* ---- A released save ---- */

static void open_sample(void)
{
    open_stage(40, 12);
    cq_stage_set_folder(stage, SOURCE_DIR "/tests/script/version-1");
    script = cq_script_load(stage, "harbour.yarn");
}

/* The save was made at this same moment of this same play. Never write it again. */
TEST_EACH(a_save_of_version_1_goes_on_as_its_play_does, 2)
{
    uint64_t frames[100];
    open_sample();
    cq_stage_set_seed(stage, 5);
    play(cq_script_run(script, NULL));
    play_keys("Ann\n.2");
    wait_for(0.7);
    press(CQ_KEY_DOWN);
    for (size_t i = 0; i < COUNT(frames); i++, wait_for(0.1))
        frames[i] = fingerprint();

    open_sample();
    if (_i) { /* so that its landmarks are needed */
        const char *source = read_file(SOURCE_DIR "/tests/script/version-1/harbour.yarn");
        for (const char *at = source; (at = strstr(at, "---\n"));) {
            int kept = (int)(at - source) + 4;
            source =
                format_text("%.*s<<call visited(\"Start\")>>\n%s", kept, source, source + kept);
            at = source + kept;
        }
        cq_stage_reset(stage);
        cq_stage_add_file(stage, "edited.yarn", source, strlen(source));
        script = cq_script_load(stage, "edited.yarn");
    }
    play(cq_script_restore(script, read_file(SOURCE_DIR "/tests/script/version-1/harbour.save")));
    SAME(problems(), "");
    SAME(prompt()->text, "And the fare, Ann?");
    for (size_t i = 0; i < COUNT(frames); i++, wait_for(0.1))
        ck_assert_msg(fingerprint() == frames[i], "frame %zu:\n%s", i, screen());
}

TEST_EACH(a_failed_allocation_in_a_save_or_a_restore_leaks_nothing, 2)
{
    const char *text = read_file(SOURCE_DIR "/tests/script/version-1/harbour.save");
    long balance = 0;
    for (long number = -1, calls = 0; number < calls; number++) {
        open_sample();
        allocator_fail(number, _i);
        cq_add(queue, cq_script_restore(script, text));
        cq_update(queue, 0);
        cq_script_save(script, NULL, 0);
        calls = number < 0 ? allocator.calls : calls;
        close_stage();
        long left = allocator.live;
        allocator_fail(-1, false);
        balance = number < 0 ? left : balance;
        ck_assert_msg(left == balance, "allocation %ld leaks", number);
    }
}
