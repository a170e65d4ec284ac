#include <reprise/nav/map.hpp>

#include "core/internal/format.hpp"
#include "nav/search.hpp"

namespace reprise::nav {
namespace {

Result<> check_doors(const std::vector<Door>& doors) {
    using reprise::detail::format;
    for (std::size_t index = 0; index < doors.size(); ++index) {
        const auto& [name, area] = doors[index];
        if (name.empty())
            return fail(format("door {} has no name", index));
        if (area.min.x >= area.max.x || area.min.y >= area.max.y)
            return fail(format("door \"{}\" needs an area with a width and a height", name));
        if (!detail::is_within_limit(area.min) || !detail::is_within_limit(area.max))
            return fail(format("door \"{}\" reaches beyond the limit of coordinates", name));
    }
    return {};
}

Result<Ref<Map>> add_network(Content& content, std::string_view name,
                             const Result<std::shared_ptr<const detail::Network>>& network) {
    if (!network)
        return fail(network.error(), name);
    return content.add(name, Map(*network));
}

/// The ends of a search with every door open.
struct OpenQuestion {
    OpenQuestion(const detail::Network& network, Vec2 from, Vec2 to) {
        network.close({}, closure);
        start = network.node_at(from, closure);
        goal = network.goal_at(to, closure);
        detail::RegionWalk walk;
        has_answer = network.connects(start, goal, closure, walk);
    }

    detail::Closure closure;
    detail::Node start;
    detail::Node goal;
    bool has_answer;
};

} // namespace

Result<Ref<Map>> Map::add_to(Content& content, std::string_view name, const Tiles& tiles, const TileOptions& options) {
    return add_network(content, name,
                       check_doors(options.doors).and_then([&] { return detail::make_network(tiles, options); }));
}

Result<Ref<Map>> Map::add_to(Content& content, std::string_view name, const Graph& graph,
                             const std::vector<Door>& doors) {
    return add_network(content, name, check_doors(doors).and_then([&] { return detail::make_network(graph, doors); }));
}

std::optional<Path> Map::find_path(Vec2 from, Vec2 to) const {
    const OpenQuestion question(*network_, from, to);
    if (!question.has_answer)
        return std::nullopt;
    detail::Search search;
    search.begin(network_, question.closure, {&question.start, 1}, question.goal);
    search.completes_within(INT64_MAX);
    Path path{.cost = network_->in_units(search.cost(question.goal))};
    network_->trace(search, from, to, path.waypoints);
    return path;
}

bool Map::connects(Vec2 from, Vec2 to) const {
    return OpenQuestion(*network_, from, to).has_answer;
}

std::uint64_t Map::content_hash() const {
    return network_->hash();
}

} // namespace reprise::nav
