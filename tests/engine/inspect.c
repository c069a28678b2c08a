/* The tree, events, watches and the dump. */
#include "rig.h"

#define LINE(number) ((cq_source){"game.c", number})

static void log_event(cq_queue *queue, const cq_event *event, void *unused)
{
    static const char *const types[] = {"added",   "removed",   "started", "ended", "reset",
                                        "changed", "overruled", "input",   "error"};
    (void)unused;
    cq_info info = {.size = sizeof info, .kind = "nobody"};
    cq_inspect(queue, event->task, &info);
    char text[80];
    snprintf(text, sizeof text, "%s:%s", types[event->type], info.name ? info.name : info.kind);
    log_entry(text, event->time);
}

static cq_task *build_delay(cq_queue *queue, void *unused)
{
    (void)queue;
    (void)unused;
    return cq_delay(1);
}

TEST(events_tell_a_trees_whole_story)
{
    ck_assert(cq_observe(q, log_event, NULL));
    cq_add(q, cq_repeat(2, cq_lazy(build_delay, NULL)));
    cq_update(q, 1.5);
    assert_logged("added:repeat@0 started:repeat@0 changed:repeat@0 started:lazy@0 added:delay@0 "
                  "started:delay@0 ended:delay@1 removed:delay@1 ended:lazy@1 reset:lazy@1 "
                  "changed:repeat@1 started:lazy@1 added:delay@1 started:delay@1");
    log_clear();
    cq_clear(q);
    assert_logged("ended:delay@1.5 removed:delay@1.5 ended:lazy@1.5 ended:repeat@1.5 "
                  "removed:repeat@1.5");
    log_clear();
    cq_unobserve(q, log_event, NULL);
    cq_add(q, cq_delay(-1));
    assert_logged("");
}
END_TEST

static cq_task *door(void)
{
    static const cq_kind kind = {.name = "door"};
    cq_task *parts = cq_par_at(
        CQ_PART,
        CQ_LIST(cq_key_at(CQ_PART, 'o'), cq_seq_at(CQ_PART, CQ_LIST(cq_named("a", cq_wait("s")))),
                cq_tween_at(CQ_PART, &x, 1, 9, NULL), cq_named("b", cq_delay(9))));
    return cq_wrap(&kind, NULL, parts);
}

TEST(parts_are_hidden_and_their_children_belong_to_the_task_above)
{
    cq_id id = cq_add(q, door());
    cq_id other = cq_run(q, cq_delay(1));
    cq_update(q, 0);
    cq_id a = cq_first_child(q, id), b = cq_next_sibling(q, a);
    ck_assert(a.bits == cq_find(q, "a").bits && b.bits == cq_find(q, "b").bits);
    ck_assert(!cq_next_sibling(q, b).bits && info_of(a).parent.bits == id.bits);
    ck_assert(cq_first_child(q, (cq_id){0}).bits == id.bits && !info_of(id).parent.bits);
    ck_assert(cq_next_sibling(q, id).bits == other.bits && !cq_next_sibling(q, other).bits);

    cq_awaited awaited[2];
    ck_assert(cq_awaited_input(q, NULL, 0) == 2 && cq_awaited_input(q, awaited, 2) == 2);
    ck_assert(awaited[0].key == 'o' && awaited[0].task.bits == id.bits);
    ck_assert_str_eq(awaited[1].signal, "s");

    cq_clear(q);
    cq_description description;
    ck_assert(!cq_first_child(q, id).bits && !cq_next_sibling(q, id).bits);
    ck_assert(!cq_describe(q, id, &description));
}
END_TEST

TEST(input_and_lost_values_are_told_of_the_task_that_shows)
{
    cq_add(q, door());
    cq_update(q, 0);
    cq_observe(q, log_event, NULL);
    cq_press(q, 'o');
    cq_press(q, 'o');
    cq_run(q, cq_tween(&x, 0, 1));
    cq_update(q, 0);
    assert_logged("added:tween@0 input:door@0 input:nobody@0 started:tween@0 overruled:door@0");
}
END_TEST

static void meddle(cq_queue *queue, const cq_event *event, void *unused)
{
    (void)unused;
    cq_cancel(queue, event->task);
    cq_clear(queue);
    cq_add(queue, NOTE("no"));
    cq_press(queue, 'k');
    cq_forget(queue, &x, sizeof x);
    cq_update(queue, 1);
    cq_queue_free(queue);
    cq_unobserve(queue, meddle, NULL);
}

TEST(an_observer_cannot_change_the_queue)
{
    cq_observe(q, meddle, NULL);
    cq_add(q, cq_seq(cq_tween(&x, 1, 1), NOTE("A")));
    cq_update(q, 2);
    assert_logged("A@1");
    assert_error_has("observer");
}
END_TEST

TEST(a_queue_takes_eight_observers)
{
    for (int i = 0; i < 9; i++)
        ck_assert_int_eq(cq_observe(q, log_event, NULL), i < 8);
}
END_TEST

TEST(info_is_written_only_as_far_as_its_size)
{
    cq_info info = {.size = offsetof(cq_info, pass), .pass = 77};
    ck_assert(cq_inspect(q, cq_add(q, cq_delay(1)), &info));
    ck_assert(info.pass == 77 && info.duration == 1);
}
END_TEST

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
              "awaits 8 s more, after 12 s, game.c:5\n"
              "finished    tween by 3 in 1 s, game.c:6\n"
              "running     repeat 9 times (pass 3), game.c:7\n"
              "running       delay 5 s: awaits 3 s more, after 2 s, game.c:8\n"
              "finished    if never, game.c:9\n"
              "cancelled     call note, game.c:10\n"
              "running     lamp lit: awaits something to end it, after 12 s, game.c:11\n"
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
