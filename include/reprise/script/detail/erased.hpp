#pragma once

#include <functional>

#include <reprise/behaviour/detail/method.hpp>
#include <reprise/ecs/detail/binder.hpp>
#include <reprise/script/node.hpp>

// A game's nodes, functions and messages without their C++ types.
namespace reprise::script::detail {

inline constexpr std::size_t max_node_bytes = 256;

/// Binds a node's or a function's access to one world. `name` starts the names of its locals.
using MakeAccess = reprise::detail::Callback<std::shared_ptr<void>(reprise::detail::Binder& binder, const char* name)>;

struct NoAccess {};

template <class Access>
struct AccessHolder {
    Access access;
};

template <class Access>
std::shared_ptr<void> make_access([[maybe_unused]] reprise::detail::Binder& binder, [[maybe_unused]] const char* name) {
    const auto holder = std::make_shared<AccessHolder<Access>>();
    if constexpr (!std::is_same_v<Access, NoAccess>) {
        static_assert(reprise::detail::InjectableField<Access>, "a node's access is an injectable or a bundle");
        binder.inject_members(*holder, reprise::detail::Listed<&AccessHolder<Access>::access>{"", name});
    }
    return {holder, &holder->access};
}

struct CustomNode {
    using Hook = std::function<void(void* data, Node& node, const void* access)>;

    std::string name;
    NodeInfo info;
    const Type* type = nullptr;
    bool is_state = false;
    MakeAccess make_access = nullptr;
    Hook begin; ///< An action's one function.
    Hook update;
    Hook end;
};

template <class T>
const Type* node_type_of() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8 && sizeof(T) <= max_node_bytes,
                  "a node's structure is plain data of at most 256 bytes, with no container");
    return &type_of<T>();
}

template <class Properties, class... Access>
CustomNode erase_action(std::function<void(Node&, Properties&, const Access&...)> function) {
    static_assert(sizeof...(Access) <= 1, "an action has at most one access: make a bundle");
    CustomNode node{.type = node_type_of<std::remove_const_t<Properties>>()};
    node.make_access = &make_access<std::tuple_element_t<0, std::tuple<Access..., NoAccess>>>;
    node.begin = [call = std::move(function)](void* data, Node& self, [[maybe_unused]] const void* access) {
        call(self, *static_cast<Properties*>(data), *static_cast<const Access*>(access)...);
    };
    return node;
}

template <class State>
struct AccessOf {
    using type = NoAccess;
};
template <class State>
requires requires {
    typename State::Access;
}
struct AccessOf<State> {
    using type = typename State::Access;
};

REPRISE_DETAIL_METHOD(Begin, begin, enter, on_enter, start, on_start);
REPRISE_DETAIL_METHOD(Update, update, tick, on_tick);
REPRISE_DETAIL_METHOD(End, end, exit, on_exit, halt);

/// Empty if the state lacks the member that `Method` calls.
template <class State, class Method>
CustomNode::Hook erase_hook() {
    using Access = typename AccessOf<State>::type;
    if constexpr (std::is_invocable_v<Method, State&, Node&>) {
        return [](void* data, Node& self, const void*) { Method{}(*static_cast<State*>(data), self); };
    } else if constexpr (std::is_invocable_v<Method, State&, Node&, const Access&>) {
        return [](void* data, Node& self, const void* access) {
            Method{}(*static_cast<State*>(data), self, *static_cast<const Access*>(access));
        };
    } else {
        static_assert(!Method::template named<State>(),
                      "begin, update and end are public, and take (script::Node&) or (script::Node&, const Access&)");
        if constexpr (Method::template misnamed<State, Node>())
            Method::template expect_absent<State, Node>();
        else
            Method::template expect_absent<State, Node, const Access>();
        return {};
    }
}

template <class State>
CustomNode erase_state() {
    CustomNode node{.name = type_of<State>().name, .type = node_type_of<State>(), .is_state = true};
    node.make_access = &make_access<typename AccessOf<State>::type>;
    node.begin = erase_hook<State, Begin>();
    node.update = erase_hook<State, Update>();
    node.end = erase_hook<State, End>();
    return node;
}

struct GameFunction {
    std::string name;
    std::string help;
    bool pure = true;
    ValueType result = ValueType::boolean;
    std::vector<ValueType> parameters;
    MakeAccess make_access = nullptr;
    std::function<Datum(const Datum* arguments, const void* access)> call;
};

template <class Result, class Access, class... Parameters, class Function, std::size_t... Index>
GameFunction erase_call(Function function, std::index_sequence<Index...>) {
    GameFunction erased{.result = value_type_of<Result>(), .parameters = {value_type_of<Parameters>()...}};
    erased.make_access = &make_access<Access>;
    erased.call = [call = std::move(function)]([[maybe_unused]] const Datum* arguments,
                                               [[maybe_unused]] const void* access) {
        if constexpr (std::is_same_v<Access, NoAccess>)
            return to_datum(call(from_datum<Parameters>(arguments[Index])...));
        else
            return to_datum(call(*static_cast<const Access*>(access), from_datum<Parameters>(arguments[Index])...));
    };
    return erased;
}

template <class Result>
GameFunction erase_function(std::function<Result()> function) {
    return erase_call<Result, NoAccess>(std::move(function), std::index_sequence<>());
}

template <class Result, class First, class... Rest>
GameFunction erase_function(std::function<Result(First, Rest...)> function) {
    using Head = std::remove_cvref_t<First>;
    if constexpr (reprise::detail::InjectableField<Head>)
        return erase_call<Result, Head, std::remove_cvref_t<Rest>...>(std::move(function),
                                                                      std::index_sequence_for<Rest...>());
    else
        return erase_call<Result, NoAccess, Head, std::remove_cvref_t<Rest>...>(
            std::move(function), std::index_sequence_for<First, Rest...>());
}

/// Hands a message to the graphs of the `script::System` at `system`.
void hear(void* system, const Type& type, const void* message);

struct MessageType {
    const Type* type = nullptr;
    reprise::detail::Callback<void(void* system, const void* message)> react;
};

} // namespace reprise::script::detail
