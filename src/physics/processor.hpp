#pragma once

namespace reprise::physics {

/// Does nothing when called. A program that links it ends with a message, as it is loaded, on a processor that cannot
/// run Jolt.
void demand_processor();

} // namespace reprise::physics
