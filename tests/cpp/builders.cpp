// The C++ builders: what they run, what they own, and where they say that they were written.
#include <cueline/cueline.hpp>

#include "../support/suite.h"

#include <string>

namespace
{

std::string trail;

cq::task note(const char *text)
{
    return cq::call([text] { trail += text; });
}

cq_info info_of(cq::queue_ref queue, cq_id id)
{
    cq_info info{};
    info.size = sizeof info;
    ck_assert(cq_inspect(queue, id, &info));
    return info;
}

struct countdown : cq::kind {
    static constexpr const char *name = "countdown";
    double left = 1;

    void start(cq::queue_ref)
    {
        trail += "start ";
    }
    bool step(cq::queue_ref, double elapsed)
    {
        return (left -= elapsed) <= 0;
    }
    void stop(cq::queue_ref, cq_ending ending)
    {
        trail += ending == CQ_FINISHED ? "finished " : "cancelled ";
    }
    void describe(cq_description &description) const
    {
        description.progress = 1 - left;
    }
};

struct holder : cq::kind {
    std::shared_ptr<int> held;
};

} // namespace

TEST(groups_waits_and_loops_run_as_in_c)
{
    cq::queue queue;
    int passes = 0;
    bool ready = false;
    queue.add(cq::seq(cq::par(cq::seq(cq::delay(1), note("b")), note("a")),
                      cq::race(cq::seq(cq::key('x'), note("c")), cq::forever(cq::delay(1))),
                      cq::wait("go"), cq::repeat(2, note("d")), cq::until([&] { return ready; }),
                      cq::while_([&] { return passes++ < 2; }, cq::seq(cq::delay(1), note("e"))),
                      cq::if_([] { return false; }, note("no")),
                      cq::if_else([] { return false; }, note("no"), note("f")),
                      cq::lazy([] { return cq::append(cq::seq(), note("g")); }), cq::par()));
    queue.update(5);
    ck_assert_str_eq(trail.c_str(), "ab");
    queue.press('x');
    queue.update(0);
    queue.signal("go");
    queue.update(1);
    ck_assert_str_eq(trail.c_str(), "abcdd");
    ready = true;
    queue.update(0);
    queue.update(2);
    ck_assert_str_eq(trail.c_str(), "abcddeefg");
    ck_assert(queue.count() == 0 && !queue.error());
}
END_TEST

TEST(a_group_takes_a_vector_a_c_task_and_an_empty_task)
{
    std::vector<cq::task> steps;
    for (const char *letter : {"a", "b", "c"})
        steps.push_back(note(letter));
    cq::queue queue;
    queue.add(cq::seq(cq_delay_at(CQ_HERE, 1), cq::seq(std::move(steps), note("d")), cq::task(),
                      nullptr, cq_delay_at(CQ_HERE, 1), cq::call([](cq::queue_ref own) {
                          trail += std::to_string(static_cast<int>(own.now()));
                      })));
    queue.update(9);
    ck_assert_str_eq(trail.c_str(), "abcd2");
}
END_TEST

TEST(a_callable_keeps_its_state_between_passes_and_need_not_be_copyable)
{
    cq::queue queue;
    auto counter = std::make_unique<int>(0);
    queue.add(cq::repeat(3, cq::call([count = std::move(counter), own = 0]() mutable {
                             trail += std::to_string(++*count + ++own);
                         })));
    queue.update(0);
    ck_assert_str_eq(trail.c_str(), "246");
}
END_TEST

enum { NEVER_QUEUED, REFUSED, FINISHED, CANCELLED, QUEUE_FREED, FATES };

TEST_EACH(callables_are_destroyed_with_their_tree_however_it_ends, FATES)
{
    auto held = std::make_shared<int>();
    {
        cq::queue queue;
        auto no = [held] { return false; };
        cq::task tree =
            cq::seq(cq::delay(_i == REFUSED ? -1 : 1), cq::call(no), cq::if_(no, cq::until(no)),
                    cq::while_(no, cq::custom(holder{{}, held})),
                    cq::wrap(holder{{}, held}, cq::lazy([held] { return cq::call([held] {}); })));
        ck_assert_int_eq(held.use_count(), 2 + 7);
        if (_i == NEVER_QUEUED)
            tree = nullptr;
        cq_id id = _i == NEVER_QUEUED ? cq_id{} : queue.add(std::move(tree));
        queue.update(_i == FINISHED ? 2 : 0);
        if (_i == CANCELLED)
            queue.cancel(id);
        queue.update(0);
        ck_assert_int_eq(held.use_count(), _i == QUEUE_FREED ? 2 + 7 : 2);
    }
    ck_assert_int_eq(held.use_count(), 1);
}
END_TEST

TEST(a_callable_may_cancel_its_own_tree_and_go_on_using_its_captures)
{
    cq::queue queue;
    queue.add(cq::call([&queue, text = std::string(100, 'x')] {
        queue.clear();
        trail = text;
    }));
    queue.update(0);
    ck_assert_uint_eq(trail.size(), 100);
}
END_TEST

#define EXPECT_HERE(kind_name, tree)                                                               \
    do {                                                                                           \
        cq_info info = info_of(queue, queue.run(tree));                                            \
        ck_assert_str_eq(info.kind, kind_name);                                                    \
        ck_assert_str_eq(info.source.file, __FILE__);                                              \
        ck_assert_int_eq(info.source.line, __LINE__);                                              \
    } while (0)

TEST(each_task_knows_its_kind_file_and_line)
{
    cq::queue queue;
    float pair[2] = {};
    auto yes = [] { return true; };
    EXPECT_HERE("delay", cq::delay(1));
    EXPECT_HERE("key", cq::key('x'));
    EXPECT_HERE("wait", cq::wait("go"));
    EXPECT_HERE("call", cq::call(yes));
    EXPECT_HERE("until", cq::until(yes));
    EXPECT_HERE("if", cq::if_(yes, note("")));
    EXPECT_HERE("if", cq::if_else(yes, note(""), note("")));
    EXPECT_HERE("while", cq::while_(yes, note("")));
    EXPECT_HERE("lazy", cq::lazy([] { return note(""); }));
    EXPECT_HERE("seq", cq::seq(note(""), note("")));
    EXPECT_HERE("par", cq::par(std::vector<cq::task>()));
    EXPECT_HERE("race", cq::race());
    EXPECT_HERE("repeat", cq::repeat(2, note("")));
    EXPECT_HERE("forever", cq::forever(note("")));
    EXPECT_HERE("countdown", cq::custom(countdown()));
    EXPECT_HERE("countdown", cq::wrap(countdown(), note("")));
    EXPECT_HERE("tween", cq::tween(pair[0], 1, 1));
    EXPECT_HERE("tween", cq::tween_xy(pair, 1, 1, 1));
    double precise = 0;
    int whole = 0;
    uint8_t colour[4] = {};
    EXPECT_HERE("tween", cq::tween(precise, 1, 1));
    EXPECT_HERE("tween", cq::tween(whole, 1, 1));
    EXPECT_HERE("tween", cq::tween_n(pair, {1, 2}, 1));
    EXPECT_HERE("tween", cq::tween_rgba(colour, 0xFF, 1));
    EXPECT_HERE("tween", cq::tween_call([](double) {}, 0, 1, 1));
}
END_TEST

TEST(the_inspector_sees_the_tree_as_written_and_errors_name_its_line)
{
    cq::queue queue;
    cq_id branch = queue.add(cq::named("branch", cq::if_([] { return true; }, cq::delay(1))));
    ck_assert(queue.find("branch").bits == branch.bits);
    cq_id child = cq_first_child(queue, branch);
    ck_assert_str_eq(info_of(queue, child).kind, "delay");
    ck_assert(!cq_next_sibling(queue, child).bits);

    const int line = __LINE__ + 1;
    ck_assert(!queue.add(cq::if_([] { return true; }, cq::delay(-1))).bits);
    std::string wanted = __FILE__ ":" + std::to_string(line) + ": cq_delay: the time is negative";
    ck_assert_str_eq(queue.error(), wanted.c_str());
    queue.clear_error();
    ck_assert(!queue.error());
}
END_TEST

TEST(a_kind_of_ones_own_gets_its_hooks_and_is_polled_only_if_it_steps)
{
    cq::queue queue;
    cq_id id = queue.add(cq::custom(countdown()));
    queue.add(cq::wrap(countdown(), cq::delay(0.5)));
    queue.add(cq::custom(holder()));
    queue.update(0.25);
    cq_description description;
    ck_assert(cq_describe(queue, id, &description) && description.progress == 0.25);
    queue.update(0.75);
    queue.update(0.5);
    ck_assert_str_eq(trail.c_str(), "start finished start finished ");
    ck_assert(queue.count() == 1 && queue.next_due() > 1e100);
}
END_TEST

TEST(a_moved_queue_goes_on_and_its_tasks_are_controlled_by_id)
{
    cq::queue first;
    float x = 0;
    cq_id id = first.add(cq::seq(cq::tween(x, 8, 8), note("done")));
    cq::queue queue = std::move(first);
    queue.speed(id, 2);
    queue.update(1);
    queue.pause(id);
    queue.update(1);
    queue.resume(id);
    ck_assert(x == 2 && queue.started(id) && !queue.finished(id));
    queue.skip(id);
    ck_assert(x == 8 && trail == "done" && queue.finished(id));
    id = queue.add(cq::delay(9));
    queue.update(0);
    queue.finish(id);
    ck_assert(queue.finished(id));
}
END_TEST

TEST(a_tween_takes_an_easing_or_a_chain_of_options)
{
    cq::queue queue;
    float eased = 0, offset = 10, curved = 0, pair[2] = {};
    auto cube = [](double progress, void *) { return progress * progress * progress; };
    queue.add(cq::par(cq::tween(eased, 8, 2, CQ_IN_QUAD),
                      cq::tween(offset, 8, 2, cq::options(CQ_IN_QUAD).relative()),
                      cq::tween(curved, 8, 2, cq::options().curve(cube)),
                      cq::tween_xy(pair, 2, 4, 2)));
    queue.update(1);
    ck_assert(eased == 2 && offset == 12 && curved == 1 && pair[0] == 1 && pair[1] == 2);
}
END_TEST

TEST(each_type_of_target_is_tweened)
{
    cq::queue queue;
    double precise = 1e10, set = 0;
    int whole = 0;
    float heading = 350, vector[3] = {}, counted[2] = {}, hunter = 0, prey = 4;
    const float goal[] = {4, 8};
    uint8_t colour[4] = {};
    queue.add(cq::par(cq::tween(precise, 1e10 + 1, 4), cq::tween(whole, 11, 4),
                      cq::tween(heading, 10, 4, cq::options().angle(360)),
                      cq::tween_n(vector, {4, 8, 12}, 4), cq::tween_n(counted, 2, goal, 4),
                      cq::tween_rgba(colour, 0x04080C10, 4), cq::chase(&hunter, 1, &prey, 4),
                      cq::tween_call([&](double value) { set = value; }, 4, 8, 4),
                      cq::seq(cq::delay(0.5), cq::call([&] {
                                  ck_assert(queue.value(precise) == 1e10 + 0.125);
                                  ck_assert(queue.value(whole) == 1 &&
                                            queue.value(vector[2]) == 1.5);
                              }))));
    queue.update(1);
    ck_assert(precise == 1e10 + 0.25 && whole == 3 && heading == 355 && set == 5);
    ck_assert(vector[2] == 3 && counted[1] == 2 && colour[0] == 1 && colour[3] == 4);
    prey = 40;
    queue.update(3);
    ck_assert(whole == 11 && set == 8 && hunter == 40 && queue.count() == 0);
}
END_TEST

TEST(forgetting_an_entity_ends_what_is_bound_to_it_and_the_tweens_of_its_members)
{
    struct monster {
        float x = 0, health = 0;
        std::string name = "troll";
    };
    auto troll = std::make_unique<monster>();
    monster &it = *troll;
    cq::queue queue;
    queue.run(cq::bind(
        it, cq::forever(cq::seq(cq::tween_call([&](double x) { it.x = (float)x; }, 0, 1, 1),
                                cq::call([&] { trail += it.name; })))));
    queue.run(cq::seq(cq::tween(it.health, 9, 9), note(" gone")));
    queue.update(1.5);
    queue.forget(it);
    troll.reset();
    queue.update(5);
    ck_assert_str_eq(trail.c_str(), "troll gone");
    ck_assert(queue.count() == 0);
}
END_TEST

struct shape {
    int id = 0;
};

static_assert(cq::detail::is_handle<shape *> && cq::detail::is_handle<std::unique_ptr<shape>> &&
              cq::detail::is_handle<const std::shared_ptr<shape>> &&
              cq::detail::is_handle<std::weak_ptr<shape>> &&
              cq::detail::is_handle<std::vector<shape>::iterator> &&
              cq::detail::is_handle<std::reference_wrapper<shape>> &&
              !cq::detail::is_handle<shape> && !cq::detail::is_handle<float[2]>);

TEST(forgetting_by_size_reaches_the_members_of_a_derived_class)
{
    struct circle : shape {
        float radius = 0;
    } round;
    shape *base = &round;
    cq::queue queue;
    queue.run(
        cq::forever(cq::race(cq::until([] { return false; }), cq::tween(round.radius, 4, 2))));
    queue.update(1);
    queue.forget(base, sizeof round);
    queue.update(0.5);
    ck_assert(round.radius == 2 && queue.count() == 0);
}
END_TEST

TEST(from_starts_at_a_named_task_and_asks_no_branch_on_the_way)
{
    cq::queue queue;
    auto asked = [] { return (trail += "asked").empty(); };
    queue.add(cq::from(
        "here", cq::seq(note("a"), cq::if_(asked, cq::seq(note("b"), cq::named("here", note("c")))),
                        note("d"))));
    queue.update(0);
    ck_assert_str_eq(trail.c_str(), "cd");
}
END_TEST
