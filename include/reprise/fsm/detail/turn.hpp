#pragma once

#include <reprise/ecs/components.hpp>
#include <reprise/fsm/payload.hpp>

namespace reprise::fsm::detail {

/// The part of a running machine that inline code reads.
struct Turn {
    void* access = nullptr;
    Entity entity;
    const Payload* cause = nullptr;
    std::uint32_t row = 0;
    /// The columns of the entity's table, by the context's field, each once a handler has asked for it.
    std::array<reprise::detail::Column*, 16> columns{};
};

template <class T>
struct ComponentOf : Read<T> {
    static const reprise::detail::Component& in(const Read<T>& field) { return *(field.*&ComponentOf::component_); }
};

template <class T, std::size_t Index, class Field>
T& own_through(Turn& turn, const Field& field) {
    using Plain = std::remove_const_t<T>;
    const std::conditional_t<std::is_const_v<T>, Read<Plain>, Write<Plain>>& access = field;
    if constexpr (Index < std::tuple_size_v<decltype(turn.columns)>) {
        if (turn.columns[Index] == nullptr) [[unlikely]] {
            const auto found = ComponentOf<Plain>::in(field).find(turn.entity);
            if (found.column == nullptr)
                return access[turn.entity];
            turn.columns[Index] = found.column;
            turn.row = found.row;
        }
        if constexpr (std::is_const_v<T>)
            return turn.columns[Index]->template rows<Plain>()[turn.row];
        else
            return turn.columns[Index]->template write<T>(turn.row);
    } else {
        return access[turn.entity];
    }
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
