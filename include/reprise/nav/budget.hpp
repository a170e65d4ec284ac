#pragma once

#include <reprise/core/ranged.hpp>

namespace reprise::nav {

/// A resource: how many nodes a tick may search. It decides on which tick a result arrives, so it is in the world.
struct Budget {
    Ranged<1, INT32_MAX> paths = 2000; ///< For all seekers together.
    Ranged<1, INT32_MAX> flows = 4000; ///< For all flow fields together.

    static std::string reprise_name() { return "reprise.NavBudget"; }
};
REPRISE_FIELDS(Budget, paths, flows);

} // namespace reprise::nav
