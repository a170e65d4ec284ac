#include "script/pulses.hpp"

#include "script/lifetime.hpp"
#include "script/variables.hpp"

// The two loops in which graphs spend their time. Both have shortcuts for the commonest nodes, which must do exactly
// what those nodes' hooks do. tests/script/shortcuts_test.cpp runs random graphs with and without them.
namespace reprise::script::detail {
namespace {

/// Runs a `Branch` or a `SetVar`, and gives the links on which the pulse goes on.
inline const std::vector<Link>& pass_through(Run& run, const CompiledNode& node) {
    const Datum value = evaluate(run, node);
    if (node.shortcut == Shortcut::branch)
        return node.links[value.x != 0 ? 0 : 1];
    write_variable(run, node.variable, value);
    return node.links[0];
}

/// Begins a `Wait` that has a formula and no links from `OnBegin` or `While`. False if it needs the general path,
/// because it would end at once or its expression could overflow.
inline bool begin_plain_wait(Run& run, const CompiledNode& node, const Owner& owner) {
    const Tick due = run.after(node.formula->value(run.bytes()).value_or(0));
    if (due <= run.now())
        return false;
    if (run.record(node).phase == Phase::idle && !owner.closed)
        run.write_record(node) = {Phase::active, false, owner.scope, due};
    return true;
}

/// Such a `Wait` owns nothing and holds nothing, so its end needs no silent phase.
inline void finish_plain_wait(Run& run, const CompiledNode& node) {
    Owner owner = Owner::of(run, node);
    run.write_record(node) = {};
    owner.pulse(node, port::on_end);
    owner.pulse(node, port::on_finished);
    owner.state_has_ended();
}

/// Logs the pulse if a debugger has asked for that, and says whether it is nested too deeply.
bool log_and_check_depth(const Run& run, const Link& link) {
    if (run.runtime().pulse_log != nullptr)
        run.runtime().pulse_log->push_back({run.instance(), &run.program(), &link});
    return run.runtime().depth > limits::pulse_depth;
}

void deliver_pulse(Run& run, const CompiledNode& node, unsigned input, Owner& owner) {
    if (node.is_state() && input == port::begin)
        begin_state(run, node, owner);
    else if (node.is_state() && input == port::abort)
        end_state(run, node, Outcome::aborted);
    else
        node.receive(run, input, owner);
}

} // namespace

void Owner::follow(const Link* next, const Link* end) {
    Run& run = *run_;
    Runtime& runtime = run.runtime();
    if (run.pulse_counter == SIZE_MAX)
        run.pulse_counter = runtime.pulse_counter(run.instance());
    const std::uint32_t outer_depth = runtime.depth++;
    while (next != end && !over) {
        const Link& link = *next++;
        const CompiledNode& node = *link.to;
        run.current = &node;
        if (runtime.depth > runtime.quiet_depth && log_and_check_depth(run, link)) {
            abandon_instance(run, "pulses are nested more than 256 deep");
        } else if (++runtime.pulses[run.pulse_counter].count > limits::pulses_in_a_tick) {
            abandon_instance(run, "there were more than 10,000 pulses in one tick");
        } else if (node.shortcut == Shortcut::branch || node.shortcut == Shortcut::set_variable) {
            const std::vector<Link>& onward = pass_through(run, node);
            if (next == end) { // Nothing follows the last link, so the loop goes on with the onward ones.
                next = onward.data();
                end = next + onward.size();
                ++runtime.depth;
            } else {
                follow(onward.data(), onward.data() + onward.size());
            }
        } else if (node.shortcut != Shortcut::wait || link.input != port::begin ||
                   !begin_plain_wait(run, node, *this)) {
            deliver_pulse(run, node, link.input, *this);
        }
    }
    runtime.depth = outer_depth;
}

void Owner::pulse_entries(const Unit& of, std::uint64_t name) {
    for (const CompiledNode* entry : of.entries)
        if (entry->name_id == name)
            pulse(*entry, 0);
}

void update_states(Run& run) {
    if (run.status() == Status::pending)
        return start_instance(run);
    const std::span<const Record> records = run.records();
    for (const Record& record : records) {
        if (record.phase != Phase::active || record.due > run.now())
            continue;
        const CompiledNode& node = *run.program().states[static_cast<std::size_t>(&record - records.data())];
        if (node.shortcut == Shortcut::wait)
            finish_plain_wait(run, node);
        else
            node.update(run);
    }
}

} // namespace reprise::script::detail
