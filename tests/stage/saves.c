/* Saves after an edit, and saves that are refused. */
#include "rig.h"

#include <inttypes.h>

static char saved[1 << 14];

static void save(cq_id task)
{
    size_t length = cq_stage_save(stage, &task, 1, saved, sizeof saved);
    ck_assert(length == strlen(saved) && length == cq_stage_save(stage, &task, 1, NULL, 0));
}

static void restore(void)
{
    open_stage(5, 5);
    ck_assert_pstr_eq(cq_stage_restore(stage, saved, NULL), NULL);
}

static cq_task *given(cq_queue *from, void *task)
{
    (void)from;
    return task;
}

static cq_id resume(cq_task *task)
{
    return play(cq_stage_resume(stage, 0, given, task));
}

static cq_dialogue dialogue(void)
{
    cq_dialogue open = {.size = sizeof open};
    ck_assert(cq_stage_dialogue(stage, 0, &open));
    return open;
}

TEST(what_never_resumes_is_at_its_end)
{
    open_stage(12, 1);
    cq_object cat = cq_object_new(stage, .text = "cat", .hidden = true);
    cq_object dog = cq_object_new(stage, .text = "dog", .x = 2);
    cq_id all =
        play(cq_par(cq_reveal(cat, CQ_WIPE, 2), cq_conceal(dog, CQ_FADE, 2), cq_fade_in(2),
                    cq_tint(cat, CQ_RED, 2), cq_pan(2, 0, 2),
                    cq_move(cat, 9, 0, 2, .via = CQ_POINTS(1, 5), .frames = CQ_FRAMES("run"))));
    wait_for(1);
    save(all);
    restore();
    SAME(screen(), "       cat\n");
    ck_assert_uint_eq(cell_at(7, 0).fg, CQ_RED);
}
END_TEST

TEST(an_edited_move_starts_afresh_from_where_the_old_one_began)
{
    open_stage(12, 1);
    cq_id move =
        play(cq_move(cq_object_new(stage, .name = "cat", .x = 1), 8, 0, 2, .relative = true));
    wait_for(1);
    save(move);
    restore();
    cq_object cat = cq_object_find(stage, "cat");
    resume(cq_move(cat, 4, 0, 2, .relative = true));
    wait_for(1);
    ck_assert_double_eq(cq_object_x(cat), 3);
}
END_TEST

TEST_EACH(a_delay_keeps_its_own_time_unless_it_was_edited, 2)
{
    open_stage(12, 1);
    cq_id delay = play(cq_delay(8));
    cq_speed(queue, delay, 3);
    wait_for(2);
    cq_pause(queue, delay);
    wait_for(100);
    save(delay);
    restore();
    resume(cq_delay(_i ? 9 : 8));
    ck_assert_double_eq(cq_next_due(queue), _i ? 9 : 2);
}
END_TEST

TEST(a_line_in_another_language_keeps_its_share_of_the_pages)
{
    open_stage(30, 6);
    cq_put(stage, "n", "Al");
    cq_id line = play(cq_say(NULL, "One[page]Two {n}", .id = "x"));
    wait_for(1);
    press(CQ_KEY_ENTER);
    wait_for(1);
    cq_put(stage, "n", "Bo");
    save(line);
    restore();
    resume(cq_say(NULL, "Un[page]Deux[page]Trois {n}[page]Quatre", .id = "x"));
    ck_assert(shows("Trois Al") && prompt()->state == CQ_PROMPT_PAGE);
    ck_assert_ptr_null(cq_stage_backlog(stage, 2));
    restore();
    resume(cq_say(NULL, "Other[page]line", .id = "y"));
    SAME(prompt()->text, "Other");
}
END_TEST

TEST(a_reordered_menu_marks_the_same_option_and_keeps_its_clock)
{
    open_stage(30, 6);
    cq_id menu = play(cq_menu("?", (.id = "m", .seconds = 4), cq_option("Kill", NULL, .id = "k"),
                              cq_option("Spare", NULL, .id = "s")));
    press(CQ_KEY_DOWN);
    wait_for(1);
    save(menu);
    restore();
    resume(cq_menu("!", (.id = "m", .seconds = 4), cq_option("Gracier", NULL, .id = "s"),
                   cq_option("Tuer", NULL, .id = "k")));
    ck_assert(dialogue().highlighted == 0 && dialogue().seconds_left == 3);
}
END_TEST

TEST(a_choice_never_becomes_another)
{
    open_stage(30, 6);
    cq_id menu = play(cq_choose("?", cq_option("Spare", cq_key('x')), cq_option("Kill", NULL)));
    press('1');
    save(menu);
    restore();
    resume(cq_choose("?", cq_option("Kill", note("kill")), cq_option("Spare", note("spare"))));
    SAME(notes, "spare ");
    restore();
    resume(cq_choose("?", cq_option("Kill", note("kill"))));
    ck_assert(!notes[0] && prompt()->state == CQ_PROMPT_MENU);
}
END_TEST

TEST(numbers_strings_and_the_order_of_namesakes_come_back_exactly)
{
    open_stage(30, 6);
    cq_put(stage, "a \"b\"", "\\\r\nend \xFF");
    cq_object_new(stage, .name = "twin", .z = 2, .x = 1e-30);
    cq_object_new(stage, .name = "twin", .z = 1, .x = -0.1);
    cq_object_destroy(cq_object_new(stage, .name = "gone"));
    cq_random(stage);
    save((cq_id){0});
    double next = cq_random(stage);
    restore();
    SAME(cq_get(stage, "a \"b\""), "\\\r\nend \xFF");
    ck_assert(cq_object_x(cq_object_find(stage, "twin")) == -0.1F);
    ck_assert(cq_object_x(cq_stage_object(stage, 1)) == 1e-30F && cq_random(stage) == next);
    cq_object_place(cq_object_find(stage, "gone"), 0, 0);
    SAME(first_problem(), "");
}
END_TEST

static const char *refusal(const char *text)
{
    const char *cause = cq_stage_restore(stage, text, NULL);
    SAME(screen(), "cat\n");
    return cause ? cause : "";
}

static void save_a_cat(void)
{
    open_stage(9, 1);
    cq_object_new(stage, .text = "cat");
    save(play(cq_delay(1)));
}

/* Replaces some text of the save, and makes its checksum right again. */
static void forge(const char *old, const char *replacement)
{
    char *at = strstr(saved, old);
    ck_assert_ptr_nonnull(at);
    memmove(at + strlen(replacement), at + strlen(old), strlen(at + strlen(old)) + 1);
    for (; *replacement; replacement++)
        *at++ = *replacement;
    char *end = strstr(saved, "\nend ");
    uint64_t hash = 0xCBF29CE484222325U;
    for (at = saved; at < end; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    snprintf(end, 32, "\nend %016" PRIx64 "\n", hash);
}

TEST(a_save_that_is_cut_or_changed_anywhere_is_refused_and_changes_nothing)
{
    save_a_cat();
    for (size_t i = 1; i + 1 < strlen(saved); i++) {
        char byte = saved[i];
        saved[i] = '\0';
        SAME(refusal(saved), "the save is cut short");
        saved[i] = (char)(byte ^ 1);
        ck_assert_str_ne(refusal(saved), "");
        saved[i] = byte;
    }
    SAME(refusal(NULL), "the save is empty");
    SAME(refusal("cueline take 1"), "this is not a save of a stage");
    SAME(refusal("cueline stage 2\n"), "the save is from a newer version of Cueline");
    forge("size 9 1", "size 9 1001");
    SAME(refusal(saved), "the save is damaged: in line 2, a number is out of range");
}
END_TEST

TEST(a_save_with_a_byte_order_mark_and_crlf_opens)
{
    save_a_cat();
    char converted[2048] = "\xEF\xBB\xBF";
    char *end = converted + 3;
    for (const char *byte = saved; *byte; *end++ = *byte++)
        if (*byte == '\n')
            *end++ = '\r';
    SAME(refusal(converted), "");
}
END_TEST

static bool names_it(void *data, const char *name)
{
    return strcmp(data, name) == 0;
}

TEST_EACH(a_file_outside_the_folder_is_refused_unless_the_scene_names_it, 15)
{
    static char *const names[] = {"/no/such", "../none", "a/../../none", "a\\..\\..\\none",
                                  "C:none"};
    char *name = names[_i / 3];
    open_stage(9, 1);
    cq_id line = {0};
    if (_i % 3 == 0)
        cq_object_new(stage, .file = _i % 2 ? name : NULL, .text = _i % 2 ? NULL : "A",
                      .font = _i % 2 ? NULL : name);
    else if (_i % 3 == 1)
        cq_speaker(stage, "A", .portrait = name);
    else
        line = play(cq_say(NULL, "A", .portrait = name));
    save(line);
    open_stage(9, 1);
    cq_object_new(stage, .text = "cat");
    HAS(refusal(saved), "the save names a file outside the scene's folder: ");
    ck_assert_ptr_null(cq_stage_file(stage, 0));
    ck_assert_ptr_null(cq_stage_restore(
        stage, saved, CQ_OPTIONS(cq_restore_options, .allows_file = names_it, .data = name)));
}
END_TEST

TEST(a_forged_backlog_holds_no_escape)
{
    open_stage(30, 6);
    save(play(cq_say(NULL, "Hello")));
    forge("\"Hello\"", "\"\\1b[2J\\9b\"");
    restore();
    SAME(cq_stage_backlog(stage, 0)->text, "?[2J?");
}
END_TEST

/* Never change this text: players keep their saves. */
TEST(a_save_of_version_1_resumes)
{
    open_stage(5, 5);
    ck_assert_pstr_eq(
        cq_stage_restore(
            stage,
            "cueline stage 1\n"
            "size 20 5\n"
            "random 0 0 3 2\n"
            "variables 0\n"
            "gone 0\n"
            "objects 1\n"
            "object \"cat\" 0 1 16 0 0 0 1 0 0 0\n"
            "look 0 0 0 0 0 0 1 1 0 0\n"
            "art \"cat\" - - 0 0 0\n"
            "camera 0 0 0 0 0 0 0 0\n"
            "focus 0 0 0 2 1\n"
            "cover 1 0 0 0\n"
            "speakers 0\n"
            "backlog 2\n"
            "line \"Cat\" \"One\" 0 0\n"
            "line \"Cat\" \"Two\" 0 0\n"
            "trees 1\n"
            "tasks 2\n"
            "task \"move\" 12205862314778855800 1 2 0 0 0 - 0 0 - 0 0 0 0 0 0\n"
            "task \"say\" 6777108575193133441 2 0 0 0 2702159776422297p-55 - 0 0 - 2 2 1 16 3 1\n"
            "box 4212528112146257646 3 0 - 40 0 0 0 0\n"
            "waits 3\n"
            "wait 3 4 1\n"
            "wait 19 -1 0\n"
            "wait 20 -1 0\n"
            "end 8c80789b3984ac0b\n",
            NULL),
        NULL);
    resume(cq_par(cq_move(cq_object_find(stage, "cat"), 16, 0, 4), cq_say("Cat", "One[page]Two")));
    wait_for(1);
    ck_assert_double_eq(cq_object_x(cq_object_find(stage, "cat")), 8);
    SAME(prompt()->text, "Two");
}
END_TEST
