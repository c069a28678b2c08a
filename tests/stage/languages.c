/* Dialogue in any language: its letters, its breaks and its timing. */
#include "rig.h"

#include "../support/languages.h"

/* Appends the text without its spaces, its line ends, and the box's frame and arrows. */
static void add_letters(char *letters, const char *text)
{
    static const char *const others[] = {" ", "\n", "│", "─", "╭", "╮", "╰", "╯", "▸", "▾"};
    letters += strlen(letters);
    while (*text) {
        size_t skipped = 0;
        for (size_t i = 0; i < COUNT(others); i++)
            skipped += strncmp(text, others[i], strlen(others[i])) == 0 ? strlen(others[i]) : 0;
        if (!skipped)
            *letters++ = *text++;
        text += skipped;
    }
    *letters = '\0';
}

TEST_EACH(every_letter_of_a_line_shows_at_any_width, COUNT(language_samples))
{
    char wanted[512] = "";
    add_letters(wanted, language_samples[_i]);
    for (int columns = 4; columns <= 40; columns += 3) {
        char shown[1024] = "";
        open_stage(columns, 5);
        play(cq_say(NULL, language_samples[_i]));
        while (prompt()->state != CQ_PROMPT_NONE) {
            press(CQ_KEY_ENTER);
            add_letters(shown, screen());
            press(CQ_KEY_ENTER);
        }
        SAME(shown, wanted);
    }
}
END_TEST

static const struct {
    const char *text, *rows[3];
} boxes[] = {
    {"Hello, \u2068Mira\u2069!", {"Hello, Mira!"}},
    {"Hi \u2068[bold]Mira[/]\u2069[red]\u200F[/]!", {"Hi Mira!"}},
    {"Das Donau\u00ADdampf\u00ADschiff", {"Das Donau-", "dampfschiff"}},
    {"Don\u00ADau\u00AD ist\u00AD", {"Donau ist"}},
    {"Die Riesen[bold]\u00AD[/]katze", {"Die Riesen-", "katze"}},
    {"แมวกำลัง\u200B[red]นอนหลับสบาย", {"แมวกำลัง", "นอนหลับสบาย"}},
    {"one\u2028two", {"one", "two"}},
};

TEST_EACH(invisible_characters_guide_the_breaks_and_do_not_show, COUNT(boxes))
{
    open_stage(16, 5);
    play(cq_say(NULL, boxes[_i].text));
    press(CQ_KEY_ENTER);
    for (int y = 0; y < 3; y++) {
        const char *wanted = boxes[_i].rows[y] ? boxes[_i].rows[y] : "";
        const char *text = row(y + 1) + strlen("│ ");
        ck_assert_msg(strncmp(text, wanted, strlen(wanted)) == 0, "%s", screen());
        text += strlen(wanted);
        SAME(text + strspn(text, " "), "│");
    }
}
END_TEST

TEST(a_page_may_end_in_a_hyphen_that_its_text_lacks)
{
    open_stage(14, 3);
    play(cq_say(NULL, "Donau\u00ADdampfer"));
    press(CQ_KEY_ENTER);
    SAME(row(1), "│ Donau-     │");
    SAME(prompt()->text, "Donau");
}
END_TEST

/* The seconds that the line lasts, on a stage whose page holds 36 letters. */
static double seconds_of(const char *text)
{
    open_stage(16, 5);
    cq_id line = play(cq_say(NULL, text, .speed = 10, .seconds = 1));
    int ticks = 0;
    for (; !cq_finished(queue, line); ticks++)
        wait_for(0.01);
    return ticks / 100.0;
}

/* A grapheme takes 0.1 s, a rest 0.6 s, and each page stays for 1 s. */
static const struct {
    const char *text;
    double seconds;
} timings[] = {
    {"Go. Now", 2.3},
    {"3.14", 1.4},
    {"\"Go.\" Now", 1.9},
    {"行こう。今だ", 2.2},
    {"行こう。", 1.4},
    {"何？！今だ", 2.1},
    {"「何？」今", 2.1},
    {"何!今", 1.9},
    {"３．１４", 1.4},
    {"चल। अब", 2.2},
    {"هل؟ لا", 2.2},
    {"Τι; Να", 2.2},
    {"so; no", 1.6},
    {"ና። ሂድ", 2.1},
    {"ទៅ។ មក", 2.1},
    {"বাংলা", 1.2},
    {"a\u200Bb\u00ADc", 1.3},
    {"Go[pause 2]", 3.2},
    {"[pause 2]", 3},
    {"Go[pause 2] ", 3.2},
    {"Go[pause 2][page]on", 4.4},
    {"Go[page][pause 2]on", 4.4},
    {"a\nb\nc[pause 2]\nd", 4.6},
    {"a\nb\ncccccccccc[pause 2] ddd", 5.7},
};

TEST_EACH(typing_rests_after_a_sentence_and_for_every_pause, COUNT(timings))
{
    ck_assert_double_eq_tol(seconds_of(timings[_i].text), timings[_i].seconds, 0.015);
}
END_TEST

/* Or else the key that a stored take gives to turn the page would only complete it. */
TEST(a_last_pause_does_not_hold_up_a_line_that_waits_for_a_key)
{
    open_stage(16, 5);
    play(cq_say(NULL, "Go[pause 2]", .speed = 10));
    wait_for(0.25);
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_PAGE);
}
END_TEST

TEST(an_answer_counts_and_erases_a_wide_grapheme_as_one)
{
    open_stage(30, 6);
    play(cq_ask("?", "name", .limit = 2));
    for (const int *key = (const int[]){0x9AC, 0x9BE, 0x982, 0x9B2, 0x9BE, 'x', 0}; *key; key++)
        press(*key);
    SAME(prompt()->answer, "বাংলা");
    press(CQ_KEY_BACKSPACE);
    press(CQ_KEY_BACKSPACE);
    SAME(prompt()->answer, "");
}
END_TEST

TEST(a_long_menu_says_how_many_options_are_out_of_view)
{
    open_stage(20, 8);
    cq_task *options = cq_par();
    for (int i = 0; i < 30; i++)
        options = cq_append(options, cq_option("Door", cq_seq()));
    play(cq_choose("Which?", options));
    SAME(row(0), "╭──────────────────╮");
    SAME(row(7), "╰─────────── ▾ 25 ─╯");
    for (int i = 0; i < 9; i++)
        press(CQ_KEY_DOWN);
    SAME(row(0), "╭──────────── ▴ 4 ─╮");
    SAME(row(7), "╰─────────── ▾ 20 ─╯");
    SAME(view(10, 2), "  Door   ▴\n▸ Door   ▾\n");
    for (int i = 0; i < 20; i++)
        press(CQ_KEY_DOWN);
    SAME(row(7), "╰──────────────────╯");
}
END_TEST
