#pragma once

#include <reprise/ecs/detail/binder.hpp>

namespace reprise {

namespace detail {
class WorldReader;
} // namespace detail

/// An entity's children, in the order in which they were attached.
class Children {
public:
    /// Gives each child's handle.
    class Iterator {
    public:
        Iterator(const detail::WorldCore* world, Entity child) : world_(world), child_(child) {}
        Entity operator*() const { return child_; }
        Iterator& operator++();
        bool operator==(const Iterator& other) const { return child_ == other.child_; }

    private:
        const detail::WorldCore* world_;
        Entity child_;
    };

    /// See `ReadEntities::children`.
    explicit Children(Iterator first) : first_(first) {}
    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] static Iterator end() { return {nullptr, {}}; }

private:
    Iterator first_;
};

/// A system's field: asks about any entity. A stale or null handle is not alive, has no family, and its clock is 0.
class ReadEntities : public detail::Injectable {
public:
    ReadEntities() = default;

    /// True from `create` until `destroy`, even before either has been applied.
    [[nodiscard]] bool alive(Entity entity) const;
    /// How many entities exist, counting those created but not those destroyed by the running system.
    [[nodiscard]] std::size_t count() const;

    /// The entity's parent, or null if it has none.
    [[nodiscard]] Entity parent(Entity entity) const;
    /// The entity's children. The range lasts until the system returns.
    [[nodiscard]] Children children(Entity entity) const;

    /// Whether the entity has a `T` that is disabled.
    template <class T>
    [[nodiscard]] bool disabled(Entity entity) const {
        return disabled(entity, type_of<T>());
    }

    /// The entity's own time: 0 on the tick of its creation, and one more on each later tick that is not frozen.
    [[nodiscard]] Tick clock(Entity entity) const;
    /// Whether the entity's clock stands still on this tick.
    [[nodiscard]] bool frozen(Entity entity) const { return now_->tick < now_->all_thawed && look_up_frozen(entity); }

protected:
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) {
        binder.read_entities();
        world_ = &binder.world_without_state();
        now_ = &binder.now();
    }

    detail::WorldCore* world_ = nullptr;

private:
    friend class World;
    friend class detail::WorldReader;
    ReadEntities(detail::WorldCore& world, const detail::Now& now) : world_(&world), now_(&now) {}

    [[nodiscard]] bool disabled(Entity entity, const Type& type) const;
    [[nodiscard]] bool look_up_frozen(Entity entity) const;

    const detail::Now* now_ = nullptr;
};

namespace detail {

/// A component on its way into the world.
struct Part {
    const Type* type;
    void* value;
    void (*move)(void* to, void* from);
};

template <class T>
Part part_of(T& value) {
    return {&world_type_of<T>(), &value, [](void* to, void* from) { ::new (to) T(std::move(*static_cast<T*>(from))); }};
}

inline constexpr std::size_t staging_alignment = 16;

/// The bytes that a value takes while it waits for its request to be applied.
constexpr std::size_t staged_size(std::size_t size) {
    return (size + staging_alignment - 1) / staging_alignment * staging_alignment;
}

/// A new entity, and room for its components one after another. Both are null if it was refused.
struct Staged {
    Entity entity;
    std::byte* room = nullptr;
};

template <class... T>
inline constexpr bool distinct = true;
template <class First, class... Rest>
inline constexpr bool distinct<First, Rest...> = (!std::is_same_v<First, Rest> && ...) && distinct<Rest...>;

/// Tells a running sync test that a variable of this type goes into the world.
void note_variable(const Type& type);

/// Only a variable can have been declared without a value. If the compiler fills such variables, the sync test sees
/// that in the value itself.
template <class Argument>
void note_argument() {
#ifndef REPRISE_DETAIL_FILLS_LOCALS
    if constexpr (std::is_same_v<Argument, std::remove_cvref_t<Argument>&>)
        note_variable(type_of<std::remove_cvref_t<Argument>>());
#endif
}

enum class Change : std::uint8_t { create, destroy, add, remove, enable, disable, set_parent };

} // namespace detail

/// A system's field: changes the world's structure. Each change is a request, applied in order when the running system
/// returns, so no loop or reference is ever disturbed. A request on a stale handle is a fault, and does nothing.
class Entities : public ReadEntities {
public:
    /// A new entity. Its handle is valid at once; its components are there when the system returns.
    template <int = 0, class First, class... Rest>
    Entity create(First&& first, Rest&&... rest) const {
        (detail::note_argument<First>(), ..., detail::note_argument<Rest>());
        return create<std::remove_cvref_t<First>, std::remove_cvref_t<Rest>...>(std::forward<First>(first),
                                                                                std::forward<Rest>(rest)...);
    }
    /// The same with the types written out, or with no components.
    template <class... T>
    Entity create(std::type_identity_t<T>... components) const {
        static_assert(detail::distinct<T...>, "an entity has at most one component of each type");
        detail::Staged staged = stage_create({&detail::world_type_of<T>()...});
        if (staged.room != nullptr)
            ((::new (staged.room) T(std::move(components)), staged.room += detail::staged_size(sizeof(T))), ...);
        return staged.entity;
    }

    /// Destroys the entity and its descendants. Returns false, without a fault, if it was not alive.
    bool destroy(Entity entity) const;

    /// Gives the entity a component, or replaces the value of the one that it has.
    template <int = 0, class T>
    void add(Entity entity, T&& component) const {
        detail::note_argument<T>();
        add<std::remove_cvref_t<T>>(entity, std::forward<T>(component));
    }
    /// The same with the type written out.
    template <class T>
    void add(Entity entity, std::type_identity_t<T> component = {}) const {
        if (std::byte* room = stage_add(entity, detail::world_type_of<T>()))
            ::new (room) T(std::move(component));
    }

    /// These do nothing if the entity has no `T`. A disabled component keeps its value, and counts as absent.
    template <class T>
    void remove(Entity entity) const {
        change(detail::Change::remove, entity, type_of<T>());
    }
    template <class T>
    void enable(Entity entity) const {
        change(detail::Change::enable, entity, type_of<T>());
    }
    template <class T>
    void disable(Entity entity) const {
        change(detail::Change::disable, entity, type_of<T>());
    }

    /// Makes `child` the last child of `parent`, or detaches it if that is null. A cycle is a fault, and does nothing.
    void set_parent(Entity child, Entity parent) const;

    /// Stops the entity's clock for the next `ticks` ticks, unless it is already stopped for longer.
    void freeze(Entity entity, Tick ticks) const;
    /// Lets the entity's clock run again from the next tick.
    void thaw(Entity entity) const;

protected:
    friend class detail::Binder;
    void bind(detail::Binder& binder) {
        ReadEntities::bind(binder);
        binder.entities(detail::Access::write);
    }

private:
    [[nodiscard]] detail::Staged stage_create(std::initializer_list<const Type*> types) const;
    [[nodiscard]] std::byte* stage_add(Entity entity, const Type& type) const;
    void change(detail::Change kind, Entity entity, const Type& type) const;
};

} // namespace reprise
