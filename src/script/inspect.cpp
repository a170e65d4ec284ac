#include "script/internal/inspect.hpp"

#include "script/variables.hpp"

namespace reprise::script::detail {
namespace {

void list_active_of(const InstanceState& instance, const Program& program, std::vector<ActiveNode>& active) {
    for (const CompiledNode* node : program.states) {
        if (instance.records()[node->slot].phase != Phase::active)
            continue;
        active.push_back({program.name, node->id, node->name});
        if (const CompiledNode* part = node->active_part(instance, program))
            active.push_back({program.name, part->id, part->name});
    }
}

std::vector<VariableView> variables_of(Run& run) {
    const Program& program = run.program();
    std::vector<VariableView> views;
    views.reserve(program.variables.size());
    for (const VariableSpec& variable : program.variables)
        views.push_back({variable.name, variable.type,
                         print(variable.type, read_variable(run, program.resolved(variable))),
                         program.refusal(variable, false).empty(), program.refusal(variable, true).empty()});
    return views;
}

} // namespace

const Type& instances_type() {
    return type_of<Instances>();
}

std::vector<InstanceView> inspect(const World& world, Entity entity) {
    Runtime* runtime = Runtime::of(world);
    const Instances* instances = runtime != nullptr && runtime->attached() ? runtime->find(entity) : nullptr;
    std::vector<InstanceView> views;
    if (instances == nullptr)
        return views;
    for (const InstanceState& instance : instances->all) {
        Run run(*runtime, entity, instance);
        views.push_back({run.program().name, instance.serial, {}, variables_of(run)});
        list_active_of(instance, run.program(), views.back().active);
    }
    return views;
}

void list_active(const void* instances, const Content& content, std::vector<ActiveNode>& active) {
    for (const InstanceState& instance : static_cast<const Instances*>(instances)->all)
        list_active_of(instance, content[instance.graph].program(), active);
}

bool runs_equal_graphs(const void* instances, const Content& content, const Content& other) {
    const Vector<InstanceState>& all = static_cast<const Instances*>(instances)->all;
    return std::all_of(all.begin(), all.end(), [&](const InstanceState& instance) {
        const Content::Item* twin = other.item(instance.graph.id());
        const Content::Item& own = *content.item(instance.graph.id());
        return twin != nullptr && twin->hash == own.hash && twin->build_hash == own.build_hash;
    });
}

bool has_node(const Graph& graph, std::string_view id) {
    const auto& nodes = graph.program().nodes;
    return std::any_of(nodes.begin(), nodes.end(), [&](const auto& node) { return node->id == id; });
}

std::optional<VariableInfo> describe_variable(const Graph& graph, std::string_view name) {
    const Program& program = graph.program();
    const VariableSpec* variable = find_named(program.variables, name);
    if (variable == nullptr)
        return {};
    return VariableInfo{variable->type, program.is_own(*variable), program.refusal(*variable, false),
                        program.refusal(*variable, true)};
}

Ref<Graph> graph_of(const ReadScripts& scripts, Instance instance) {
    const InstanceState* state = Runtime::of(scripts).find(instance);
    return state != nullptr ? state->graph : Ref<Graph>();
}

Pulse::Ends Pulse::ends() const {
    const CompiledNode& from = *program->nodes[link->from];
    return {program->name, from.id, from.outputs[link->output], link->to->id, link->to->inputs[link->input]};
}

void log_pulses(const World& world, std::vector<Pulse>* log) {
    if (Runtime* runtime = Runtime::of(world)) {
        runtime->pulse_log = log;
        runtime->quiet_depth = log != nullptr ? 0 : limits::pulse_depth;
    }
}

} // namespace reprise::script::detail
