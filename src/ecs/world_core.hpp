#pragma once

#include <exception>

#include <reprise/ecs/world.hpp>

#include "core/fault_scope.hpp"
#include "ecs/channel.hpp"
#include "ecs/cue_ledger.hpp"
#include "ecs/dispatcher.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/stepping.hpp"
#include "ecs/plan.hpp"
#include "ecs/roster.hpp"
#include "ecs/structure.hpp"
#include "ecs/tables.hpp"
#include "ecs/view_tracker.hpp"

namespace reprise::detail {

/// One value in the world: a resource, the set-up, or a system's local, queue or random stream.
struct Cell {
    std::string name;
    const Type* type;
    Column* column;
};

/// One system in one world.
struct BoundSystem {
    const SystemType* type = nullptr;
    void* instance = nullptr;
    std::vector<std::string> writes; ///< The names of the components and cells that its fields can change.
    std::uint64_t last_turn = 0;     ///< The latest turn on which it ran or reacted.
    Declared declared;
    Backlog reports;                 ///< Its cues and faults, while systems run out of order.
    std::vector<Interval> intervals; ///< Of a measured step; its own is the last.
    std::uint32_t profile_row = 0;
};

/// A world's parts, open to the rest of the library.
class WorldCore final : public FaultSink, public WorldBasics {
public:
    static constexpr std::string_view setup_cell = setup_name;
    static constexpr Tick last_tick = max_tick;

    /// A world whose systems are bound but have not run, and whose cells hold their defaults.
    [[nodiscard]] static Result<std::unique_ptr<WorldCore>> make(std::shared_ptr<const Schedule> schedule,
                                                                 WorldOptions options);
    [[nodiscard]] static WorldCore& of(const World& world);
    /// A world with this state, whose history starts now.
    [[nodiscard]] static World release(std::unique_ptr<WorldCore> core);

    WorldCore(std::shared_ptr<const Schedule> rules, WorldOptions chosen);
    WorldCore(const WorldCore&) = delete;
    WorldCore& operator=(const WorldCore&) = delete;
    ~WorldCore();

    void initialize(StepObserver* observer = nullptr);
    /// Makes the present the earliest state to rewind to.
    void start_history();
    void step(const TickInput& tick_input, StepObserver* observer = nullptr);
    void dispose();
    void rewind(Tick tick);
    void confirm(Tick tick);
    void expect_at_rest() const;
    /// Throws `WorldStopped` if it is.
    void expect_not_stopped() const {
        if (is_stopped()) [[unlikely]]
            report_stop();
    }
    [[nodiscard]] bool is_stopped() const { return stop_cause_ != nullptr; }
    void clear_scratches() const;
    [[nodiscard]] bool is_running() const { return systems_are_running; }
    [[nodiscard]] bool overlaps_systems() const { return plan_.has_value(); }

    /// Copies all state into a core that has just been made from the same schedule.
    void copy_to(WorldCore& fresh) const;

    [[nodiscard]] const Cell* find_cell(std::string_view name) const;
    /// Adds a cell with its default value, unless it has one of this name.
    Cell& cell(std::string_view name, const Type& type);
    /// Gives a cell a copy of `value`.
    void assign(const Cell& target, const void* value);

    /// Runs a phase or a reaction. What it throws becomes a fault, so that the tick is completed.
    template <class Function>
    void call(std::size_t system, Function function) {
        Lane& lane = dispatcher.lane();
        const std::size_t caller = std::exchange(lane.system, system);
        if (!dispatcher.is_forked())
            systems[system].last_turn = turn;
        catch_as_fault(*this, [&] { function(systems[system].instance); });
        lane.system = caller;
    }

    /// Runs something that changes the world. If that throws, it leaves no state to go on from, so the world stops.
    template <class Function>
    void stop_on_exception(Function function) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
        try {
            function();
        } catch (...) {
            stop_cause_ = std::current_exception();
            expect_not_stopped();
        }
#else
        function();
#endif
    }

    void fault(std::string message) override;
    /// Whether the entity exists; if not, that is a fault of the operation that the other arguments spell.
    [[nodiscard]] bool expect_entity(Entity entity, std::string_view verb, std::string_view object = {}) {
        return roster.exists(entity) || stale_handle(entity, verb, object);
    }
    /// The tick of whatever is emitted now, which is -1 in `initialize`: that is never simulated again.
    [[nodiscard]] Tick key_tick() const {
        return initializing_ ? -1 : now.tick;
    }

    std::shared_ptr<const Schedule> schedule;
    Tick oldest_tick = 0;
    Store store;
    Dispatcher dispatcher{store, *this, *schedule};
    Roster roster{store};
    Tables tables{store, *this, roster.places()};
    Structure structure{*this};
    std::vector<Cell> cells; ///< By name.
    std::vector<BoundSystem> systems;
    std::vector<std::pair<const ScratchType*, void*>> scratches;
    Error problems;         ///< What binding found wrong.
    std::uint64_t turn = 0; ///< Counts phase calls.

    std::deque<Channel> channels;
    Channel* created = nullptr;
    Channel* destroyed = nullptr;

    std::shared_ptr<InputFormat> input_format = std::make_shared<InputFormat>();
    std::optional<TickInput> blank_input;
    const TickInput* input = nullptr;

    CueLedger cues;
    ViewTracker views;
    std::vector<Fault> faults;
    bool disposed = false;

private:
    template <class Function>
    void run(const TickInput& tick_input, Function function);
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
    bool stale_handle(Entity entity, std::string_view verb, std::string_view object);
    [[nodiscard]] Mark& mark_of(Tick tick) {
        return marks_[static_cast<std::size_t>(tick) % marks_.size()];
    }

    std::vector<Mark> marks_;  ///< A ring: the journal's place before each tick that can be rewound to.
    Tick newest_tick_ = 0;     ///< The furthest that any timeline has got.
    std::optional<Plan> plan_; ///< Empty if the systems run one by one.
    ProfileLog* profile_ = nullptr;
    std::exception_ptr stop_cause_;
    bool is_measured_ = false;
    bool initializing_ = false;
};

} // namespace reprise::detail
