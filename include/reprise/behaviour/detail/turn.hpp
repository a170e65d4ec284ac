#pragma once

#include <reprise/ecs/components.hpp>

// An engine walks a table row by row, so it knows where the present entity's components are. A turn keeps that
// knowledge for the game's handlers, which then reach their own components without a look-up by handle.
namespace reprise::detail {

/// The component type that a `Read` or `Write` field is bound to.
template <class T>
const Component& component_of(const Read<T>& field) {
    struct Opened : Read<T> {
        static constexpr auto member() { return &Opened::component_; }
    };
    return *(field.*Opened::member());
}

/// One entity's turn in a machine, a tree or a graph.
///
/// It remembers columns, which stay valid until the running system returns. A column is found on first use, and that
/// also sets `row`. So only an engine that reuses a turn for the next row of a table has to set `row` itself.
struct Turn {
    /// The entity's `T`, which is journalled unless it is const. `column` remembers where it was found. If the entity
    /// has none, that is a fault, and this gives a default one.
    template <class T>
    [[nodiscard]] T& own(const Read<std::remove_const_t<T>>& field, Column*& column) {
        if (column == nullptr) [[unlikely]]
            if (void* missing = locate(component_of(field), column))
                return *static_cast<T*>(missing);
        if constexpr (std::is_const_v<T>)
            return column->rows<std::remove_const_t<T>>()[row];
        else
            return column->write<T>(row);
    }
    /// The same for the engine's own component, such as `Machine`.
    template <class T>
    [[nodiscard]] T& state(const Write<T>& field) {
        return own<T>(field, state_column);
    }

    Entity entity;
    std::uint32_t row = 0;
    Tick now = 0; ///< On the clock that the engine counts: the entity's, or for a controller its actor's.
    Column* state_column = nullptr;

protected:
    /// Null if it has set `column` and `row`; otherwise the default value.
    [[nodiscard]] void* locate(const Component& component, Column*& column);
};

/// A turn whose handlers reach the world through a bundle of the game's.
struct ContextTurn : Turn {
    /// Call it before a row of another table than the last.
    void enter_table() {
        state_column = nullptr;
        columns = {};
    }

    /// The entity's own `T`, through the `Write<T>` field of `context`. For a const `T`, a `Read` field will do.
    template <class T, class Context>
    [[nodiscard]] T& get(const Context& context) {
        return get_among<T, 0>(context, reprise_bundle(Tag<Context>{}));
    }

    void* access = nullptr;            ///< The bundle, or something that holds it. See `BasicSelf`.
    std::array<Column*, 16> columns{}; ///< By the bundle's field. Fields past these are looked up on each use.

private:
    template <class T, std::size_t Index, class Context, auto Member, auto... Rest>
    T& get_among(const Context& context, Listed<Member, Rest...>) {
        using Plain = std::remove_const_t<T>;
        if constexpr (std::is_same_v<MemberType<Member>, Write<Plain>> ||
                      (std::is_const_v<T> && std::is_same_v<MemberType<Member>, Read<Plain>>)) {
            constexpr std::size_t kept = std::tuple_size_v<decltype(columns)>;
            Column* not_kept = nullptr;
            return own<T>(context.*Member, Index < kept ? columns[Index % kept] : not_kept);
        } else if constexpr (sizeof...(Rest) != 0) {
            return get_among<T, Index + 1>(context, Listed<Rest...>{});
        } else {
            static_assert(sizeof...(Rest) != 0, "get<T> needs a Write<T> field in the context; get<const T> a Read<T>");
            return *static_cast<T*>(access);
        }
    }
};

/// What the handlers of machines, actors, brains and trees have in common. `Control` is the engine's part, and has
/// `turn()`. The turn's `access` points to an `Access`, and the members `Path` lead from there to the game's bundle.
template <class Control, class Access, auto... Path>
class BasicSelf : public Control {
public:
    using Control::Control;

    /// The game's bundle.
    [[nodiscard]] auto* operator->() const { return &(access().*....*Path); }

    /// See `ContextTurn::get`.
    template <class T>
    [[nodiscard]] T& get() const {
        return this->turn().template get<T>(*operator->());
    }

protected:
    [[nodiscard]] Access& access() const { return *static_cast<Access*>(this->turn().access); }
};

} // namespace reprise::detail
