#include "ai/program.hpp"

namespace reprise::ai {
namespace {

using detail::NodeKind;

Node node_of(detail::Settings settings, std::vector<Node> children = {}) {
    return Node({std::move(settings), std::move(children)});
}

} // namespace

Node::Node(detail::Draft draft) : draft_(std::make_shared<const detail::Draft>(std::move(draft))) {}

Node Node::id(std::string_view name) const {
    detail::Draft draft = *draft_;
    draft.settings.id = name;
    return Node(std::move(draft));
}

Node Node::was(std::string_view first_id) const {
    detail::Draft draft = *draft_;
    draft.settings.was = first_id;
    return Node(std::move(draft));
}

Node Node::dropped(std::string_view first_id) const {
    detail::Draft draft = *draft_;
    draft.settings.dropped.emplace_back(first_id);
    return Node(std::move(draft));
}

Node sequence(std::vector<Node> children) {
    return node_of({NodeKind::sequence}, std::move(children));
}

Node selector(std::vector<Node> children) {
    return node_of({NodeKind::selector}, std::move(children));
}

Node reactive_sequence(std::vector<Node> children) {
    return node_of({NodeKind::reactive_sequence}, std::move(children));
}

Node reactive_selector(std::vector<Node> children) {
    return node_of({NodeKind::reactive_selector}, std::move(children));
}

Node parallel(std::vector<Node> children, Policy success, Policy failure) {
    return node_of({.kind = NodeKind::parallel, .success = success, .failure = failure}, std::move(children));
}

Node utility(std::vector<Option> options, Choice choice) {
    std::vector<Node> children;
    for (Option& option : options) {
        detail::Settings settings{.kind = NodeKind::option,
                                  .amount = option.weight,
                                  .id = std::move(option.name),
                                  .was = std::move(option.was)};
        for (Consideration& consideration : option.considerations)
            settings.factors.push_back({std::move(consideration)});
        children.push_back(node_of(std::move(settings), {option.behaviour}));
    }
    return node_of({.kind = NodeKind::utility, .count = choice.every, .amount = choice.inertia, .pick = choice.pick},
                   std::move(children));
}

Node invert(Node child) {
    return node_of({NodeKind::invert}, {std::move(child)});
}

Node always_succeed(Node child) {
    return node_of({NodeKind::always_succeed}, {std::move(child)});
}

Node always_fail(Node child) {
    return node_of({NodeKind::always_fail}, {std::move(child)});
}

Node repeat(int times, Node child) {
    return node_of({NodeKind::repeat, times}, {std::move(child)});
}

Node retry(int times, Node child) {
    return node_of({NodeKind::retry, times}, {std::move(child)});
}

Node timeout(Tick ticks, Node child) {
    return node_of({NodeKind::timeout, ticks}, {std::move(child)});
}

Node cooldown(Tick ticks, Node child) {
    return node_of({NodeKind::cooldown, ticks}, {std::move(child)});
}

Node wait(Tick ticks) {
    return wait(ticks, ticks);
}

Node wait(Tick ticks, Tick up_to) {
    return node_of({NodeKind::wait, ticks, up_to});
}

Node chance(Fixed probability) {
    return node_of({.kind = NodeKind::chance, .amount = probability});
}

Node send(const actor::Payload& command, actor::Options options) {
    return node_of({.kind = NodeKind::send, .command = command, .options = options});
}

Node send(const Type& type, const void* command, actor::Options options) {
    return node_of({.kind = NodeKind::send, .command = {type, command}, .options = options, .message = &type});
}

Node in_state(std::string_view state) {
    return node_of({.kind = NodeKind::in_state, .name = std::string(state)});
}

Node leave() {
    return node_of({NodeKind::leave});
}

Node informed(const Type& inform) {
    return node_of({.kind = NodeKind::informed, .name = inform.name, .message = &inform});
}

Node await(const Type& inform) {
    return node_of({.kind = NodeKind::await, .name = inform.name, .message = &inform});
}

Node detail::leaf_node(Leaf leaf, bool is_action) {
    std::string name = leaf.type != nullptr ? leaf.type->name : std::string();
    return node_of(
        {.kind = is_action ? NodeKind::action : NodeKind::condition, .leaf = std::move(leaf), .name = std::move(name)});
}

} // namespace reprise::ai
