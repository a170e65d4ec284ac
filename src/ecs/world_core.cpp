#include "ecs/world_core.hpp"

#include "core/internal/float_modes.hpp"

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
        if (unlisted_faults_.load(std::memory_order_relaxed) != 0) [[unlikely]]
            faults_.add_unlisted(unlisted_faults_.exchange(0));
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
    faults_.rewind(tick);
    notices_.rewind(tick);
}

void WorldCore::confirm(Tick tick) {
    if (tick <= oldest_tick_)
        return;
    oldest_tick_ = tick;
    store.forget_before(mark_of(tick));
    cues.confirm_before(tick);
}

} // namespace reprise::detail
