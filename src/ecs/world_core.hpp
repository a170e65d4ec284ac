#pragma once

#include <atomic>

#include <reprise/ecs/detail/guarded.hpp>
#include <reprise/ecs/world.hpp>

#include "core/internal/fault_scope.hpp"
#include "ecs/channel.hpp"
#include "ecs/cue_ledger.hpp"
#include "ecs/dispatcher.hpp"
#include "ecs/fault_ledger.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/exceptions.hpp"
#include "ecs/internal/stepping.hpp"
#include "ecs/plan.hpp"
#include "ecs/stored_names.hpp"
#include "ecs/structure.hpp"
#include "ecs/tables.hpp"
#include "ecs/view_tracker.hpp"

namespace reprise::detail {

/// One value in the world: a resource, the set-up, or a system's local, queue or random stream.
struct Cell {
    enum class Role : std::uint8_t { resource, local, random_stream };

    std::string name;
    const Type* type;
    Column* column;
    Role role = Role::resource;
    std::string stored_name;
};

/// One system in one world.
struct BoundSystem {
    const SystemType* type = nullptr;
    void* instance = nullptr;
    std::uint64_t last_turn = 0; ///< The latest turn on which it ran or reacted.
    Declared declared;
    Backlog reports;                 ///< Its cues and faults, while systems run out of order.
    std::vector<Interval> intervals; ///< Of a measured step; its own is the last.
    std::uint32_t profile_row = 0;
};

/// The implementation of `World`. It owns the world's parts and takes them through a step. Only ecs sees it: other
/// modules use the headers in `internal/`.
///
/// A step gives each system its turn (world_turns.cpp), and then puts a mark in the store's journal. A rewind undoes
/// the journal back to a tick's mark. All that affects play is in the store, so nothing else needs restoring.
class WorldCore final : public FaultSink, public WorldBasics {
public:
    /// A world whose systems are bound but have not run, and whose cells hold their defaults.
    [[nodiscard]] static Result<std::unique_ptr<WorldCore>> make(std::shared_ptr<const Schedule> schedule,
                                                                 WorldOptions options);
    /// Throws `WorldStopped` if the world has stopped.
    [[nodiscard]] static WorldCore& of(const World& world);
    /// A world with this state, whose history starts now.
    [[nodiscard]] static World release(std::unique_ptr<WorldCore> core);

    WorldCore(std::shared_ptr<const Schedule> rules, WorldOptions chosen);
    WorldCore(const WorldCore&) = delete;
    WorldCore& operator=(const WorldCore&) = delete;
    ~WorldCore();

    void initialize(StepObserver* observer = nullptr);
    void step(const TickInput& tick_input, StepObserver* observer = nullptr);
    /// Throws `WorldStopped` if the world has stopped.
    void expect_not_stopped() const {
        if (is_stopped()) [[unlikely]]
            report_stop();
    }
    void abandon() { disposed_ = true; }
    [[nodiscard]] bool is_disposed() const { return disposed_; }
    [[nodiscard]] bool overlaps_systems() const { return plan_.has_value(); }

    /// Makes `make` fail with this message.
    void refuse(std::string message) { problems_.diagnostics.push_back({std::move(message)}); }
    [[nodiscard]] const Cell* find_cell(std::string_view name) const;
    /// Adds a cell with its default value, unless it has one of this name.
    Cell& cell(std::string_view name, const Type& type);
    [[nodiscard]] void* find_scratch(const ScratchType& type) const;
    /// Makes the scratch value, unless it has one of this type.
    [[nodiscard]] void* scratch(const ScratchType& type);
    void clear_scratches() const;
    /// The channel of the message type that has this id, or null.
    [[nodiscard]] Channel* find_channel(std::uint64_t id);

    /// Runs a phase or a reaction. What it throws becomes a fault, so that the tick is completed.
    template <class Function>
    void call(std::size_t system, Function function) {
        Lane& lane = dispatcher.lane();
        const std::size_t caller = std::exchange(lane.system, system);
        if (!dispatcher.is_forked())
            systems[system].last_turn = turn_;
        guarded(RunningSystem{this}, [&] { function(systems[system].instance); });
        lane.system = caller;
    }
    [[nodiscard]] bool ran_in_this_turn(const BoundSystem& system) const { return system.last_turn == turn_; }

    void fault(std::string message) override;
    void notice(std::string message) { notice_of(dispatcher.lane().system, std::move(message)); }
    /// Whether the entity exists. If not, that is a fault which says "cannot", `verb` and `object`.
    [[nodiscard]] bool expect_entity(Entity entity, std::string_view verb, std::string_view object = {}) {
        return roster.exists(entity) || stale_handle(entity, verb, object);
    }
    /// The tick that cues, views and faults carry. It is -1 in `initialize`, which is never simulated again.
    [[nodiscard]] Tick key_tick() const { return initializing_ ? -1 : now.tick; }
    /// The input of the running step; blank at other times.
    [[nodiscard]] const TickInput& input() const { return *input_; }
    [[nodiscard]] const TickInput& blank_input() const { return *blank_input_; }

    // The parts that the binder fills in, and that work on one another.
    const std::shared_ptr<const Schedule> schedule;
    const std::shared_ptr<InputFormat> input_format = std::make_shared<InputFormat>();
    Store store;
    Dispatcher dispatcher{store, *this, *schedule};
    Roster roster{store};
    Tables tables{store, *this, roster.places()};
    Structure structure{*this};
    std::vector<Cell> cells; ///< By name.
    StoredNames stored_names;
    std::vector<BoundSystem> systems;
    std::deque<Channel> channels;
    Channel* created = nullptr; ///< Null if nobody listens, as is `destroyed`.
    Channel* destroyed = nullptr;
    CueLedger cues;

private:
    friend class reprise::FaultLog;
    friend class reprise::World;

    /// A core with the same schedule, options and state, but this much history.
    [[nodiscard]] std::unique_ptr<WorldCore> copy(Tick history) const;
    /// Makes the present the earliest state to rewind to.
    void start_history();
    void rewind(Tick tick);
    void confirm(Tick tick);
    void dispose();
    void expect_at_rest() const;
    [[nodiscard]] bool is_stopped() const { return stop_cause_ != nullptr; }
    /// Gives a cell a copy of `value`.
    void assign(const Cell& target, const void* value);

    /// Runs something that changes the world. If that throws, it leaves no state to go on from, so the world stops.
    template <class Function>
    void stop_on_exception(Function function) {
        if (std::exception_ptr thrown = exception_from(function)) [[unlikely]] {
            stop_cause_ = std::move(thrown);
            report_stop();
        }
    }

    template <class Function>
    void run(const TickInput& tick_input, Function function);
    /// Throws the `WorldStopped` for `stop_cause_`.
    void report_stop() const;

    void bind_systems();
    void take_setup();
    void make_plan();

    void run_systems(StepObserver* observer);
    void run_systems_measured(StepObserver* observer);
    void run_plan();
    void run_job(const Plan::Job& job);
    void take_turn(std::size_t system, SystemType::Phase phase, StepObserver* observer);
    void perform(Lane& lane, std::size_t system, SystemType::Phase phase);
    void perform_as_writer(Lane& lane, std::size_t system, SystemType::Phase phase);

    void fault_of(std::size_t system, std::string message);
    void notice_of(std::size_t system, std::string message);
    /// Copies the faults and notices of the world that this is a copy of.
    void take_reports_of(const WorldCore& other);
    bool stale_handle(Entity entity, std::string_view verb, std::string_view object);
    [[nodiscard]] Mark& mark_of(Tick tick) { return marks_[static_cast<std::size_t>(tick) % marks_.size()]; }

    std::vector<std::pair<const ScratchType*, void*>> scratches_;
    Error problems_; ///< What binding found wrong.
    std::optional<TickInput> blank_input_;
    const TickInput* input_ = nullptr;
    ViewTracker views_;
    FaultLedger faults_;
    FaultLedger notices_;
    std::atomic<std::size_t> unlisted_faults_ = 0; ///< Those of this tick that no backlog had room for.
    std::uint64_t turn_ = 0;                       ///< Counts the turns of all steps.
    Tick oldest_tick_ = 0;
    std::vector<Mark> marks_;  ///< A ring: the journal's place before each tick that can be rewound to.
    Tick newest_tick_ = 0;     ///< The furthest that any timeline has got.
    std::optional<Plan> plan_; ///< Empty if the systems run one by one.
    ProfileLog* profile_ = nullptr;
    std::exception_ptr stop_cause_;
    bool is_measured_ = false;
    bool initializing_ = false;
    bool disposed_ = false;
};

} // namespace reprise::detail
