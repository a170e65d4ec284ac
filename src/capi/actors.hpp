#pragma once

#include <reprise/actor/system.hpp>
#include <reprise/capi/actors.h>

#include "capi/context.hpp"

namespace reprise::capi {

/// A kind of actor, which a C++ game declares as a context type. Its address is the tag of its instruction sets.
struct ActorKind {
    std::string name;
    AccessList access;
    fsm::Catalogue messages; ///< With the sections `commands`, `informs` and `events`.

    /// Makes a payload. Refuses a type that the section does not list.
    [[nodiscard]] fsm::Payload payload(std::string_view section, reprise_type type, const void* value,
                                       std::uint32_t size) const;
};

/// Everything that is needed to run the machines of one kind of actor in one world.
struct MachineAccess {
    /// The states' access is bound as the field `within`.
    MachineAccess(const ActorKind& its_kind, detail::Binder& binder, const std::string& within);

    [[nodiscard]] fsm::detail::Environment environment() const;
    /// The access with which a state's callback is running.
    [[nodiscard]] static const MachineAccess& of(const fsm::detail::Turn& turn) {
        return *static_cast<const MachineAccess*>(turn.access);
    }

    const ActorKind* kind;
    Permissions permissions;
    fsm::detail::WorldAccess world;
    actor::detail::Services services;
};

/// Whether the application passes a `reprise_actor_message` for this type, which holds only the start of its value.
[[nodiscard]] bool is_short_actor_message(const Type& type, std::uint32_t size);
/// Shortens a payload. Refuses a command or an inform that does not fit.
[[nodiscard]] reprise_payload short_payload(const reprise_large_payload& payload);

/// The machine's turn in which a state's callback is running. Refuses any other context.
[[nodiscard]] fsm::detail::Turn& turn_of(const Context& context);

} // namespace reprise::capi
