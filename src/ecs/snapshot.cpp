#include "ecs/internal/snapshot.hpp"
#include "core/internal/changes.hpp"
#include "core/internal/decoder.hpp"
#include "core/internal/digester.hpp"
#include "core/internal/encoder.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/world_core.hpp"

// A world's logical state, in the one order in which it is hashed, written and read.
namespace reprise::detail {
namespace {

template <class Sink>
void write_entities(std::span<const Entity> entities, Sink& sink) {
    sink.number(entities.size());
    for (const Entity entity : entities) {
        sink.number(entity.index);
        sink.number(entity.generation);
    }
}

template <class Sink>
void write_roster(const Roster& roster, Sink& sink) {
    sink.number(roster.indices());
    for (std::uint32_t index = 0; index < roster.indices(); ++index) {
        const Clock& clock = roster.clock(index);
        for (const Tick tick : {clock.origin, clock.frozen_from, clock.frozen_until})
            sink.number(static_cast<std::uint64_t>(tick));
        roster.each_child(index, [&](std::uint32_t child) { sink.number(std::uint64_t{child} + 1); });
        sink.number(0);
    }
    write_entities(roster.free_list(), sink);
}

template <class Sink>
void write_table(const Table& table, Sink& sink) {
    write_entities({table.entities->rows<Entity>(), table.entities->size()}, sink);
    sink.number(table.slots.size());
    for (const Table::Slot& slot : table.slots) {
        sink.text(slot.component->type->stored_name);
        sink.number(slot.enabled ? 1 : 0);
    }
    for (const Table::Slot& slot : table.slots) {
        const Type& type = *slot.component->type;
        sink.type(type);
        // A tag has no column; any address serves for a value with no fields.
        for (std::uint32_t row = 0; row < table.entities->size(); ++row)
            sink.value(type, slot.column != nullptr ? slot.column->read(row) : &table);
    }
}

/// Gives all of a world's logical state to an `Encoder` or a `Digester`, so that a save holds just what the digest
/// covers. docs/formats.md states the same order, and stored files depend on it.
template <class Sink>
void write_logical_state(const WorldCore& world, Sink& sink) {
    const HeapScope ordinary_heap(nullptr);
    sink.number(static_cast<std::uint64_t>(world.now.tick));
    sink.number(world.cells.size());
    for (const Cell* cell : world.stored_names.cells()) {
        sink.text(cell->stored_name);
        sink.type(*cell->type);
        sink.value(*cell->type, cell->column->read(0));
    }
    write_roster(world.roster, sink);
    for (const Table* table : world.tables.ordered())
        if (table->entities->size() != 0)
            write_table(*table, sink);
    sink.number(0);
}

Tick read_tick(Decoder& decoder, Tick latest = max_tick) {
    return static_cast<Tick>(decoder.number_below(static_cast<std::uint64_t>(latest) + 1));
}

/// Reads what `write_logical_state` wrote into a world that has just been made. Cells, components and fields are
/// matched by stored name, so a save outlives changes to the game. After the first problem the decoder returns only
/// zeros and empty text, so most steps need no check of their own.
class SnapshotReader {
public:
    SnapshotReader(WorldCore& world, std::string_view bytes) : world_(&world), in_(bytes, world.options.content) {}

    Result<> read() {
        const HeapScope scope(&world_->store.heap());
        world_->now.tick = read_tick(in_);
        read_cells();
        read_roster();
        for (std::size_t rows = in_.count(); rows != 0; rows = in_.count())
            read_table(rows);
        if (unknown_component_)
            in_.refuse(no_place_for_component(*world_, *unknown_component_, components_));
        in_.expect_end();
        check_roster();
        if (Result<> result = in_.result(); !result)
            return fail("the saved state cannot be read: " + result.error().text());
        return {};
    }

private:
    // A cell with no place is refused only after the last, when it is known which of today's cells the file lacks.
    void read_cells() {
        std::vector<std::string_view> names;
        std::optional<std::string_view> unknown;
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left) {
            const std::string_view name = names.emplace_back(in_.text());
            Decoder::Written& written = in_.type();
            if (const Cell* cell = world_->stored_names.find_cell(name)) {
                in_.value(written, *cell->type, cell->column->write(0), cell->name);
                continue;
            }
            in_.skip(written);
            if (!unknown && !world_->stored_names.was_dropped(name))
                unknown = name;
        }
        if (unknown)
            in_.refuse(no_place_for_cell(*world_, *unknown, names));
    }

    // Every index must be given to exactly one living entity or one place on the free list.
    Entity claim_handle() {
        const auto index = static_cast<std::uint32_t>(in_.number_below(claimed_.size()));
        const auto generation = static_cast<std::uint32_t>(in_.number_below(std::uint64_t{1} << 32));
        if (in_.ok() && (generation == 0 || claimed_[index]))
            in_.refuse("an entity's handle is null or is used twice");
        if (in_.ok())
            claimed_[index] = true;
        return {index, generation};
    }

    void read_roster() {
        Roster& roster = world_->roster;
        claimed_.resize(in_.count());
        if (claimed_.size() > Roster::max_entities)
            return in_.refuse("it has too many entities");
        while (roster.indices() < claimed_.size())
            roster.add_index();
        for (std::uint32_t index = 0; index < roster.indices() && in_.ok(); ++index) {
            const Tick now = world_->now.tick;
            const Clock clock{read_tick(in_, now), read_tick(in_, now + 1),
                              read_tick(in_, std::numeric_limits<Tick>::max())};
            if (clock.frozen_until < clock.frozen_from ||
                (clock.frozen_until != 0 && clock.origin >= clock.frozen_from))
                return in_.refuse("an entity's clock runs backwards");
            roster.write_clock(index) = clock;
            world_->now.all_thawed = std::max(world_->now.all_thawed, clock.frozen_until);
            while (const std::uint64_t number = in_.number_below(claimed_.size() + 1)) {
                const auto child = static_cast<std::uint32_t>(number - 1);
                if (roster.family(child).parent != Family::none)
                    return in_.refuse("an entity has two parents");
                roster.attach(child, index);
            }
        }
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left)
            roster.add_free(claim_handle());
    }

    // A component that the game no longer has keeps its slot here, with a null component.
    std::vector<Table::Slot> read_slots() {
        std::vector<Table::Slot> slots;
        std::string_view previous;
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left) {
            const std::string_view name = in_.text();
            if (name <= std::exchange(previous, name))
                in_.refuse("a table's components are out of order");
            Component* component = world_->tables.component(name_id(name));
            slots.push_back({component != nullptr && component->type->stored_name == name ? component : nullptr,
                             in_.number_below(2) == 1});
            components_.push_back(name);
            if (slots.back().component == nullptr && !unknown_component_ && !world_->stored_names.was_dropped(name))
                unknown_component_ = name;
        }
        return slots;
    }

    void read_table(std::size_t rows) {
        std::vector<Entity> entities;
        while (entities.size() < rows && in_.ok())
            entities.push_back(claim_handle());
        const std::vector<Table::Slot> slots = read_slots();
        if (!in_.ok())
            return;
        std::vector<Table::Slot> known = slots;
        std::erase_if(known, [](const Table::Slot& slot) { return slot.component == nullptr; });
        const Table& table = world_->tables.with_slots(std::move(known));
        for (const Entity entity : entities) {
            world_->roster.set_place(entity, table.index, table.entities->size());
            table.entities->push(entity);
        }
        for (const Table::Slot& slot : slots)
            read_column(slot.component != nullptr ? table.slot_of(*slot.component) : nullptr, rows);
    }

    void read_column(const Table::Slot* slot, std::size_t rows) {
        Decoder::Written& written = in_.type();
        for (std::size_t row = 0; row < rows && in_.ok(); ++row) {
            if (slot == nullptr) {
                in_.skip(written);
                continue;
            }
            const Type& type = *slot->component->type;
            std::byte tag{};
            void* value = slot->column != nullptr ? slot->column->push() : &tag;
            type.lifetime.construct(value);
            in_.value(written, type, value, type.name);
        }
    }

    // Walking down from the living roots reaches every living entity unless there is a cycle or a dead parent.
    void check_roster() {
        const Roster& roster = world_->roster;
        if (!in_.ok())
            return;
        std::vector<std::uint32_t> reached;
        for (std::uint32_t index = 0; index < roster.indices(); ++index) {
            const Family& family = roster.family(index);
            const bool has_traces = family.parent != Family::none || family.first_child != Family::none;
            if (!claimed_[index] || (!roster.at(index) && (has_traces || roster.clock(index).frozen_until != 0)))
                return in_.refuse("an entity is neither alive nor free");
            if (family.parent == Family::none)
                reached.push_back(index);
        }
        for (std::size_t next = 0; next < reached.size(); ++next)
            roster.each_child(reached[next], [&](std::uint32_t child) { reached.push_back(child); });
        if (reached.size() != roster.indices())
            in_.refuse("an entity is its own ancestor");
    }

    WorldCore* world_;
    Decoder in_;
    std::vector<std::string_view> components_; ///< Of all tables so far.
    std::optional<std::string_view> unknown_component_;
    std::vector<bool> claimed_;
};

} // namespace

std::string write_snapshot(const World& world) {
    Encoder encoder(world.content());
    write_state(world, encoder);
    return encoder.finish();
}

void write_state(const World& world, Encoder& encoder) {
    write_logical_state(WorldCore::of(world), encoder);
}

Result<World> read_snapshot(const Schedule& schedule, WorldOptions options, std::string_view bytes) {
    auto core = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(core);
    REPRISE_TRY(SnapshotReader(**core, bytes).read());
    return WorldCore::release(std::move(*core));
}

std::optional<NamedValue> find_stored_value(const World& world, std::string_view stored_name) {
    const WorldCore& core = WorldCore::of(world);
    if (const Cell* cell = core.stored_names.find_cell(stored_name))
        return NamedValue{cell->name, cell->type};
    const Component* component = core.tables.component(name_id(stored_name));
    return component != nullptr ? std::optional(NamedValue{component->type->name, component->type}) : std::nullopt;
}

bool was_dropped(const World& world, std::string_view stored_name) {
    return WorldCore::of(world).stored_names.was_dropped(stored_name);
}

bool declares_drops(const World& world) {
    const WorldCore& core = WorldCore::of(world);
    const auto drops = [](const auto& holder) { return drops_or_migrates(*holder.type); };
    const auto& components = core.tables.components();
    return core.stored_names.has_dropped_any() || std::any_of(core.cells.begin(), core.cells.end(), drops) ||
           std::any_of(components.begin(), components.end(), drops);
}

Tick snapshot_tick(std::string_view bytes) {
    const Content none;
    Decoder decoder(bytes, none);
    return read_tick(decoder);
}

} // namespace reprise::detail

std::uint64_t reprise::World::digest() const {
    detail::Digester digester(content());
    digester.number(static_cast<std::uint64_t>(players()));
    detail::write_logical_state(detail::WorldCore::of(*this), digester);
    return digester.finish();
}
