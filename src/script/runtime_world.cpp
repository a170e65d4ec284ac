#include "core/reflect.hpp"
#include "script/run.hpp"

namespace reprise::script::detail {
namespace {

reprise::detail::Part part_from(Runtime::Temporary& value) {
    return {value.type, &value, [](void* to, void* from) {
                const auto& original = *static_cast<const Runtime::Temporary*>(from);
                original.type->lifetime.copy(to, original.memory.data());
            }};
}

} // namespace

Runtime::Temporaries::~Temporaries() {
    while (runtime_->temporaries_used_ > first_) {
        Temporary& value = runtime_->temporaries_[--runtime_->temporaries_used_];
        reprise::detail::destroy_value(*value.type, value.memory.data());
    }
}

void* Runtime::Temporaries::of(const Type& type, const void* from) {
    std::deque<Temporary>& all = runtime_->temporaries_;
    for (std::size_t index = first_; index < runtime_->temporaries_used_; ++index)
        if (all[index].type == &type)
            return all[index].memory.data();
    if (runtime_->temporaries_used_ == all.size())
        all.emplace_back();
    Temporary& value = all[runtime_->temporaries_used_++];
    value.type = &type;
    value.memory.resize(type.size / sizeof(Temporary::Chunk) + 1);
    if (from != nullptr)
        type.lifetime.copy(value.memory.data(), from);
    else
        type.lifetime.construct(value.memory.data());
    return value.memory.data();
}

Entity Runtime::Temporaries::create(const Type* view, std::uint64_t key) {
    WorldCore& core = *runtime_->world;
    if (view != nullptr)
        static_cast<View*>(of(type_of<View>()))->key = core.cues.next_key(core.key_tick(), *view, key, true);
    runtime_->parts_.clear();
    for (std::size_t index = first_; index < runtime_->temporaries_used_; ++index)
        runtime_->parts_.push_back(part_from(runtime_->temporaries_[index]));
    return core.structure.create(runtime_->parts_);
}

void Runtime::Temporaries::add_to(Entity entity) const {
    runtime_->world->structure.add(entity, part_from(runtime_->temporaries_[first_]));
}

bool Runtime::is_crowded() const {
    if (world->roster.indices() < limits::spawned_with_graphs)
        return false;
    std::size_t count = staged_used_;
    for (const reprise::detail::Table* table : query_->tables)
        count += table->entities->size();
    return count >= limits::spawned_with_graphs;
}

Entity Runtime::spawn(const Template& from, Temporaries& components, std::uint64_t key) {
    const Entity entity = components.create(from.view, key);
    for (const Ref<Graph> graph : from.graphs)
        start(entity, graph);
    return entity;
}

const void* Runtime::component(Entity entity, const Type& type) const {
    const reprise::detail::Component* known = world->tables.component(type);
    const auto [column, row] = known != nullptr ? known->find(entity) : reprise::detail::Component::Found{};
    return column != nullptr ? column->read(row) : nullptr;
}

void* Runtime::write_component(Entity entity, const Type& type) const {
    const reprise::detail::Component* known = world->tables.component(type);
    const auto [column, row] = known != nullptr ? known->find(entity) : reprise::detail::Component::Found{};
    return column != nullptr ? column->write(row) : nullptr;
}

reprise::detail::Channel& Runtime::channel(const Type& message) const {
    const auto found = std::find_if(audiences_.begin(), audiences_.end(),
                                    [&](const Audience& known) { return known.type == &message; });
    REPRISE_EXPECTS(found != audiences_.end(), "a graph runs with the library that it was compiled with");
    return *found->channel;
}

// A message waits until no graph is running, so that none is disturbed half way through a pulse or an ending.
void Runtime::hear(const Type& type, const void* message) {
    enter([&] {
        for (const Audience& audience : audiences_)
            if (audience.type == &type)
                heard_.push_back({&audience, heard_bytes_.size()});
        heard_bytes_.insert(heard_bytes_.end(), static_cast<const std::byte*>(message),
                            static_cast<const std::byte*>(message) + type.size);
    });
}

void Runtime::find_listeners(Entity entity, const Type& type) {
    const Instances* instances = find(entity);
    if (instances == nullptr)
        return;
    for (const InstanceState& instance : instances->all) {
        const Program& program = program_of(instance.graph);
        for (const Index node : program.listeners)
            if (program.details[node].message == &type &&
                instance.records()[program.nodes[node].slot].phase == Phase::active)
                listeners_.push_back({{entity, instance.serial}, node});
    }
}

// Listeners are found first, so that a state does not hear the message that began it.
void Runtime::deliver(Heard message) {
    const Audience& audience = *message.audience;
    listeners_.clear();
    if (audience.everyone) {
        for (const reprise::detail::Table* table : query_->tables)
            for (const Entity entity : std::span(table->entities->rows<Entity>(), table->entities->size()))
                find_listeners(entity, *audience.type);
        for (std::size_t index = 0; index < staged_used_; ++index)
            if (staged_number(staged_[index].entity) == index + 1)
                find_listeners(staged_[index].entity, *audience.type);
    } else {
        const auto addressee = [&](std::size_t offset) {
            Entity entity;
            std::memcpy(static_cast<void*>(&entity), &heard_bytes_[message.offset + offset], sizeof entity);
            return entity;
        };
        for (auto at = audience.addressees.begin(); at != audience.addressees.end(); ++at)
            if (std::none_of(audience.addressees.begin(), at,
                             [&](std::size_t other) { return addressee(other) == addressee(*at); }))
                find_listeners(addressee(*at), *audience.type);
    }
    for (const Listener listener : listeners_) {
        if (const InstanceState* state = find(listener.instance)) {
            Run run(*this, listener.instance.entity, *state);
            run.hear(run.program().nodes[listener.node], &heard_bytes_[message.offset]);
        }
    }
}

} // namespace reprise::script::detail
