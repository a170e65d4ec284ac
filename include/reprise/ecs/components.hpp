#pragma once

#include <reprise/ecs/detail/binder.hpp>

namespace reprise {

/// As a system's field: reads any entity's `T`. As a group's term: requires `T`, and gives `const T&`.
/// A disabled component counts as absent. A reference lasts until the system returns.
template <class T>
class Read : public detail::Injectable {
public:
    /// Whether the entity has a `T`. False for a stale or null handle.
    [[nodiscard]] bool has(Entity entity) const { return component_->find(entity).column != nullptr; }

    /// The entity's `T`, or null.
    [[nodiscard]] const T* find(Entity entity) const {
        const auto [column, row] = component_->find(entity);
        return column != nullptr ? column->template rows<T>() + row : nullptr;
    }

    /// The entity's `T`. If it has none, that is a fault, and this gives a default one.
    [[nodiscard]] const T& operator[](Entity entity) const {
        const auto [column, row] = component_->find(entity);
        return column != nullptr ? column->template rows<T>()[row]
                                 : *static_cast<const T*>(component_->missing(entity));
    }

protected:
    const detail::Component* component_ = nullptr;

private:
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) { component_ = &binder.read_component(detail::world_type_of<T>()); }
};

/// As a system's field: changes any entity's `T`, journalling that one value. As a group's term: requires `T`, gives
/// `T&`, and journals whole columns. It converts to `const Read<T>&`.
template <class T>
class Write : public Read<T> {
    static_assert(!std::is_empty_v<T>, "a tag has nothing to write: use Read, or AllOf in a group");

public:
    /// The entity's `T`, or null.
    [[nodiscard]] T* find(Entity entity) const {
        const auto [column, row] = this->component_->find(entity);
        return column != nullptr ? &column->template write<T>(row) : nullptr;
    }

    /// The entity's `T`. If it has none, that is a fault, and this gives a default one that is then thrown away.
    [[nodiscard]] T& operator[](Entity entity) const {
        const auto [column, row] = this->component_->find(entity);
        return column != nullptr ? column->template write<T>(row) : *static_cast<T*>(this->component_->missing(entity));
    }

    /// Access that only reads, and so journals nothing.
    [[nodiscard]] const Read<T>& read() const { return *this; }

private:
    friend class detail::Binder;
    void bind(detail::Binder& binder) {
        this->component_ = &binder.component(detail::world_type_of<T>(), detail::Access::write);
    }
};

} // namespace reprise
