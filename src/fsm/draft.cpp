#include <reprise/fsm/detail/draft.hpp>

namespace reprise::fsm::detail {
namespace {

Hook hook_of(const Method& method) {
    return {method.call, method.closure != nullptr ? reprise::detail::adopt(method.closure, method.destroy) : nullptr,
            method.writes, method.sweep, method.type != nullptr ? &method.type() : nullptr};
}

Behaviour behaviour_of(const StateClass& members, const void* data) {
    Behaviour behaviour{
        &members.type(),         prototype_of(members.type(), data), hook_of(members.enter), hook_of(members.exit),
        hook_of(members.update), hook_of(members.suspend),           hook_of(members.resume)};
    for (const StateClass::On& on : members.handlers)
        behaviour.handlers.push_back({on.message().id, hook_of(on.method)});
    return behaviour;
}

} // namespace

reprise::detail::StateSlot prototype_of(const Type& type, const void* value) {
    return type.fields.empty() ? reprise::detail::StateSlot() : reprise::detail::StateSlot(type, value);
}

Draft::Draft() = default;
Draft::Draft(const Draft& other) = default;
Draft::Draft(Draft&& other) noexcept = default;
Draft& Draft::operator=(const Draft& other) = default;
Draft& Draft::operator=(Draft&& other) noexcept = default;
Draft::~Draft() = default;

void Draft::set_self(const void* self_tag, std::initializer_list<reprise::detail::TypeFunction> messages) {
    tag = self_tag;
    for (const auto message : messages)
        handled.push_back(message().id);
}

std::size_t Draft::add_state(std::string_view name) {
    states.push_back({std::string(name)});
    return states.size() - 1;
}

void Draft::set_class(std::size_t state, const StateClass& members, const void* data) {
    states[state].behaviour = behaviour_of(members, data);
}

void Draft::set(Hook& hook, const Method& method) {
    hook = hook_of(method);
}

void Draft::add_rule(std::size_t state, const Type* message, Step step, std::string_view target, const Method& guard) {
    std::string label = message == nullptr ? "" : message == &type_of<Timeout>() ? "timeout" : message->name;
    if (guard.call != nullptr)
        label += label.empty() ? "[guard]" : " [guard]";
    states[state].rules.push_back(
        {message != nullptr ? message->id : 0, step, std::string(target), hook_of(guard), {}, std::move(label)});
}

void Draft::add_pair(std::string_view from, std::string_view to, const Method& function) {
    pairs.push_back({std::string(from), std::string(to), hook_of(function)});
}

void Draft::add_dropped(std::string_view state) {
    dropped.emplace_back(state);
}

void Draft::add_class(const StateClass& members) {
    catalogue.add("states", members.type());
    classes.push_back(behaviour_of(members, nullptr));
}

void Draft::add_function(std::string_view section, const Type& type, Hook::Call call) {
    catalogue.add(section, type);
    functions.push_back({std::string(section), &type, call});
}

} // namespace reprise::fsm::detail
