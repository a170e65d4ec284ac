#pragma once

#include <reprise/ecs/schedule.hpp>

#include "ecs/footprint.hpp"

namespace reprise::detail {

/// Which of a world's systems run at once. The plan is a list of stages that run one after another. A stage is a set of
/// jobs that threads may run at the same time, and a job is a list of systems that one thread runs in order.
///
/// It is made once, when the world is created. Each system gets a `Footprint` of all that its turn can touch. A system
/// waits for an earlier one if they are in a sequence or if their footprints conflict, and it goes into the first stage
/// after all that it waits for. Systems that share a stage therefore cannot see each other's writes, and the result
/// equals that of running them in the schedule's order.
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
    std::vector<std::size_t> runners_;     ///< The systems that have a `run`, in order.
    std::vector<std::vector<Wait>> waits_; ///< For each system, without those that other waits imply.
    std::vector<Stage> stages_;
    std::vector<Diagnostic> refusals_;
};

} // namespace reprise::detail
