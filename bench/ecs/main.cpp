// The plain work of an entity system, with history off, beside EnTT.
#include <algorithm>

#include "by_reprise.hpp"
#include "support/suite.hpp"

#ifdef REPRISE_HAS_ENTT
#include "by_entt.hpp"
#endif

namespace ecs_bench {
namespace {

using reprise::bench::Suite;

/// Two runs make a round: in the cases that change structure, the second undoes the first.
constexpr int runs_per_round = 2;

template <class Case>
void add_case(Suite& suite, const std::string& name, Case& timed) {
    suite.add(name, [&timed] {
        for (int run = 0; run < runs_per_round; ++run) {
            timed.run();
            benchmark::ClobberMemory();
        }
    });
}

/// Compares a system with the fastest of the `Baselines`, if there are any.
template <class System, class... Baselines>
void compare(Suite& suite, const std::string& name, [[maybe_unused]] const std::string& target) {
    by_reprise::Case<System> ours;
    std::tuple<Baselines...> theirs;
    for (int run = 0; run < 2 * runs_per_round; ++run) {
        ours.run();
        const auto agrees = [&](auto&... each) { return ((each.run(), each.result() == ours.result()) && ...); };
        REPRISE_EXPECTS(std::apply(agrees, theirs), "the baseline and the world must agree");
    }

    std::vector<std::string> names;
    add_case(suite, name + "/reprise", ours);
    [[maybe_unused]] const auto add_baseline = [&](auto& baseline) {
        add_case(suite, names.emplace_back(name + "/entt_" + std::to_string(names.size() + 1)), baseline);
    };
    std::apply([&](auto&... each) { (add_baseline(each), ...); }, theirs);
    suite.measure(31, 0.03);

    const double seconds = suite.seconds(name + "/reprise");
    suite.figure(name + "_ns", seconds * 1e9 / (runs_per_round * entity_count), "for one entity and operation");
    if (names.empty())
        return Suite::skip(name + "_speedup_vs_entt", "EnTT is not installed");
    double fastest = suite.seconds(names.front());
    for (const std::string& baseline : names)
        fastest = std::min(fastest, suite.seconds(baseline));
    suite.figure(name + "_speedup_vs_entt", fastest / seconds, "target: at least " + target);
}

} // namespace
} // namespace ecs_bench

#ifdef REPRISE_HAS_ENTT
using enum ecs_bench::by_entt::Style;
#define WITH_ENTT(...) , __VA_ARGS__
#else
#define WITH_ENTT(...)
#endif

int main(int argc, char** argv) {
    using namespace ecs_bench;
    Suite suite(argc, argv);
    compare<by_reprise::Iterate WITH_ENTT(by_entt::Iterate)>(suite, "iterate", "1");
    compare<by_reprise::Lookup WITH_ENTT(by_entt::Lookup)>(suite, "lookup", "0.5");
    compare<by_reprise::CreateDestroy WITH_ENTT(by_entt::CreateDestroy<one_by_one, one_by_one>,
                                                by_entt::CreateDestroy<ranges, one_by_one>,
                                                by_entt::CreateDestroy<ranges, ranges>)>(suite, "create_destroy", "1");
    compare<by_reprise::AddRemove WITH_ENTT(by_entt::AddRemove<one_by_one>, by_entt::AddRemove<ranges>)>(
        suite, "add_remove", "0.5");
    return suite.report();
}
