// Gate's rules, which need no window.
#pragma once

#include <reprise/sim/game.hpp>

#include "gate/rules/state.hpp"

namespace gate {

[[nodiscard]] Game make_game();
[[nodiscard]] std::string default_content_folder();
[[nodiscard]] Result<Content> load_content(const std::string& folder);

/// What a computer player holds on the next tick. It depends on the world alone, and so on its seed.
[[nodiscard]] Held bot(const World& world);
[[nodiscard]] std::string summary(const World& world);

} // namespace gate
