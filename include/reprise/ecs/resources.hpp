#pragma once

#include <reprise/core/random.hpp>
#include <reprise/ecs/detail/binder.hpp>

namespace reprise {
namespace detail {

template <class T>
class ReadCell : public Injectable {
public:
    [[nodiscard]] const T& operator*() const { return *cell_->rows<T>(); }
    [[nodiscard]] const T* operator->() const { return cell_->rows<T>(); }

protected:
    const Column* cell_ = nullptr;
};

template <class T>
class WriteCell : public Injectable {
public:
    /// These count as a write, which journals the value and has it hashed again.
    [[nodiscard]] T& operator*() const { return *cell_->write_all<T>(); }
    [[nodiscard]] T* operator->() const { return cell_->write_all<T>(); }
    /// Reads the value without counting as a write.
    [[nodiscard]] const T& read() const { return *cell_->rows<T>(); }

protected:
    Column* cell_ = nullptr;
};

/// The base of a field that points at a value outside the world's state.
template <class T>
class PointerField : public Injectable {
public:
    [[nodiscard]] T& operator*() const { return *value_; }
    [[nodiscard]] T* operator->() const { return value_; }

protected:
    T* value_ = nullptr;
};

template <class T>
const ScratchType& scratch_type_of() {
    static_assert(
        requires(T value) { value.clear(); }, "a Scratch value needs clear(), which runs after every tick");
    static_assert(!Described<T> || !Describe<T>::rewinds || std::is_trivially_copyable_v<T>,
                  "a Scratch value is outside the world: use std::vector and std::string in it");
    static const ScratchType type{[]() -> void* { return new T(); },
                                  [](void* value) { static_cast<T*>(value)->clear(); },
                                  [](void* value) { delete static_cast<T*>(value); }};
    return type;
}

} // namespace detail

/// A system's field: reads the world's one `T` through `*` and `->`. It starts with its default value.
template <class T>
class ReadResource : public detail::ReadCell<T> {
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) { this->cell_ = &binder.read_resource(detail::world_type_of<T>()); }
};

/// A system's field: changes the world's one `T` through `*` and `->`; `read()` only reads it.
template <class T>
class WriteResource : public detail::WriteCell<T> {
    friend class detail::Binder;
    void bind(detail::Binder& binder) {
        this->cell_ = &binder.resource(detail::world_type_of<T>(), detail::Access::write);
    }
};

/// A system's field: its private state, kept in the world, and used like a `WriteResource`.
template <class T>
class Local : public detail::WriteCell<T> {
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder) { this->cell_ = &binder.local(detail::world_type_of<T>()); }
};

/// A system's field: its own `RandomGenerator`, through `->`. The stream depends on the world's seed and on the names
/// of the system and the field, so one system's draws never shift another's.
class Random : public detail::WriteCell<RandomGenerator> {
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder) { cell_ = &binder.random(); }
};

/// A system's field: the match's set-up, from `WorldOptions::setup`. A game has one such type.
template <class T>
class Setup : public detail::ReadCell<T> {
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) { this->cell_ = &binder.setup(detail::world_type_of<T>()); }
};

/// A system's field: working memory for one tick, such as a grid, shared by all systems that name the same `T`.
/// It is not part of the world: its `clear()` is called after every tick, and must forget everything but capacity.
/// It must also destroy every `Vector`, `String`, `Set` and `Map` within, since their memory is the world's.
///
/// The value is reached through `*` and `->`. `Scratch<const T>` only reads it, so such systems can overlap.
template <class T>
class Scratch : public detail::PointerField<T> {
    friend class detail::Binder;
    void bind(detail::BinderFor<!std::is_const_v<T>>& binder) {
        if constexpr (std::is_const_v<T>)
            this->value_ = static_cast<T*>(binder.read_scratch(detail::scratch_type_of<std::remove_const_t<T>>()));
        else
            this->value_ = static_cast<T*>(binder.scratch(detail::scratch_type_of<T>()));
    }
};

/// A system's field: the world's `Content`, through `*` and `->`.
class ReadContent : public detail::PointerField<const Content> {
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) { value_ = &binder.content(); }
};

/// A system's field: the one `T` in the world's content, through `*` and `->`. `World::create` fails if the content
/// has none, or several.
template <class T>
class Immutable : public detail::PointerField<const T> {
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) {
        this->value_ = binder.content().only<T>();
        binder.demand(this->value_ != nullptr, "needs exactly one item of its type in the content");
    }
};

/// A system's field: `*tick` is the tick that is being simulated. It is 0 in `initialize` and on the first step.
class CurrentTick : public detail::Injectable {
public:
    [[nodiscard]] Tick operator*() const { return now_->tick; }

private:
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) { now_ = &binder.now(); }

    const detail::Now* now_ = nullptr;
};

} // namespace reprise
