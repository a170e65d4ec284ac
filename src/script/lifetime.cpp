#include "script/lifetime.hpp"

// Active states form a tree: each belongs to a scope, which is the instance or a part of another state. When a state
// ends, all beneath it ends too, and each of those states has outputs to pulse. A pulse can do anything, so none may
// run while the tree is half taken down. An end therefore has two phases.
//
// The silent phase (`deactivate`) walks the subtree, children first. It marks each state as ending, undoes its effect
// on the world, and appends it to `Runtime::endings`. The second phase (`announce_from`) goes through the new entries
// of that list, makes each state idle and pulses its outputs. Those pulses can end further states, whose entries go
// after these and are gone again when the pulse returns, so the list is a stack. It is the runtime's and not the
// instance's, because the end of a `RunGraph` reaches into another instance.
namespace reprise::script::detail {
namespace {

void deactivate_scope(Run& run, Scope scope, bool may_own = true);

/// The silent phase for one state. Its scopes close from the last opened to the first.
void deactivate(Run& run, const CompiledNode& node) {
    const bool was_open = std::exchange(run.write_record(node), {Phase::ending}).open;
    if (was_open) {
        deactivate_scope(run, node.inner_scope());
        node.inner_scope_ended(run);
    }
    deactivate_scope(run, node.while_scope(), node.may_own);
    if (was_open)
        node.end(run);
    // An idle state's data is zero, so that equal instances have equal bytes.
    if (node.data_size != 0)
        std::memset(run.write_words(node), 0, node.data_size);
}

/// The silent phase for a scope. The pulses under way in it learn that it has closed, and its states end, from the last
/// in the file. `may_own` is false if the links rule out that it has any, which saves the search.
void deactivate_scope(Run& run, Scope scope, bool may_own) {
    for (Owner* owner = run.runtime().owners; owner != nullptr; owner = owner->outer)
        owner->closed = owner->closed || (owner->scope == scope && owner->is_in(run));
    const std::span<const Record> records = run.records();
    for (std::size_t slot = may_own ? records.size() : 0; slot-- > 0;) {
        if (records[slot].phase == Phase::active && records[slot].owner == scope) {
            deactivate(run, *run.program().states[slot]);
            run.runtime().endings.push_back({run.instance(), run.program().states[slot]});
        }
    }
}

/// From here on nothing of the instance runs, not even the rest of a pulse. The runtime removes it later.
void mark_done(Run& run) {
    run.set_status(Status::done);
    for (Owner* owner = run.runtime().owners; owner != nullptr; owner = owner->outer)
        if (owner->is_in(run))
            owner->closed = owner->over = true;
}

/// The second phase for a state whose scope has closed. Its pulses get a closed owner, so they can begin no state.
void announce(Run& run, const CompiledNode* node) {
    if (node == nullptr)
        return mark_done(run);
    Owner gone(run, instance_scope, node->unit);
    gone.closed = true;
    node->announce_end(run, Outcome::aborted, gone);
}

/// Announces the endings from `first` on, and takes them off the list. A pulse may move the list, so it goes by index.
void announce_from(Run& run, std::size_t first) {
    std::vector<InstanceNode>& endings = run.runtime().endings;
    for (std::size_t index = first; index < endings.size(); ++index) {
        const InstanceNode ending = endings[index];
        if (ending.instance == run.instance())
            announce(run, ending.node);
        else if (std::optional<Run> other = Run::find(run.runtime(), ending.instance))
            announce(*other, ending.node);
    }
    endings.resize(first);
}

} // namespace

// An earlier pulse of the second phase may have ended the instance, or have reset the subgraph around this state.
void CompiledNode::announce_end(Run& run, Outcome outcome, Owner& owner) const {
    if (owner.over || run.record(*this).phase != Phase::ending)
        return;
    run.write_record(*this) = {};
    owner.pulse(*this, port::on_end);
    owner.pulse(*this, outcome == Outcome::finished ? port::on_finished : port::on_aborted);
}

// Each step can end the state, which closes `during`, and then the later steps are left out.
void begin_state(Run& run, const CompiledNode& node, Owner& owner) {
    if (run.record(node).phase != Phase::idle || owner.closed)
        return;
    run.write_record(node) = {Phase::active, false, owner.scope, never};
    Owner during = Owner::during(run, node);
    node.prepare(run);
    if (!during.closed)
        owner.pulse(node, port::on_begin);
    if (!during.closed)
        during.pulse(node, port::during);
    if (!during.closed)
        node.begin(run, during);
}

// The state's own scope stays open, so its outputs can begin the next state, unlike those of the states beneath it.
void end_state(Run& run, const CompiledNode& node, Outcome outcome, Index last_output) {
    if (!run.active(node))
        return;
    Owner owner = Owner::of(run, node);
    const std::size_t first = run.runtime().endings.size();
    deactivate(run, node);
    if (run.runtime().endings.size() != first)
        announce_from(run, first);
    node.announce_end(run, outcome, owner);
    if (last_output != no_index)
        owner.pulse(node, last_output);
    owner.state_has_ended();
}

void open_inner(Run& run, const CompiledNode& node, unsigned output) {
    run.write_record(node).open = true;
    Owner::inner(run, node).pulse(node, output);
}

void close_inner(Run& run, const CompiledNode& node) {
    const std::size_t first = run.runtime().endings.size();
    run.write_record(node).open = false;
    deactivate_scope(run, node.inner_scope());
    announce_from(run, first);
}

void start_instance(Run& run) {
    if (run.status() != Status::pending)
        return;
    run.set_status(Status::running);
    Owner(run, instance_scope, 0).pulse_entries(run.program().units[0], name_id(""));
}

bool pulse_named_entry(Run& run, std::uint64_t name) {
    const Unit& root = run.program().units[0];
    const auto is_named = [&](const CompiledNode* entry) { return entry->name_id == name; };
    if (name == name_id("") || std::none_of(root.entries.begin(), root.entries.end(), is_named))
        return false;
    start_instance(run);
    Owner owner(run, instance_scope, 0);
    owner.closed = run.status() != Status::running;
    owner.pulse_entries(root, name);
    return true;
}

void stop_instance(Run& run) {
    const std::size_t first = run.runtime().endings.size();
    deactivate_instance(run);
    announce_from(run, first);
}

// The instance's own entry comes after those of its states, so they can still pulse before it is done.
void deactivate_instance(Run& run) {
    if (run.status() >= Status::closing)
        return;
    run.set_status(Status::closing);
    deactivate_scope(run, instance_scope);
    run.runtime().endings.push_back({run.instance()});
}

// The second phase would pulse again, so it is left out, also for the instances that this one ran with `RunGraph`.
void abandon_instance(Run& run, std::string_view limit) {
    run.fault(format("{}, so the instance was ended", limit));
    std::vector<InstanceNode>& endings = run.runtime().endings;
    const std::size_t first = endings.size();
    deactivate_instance(run);
    for (const InstanceNode& ending : std::span(endings).subspan(first))
        if (std::optional<Run> other = Run::find(run.runtime(), ending.instance); other && ending.node == nullptr)
            mark_done(*other);
    endings.resize(first);
    mark_done(run);
}

} // namespace reprise::script::detail
