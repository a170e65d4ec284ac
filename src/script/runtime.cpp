#include "script/runtime.hpp"

#include <reprise/core/codec.hpp>

#include "script/lifetime.hpp"
#include "script/node_types.hpp"

namespace reprise::script::detail {
namespace {

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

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
        node_access_.push_back(node.make_access(binder, stored_name_of(node).c_str()));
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

void Runtime::clear() {
    for (const PulseCount& counter : pulses)
        notes_[counter.instance.entity.index].pulses = 0;
    pulses.clear();
    // What was never adopted is dropped without a release: its memory is the world's, which may have rewound since.
    for (; staged_used_ > 0; --staged_used_) {
        Staged& staged = staged_[staged_used_ - 1];
        notes_[staged.entity.index].staged = 0;
        ::new (&staged) Staged();
    }
}

Runtime::EntityNotes& Runtime::notes_of(Entity entity) {
    if (entity.index >= notes_.size())
        notes_.resize(2 * (std::size_t{entity.index} + 1));
    return notes_[entity.index];
}

// An entity's counters form a linked list within `pulses`, so that a tick pays only for the instances that pulse.
std::size_t Runtime::pulse_counter(Instance instance) {
    std::uint32_t& first = notes_of(instance.entity).pulses;
    for (std::uint32_t number = first; number != 0; number = pulses[number - 1].next)
        if (pulses[number - 1].instance == instance)
            return number - 1;
    PulseCount& counter = pulses.emplace_back();
    counter.instance = instance;
    counter.next = first;
    first = static_cast<std::uint32_t>(pulses.size());
    return first - 1;
}

std::uint32_t Runtime::staged_number(Entity entity) const {
    const std::uint32_t number = entity.index < notes_.size() ? notes_[entity.index].staged : 0;
    return number != 0 && staged_[number - 1].entity == entity && world.exists(entity) ? number : 0;
}

const Instances* Runtime::find(Entity entity) const {
    if (const auto [column, row] = component_->find(entity); column != nullptr)
        return column->rows<Instances>() + row;
    const std::uint32_t number = staged_number(entity);
    return number != 0 ? &staged_[number - 1].instances : nullptr;
}

const InstanceState* Runtime::find(Instance instance) const {
    const Instances* instances = find(instance.entity);
    return instances != nullptr ? instances->find(instance.serial) : nullptr;
}

Instances& Runtime::write(Entity entity) {
    const auto [column, row] = component_->find(entity);
    return note_written(column != nullptr ? column->write<Instances>(row)
                                          : staged_[staged_number(entity) - 1].instances);
}

Instance Runtime::start(Entity entity, Ref<Graph> graph) {
    const auto refuse = [&](std::string_view reason) {
        world.fault(format("cannot start graph {} on entity {}: {}", json_quote(graph.to_stored(world.content())),
                           to_string(entity), reason));
        return Instance{};
    };
    if (!attached())
        return refuse("the schedule has no script::System");
    if (world.content().find(graph) == nullptr)
        return refuse("the content has no such graph");
    if (!alive(entity))
        return {};
    if (find(entity) == nullptr) {
        if (staged_used_ == staged_.size())
            staged_.emplace_back();
        staged_[staged_used_].entity = entity;
        notes_of(entity).staged = static_cast<std::uint32_t>(++staged_used_);
        reach.entities.add(entity, Instances{});
    }
    if (find(entity)->all.size() == Scripts::max_instances || find(entity)->last_serial == UINT32_MAX)
        return refuse(format("it has {} instances already", Scripts::max_instances));
    Instances& instances = write(entity);
    instances.add(program_of(graph), ++instances.last_serial);
    return {entity, instances.last_serial};
}

void Runtime::adopt_staged(Entity entity) {
    const auto [column, row] = component_->find(entity);
    if (const std::uint32_t number = staged_number(entity); number != 0 && column != nullptr) {
        column->write<Instances>(row) = std::move(staged_[number - 1].instances);
        notes_of(entity).staged = 0;
    }
}

void Runtime::stop_all(Entity entity) {
    const Instances* instances = find(entity);
    if (instances == nullptr)
        return;
    enter([&] {
        release_changed(entity);
        for (std::size_t index = instances->all.size(); index-- > 0;) {
            Run run(*this, entity, instances->all[index]);
            stop_instance(run);
        }
    });
}

bool Runtime::is_crowded() const {
    if (world.indices() < limits::spawned_with_graphs)
        return false;
    std::size_t count = staged_used_;
    for (const reprise::detail::Table* table : query_->tables)
        count += table->entities->size();
    return count >= limits::spawned_with_graphs;
}

Entity Runtime::spawn(const Template& from, Temporaries& components, std::uint64_t key) {
    const Entity entity = components.create(world, from.view, key);
    for (const Ref<Graph> graph : from.graphs)
        start(entity, graph);
    return entity;
}

void Runtime::find_due(const reprise::detail::Table& table) {
    const Tick now = world.tick();
    const Entity* entities = table.entities->rows<Entity>();
    reprise::detail::Column* column = component_->by_table[table.index];
    const Instances* rows = column->rows<Instances>();
    constexpr std::uint32_t batch_size = 256;
    std::array<std::uint32_t, batch_size> candidates;
    for (std::uint32_t row = 0, size = table.entities->size(); row < size;) {
        // No entity's clock is ahead of the world's, so most rows need no look at theirs, and no branch.
        std::size_t count = 0;
        for (const std::uint32_t end = std::min(row + batch_size, size); row < end; ++row) {
            candidates[count] = row;
            count += rows[row].wake.is_due(now) ? 1 : 0;
        }
        for (const std::uint32_t candidate : std::span(candidates).first(count)) {
            const reprise::detail::Clock& clock = world.clock(entities[candidate]);
            if (const Tick local = clock.read_on(now); rows[candidate].wake.is_due(local) && !clock.frozen_on(now))
                due_.emplace_back() = {{entities[candidate], candidate, local, column}, &rows[candidate]};
        }
    }
}

// The entities that are due are listed first, in table order, and then take their turns. Most entities sleep, and cost
// one comparison.
void Runtime::run_tick() {
    due_.clear();
    for (const reprise::detail::Table* table : query_->tables)
        find_due(*table);
    // Instances that are due lie far apart, so each step of the way to their bytes is fetched some turns ahead.
    constexpr std::size_t lead = 3;
    constexpr int cache_line = 64;
    constexpr int header_size = 48; // The journal reads a header that lies before the bytes.
    for (std::size_t index = 0, count = due_.size(); index < count; ++index) {
        if (index + 3 * lead < count) {
            const Due& later = due_[index + 3 * lead];
            prefetch(later.instances);
            prefetch(&later.instances->changes);
            const Vector<InstanceState>& all = due_[index + 2 * lead].instances->all;
            prefetch(all.begin());
            prefetch(all.end());
            for (const InstanceState& instance : due_[index + lead].instances->all)
                for (const int offset : {-header_size, 0, cache_line})
                    prefetch(instance.bytes.data() + std::min<std::ptrdiff_t>(offset, std::ssize(instance.bytes)));
        }
        const Due& due = due_[index];
        if (!world.is_doomed(due.turn.entity))
            enter([&] { take_turn(due.turn, *due.instances); });
    }
}

void Runtime::take_turn(const Turn& turn, const Instances& instances) {
    if (!instances.changes.empty())
        release_changed(turn.entity);
    for (std::size_t index = 0; index != instances.all.size();) {
        Run run(*this, turn, instances.all[index++]);
        update_states(run);
    }
}

void Runtime::release_changed(Entity entity) {
    if (find(entity)->changes.empty())
        return;
    const std::vector<Change> changes =
        decode<std::vector<Change>>(find(entity)->changes.view()).value_or(std::vector<Change>());
    write(entity).changes.clear();
    for (const Change& change : changes) {
        world.notice(format("entity {}: {}", to_string(entity), change.report));
        for (std::size_t index = change.states.size(); index-- > 0;)
            if (const Result<NodeType> type =
                    find_stored_node_type(Registry::of(world.content()), change.states[index].type))
                type->make()->release(*this, entity, change.states[index]);
    }
}

void Runtime::leave() {
    if (mailbox.has_mail())
        mailbox.deliver_all(*this);
    for (Instances* instances : written_)
        settle(*instances);
    written_.clear();
}

// Removes the instances that have ended, and works out when the entity must next have a turn.
void Runtime::settle(Instances& instances) {
    instances.wake = instances.changes.empty() ? reprise::detail::WakeTick::asleep() : reprise::detail::WakeTick();
    for (std::size_t index = instances.all.size(); index-- > 0;) {
        const InstanceState& instance = std::as_const(instances.all)[index];
        if (instance.status() == Status::done)
            instances.all.erase(index);
        else
            instances.wake.wake_by(next_deadline(instance, program_of(instance.graph)));
    }
}

} // namespace reprise::script::detail
