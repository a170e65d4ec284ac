#pragma once

#include <span>

#include "input/parser.hpp"

namespace reprise::input::detail {

/// Rewrites parsed `steps` to mean what they do under `MatchRules::mugen`: which may share a tick, what `>` forbids,
/// and what counts as a release. The rules that erase progress are the matcher's. `buttons` are all that the list has.
void apply_mugen_rules(std::span<Step> steps, Pad buttons);

} // namespace reprise::input::detail
