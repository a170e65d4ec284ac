#include "ecs/world_core.hpp"

#include "core/float_modes.hpp"
#include "core/format.hpp"
#include "ecs/internal/exceptions.hpp"

namespace reprise::detail {

// Calls `function` under the conditions that systems need.
template <class Function>
void WorldCore::run(const TickInput& tick_input, Function function) {
    expect_at_rest();
    const HeapScope heap(&store.heap());
    const FaultScope fault_scope(this);
    const StandardFloatModes float_modes;
    systems_are_running = true;
    input_ = &tick_input;
    stop_on_exception([&] {
        function();
        // This happens within the tick, so that containers copied out of the world are released before any rewind.
        clear_scratches();
        cues.end_tick(key_tick());
    });
    input_ = &*blank_input_;
    systems_are_running = false;
}

void WorldCore::expect_at_rest() const {
    expect_not_stopped();
    REPRISE_EXPECTS(!systems_are_running, "a world cannot be changed from outside while its systems run");
    REPRISE_EXPECTS(!disposed_, "this world has been disposed of");
}

void WorldCore::report_stop() const {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    throw_stopped(stop_cause_, format("tick {}", key_tick()));
#endif
}

void WorldCore::clear_scratches() const {
    for (const auto& [type, value] : scratches_)
        type->clear(value);
}

void WorldCore::initialize(StepObserver* observer) {
    initializing_ = true;
    run(*blank_input_, [&] {
        for (std::size_t system = 0; system < systems.size(); ++system)
            take_turn(system, systems[system].type->initialize, observer);
    });
    initializing_ = false;
}

void WorldCore::start_history() {
    structure.release_spare_memory();
    store.set_recording(options.history > 0);
    marks_.assign(static_cast<std::size_t>(options.history) + 2, store.mark());
    oldest_tick_ = now.tick;
    cues.confirm_before(now.tick);
}

void WorldCore::step(const TickInput& tick_input, StepObserver* observer) {
    const InputFormat& given = tick_input.format();
    REPRISE_EXPECTS(given.players == input_format->players && given.held == input_format->held,
                    "this input is for another kind of world: start from World::blank_input()");
    REPRISE_EXPECTS(now.tick < max_tick, "a world runs for at most 2,000,000,000 ticks");
    if (now.tick >= newest_tick_) {
        newest_tick_ = now.tick + 1;
        cues.count_step();
    }
    run(tick_input, [&] {
        if (profile_ != nullptr && !profile_->is_paused())
            run_systems_measured(observer);
        else
            run_systems(observer);
    });
    stop_on_exception([&] {
        mark_of(++now.tick) = store.mark();
        confirm(now.tick - options.history);
        store.count_step();
        tables.count_step();
    });
}

void WorldCore::dispose() {
    expect_at_rest();
    confirm(now.tick);
    run(*blank_input_, [&] {
        for (std::size_t system = systems.size(); system-- > 0;)
            take_turn(system, systems[system].type->dispose, nullptr);
    });
    cues.confirm_before(now.tick + 1);
    cues.cancel_unconfirmed(); // Those of ticks that were rewound and never simulated again.
    disposed_ = true;
}

void WorldCore::rewind(Tick tick) {
    stop_on_exception([&] {
        store.rewind(mark_of(tick));
        now.tick = tick;
        cues.rewind(tick);
    });
    while (!faults_.empty() && faults_.back().tick >= tick)
        faults_.pop_back();
}

void WorldCore::confirm(Tick tick) {
    if (tick <= oldest_tick_)
        return;
    oldest_tick_ = tick;
    store.forget_before(mark_of(tick));
    cues.confirm_before(tick);
}

void WorldCore::fault(std::string message) {
    fault_of(dispatcher.lane().system, std::move(message));
}

void WorldCore::fault_of(std::size_t system, std::string message) {
    constexpr std::size_t most_kept = 256;
    constexpr std::size_t most_in_a_tick = 16;
    if (Lane& lane = dispatcher.lane(); lane.backlog != nullptr) {
        if (lane.deferred_faults++ < most_in_a_tick)
            lane.backlog->push(
                [this, system, text = std::move(message)]() mutable { fault_of(system, std::move(text)); });
        return;
    }
    if (faults_.size() >= most_in_a_tick && faults_[faults_.size() - most_in_a_tick].tick == key_tick())
        return;
    if (faults_.size() == most_kept)
        faults_.erase(faults_.begin());
    faults_.push_back({key_tick(), systems[system].type->name, std::move(message)});
}

void report_exception([[maybe_unused]] WorldCore& world) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    world.fault(fault_for_exception("it"));
#endif
}

bool WorldCore::stale_handle(Entity entity, std::string_view verb, std::string_view object) {
    fault(entity ? format("cannot {}{}: entity {} no longer exists", verb, object, to_string(entity))
                 : format("cannot {}{}: the handle is null", verb, object));
    return false;
}

void* Component::missing(Entity entity) const {
    if (world->expect_entity(entity, "access ", type->name)) {
        const Place& place = world->roster.place(entity.index);
        const std::string_view reason = place.table == 0 ? "gets its components when this system returns"
                                        : world->tables[place.table].slot_of(*this) != nullptr ? "has it disabled"
                                                                                               : "has none";
        world->fault(format("cannot access {}: entity {} {}", type->name, to_string(entity), reason));
    }
    return world->dispatcher.lane().stand_ins.emplace_back(*type).data();
}

} // namespace reprise::detail
