#pragma once

#include <map>

#include <reprise/sim/difference.hpp>

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// The byte with which GCC fills a variable that has no initialiser.
inline constexpr std::uint8_t gcc_filler = 0xfe;

/// Finds a member of a component, a resource or a local that was never given a value.
///
/// Comparing two worlds seldom shows one: an optimiser makes it a constant, and without one it often holds what the
/// same system left on the stack. So games are compiled with -ftrivial-auto-var-init=pattern, which fills such
/// variables with known bytes, and this looks for them. To raise no false alarm, it looks only at members that have no
/// initialiser, and only where those bytes are impossible or most unlikely: not in an integer of 8 or 16 bits.
/// Not every compiler can fill variables. Then a variable with such a member counts as a finding, whatever it holds.
class UnsetMembers {
public:
    /// The first one, without a tick or a system.
    [[nodiscard]] std::optional<Difference> find(WorldReader world);
    /// The first member of a variable of this type that may have been left without a value.
    [[nodiscard]] std::optional<Difference> find_in_variable(const Type& type);

    /// The parts of a type that are worth looking at. An array or a list has one part, for its elements.
    struct Search {
        const Type* type = nullptr;
        const Field* field = nullptr; ///< Null unless it is a member of a structure.
        std::vector<Search> parts;
    };

private:
    /// Null if the type has no such parts.
    [[nodiscard]] const Search* search_for(const Type& type);

    std::map<const Type*, std::optional<Search>> searches_;
};

} // namespace reprise::detail
