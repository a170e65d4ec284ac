#pragma once

#include <reprise/ecs/profile.hpp>

#include "harness/commands.hpp"

namespace reprise::harness::detail {

/// The threads and the measurements that the command line asks for.
class Instruments {
public:
    /// Fits them to the schedule, which takes them to every world of the run.
    Instruments(const Arguments& arguments, Schedule& schedule);

    /// What a world that is never rewound should keep: a profile has journal bytes to show only if there is some.
    [[nodiscard]] Tick history() const { return profile_ != nullptr ? 8 : 0; }

    /// Adds the plan and the profile to the report, and writes the trace.
    [[nodiscard]] Result<Report> add_findings(const Context& context, Report report) const;

private:
    std::shared_ptr<Profile> profile_;
};

} // namespace reprise::harness::detail
