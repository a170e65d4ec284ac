#pragma once

#include <reprise/ecs/system.hpp>

namespace reprise {
namespace detail {
struct Untyped;
}

/// A game's rules: its systems, in the order in which they run. Worlds learn all other types from the systems' fields.
class Schedule {
public:
    /// Appends systems.
    template <class... Systems>
    Schedule& add() {
        (add_one<Systems>(), ...);
        return *this;
    }

    /// Declares components that systems create but that no system's field names, such as those for the host alone.
    template <class... Components>
    Schedule& declare() {
        (components_.push_back(&detail::world_type_of<Components>()), ...);
        return *this;
    }

private:
    friend class detail::WorldCore;
    friend struct detail::Untyped;

    template <class S>
    void add_one() {
        constexpr bool is_system = requires {
            reprise_system(detail::Tag<S>{});
        };
        static_assert(is_system, "this is no system: list its fields with REPRISE_SYSTEM");
        if constexpr (is_system)
            systems_.push_back(detail::system_type_of<S>());
    }

    std::vector<detail::SystemType> systems_;
    std::vector<const Type*> components_;
};

} // namespace reprise
