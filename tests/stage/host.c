/* What a host sees: views, files, problems, refusals and the inspector's rows. */
#include "rig.h"

static const char sentence[] = "The quick brown fox jumps over the lazy dog and keeps on running.";

TEST(a_larger_view_has_the_stage_at_its_top_left)
{
    open_stage(3, 1);
    cq_object_new(stage, .text = "abcde\nfghij");
    SAME(view(5, 2), "abc\n\n");
    SAME(view(3, 2), "abc\n\n");
}
END_TEST

TEST(a_smaller_view_rewraps_the_page_so_that_all_of_it_shows)
{
    open_stage(80, 24);
    play(cq_say("Fox", sentence));
    press(CQ_KEY_ENTER);
    SAME(view(26, 6), "╭─ Fox ──────────────────╮\n"
                      "│ The quick brown fox    │\n"
                      "│ jumps over the lazy    │\n"
                      "│ dog and keeps on       │\n"
                      "│ running.               │\n"
                      "╰──────────────────────▸─╯\n");
    SAME(view(26, 3), "The quick brown fox jumps\nover the lazy dog and\nkeeps on running.\n");
    SAME(prompt()->text, sentence);
}
END_TEST

TEST(a_smaller_view_keeps_objects_clear_of_the_box)
{
    open_stage(80, 24);
    cq_object_new(stage, .text = "cat", .x = 2, .y = 15);
    cq_object_new(stage, .text = "door\n|  |\n|__|", .x = 60, .y = 12);
    play(cq_say("Fox", sentence));
    HAS(view(80, 13), "cat");
    HAS(view(80, 13), "door");
}
END_TEST

TEST(a_smaller_view_follows_what_moves_unless_the_scene_has_a_focus)
{
    open_stage(80, 24);
    cq_object_new(stage, .text = "corner");
    play(cq_move(cq_object_new(stage, .text = "runner"), 70, 22, 1));
    wait_for(1);
    HAS(view(30, 10), "runner");
    cq_stage_set_focus(stage, 3, 0);
    HAS(view(30, 10), "corner");
}
END_TEST

TEST(every_view_down_to_one_cell_can_be_drawn)
{
    open_stage(40, 14);
    cq_stage_add_file(stage, "face", "日日\n日日", 13);
    cq_object cat = cq_object_new(stage, .text = "日本", .x = 37, .y = 3);
    play(cq_par(cq_say("标题", sentence, .portrait = "face"), cq_say("A", "日本語", .over = cat),
                cq_ask("日?", "a", .fallback = "日本"),
                cq_choose("日", cq_option(sentence, NULL))));
    wait_for(9);
    uint64_t before = fingerprint();
    for (int columns = 1; columns <= 42; columns++)
        for (int rows = 1; rows <= 15; rows++)
            view(columns, rows);
    ck_assert(fingerprint() == before);
}
END_TEST

TEST(art_is_found_beside_the_scene_or_in_the_hosts_folder_or_in_memory)
{
    static const char moon[] = SOURCE_DIR "/demos/art/intro/moon.png";
    open_stage(10, 4);
    cq_object_new_at((cq_source){SOURCE_DIR "/demos/intro.c", 1}, stage,
                     CQ_OPTIONS(cq_object_options, .file = "art/intro/moon.png"));
    uint64_t expected = fingerprint();
    ck_assert_int_gt(glyphs_shown(), 5);
    SAME(cq_stage_file(stage, 0), moon);

    open_stage(10, 4);
    cq_stage_set_folder(stage, SOURCE_DIR "/demos/art/intro");
    cq_object_new(stage, .file = "moon.png");
    cq_object_new(stage, .file = moon, .hidden = true);
    ck_assert(fingerprint() == expected && !cq_stage_file(stage, 1));

    open_stage(10, 1);
    cq_stage_set_folder(stage, SOURCE_DIR "/demos/art/intro");
    cq_stage_add_file(stage, "moon.png", "caw\r\n", 5);
    play(cq_animate_files(cq_object_new(stage), 1, "moon.png"));
    ck_assert(shows("caw") && !cq_stage_file(stage, 0));
}
END_TEST

TEST(a_font_sets_text_as_a_banner)
{
    open_stage(30, 6);
    cq_object_new(stage, .text = "Hi", .font = "pixel");
    ck_assert(shows("█") && !shows("Hi") && !cq_stage_file(stage, 0));
}
END_TEST

TEST_EACH(missing_art_is_a_fatal_problem_at_its_line_and_is_still_listed, 2)
{
    open_stage(10, 4);
    cq_stage_set_folder(stage, "/no/such");
    int line = __LINE__ + 1;
    cq_object thing = _i ? cq_object_new(stage, .text = "a", .font = "odd.flf") : CQ_NOBODY;
    thing = _i ? thing : cq_object_new(stage, .file = "odd.flf");
    const cq_problem *problem = cq_stage_problem(stage, 0);
    HAS(problem->message, "odd.flf");
    ck_assert(problem->fatal && problem->line == line + !_i && cq_object_exists(thing));
    SAME(cq_stage_file(stage, 0), "/no/such/odd.flf");
}
END_TEST

TEST(a_bad_argument_refuses_the_tree_and_names_its_line_and_cause)
{
    open_stage(10, 4);
    cq_object it = cq_object_new(stage, .text = "x");
    const struct {
        cq_task *task;
        int line;
        const char *cause;
    } cases[] = {
        {cq_move(it, 1, 1, -1), __LINE__, "move: the time is negative"},
        {cq_move(it, NAN, 1, 1), __LINE__, "move: the position is NaN"},
        {cq_move(CQ_NOBODY, 1, 1, 1), __LINE__, "move: the object is none"},
        {cq_move(it, 1, 1, 1, .via = CQ_POINTS(1)), __LINE__, "a y for each x"},
        {cq_walk(it, 1, 1, 0), __LINE__, "walk: the speed is not above 0"},
        {cq_animate(it, NAN, "a"), __LINE__, "animate: the time is NaN"},
        {cq_tint(it, CQ_RED, 1, .ease = 99), __LINE__, "no such easing"},
        {cq_reveal(it, 99, 1), __LINE__, "no such effect"},
        {cq_spawn(.text = "a", .file = "b"), __LINE__, "both .text and .file"},
        {cq_change(it, .font = "pixel"), __LINE__, ".font needs .text"},
        {cq_with(CQ_NOBODY, cq_delay(1)), __LINE__, "with: the object is none"},
        {cq_stagger(-1, cq_delay(1)), __LINE__, "stagger: the time is negative"},
        {cq_say("a", NULL), __LINE__, "say: the text is NULL"},
        {cq_say("a", "b", .speed = -1), __LINE__, ".speed is negative"},
        {cq_ask("a", ""), __LINE__, "ask: the variable has no name"},
        {cq_ask("a", "b", .limit = 257), __LINE__, ".limit is from 1 to 256"},
        {cq_choose("a", cq_option(NULL, cq_delay(1))), __LINE__, "option: the text is NULL"},
        {cq_when(NULL, "a", cq_delay(1)), __LINE__, "when: the variable has no name"},
        {cq_pan(1e30, 0, 1), __LINE__, "pan: the position is more than"},
        {cq_shake(-1, 1), __LINE__, "shake: the reach is negative"},
        {cq_fade_out(INFINITY), __LINE__, "cover: the time is too long"},
        {cq_emit(CQ_RAIN, .burst = 100001), __LINE__, "more than 100,000 particles"},
        {cq_emit(CQ_RAIN, .rate = NAN), __LINE__, "negative or NaN"},
        {cq_glow(.radius = -1), __LINE__, ".radius is negative"},
        {cq_spawn(.fg = 0xFF8800), __LINE__, "spawn: .fg is no colour: write CQ_HEX("},
        {cq_spawn(.bg = 3), __LINE__, "spawn: .bg is no colour"},
        {cq_spawn(.gradient = CQ_BLACK + 256), __LINE__, "spawn: .gradient is no colour"},
        {cq_change(it, .fg = 0xFFFF8800), __LINE__, "change: .fg is no colour"},
        {cq_change(it, .bg = 1), __LINE__, "change: .bg is no colour"},
        {cq_tint(it, 0xFF8800, 1), __LINE__, "tint: the second argument is no colour"},
        {cq_say("a", "b", .color = 3), __LINE__, "say: .color is no colour"},
        {cq_fade_out(1, .color = 3), __LINE__, "cover: .color is no colour"},
        {cq_emit(CQ_RAIN, .color = 3), __LINE__, "emit: .color is no colour"},
        {cq_emit(CQ_RAIN, .color_to = 3), __LINE__, "emit: .color_to is no colour"},
        {cq_glow(.color = 3), __LINE__, "glow: .color is no colour"},
        {cq_paint(NULL, NULL), __LINE__, "paint: the painter is NULL"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char place[64];
        snprintf(place, sizeof place, "host.c:%d:", cases[i].line);
        ck_assert_uint_eq(cq_add(queue, cq_seq(cases[i].task)).bits, 0);
        HAS(cq_error(queue), place);
        HAS(cq_error(queue), cases[i].cause);
    }
}
END_TEST

TEST(a_bare_number_is_no_colour_for_an_object_or_a_speaker)
{
    open_stage(10, 4);
    cq_object_new(stage, .text = "x", .fg = CQ_HEX(0), .bg = CQ_INDEXED(255));
    ck_assert_ptr_null(cq_stage_problem(stage, 0));
    cq_object_new(stage, .text = "x", .fg = 0xFF8800);
    HAS(first_problem(), "object: .fg is no colour: write CQ_HEX(");
    cq_speaker(stage, "Cat", .color = 3);
    HAS(cq_stage_problem(stage, 1)->message, "speaker: .color is no colour");
}
END_TEST

TEST(bad_sizes_and_objects_are_refused)
{
    ck_assert(!cq_stage_new(0, 5) && !cq_stage_new(5, CQ_STAGE_LIMIT + 1));
    open_stage(10, 4);
    ck_assert(!cq_object_exists(cq_object_new(stage, .x = NAN)));
    SAME(first_problem(), "object: the position is NaN");
    ck_assert(!cq_stage_resize(stage, -1, 4) && cq_stage_columns(stage) == 10);
    ck_assert(cq_stage_resize(stage, CQ_STAGE_LIMIT, 1) && cq_stage_rows(stage) == 1);
}
END_TEST

TEST(a_stage_task_on_another_queue_is_cancelled_with_an_error)
{
    cq_queue *plain = cq_queue_new();
    cq_add(plain, cq_seq(cq_say("a", "b"), cq_choose("c", cq_option("d", NULL)), cq_pan(1, 1, 1)));
    cq_update(plain, 0);
    ck_assert(!cq_stage_of(plain) && cq_count(plain) == 0);
    HAS(cq_error(plain), "pan: this is not the queue of its stage");
    cq_queue_free(plain);
}
END_TEST

static cq_task *rest(cq_object self, void *data)
{
    (void)data;
    return cq_move(self, 1, 1, 9);
}

TEST(each_task_is_one_row_with_the_scenes_own_tasks_under_it)
{
    open_stage(30, 9);
    cq_object it = cq_object_new(stage, .text = "x", .name = "cat");
    cq_id all = play(cq_par(
        cq_move(it, 52, 9, 2, .frames = CQ_FRAMES("a")), cq_say("A", "b"), cq_animate(it, 1, "a"),
        cq_ask("a", "b"), cq_spawn(.life = rest), cq_choose("a", cq_option("b", cq_delay(1))),
        cq_pan(1, 1, 1), cq_stagger(1, cq_hide(it)), cq_during(cq_fade_in(1), cq_emit(CQ_RAIN))));
    SAME(outline(all), "par(move say animate ask spawn(move) choose(option(delay)) pan "
                       "stagger(hide) during(emit uncover))");
    wait_for(0.5);
    cq_description move;
    cq_describe(queue, cq_first_child(queue, all), &move);
    SAME(move.text, "cat to 52, 9 in 2 s");
    SAME(move.waits_for, "1.5 s more");
    ck_assert_double_eq(move.progress, 0.25);
}
END_TEST

TEST(a_move_has_progress_and_a_question_has_none)
{
    open_stage(30, 9);
    cq_id both = play(cq_par(cq_move(cq_object_new(stage), 1, 1, 4), cq_ask("a", "b")));
    cq_description move, ask;
    wait_for(1);
    cq_describe(queue, cq_first_child(queue, both), &move);
    cq_describe(queue, cq_next_sibling(queue, cq_first_child(queue, both)), &ask);
    ck_assert(move.progress == 0.25 && ask.progress < 0);
}
END_TEST

TEST(a_line_is_described_without_its_tags)
{
    open_stage(30, 9);
    cq_description say;
    cq_describe(queue, play(cq_say("Cat", "[red]Hi[/] a[i][pause]\n{x}[page]Bye")), &say);
    SAME(say.text, "Cat: Hi a[i] {x} Bye");
}
END_TEST

/* The first outputs of SplitMix64 from a state of 0, which takes rely on for ever. */
TEST(random_numbers_follow_the_seed)
{
    open_stage(1, 1);
    ck_assert_double_eq(cq_random(stage), (double)(0xE220A8397B1DCDAFU >> 11) * 0x1p-53);
    ck_assert_double_eq(cq_random(stage), (double)(0x6E789E6AA1B965F4U >> 11) * 0x1p-53);
    cq_stage_set_seed(stage, 1);
    ck_assert_double_ne(cq_random(stage), (double)(0xE220A8397B1DCDAFU >> 11) * 0x1p-53);
}
END_TEST
