#pragma once

#include "script/compiler.hpp"
#include "script/lifetime.hpp"
#include "script/variables.hpp"

// What the families of nodes share. To add a standard node, derive it from `CompiledNode` or from a class below, give
// it a summary named `about`, and name it in the list at the end of its file.
namespace reprise::script::detail {

/// An action that pulses `Out` after its work.
struct PlainAction : CompiledNode {
    virtual void act(Run& run) const = 0;

    void receive(Run& run, unsigned /*input*/, Owner& owner) const final {
        act(run);
        owner.pulse(*this, 0);
    }
};

/// A state that updates as its starting work, and on every tick after that. Its expressions must change nothing.
struct PollingState : CompiledNode {
    void compile(ItemReader& source) override { source.read_properties(*this, true); }
    void prepare(Run& run) const override { run.write_record(*this).due = run.after(1); }
    void begin(Run& run, Owner& /*during*/) const override { update(run); }
};

/// Writes the node's `variable`, if it has one.
inline void write_result(Run& run, const CompiledNode& node, const Datum& value) {
    if (node.variable != no_index)
        write_variable(run, node.variable, value);
}

inline void read_name(CompiledNode& node, ItemReader& source, std::string_view key = "name") {
    node.name = source.text(key).value_or("");
    node.name_id = name_id(node.name);
}

/// The index of `name`, which is appended if it is new.
inline Index port_named(std::vector<std::string>& ports, const std::string& name) {
    const auto index = static_cast<Index>(std::find(ports.begin(), ports.end(), name) - ports.begin());
    if (index == ports.size())
        ports.push_back(name);
    return index;
}

} // namespace reprise::script::detail
