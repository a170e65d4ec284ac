#include <reprise/sim/sync_test.hpp>

#include <algorithm>
#include <array>

#include <reprise/core/codec.hpp>

#include "core/internal/format.hpp"
#include "core/internal/value_tree.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/snapshot.hpp"
#include "ecs/internal/step_watch.hpp"
#include "ecs/internal/stepping.hpp"
#include "sim/internal/world_differ.hpp"
#include "sim/unset_members.hpp"

// The sync test finds state that does not rewind. It steps a reference world, which is never rewound, and records its
// checksum and cues after every system. A second world, the subject, simulates the same tick, is rewound by `depth`
// ticks and simulates them all again, and is compared with the record after every system. At the first mismatch the
// reference is put back to that moment, so that the two states can be compared field by field. Every 64 ticks the
// reference is also saved and loaded, and the loaded copy has to keep up as well.
//
// Some mistakes give the same result in every world of one program, so no comparison shows them. The reference is
// searched for two of those after every system: a call of the C library, and a member that has no value.
namespace reprise {
namespace detail {

/// What the world that is never rewound looked like on one tick.
struct TickRecord {
    struct AfterSystem {
        std::uint64_t checksum = 0;
        std::uint64_t mark = 0;
        std::size_t cues = 0;
    };

    std::optional<TickInput> input;
    std::vector<AfterSystem> systems;
    std::vector<CueEvent> cues;
};

namespace {

// The reference's stack gets a filler that `UnsetMembers` knows, and the others' one that differs in every bit.
constexpr std::uint8_t reference_paint = gcc_filler;
constexpr std::uint8_t subject_paint = 0xff - reference_paint;

void blame(Difference& failure, const StepPause& pause) {
    failure.tick = pause.tick();
    for (const std::string_view name : pause.suspects(failure.component))
        failure.system += format("{}{}", failure.system.empty() ? "" : " or ", name);
}

std::string advice_for(std::string_view function) {
    if (function == "rand")
        return "the C library's random numbers do not roll back; use a Random field";
    if (function == "time")
        return "the time differs between machines; use CurrentTick";
    const std::string_view cause = "the C library's results differ between machines";
    // A compiler joins a sine and a cosine of one angle into this call.
    if (function.starts_with("sincos"))
        return format("{}; use reprise::exact::sin and cos, or Fixed", cause);
    constexpr std::array replaced{"sin", "cos",  "tan", "asin", "acos",  "atan", "atan2",
                                  "exp", "exp2", "log", "log2", "log10", "pow",  "hypot"};
    const std::string_view stem = function.substr(0, function.find_last_not_of("fl") + 1);
    if (std::find(replaced.begin(), replaced.end(), stem) != replaced.end())
        return format("{}; use reprise::exact::{}, or Fixed", cause, stem);
    return format("{}; compute it from the functions in reprise::exact", cause);
}

std::optional<Difference> forbidden_call(const StepWatch& watch) {
    const char* function = watch.first_call();
    if (function == nullptr)
        return {};
    return Difference{.component = "(call)", .field = function, .left = advice_for(function)};
}

/// Fills the record from the reference world, and searches that world.
class TickRecorder final : public StepObserver {
public:
    TickRecorder(TickRecord& record, UnsetMembers& unset, std::optional<Difference>& failure)
        : record_(&record), unset_(&unset), failure_(&failure) {
        record.cues.clear();
    }

    void after_system(const StepPause& pause) override {
        const std::span<const CueEvent> cues = pause.cues();
        record_->cues.insert(record_->cues.end(), cues.begin() + std::ssize(record_->cues), cues.end());
        record_->systems.resize(std::max(record_->systems.size(), pause.system() + 1));
        const std::uint64_t checksum = pause.checksum();
        record_->systems[pause.system()] = {checksum, pause.mark(), cues.size()};

        std::optional<Difference>& failure = *failure_;
        if (failure)
            return;
        failure = forbidden_call(watch);
        if (!failure && std::exchange(searched_, checksum) != checksum)
            failure = unset_->find(pause.world());
        for (const Type* variable : std::exchange(watch.variables, {}))
            if (!failure)
                failure = unset_->find_in_variable(*variable);
        if (failure)
            blame(*failure, pause);
    }

    StepWatch watch{reference_paint};

private:
    TickRecord* record_;
    UnsetMembers* unset_;
    std::optional<Difference>* failure_;
    std::uint64_t searched_ = 0; ///< The checksum of the state that was searched last.
};

std::string cue_text(std::span<const CueEvent> cues, std::size_t index) {
    if (index >= cues.size())
        return "absent";
    const CueEvent& cue = cues[index];
    return format("{}{} with key {}", cue.type->name, to_text(*cue.type, cue.data()), cue.key.key);
}

/// Compares a world with the record after each system, and explains the first difference while it is fresh.
class TickChecker final : public StepObserver {
public:
    TickChecker(const TickRecord& record, World& reference, std::optional<Difference>& failure)
        : record_(&record), reference_(&reference), failure_(&failure) {}

    void after_system(const StepPause& pause) override {
        if (*failure_)
            return;
        const TickRecord::AfterSystem& expected = record_->systems[pause.system()];
        std::optional<Difference>& failure = *failure_;
        if (const std::uint64_t checksum = pause.checksum(); checksum != expected.checksum) {
            rewind_to_pause(*reference_, expected.mark);
            failure = state_difference(WorldReader(*reference_), pause.world());
            if (!failure)
                failure = Difference{0, {}, {}, "(world)", "checksum", to_hex(expected.checksum), to_hex(checksum)};
        } else {
            failure = cue_difference(pause, std::span(record_->cues).first(expected.cues));
        }
        if (failure)
            blame(*failure, pause);
    }

    StepWatch watch{subject_paint};

private:
    std::optional<Difference> cue_difference(const StepPause& pause, std::span<const CueEvent> expected) {
        const std::span<const CueEvent> actual = pause.cues();
        const auto same = [](const CueEvent& a, const CueEvent& b) {
            return a.key == b.key && equal_members(*a.type, a.data(), b.data());
        };
        for (; cues_checked_ < std::max(expected.size(), actual.size()); ++cues_checked_) {
            const std::size_t at = cues_checked_;
            if (at >= std::min(expected.size(), actual.size()) || !same(expected[at], actual[at]))
                return Difference{
                    0, {}, {}, "(cues)", format("[{}]", at), cue_text(expected, at), cue_text(actual, at)};
        }
        return {};
    }

    const TickRecord* record_;
    World* reference_;
    std::optional<Difference>* failure_;
    std::size_t cues_checked_ = 0;
};

template <class Observer>
Result<World> create_watched(const Schedule& schedule, WorldOptions options, Observer& observer) {
    const StepWatch::Scope watched(&observer.watch);
    return create_observed(schedule, std::move(options), observer);
}

template <class Observer>
void step_watched(World& world, const TickInput& input, Observer& observer) {
    const StepWatch::Scope watched(&observer.watch);
    step_observed(world, input, observer);
}

Result<> check_depth(Tick depth) {
    constexpr Tick deepest = 600;
    if (depth < 1 || depth > deepest)
        return fail(format("a sync test's depth is from 1 to {} ticks, not {}", deepest, depth));
    return {};
}

} // namespace
} // namespace detail

struct SyncTest::State {
    State(World never_rewound, World rewound, Tick depth, std::optional<Difference> at_setup, FaultLog log)
        : reference(std::move(never_rewound)), subject(std::move(rewound)), records(static_cast<std::size_t>(depth)),
          failure(std::move(at_setup)), faults(std::move(log)) {
        detail::always_use_threads(subject);
        collect_faults();
    }

    void collect_faults() {
        faults.collect(reference);
        if (first_fault || faults.first().empty())
            return;
        const Fault& fault = faults.first().front();
        first_fault = Difference{fault.tick, fault.system, {}, "(fault)", {}, fault.message};
    }

    detail::TickRecord& record_of(Tick tick) { return records[static_cast<std::size_t>(tick) % records.size()]; }

    void check_next_tick(World& world, bool with_overlap = false) {
        const detail::TickRecord& record = record_of(world.tick());
        detail::TickChecker checker(record, reference, failure);
        checker.lets_systems_overlap = with_overlap;
        detail::step_watched(world, *record.input, checker);
    }

    void rewind_subject(Tick tick) {
        REPRISE_EXPECTS(subject.rewind(tick), "the sync test keeps as much history as its depth");
    }

    // Comparing after every system needs them one by one, so the latest tick is simulated once more with overlap.
    void check_overlap() {
        if (!detail::overlaps_systems(subject))
            return;
        rewind_subject(subject.tick() - 1);
        check_next_tick(subject, true);
        if (failure)
            failure->system = "systems that overlap";
    }

    // Loading resets capacities and goes through stored forms, neither of which a rewind does.
    void reload() {
        const WorldOptions options{reference.players(), reference.seed(), {}, reference.content()};
        Result<World> copy =
            detail::read_snapshot(detail::schedule_of(reference), options, detail::write_snapshot(reference));
        if (!copy)
            failure = Difference{reference.tick() - 1, {}, {}, "(file)", {}, "saved", copy.error().text()};
        else if (copy->checksum() != reference.checksum())
            failure = first_difference(reference, *copy);
        else
            loaded = std::move(*copy);
        failed_after_loading = failure.has_value();
    }

    World reference;
    World subject;
    std::optional<World> loaded;
    bool failed_after_loading = false;
    std::vector<detail::TickRecord> records;
    detail::UnsetMembers unset;
    std::optional<Difference> failure; ///< What stopped the test.
    FaultLog faults;
    std::optional<Difference> first_fault;
    std::uint64_t resimulated = 0;
};

Result<SyncTest> SyncTest::start(const Game& game, WorldOptions options, Tick depth) {
    using namespace detail;
    REPRISE_TRY(check_depth(depth));
    options.history = depth;
    TickRecord record;
    UnsetMembers unset;
    std::optional<Difference> failure;
    TickRecorder recorder(record, unset, failure);
    Result<World> reference = create_watched(game.schedule, options, recorder);
    REPRISE_TRY(reference);
    TickChecker checker(record, *reference, failure);
    Result<World> subject = create_watched(game.schedule, std::move(options), checker);
    REPRISE_TRY(subject);
    return SyncTest(
        std::make_unique<State>(std::move(*reference), std::move(*subject), depth, std::move(failure), FaultLog()));
}

Result<SyncTest> SyncTest::start(const World& world, Tick depth) {
    REPRISE_TRY(detail::check_depth(depth));
    // A world that has not been stepped yet answers for its set-up too.
    FaultLog faults = world.tick() == 0 ? FaultLog() : FaultLog(world.tick());
    return SyncTest(
        std::make_unique<State>(world.clone(depth), world.clone(depth), depth, std::nullopt, std::move(faults)));
}

SyncTest::SyncTest(std::unique_ptr<State> state) : state_(std::move(state)) {}
SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

void SyncTest::step(const TickInput& input) {
    constexpr Tick full_comparison_every = 64;
    State& state = *state_;
    if (state.failure)
        return;
    detail::TickRecord& record = state.record_of(state.reference.tick());
    record.input = input;
    detail::TickRecorder recorder(record, state.unset, state.failure);
    detail::step_watched(state.reference, input, recorder);
    state.collect_faults();
    state.check_next_tick(state.subject);
    if (state.failure)
        return;

    state.rewind_subject(state.subject.oldest_tick());
    for (; !state.failure && state.subject.tick() < state.reference.tick(); ++state.resimulated)
        state.check_next_tick(state.subject);
    if (!state.failure)
        state.check_overlap();
    if (!state.failure && state.loaded) {
        state.check_next_tick(*state.loaded);
        state.failed_after_loading = state.failure.has_value();
    }
    if (state.subject.tick() % full_comparison_every == 0) {
        compare_fully();
        if (!state.failure)
            state.reload();
    }
}

void SyncTest::compare_fully() {
    if (!state_->failure && state_->reference.digest() != state_->subject.digest())
        state_->failure = first_difference(state_->reference, state_->subject);
}

bool SyncTest::stopped() const {
    return state_->failure.has_value();
}

const FaultLog& SyncTest::faults() const {
    return state_->faults;
}

const std::optional<Difference>& SyncTest::failure() const {
    return state_->failure ? state_->failure : state_->first_fault;
}

bool SyncTest::failed_after_loading() const {
    return state_->failed_after_loading;
}

const World& SyncTest::world() const {
    return state_->subject;
}

std::uint64_t SyncTest::resimulated_ticks() const {
    return state_->resimulated;
}

} // namespace reprise
