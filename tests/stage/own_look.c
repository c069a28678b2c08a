/* A host that draws dialogue and objects itself. */
#include "rig.h"

static cq_dialogue dialogue(size_t index)
{
    cq_dialogue open = {.size = sizeof open};
    ck_assert(cq_stage_dialogue(stage, index, &open));
    return open;
}

static cq_object_info inspect(cq_object object)
{
    cq_object_info info = {.size = sizeof info};
    ck_assert(cq_object_inspect(object, &info));
    return info;
}

TEST(a_host_reads_every_open_line_timed_ones_and_bubbles_too)
{
    open_stage(40, 12);
    cq_stage_set_own_dialogue(stage, true);
    cq_object cat = cq_object_new(stage);
    cq_speaker(stage, "Ann", .color = CQ_RED, .portrait = "ann.bmp");
    play(cq_par(cq_say("Ann", "Zoë is here", .speed = 10),
                cq_say("Cat", "Mew", .over = cat, .seconds = 1)));
    wait_for(0.35);
    cq_dialogue ann = dialogue(0), bubble = dialogue(1);
    SAME(ann.text, "Zoë is here");
    SAME(ann.speaker, "Ann");
    SAME(ann.portrait, "ann.bmp");
    ck_assert_uint_eq(ann.typed, strlen("Zoë"));
    ck_assert(ann.takes_keys && ann.state == CQ_PROMPT_TYPING && ann.color == CQ_RED);
    ck_assert(!bubble.takes_keys && bubble.typed == 3 && bubble.over.slot == cat.slot);
    ck_assert(cq_object_exists(bubble.over) && !cq_object_exists(ann.over));
    ck_assert(!cq_stage_dialogue(stage, 2, &ann) && !glyphs_shown());
    SAME(first_problem(), "");
}
END_TEST

TEST_EACH(only_page_tags_cut_a_line_that_the_host_draws, 2)
{
    static const char first[] = "one two three four five six seven eight nine ten";
    open_stage(12, 8);
    cq_stage_set_own_dialogue(stage, _i);
    cq_stage_set_text_speed(stage, INFINITY);
    play(cq_say(NULL, "one two three four five six seven eight nine ten[page]End"));
    SAME(dialogue(0).text, "one two three four five six seven eight nine ten\nEnd");
    ck_assert_uint_eq(dialogue(0).page_end, strlen(_i ? first : "one two three four five six"));
    press(CQ_KEY_ENTER);
    cq_dialogue second = dialogue(0);
    SAME(second.text + second.page_start, _i ? "End" : "seven eight nine ten\nEnd");
    ck_assert(second.last_page == _i && second.typed == second.page_end);
}
END_TEST

static const char *spans(int option, const char *text)
{
    static char list[256];
    char *end = list;
    cq_text_span span = {.size = sizeof span};
    for (size_t at = 0; cq_stage_span(stage, 0, option, at, &span); at = span.end)
        end += sprintf(end, "<%.*s %x %u>", (int)(span.end - at), text + at, span.fg, span.style);
    *end = '\0';
    return list;
}

TEST(spans_give_the_colours_and_styles_of_a_prompt_and_its_options)
{
    open_stage(40, 12);
    play(cq_choose("Né [red]猫[bold]![/][/] ok", cq_option("a [italic]b", NULL)));
    cq_dialogue menu = dialogue(0);
    SAME(spans(0, menu.text), "<Né  0 0><猫 1000001 0><! 1000001 1>< ok 0 0>");
    SAME(spans(1, menu.options[0]), "<a  0 0><b 0 4>");
    SAME(spans(2, ""), "");
    SAME(spans(-1, ""), "");
}
END_TEST

TEST(a_question_gives_its_hint_until_something_is_typed)
{
    open_stage(40, 12);
    play(cq_ask("Name?", "name", .fallback = "Ann"));
    SAME(dialogue(0).hint, "Ann");
    type_text("Bo");
    SAME(dialogue(0).answer, "Bo");
    SAME(dialogue(0).hint, "");
}
END_TEST

TEST(a_shorter_struct_is_filled_only_as_far_as_its_size)
{
    open_stage(40, 12);
    play(cq_say("Ann", "Hi"));
    cq_dialogue old = {.size = offsetof(cq_dialogue, text), .text = "mine"};
    ck_assert(cq_stage_dialogue(stage, 0, &old) && old.size == offsetof(cq_dialogue, text));
    SAME(old.speaker, "Ann");
    SAME(old.text, "mine");
}
END_TEST

static cq_task *menu_of_twelve(void)
{
    static const char *const names[] = {"1", "2", "3", "4",  "5",  "6",
                                        "7", "8", "9", "10", "11", "12"};
    cq_task *options = cq_par();
    for (size_t i = 0; i < COUNT(names); i++)
        options = cq_append(options, cq_option(names[i], note(names[i])));
    return cq_choose("Which?", options);
}

TEST(a_host_chooses_any_option_by_number_in_the_next_update)
{
    open_stage(40, 20);
    ck_assert(!cq_stage_choose(stage, 1));
    play(cq_seq(menu_of_twelve(), menu_of_twelve(), menu_of_twelve()));
    ck_assert(!cq_stage_choose(stage, 0) && !cq_stage_choose(stage, 13));
    ck_assert(cq_stage_choose(stage, 2));
    SAME(dialogue(0).options[11], "12");
    wait_for(0);
    cq_press(queue, CQ_KEY_DOWN);
    ck_assert(cq_stage_choose(stage, 11));
    press(CQ_KEY_ENTER);
    SAME(notes, "2 11 1 ");
}
END_TEST

TEST_EACH(a_hosts_choice_reaches_only_the_newest_menu, 2)
{
    open_stage(40, 20);
    play(cq_par(cq_choose("Old", cq_option("a", note("old"))), cq_ask("Name?", "name"),
                cq_seq(cq_key(CQ_ANY_KEY), note("key")), menu_of_twelve()));
    ck_assert(cq_stage_choose(stage, _i ? 12 : 1));
    ck_assert(cq_stage_choose(stage, 5));
    wait_for(1);
    SAME(notes, _i ? "12 " : "1 ");
    ck_assert(dialogue(0).state == CQ_PROMPT_MENU && dialogue(1).state == CQ_PROMPT_QUESTION);
    SAME(dialogue(1).answer, "");
}
END_TEST

TEST_EACH(a_hosts_choice_keeps_to_its_option_when_one_is_withdrawn, 2)
{
    open_stage(40, 20);
    play(cq_choose(NULL, cq_named("a", cq_option("a", note("a"))), cq_option("b", note("b")),
                   cq_option("c", note("c"))));
    ck_assert(cq_stage_choose(stage, _i ? 1 : 2));
    cq_cancel(queue, cq_find(queue, "a"));
    wait_for(1);
    SAME(notes, _i ? "" : "b ");
}
END_TEST

TEST(a_host_moves_the_highlight_at_once)
{
    open_stage(40, 20);
    ck_assert(!cq_stage_highlight(stage, 1));
    play(menu_of_twelve());
    uint64_t revision = cq_stage_revision(stage);
    ck_assert(cq_stage_highlight(stage, 11));
    ck_assert(!cq_stage_highlight(stage, 0) && !cq_stage_highlight(stage, 13));
    ck_assert(prompt()->highlighted == 10 && cq_stage_revision(stage) != revision);
    press(CQ_KEY_ENTER);
    SAME(notes, "11 ");
}
END_TEST

TEST(the_keys_after_9_pick_no_option)
{
    open_stage(40, 20);
    play(cq_par(menu_of_twelve(), cq_forever(cq_key(CQ_ANY_KEY))));
    type_text(":;<9");
    SAME(notes, "9 ");
}
END_TEST

TEST(structs_with_no_size_are_filled)
{
    open_stage(40, 20);
    cq_object cat = cq_object_new(stage, .text = "cat");
    play(cq_par(cq_say("Ann", "[bold]Hi"), cq_pan(3, 0, 0)));
    cq_dialogue line = {0};
    cq_text_span span = {0};
    cq_object_info info = {0};
    cq_camera_info camera = {0};
    ck_assert(cq_stage_dialogue(stage, 0, &line) && cq_stage_span(stage, 0, 0, 0, &span));
    ck_assert(cq_object_inspect(cat, &info));
    cq_stage_camera(stage, &camera);
    SAME(line.text, "Hi");
    ck_assert(span.style == CQ_BOLD && info.opacity == 1 && camera.x == 3);
}
END_TEST

TEST(a_paused_menu_takes_no_choice)
{
    open_stage(40, 20);
    cq_id menu = play(menu_of_twelve());
    cq_pause(queue, menu);
    ck_assert(!cq_stage_choose(stage, 12));
    cq_resume(queue, menu);
    press(CQ_KEY_ENTER);
    SAME(notes, "1 ");
}
END_TEST

TEST(objects_are_listed_from_back_to_front_without_effects)
{
    open_stage(40, 12);
    cq_object_new(stage, .name = "front", .z = 2);
    cq_object_destroy(cq_object_new(stage, .name = "gone"));
    cq_object_new(stage, .name = "back", .hidden = true);
    play(cq_emit(CQ_RAIN, .z = 1));
    SAME(inspect(cq_stage_object(stage, 0)).name, "back");
    SAME(inspect(cq_stage_object(stage, 1)).name, "front");
    cq_object_info info = {.size = sizeof info};
    ck_assert(!cq_object_inspect(cq_stage_object(stage, 2), &info));
    ck_assert_double_eq(inspect(cq_stage_object(stage, 0)).opacity, 0);
}
END_TEST

TEST(an_object_gives_its_exact_place_art_tint_and_opacity)
{
    open_stage(40, 12);
    cq_object cart = cq_object_new(stage, .text = "cart", .x = 10, .parallax = 0.5);
    cq_object cat = cq_object_new(stage, .text = "sit", .parent = cart, .y = 1, .fg = CQ_HEX(0));
    play(cq_par(cq_move(cat, 1, 1, 4, .frames = CQ_FRAMES("run\n/ \\")), cq_pan(8, 0, 4),
                cq_tint(cat, CQ_HEX(0x800000), 4), cq_conceal(cart, CQ_FADE, 4),
                cq_fade_out(2, .color = CQ_BLUE)));
    wait_for(1);
    cq_object_info info = inspect(cat);
    ck_assert(info.x == 10 + 0.25 - 2 * 0.5 && info.y == 1 && info.opacity == 0.75);
    ck_assert(info.fg == CQ_HEX(0x200000) && info.columns == 3 && info.art_rows == 2);
    SAME(info.text, "run\n/ \\");
    SAME(info.art[3].text, "/");
    cq_camera_info camera = {.size = sizeof camera};
    cq_stage_camera(stage, &camera);
    ck_assert(camera.x == 2 && camera.covered == 0.5 && camera.cover_color == CQ_BLUE);
    wait_for(1);
    ck_assert_double_eq(inspect(cat).x, 10 + 0.5 - 4 * 0.5);
    wait_for(2);
    SAME(inspect(cat).text, "sit");
}
END_TEST

TEST(an_object_gives_its_files_name_even_if_the_stage_cannot_read_it)
{
    open_stage(40, 12);
    cq_object_info info = inspect(cq_object_new(stage, .file = "sprites/hero.bmp"));
    SAME(info.file, "sprites/hero.bmp");
    ck_assert(!*info.text && !info.art_rows);
}
END_TEST
