#include "script/run.hpp"

namespace reprise::script::detail {

void Run::receive(const NodeSpec& node, unsigned input, Owner& owner) {
    if (node.is_state()) {
        if (input == port::begin)
            return begin(node, owner);
        if (input == port::abort)
            return end(node, Outcome::aborted);
        return node.kind == NodeKind::subgraph ? enter_subgraph(node, input, owner) : hit(node);
    }
    switch (node.kind) {
    case NodeKind::exit: return exit(node);
    case NodeKind::transition: return transition(node, owner);
    case NodeKind::random_branch: return branch_at_random(node, owner);
    case NodeKind::cooldown: return try_cooldown(node, input, owner);
    case NodeKind::for_each: return for_each(node, owner);
    case NodeKind::custom_action: return run_action(node, owner);
    default: return act_on_world(node, owner);
    }
}

void Run::read_properties(const NodeSpec& node) {
    switch (node.kind) {
    case NodeKind::wait: write_record(node).due = after(evaluate(node, 0).x); return;
    case NodeKind::repeat:
        write_data(node)[0] = std::clamp<std::int64_t>(evaluate(node, 0).x, 1, never);
        write_data(node)[1] = std::max<std::int64_t>(evaluate(node, 1).x, 0);
        write_record(node).due = after(data(node)[0]);
        return;
    case NodeKind::override_variable:
        if (!store_own(detail(node).value_type, node.data + 8, evaluate(node, 0)))
            fault("the text is too long for a string");
        write_data(node)[0] = evaluate(node, 1).x;
        write_record(node).open = true;
        return;
    case NodeKind::timeline:
        write_data(node)[0] = std::clamp<std::int64_t>(evaluate(node, 0).x, 0, never);
        [[fallthrough]];
    case NodeKind::switch_on:
    case NodeKind::on_actor_state:
    case NodeKind::wait_until:
    case NodeKind::move_toward:
    case NodeKind::button_held:
    case NodeKind::on_command:
    case NodeKind::spawn:
    case NodeKind::run_graph: write_record(node).due = after(1); return;
    case NodeKind::custom_state: return read_custom_properties(node);
    default: return;
    }
}

void Run::start_state(const NodeSpec& node, Owner& during) {
    switch (node.kind) {
    case NodeKind::wait:
        if (record(node).due <= clock_)
            end(node, Outcome::finished);
        return;
    case NodeKind::button_held:
        if (node.variable != no_index)
            write(node.variable, {});
        return update(node);
    case NodeKind::switch_on:
    case NodeKind::on_actor_state:
    case NodeKind::wait_until:
    case NodeKind::on_command:
    case NodeKind::timeline: return update(node);
    case NodeKind::subgraph: return start_subgraph(node);
    case NodeKind::machine: return enter_state(node, program_->nodes[node.partner]);
    case NodeKind::sequence: return advance_sequence(node);
    case NodeKind::window:
        if (detail(node).output != no_index)
            pulse(program_->nodes[node.partner], detail(node).output, during);
        return;
    case NodeKind::custom_state: return run_hook(node, detail(node).custom->begin);
    default: return start_in_world(node, during);
    }
}

void Run::update(const NodeSpec& node) {
    const auto finish_if = [&](bool done) {
        if (done)
            end(node, Outcome::finished);
    };
    switch (node.kind) {
    case NodeKind::wait: return end(node, Outcome::finished);
    case NodeKind::repeat: return repeat(node);
    case NodeKind::switch_on:
    case NodeKind::on_actor_state: return check_switch(node);
    case NodeKind::machine: {
        Owner inner(*this, node.inner_scope(), node.unit);
        return pulse(program_->nodes[static_cast<std::size_t>(data(node)[0])], port::on_tick, inner);
    }
    case NodeKind::wait_until: return finish_if(evaluate(node, 0).x != 0);
    case NodeKind::move_toward: return move_toward(node);
    case NodeKind::timeline: return step_timeline(node);
    case NodeKind::button_held: return poll_button(node);
    case NodeKind::on_command: return poll_command(node);
    case NodeKind::spawn: return finish_if(!runtime_->alive(from_datum<Entity>({data(node)[0], 0, 0})));
    case NodeKind::run_graph: return finish_if(runtime_->find(run_by(node)) == nullptr);
    case NodeKind::custom_state: return run_hook(node, detail(node).custom->update);
    default: return;
    }
}

void Run::exit(const NodeSpec& node) {
    if (node.unit == 0)
        stop();
    else
        end(program_->nodes[program_->units[node.unit].node], Outcome::finished, detail(node).output);
}

void Run::start_subgraph(const NodeSpec& node) {
    if (std::exchange(write_record(node).open, true))
        return;
    Owner inner(*this, node.inner_scope(), node.partner);
    pulse_entries(program_->units[node.partner], name_id(""), inner);
}

void Run::enter_subgraph(const NodeSpec& node, unsigned input, Owner& owner) {
    Owner inner(*this, node.inner_scope(), node.partner);
    begin(node, owner);
    if (active(node) && !inner.over)
        start_subgraph(node); // Its own OnBegin may have led here.
    if (active(node))
        pulse_entries(program_->units[node.partner], name_id(detail(node).inputs[input]), inner);
}

void Run::repeat(const NodeSpec& node) {
    std::int64_t* numbers = write_data(node);
    const bool is_last = numbers[1] == 1;
    numbers[1] -= numbers[1] > 1 ? 1 : 0;
    write_record(node).due = after(numbers[0]);
    Owner during(*this, node.while_scope(), node.unit);
    pulse(node, port::first_output, during);
    if (is_last && !during.closed)
        end(node, Outcome::finished);
}

void Run::check_switch(const NodeSpec& node) {
    const std::int64_t holds = evaluate(node, 0).x;
    if (record(node).open && holds == data(node)[0])
        return;
    const Owner during(*this, node.while_scope(), node.unit);
    if (record(node).open)
        close_inner(node);
    if (during.closed)
        return;
    write_data(node)[0] = holds;
    open_inner(node, port::first_output + (holds != 0 ? 0 : 1));
}

void Run::enter_state(const NodeSpec& machine, const NodeSpec& state) {
    write_data(machine)[0] = state.index;
    write_record(machine).open = true;
    write_record(machine).due = program_->linked(state, port::on_tick) ? after(1) : never;
    Owner inner(*this, machine.inner_scope(), machine.unit);
    pulse(state, port::on_start, inner);
}

void Run::transition(const NodeSpec& node, const Owner& owner) {
    for (Scope scope = owner.closed ? instance_scope : owner.scope; scope != instance_scope;) {
        const NodeSpec& machine = program_->node_of(scope);
        scope = record(machine).owner;
        if (machine.kind != NodeKind::machine)
            continue;
        const std::vector<Index>& states = detail(machine).members;
        const auto next = std::find_if(states.begin(), states.end(), [&](Index state) {
            return program_->details[state].name_id == detail(node).name_id;
        });
        if (next == states.end())
            continue;
        if (!record(machine).open)
            return;
        Owner during(*this, machine.while_scope(), machine.unit);
        const NodeSpec& left = program_->nodes[static_cast<std::size_t>(data(machine)[0])];
        close_inner(machine);
        pulse(left, port::on_left, during);
        if (!during.closed)
            enter_state(machine, program_->nodes[*next]);
        return;
    }
}

} // namespace reprise::script::detail
