#include "script/node_types.hpp"

#include "script/fields.hpp"

namespace reprise::script::detail {
namespace {

/// Lists are separated by blanks. A property is `name:type`, or `name?type` if it may be left out.
struct NodeRow {
    std::string_view name;
    NodeKind kind;
    std::string_view properties;
    std::string_view inputs;
    std::string_view outputs;
    std::string_view help;
};

constexpr auto node_rows = std::to_array<NodeRow>({
    {"Entry", NodeKind::entry, "name?name", "", "Out",
     "Pulsed when the instance starts or, with a name, from outside."},
    {"Exit", NodeKind::exit, "name?name", "In", "", "Ends the instance. With a name it is an output of the subgraph."},
    {"Branch", NodeKind::branch, "condition:bool", "", "True False", "Pulses True or False."},
    {"SetVar", NodeKind::set_variable, "variable:variable value:any", "", "Out",
     "Writes a variable, beneath its overrides."},
    {"Log", NodeKind::log, "value:any", "", "Out", "Emits a value as a cue."},
    {"Wait", NodeKind::wait, "ticks:int", "", "", "Finishes after so many ticks."},
    {"Repeat", NodeKind::repeat, "every:int count?int", "", "OnRepeat",
     "Pulses every so many ticks, count times or without end."},
    {"Switch", NodeKind::switch_on, "condition:bool", "", "WhileTrue WhileFalse",
     "Keeps the scope open that fits the condition."},
    {"Override", NodeKind::override_variable, "variable:variable value:any priority?int mode?name", "", "",
     "Changes how a variable reads while active: set, add or multiply."},
    {"Subgraph", NodeKind::subgraph, "graph:graph bind?bindings", "", "",
     "Runs another file. Its named entries and exits are ports."},
    {"StateMachine", NodeKind::machine, "initial:name", "", "States", "Is in one of the states that States links to."},
    {"StateMachineState", NodeKind::machine_state, "name:name", "In", "OnStart OnTick OnEnd",
     "One state of a machine, and its scope."},
    {"StateMachineTransition", NodeKind::transition, "to:name", "", "",
     "Moves the nearest machine that has this state."},
    {"WaitUntil", NodeKind::wait_until, "condition:bool", "", "", "Finishes once the condition holds."},
    {"Sequence", NodeKind::sequence, "steps:count", "", "",
     "Opens the scopes Step1, Step2, ..., each until its states have ended."},
    {"RandomBranch", NodeKind::random_branch, "weights:weights", "", "",
     "Pulses one of Out1, Out2, ..., by their weights."},
    {"Cooldown", NodeKind::cooldown, "ticks:int", "Reset", "Ready Cooling",
     "Pulses Ready at most once in so many ticks."},
    {"MoveToward", NodeKind::move_toward, "variable:variable target:any speed:any", "", "",
     "Moves a variable on each tick, and finishes when it arrives."},
    {"ForEach", NodeKind::for_each, "with:components without?components variable:variable where?bool", "", "Each Done",
     "Puts each matching entity in the variable, and pulses Each."},
    {"OnMessage", NodeKind::on_message, "message:message to?field store?captures where?bool", "", "OnMessage",
     "Pulses for each message, after storing its fields in variables."},
    {"EmitMessage", NodeKind::emit_message, "message:message fields?fields", "", "Out",
     "Sends a message to systems and graphs."},
    {"EmitCue", NodeKind::emit_cue, "cue:cue fields?fields key?int", "", "Out",
     "Tells the host of a sound or a spark."},
    {"HoldCue", NodeKind::hold_cue, "cue:cue fields?fields key?int", "", "",
     "Shows the host a cue, as a view, while active."},
    {"ButtonHeld", NodeKind::button_held,
     "button?name source?field of?entity held?bool interrupt?bool variable?variable", "", "WhileHeld",
     "Waits for a button, counts its ticks, and finishes on release."},
    {"OnCommand", NodeKind::on_command, "command:name source?field of?entity consume?flag", "", "OnCommand",
     "Pulses when an input command is available."},
    {"SendCommand", NodeKind::send_command, "command:command fields?fields to?entity", "", "Out",
     "Sends a command to an actor."},
    {"OnActorState", NodeKind::on_actor_state, "state:name of?entity", "", "WhileIn WhileOut",
     "Keeps the scope open that fits an actor's state."},
    {"SetFields", NodeKind::set_fields, "component:component fields:fields of?entity", "", "Out",
     "Writes fields of a component."},
    {"HoldComponent", NodeKind::hold_component, "component:component fields?fields", "", "",
     "Gives the entity a component while active."},
    {"Spawn", NodeKind::spawn, "template:template components?component_fields variable?variable key?int", "",
     "OnSpawned", "Creates an entity that ends with this state, and finishes if it dies first."},
    {"SpawnDetached", NodeKind::spawn_detached,
     "template:template components?component_fields variable?variable key?int", "", "Out",
     "Creates an entity that lives on by itself."},
    {"Destroy", NodeKind::destroy, "entity?entity", "", "Out", "Destroys an entity; by default the graph's own."},
    {"Freeze", NodeKind::freeze, "ticks:int entity?entity", "", "Out",
     "Stops an entity's clock from the next tick on."},
    {"RunGraph", NodeKind::run_graph, "graph:graph on:entity set?bindings", "", "",
     "Runs a graph on an entity while active, and finishes if that ends first."},
    {"Timeline", NodeKind::timeline, "ticks:int windows?windows variable?variable target?entity", "Hit", "OnTick OnHit",
     "Frame data: opens each window's scope on its ticks, and passes on one Hit for each target."},
});

void append_words(std::vector<std::string>& words, std::string_view text) {
    while (!text.empty()) {
        words.emplace_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(text.size(), words.back().size() + 1));
    }
}

NodeType with_common_ports(std::string_view name, NodeKind kind, std::string_view help) {
    NodeType type{std::string(name), kind, std::string(help)};
    append_words(type.inputs, is_state(kind) ? "Begin Abort" : is_action(kind) ? "In" : "");
    append_words(type.outputs, is_state(kind) ? "OnBegin OnEnd OnFinished OnAborted While" : "");
    return type;
}

NodeType expanded(const NodeRow& row) {
    NodeType type = with_common_ports(row.name, row.kind, row.help);
    append_words(type.inputs, row.inputs);
    append_words(type.outputs, row.outputs);
    std::vector<std::string> properties;
    append_words(properties, row.properties);
    for (const std::string& property : properties) {
        const std::size_t mark = property.find_first_of(":?");
        type.properties.push_back({property.substr(0, mark), property.substr(mark + 1), property[mark] == ':'});
    }
    return type;
}

} // namespace

const std::vector<NodeType>& standard_nodes() {
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all;
        all.reserve(node_rows.size());
        for (const NodeRow& row : node_rows)
            all.push_back(expanded(row));
        return all;
    }();
    return types;
}

NodeType describe(const CustomNode& node) {
    NodeType type =
        with_common_ports(node.name, node.is_state ? NodeKind::custom_state : NodeKind::custom_action, node.info.help);
    type.outputs.insert(type.outputs.end(), node.info.outputs.begin(), node.info.outputs.end());
    if (type.outputs.empty())
        type.outputs.emplace_back("Out");
    for (const NodeInfo::Property& property : node.info.properties) {
        const std::optional<ValueType> value = FieldPath::whole(*node.type).member(property.name)->value;
        type.properties.push_back(
            {property.name, std::string(value ? name_of(*value) : "fields"), false, property.help});
    }
    type.properties.push_back({"store", "captures"});
    return type;
}

} // namespace reprise::script::detail
