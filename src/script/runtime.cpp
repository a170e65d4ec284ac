#include <reprise/core/codec.hpp>

#include "fsm/plain_value.hpp"
#include "script/run.hpp"

namespace reprise::script::detail {
namespace {

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace

void Runtime::clear() {
    for (const PulseCount& counter : pulses)
        sides_[counter.instance.entity.index].pulses = 0;
    pulses.clear();
    // What was never adopted is dropped without a release: its memory is the world's, which may have rewound since.
    for (; staged_used_ > 0; --staged_used_) {
        Staged& staged = staged_[staged_used_ - 1];
        sides_[staged.entity.index].staged = 0;
        ::new (&staged) Staged();
    }
}

Runtime::Side& Runtime::side(Entity entity) {
    if (entity.index >= sides_.size())
        sides_.resize(2 * std::size_t{entity.index} + 64);
    return sides_[entity.index];
}

std::size_t Runtime::pulse_counter(Instance instance) {
    std::uint32_t& first = side(instance.entity).pulses;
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
    const std::uint32_t number = entity.index < sides_.size() ? sides_[entity.index].staged : 0;
    return number != 0 && staged_[number - 1].entity == entity && world->roster.exists(entity) ? number : 0;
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
    Instances& instances =
        column != nullptr ? column->write<Instances>(row) : staged_[staged_number(entity) - 1].instances;
    if (written_.empty() || written_.back() != &instances)
        written_.push_back(&instances);
    return instances;
}

const Program& Runtime::program_of(Ref<Graph> graph) {
    if (graph != latest_graph_) {
        latest_program_ = &world->options.content[graph].program();
        latest_graph_ = graph;
    }
    return *latest_program_;
}

Instance Runtime::start(Entity entity, Ref<Graph> graph) {
    const auto refuse = [&](std::string_view reason) {
        world->fault(format("cannot start graph {} on entity {}: {}",
                            json_quote(graph.to_stored(world->options.content)), to_string(entity), reason));
        return Instance{};
    };
    if (!attached())
        return refuse("the schedule has no script::System");
    if (world->options.content.find(graph) == nullptr)
        return refuse("the content has no such graph");
    if (!alive(entity))
        return {};
    if (find(entity) == nullptr) {
        if (staged_used_ == staged_.size())
            staged_.emplace_back();
        staged_[staged_used_].entity = entity;
        side(entity).staged = static_cast<std::uint32_t>(++staged_used_);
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
        side(entity).staged = 0;
    }
}

void Runtime::stop_all(Entity entity) {
    const Instances* instances = find(entity);
    if (instances == nullptr)
        return;
    enter([&] {
        release_changed(entity);
        for (std::size_t index = instances->all.size(); index-- > 0;)
            Run(*this, entity, instances->all[index]).stop();
    });
}

void Runtime::find_due(const reprise::detail::Table& table) {
    const Tick now = world->now.tick;
    const Entity* entities = table.entities->rows<Entity>();
    const Instances* rows = component_->by_table[table.index]->rows<Instances>();
    constexpr std::uint32_t batch_size = 256;
    std::array<std::uint32_t, batch_size> candidates;
    for (std::uint32_t row = 0, size = table.entities->size(); row < size;) {
        // No entity's clock is ahead of the world's, so most rows need no look at theirs, and no branch.
        std::size_t count = 0;
        for (const std::uint32_t end = std::min(row + batch_size, size); row < end; ++row) {
            candidates[count] = row;
            count += rows[row].wake <= now ? 1 : 0;
        }
        for (const std::uint32_t candidate : std::span(candidates).first(count)) {
            const reprise::detail::Clock& clock = world->roster.clock(entities[candidate].index);
            if (rows[candidate].wake <= clock.read_on(now) && !clock.frozen_on(now))
                due_.emplace_back() = {entities[candidate], &rows[candidate]};
        }
    }
}

void Runtime::run_tick() {
    due_.clear();
    for (const reprise::detail::Table* table : query_->tables)
        find_due(*table);
    // Instances that are due lie far apart, so each step of the way to their bytes is fetched some turns ahead.
    constexpr std::size_t lead = 3;
    for (std::size_t index = 0, count = due_.size(); index < count; ++index) {
        if (index + 3 * lead < count) {
            const Due& later = due_[index + 3 * lead];
            prefetch(later.instances);
            prefetch(&later.instances->changes);
            prefetch(&world->roster.place(later.entity.index));
            prefetch(&world->roster.clock(later.entity.index));
            const Vector<InstanceState>& all = due_[index + 2 * lead].instances->all;
            prefetch(all.begin());
            prefetch(all.end());
            for (const InstanceState& instance : due_[index + lead].instances->all)
                for (const int offset : {-48, 0, 64}) // From the block's header on.
                    prefetch(instance.bytes.data() + std::min<std::ptrdiff_t>(offset, std::ssize(instance.bytes)));
        }
        const Due& due = due_[index];
        if (!world->structure.doomed(due.entity))
            enter([&] { take_turn(due.entity, *due.instances); });
    }
}

void Runtime::take_turn(Entity entity, const Instances& instances) {
    if (!instances.changes.empty())
        release_changed(entity);
    for (std::size_t index = 0; index != instances.all.size();)
        Run(*this, entity, instances.all[index++]).take_turn();
}

void Runtime::release_changed(Entity entity) {
    if (find(entity)->changes.empty())
        return;
    const std::vector<Change> changes =
        decode<std::vector<Change>>(find(entity)->changes.view()).value_or(std::vector<Change>());
    write(entity).changes.clear();
    for (const Change& change : changes) {
        world->fault(format("entity {}: {}", to_string(entity), change.report));
        for (std::size_t index = change.states.size(); index-- > 0;)
            release(entity, change.states[index]);
    }
}

void Runtime::release(Entity entity, const StoredState& state) {
    const Entity held = from_datum<Entity>({state.numbers.empty() ? 0 : state.numbers[0], 0, 0});
    const Content& content = world->options.content;
    const std::vector<CustomNode>& nodes = Registry::of(content).nodes;
    if (state.type == "Spawn" || state.type == "HoldCue") {
        reach.entities.destroy(held);
    } else if (state.type == "HoldComponent") {
        const reprise::detail::Component* component = world->tables.component(name_id(state.text));
        if (component != nullptr && component != component_)
            world->structure.change(reprise::detail::Change::remove, entity, *component->type);
    } else if (state.type == "RunGraph" && state.numbers.size() == 2) {
        if (const InstanceState* other = find(Instance{held, static_cast<std::uint32_t>(state.numbers[1])}))
            Run(*this, held, *other).stop();
    } else if (const CustomNode* node = find_named(nodes, state.type); node != nullptr && node->end) {
        Value data(*node->type);
        if (fsm::detail::restore_value(*node->type, data.data(), state.data, content))
            Run::end_game_state(*this, entity, static_cast<std::size_t>(node - nodes.data()), *node, data.data());
    }
}

void Runtime::deliver_heard() {
    constexpr std::size_t most_messages = 65536;
    for (std::size_t next = 0; next != heard_.size() && next != most_messages;)
        deliver(heard_[next++]);
    if (heard_.size() > most_messages)
        world->fault(
            format("graphs keep answering messages with messages; those after {} were dropped", most_messages));
    heard_.clear();
    heard_bytes_.clear();
}

void Runtime::leave() {
    if (!heard_bytes_.empty())
        deliver_heard();
    for (Instances* instances : written_)
        settle(*instances);
    written_.clear();
}

void Runtime::settle(Instances& instances) {
    instances.wake = instances.changes.empty() ? never : 0;
    for (std::size_t index = instances.all.size(); index-- > 0;) {
        const InstanceState& instance = std::as_const(instances.all)[index];
        if (instance.status() == Status::done)
            instances.all.erase(index);
        else
            instances.wake = std::min(instances.wake, wake_of(instance, program_of(instance.graph)));
    }
}

} // namespace reprise::script::detail
