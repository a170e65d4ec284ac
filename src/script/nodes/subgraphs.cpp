#include "script/nodes/common.hpp"

// The ways into and out of a graph, and the node that runs one file within another.
namespace reprise::script::detail {
namespace {

struct Entry final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::entry, "Entry", "name?name", "Out",
                                              "Pulsed when the instance starts or, with a name, from outside.");

    void declare(ItemReader& source) override {
        read_name(*this, source);
        source.program.units[unit].entries.push_back(this);
    }
};

struct Exit final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::exit, "Exit", "name?name", "In ->",
                                              "Ends the instance. With a name it is an output of the subgraph.");
    Index subgraph_output = no_index;

    void declare(ItemReader& source) override { read_name(*this, source); }
    void receive(Run& run, unsigned, Owner&) const override {
        if (unit == 0)
            stop_instance(run);
        else
            end_state(run, *run.program().units[unit].node, Outcome::finished, subgraph_output);
    }
};

/// The file is expanded into the same program, as a unit whose states lie in this node's inner scope.
struct Subgraph final : CompiledNode {
    static constexpr auto about =
        NodeSummary(Role::state, "Subgraph", "graph:graph bind?bindings", "",
                    "Runs another file. Its named entries and exits are ports.", {.opens = Opens::inner_scope});

    void declare(ItemReader& source) override {
        Compiler& compiler = source.compiler;
        const Loader::File* child = source.file("graph");
        ports_unknown = true;
        if (child == nullptr || compiler.contains_itself(source, child->name))
            return;
        if (static_cast<std::size_t>(std::count(id.begin(), id.end(), '/')) == limits::subgraph_depth)
            return source.report(format("subgraphs nest at most {} deep", limits::subgraph_depth));
        ports_unknown = false;
        inner_unit = static_cast<Index>(compiler.units.size());
        compiler.expand(*child, this);
        for (const std::unique_ptr<CompiledNode>& node : std::span(source.program.nodes).subspan(index + 1U)) {
            const bool is_entry = node->role == Role::entry;
            if (node->unit != inner_unit || node->name.empty() || (!is_entry && node->role != Role::exit))
                continue;
            const Index number = port_named(is_entry ? inputs : outputs, node->name);
            if (number < (is_entry ? port::first_input : port::first_output))
                compiler.node_item(*node).report(format("every state has a port {} already", json_quote(node->name)));
            if (!is_entry)
                static_cast<Exit&>(*node).subgraph_output = number;
        }
    }

    void begin(Run& run, Owner&) const override { start_once(run); }
    void start_once(Run& run) const {
        if (!std::exchange(run.write_record(*this).open, true))
            Owner::inner(run, *this).pulse_entries(run.program().units[inner_unit], reprise::name_id(""));
    }

    // A pulse at a named entry begins the node if need be.
    void receive(Run& run, unsigned input, Owner& owner) const override {
        Owner inner = Owner::inner(run, *this);
        begin_state(run, *this, owner);
        if (run.active(*this) && !inner.over)
            start_once(run); // The pulse may come from its own `OnBegin`, before its starting work.
        if (run.active(*this))
            inner.pulse_entries(run.program().units[inner_unit], reprise::name_id(inputs[input]));
    }

    void announce_end(Run& run, Outcome outcome, Owner& owner) const override {
        if (!owner.over && run.record(*this).phase == Phase::ending)
            reset(run);
        CompiledNode::announce_end(run, outcome, owner);
    }

    /// Stops the pulses that are under way in the unit, and leaves its states and variables as they were at first.
    void reset(Run& run) const {
        const Program& program = run.program();
        const Unit& inner = program.units[inner_unit];
        for (Owner* owner = run.runtime().owners; owner != nullptr; owner = owner->outer)
            if (owner->is_in(run) && owner->unit >= inner_unit && owner->unit < inner.end_unit)
                owner->closed = owner->over = true;
        for (std::size_t node = index + 1U; node < inner.end_node; ++node)
            if (program.nodes[node]->is_state())
                run.write_record(*program.nodes[node]) = {};
        for (std::size_t number = inner.first_variable; number < inner.end_variable; ++number)
            if (const VariableSpec& own = program.variables[number]; own.source == Source::own)
                store_own(run, own.type, own.at, own.initial_value());
    }
};

} // namespace

std::vector<NodeType> subgraph_nodes() {
    return node_types<Entry, Exit, Subgraph>();
}

} // namespace reprise::script::detail
