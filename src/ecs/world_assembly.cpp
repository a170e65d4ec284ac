#include <reprise/core/random.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {
namespace {

auto first_cell_from(const std::vector<Cell>& cells, std::string_view name) {
    return std::partition_point(cells.begin(), cells.end(), [&](const Cell& cell) { return cell.name < name; });
}

void copy_rows(const Type& type, const Column& from, Column& to) {
    for (std::uint32_t row = 0; row < from.size(); ++row)
        type.lifetime.copy(to.push(), from.read(row));
}

} // namespace

WorldCore::WorldCore(std::shared_ptr<const Schedule> rules, WorldOptions chosen)
    : WorldBasics{std::move(chosen)}, schedule(std::move(rules)) {}

// Containers need no destructor: all of their memory is the store's.
WorldCore::~WorldCore() {
    for (const BoundSystem& system : systems)
        system.type->destroy(system.instance);
    for (const auto& [type, value] : scratches_)
        type->destroy(value);
}

Result<std::unique_ptr<WorldCore>> WorldCore::make(std::shared_ptr<const Schedule> schedule, WorldOptions options) {
    if (options.players < 1 || options.players > max_players)
        return fail(format("a world has from 1 to {} players, not {}", max_players, options.players));
    if (options.history < 0 || options.history > max_history)
        return fail(format("history is from 0 to {} ticks, not {}", max_history, options.history));
    auto core = std::make_unique<WorldCore>(std::move(schedule), std::move(options));
    core->bind_systems();
    core->stored_names.assign(*core);
    core->take_setup();
    if (core->problems_.diagnostics.empty())
        core->make_plan();
    if (!core->problems_.diagnostics.empty())
        return fail(std::move(core->problems_));
    for (const Cell& cell : core->cells)
        if (cell.role == Cell::Role::random_stream)
            cell.column->write<RandomGenerator>(0) = RandomGenerator(core->options.seed, name_id(cell.stored_name));
    return core;
}

void WorldCore::bind_systems() {
    tables.declare(type_of<View>());
    if (schedule->profile_ != nullptr)
        profile_ = &ProfileLog::of(*schedule->profile_);
    for (const SystemType& type : schedule->systems_) {
        const bool repeats = std::any_of(systems.begin(), systems.end(),
                                         [&](const BoundSystem& other) { return other.type->name == type.name; });
        if (repeats) {
            refuse(format("the schedule has two systems named {}", type.name));
            continue;
        }
        systems.push_back({&type});
        Binder binder(*this, systems.size() - 1);
        systems.back().instance = type.make(binder);
        if (profile_ != nullptr)
            systems.back().profile_row = profile_->row_of_system(type.name);
    }
    for (const Type* type : schedule->components_)
        if (tables.declare(*type).type != type)
            refuse(format("two different components are named {}", type->stored_name));

    const auto channel_named = [&](const std::string& name) {
        const auto found = std::find_if(channels.begin(), channels.end(),
                                        [&](const Channel& each) { return each.type->name == name; });
        return found != channels.end() ? &*found : nullptr;
    };
    created = channel_named(Created::reprise_name());
    destroyed = channel_named(Destroyed::reprise_name());
    for (Component& component : tables.components()) {
        component.added = channel_named(template_name("reprise.Added", component.type->name));
        component.removed = channel_named(template_name("reprise.Removed", component.type->name));
    }

    input_format->players = options.players;
    input_ = &blank_input_.emplace(input_format);
}

void WorldCore::make_plan() {
    if (Plan::is_needed(*schedule)) {
        problems_.diagnostics = plan_.emplace(*this).refusals();
        if (!schedule->has_executor() || !plan_->overlaps())
            plan_.reset();
    }
}

void WorldCore::take_setup() {
    const Value setup = std::exchange(options.setup, {});
    if (setup.type() == nullptr)
        return;
    const Cell* target = find_cell(setup_name);
    if (target != nullptr && target->type == setup.type())
        assign(*target, setup.data());
    else
        refuse(
            format("the set-up is a {}, but no system has a Setup<{}> field", setup.type()->name, setup.type()->name));
}

const Cell* WorldCore::find_cell(std::string_view name) const {
    const auto found = first_cell_from(cells, name);
    return found != cells.end() && found->name == name ? &*found : nullptr;
}

Cell& WorldCore::cell(std::string_view name, const Type& type) {
    const auto place = cells.begin() + (first_cell_from(cells, name) - cells.cbegin());
    if (place != cells.end() && place->name == name)
        return *place;
    Column& column = store.add_column(type, name_id(name));
    const HeapScope scope(&store.heap());
    type.lifetime.construct(column.push());
    return *cells.insert(place, {std::string(name), &type, &column});
}

void* WorldCore::find_scratch(const ScratchType& type) const {
    for (const auto& [known, value] : scratches_)
        if (known == &type)
            return value;
    return nullptr;
}

void* WorldCore::scratch(const ScratchType& type) {
    void* known = find_scratch(type);
    return known != nullptr ? known : scratches_.emplace_back(&type, type.make()).second;
}

Channel* WorldCore::find_channel(std::uint64_t id) {
    for (Channel& channel : channels)
        if (channel.type->id == id)
            return &channel;
    return nullptr;
}

void WorldCore::assign(const Cell& target, const void* value) {
    const HeapScope scope(&store.heap());
    replace_value(*target.type, target.column->write(0), value);
}

std::unique_ptr<WorldCore> WorldCore::copy(Tick history) const {
    expect_not_stopped();
    REPRISE_EXPECTS(!systems_are_running, "a world cannot be copied while its systems run");
    auto made = make(schedule, {options.players, options.seed, {}, options.content, history});
    REPRISE_EXPECTS(made.has_value(), "history is from 0 to 1,000,000 ticks");
    WorldCore& fresh = **made;
    const HeapScope scope(&fresh.store.heap());
    fresh.now = now;
    for (std::size_t index = 0; index < cells.size(); ++index)
        fresh.assign(fresh.cells[index], cells[index].column->read(0));

    for (std::uint32_t index = 0; index < roster.indices(); ++index) {
        fresh.roster.add_index();
        fresh.roster.write_clock(index) = roster.clock(index);
    }
    for (const Entity next : roster.free_list())
        fresh.roster.add_free(next);
    for (std::uint32_t index = 0; index < roster.indices(); ++index)
        roster.each_child(index, [&](std::uint32_t child) { fresh.roster.attach(child, index); });

    for (const Table* from : tables.ordered()) {
        if (from->entities->size() == 0)
            continue;
        std::vector<Table::Slot> slots;
        for (const Table::Slot& slot : from->slots)
            slots.push_back({fresh.tables.component(*slot.component->type), slot.enabled});
        Table& to = fresh.tables.with_slots(std::move(slots));
        copy_rows(type_of<Entity>(), *from->entities, *to.entities);
        for (std::uint32_t row = 0; row < to.entities->size(); ++row)
            fresh.roster.set_place(to.entities->rows<Entity>()[row], to.index, row);
        for (std::size_t slot = 0; slot < to.slots.size(); ++slot)
            if (to.slots[slot].column != nullptr)
                copy_rows(*to.slots[slot].component->type, *from->slots[slot].column, *to.slots[slot].column);
    }
    return std::move(*made);
}

WorldCore& WorldCore::of(const World& world) {
    REPRISE_EXPECTS(world.core_ != nullptr, "this world has been moved from");
    world.core_->expect_not_stopped();
    return *world.core_;
}

World WorldCore::release(std::unique_ptr<WorldCore> core) {
    core->start_history();
    return World(std::move(core));
}

} // namespace reprise::detail
