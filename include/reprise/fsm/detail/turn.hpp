#pragma once

#include <reprise/ecs/components.hpp>
#include <reprise/fsm/machine.hpp>

namespace reprise::fsm::detail {

/// The part of a running machine that inline code reads.
struct Turn {
    static constexpr std::size_t cached_fields = 16;

    void* access = nullptr;
    Entity entity;
    const Payload* cause = nullptr;
    const Machine* current = nullptr;
    std::uint32_t row = 0;
    Tick now = 0;      ///< On its clock.
    int requested = 0; ///< How many changes were asked for since it last settled.
    /// The columns of the entity's table, by the context's field, each once a handler has asked for it.
    std::array<reprise::detail::Column*, cached_fields> columns{};
};

template <class T>
struct ComponentOf : Read<T> {
    static const reprise::detail::Component& in(const Read<T>& field) { return *(field.*&ComponentOf::component_); }
};

/// Sets `column` and the turn's row; or reports that the entity has no such component, and gives a default one.
[[nodiscard]] void* locate(Turn& turn, const reprise::detail::Component& component, reprise::detail::Column*& column);

template <class T, std::size_t Index>
inline T& own_through(Turn& turn, const Read<std::remove_const_t<T>>& field) {
    using Plain = std::remove_const_t<T>;
    reprise::detail::Column* uncached = nullptr;
    reprise::detail::Column*& column =
        Index < Turn::cached_fields ? turn.columns[Index % Turn::cached_fields] : uncached;
    if (column == nullptr) [[unlikely]]
        if (void* missing = locate(turn, ComponentOf<Plain>::in(field), column))
            return *static_cast<T*>(missing);
    if constexpr (std::is_const_v<T>)
        return column->rows<Plain>()[turn.row];
    else
        return column->write<T>(turn.row);
}

template <class T, std::size_t Index, auto Member, auto... Rest, class Context>
T& own_among(Turn& turn, const Context& context) {
    using Field = reprise::detail::MemberType<Member>;
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Field, Write<Plain>> || (std::is_const_v<T> && std::is_same_v<Field, Read<Plain>>)) {
        return own_through<T, Index>(turn, context.*Member);
    } else if constexpr (sizeof...(Rest) != 0) {
        return own_among<T, Index + 1, Rest...>(turn, context);
    } else {
        static_assert(sizeof...(Rest) != 0, "get<T> needs a Write<T> field in the context; get<const T> a Read<T>");
        return *static_cast<T*>(turn.access);
    }
}

template <class T, class Context, auto... Members>
T& own_listed(Turn& turn, const Context& context, reprise::detail::Listed<Members...>) {
    return own_among<T, 0, Members...>(turn, context);
}

/// The `T` of the machine's own entity, through a field of the bundle `context`.
template <class T, class Context>
T& own(Turn& turn, const Context& context) {
    return own_listed<T>(turn, context, reprise_bundle(reprise::detail::Tag<Context>{}));
}

} // namespace reprise::fsm::detail
