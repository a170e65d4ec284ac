#pragma once

#include <reprise/ecs/profile.hpp>

#include "harness/commands.hpp"

namespace reprise::harness::detail {

/// The threads and the measurements that the command line asks for.
class Instruments {
public:
    /// Sets the executor and the profile on the schedule, so that every world of the run gets them.
    Instruments(const Arguments& arguments, Schedule& schedule);

    /// The ticks of history for a world that is never rewound. A profile needs some, or it has no journal bytes to
    /// show.
    [[nodiscard]] Tick history() const { return profile_ != nullptr ? 8 : 0; }

    /// Adds the plan and the profile to the report, and writes the trace.
    [[nodiscard]] Result<Report> add_findings(const Context& context, Report report) const;

private:
    std::shared_ptr<Profile> profile_;
};

} // namespace reprise::harness::detail
