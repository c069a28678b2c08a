// An exception from a callable cancels its tree, and is thrown again from update.
#include <cueline/cueline.hpp>

#include "../support/suite.h"

#include <stdexcept>
#include <string>

namespace
{

std::string trail;

cq::task note(const char *text)
{
    return cq::call([text] { trail += text; });
}

bool fail_with(const char *text)
{
    throw std::runtime_error(text);
}

// What the update throws, or "".
std::string thrown_by(cq::queue_ref queue, double seconds)
{
    try {
        queue.update(seconds);
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    return "";
}

struct failing : cq::kind {
    char hook;

    void start(cq::queue_ref) const
    {
        (void)(hook == 'b' && fail_with("oops"));
    }
    bool step(cq::queue_ref, double) const
    {
        return hook != 's' || fail_with("oops");
    }
    void stop(cq::queue_ref, cq_ending) const
    {
        (void)(hook == 'e' && fail_with("oops"));
    }
};

bool oops()
{
    return fail_with("oops");
}

cq::task (*const throwers[])() = {
    [] { return cq::call(oops); },
    [] { return cq::until(oops); },
    [] { return cq::if_else(oops, note("then "), note("else ")); },
    [] { return cq::while_(oops, note("pass ")); },
    [] { return cq::lazy([] { return oops() ? note("built ") : nullptr; }); },
    [] { return cq::lazy([] { return cq::seq(cq::call(oops), note("built ")); }); },
    [] { return cq::forever(cq::call(oops)); },
    [] {
        return cq::custom(failing{{}, 'b'});
    },
    [] {
        return cq::custom(failing{{}, 's'});
    },
    [] {
        return cq::custom(failing{{}, 'e'});
    },
    [] {
        return cq::wrap(failing{{}, 'b'}, note("wrapped "));
    },
    [] {
        return cq::wrap(failing{{}, 'e'}, cq::delay(0.25));
    },
    [] { return cq::call([](cq::queue_ref queue) { queue.cancel(queue.current()), oops(); }); },
    [] { return cq::tween_call([](double) { oops(); }, 0, 1, 3); },
    [] { return cq::tween_call([](double value) { return value == 1 && oops(); }, 0, 1, 0.25); },
    [] { return cq::tween_call([](double) { oops(); }, 0, 1, 0); },
};

} // namespace

TEST_EACH(an_exception_cancels_only_its_own_tree_and_comes_out_of_update, COUNT(throwers))
{
    cq::queue queue;
    cq_id tree = queue.add(cq::par(cq::seq(cq::delay(1), throwers[_i](), note("successor ")),
                                   cq::seq(cq::delay(5), note("sibling "))));
    queue.run(cq::seq(cq::delay(1.5), note("other "), cq::delay(5), note("goes on")));
    ck_assert(thrown_by(queue, 0.5).empty());
    ck_assert(thrown_by(queue, 1.5) == "oops");
    ck_assert(queue.finished(tree) && queue.now() == 2);
    ck_assert(thrown_by(queue, 10).empty());
    ck_assert_str_eq(trail.c_str(), "other goes on");
    ck_assert(queue.count() == 0 && !queue.error());
}
END_TEST

TEST(several_exceptions_come_out_one_an_update_oldest_first)
{
    cq::queue queue;
    for (const char *text : {"first", "second", "third"})
        queue.add(cq::call([text] { fail_with(text); }));
    for (const char *text : {"first", "second", "third", ""})
        ck_assert(thrown_by(queue, 1) == text);
    ck_assert(queue.now() == 4);
}
END_TEST

TEST(a_loop_on_count_gets_every_exception_of_its_last_update)
{
    cq::queue queue;
    for (const char *text : {"first ", "second"})
        queue.run(cq::call([text] { fail_with(text); }));
    while (queue.count()) {
        ck_assert(queue.next_due() == 0);
        trail += thrown_by(queue, 1);
    }
    ck_assert_str_eq(trail.c_str(), "first second");
}
END_TEST

TEST(an_exception_in_a_skip_waits_for_the_next_update)
{
    cq::queue queue;
    cq_id tree = queue.add(cq::seq(cq::delay(1), cq::call(oops), note("successor")));
    queue.update(0);
    queue.skip(tree);
    ck_assert(queue.finished(tree) && trail.empty());
    ck_assert(thrown_by(queue, 0) == "oops");
}
END_TEST

TEST(a_refused_update_from_a_callback_does_not_take_another_trees_exception)
{
    cq::queue queue;
    queue.add(cq::call(oops));
    queue.add(cq::seq(cq::call([&] { queue.update(1); }), note("goes on")));
    ck_assert(thrown_by(queue, 0) == "oops" && trail == "goes on");
}
END_TEST

TEST(a_queue_made_in_c_throws_through_any_reference_to_it)
{
    cq_queue *queue = cq_queue_new();
    cq_add(queue, cq::call([] { throw 7; }).release());
    cq_update(queue, 0);
    int caught = 0;
    try {
        cq::queue_ref(queue).update(0);
    } catch (int number) {
        caught = number;
    }
    ck_assert_int_eq(caught, 7);
    cq_queue_free(queue);
}
END_TEST

TEST(exceptions_that_no_update_has_thrown_are_freed_with_the_queue)
{
    auto held = std::make_shared<int>();
    {
        cq::queue queue;
        queue.run(cq::call([held] { throw std::shared_ptr<int>(held); }));
        queue.run(cq::wrap(failing{{}, 'b'}, cq::delay(9)));
        cq_update(queue, 0);
        ck_assert_int_eq(held.use_count(), 2);
    }
    ck_assert_int_eq(held.use_count(), 1);
}
END_TEST
