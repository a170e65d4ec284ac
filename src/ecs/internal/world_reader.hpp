#pragma once

#include <optional>

#include <reprise/ecs/world.hpp>

#include "ecs/internal/roster.hpp"

// Reading a world without its C++ types, from inside a system or from outside.
namespace reprise::detail {

/// The name under which a world keeps its set-up, among its resources and locals.
inline constexpr std::string_view setup_name = "reprise.Setup";

/// A component of an entity, or a resource or local of the world.
struct NamedValue {
    std::string_view name;
    const Type* type = nullptr;
    const void* value = nullptr; ///< Never null, even for a tag.
    bool enabled = true;
};

/// The base of `WorldCore`: the little that `WorldReader` needs to answer its frequent questions inline.
struct WorldBasics {
    WorldOptions options;
    Now now;
    bool systems_are_running = false;
};

/// A handle that reads one world. It lasts until the world is restored or destroyed; what it returns lasts until the
/// world next changes.
class WorldReader {
public:
    WorldReader() = default;
    /// Throws `WorldStopped` if the world has stopped.
    explicit WorldReader(const World& world);
    /// For a system's field, which gets the core from its binder.
    explicit WorldReader(const WorldCore& core);
    /// The world that such a field is bound to.
    explicit WorldReader(const ReadEntities& entities) : WorldReader(*entities.world_) {}

    /// The tick that is being simulated, or else the next one.
    [[nodiscard]] Tick tick() const { return basics_->now.tick; }
    [[nodiscard]] int players() const { return basics_->options.players; }
    [[nodiscard]] const Content& content() const { return basics_->options.content; }
    /// Whether its systems are running.
    [[nodiscard]] bool is_running() const { return basics_->systems_are_running; }
    /// What `World::blank_input` copies.
    [[nodiscard]] const TickInput& blank_input() const;

    /// How many entity indices are in use or free.
    [[nodiscard]] std::uint32_t indices() const { return roster_->indices(); }
    /// The entity that has this index, or null.
    [[nodiscard]] Entity at(std::uint32_t index) const { return roster_->at(index); }
    /// True from the request to create the entity until the request to destroy it has been applied.
    [[nodiscard]] bool exists(Entity entity) const { return roster_->exists(entity); }
    /// The handles that new entities will get, last first.
    [[nodiscard]] std::span<const Entity> free_handles() const { return roster_->free_list(); }

    // The next five functions need an entity that exists.
    /// Whether the running system has asked to destroy it.
    [[nodiscard]] bool is_doomed(Entity entity) const { return roster_->is_doomed(entity); }
    [[nodiscard]] const Place& place(Entity entity) const { return roster_->place(entity.index); }
    [[nodiscard]] const Clock& clock(Entity entity) const { return clocks()[entity.index]; }
    [[nodiscard]] Entity parent(Entity entity) const { return at(roster_->family(entity.index).parent); }
    [[nodiscard]] Entity next_sibling(Entity entity) const { return at(roster_->family(entity.index).next_sibling); }

    /// Every clock, by entity index. Creating an entity may move them.
    [[nodiscard]] const Clock* clocks() const { return roster_->clocks(); }

    /// Null unless a system's field names this type, or the schedule declares it.
    [[nodiscard]] const Component* component(const Type& type) const;
    [[nodiscard]] const Component* component_named(std::string_view name) const;
    /// In the order in which they were first named.
    [[nodiscard]] std::vector<const Type*> component_types() const;
    /// In the order in which groups iterate. Some are empty.
    [[nodiscard]] std::span<const Table* const> tables() const;
    /// The entity's enabled component, or null.
    [[nodiscard]] const void* find(Entity entity, const Type& type) const;
    /// Whether the entity has this component, but disabled.
    [[nodiscard]] bool is_disabled(Entity entity, const Type& type) const;

    /// An entity's components, in the order of their names; none if it does not exist. The null entity stands for the
    /// world, whose values are its resources and locals.
    [[nodiscard]] std::vector<NamedValue> values_of(Entity owner) const;
    /// One resource or local.
    [[nodiscard]] std::optional<NamedValue> find_value(std::string_view name) const;
    /// The value that `Scratch` fields of this type share, or null if there is no such field.
    [[nodiscard]] void* scratch(const ScratchType& type) const;

    /// Calls `visit(Entity, const void*)` for each entity that has an enabled component of this type.
    template <class Visit>
    void each_with(const Type& type, const Visit& visit) const {
        if (const Component* known = component(type))
            for (const Table* table : tables())
                if (const Column* column = known->by_table[table->index])
                    for (std::uint32_t row = 0; row < table->entities->size(); ++row)
                        visit(table->entities->rows<Entity>()[row], column->read(row));
    }

private:
    [[nodiscard]] const WorldCore& core() const;

    const WorldBasics* basics_ = nullptr;
    const Roster* roster_ = nullptr;
};

} // namespace reprise::detail
