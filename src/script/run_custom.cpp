#include "fsm/plain_value.hpp"
#include "script/run.hpp"

namespace reprise::script::detail {

void Run::run_action(const NodeSpec& node, Owner& owner) {
    const NodeDetail& about = detail(node);
    Node requests(entity_, clock_);
    {
        Runtime::Temporaries values(*runtime_);
        void* properties = build(values, about.fields[0]);
        runtime_->call_game(
            [&] { about.custom->begin(properties, requests, runtime_->node_access[about.custom_index].get()); });
        if (!owner.over)
            capture(node, properties);
    }
    pulse_requested(node, requests, owner, owner);
    if (about.custom->info.outputs.empty() && requests.pulse_count_ == 0)
        pulse(node, 0, owner);
}

void Run::read_custom_properties(const NodeSpec& node) {
    const FieldSet& set = detail(node).fields[0];
    Runtime::Temporaries values(*runtime_);
    void* value = build(values, set);
    fsm::detail::make_canonical(*set.type, value);
    if (active(node))
        std::memcpy(write_data(node), value, set.type->size);
}

void Run::run_hook(const NodeSpec& node, const CustomNode::Hook& hook) {
    const NodeDetail& about = detail(node);
    Owner owner(*this, record(node).owner, node.unit);
    {
        const Owner life(*this, node.while_scope(), node.unit);
        Node requests(entity_, clock_);
        void* state = write_data(node);
        write_record(node).open = true;
        if (hook)
            runtime_->call_game([&] { hook(state, requests, runtime_->node_access[about.custom_index].get()); });
        // The hook may have ended its own state through the world, and written to its data since.
        if (active(node))
            fsm::detail::make_canonical(*about.custom->type, state);
        else
            std::memset(state, 0, node.data_size);
        current_ = &node;
        if (!life.closed) {
            write_record(node).due = about.custom->update ? after(std::max(requests.sleep_, 1)) : never;
            capture(node, state);
            pulse_requested(node, requests, owner, life);
        }
        if (!life.closed && requests.request_ != Node::Request::none)
            end(node, requests.request_ == Node::Request::finish ? Outcome::finished : Outcome::aborted);
    }
    check_sequence(owner);
}

void Run::end_game_state(Runtime& runtime, Entity entity, std::size_t index, const CustomNode& type, void* state) {
    Node ignored(entity, runtime.reach.entities.clock(entity));
    if (type.end)
        runtime.call_game([&] { type.end(state, ignored, runtime.node_access[index].get()); });
}

void Run::pulse_requested(const NodeSpec& node, const Node& requests, Owner& owner, const Owner& life) {
    const std::vector<std::string>& outputs = detail(node).outputs;
    const auto first_own = outputs.begin() + (node.is_state() ? port::first_output : 0);
    if (requests.pulse_count_ > Node::max_pulses)
        fault(format("it asked for more than {} pulses at once; the rest were dropped", Node::max_pulses));
    for (const std::uint64_t id :
         std::span(requests.pulses_).first(std::min(requests.pulse_count_, Node::max_pulses))) {
        const auto output =
            std::find_if(first_own, outputs.end(), [&](const std::string& name) { return name_id(name) == id; });
        current_ = &node;
        if (output == outputs.end())
            fault("it pulsed an output that its NodeInfo does not list");
        else if (!node.is_state() || !life.closed)
            pulse(node, static_cast<unsigned>(output - outputs.begin()), owner);
    }
}

} // namespace reprise::script::detail
