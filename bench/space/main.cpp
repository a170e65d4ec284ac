// One tick of a crowd: rebuild an index of 100,000 boxes, then ask 10,000 range queries.
// The baseline is the usual alternative: sort by x each tick, and scan the strip that a query covers.
#include <algorithm>
#include <array>

#include <reprise/core/random.hpp>
#include <reprise/space.hpp>

#include "support/suite.hpp"

namespace {
using namespace reprise;
using namespace reprise::space;

constexpr int crowd = 100'000;
constexpr int queries = 10'000;
constexpr Vec2 half_body{0.5_fx, 0.5_fx};
constexpr Vec2 half_query{4, 4};

struct Body {
    Box box;
    Grid::Id id = 0;
};

struct SortedStrip {
    std::vector<Body> bodies;

    void rebuild(const std::vector<Body>& all) {
        bodies = all;
        std::sort(bodies.begin(), bodies.end(), [](const Body& a, const Body& b) { return a.box.min.x < b.box.min.x; });
    }

    void query(const Box& area, std::vector<Grid::Id>& found) const {
        found.clear();
        auto body = std::partition_point(bodies.begin(), bodies.end(),
                                         [&](const Body& b) { return b.box.max.x <= area.min.x; });
        for (; body != bodies.end() && body->box.min.x < area.max.x; ++body)
            if (overlaps(body->box, area))
                found.push_back(body->id);
        std::sort(found.begin(), found.end());
    }
};

} // namespace

int main(int argc, char** argv) {
    bench::Suite suite(argc, argv);
    RandomGenerator random(1);
    std::vector<Body> bodies(crowd);
    for (Body& body : bodies)
        body = {Box::around({random.unit() * 1000, random.unit() * 1000}, half_body), random.next()};

    // The crowd sways, since a grid does not sort the same shapes twice.
    std::array<std::vector<Body>, 2> poses{bodies, bodies};
    for (Body& body : poses[1])
        body.box = body.box.moved({0.1_fx, 0.1_fx});

    Grid grid(4);
    SortedStrip strip;
    std::vector<Grid::Id> found;
    const auto rebuild = [](Grid& index, const std::vector<Body>& all) {
        index.clear();
        for (const Body& body : all)
            index.insert(body.id, body.box);
        index.build();
    };
    const auto ask = [&](const auto& index) {
        std::uint64_t checksum = 0;
        for (int query = 0; query < queries; ++query) {
            index.query(Box::around(bodies[query].box.min, half_query), found);
            for (const Grid::Id id : found)
                checksum = checksum * 31 + id;
        }
        return checksum;
    };
    rebuild(grid, bodies);
    strip.rebuild(bodies);
    REPRISE_EXPECTS(ask(grid) == ask(strip), "the grid and the baseline must find the same");

    Grid swaying(4);
    suite.add("grid rebuild", [&, pose = std::size_t{0}]() mutable { rebuild(swaying, poses[++pose % 2]); });
    suite.add("grid unchanged", [&] { rebuild(grid, bodies); });
    suite.add("grid queries", [&] { benchmark::DoNotOptimize(ask(grid)); });
    suite.add("strip rebuild", [&] { strip.rebuild(bodies); });
    suite.add("strip queries", [&] { benchmark::DoNotOptimize(ask(strip)); });
    suite.measure();

    suite.figure("grid_rebuild_ns_per_shape", suite.seconds("grid rebuild") * 1e9 / crowd);
    suite.figure("grid_unchanged_ns_per_shape", suite.seconds("grid unchanged") * 1e9 / crowd);
    suite.figure("grid_query_ns", suite.seconds("grid queries") * 1e9 / queries);
    suite.figure("grid_speedup_vs_sorted_strip", (suite.seconds("strip rebuild") + suite.seconds("strip queries")) /
                                                     (suite.seconds("grid rebuild") + suite.seconds("grid queries")));
    return suite.report();
}
