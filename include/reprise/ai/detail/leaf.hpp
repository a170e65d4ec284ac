#pragma once

#include <reprise/ai/self.hpp>
#include <reprise/behaviour/detail/method.hpp>

// Turns a game's conditions, actions and inputs into leaves without C++ types.
namespace reprise::ai::detail {

struct Leaf {
    const void* tag = nullptr;   ///< Of the `Self` type.
    const Type* type = nullptr;  ///< Null for a plain function.
    std::shared_ptr<void> value; ///< Never written.
    bool has_state = false;      ///< It changes its fields, so each agent runs a copy.

    void (*start)(Turn& turn, void* object) = nullptr;
    Status (*update)(Turn& turn, void* object) = nullptr;
    void (*halt)(Turn& turn, void* object) = nullptr;
    Fixed (*measure)(Turn& turn, const void* object) = nullptr;
};

/// The types that one `Builder` lets files name.
struct Vocabulary {
    const void* tag = nullptr;
    reprise::detail::NameFunction system = nullptr; ///< See `Runner`.
    fsm::Catalogue catalogue;
    std::vector<std::pair<std::string, Leaf>> leaves; ///< Under their sections.
};

template <class SelfType, class T>
Leaf bare_leaf(T value) {
    Leaf leaf{&reprise::detail::content_tag<SelfType>, nullptr, reprise::detail::share(std::move(value))};
    if constexpr (Described<T>)
        leaf.type = &type_of<T>();
    return leaf;
}

template <class SelfType, class C>
Leaf condition_leaf(C condition) {
    static_assert(std::is_invocable_r_v<bool, const C&, SelfType>, "a condition has bool operator()(Self) const");
    Leaf leaf = bare_leaf<SelfType>(std::move(condition));
    leaf.update = [](Turn& turn, void* object) {
        return (*static_cast<const C*>(object))(SelfType(turn)) ? Status::success : Status::failure;
    };
    return leaf;
}

template <class SelfType, class I>
Leaf input_leaf(I input) {
    static_assert(std::is_invocable_r_v<Fixed, const I&, SelfType>, "an input has Fixed operator()(Self) const");
    Leaf leaf = bare_leaf<SelfType>(std::move(input));
    leaf.measure = [](Turn& turn, const void* object) -> Fixed {
        return (*static_cast<const I*>(object))(SelfType(turn));
    };
    return leaf;
}

REPRISE_DETAIL_METHOD(Start, start, enter, on_enter, begin);
REPRISE_DETAIL_METHOD(Update, update, tick);
REPRISE_DETAIL_METHOD(Halt, halt, on_halted, onHalted, on_abort, exit, on_exit, end);

/// Whether an action has the optional member that `Method` calls.
template <class Method, class A, class SelfType>
constexpr bool has_hook() {
    if constexpr (std::is_invocable_v<Method, A&, SelfType&>) {
        return true;
    } else {
        static_assert(!Method::template named<A>(),
                      "an action's start and halt are public, and take the builder's Self");
        Method::template expect_absent<A, SelfType>();
        return false;
    }
}

/// False if `Method` can be called on an `A`, but not on a const one.
template <class Method, class A, class SelfType>
concept OnlyReads = std::is_invocable_v<Method, const A&, SelfType&> || !std::is_invocable_v<Method, A&, SelfType&>;

template <class SelfType, class A>
Leaf action_class_leaf(const A& action) {
    static_assert(Described<A>, "list an action's members with REPRISE_FIELDS");
    static_assert(std::is_invocable_r_v<Status, Update, A&, SelfType&>,
                  "an action has Status update(Self), with the builder's Self");
    Leaf leaf = bare_leaf<SelfType>(action);
    if constexpr (std::is_invocable_r_v<Status, Update, A&, SelfType&>)
        leaf.update = [](Turn& turn, void* object) { return static_cast<A*>(object)->update(SelfType(turn)); };
    if constexpr (has_hook<Start, A, SelfType>())
        leaf.start = [](Turn& turn, void* object) { static_cast<A*>(object)->start(SelfType(turn)); };
    if constexpr (has_hook<Halt, A, SelfType>())
        leaf.halt = [](Turn& turn, void* object) { static_cast<A*>(object)->halt(SelfType(turn)); };

    constexpr bool only_reads =
        OnlyReads<Start, A, SelfType> && OnlyReads<Update, A, SelfType> && OnlyReads<Halt, A, SelfType>;
    if constexpr (!only_reads && !std::is_empty_v<A>) {
        static_assert(std::is_trivially_copyable_v<A> && alignof(A) <= 8,
                      "an action that changes its fields is plain data, with no container, aligned to at most 8 bytes");
        leaf.has_state = true;
    }
    return leaf;
}

template <class SelfType, class A>
Leaf action_leaf(A action) {
    if constexpr (std::is_invocable_v<const A&, SelfType>) {
        static_assert(!std::is_invocable_v<Start, A&, SelfType&> && !std::is_invocable_v<Halt, A&, SelfType&>,
                      "an action with start or halt needs update in place of operator(), or they are never called");
        Leaf leaf = bare_leaf<SelfType>(std::move(action));
        leaf.update = [](Turn& turn, void* object) -> Status {
            const A& function = *static_cast<const A*>(object);
            if constexpr (std::is_void_v<std::invoke_result_t<const A&, SelfType>>) {
                function(SelfType(turn));
                return Status::success;
            } else {
                return function(SelfType(turn));
            }
        };
        return leaf;
    } else {
        return action_class_leaf<SelfType>(action);
    }
}

} // namespace reprise::ai::detail
