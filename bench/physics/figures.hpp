#pragma once

#include "support/suite.hpp"

// Each measures its cases and records its figures.
namespace reprise::bench {

void measure_casts(Suite& suite);
void measure_mover(Suite& suite);
void measure_rigid_bodies(Suite& suite);

} // namespace reprise::bench
