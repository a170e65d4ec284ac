#include "script/nodes/common.hpp"

// A state machine within a graph. Its inner scope is the scope of the state that it is in.
namespace reprise::script::detail {
namespace {

struct MachineState final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::machine_state, "StateMachineState", "name:name",
                                              "In -> OnStart OnTick OnEnd", "One state of a machine, and its scope.");
    static constexpr unsigned on_start = 0, on_tick = 1, on_end = 2;

    void declare(ItemReader& source) override {
        read_name(*this, source);
        stored_name = source.text("was").value_or(name);
        if (const Json* given = source.find("name"))
            source.compiler.spelling.rename(*given, stored_name);
    }
    // The machine has ended in this state.
    void announce_end(Run& run, Outcome, Owner& owner) const override {
        if (run.record(*parent).phase == Phase::ending)
            owner.pulse(*this, on_end);
    }
};

/// Its one word is the index of the node of its present state.
struct StateMachine final : CompiledNode {
    static constexpr auto about =
        NodeSummary(Role::state, "StateMachine", "initial:name", "States",
                    "Is in one of the states that States links to.", {.opens = Opens::inner_scope});
    std::vector<const CompiledNode*> states;
    std::string initial;
    const CompiledNode* first = nullptr;

    [[nodiscard]] const CompiledNode* state_named(std::uint64_t wanted) const {
        const auto found =
            std::find_if(states.begin(), states.end(), [&](auto* state) { return state->name_id == wanted; });
        return found != states.end() ? *found : nullptr;
    }
    [[nodiscard]] const CompiledNode* state_stored_as(std::string_view wanted) const {
        const auto found =
            std::find_if(states.begin(), states.end(), [&](auto* state) { return state->stored_name == wanted; });
        return found != states.end() ? *found : nullptr;
    }
    [[nodiscard]] const CompiledNode& present(const Run& run) const {
        return *run.program().nodes[static_cast<std::size_t>(run.words(*this)[0])];
    }
    void list_names(std::vector<std::string_view>& names) const {
        for (const CompiledNode* state : states)
            names.emplace_back(state->name);
    }

    void declare(ItemReader& source) override {
        initial = source.text("initial").value_or("");
        data_size = word_size;
        may_own = true;
    }
    void link(Index output, CompiledNode& to, Index input, ItemReader& source) override {
        if (output != port::first_output)
            return CompiledNode::link(output, to, input, source);
        if (to.role != Role::machine_state)
            return source.report(machine_link_rule);
        if (to.parent != nullptr)
            return source.report("this state belongs to a machine already");
        if (state_named(to.name_id) != nullptr)
            return source.report(format("the machine has another state named {}", json_quote(to.name)));
        if (const CompiledNode* other = state_stored_as(to.stored_name))
            return source.report(
                format(R"(saves know both state {} and state {} as {}: give the newer one another "was")",
                       json_quote(other->name), json_quote(to.name), json_quote(to.stored_name)));
        to.parent = this;
        states.push_back(&to);
    }
    void check(ItemReader& source) override {
        std::vector<std::string_view> names;
        list_names(names);
        first = state_named(reprise::name_id(initial));
        if (source.find("initial") == nullptr)
            return;
        if (first != nullptr)
            source.compiler.spelling.rename(*source.find("initial"), first->stored_name);
        else
            source.report(
                format("States links to no state named {}{}", json_quote(initial), suggestion(initial, names)),
                source.find("initial"));
    }

    void begin(Run& run, Owner&) const override { enter(run, *first); }
    void enter(Run& run, const CompiledNode& state) const {
        run.write_words(*this)[0] = state.index;
        run.write_record(*this).open = true;
        run.write_record(*this).due = state.links[MachineState::on_tick].empty() ? never : run.after(1);
        Owner::inner(run, *this).pulse(state, MachineState::on_start);
    }
    void update(Run& run) const override { Owner::inner(run, *this).pulse(present(run), MachineState::on_tick); }
    /// Does nothing while the machine is between two states.
    void move_to(Run& run, const CompiledNode& next) const {
        if (!run.record(*this).open)
            return;
        Owner during = Owner::during(run, *this);
        const CompiledNode& left = present(run);
        close_inner(run, *this);
        during.pulse(left, MachineState::on_end);
        if (!during.closed)
            enter(run, next);
    }
    void inner_scope_ended(Run& run) const override {
        run.runtime().endings.push_back({run.instance(), &present(run)});
    }

    const CompiledNode* active_part(const InstanceState& instance, const Program& program) const override {
        return program.nodes[static_cast<std::size_t>(instance.words(*this)[0])].get();
    }
    bool restore(const RestoredState& saved) const override {
        const CompiledNode* state = state_stored_as(saved.stored.text);
        saved.words[0] = state != nullptr ? state->index : 0;
        return state != nullptr;
    }
};

struct MachineTransition final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::action, "StateMachineTransition", "to:name", "",
                                              "Moves the nearest machine that has this state.");

    void declare(ItemReader& source) override { read_name(*this, source, "to"); }
    // A file without machines passes, because it may be meant as a subgraph of one that has them.
    void check(ItemReader& source) override {
        const std::vector<Compiler::UnitNames>& units = source.compiler.units;
        std::vector<std::string_view> names;
        std::set<std::string_view> first_names;
        for (Index around = unit; around != no_index; around = units[around].parent) {
            for (const auto& [node_id, node] : units[around].nodes) {
                if (const StateMachine* machine = node != nullptr ? node->as<StateMachine>() : nullptr) {
                    machine->list_names(names);
                    if (const CompiledNode* target = machine->state_named(name_id))
                        first_names.insert(target->stored_name);
                }
            }
        }
        if (source.find("to") == nullptr)
            return;
        if (first_names.size() == 1)
            source.compiler.spelling.rename(*source.find("to"), *first_names.begin());
        else if (first_names.empty() && !names.empty())
            source.report(
                format("no machine has a state {}{}", json_quote(name), source.object.suggestion(name, names)),
                source.find("to"));
    }

    // It looks for the machine among the owners of the pulse, from the nearest outward.
    void receive(Run& run, unsigned, Owner& owner) const override {
        for (Scope scope = owner.closed ? instance_scope : owner.scope; scope != instance_scope;) {
            const CompiledNode& around = run.program().node_of(scope);
            if (const auto* machine = around.as<StateMachine>())
                if (const CompiledNode* next = machine->state_named(name_id))
                    return machine->move_to(run, *next);
            scope = run.record(around).owner;
        }
    }
};

} // namespace

std::vector<NodeType> machine_nodes() {
    return node_types<StateMachine, MachineState, MachineTransition>();
}

} // namespace reprise::script::detail
