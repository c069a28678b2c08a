/* cueline translate, and --language. The French here is model-translated. */
#include "../support/scenes.h"

#define NODE(body) "title: Start\n---\n" body "===\n"

static const char story[] = NODE("Cat: Who is there? #line:a\n"
                                 "-> Spare him #line:b\n    Spared. #line:c\n"
                                 "-> Kill him #line:d\n    Killed. #line:e\n");
static const char french[] = "id,text\nline:a,Chat: Qui[page/]est[page/]là ?\nline:b,Grâce\n"
                             "line:d,À mort\nline:e,Tué.\n";

static void start(const char *script, const char *csv)
{
    enter_scratch_folder();
    write_file("a.yarn", script);
    if (csv)
        write_file("a.fr.csv", csv);
}

static const char *translate(const char *script)
{
    outcome result = run_cueline("translate", script, "fr");
    assert_status(result, 0);
    return result.out;
}

/* With each ID's digits as x. */
static const char *with_plain_ids(const char *text)
{
    char *copy = (char *)format_text("%s", text);
    for (char *at = copy; (at = strstr(at, "#line:")); at++)
        if (strspn(at + 6, "0123456789abcdef") == 8)
            memset(at + 6, 'x', 8);
    return copy;
}

static const char *const tagged[][2] = {
    {"\xEF\xBB\xBFtitle: Start\r\n---\r\nÉté  // why\r\n-> Go <<if true>> #loud\r\n\tOk//so\r\n"
     "Hi #line:a\r\nHi #shadow:a\r\n<<wait 1>>\r\n===",
     "\xEF\xBB\xBFtitle: Start\r\n---\r\nÉté #line:xxxxxxxx  // why\r\n"
     "-> Go <<if true>> #loud #line:xxxxxxxx\r\n\tOk #line:xxxxxxxx //so\r\n"
     "Hi #line:a\r\nHi #shadow:a\r\n<<wait 1>>\r\n==="},
    {"title: Start\r---\r\xC9t\xE9 \x80 \rSame\rSame\r===\r",
     "title: Start\r---\r\xC9t\xE9 \x80 #line:xxxxxxxx \rSame #line:xxxxxxxx\r"
     "Same #line:xxxxxxxx\r===\r"},
};

TEST_EACH(tagging_changes_nothing_else_and_only_once, COUNT(tagged))
{
    start(tagged[_i][0], NULL);
    translate("a.yarn");
    const char *script = read_file("a.yarn"), *csv = read_file("a.fr.csv");
    ck_assert_str_eq(with_plain_ids(script), tagged[_i][1]);
    translate("a.yarn");
    ck_assert_str_eq(read_file("a.yarn"), script);
    ck_assert_str_eq(read_file("a.fr.csv"), csv);
}
END_TEST

TEST(a_script_in_utf16_stays_in_utf16)
{
    start("", NULL);
    const char *narrow = NODE("\xE9t\xE9 // why\n");
    char wide[100] = "\xFF\xFE";
    for (size_t i = 0; narrow[i]; i++)
        wide[2 + 2 * i] = narrow[i];
    write_bytes("a.yarn", wide, 2 + 2 * strlen(narrow));
    translate("a.yarn");
    ck_assert_str_eq(read_file("a.yarn"), "\xFF\xFEt");
    assert_contains(read_file("a.fr.csv"), ",été,a.yarn,Start,3,");
}
END_TEST

TEST(no_cell_is_a_formula_and_each_reads_back_whole)
{
    start(NODE("abc #line:a\n=1+1 #line:b\n'@x #line:c\n"), NULL);
    translate("a.yarn");
    const char *csv = read_file("a.fr.csv");
    assert_contains(csv, "language,id,text,file,node,lineNumber,lock,comment\n"
                         "fr,line:a,abc,a.yarn,Start,3,ba7816bf,\nfr,line:b,'=1+1,");
    assert_contains(csv, ",''@x,");
    write_file("a.fr.csv", "id,text\nline:a,- Oui\nline:b,'=2\nline:c,'Tis\n");
    translate("a.yarn");
    assert_contains(read_file("a.fr.csv"), "line:a,'- Oui,");
    assert_contains(run_cueline("transcript", "a.yarn", "--language", "fr").out,
                    "- Oui\n=2\n'Tis\n");
}
END_TEST

TEST(an_update_keeps_all_work_and_marks_stale_and_removed_lines)
{
    start(NODE("abc #line:new\nReworded #line:a\n"),
          "Act one\r\nmine;text;id;lock;comment\r\nx;Parti;line:gone;e3b0c442;\r\n"
          "y;Ancien;line:a;e3b0c442;ask Ann\r\n");
    assert_contains(translate("a.yarn"), "2 lines, 1 to translate, 1 stale, 1 removed");
    const char *csv = read_file("a.fr.csv");
    assert_contains(csv, "Act one\r\nmine;text;id;lock;comment;language;file;node;lineNumber\r\n"
                         ";abc;line:new;ba7816bf;;fr;a.yarn;Start;3\r\ny;Ancien;line:a;");
    assert_contains(csv, ";<<NEEDS UPDATE: Reworded>> ask Ann;fr;a.yarn;Start;4\r\n"
                         "x;Parti;line:gone;e3b0c442;<<LINE REMOVED>>;");
    translate("a.yarn");
    ck_assert_str_eq(read_file("a.fr.csv"), csv);
}
END_TEST

TEST(a_caption_has_one_row_which_its_words_name)
{
    start(NODE("<<sound a.wav caption=\"A bell\">>\n<<music caption=\"A bell\" &>>\n"
               "<<sound a.wav caption=\"Bell {1}\">>\n<<other caption=No>>\n"
               "<<music a.wav caption=Rain>>\n"),
          "id,text\ncaption:4c4cacee,Une cloche\ncaption:d151346f,Du vent\n");
    assert_contains(translate("a.yarn"), "2 lines, 1 to translate, 0 stale, 1 removed");
    assert_contains(read_file("a.fr.csv"), "caption:4c4cacee,Une cloche,fr,a.yarn,Start,3,");
    assert_contains(read_file("a.fr.csv"), "caption:a6d20aa6,Rain,fr,a.yarn,Start,7,");
    assert_contains(run_cueline("transcript", "a.yarn", "--language", "fr").out, "[Une cloche]\n");
}
END_TEST

TEST(a_file_that_cannot_be_merged_changes_nothing)
{
    start(NODE("Hi\n"), "id,text\nline:a,\"Salut\n");
    outcome result = run_cueline("translate", "a.yarn", "fr");
    assert_status(result, 1);
    assert_contains(result.err, "a.fr.csv:2: ");
    ck_assert_str_eq(read_file("a.yarn"), NODE("Hi\n"));
    assert_status(run_cueline("translate", "a.yarn", "fr/../x"), 2);
    result = run_cueline("shot", "a.yarn", "--language", "../fr");
    assert_status(result, 1);
    assert_contains(result.err, "it has original, fr");
}
END_TEST

TEST(a_project_names_the_file)
{
    start("", NULL);
    write_file("s/a.yarn", story);
    write_file("s/p.yarnproject", "{\"localisation\": {\"fr\": {\"strings\": \"../French.csv\"}}}");
    write_file("French.csv", french);
    translate("s/p.yarnproject");
    assert_contains(read_file("French.csv"), "line:c,Spared.,fr,a.yarn,");
    assert_contains(run_cueline("transcript", "./s", "--language", "fr").out, "À mort");
}
END_TEST

TEST(a_take_recorded_in_one_language_makes_the_same_decisions_in_another)
{
    start(story, french);
    assert_contains(
        run_cueline("shot", "a.yarn", "--keys", "1:enter 2:2", "--at", "3", "--record", "en.take")
            .out,
        "Killed.");
    outcome replay =
        run_cueline("shot", "en.take", "--language", "fr", "--at", "3", "--record", "fr.take");
    assert_status(replay, 0);
    assert_contains(replay.out, "Tué.");
    assert_contains(read_file("fr.take"), "language \"fr\"");
    assert_contains(run_cueline("shot", "fr.take").out, "Tué.");
    assert_contains(run_cueline("shot", "fr.take", "--language", "en").out, "Killed.");
}
END_TEST

TEST(a_save_made_in_one_language_loads_in_another)
{
    start(story, french);
    assert_status(
        run_cueline("shot", "a.yarn", "--keys", "1:enter 2:down", "--at", "3", "--save", "s"), 0);
    outcome loaded = run_cueline("shot", "a.yarn", "--load", "s", "--language", "fr", "--at", "0");
    assert_status(loaded, 0);
    assert_contains(loaded.out, "▸ 2. À mort");
}
END_TEST

TEST(a_translation_without_a_speaker_keeps_the_sources)
{
    start(story, "id,text\nline:a,Qui ?\n");
    assert_contains(run_cueline("transcript", "a.yarn", "--language", "fr").out, "Cat: Qui ?");
    assert_contains(run_cueline("shot", "a.yarn", "--language", "fr", "--at", "1").out, "─ Cat ─");
}
END_TEST

TEST(check_fails_on_a_wrong_row)
{
    start(story, "id,text\nline:e,Tué {0}\n");
    outcome result = run_cueline("check", "a.yarn", "--language", "fr");
    assert_status(result, 1);
    assert_contains(format_text("%s%s", result.out, result.err), "a.fr.csv:2: ");
    assert_status(run_cueline("check", "a.yarn"), 1);
    assert_status(run_cueline("check", "a.yarn", "--language", "original"), 0);
}
END_TEST

TEST(a_code_page_is_refused_for_a_language_that_windows_1252_does_not_serve)
{
    const char *csv = "id,text\nline:a,Kto p\xB3ynie?\n";
    start(story, NULL);
    write_file("a.pl.csv", csv);
    outcome result = run_cueline("translate", "a.yarn", "pl");
    assert_status(result, 1);
    assert_contains(result.err, "a.pl.csv:1: this file is not UTF-8");
    ck_assert_str_eq(read_file("a.pl.csv"), csv);
    result = run_cueline("check", "a.yarn", "--language", "pl");
    assert_status(result, 1);
    assert_contains(format_text("%s%s", result.out, result.err), "CSV UTF-8");
    write_file("a.pt-BR.csv", "id,text\nline:a,Ol\xE1\n");
    assert_status(run_cueline("translate", "a.yarn", "pt-BR"), 0);
    assert_contains(read_file("a.pt-BR.csv"), "line:a,Olá,");
}
END_TEST

#define HEADER "language,id,text,file,node,lineNumber,lock,comment\n"

static const char *const split_texts[] = {
    HEADER "fr,line:a,Bonjour, mon ami.\n",
    HEADER "fr,line:a,Bonjour, mon ami.,a.yarn,Start,3,ba7816bf\n",
    "id,lineNumber,text\nline:a,3,Bonjour, mon ami.\n",
    "id,lineNumber,text,file\nline:a,3,Bonjour, mon ami.\n",
    "id,text,lineNumber\nline:a,Bonjour, mon ami.\n",
    "id,text,language\nline:a,Bonjour, toi\n",
    "id,text,node\nline:a,Bonjour, toi\n",
    "id,text,lock\nline:a,Bonjour, toi\n",
};

TEST_EACH(a_text_that_a_comma_splits_is_refused_and_kept, COUNT(split_texts))
{
    start(story, split_texts[_i]);
    outcome result = run_cueline("translate", "a.yarn", "fr");
    assert_status(result, 1);
    assert_contains(result.err, "a.fr.csv:2: ");
    ck_assert_str_eq(read_file("a.fr.csv"), split_texts[_i]);
    assert_status(run_cueline("check", "a.yarn", "--language", "fr"), 1);
}
END_TEST

static const char *const whole_texts[] = {
    HEADER "fr,line:a,\"Oui, toi\"\n",
    HEADER "fr,line:a,\"Oui, toi\",C:\\Game\\A.YARN ,Start, 3.00,1.23E+71,,,\n",
    HEADER ",,,Act one,,see Ann\nfr,line:a,\"Oui, toi\",a.txt,Start,\"1,200\"\n",
    "id,text,language,,\nline:a,\"Oui, toi\",en-US,,my note\n",
};

TEST_EACH(short_padded_and_formatted_rows_are_merged, COUNT(whole_texts))
{
    start(story, whole_texts[_i]);
    assert_contains(translate("a.yarn"), "5 lines, 4 to translate");
    assert_contains(read_file("a.fr.csv"), "line:a,\"Oui, toi\",");
}
END_TEST

TEST(a_line_that_moves_to_another_source_and_is_reworded_is_stale)
{
    start(NODE("Hi #line:b\n"), HEADER "fr,line:a,Ancien,a.yarn,Start,3,ba7816bf,ask Ann\n");
    write_file("b.yarn", "title: Other\n---\nabc #line:a\n===\n");
    assert_contains(translate("."), "a.fr.csv: 1 line, 1 to translate, 0 stale, 0 removed");
    write_file("b.yarn", "title: Other\n---\nReworded #line:a\n===\n");
    assert_contains(translate("."), "a.fr.csv: 1 line, 1 to translate, 1 stale, 0 removed");
    const char *csv = read_file("a.fr.csv");
    assert_contains(csv, "line:a,Ancien,");
    assert_contains(csv, ",<<NEEDS UPDATE: Reworded>> ask Ann\n");
    assert_contains(translate("."), "1 stale");
    ck_assert_str_eq(read_file("a.fr.csv"), csv);
}
END_TEST

TEST(check_passes_with_stale_and_untranslated_rows)
{
    start(story, "id,text,lock\nline:a,Ancien,e3b0c442\n");
    assert_contains(translate("a.yarn"), "4 to translate, 1 stale");
    assert_status(run_cueline("check", "a.yarn", "--language", "fr"), 0);
    assert_contains(run_cueline("transcript", "a.yarn", "--language", "fr").out, "Cat: Ancien\n");
}
END_TEST
