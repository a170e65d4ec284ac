#include "harness/studio/studio.hpp"

namespace reprise::harness::studio {

void add_graph_routes(Routes& /*routes*/, Studio& /*studio*/) {}

} // namespace reprise::harness::studio
