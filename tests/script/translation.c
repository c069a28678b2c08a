/* A script in another language. The French and Polish here are model-translated. */
#include "../../src/script/translation_file.h"
#include "rig.h"

#include <stdlib.h>

static const char story[] = "<<speaker Cat color=red>>\n"
                            "Cat: Hello. #line:a\n"
                            "-> Spare him #line:b\n    <<note spared>>\n"
                            "-> Kill him #line:c\n    <<note killed>>\n"
                            "Cat: Hello. #shadow:a\n"
                            "I have {2 + 3} fish. #line:d\n";

static const char french[] = "id,text\nline:a,Chat : Salut.\nline:b,Grâce\nline:c,À mort\n"
                             "line:d,Poissons: {0}\n";

static void run_in(const char *body, const char *code, const char *csv)
{
    load(body);
    cq_stage_add_file(stage, *code == 'p' ? "story.pl.csv" : "story.fr.csv", csv, strlen(csv));
    ck_assert(cq_script_set_language(script, code));
    play(cq_script_run(script, NULL));
}

TEST(lines_options_and_shadows_are_translated)
{
    run_in(story, "fr_CA", french);
    SAME(cq_script_language(script), "fr");
    SAME(cq_script_languages(script, 0), "original");
    SAME(cq_script_languages(script, 1), "fr");
    ck_assert_ptr_null(cq_script_languages(script, 2));
    SAME(prompt()->speaker, "Chat");
    SAME(prompt()->text, "Salut.");
    turn();
    SAME(prompt()->options[1], "À mort");
    press('1');
    SAME(prompt()->text, "Salut.");
    turn();
    SAME(prompt()->speaker, "");
    SAME(prompt()->text, "Poissons: 5");
    SAME(problems(), "");
}
END_TEST

TEST(a_caption_is_translated_by_its_words)
{
    cq_sound_event music = {.size = sizeof music};
    run_in("<<music a.wav caption=\"A bell\">>\nHello.\n<<music b.wav caption=Rain>>\nBye.\n", "fr",
           "id,text\ncaption:4c4cacee,Une [cloche\n");
    ck_assert(cq_stage_music(stage, &music));
    SAME(music.caption, "Une [cloche");
    turn();
    ck_assert(cq_stage_music(stage, &music));
    SAME(music.caption, "Rain");
}
END_TEST

TEST(a_translated_speaker_keeps_its_options)
{
    run_in("<<speaker Cat seconds=1>>\nCat: Hello. #line:a\n<<note over>>\n", "fr", french);
    SAME(open_dialogue().speaker, "Chat");
    wait_for(2);
    SAME(notes, "over ");
}
END_TEST

TEST(an_open_menu_changes_language_and_keeps_its_highlight)
{
    run_in(story, "fr", french);
    turn();
    press(CQ_KEY_DOWN);
    ck_assert(cq_script_set_language(script, NULL));
    ck_assert(shows("Kill him") && !shows("mort"));
    press(CQ_KEY_ENTER);
    SAME(notes, "killed ");
}
END_TEST

TEST(a_change_of_language_replaces_the_open_line_in_the_backlog)
{
    run_in("First\nCat: Hello. #line:a\n", "fr", french);
    turn();
    for (int i = 0; i < 3; i++)
        cq_script_set_language(script, i % 2 ? "fr" : NULL);
    SAME(cq_stage_backlog(stage, 0)->text, "First");
    SAME(cq_stage_backlog(stage, 1)->speaker, "Cat");
    SAME(cq_stage_backlog(stage, 1)->text, "Hello.");
    ck_assert_ptr_null(cq_stage_backlog(stage, 2));
}
END_TEST

TEST(an_open_line_may_change_to_more_pages_or_fewer)
{
    const char *csv = "id,text\nline:a,Un[page/]Deux[page/]Trois\nline:b,Court\n";
    run_in("One #line:a\nLong[page/]er[page/]still #line:b\nEnd\n", "fr", csv);
    cq_script_set_language(script, NULL);
    SAME(prompt()->text, "One");
    cq_script_set_language(script, "fr");
    turn();
    turn();
    SAME(prompt()->text, "Trois");
    cq_script_set_language(script, NULL);
    turn();
    SAME(prompt()->text, "Long");
    cq_script_set_language(script, "fr");
    SAME(prompt()->text, "Court");
    turn();
    SAME(prompt()->text, "End");

    run("One #line:a\n");
    cq_stage_add_file(stage, "story.fr.csv", csv, strlen(csv));
    cq_script_set_language(script, "fr");
    turn();
    SAME(prompt()->text, "Deux");
}
END_TEST

TEST(plurals_follow_the_language_of_the_translation)
{
    run_in("{3} [plural value={3} one=cat other=cats/] #line:a\n", "pl",
           "id,text\nline:a,{0} [plural value={0} one=kot few=koty many=kotów other=kota/]\n");
    SAME(prompt()->text, "3 koty");
}
END_TEST

static const char *const wrong_rows[][2] = {
    {"line:a,{0} et {1}", "the source has no {1}"}, {"line:a,Rien", "the source's {0} is missing"},
    {"line:a,{$n} {0}", "not by its name"},         {"line:a,{0} [/b]", "line:a is not translated"},
    {"line:a,\"{0} oui", "double quote"},           {"line:a,{0} oui, non", "more cells"},
};

TEST_EACH(a_wrong_row_is_named_and_falls_back_to_the_source, COUNT(wrong_rows))
{
    char csv[100];
    snprintf(csv, sizeof csv, "id,text\n\n%s\nline:b,\"Bien, oui\"\n", wrong_rows[_i][0]);
    run_in("Got {1} #line:a\nGood #line:b\n", "fr", csv);
    SAME(prompt()->text, "Got 1");
    HAS(problems(), wrong_rows[_i][1]);
    HAS(cq_stage_problem(stage, 0)->file, "story.fr.csv");
    ck_assert_int_eq(cq_stage_problem(stage, 0)->line, 3);
    turn();
    SAME(prompt()->text, "Bien, oui");
}
END_TEST

static const char *const spreadsheets[] = {
    "\xEF\xBB\xBFid;text\r\nline:a;Été, là\r\n",
    "Act one\t\n\t\n Text \tnotes\tID\n\t\t\n\xC9t\xE9, l\xE0\t\"two\nrows\"\tline:a ",
    "sep=;\r\"id\";\"text\"\r\"line:a\";\"(NEEDS UPDATE) Été, là\"\r",
};

TEST_EACH(a_file_from_a_spreadsheet_reads_like_a_clean_one, COUNT(spreadsheets))
{
    run_in("Summer #line:a\n", "fr", spreadsheets[_i]);
    SAME(prompt()->text, "Été, là");
    SAME(problems(), "");
}
END_TEST

TEST(a_language_that_is_not_there_changes_nothing)
{
    run_in(story, "fr", french);
    ck_assert(!cq_script_set_language(script, "de") && !cq_script_set_language(script, "../fr"));
    SAME(cq_script_language(script), "fr");
    ck_assert(cq_stage_reset(stage));
    play(cq_say("Cat", "Hello.", .id = "line:a"));
    SAME(prompt()->text, "Hello.");
}
END_TEST

TEST(a_lock_is_the_start_of_a_sha_256)
{
    SAME(cq_lock_of("").digits, "e3b0c442");
    SAME(cq_lock_of("abc").digits, "ba7816bf");
    SAME(cq_lock_of("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq").digits, "248d6a61");
}
END_TEST
