#pragma once

#include <charconv>

#include "ecs/world_core.hpp"

// A world's components, resources and locals, without their C++ types.
namespace reprise::debug {

using reprise::detail::WorldCore;

/// A component of an entity, or a resource or local of the world.
struct Part {
    std::string_view name;
    const Type* type = nullptr;
    const void* value = nullptr;
    bool enabled = true;
};

/// In the order of their names. The null entity stands for the world; one that does not exist has none.
[[nodiscard]] std::vector<Part> parts_of(const World& world, Entity owner);

/// The null entity always does.
[[nodiscard]] bool exists(const World& world, Entity owner);
/// By index.
[[nodiscard]] std::vector<Entity> entities_of(const World& world);

/// Whether all of `text` is a number of this type.
template <class Number>
[[nodiscard]] bool parse_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}
/// Reads `12v3`.
[[nodiscard]] std::optional<Entity> parse_entity(std::string_view text);

/// Calls `visit(Entity, const void*)` for each entity that has an enabled component of this type.
template <class Visit>
void each_with(const World& world, const Type& type, const Visit& visit) {
    const WorldCore& core = WorldCore::of(world);
    const reprise::detail::Component* component = core.tables.component(type);
    if (component == nullptr)
        return;
    for (const reprise::detail::Table* table : core.tables.ordered())
        if (const reprise::detail::Column* column = component->by_table[table->index])
            for (std::uint32_t row = 0; row < table->entities->size(); ++row)
                visit(table->entities->rows<Entity>()[row], column->read(row));
}

} // namespace reprise::debug
