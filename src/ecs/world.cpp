#include <reprise/core/hash.hpp>

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise {

using detail::WorldCore;

Result<World> World::create(const Schedule& schedule, WorldOptions options) {
    auto made = WorldCore::make(std::make_shared<const Schedule>(schedule), std::move(options));
    REPRISE_TRY(made);
    (*made)->initialize();
    return WorldCore::release(std::move(*made));
}

World::World(std::unique_ptr<WorldCore> core) : core_(std::move(core)) {}

World::World(World&& other) noexcept = default;

World& World::operator=(World&& other) noexcept {
    if (this != &other) {
        const World replaced(std::move(*this));
        core_ = std::move(other.core_);
    }
    return *this;
}

World::~World() {
    // A failure is ignored, since nothing can use the world any more.
    if (core_ != nullptr && !core_->disposed_ && !core_->is_stopped())
        detail::exception_from([&] { core_->dispose(); });
}

Tick World::tick() const {
    return core_->now.tick;
}

TickInput World::blank_input() const {
    return *core_->blank_input_;
}

void World::step(const TickInput& input) {
    core_->step(input);
}

void World::step() {
    core_->step(*core_->blank_input_);
}

void World::step_confirmed(const TickInput& input) {
    confirm(tick());
    core_->store.set_recording(false);
    step(input);
    core_->store.set_recording(core_->options.history > 0);
    confirm(tick());
}

void World::dispose() {
    core_->dispose();
}

Result<> World::rewind(Tick tick) {
    core_->expect_at_rest();
    if (tick < core_->oldest_tick_ || tick > core_->now.tick)
        return fail(detail::format("cannot rewind to tick {}: history reaches from tick {} to {}", tick,
                                   core_->oldest_tick_, core_->now.tick));
    core_->rewind(tick);
    return {};
}

Tick World::oldest_tick() const {
    return core_->oldest_tick_;
}

void World::confirm(Tick tick) {
    core_->expect_at_rest();
    core_->confirm(std::min(tick, core_->now.tick));
}

World World::clone(Tick history) const {
    std::unique_ptr<WorldCore> copy = core_->copy(history);
    copy->take_reports_of(*core_);
    return WorldCore::release(std::move(copy));
}

void World::restore(const World& other) {
    if (!core_->is_stopped())
        core_->expect_at_rest();
    std::unique_ptr<WorldCore> copy = other.core_->copy(core_->options.history);
    copy->start_history();
    copy->take_reports_of(*other.core_);
    copy->cues.inherit(core_->cues);
    copy->views_ = std::move(core_->views_);
    core_ = std::move(copy);
}

bool World::stopped() const {
    return core_->is_stopped();
}

std::uint64_t World::checksum() const {
    core_->expect_not_stopped();
    REPRISE_EXPECTS(!core_->systems_are_running, "a world has no checksum while its systems run");
    const auto frame = static_cast<std::uint64_t>(core_->now.tick) * (max_players + 1) + core_->options.players;
    std::uint64_t state = 0;
    core_->stop_on_exception([&] { state = core_->store.checksum(core_->options.content); });
    return detail::combine(frame, state);
}

int World::players() const {
    return core_->options.players;
}

std::uint64_t World::seed() const {
    return core_->options.seed;
}

const Content& World::content() const {
    return core_->options.content;
}

ReadEntities World::entities() const {
    core_->expect_not_stopped();
    return {*core_, core_->now};
}

std::span<const CueEvent> World::poll_cues() {
    core_->expect_not_stopped();
    return core_->cues.poll();
}

std::uint64_t World::lost_cues() const {
    return core_->cues.lost();
}

std::span<const ViewEvent> World::poll_views() {
    return core_->views_.poll(detail::WorldReader(*this));
}

std::span<const Fault> World::faults() const {
    return core_->faults_.latest();
}

std::uint64_t World::fault_count() const {
    return core_->faults_.count();
}

std::span<const Fault> World::notices() const {
    return core_->notices_.latest();
}

std::string World::plan() const {
    return detail::Plan(*core_).text();
}

Result<std::string> World::conflict(std::string_view first, std::string_view second) const {
    std::vector<detail::Footprint> footprints;
    for (const std::string_view name : {first, second}) {
        const auto found = std::find_if(core_->systems.begin(), core_->systems.end(),
                                        [&](const detail::BoundSystem& system) { return system.type->name == name; });
        if (found == core_->systems.end())
            return fail(detail::format("the schedule has no system named {}", name));
        footprints.emplace_back(*core_, static_cast<std::size_t>(found - core_->systems.begin()));
    }
    return footprints[0].conflict_with(footprints[1]).value_or("");
}

const detail::Component* World::component(const Type& type) const {
    core_->expect_not_stopped();
    return core_->tables.component(type);
}

const void* World::cell(std::string_view name, const Type& type) const {
    core_->expect_not_stopped();
    const detail::Cell* found = core_->find_cell(name);
    REPRISE_EXPECTS(found != nullptr && found->type == &type, "no system has this resource, local or set-up");
    return found->column->read(0);
}

std::span<const detail::Table* const> World::tables() const {
    core_->expect_not_stopped();
    return core_->tables.ordered();
}

const void* World::rows(const detail::Table& table, const Type& type) const {
    const detail::Component* known = component(type);
    const detail::Column* column = known != nullptr ? known->by_table[table.index] : nullptr;
    return column != nullptr ? column->read(0) : nullptr;
}

} // namespace reprise
