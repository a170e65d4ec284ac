#pragma once

#include <reprise/fsm/machine.hpp>

// Code, trees and graphs name states without saying of which instruction set, and may ask about machines of several
// kinds. So a name counts as misspelt only if no set in the content has it.
namespace reprise::fsm::detail {

/// The id under which `Content::has_part` knows a state.
[[nodiscard]] constexpr std::uint64_t state_part(std::uint64_t state_id) {
    return reprise::detail::combine(name_id("state"), state_id);
}

/// What `Machine::in` gives, or a failure for a name that is misspelt.
[[nodiscard]] Result<bool> is_in(const Machine& machine, std::string_view state, const Content& content);

/// The first name of the states that have this name today, or the name itself if they do not agree on one.
[[nodiscard]] std::string_view stored_state_name(std::string_view state, const Content& content);

} // namespace reprise::fsm::detail
