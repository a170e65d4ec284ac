#pragma once

#include <reprise/capi/types.h>
#include <reprise/ecs/entity.hpp>

#include "capi/status.hpp"

namespace reprise::capi {

/// What a `reprise_type` stands for. It never changes or moves.
struct TypeEntry {
    enum class Origin : std::uint8_t {
        game,    ///< Plain data that an application may make.
        message, ///< Plain data that only the library sends.
        opaque,  ///< A component of the library, whose bytes an application never sees.
    };

    const Type* type = nullptr;
    Origin origin = Origin::game;
    std::size_t alignment = 1;
    int depth = 0;
    bool has_limits = false; ///< It is or holds a bool or a ranged integer, so some bytes are invalid.
    std::vector<const TypeEntry*> parts;
    const TypeEntry* subject = nullptr; ///< The component that an `Added` or a `Removed` is about.
    std::vector<std::byte> defaults;    ///< Empty if it is opaque.
    Type described;                     ///< What `type` points to, unless that is a C++ type.

    [[nodiscard]] const std::string& name() const { return type->name; }
    [[nodiscard]] bool is_opaque() const { return origin == Origin::opaque; }
    [[nodiscard]] bool is_tag() const { return type->kind == Kind::structure && type->fields.empty(); }

    /// Each of these returns the entry, or refuses the call if the type does not qualify.
    const TypeEntry& expect_plain() const;
    const TypeEntry& expect_readable() const;
    const TypeEntry& expect_component() const;
    const TypeEntry& expect_structure(std::size_t most_bytes, std::string_view role) const;
    const TypeEntry& expect_at_most(std::size_t bytes, std::string_view role) const;

    void expect_size(std::uint32_t size) const;
    /// Checks the size and the limits of a value that the application passes, and returns its bytes.
    [[nodiscard]] const void* value(const void* given, std::uint32_t size) const;
};

/// Refuses a number that stands for no type.
[[nodiscard]] const TypeEntry& type_entry(reprise_type type);
[[nodiscard]] reprise_type array_type(reprise_type element, std::uint32_t length);
/// The message `Added` or `Removed` about a component, as `what` says.
[[nodiscard]] reprise_type message_about(std::string_view what, reprise_type component);

[[nodiscard]] inline Entity from_c(reprise_entity entity) {
    return {entity.index, entity.generation};
}

[[nodiscard]] inline reprise_entity to_c(Entity entity) {
    return {entity.index, entity.generation};
}

} // namespace reprise::capi
