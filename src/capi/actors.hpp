#pragma once

#include <reprise/actor/system.hpp>
#include <reprise/capi/actors.h>

#include "capi/context.hpp"

namespace reprise::capi {

/// What the context of a C++ actor says. Its address tells its instruction sets from those of other kinds.
struct ActorKind {
    std::string name;
    AccessList access;
    fsm::Catalogue messages; ///< With the sections `commands`, `informs` and `events`.

    /// A payload of a type that the section lists.
    [[nodiscard]] fsm::Payload payload(std::string_view section, reprise_type type, const void* value,
                                       std::uint32_t size) const;
};

/// All that is needed to run the machines of one kind of actor in one world.
struct MachineAccess {
    /// The states' access is bound as the field `within`.
    MachineAccess(const ActorKind& its_kind, detail::Binder& binder, const std::string& within);

    [[nodiscard]] fsm::detail::Environment environment() const;
    /// Those that a state's callback is running in.
    [[nodiscard]] static const MachineAccess& of(const fsm::detail::Turn& turn) {
        return *static_cast<const MachineAccess*>(turn.access);
    }

    const ActorKind* kind;
    Permissions permissions;
    fsm::detail::WorldAccess world;
    actor::detail::Services services;
};

/// Whether an application gives a `reprise_actor_message` for this type, which is only the start of its value.
[[nodiscard]] bool is_short_actor_message(const Type& type, std::uint32_t size);
/// Refuses a command or an inform that does not fit.
[[nodiscard]] reprise_payload short_payload(const reprise_large_payload& payload);

/// Refuses a callback that is no state's.
[[nodiscard]] fsm::detail::Turn& turn_of(const Context& context);

} // namespace reprise::capi
