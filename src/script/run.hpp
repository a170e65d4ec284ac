#pragma once

#include "script/runtime.hpp"

namespace reprise::script::detail {

class Run;

/// The owner of a pulse that is under way. A scope may close and open again beneath a pulse, which must still find it
/// closed, so closing marks the owners on the stack.
class Owner {
public:
    Owner(Run& run, Scope owning, Index in_unit);
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() { runtime_->owners = outer; }

    Owner* outer;
    const std::uint8_t* instance;
    Scope scope;
    Index unit;
    bool closed; ///< No state can begin.
    bool over;   ///< Its instance or subgraph has ended, so nothing more runs.

private:
    Runtime* runtime_;
};

/// Works on one instance. Several may do so at once, since a graph can call the game and the game the graph.
class Run {
public:
    Run(Runtime& runtime, Entity entity, const InstanceState& state);

    [[nodiscard]] const Program& program() const { return *program_; }
    [[nodiscard]] Status status() const { return static_cast<Status>(*bytes_); }
    [[nodiscard]] bool active(const NodeSpec& node) const { return record(node).phase == Phase::active; }

    // run_lifetime.cpp
    void take_turn();
    void start();
    void stop();
    /// Pulses the entries with this name; false if there are none.
    bool enter(std::uint64_t name);

    // run_world.cpp
    void hear(const NodeSpec& node, const void* message);

    // run_custom.cpp
    static void end_game_state(Runtime& runtime, Entity entity, std::size_t index, const CustomNode& type, void* state);

    // run_variables.cpp
    [[nodiscard]] Datum read(Index index);
    bool write(Index index, const Datum& value) {
        const VariableSpec& variable = program_->variables[index];
        if (variable.source != Source::own || size_of(variable.type) != sizeof value.x)
            return write_any(variable, value);
        std::memcpy(writable() + variable.at, &value.x, sizeof value.x);
        return true;
    }
    /// Only while the world's systems run: a host's read must leave no trace.
    void fault(std::string_view message) const;

private:
    friend class Owner;

    [[nodiscard]] Instance instance() const { return {entity_, serial_}; }
    [[nodiscard]] const NodeDetail& detail(const NodeSpec& node) const { return program_->details[node.index]; }
    [[nodiscard]] const Content& content() const { return runtime_->world->options.content; }
    [[nodiscard]] const Record* records() const { return reinterpret_cast<const Record*>(bytes_ + records_offset); }
    [[nodiscard]] const Record& record(const NodeSpec& node) const { return records()[node.slot]; }
    [[nodiscard]] const std::int64_t* data(const NodeSpec& node) const {
        return reinterpret_cast<const std::int64_t*>(bytes_ + node.data);
    }
    [[nodiscard]] std::uint8_t* writable() {
        if (!touched_)
            touch();
        return bytes_;
    }
    [[nodiscard]] Record& write_record(const NodeSpec& node) {
        return reinterpret_cast<Record*>(writable() + records_offset)[node.slot];
    }
    [[nodiscard]] std::int64_t* write_data(const NodeSpec& node) {
        return reinterpret_cast<std::int64_t*>(writable() + node.data);
    }
    [[nodiscard]] Tick after(std::int64_t ticks) const {
        return clock_ + static_cast<Tick>(std::clamp<std::int64_t>(ticks, 0, never - clock_));
    }
    [[nodiscard]] Datum evaluate(const NodeSpec& node, std::size_t which) {
        current_ = &node;
        if (which == 0 && node.formula)
            if (const std::optional<std::int64_t> value = node.formula->value(bytes_)) [[likely]]
                return {*value, 0, 0};
        return evaluate(node.expressions[which]);
    }
    [[nodiscard]] LinkRange links_of(const NodeSpec& node, unsigned output) const {
        return program_->outputs[node.outputs + output];
    }
    void pulse(const NodeSpec& node, unsigned output, Owner& owner) {
        const LinkRange links = links_of(node, output);
        if (links.from != links.to)
            follow(links, owner);
    }

    // run_lifetime.cpp: pulses, scopes, and how states begin and end.
    void touch();
    void follow(LinkRange links, Owner& owner);
    [[nodiscard]] LinkRange pass_through(const NodeSpec& node);
    [[nodiscard]] bool begin_plain_wait(const NodeSpec& node, const Owner& owner);
    void finish_plain_wait(const NodeSpec& node);
    [[nodiscard]] bool log_and_check_depth(std::uint32_t link) const; ///< True if it is too deep.
    void overrun(std::string_view limit);
    void pulse_entries(const Unit& unit, std::uint64_t name, Owner& owner);
    void begin(const NodeSpec& node, Owner& owner);
    void end(const NodeSpec& node, Outcome outcome, Index exit_output = no_index);
    void open_inner(const NodeSpec& node, unsigned output);
    void close_inner(const NodeSpec& node);
    void silence(const NodeSpec& node);
    void silence_scope(Scope scope, bool may_own = true);
    void silence_instance();
    void announce(std::size_t first);
    void announce(const Ending& ending);
    void conclude(const NodeSpec& node, Outcome outcome, Owner& owner);
    void reset_unit(Index index);
    void set_done();

    // run_nodes.cpp: what each node does within its graph.
    void receive(const NodeSpec& node, unsigned input, Owner& owner);
    void read_properties(const NodeSpec& node);
    void start_state(const NodeSpec& node, Owner& during);
    void update(const NodeSpec& node);
    void exit(const NodeSpec& node);
    void start_subgraph(const NodeSpec& node);
    void enter_subgraph(const NodeSpec& node, unsigned input, Owner& owner);
    void repeat(const NodeSpec& node);
    void check_switch(const NodeSpec& node);
    void enter_state(const NodeSpec& machine, const NodeSpec& state);
    void transition(const NodeSpec& node, const Owner& owner);

    // run_standard.cpp: the standard nodes that need no world.
    void advance_sequence(const NodeSpec& node);
    void check_sequence(const Owner& owner);
    [[nodiscard]] bool owns_active(Scope scope) const;
    void branch_at_random(const NodeSpec& node, Owner& owner);
    void try_cooldown(const NodeSpec& node, unsigned input, Owner& owner);
    void move_toward(const NodeSpec& node);
    void step_timeline(const NodeSpec& node);
    void hit(const NodeSpec& node);

    // run_world.cpp: the nodes that reach into the world.
    void act_on_world(const NodeSpec& node, Owner& owner);
    void start_in_world(const NodeSpec& node, Owner& during);
    void undo(const NodeSpec& node);
    void fill(void* value, const FieldSet& set);
    [[nodiscard]] void* build(Runtime::Temporaries& values, const FieldSet& set);
    void capture(const NodeSpec& node, const void* value);
    void set_fields(const NodeSpec& node);
    [[nodiscard]] Entity spawn(const NodeSpec& node);
    void hold_component(const NodeSpec& node);
    void release_component(const Type& type);
    void run_elsewhere(const NodeSpec& node);
    [[nodiscard]] Instance run_by(const NodeSpec& node) const;
    void for_each(const NodeSpec& node, Owner& owner);
    [[nodiscard]] bool button_down(const NodeSpec& node);
    void poll_button(const NodeSpec& node);
    void poll_command(const NodeSpec& node);

    // run_custom.cpp: a game's nodes.
    void run_action(const NodeSpec& node, Owner& owner);
    void read_custom_properties(const NodeSpec& node);
    void run_hook(const NodeSpec& node, const CustomNode::Hook& hook);
    void pulse_requested(const NodeSpec& node, const Node& requests, Owner& owner, const Owner& life);

    // run_variables.cpp and evaluate.cpp
    [[nodiscard]] Datum evaluate(Expression expression);
    [[nodiscard]] Datum* apply(const Op& op, Datum* top);
    void check_overflow(bool overflowed, const char* operation) const {
        if (overflowed) [[unlikely]]
            report_overflow(operation);
    }
    void report_overflow(const char* operation) const;
    [[nodiscard]] Datum overridden(Datum value, ValueType type, const Runtime::HeldOverride& held) const;
    [[nodiscard]] Datum load_own(ValueType type, std::uint32_t at) const;
    bool store_own(ValueType type, std::uint32_t at, const Datum& value);
    [[nodiscard]] std::size_t place_in_entity() const;
    [[nodiscard]] Datum read_beneath(const VariableSpec& variable);
    [[nodiscard]] Datum read_field(Entity entity, const FieldPath& path);
    bool write_any(const VariableSpec& variable, const Datum& value);
    void gather_overrides(const VariableSpec& variable) const;
    void report_missing(Entity entity, const Type& component) const;
    bool store_checked(const FieldPath& path, void* root, const Datum& value);

    Runtime* runtime_;
    const Program* program_;
    std::uint8_t* bytes_;
    const NodeSpec* current_ = nullptr; ///< For faults.
    std::size_t counter_ = SIZE_MAX;
    Entity entity_;
    std::uint32_t serial_;
    Tick clock_;
    bool touched_ = false;
};

/// While it lives, the faults of numbers name the graph and the node.
class NodeFaults {
public:
    explicit NodeFaults(const Run& run) : sink_(run) {}

private:
    struct Sink final : reprise::detail::FaultSink {
        explicit Sink(const Run& of) : run(&of) {}
        void fault(std::string message) override { run->fault(message); }
        const Run* run;
    };

    Sink sink_;
    reprise::detail::FaultScope scope_{&sink_};
};

inline Owner::Owner(Run& run, Scope owning, Index in_unit)
    : outer(std::exchange(run.runtime_->owners, this)), instance(run.bytes_), scope(owning), unit(in_unit),
      closed(run.status() == Status::done), over(closed), runtime_(run.runtime_) {}

} // namespace reprise::script::detail
