/* Typing, pages, boxes and bubbles. */
#include "rig.h"

static const char five_lines[] = "one\ntwo\nthree\nfour\nfive";

TEST(a_line_is_typed_into_a_box_under_its_speakers_name)
{
    open_stage(16, 6);
    play(cq_say("Cat", "Was that the door?", .speed = 10));
    wait_for(0.6);
    SAME(screen(), "\n"
                   "╭─ Cat ────────╮\n"
                   "│ Was th       │\n"
                   "│              │\n"
                   "│              │\n"
                   "╰──────────────╯\n");
    wait_for(1.2);
    SAME(screen(), "\n"
                   "╭─ Cat ────────╮\n"
                   "│ Was that the │\n"
                   "│ door?        │\n"
                   "│              │\n"
                   "╰────────────▸─╯\n");
}
END_TEST

TEST(a_half_typed_word_starts_on_the_line_where_it_will_end)
{
    open_stage(14, 5);
    play(cq_say(NULL, "hello wonderful", .speed = 1));
    wait_for(7);
    SAME(row(1), "│ hello      │");
    SAME(row(2), "│ w          │");
    wait_for(8);
    SAME(row(2), "│ wonderful  │");
}
END_TEST

TEST_EACH(one_press_completes_the_page_and_the_next_ends_the_task_at_that_instant, 2)
{
    int key = _i ? CQ_KEY_SPACE : CQ_KEY_ENTER;
    open_stage(30, 5);
    play(cq_seq(cq_say(NULL, "Hi[pause 1] there"), note("end@")));
    wait_for(0.5);
    press('x');
    ck_assert(shows("Hi ") && !shows("there"));
    press(key);
    HAS(screen(), "Hi there");
    wait_for(5);
    SAME(notes, "");
    cq_press(queue, key);
    wait_for(1);
    SAME(notes, "end@5.5 ");
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(a_page_is_complete_as_soon_as_its_last_glyph_shows)
{
    open_stage(30, 5);
    play(cq_say(NULL, "Well. Done [pause 2]"));
    while (!shows("Well. Done")) {
        ck_assert_int_eq(prompt()->state, CQ_PROMPT_TYPING);
        wait_for(1.0 / 240);
    }
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_PAGE);
}
END_TEST

TEST(nothing_is_due_and_nothing_changes_at_a_prompt)
{
    open_stage(30, 8);
    play(cq_during(
        cq_seq(cq_say(NULL, "Hi"), cq_choose("?", cq_option("a", NULL)), cq_ask("?", "x")),
        cq_glow()));
    wait_for(1);
    for (int i = 0; i < 3; i++) {
        uint64_t revision = cq_stage_revision(stage);
        ck_assert_int_eq(prompt()->state, CQ_PROMPT_PAGE + i);
        ck_assert(isinf(cq_next_due(queue)));
        wait_for(10);
        ck_assert(cq_stage_revision(stage) == revision);
        press(CQ_KEY_ENTER);
    }
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_NONE);
}
END_TEST

TEST(long_text_is_cut_into_pages_of_three_lines)
{
    open_stage(20, 9);
    cq_id say = play(cq_say("A", five_lines));
    uint64_t serial = prompt()->serial;
    SAME(prompt()->text, "one\ntwo\nthree");
    ck_assert(!prompt()->last_page && prompt()->task.bits == say.bits);
    type_text("  ");
    SAME(prompt()->text, "four\nfive");
    ck_assert(prompt()->last_page && prompt()->serial != serial && !shows("three"));
    type_text("  ");
    ck_assert(cq_finished(queue, say));
}
END_TEST

TEST(a_page_tag_turns_the_page_early)
{
    open_stage(20, 9);
    play(cq_say(NULL, "one[page] two[page]"));
    SAME(prompt()->text, "one");
    type_text("  ");
    SAME(prompt()->text, "two");
    ck_assert(prompt()->last_page);
}
END_TEST

static void append_without_spaces(char *to, const char *text)
{
    for (to += strlen(to); *text; text++)
        if (*text != ' ')
            *to++ = *text;
}

TEST_EACH(pages_lose_no_text_on_a_stage_of_any_size, 24)
{
    static const char text[] =
        "Pack my box  with 五打 five-dozen liquor jugs: supercalifragilistic!";
    char seen[sizeof text] = "", expected[sizeof text] = "";
    append_without_spaces(expected, text);
    open_stage(1 + _i, 1 + _i % 6);
    for (play(cq_say("Somebody", text)); prompt()->state; type_text("  ")) {
        screen();
        append_without_spaces(seen, prompt()->text);
    }
    SAME(seen, expected);
}
END_TEST

TEST(wide_text_marks_and_emoji_keep_the_box_straight)
{
    open_stage(21, 5);
    play(cq_say(
        "标题 (Title)",
        "e\u0301e\u0301 👨‍👩‍👧 🇯🇵 日本語のとても長い文章です"));
    wait_for(9);
    static const char *const edge[] = {"╮", "│", "│", "│", "╯"};
    for (int y = 0; y < 5; y++) {
        cq_cell cell = cell_at(20, y);
        SAME(cell.text, edge[y]);
    }
    SAME(row(0), "╭─ 标题 (Title) ────╮");
}
END_TEST

TEST(controls_become_placeholders_everywhere)
{
    static const char nasty[] = "a\033[2J\a\xC2\x9B";
    char dump[1024];
    open_stage(40, 8);
    cq_put(stage, "x", nasty);
    cq_object_new(stage, .file = nasty);
    cq_object thing = cq_object_new(stage, .text = nasty, .name = nasty);
    play(cq_par(cq_say(nasty, "\033 {x}"), cq_move(thing, 0, 0, 9),
                cq_choose(nasty, cq_option(nasty, NULL))));
    wait_for(1);
    cq_dump(queue, dump, sizeof dump);
    const char *texts[] = {screen(),
                           first_problem(),
                           dump,
                           prompt()->options[0],
                           cq_stage_backlog(stage, 0)->speaker,
                           cq_stage_backlog(stage, 0)->text};
    for (size_t i = 0; i < COUNT(texts); i++) {
        HAS(texts[i], "a␛[2J␇");
        ck_assert(!strpbrk(texts[i], "\033\a") && !strstr(texts[i], "\xC2\x9B"));
    }
}
END_TEST

TEST(a_timed_line_takes_no_keys_and_goes_on_by_itself)
{
    open_stage(20, 9);
    play(cq_seq(cq_say(NULL, "ab[page]cd", .speed = 1, .seconds = 10), note("end@")));
    type_text("    ");
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_NONE);
    wait_for(99);
    SAME(notes, "end@24 ");
}
END_TEST

TEST(text_speed_scales_typing_and_pauses)
{
    open_stage(20, 9);
    cq_stage_set_text_speed(stage, 2);
    play(cq_say(NULL, "ab[pause 2][speed 0.5]cd", .speed = 1));
    wait_for(99);
    ck_assert_double_eq(prompt()->since, (2 + 2 + 4) / 2.0);
    cq_stage_set_text_speed(stage, INFINITY);
    cq_clear(queue);
    play(cq_say(NULL, "At once"));
    HAS(screen(), "At once");
}
END_TEST

TEST(a_speaker_has_a_colour_a_portrait_and_a_place_that_a_line_may_override)
{
    open_stage(30, 12);
    cq_stage_add_file(stage, "face.txt", "oo\n--", 5);
    cq_speaker(stage, "Cat", .color = CQ_RED, .portrait = "face.txt", .place = CQ_BOX_TOP);
    play(
        cq_seq(cq_say("Cat", "Hi"), cq_say("Cat", "Ho", .color = CQ_BLUE, .place = CQ_BOX_MIDDLE)));
    wait_for(1);
    SAME(row(1), "│ oo  Hi                     │");
    SAME(row(2), "│ --                         │");
    ck_assert_uint_eq(cell_at(3, 0).fg, CQ_RED);
    type_text("  ");
    SAME(row(4), "│ oo  Ho                     │");
    ck_assert_uint_eq(cell_at(3, 3).fg, CQ_BLUE);
}
END_TEST

TEST(a_bubble_follows_its_object_stays_in_view_and_ends_with_it)
{
    open_stage(20, 5);
    cq_object cat = cq_object_new(stage, .text = "c", .x = 5, .y = 4);
    cq_id say = play(cq_say(NULL, "Meow", .over = cat, .seconds = 9));
    wait_for(1);
    SAME(screen(), "\n ╭──────╮\n │ Meow │\n ╰───┬──╯\n     c\n");
    cq_object_place(cat, 18, 0);
    SAME(screen(), "                  c\n"
                   "            ╭─────┴╮\n"
                   "            │ Meow │\n"
                   "            ╰──────╯\n\n");
    cq_object_destroy(cat);
    ck_assert(cq_finished(queue, say) && !shows("Meow"));
}
END_TEST

TEST(a_skipped_line_closes_and_is_whole_in_the_backlog)
{
    open_stage(20, 9);
    cq_skip(queue, play(cq_say("Cat", five_lines, .color = CQ_RED)));
    ck_assert_int_eq(glyphs_shown(), 0);
    SAME(cq_stage_backlog(stage, 1)->text, "four\nfive");
    SAME(cq_stage_backlog(stage, 1)->speaker, "Cat");
    ck_assert(cq_stage_backlog(stage, 1)->color == CQ_RED && !cq_stage_backlog(stage, 2));
}
END_TEST

TEST(the_backlog_keeps_the_last_two_hundred_lines)
{
    open_stage(20, 9);
    cq_skip(queue, play(cq_seq(cq_say(NULL, "lost"), cq_say(NULL, "kept"),
                               cq_repeat(199, cq_say(NULL, "x")))));
    SAME(cq_stage_backlog(stage, 0)->text, "kept");
    ck_assert(cq_stage_backlog(stage, 199) && !cq_stage_backlog(stage, 200));
}
END_TEST

TEST(pausing_a_line_stops_its_typing)
{
    open_stage(20, 5);
    cq_id say = play(cq_say(NULL, "abcdef", .speed = 1));
    wait_for(2);
    cq_pause(queue, say);
    wait_for(9);
    HAS(screen(), "ab ");
    cq_resume(queue, say);
    wait_for(1);
    HAS(screen(), "abc ");
}
END_TEST

static const char *waits_for(cq_id id)
{
    static cq_description description;
    ck_assert(cq_describe(queue, id, &description));
    return description.waits_for;
}

TEST(a_timed_line_says_how_long_its_page_has_left)
{
    open_stage(40, 10);
    cq_id line = play(cq_say(NULL, "Hi[page]Ho", .speed = 2, .seconds = 3));
    wait_for(0.5);
    SAME(waits_for(line), "its page to turn in 3.5 s");
    wait_for(7.1);
    SAME(waits_for(line), "its box to close in 0.4 s");
    cq_pause(queue, line);
    wait_for(5);
    SAME(waits_for(line), "its box to close in 0.4 s");
}
END_TEST
