#include "script/runtime.hpp"

namespace reprise::script::detail {
namespace {

const reprise::detail::ScratchType runtime_type{[]() -> void* { return new Runtime(); },
                                                [](void* runtime) { static_cast<Runtime*>(runtime)->clear(); },
                                                [](void* runtime) { delete static_cast<Runtime*>(runtime); }};

Runtime& runtime_of(void* system) {
    return static_cast<System*>(system)->graphs.runtime();
}

/// The components that graphs can name. A held cue is a component of an entity of its own.
std::vector<const Type*> named_components(const Content& content) {
    std::vector<const Type*> types;
    for (const Catalogue::Entry& entry : Registry::of(content).types.entries())
        if (entry.section == "components" || entry.section == "cues")
            types.push_back(entry.type);
    return types;
}

} // namespace

void hear(void* system, const Type& type, const void* message) {
    Runtime& runtime = runtime_of(system);
    runtime.enter([&] { runtime.mailbox.post(type, message); });
}

Runtime& Runtime::bind_reader(reprise::detail::LocalBinder& binder) {
    Runtime& runtime = *static_cast<Runtime*>(binder.working_memory(runtime_type));
    binder.read_whole_world(); // A game's functions may read anything.
    runtime.world = reprise::detail::WorldWriter(binder.world_without_state());
    runtime.component_ = &binder.read_component(type_of<Instances>());
    for (const Type* type : named_components(binder.content()))
        binder.read_component(*type);
    return runtime;
}

Runtime& Runtime::bind_writer(Binder& binder) {
    Runtime& runtime = bind_reader(binder);
    binder.component(type_of<Instances>(), reprise::detail::Access::write);
    for (const Type* type : named_components(binder.content()))
        binder.component(*type, reprise::detail::Access::write);
    return runtime;
}

Runtime* Runtime::of(const World& world) {
    return static_cast<Runtime*>(reprise::detail::WorldReader(world).scratch(runtime_type));
}

void Runtime::attach(Binder& binder) {
    const Registry registry = Registry::of(binder.content());
    binder.demand(!registry.only_checks, "cannot run graphs with a library that was read from a catalogue");
    if (registry.only_checks)
        return;
    system_ = binder.system();
    query_ = &binder.query({{{component_}}});
    binder.inject(reach);
    functions = registry.functions;
    game_nodes_ = registry.nodes.data();
    for (const CustomNode& node : registry.nodes)
        node_access_.push_back(node.make_access(binder, node.name.c_str()));
    for (const GameFunction& function : registry.functions)
        function_access.push_back(function.make_access(binder, function.name.c_str()));
    for (const MessageType& message : registry.messages)
        mailbox.bind(binder, message);
    binder.reaction(type_of<Added<Instances>>(), [](void* system, const void* message) {
        runtime_of(system).adopt_staged(static_cast<const Added<Instances>*>(message)->entity);
    });
    binder.reaction(type_of<Destroyed>(), [](void* system, const void* message) {
        runtime_of(system).stop_all(static_cast<const Destroyed*>(message)->entity);
    });
}

void Driver::bind(Binder& binder) {
    runtime_ = &Runtime::bind_writer(binder);
    runtime_->attach(binder);
}

void Driver::run() const {
    runtime_->run_tick();
}

} // namespace reprise::script::detail
