/* Descriptions, watches and the dump. */
#include "rig.h"

#define LINE(number) ((cq_source){"game.c", number})

TEST(progress_follows_time_at_any_speed)
{
    cq_id id = cq_add(q, cq_tween(&x, 5, 4));
    cq_speed(q, id, 2);
    cq_update(q, 0.5);
    cq_pause(q, id);
    cq_description description;
    ck_assert(cq_describe(q, id, &description) && description.progress == 0.25);
    ck_assert_str_eq(description.waits_for, "3 s more");
    ck_assert(info_of(id).paused && info_of(id).speed == 0 && info_of(id).started_at == 0);
}
END_TEST

static void describe_lamp(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue;
    snprintf(description->text, sizeof description->text, "%s", (const char *)state);
}

TEST(the_dump_says_why_each_leaf_waits)
{
    static const cq_kind lamp = {.name = "lamp", .describe = describe_lamp};
    static float point[2];
    cq_task *all = cq_par_at(
        LINE(1),
        CQ_LIST(
            cq_until_at(LINE(41), "at_door", never, NULL),
            cq_named("boss\033", cq_wait_at(LINE(3), "boss")), cq_key_at(LINE(4), CQ_ANY_KEY),
            cq_tween_xy_at(LINE(5), point, 1, 2.5, 20,
                           CQ_OPTIONS(cq_tween_options, .ease = CQ_OUT_BACK)),
            cq_tween_at(LINE(6), point, 3, 1, CQ_OPTIONS(cq_tween_options, .relative = true)),
            cq_repeat_at(LINE(7), 9, cq_delay_at(LINE(8), 5)),
            cq_if_at(LINE(9), "never", never, NULL, cq_call_at(LINE(10), "note", note, ""), NULL),
            cq_custom_at(LINE(11), &lamp, "lit")));
    cq_add(q, all);
    cq_add(q, cq_forever_at(LINE(12), NULL));
    cq_watch(q, "x", &point[0]);
    cq_update(q, 12);
    cq_signal(q, "bos");
    cq_update(q, 0);

    char text[2000];
    ck_assert_uint_eq(cq_dump(q, NULL, 0), cq_dump(q, text, sizeof text));
    ck_assert_str_eq(
        text, "queue at 12 s, 2 trees\n"
              "running   par 8 tasks, game.c:1\n"
              "running     until at_door: false for 12 s, game.c:41\n"
              "running     \"boss?\" wait boss: not sent for 12 s, game.c:3\n"
              "running     key any: not pressed for 12 s, game.c:4\n"
              "running     tween to 1, 2.5 in 20 s, out back (lost its value to a later tween): "
              "waits for 8 s more (12 s so far), game.c:5\n"
              "finished    tween by 3 in 1 s, game.c:6\n"
              "running     repeat 9 times (pass 3), game.c:7\n"
              "running       delay 5 s: waits for 3 s more (2 s so far), game.c:8\n"
              "finished    if never, game.c:9\n"
              "cancelled     call note, game.c:10\n"
              "running     lamp lit: waits for something to end it (12 s so far), game.c:11\n"
              "waiting   forever, game.c:12\n"
              "watch     x = 3\n"
              "unwanted  signal bos at 12 s\n");
}
END_TEST

TEST(a_dump_that_does_not_fit_is_cut_between_characters)
{
    cq_add(q, cq_named("ééé", cq_delay(1)));
    char whole[200], cut[200];
    size_t length = cq_dump(q, whole, sizeof whole);
    for (size_t size = 1; size <= length; size++) {
        ck_assert_uint_eq(cq_dump(q, cut, size), length);
        size_t kept = strlen(cut);
        ck_assert(kept < size && strncmp(cut, whole, kept) == 0 && (whole[kept] & 0xC0) != 0x80);
    }
}
END_TEST

TEST(watches_show_each_type_until_forgotten)
{
    struct {
        bool alive;
        int gold;
        unsigned keys;
        long steps;
        unsigned long seed;
        double weight;
        char name[8];
    } hero = {true, -3, 4, -5, 6, 7.5, "Ada"};
    cq_watch(q, "alive", &hero.alive);
    cq_watch(q, "gold", &hero.keys);
    cq_watch(q, "gold", &hero.gold);
    cq_watch(q, "keys", &hero.keys);
    cq_watch(q, "steps", &hero.steps);
    cq_watch(q, "seed", &hero.seed);
    cq_watch(q, "weight", &hero.weight);
    cq_watch(q, "name", hero.name);
    cq_watch(q, "x", &x);
    const char *expected[] = {"true", "-3", "4", "-5", "6", "7.5", "Ada", "0"};
    char text[20];
    for (size_t i = 0; i < COUNT(expected); i++) {
        ck_assert_ptr_nonnull(cq_watched(q, i, text, sizeof text));
        ck_assert_str_eq(text, expected[i]);
    }
    cq_forget(q, &hero, sizeof hero);
    ck_assert_str_eq(cq_watched(q, 0, text, sizeof text), "x");
    ck_assert_ptr_null(cq_watched(q, 1, text, sizeof text));
}
END_TEST

static void assert_described(cq_task *task, const char *text, const char *waits_for,
                             double progress)
{
    cq_id id = cq_run(q, task);
    cq_update(q, 1);
    cq_description description;
    ck_assert(cq_describe(q, id, &description));
    ck_assert_str_eq(description.text, text);
    ck_assert_str_eq(description.waits_for, waits_for);
    ck_assert_double_eq(description.progress, progress);
}

static double halfway(double progress, void *unused)
{
    (void)unused;
    return progress / 2;
}

TEST(each_kind_describes_itself)
{
    static const cq_kind nameless = {0};
    assert_described(cq_until_at(CQ_HERE, NULL, never, NULL), "", "its test to be true", -1);
    assert_described(cq_tween(&x, 1, 4, .curve = halfway), "to 1 in 4 s, own curve", "3 s more",
                     0.25);
    assert_described(cq_seq(cq_delay(1), cq_delay(9)), "2 tasks", "", 0.5);
    assert_described(cq_repeat(1, cq_delay(9)), "1 time", "", 0);
    assert_described(cq_wrap(&nameless, NULL, cq_key('k')), "k", "key k", -1);
    cq_task *crowd = cq_par();
    for (int i = 0; i < 201; i++)
        crowd = cq_append(crowd, cq_delay(9));
    assert_described(crowd, "over 200 tasks", "", -1);
}
END_TEST

TEST(a_kind_without_a_name_keeps_that_of_its_task)
{
    static const cq_kind nameless = {0}, lamp = {.name = "lamp"};
    ck_assert_str_eq(info_of(cq_run(q, cq_custom(&nameless, NULL))).kind, "custom");
    ck_assert_str_eq(info_of(cq_run(q, cq_wrap(&nameless, NULL, cq_delay(1)))).kind, "delay");
    ck_assert_str_eq(info_of(cq_run(q, cq_wrap(&nameless, NULL, cq_custom(&lamp, "")))).kind,
                     "lamp");
}
END_TEST

TEST(borrowed_state_is_not_described_once_its_task_is_over)
{
    static const cq_kind borrower = {.describe = describe_lamp};
    static const cq_kind owner = {.describe = describe_lamp, .destroy = free};
    cq_id root = cq_add(q, cq_seq(cq_wrap(&borrower, "lit", NULL),
                                  cq_wrap(&owner, strdup("kept"), NULL), cq_delay(9)));
    cq_update(q, 1);
    cq_description description;
    cq_describe(q, cq_first_child(q, root), &description);
    ck_assert_str_ne(description.text, "lit");
    cq_describe(q, cq_next_sibling(q, cq_first_child(q, root)), &description);
    ck_assert_str_eq(description.text, "kept");
}
END_TEST

TEST(a_dump_keeps_the_last_unwanted_input_and_the_error)
{
    const int keys[] = {'a', 1, 0x4E2D, 0xD800, 0x7F};
    for (size_t i = 0; i < COUNT(keys); i++)
        cq_press(q, keys[i]);
    cq_update(q, 0);
    cq_press(q, CQ_KEY_F1 + 12);
    char text[400];
    cq_dump(q, text, sizeof text);
    ck_assert_str_eq(text, "queue at 0 s, 0 trees\n"
                           "unwanted  key U+0001 at 0 s\n"
                           "unwanted  key 中 at 0 s\n"
                           "unwanted  key U+D800 at 0 s\n"
                           "unwanted  key U+007F at 0 s\n"
                           "error     cq_press: that is no key\n");
}
END_TEST
