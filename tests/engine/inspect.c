/* The tree and its events. */
#include "rig.h"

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

TEST(a_wrapped_loop_shows_its_passes_and_an_inner_one_does_not)
{
    static const cq_kind kind = {.name = "blink"};
    cq_id whole = cq_run(q, cq_wrap(&kind, NULL, cq_forever(cq_delay_at(CQ_PART, 1))));
    cq_run(q, cq_seq(cq_forever_at(CQ_PART, cq_delay_at(CQ_PART, 1))));
    cq_run(q, cq_forever_at(CQ_PART, cq_delay_at(CQ_PART, 1)));
    cq_update(q, 0.5);
    cq_observe(q, log_event, NULL);
    cq_update(q, 1);
    assert_logged("changed:blink@1");
    ck_assert_int_eq(info_of(whole).pass, 2);
}
END_TEST

TEST(unobserving_removes_that_observer_with_that_data_alone)
{
    ck_assert(!cq_observe(q, NULL, NULL));
    cq_observe(q, log_event, &x);
    cq_observe(q, log_event, &y);
    cq_observe(q, meddle, &x);
    cq_unobserve(q, meddle, &x);
    cq_unobserve(q, log_event, &x);
    cq_add(q, cq_delay(-1));
    assert_logged("error:nobody@0");
}
END_TEST

TEST(awaited_keys_are_listed_oldest_first_after_a_pause)
{
    cq_id old = cq_run(q, cq_key('a'));
    cq_run(q, cq_key('b'));
    cq_update(q, 0);
    cq_pause(q, old);
    cq_resume(q, old);
    cq_awaited awaited[2];
    ck_assert(cq_awaited_input(q, awaited, 2) == 2 && awaited[0].key == 'a');
}
END_TEST

TEST(each_kind_tells_what_it_borrows)
{
    static const cq_kind kind = {0};
    cq_task *tasks[] = {cq_call(note, &x),        cq_until(never, &x),
                        cq_if(never, &x, NULL),   cq_while(never, &x, NULL),
                        cq_lazy(build_delay, &x), cq_tween(&x, 1, 1),
                        cq_custom(&kind, &x),     cq_wrap(&kind, NULL, cq_tween(&x, 1, 1))};
    for (size_t i = 0; i < COUNT(tasks); i++)
        ck_assert_ptr_eq(info_of(cq_run(q, tasks[i])).borrowed, &x);
    ck_assert_ptr_null(info_of(cq_run(q, cq_delay(1))).borrowed);
}
END_TEST

static unsigned traits_of(cq_task *task)
{
    return info_of(cq_run(q, task)).traits;
}

TEST(each_kind_has_its_traits)
{
    static const cq_kind kind = {.name = "forever"};
    ck_assert_uint_eq(traits_of(cq_delay(1)), 0);
    ck_assert_uint_eq(traits_of(cq_seq()), CQ_TRAIT_GROUP);
    ck_assert_uint_eq(traits_of(cq_par()), CQ_TRAIT_GROUP);
    ck_assert_uint_eq(traits_of(cq_race()), CQ_TRAIT_GROUP | CQ_TRAIT_RACE);
    ck_assert_uint_eq(traits_of(cq_repeat(2, NULL)), CQ_TRAIT_LOOP);
    ck_assert_uint_eq(traits_of(cq_while(never, NULL, NULL)), CQ_TRAIT_LOOP | CQ_TRAIT_CALLBACK);
    ck_assert_uint_eq(traits_of(cq_forever(NULL)), CQ_TRAIT_LOOP | CQ_TRAIT_ENDLESS);
    ck_assert_uint_eq(traits_of(cq_key('a')), CQ_TRAIT_KEY);
    ck_assert_uint_eq(traits_of(cq_wait("a")), CQ_TRAIT_SIGNAL);
    ck_assert_uint_eq(traits_of(cq_until(never, NULL)), CQ_TRAIT_TEST | CQ_TRAIT_CALLBACK);
    ck_assert_uint_eq(traits_of(cq_tween(&x, 1, 1)), CQ_TRAIT_TWEEN);
    ck_assert_uint_eq(traits_of(NOTE("A")), CQ_TRAIT_CALLBACK);
    ck_assert_uint_eq(traits_of(cq_if(never, NULL, NULL)), CQ_TRAIT_CALLBACK);
    ck_assert_uint_eq(traits_of(cq_lazy(build_delay, NULL)), CQ_TRAIT_CALLBACK);
    ck_assert_uint_eq(traits_of(cq_custom(&kind, NULL)), CQ_TRAIT_CUSTOM);
}
END_TEST

TEST(a_wrap_has_the_traits_of_what_it_wraps_at_any_depth)
{
    static const cq_kind kind = {.name = "idle"};
    ck_assert_uint_eq(traits_of(cq_wrap(&kind, NULL, cq_wrap(&kind, NULL, cq_forever(NULL)))),
                      CQ_TRAIT_CUSTOM | CQ_TRAIT_LOOP | CQ_TRAIT_ENDLESS);
    ck_assert_uint_eq(traits_of(cq_wrap(&kind, NULL, cq_key('a'))), CQ_TRAIT_CUSTOM | CQ_TRAIT_KEY);
}
END_TEST

static bool wrap_loops(cq_task *part)
{
    static const cq_kind kind = {0};
    return traits_of(cq_wrap(&kind, NULL, cq_seq(cq_delay(1), part))) & CQ_TRAIT_LOOP;
}

TEST(a_wrap_is_a_loop_if_a_hidden_loop_can_restart_its_children)
{
    ck_assert(wrap_loops(cq_repeat_at(CQ_PART, 2, cq_seq_at(CQ_PART, CQ_LIST(cq_key('a'))))));
    ck_assert(wrap_loops(cq_forever_at(CQ_PART, cq_lazy_at(CQ_PART, "", build_delay, NULL))));
    ck_assert(!wrap_loops(cq_forever_at(CQ_PART, cq_delay_at(CQ_PART, 1))));
    ck_assert(!wrap_loops(cq_forever(cq_key('a'))));
}
END_TEST

TEST(a_librarys_pointer_is_apart_from_the_owner_and_from_other_tags)
{
    static const char stage = 0, remote = 0;
    cq_set_owner(q, &x);
    ck_assert_ptr_null(cq_extension(q, &stage));
    ck_assert(cq_set_extension(q, &stage, &x) && cq_set_extension(q, &remote, q));
    ck_assert(cq_set_extension(q, &stage, &y));
    ck_assert(cq_extension(q, &stage) == &y && cq_extension(q, &remote) == q && cq_owner(q) == &x);
}
END_TEST

TEST(a_cleared_error_is_null_until_the_next)
{
    cq_add(q, cq_delay(-1));
    cq_clear_error(q);
    ck_assert_ptr_null(cq_error(q));
    cq_update(q, -1);
    assert_error_has("cq_update: the time is negative");
}
END_TEST

TEST(an_info_with_no_size_gets_the_members_of_the_first_release)
{
    cq_info info = {0};
    ck_assert(cq_inspect(q, cq_add(q, cq_tween(&x, 1, 2)), &info));
    ck_assert_str_eq(info.kind, "tween");
    ck_assert(info.borrowed == &x && info.size == 0 && info.traits == 0);
}
END_TEST

TEST(only_a_parts_wait_for_a_cq_signal_is_left_out_of_awaited_input)
{
    cq_add(q,
           cq_par(cq_wait_at(CQ_PART, "cq_own"), cq_wait_at(CQ_PART, "bell"), cq_wait("cq_mine")));
    cq_update(q, 0);
    ck_assert_uint_eq(cq_awaited_input(q, NULL, 0), 2);
}
END_TEST
