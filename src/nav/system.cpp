// Serves the seekers' searches, one after another, within each tick's budget.
//
// A search is a pure function of its question, and so is the number of nodes that it expands. The world therefore holds
// only the question and the budget that has been spent on it, and the answer arrives on the tick when that reaches the
// number. The open list and the visited nodes are a cache outside the world. After a rewind the cache is ahead of the
// world, and the answer just waits for its tick; after a load it is empty, and catches up.
#include <reprise/nav/system.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "core/internal/format.hpp"
#include "nav/search.hpp"

namespace reprise::nav {
namespace detail {

struct SearchMemory::Parts {
    /// The first is for new searches. The others keep the latest long ones, which a rollback may ask for again.
    std::array<Search, 3> searches;
    Closure closure;
    RegionWalk walk;
    std::vector<Waypoint> path;
    std::vector<std::pair<Tick, Entity>> line; ///< A heap, with the seeker who has waited longest on top.
};

SearchMemory::SearchMemory() : parts_(std::make_unique<Parts>()) {}
SearchMemory::~SearchMemory() = default;

class Searches {
public:
    explicit Searches(const System& system)
        : system_(system), memory_(*system.memory_->parts_),
          closed_(system.doors_->ids.begin(), system.doors_->ids.end()), left_(system.budget_->paths) {}

    void run() {
        if (system_.known_doors_.read().ids != system_.doors_->ids) {
            *system_.known_doors_ = *system_.doors_;
            for (const auto [entity, seeker] : system_.all_)
                if (const Map* map = map_of(seeker);
                    seeker.is_under_way() && map != nullptr && map->network()->has_doors())
                    heed_doors(system_.seekers_[entity], *map->network());
        }
        const bool is_running = form_line();
        if (is_running && !go_on(system_.running_.read().seeker))
            return;
        auto& line = memory_.line;
        std::make_heap(line.begin(), line.end(), std::greater());
        for (; left_ > 0 && !line.empty(); line.pop_back()) {
            std::pop_heap(line.begin(), line.end(), std::greater());
            begin(line.back().second);
            go_on(line.back().second);
        }
    }

private:
    /// A search that would take a rollback more than this many ticks' budgets to repeat is kept.
    static constexpr std::int64_t long_search_ticks = 4;

    [[nodiscard]] const Map* map_of(const Seeker& seeker) const { return system_.content_->find(seeker.map_); }

    /// Where a search for the seeker would begin, in the map's coordinates. One that keeps to links finishes its link.
    [[nodiscard]] static Vec2 start_of(const Seeker& seeker, const Network& network) {
        const bool is_on_link = network.keeps_to_links() && !seeker.path().empty();
        return (is_on_link ? seeker.path().front().position : seeker.position_) - seeker.offset_;
    }

    /// The first and last node of a search, if a way leads from one to the other. It sets the memory's closure.
    [[nodiscard]] std::optional<std::pair<Node, Node>> ends_of(const Network& network, Vec2 from, Vec2 to,
                                                               std::span<const std::uint64_t> closed) {
        network.close(closed, memory_.closure);
        const std::pair ends{network.node_at(from, memory_.closure), network.goal_at(to, memory_.closure)};
        if (!network.connects(ends.first, ends.second, memory_.closure, memory_.walk))
            return std::nullopt;
        return ends;
    }

    /// Lists the seekers who wait, and says whether the search of an earlier tick is still wanted.
    bool form_line() {
        bool is_running = false;
        memory_.line.clear();
        memory_.line.reserve(std::bit_ceil(system_.all_.size()));
        for (const auto [entity, seeker] : system_.all_) {
            if (seeker.turn_ < SearchTurn::asked)
                continue;
            if (map_of(seeker) == nullptr) {
                system_.faults_.report(reprise::detail::format(
                    "the Seeker of entity {} has no map: make it with the Ref of a nav::Map", to_string(entity)));
                system_.seekers_[entity].end(Trip::no_path);
            } else if (seeker.turn_ == SearchTurn::running && entity == system_.running_.read().seeker) {
                is_running = true;
            } else if (seeker.turn_ == SearchTurn::queued || admit(system_.seekers_[entity])) {
                memory_.line.emplace_back(seeker.queued_at_, entity);
            }
        }
        return is_running;
    }

    /// Puts a seeker at the end of the line, unless there is no path, which it need not wait to be told.
    bool admit(Seeker& seeker) {
        const Network& network = *map_of(seeker)->network();
        if (!ends_of(network, start_of(seeker, network), seeker.goal_ - seeker.offset_, closed_)) {
            refuse(seeker);
            return false;
        }
        seeker.turn_ = SearchTurn::queued;
        seeker.queued_at_ = *system_.tick_;
        return true;
    }

    static void refuse(Seeker& seeker) {
        if (seeker.path().empty() || seeker.path().front().travel == Travel::walk)
            return seeker.end(Trip::no_path);
        // To give up in the middle of a jump would be to fall.
        seeker.turn_ = SearchTurn::wanted;
        seeker.keep_waypoints(1);
    }

    void begin(Entity entity) {
        Seeker& seeker = system_.seekers_[entity];
        seeker.turn_ = SearchTurn::running;
        RunningSearch& running = *system_.running_;
        running.seeker = entity;
        running.from = start_of(seeker, *map_of(seeker)->network());
        running.to = seeker.goal_ - seeker.offset_;
        running.was_moving = !seeker.path().empty();
        running.spent = 0;
        running.closed.assign(closed_);
    }

    /// Spends budget on the running search, and says whether it has ended.
    bool go_on(Entity entity) {
        const RunningSearch& running = system_.running_.read();
        const std::shared_ptr<const Network>& network = map_of(system_.seekers_.read()[entity])->network();
        const auto ends = ends_of(*network, running.from, running.to, running.closed);
        if (!ends) {
            refuse(system_.seekers_[entity]);
            return true;
        }
        Search& search = search_for(network, ends->first, ends->second);
        const std::int64_t limit = running.spent + left_;
        if (!search.completes_within(limit)) {
            system_.running_->spent = static_cast<std::uint32_t>(limit);
            left_ = 0;
            return false;
        }
        left_ = std::min(left_, limit - search.expansions());
        network->trace(search, running.from, running.to, memory_.path);
        deliver(system_.seekers_[entity], search);
        return true;
    }

    [[nodiscard]] Search& search_for(const std::shared_ptr<const Network>& network, Node start, Node goal) {
        auto& searches = memory_.searches;
        const std::uint64_t key = Search::key_of(*network, memory_.closure, {&start, 1}, goal);
        for (Search& search : searches)
            if (search.answers(key))
                return search;
        if (searches.front().expansions() > long_search_ticks * system_.budget_->paths)
            std::rotate(searches.begin(), searches.end() - 1, searches.end());
        searches.front().begin(network, memory_.closure, {&start, 1}, goal);
        return searches.front();
    }

    /// Gives the seeker the memory's path. While it waited, it may have moved, and its goal or the doors changed.
    void deliver(Seeker& seeker, const Search& search) {
        const RunningSearch& running = system_.running_.read();
        const Network& network = search.network();
        std::span<Waypoint> path = memory_.path;
        if (const Vec2 start = start_of(seeker, network); running.was_moving && start != running.from) {
            const std::optional<std::size_t> joined = network.join(start, path, search.closure());
            if (!joined) {
                // It waits for the next answer, so that that one begins where it stands.
                seeker.turn_ = SearchTurn::asked;
                return seeker.keep_waypoints(network.keeps_to_links() ? 1 : 0);
            }
            path = path.subspan(*joined);
        }
        for (Waypoint& waypoint : path)
            waypoint.position += seeker.offset_;
        if (!seeker.path().empty() && seeker.path().front().position == path.front().position)
            path.front() = seeker.path().front();
        else
            path.front() = {path.front().position};
        seeker.path_.assign(path);
        seeker.next_ = 0;
        seeker.trip_ = Trip::moving;
        seeker.turn_ = seeker.goal_ - seeker.offset_ == running.to ? SearchTurn::none : SearchTurn::wanted;
        if (network.has_doors() &&
            !std::equal(closed_.begin(), closed_.end(), running.closed.begin(), running.closed.end()))
            heed_doors(seeker, network);
    }

    /// Cuts the seeker's path before the first closed door. It searches again in any case, as a shorter way may be
    /// open.
    void heed_doors(Seeker& seeker, const Network& network) {
        if (seeker.turn_ == SearchTurn::none)
            seeker.turn_ = SearchTurn::asked;
        network.close(closed_, memory_.closure);
        std::size_t clear = 0;
        Vec2 from = seeker.position_;
        for (const Waypoint& waypoint : seeker.path()) {
            if (memory_.closure.blocks(from - seeker.offset_, waypoint.position - seeker.offset_))
                break;
            from = waypoint.position;
            ++clear;
        }
        seeker.keep_waypoints(clear);
    }

    const System& system_;
    SearchMemory::Parts& memory_;
    std::span<const std::uint64_t> closed_;
    std::int64_t left_; ///< Of this tick's budget.
};

} // namespace detail

void System::run() const {
    detail::Searches(*this).run();
}

} // namespace reprise::nav
