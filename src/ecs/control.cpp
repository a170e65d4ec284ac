#include "ecs/internal/declarations.hpp"
#include "ecs/world_core.hpp"

// What other modules may do with a whole world: internal/control.hpp, declarations.hpp and stepping.hpp.
namespace reprise::detail {

void expect_not_stopped(const World& world) {
    static_cast<void>(WorldCore::of(world));
}

const Schedule& schedule_of(const World& world) {
    return *WorldCore::of(world).schedule;
}

void abandon(World& world) {
    WorldCore::of(world).abandon();
}

bool is_disposed(const World& world) {
    return WorldCore::of(world).is_disposed();
}

void confirm_cues_before(World& world, Tick tick) {
    WorldCore::of(world).cues.confirm_before(tick);
}

void cancel_unconfirmed_cues(World& world) {
    WorldCore::of(world).cues.cancel_unconfirmed();
}

void clear_scratches(const World& world) {
    WorldCore::of(world).clear_scratches();
}

Result<Declarations> declarations_of(const Schedule& schedule, WorldOptions options) {
    const auto made = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(made);
    const WorldCore& world = **made;
    Declarations declared{.components = WorldReader(world).component_types(), .input = *world.input_format};
    for (const BoundSystem& system : world.systems)
        declared.systems.push_back(system.type->name);
    for (const Cell& cell : world.cells)
        declared.cells.push_back({cell.name, cell.stored_name, cell.type});
    if (const Cell* setup = world.find_cell(setup_name))
        declared.setup = setup->type;
    return declared;
}

Result<std::string> plan_of(const Schedule& schedule, WorldOptions options) {
    const auto made = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(made);
    return Plan(**made).text();
}

Tick StepPause::tick() const {
    return world_->key_tick();
}

std::uint64_t StepPause::checksum() const {
    return world_->store.checksum(world_->options.content);
}

std::uint64_t StepPause::mark() const {
    return world_->store.mark();
}

std::span<const CueEvent> StepPause::cues() const {
    return world_->cues.emitted();
}

// Reactions run within the turn of the system that emits, so several systems may have run. Those whose fields can write
// the value are the suspects; if none can, all of them are.
std::vector<std::string_view> StepPause::suspects(std::string_view name) const {
    std::vector<std::string_view> ran{world_->systems[system_].type->name};
    std::vector<std::string_view> writers;
    const auto writes_it = [&](const Use& use) { return use.access == Access::write && use.name == name; };
    for (const BoundSystem& other : world_->systems) {
        if (!world_->ran_in_this_turn(other))
            continue;
        if (other.type->name != ran.front())
            ran.emplace_back(other.type->name);
        if (std::any_of(other.declared.uses.begin(), other.declared.uses.end(), writes_it))
            writers.emplace_back(other.type->name);
    }
    return writers.empty() ? ran : writers;
}

Result<World> create_observed(const Schedule& schedule, WorldOptions options, StepObserver& observer) {
    auto core = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(core);
    (*core)->store.set_recording(true); // So that the pauses can be rewound to.
    (*core)->initialize(&observer);
    return WorldCore::release(std::move(*core));
}

void step_observed(World& world, const TickInput& input, StepObserver& observer) {
    WorldCore::of(world).step(input, &observer);
}

void rewind_to_pause(World& world, std::uint64_t mark) {
    WorldCore::of(world).store.rewind(mark);
    abandon(world);
}

bool overlaps_systems(const World& world) {
    return WorldCore::of(world).overlaps_systems();
}

void always_use_threads(World& world) {
    WorldCore::of(world).dispatcher.fork_always();
}

} // namespace reprise::detail
