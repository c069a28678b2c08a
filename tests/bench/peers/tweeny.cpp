// The workloads of ../engine.c on Tweeny 3. usage: tweeny movers|staggered|scattered|churn N
// It has no call task, and its durations are 16 bits of milliseconds, too short for sleepers.
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <tweeny/tweeny.h>
#include <vector>

#include "../workloads.h"

using tween = tweeny::tween<float, float>;
using easing = tweeny::easing;

template <typename Easing> static void ease_with(tween &mover)
{
    mover.via(Easing{});
}

#define FAMILY(name)                                                                               \
    ease_with<easing::name##InEasing>, ease_with<easing::name##OutEasing>,                         \
        ease_with<easing::name##InOutEasing>

static void (*const easings[EASINGS])(tween &) = {
    FAMILY(sinusoidal),  FAMILY(quadratic), FAMILY(cubic), FAMILY(quartic), FAMILY(quintic),
    FAMILY(exponential), FAMILY(circular),  FAMILY(back),  FAMILY(elastic), FAMILY(bounce)};

static void store(float *position, const std::array<float, 2> &value)
{
    position[0] = value[0];
    position[1] = value[1];
}

template <typename Position>
static void movers(long count, bool staggered, const long *easing_of, Position position)
{
    const double bytes_before = peak_bytes(), began = cpu_nanoseconds();
    std::vector<tween> all;
    all.reserve(count);
    for (long i = 0; i < count; i++) {
        auto &mover = all.emplace_back(tweeny::from(0.F, 0.F));
        const int leg = int(std::lround(leg_seconds(staggered, i) * 1000));
        for (int number = 1; number <= LEGS; number++) {
            const float k = float(number);
            mover.to(10 * k, 5 * k).during(leg);
            if (easing_of)
                easings[easing_of[i] % EASINGS](mover);
            mover.to(10 * k, 5 * k).during(int(PAUSE_SECONDS * 1000));
        }
    }
    const double built = cpu_nanoseconds();
    for (int tick = 1; tick <= MOVING_TICKS; tick++)
        for (long i = 0; i < count; i++)
            if (all[i].progress() < 1)
                store(position(i), all[i].seek(int32_t(tick * 1000 / 60), true));
    const double ran = cpu_nanoseconds(), tasks = double(TASKS_A_MOVER * count);
    for (long i = 0; i < count; i++)
        require_result(position(i)[0] == 40 && position(i)[1] == 20);
    print_figures((built - began) / tasks, (ran - built) / MOVING_TICKS,
                  (peak_bytes() - bytes_before) / tasks);
}

static void churn(long count)
{
    std::vector<std::array<float, 2>> points(CHURN_LIFE * count);
    std::vector<std::optional<tween>> trees(CHURN_LIFE * count);
    const double began = cpu_nanoseconds();
    for (int tick = 0; tick < CHURN_TICKS; tick++) {
        const long fresh = tick % CHURN_LIFE * count;
        const long doomed = (tick + CHURN_LIFE - CHURN_CANCEL_AT) % CHURN_LIFE * count;
        for (long i = 0; i < count; i++) {
            require_result(tick < CHURN_LIFE || points[fresh + i][0] == (i % 2 ? 5.F : 20.F));
            auto &tree = trees[fresh + i].emplace(tweeny::from(0.F, 0.F));
            tree.to(10.F, 5.F).during(200).to(10.F, 5.F).during(100).to(20.F, 10.F).during(100);
            if (i % 2)
                trees[doomed + i].reset();
        }
        for (long i = 0; i < CHURN_LIFE * count; i++) {
            if (!trees[i])
                continue;
            const long age = (tick - i / count) % CHURN_LIFE + 1;
            points[i] = trees[i]->seek(int32_t(age * 1000 / 60), true);
            if (trees[i]->progress() >= 1)
                trees[i].reset();
        }
    }
    print_figures(0, (cpu_nanoseconds() - began) / CHURN_TICKS, 0);
}

int main(int argc, char **argv)
{
    const long count = argc == 3 ? strtol(argv[2], nullptr, 10) : 0;
    if (count < 1)
        return 2;
    const std::string workload = argv[1];
    if (workload == "movers" || workload == "staggered") {
        std::vector<std::array<float, 2>> points(count);
        movers(count, workload == "staggered", nullptr, [&](long i) { return points[i].data(); });
    } else if (workload == "scattered") {
        std::vector<game_object> objects(count);
        long *order = shuffled(count);
        movers(count, true, order, [&](long i) { return objects[order[i]].position; });
        free(order);
    } else if (workload == "churn") {
        churn(count);
    } else {
        return 2;
    }
}
