#include "script/runtime.hpp"

namespace reprise::script::detail {
namespace {

const reprise::detail::ScratchType runtime_type{[]() -> void* { return new Runtime(); },
                                                [](void* runtime) { static_cast<Runtime*>(runtime)->clear(); },
                                                [](void* runtime) { delete static_cast<Runtime*>(runtime); }};

Runtime& runtime_of(void* system) {
    return static_cast<System*>(system)->graphs.runtime();
}

} // namespace

void hear(void* system, const Type& type, const void* message) {
    runtime_of(system).hear(type, message);
}

Runtime& Runtime::bind(Binder& binder, reprise::detail::Access access) {
    Runtime& runtime = *static_cast<Runtime*>(binder.scratch(runtime_type));
    runtime.world = &binder.world();
    runtime.component_ = &binder.component(type_of<Instances>(), access);
    for (const fsm::Catalogue::Entry& entry : Registry::of(binder.content()).types.entries())
        if (entry.section == "components" || entry.section == "cues") // A held cue is its entity's component.
            binder.component(*entry.type, access);
    return runtime;
}

Runtime* Runtime::of(const World& world) {
    for (const auto& [type, value] : WorldCore::of(world).scratches)
        if (type == &runtime_type)
            return static_cast<Runtime*>(value);
    return nullptr;
}

void Runtime::attach(Binder& binder) {
    const Registry registry = Registry::of(binder.content());
    binder.demand(!registry.only_checks, "cannot run graphs with a library that was read from a catalogue");
    if (registry.only_checks)
        return;
    system_ = world->systems.size() - 1;
    query_ = &binder.query({{{component_}}});
    binder.inject(reach);
    functions = &registry.functions;
    for (const CustomNode& node : registry.nodes)
        node_access.push_back(node.make_access(binder, node.name.c_str()));
    for (const GameFunction& function : registry.functions)
        function_access.push_back(function.make_access(binder, function.name.c_str()));
    for (const MessageType& message : registry.messages) {
        Audience& audience = audiences_.emplace_back(Audience{message.type, &binder.channel(*message.type)});
        find_audience(audience);
        if (audience.everyone || !audience.addressees.empty())
            binder.reaction(*message.type, message.react);
    }
    binder.reaction(type_of<Added<Instances>>(), [](void* system, const void* message) {
        runtime_of(system).adopt_staged(static_cast<const Added<Instances>*>(message)->entity);
    });
    binder.reaction(type_of<Destroyed>(), [](void* system, const void* message) {
        runtime_of(system).stop_all(static_cast<const Destroyed*>(message)->entity);
    });
}

void Runtime::find_audience(Audience& audience) const {
    for (const Content::Item& item : world->options.content.items()) {
        const Graph* graph = world->options.content.find(Ref<Graph>(item.name));
        for (const Index node : graph != nullptr ? graph->program().listeners : std::vector<Index>()) {
            const NodeDetail& listener = graph->program().details[node];
            std::vector<std::size_t>& known = audience.addressees;
            if (listener.message == audience.type && !listener.path)
                audience.everyone = true;
            else if (listener.message == audience.type &&
                     std::count(known.begin(), known.end(), listener.path->offset) == 0)
                known.push_back(listener.path->offset);
        }
    }
    std::sort(audience.addressees.begin(), audience.addressees.end());
}

void Driver::bind(Binder& binder) {
    runtime_ = &Runtime::bind(binder, reprise::detail::Access::write);
    runtime_->attach(binder);
}

void Driver::run() const {
    runtime_->run_tick();
}

} // namespace reprise::script::detail
