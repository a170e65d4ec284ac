// The command list: Duel's own, or another file's fitted to Duel's moves.
#pragma once

#include <reprise/input/commands.hpp>

namespace duel {

/// The list in `folder`. With `other`, a JSON or MUGEN file, that file's entries take the place of those that they map
/// to. What did not map is in the result's `source().warnings`.
reprise::Result<reprise::input::CommandList> load_move_list(const std::string& folder, const std::string& other);

} // namespace duel
