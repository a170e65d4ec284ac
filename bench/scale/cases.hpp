#pragma once

#include "support/suite.hpp"

namespace scale {

/// How Gate's time and memory grow with its guards, and how many of them fit a frame.
void measure_guards(reprise::bench::Suite& suite);
/// What a second thread gains.
void measure_two_threads(reprise::bench::Suite& suite);

} // namespace scale
