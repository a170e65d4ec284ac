#pragma once

#include <reprise/ecs/schedule.hpp>

#include "ecs/footprint.hpp"

namespace reprise::detail {

/// Which of a world's systems run at once: a list of stages, each of jobs that do not conflict.
class Plan {
public:
    /// Systems that one thread runs in turn.
    using Job = std::vector<std::size_t>;
    using Stage = std::vector<Job>;

    explicit Plan(WorldCore& world);
    /// Whether a world with this schedule has to make one: to check it, or to follow it.
    [[nodiscard]] static bool is_needed(const Schedule& schedule);

    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    [[nodiscard]] bool overlaps() const;
    [[nodiscard]] const Footprint& footprint(std::size_t system) const { return footprints_[system]; }
    /// The conflicts within parallel schedules.
    [[nodiscard]] const std::vector<Diagnostic>& refusals() const { return refusals_; }
    /// The stages, and what keeps each system from an earlier one.
    [[nodiscard]] std::string text() const;

private:
    struct Wait {
        std::size_t earlier;
        std::string reason;
    };

    void find_waits(const Schedule& schedule);
    void lay_out();
    [[nodiscard]] const std::string& name_of(std::size_t system) const;

    const WorldCore* world_;
    std::vector<Footprint> footprints_;
    std::vector<std::size_t> runners_;     ///< The systems that have a `run`.
    std::vector<std::vector<Wait>> waits_; ///< For each system; none that follows from the others.
    std::vector<Stage> stages_;
    std::vector<Diagnostic> refusals_;
};

} // namespace reprise::detail
