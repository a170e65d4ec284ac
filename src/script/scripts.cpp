#include "core/internal/fault_scope.hpp"
#include "script/lifetime.hpp"
#include "script/variables.hpp"

namespace reprise::script {
namespace detail {
namespace {

/// The variable, if the game may use it in this way. Otherwise it reports a fault, and gives `no_index`.
Index reachable_variable(const Run& run, std::uint64_t id, ValueType type, bool writes) {
    const Program& program = run.program();
    const VariableSpec* variable = program.find_variable(id);
    const std::string problem = variable == nullptr      ? "the graph has no variable of this handle's name"
                                : variable->type != type ? variable->mismatch(type)
                                                         : program.refusal(*variable, writes);
    if (problem.empty())
        return program.resolved(*variable);
    run.fault(problem);
    return no_index;
}

/// Calls `act(Run&)` unless the instance has ended, and gives what that says.
template <class Act>
bool drive(Runtime& runtime, Instance instance, const Act& act) {
    bool done = false;
    if (std::optional<Run> run = Run::find(runtime, instance))
        runtime.enter([&] { done = act(*run); });
    return done;
}

} // namespace
} // namespace detail

ReadScripts::ReadScripts(const World& world) : runtime_(detail::Runtime::of(world)) {
    REPRISE_EXPECTS(runtime_ != nullptr && runtime_->attached(), "this world's schedule has no script::System");
}

void ReadScripts::bind(reprise::detail::LocalBinder& binder) {
    runtime_ = &detail::Runtime::bind_reader(binder);
}

Instance ReadScripts::find(Entity entity, Ref<Graph> graph) const {
    if (const detail::Instances* instances = runtime_->find(entity))
        for (const detail::InstanceState& state : instances->all)
            if (state.graph == graph && state.status() != detail::Status::done)
                return {entity, state.serial};
    if (graph && runtime_->world.content().find(graph) == nullptr) [[unlikely]]
        reprise::detail::report_mistake(
            detail::format("cannot find graph {} on entity {}: the content has no such graph",
                           json_quote(graph.to_stored(runtime_->world.content())), to_string(entity)));
    return {};
}

bool ReadScripts::running(Instance instance) const {
    return runtime_->find(instance) != nullptr;
}

std::vector<std::string_view> ReadScripts::active(Instance instance) const {
    std::vector<std::string_view> ids;
    if (const detail::InstanceState* state = runtime_->find(instance))
        for (const detail::CompiledNode* node : runtime_->program_of(state->graph).states)
            if (state->records()[node->slot].phase == detail::Phase::active)
                ids.emplace_back(node->id);
    return ids;
}

detail::Datum ReadScripts::read(Instance instance, std::uint64_t variable, ValueType type) const {
    std::optional<detail::Run> run = detail::Run::find(*runtime_, instance);
    if (!run || !runtime_->attached())
        return {};
    const detail::Index index = detail::reachable_variable(*run, variable, type, false);
    return index != detail::no_index ? detail::read_variable(*run, index) : detail::Datum{};
}

void Scripts::bind(reprise::detail::Binder& binder) {
    runtime_ = &detail::Runtime::bind_writer(binder);
}

Instance Scripts::start(Entity entity, Ref<Graph> graph) const {
    Instance instance;
    runtime_->enter([&] { instance = runtime_->start(entity, graph); });
    return instance;
}

bool Scripts::stop(Instance instance) const {
    return detail::drive(*runtime_, instance, [](detail::Run& run) {
        detail::stop_instance(run);
        return true;
    });
}

void Scripts::stop_all(Entity entity) const {
    runtime_->stop_all(entity);
}

bool Scripts::pulse(Instance instance, Port entry) const {
    return detail::drive(*runtime_, instance, [&](detail::Run& run) {
        runtime_->release_changed(instance.entity);
        const bool found = detail::pulse_named_entry(run, entry.id());
        if (!found)
            run.fault("the game pulsed an entry that the graph does not have");
        return found;
    });
}

bool Scripts::write(Instance instance, std::uint64_t variable, ValueType type, detail::Datum value) const {
    return detail::drive(*runtime_, instance, [&](detail::Run& run) {
        const detail::Index index = detail::reachable_variable(run, variable, type, true);
        return index != detail::no_index && detail::write_variable(run, index, value);
    });
}

Entity Scripts::spawn(Ref<Template> from, std::uint64_t key) const {
    const Template* found = runtime_->world.content().find(from);
    if (found == nullptr) {
        runtime_->world.fault("cannot spawn an entity: the content has no such template");
        return {};
    }
    Entity entity;
    runtime_->enter([&] {
        detail::Temporaries components(runtime_->temporaries, found->components);
        entity = runtime_->spawn(*found, components, key);
    });
    return entity;
}

} // namespace reprise::script
