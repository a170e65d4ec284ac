#pragma once

#include <reprise/ecs/components.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/nav/budget.hpp>
#include <reprise/nav/doors.hpp>
#include <reprise/nav/seeker.hpp>

namespace reprise::nav {
namespace detail {

/// All that the world knows of the search that is under way: its question, and how much budget it has had.
struct RunningSearch {
    Entity seeker;
    Vec2 from;
    Vec2 to;
    bool was_moving = false;
    std::uint32_t spent = 0;
    Vector<std::uint64_t> closed; ///< The doors that were closed when it began.

    static std::string reprise_name() { return "reprise.RunningSearch"; }
};
REPRISE_FIELDS(RunningSearch, seeker, from, to, was_moving, spent, closed);

/// The working memory of searches. It is a cache: losing it changes no result.
class SearchMemory {
public:
    SearchMemory();
    ~SearchMemory();
    void clear() {}

private:
    friend class Searches;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace detail

/// The system that searches for every `Seeker`, within the tick's `Budget`, in the order in which they asked.
class System {
public:
    /// Serves the seekers.
    void run() const;
    /// Its name in files.
    static std::string reprise_name() { return "reprise.Seekers"; }

private:
    friend class detail::Searches;

    Group<Entity, Read<Seeker>> all_;
    Write<Seeker> seekers_;
    ReadResource<Budget> budget_;
    ReadResource<ClosedDoors> doors_;
    Local<ClosedDoors> known_doors_;
    Local<detail::RunningSearch> running_;
    Scratch<detail::SearchMemory> memory_;
    ReadContent content_;
    CurrentTick tick_;
    Faults faults_;

    friend REPRISE_SYSTEM(System, all_, seekers_, budget_, doors_, known_doors_, running_, memory_, content_, tick_,
                          faults_);
};

} // namespace reprise::nav
