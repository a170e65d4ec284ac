// Flow fields: Dijkstra's algorithm from the goals outward, after which each node's predecessor is its next step.
//
// As with paths (see system.cpp), the world holds only the questions and the budget spent, and the fields are a cache.
#include <reprise/nav/flow.hpp>

#include <algorithm>
#include <deque>

#include "core/internal/format.hpp"
#include "nav/search.hpp"
#include "nav/tile_network.hpp"

namespace reprise::nav {
namespace detail {
namespace {

/// Sorted, so that neither the order of goals nor a move within a tile makes another field.
void find_sources(const Network& network, std::span<const Vec2> goals, const Closure& closure,
                  std::vector<Node>& sources) {
    sources.clear();
    for (const Vec2 goal : goals)
        if (const Node node = network.node_at(goal, closure); node != no_node)
            sources.push_back(node);
    std::sort(sources.begin(), sources.end());
}

} // namespace

struct FlowMemory::Parts {
    struct Kept {
        FlowField field;
        std::uint64_t last_use = 0;
    };

    std::deque<Kept> kept;
    std::uint64_t uses = 0;
    std::vector<std::pair<Entity, const FlowField*>> complete; ///< For this tick, by entity.
    bool has_run = false;
    Closure closure;
    std::vector<Node> sources;
};

FlowMemory::FlowMemory() : parts_(std::make_unique<Parts>()) {}
FlowMemory::~FlowMemory() = default;

void FlowMemory::clear() {
    parts_->complete.clear();
    parts_->has_run = false;
}

const FlowField* FlowMemory::find(Entity flow) const {
    REPRISE_EXPECTS_OR_FAULT(parts_->has_run, "nav::FlowSystem must come before the systems that read nav::Flows");
    const auto& all = parts_->complete;
    const auto found = std::partition_point(all.begin(), all.end(), [&](auto& entry) { return entry.first < flow; });
    return found != all.end() && found->first == flow ? found->second : nullptr;
}

class FlowBuilder {
public:
    explicit FlowBuilder(const FlowSystem& system)
        : system_(system), memory_(*system.memory_->parts_),
          closed_(system.doors_->ids.begin(), system.doors_->ids.end()),
          most_kept_(fields_per_flow * system.all_.size()) {}

    void run() {
        std::int64_t building = 0;
        for (const auto [entity, flow] : system_.all_) {
            if (const Map* map = map_of(flow)) {
                heed_goals(entity, flow, *map->network());
                building += flow.building_.goals.empty() ? 0 : 1;
            } else if (!flow.goals_.empty()) {
                system_.faults_.report(reprise::detail::format(
                    "the Flow of entity {} needs the Ref of a nav::Map of tiles", to_string(entity)));
                system_.flows_[entity].goals_.clear();
            }
        }
        for (const auto [entity, flow] : system_.all_) {
            const Map* map = map_of(flow);
            if (map != nullptr && !flow.building_.goals.empty())
                build(system_.flows_[entity], *map, std::max<std::int64_t>(system_.budget_->flows / building, 1));
            if (map != nullptr && !flow.complete_.goals.empty()) {
                const FlowField& field = field_for(*map, flow.complete_);
                field.search_->completes_within(INT64_MAX);
                memory_.complete.emplace_back(entity, &field);
            }
        }
        std::sort(memory_.complete.begin(), memory_.complete.end(), [](auto& a, auto& b) { return a.first < b.first; });
        memory_.has_run = true;
    }

private:
    /// The one that is being built, the one in use, and two earlier ones for rollbacks.
    static constexpr std::size_t fields_per_flow = 4;

    [[nodiscard]] const Map* map_of(const Flow& flow) const {
        const Map* map = system_.content_->find(flow.map_);
        return map != nullptr && map->network()->is_tiles() ? map : nullptr;
    }

    /// It also sets the memory's closure and sources.
    std::uint64_t key_of(const Network& network, std::span<const Vec2> goals, std::span<const std::uint64_t> closed) {
        network.close(closed, memory_.closure);
        find_sources(network, goals, memory_.closure, memory_.sources);
        return Search::key_of(network, memory_.closure, memory_.sources, no_node);
    }

    /// A field that has been begun is always finished, or goals that keep moving would never get one.
    void heed_goals(Entity entity, const Flow& flow, const Network& network) {
        if (flow.goals_.empty()) {
            if (!flow.complete_.goals.empty() || !flow.building_.goals.empty())
                system_.flows_[entity] = Flow(flow.map_);
        } else if (flow.building_.goals.empty() &&
                   (flow.complete_.goals.empty() || key_of(network, flow.goals_, closed_) !=
                                                        key_of(network, flow.complete_.goals, flow.complete_.closed))) {
            FlowQuestion& question = system_.flows_[entity].building_;
            question.goals = flow.goals_;
            question.closed.assign(closed_);
        }
    }

    void build(Flow& flow, const Map& map, std::int64_t share) {
        const std::int64_t limit = flow.spent_ + share;
        if (field_for(map, flow.building_).search_->completes_within(limit)) {
            flow.complete_ = flow.building_;
            flow.building_.goals.clear();
            flow.spent_ = 0;
        } else {
            flow.spent_ = static_cast<std::uint32_t>(limit);
        }
    }

    /// A flow uses at most two fields in a tick, so the one that was used longest ago is not in use.
    [[nodiscard]] const FlowField& field_for(const Map& map, const FlowQuestion& question) {
        const std::uint64_t key = key_of(*map.network(), question.goals, question.closed);
        auto& kept = memory_.kept;
        auto found = std::find_if(kept.begin(), kept.end(), [&](auto& one) { return one.field.search_->answers(key); });
        if (found == kept.end()) {
            if (kept.size() < most_kept_)
                kept.push_back({FlowField()});
            found =
                std::min_element(kept.begin(), kept.end(), [](auto& a, auto& b) { return a.last_use < b.last_use; });
            found->field.search_->begin(map.network(), memory_.closure, memory_.sources, no_node);
        }
        found->last_use = ++memory_.uses;
        return found->field;
    }

    const FlowSystem& system_;
    FlowMemory::Parts& memory_;
    std::span<const std::uint64_t> closed_;
    std::size_t most_kept_;
};

} // namespace detail

void FlowSystem::run() const {
    detail::FlowBuilder(*this).run();
}

FlowField::FlowField() : search_(std::make_unique<detail::Search>()) {}
FlowField::FlowField(FlowField&& other) noexcept = default;
FlowField& FlowField::operator=(FlowField&& other) noexcept = default;
FlowField::~FlowField() = default;

Result<FlowField> FlowField::make(const Map& map, std::span<const Vec2> goals) {
    if (!map.network()->is_tiles())
        return fail("a flow field needs a map of tiles, not a graph");
    detail::Closure closure;
    map.network()->close({}, closure);
    std::vector<detail::Node> sources;
    detail::find_sources(*map.network(), goals, closure, sources);
    FlowField field;
    field.search_->begin(map.network(), closure, sources, detail::no_node);
    field.search_->completes_within(INT64_MAX);
    return field;
}

Vec2 FlowField::follow(Vec2 position, Fixed speed) const {
    const auto& tiles = static_cast<const detail::TileNetwork&>(search_->network());
    detail::Node node = tiles.node_at(position, search_->closure());
    if (node == detail::no_node || !search_->has_reached(node))
        return {};
    // An agent that would graze a corner on its way to the next node goes to the middle of its own first.
    if (const detail::Node next = search_->via(node);
        next != detail::no_node && tiles.is_clear(position, tiles.position(next), search_->closure()))
        node = next;
    return move_toward(position, tiles.position(node), speed) - position;
}

std::optional<Fixed> FlowField::cost(Vec2 position) const {
    const detail::Node node = search_->network().node_at(position, search_->closure());
    if (node == detail::no_node || !search_->has_reached(node))
        return std::nullopt;
    return search_->network().in_units(search_->cost(node));
}

std::uint64_t FlowField::content_hash() const {
    return search_->key();
}

} // namespace reprise::nav
