#include "script/run.hpp"

namespace reprise::script::detail {

Run::Run(Runtime& runtime, Entity entity, const InstanceState& state)
    : runtime_(&runtime), program_(&runtime.program_of(state.graph)),
      bytes_(const_cast<std::uint8_t*>(state.bytes.data())), entity_(entity), serial_(state.serial),
      clock_(runtime.world->roster.clock(entity.index).read_on(runtime.world->now.tick)) {}

void Run::touch() {
    touched_ = true;
    runtime_->write(entity_);
    reprise::detail::prepare_write(bytes_, 0, program_->initial.size());
}

void Run::take_turn() {
    if (status() == Status::pending)
        return start();
    const Record* const first = records();
    const Record* const last = first + program_->states.size();
    for (const Record* state = first; state != last; ++state) {
        if (state->phase != Phase::active || state->due > clock_)
            continue;
        const NodeSpec& node = program_->nodes[program_->states[state - first]];
        if (node.only_waits)
            finish_plain_wait(node);
        else
            update(node);
    }
}

// What is left of `end` for a state that holds nothing and has no pulse under way.
inline void Run::finish_plain_wait(const NodeSpec& node) {
    Owner owner(*this, record(node).owner, node.unit);
    write_record(node) = {};
    pulse(node, port::on_end, owner);
    pulse(node, port::on_finished, owner);
    if (owner.scope % 2 == 1)
        check_sequence(owner);
}

// What is left of `begin` for a state that pulses nothing yet. False if it would end at once.
inline bool Run::begin_plain_wait(const NodeSpec& node, const Owner& owner) {
    const Tick due = after(evaluate(node, 0).x);
    if (due <= clock_)
        return false;
    if (record(node).phase == Phase::idle && !owner.closed)
        write_record(node) = {Phase::active, false, owner.scope, due};
    return true;
}

// Runs a `Branch` or a `SetVar`, and gives the links on which the pulse goes on.
inline LinkRange Run::pass_through(const NodeSpec& node) {
    const Datum value = evaluate(node, 0);
    if (node.kind == NodeKind::branch)
        return links_of(node, value.x != 0 ? 0 : 1);
    write(node.variable, value);
    return links_of(node, 0);
}

void Run::start() {
    if (status() != Status::pending)
        return;
    *writable() = static_cast<std::uint8_t>(Status::running);
    Owner owner(*this, instance_scope, 0);
    pulse_entries(program_->units[0], name_id(""), owner);
}

bool Run::enter(std::uint64_t name) {
    const std::vector<Index>& entries = program_->units[0].entries;
    const auto is_named = [&](Index entry) { return program_->details[entry].name_id == name; };
    if (name == name_id("") || std::none_of(entries.begin(), entries.end(), is_named))
        return false;
    start();
    Owner owner(*this, instance_scope, 0);
    owner.closed = status() != Status::running;
    pulse_entries(program_->units[0], name, owner);
    return true;
}

void Run::pulse_entries(const Unit& unit, std::uint64_t name, Owner& owner) {
    for (const Index entry : unit.entries)
        if (program_->details[entry].name_id == name)
            pulse(program_->nodes[entry], 0, owner);
}

void Run::stop() {
    const std::size_t first = runtime_->endings.size();
    silence_instance();
    announce(first);
}

void Run::follow(LinkRange links, Owner& owner) {
    Runtime& runtime = *runtime_;
    if (counter_ == SIZE_MAX)
        counter_ = runtime.pulse_counter(instance());
    const std::uint32_t outer_depth = runtime.depth++;
    while (links.from != links.to && !owner.over) {
        const Link link = program_->links[links.from++];
        const NodeSpec& node = program_->nodes[link.node];
        current_ = &node;
        if (runtime.depth > runtime.quiet_depth && log_and_check_depth(links.from - 1)) {
            overrun("pulses are nested more than 256 deep");
        } else if (++runtime.pulses[counter_].count > limits::pulses_in_a_tick) {
            overrun("there were more than 10,000 pulses in one tick");
        } else if (node.kind == NodeKind::branch || node.kind == NodeKind::set_variable) {
            const LinkRange onward = pass_through(node);
            if (links.from == links.to) { // The last link needs no call to come back from.
                links = onward;
                ++runtime.depth;
            } else {
                follow(onward, owner);
            }
        } else if (!node.only_waits || link.input != port::begin || !begin_plain_wait(node, owner)) {
            receive(node, link.input, owner);
        }
    }
    runtime.depth = outer_depth;
}

bool Run::log_and_check_depth(std::uint32_t link) const {
    if (runtime_->pulse_log != nullptr)
        runtime_->pulse_log->push_back({instance(), program_, link});
    return runtime_->depth > limits::pulse_depth;
}

void Run::overrun(std::string_view limit) {
    fault(format("{}, so the instance was ended", limit));
    std::vector<Ending>& endings = runtime_->endings;
    const std::size_t first = endings.size();
    silence_instance();
    for (std::size_t index = first; index < endings.size(); ++index)
        if (const InstanceState* state = runtime_->find(endings[index].instance);
            state != nullptr && endings[index].outcome == Outcome::instance_over)
            Run(*runtime_, endings[index].instance.entity, *state).set_done();
    endings.resize(first);
    set_done();
}

void Run::begin(const NodeSpec& node, Owner& owner) {
    if (record(node).phase != Phase::idle || owner.closed)
        return;
    write_record(node) = {Phase::active, false, owner.scope, never};
    Owner during(*this, node.while_scope(), node.unit);
    read_properties(node);
    if (!during.closed)
        pulse(node, port::on_begin, owner);
    if (!during.closed)
        pulse(node, port::during, during);
    if (!during.closed)
        start_state(node, during);
}

void Run::end(const NodeSpec& node, Outcome outcome, Index exit_output) {
    if (!active(node))
        return;
    Owner owner(*this, record(node).owner, node.unit);
    const std::size_t first = runtime_->endings.size();
    silence(node);
    if (runtime_->endings.size() != first)
        announce(first);
    conclude(node, outcome, owner);
    if (exit_output != no_index)
        pulse(node, exit_output, owner);
    if (owner.scope % 2 == 1)
        check_sequence(owner);
}

void Run::open_inner(const NodeSpec& node, unsigned output) {
    write_record(node).open = true;
    Owner inner(*this, node.inner_scope(), node.unit);
    pulse(node, output, inner);
}

void Run::close_inner(const NodeSpec& node) {
    const std::size_t first = runtime_->endings.size();
    write_record(node).open = false;
    silence_scope(node.inner_scope());
    announce(first);
}

void Run::silence(const NodeSpec& node) {
    const bool was_open = std::exchange(write_record(node), {Phase::ending}).open;
    if (was_open)
        silence_scope(node.inner_scope());
    if (was_open && node.kind == NodeKind::machine)
        runtime_->endings.push_back({instance(), static_cast<Index>(data(node)[0]), Outcome::left_state});
    silence_scope(node.while_scope(), node.owns);
    if (was_open)
        undo(node);
    if (node.data_size != 0)
        std::memset(write_data(node), 0, node.data_size);
}

void Run::silence_scope(Scope scope, bool may_own) {
    for (Owner* owner = runtime_->owners; owner != nullptr; owner = owner->outer)
        owner->closed = owner->closed || (owner->scope == scope && owner->instance == bytes_);
    for (std::size_t slot = may_own ? program_->states.size() : 0; slot-- > 0;) {
        if (records()[slot].phase == Phase::active && records()[slot].owner == scope) {
            silence(program_->nodes[program_->states[slot]]);
            runtime_->endings.push_back({instance(), program_->states[slot], Outcome::aborted});
        }
    }
}

void Run::silence_instance() {
    if (status() >= Status::closing)
        return;
    *writable() = static_cast<std::uint8_t>(Status::closing);
    silence_scope(instance_scope);
    runtime_->endings.push_back({instance(), 0, Outcome::instance_over});
}

void Run::announce(std::size_t first) {
    std::vector<Ending>& endings = runtime_->endings;
    for (std::size_t index = first; index < endings.size(); ++index) {
        const Ending ending = endings[index];
        if (ending.instance == instance())
            announce(ending);
        else if (const InstanceState* other = runtime_->find(ending.instance))
            Run(*runtime_, ending.instance.entity, *other).announce(ending);
    }
    endings.resize(first);
}

void Run::announce(const Ending& ending) {
    if (ending.outcome == Outcome::instance_over)
        return set_done();
    const NodeSpec& node = program_->nodes[ending.node];
    Owner gone(*this, instance_scope, node.unit);
    gone.closed = true;
    if (ending.outcome != Outcome::left_state)
        conclude(node, ending.outcome, gone);
    else if (record(program_->nodes[node.partner]).phase == Phase::ending)
        pulse(node, port::on_left, gone);
}

void Run::conclude(const NodeSpec& node, Outcome outcome, Owner& owner) {
    if (owner.over || record(node).phase != Phase::ending)
        return;
    if (node.kind == NodeKind::subgraph)
        reset_unit(node.partner);
    write_record(node) = {};
    pulse(node, port::on_end, owner);
    pulse(node, outcome == Outcome::finished ? port::on_finished : port::on_aborted, owner);
}

void Run::reset_unit(Index index) {
    const Unit& unit = program_->units[index];
    for (Owner* owner = runtime_->owners; owner != nullptr; owner = owner->outer)
        if (owner->instance == bytes_ && owner->unit >= index && owner->unit < unit.end_unit)
            owner->closed = owner->over = true;
    for (std::size_t node = unit.first_node; node < unit.end_node; ++node)
        if (program_->nodes[node].is_state())
            write_record(program_->nodes[node]) = {};
    for (std::size_t number = unit.first_variable; number < unit.end_variable; ++number)
        if (const VariableSpec& variable = program_->variables[number]; variable.source == Source::own)
            store_own(variable.type, variable.at, variable.initial_value());
}

void Run::set_done() {
    *writable() = static_cast<std::uint8_t>(Status::done);
    for (Owner* owner = runtime_->owners; owner != nullptr; owner = owner->outer)
        if (owner->instance == bytes_)
            owner->closed = owner->over = true;
}

} // namespace reprise::script::detail
