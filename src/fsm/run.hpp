#pragma once

#include <optional>

#include <reprise/fsm/detail/host.hpp>

#include "ecs/exceptions.hpp"
#include "ecs/world_core.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm::detail {

/// The engine: drives one machine after another, and holds what is true of one only while it is in a call.
class Run : public Turn {
public:
    explicit Run(const Host& host);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() { host_->activity->innermost = outer_; }

    /// Call it before opening a machine of another table than the last.
    void change_table() {
        columns = {};
        machines_ = nullptr;
    }
    /// Turns to a machine.
    /// False if its instructions are missing or are for another `Self`.
    [[nodiscard]] bool open(const Subject& subject) {
        entity = subject.entity;
        current = subject.machine;
        now = subject.clock;
        row = subject.row;
        if (current->instructions() != instructions_) [[unlikely]]
            look_up_instructions();
        return program_ != nullptr;
    }
    /// The call that this machine is in already, if any.
    [[nodiscard]] static Run* running(const Host& host, const Machine* machine);

    /// Enters the initial state, unless it has started.
    void start();
    /// Leaves every state, so that it would start afresh.
    void stop();
    /// One tick.
    void act() {
        const Program::Shortcut* found = shortcut();
        if (found == nullptr) [[unlikely]]
            return act_in_full();
        guarded([&] { found->call(*this, found->closure, nullptr); });
        if (requested != 0) [[unlikely]]
            settle();
    }
    /// Null if this tick takes more than one call.
    [[nodiscard]] const Program::Shortcut* shortcut() const {
        // `due` is 0 before the start, so no shortcut is looked up for a machine without a state.
        if (now >= Memory::due(*current))
            return nullptr;
        const Program::Shortcut& found = program_->shortcuts[Memory::state(*current)];
        return found.call != nullptr ? &found : nullptr;
    }
    /// Offers a message, then makes the changes that it asked for. Precondition: it has started.
    bool deliver(const Payload& message);

    void request(Request request);
    /// Checks `name` and makes it the request's state.
    void request(Request named, std::string_view name);
    /// Makes all requested changes.
    void settle();

    /// Calls into the game, and says whether that returned. An exception is a fault and goes no further, since it would
    /// leave a change half made and requests behind.
    template <class Function>
    bool guarded(const Function& function) const {
#ifdef REPRISE_DETAIL_EXCEPTIONS
        try {
            function();
        } catch (...) {
            fault(reprise::detail::fault_for_exception("a handler"));
            return false;
        }
#else
        function();
#endif
        return true;
    }

    void fault(std::string_view problem) const;
    [[nodiscard]] bool serves(const Host& host) const {
        return host.tag == host_->tag;
    }
    [[nodiscard]] const Program& program() const {
        return *program_;
    }

private:
    friend class fsm::Control;

    /// What is known only while states are being left and entered.
    struct Change {
        const State* from = nullptr;
        const State* to = nullptr;
        std::size_t base = 0;
        std::optional<Tick> timeout; ///< From the transition function.
        bool on_the_way = false;
    };

    void look_up_instructions();
    [[nodiscard]] Machine& writable();
    [[nodiscard]] const State& leaf() const {
        return program_->states[Memory::state(*current)];
    }
    [[nodiscard]] std::size_t base() const {
        return change_ != nullptr ? change_->base : Memory::bytes(*current).size() - leaf().end;
    }
    [[nodiscard]] Timer timer_for(Tick timeout) const {
        return {now, timeout > 0 ? later(now, timeout) : never};
    }

    bool call(const Hook& hook, const State& state);
    void act_in_full();
    void end_timeouts();
    bool follow_rules(const State& state, std::uint64_t message);
    bool offer(const State& state, const Payload& message);
    bool bubble(const Payload& message);

    void carry_out(const Request& request);
    void begin(const State* from, const State* to, Change& change);
    void finish();
    void leave_down_to(std::size_t kept);
    void enter_from(std::size_t kept);
    void enter_initial();
    void transit(const State& target, const Hook* effect);
    void push(const State& target);
    void pop();
    void leave_all();
    void use(Ref<InstructionSet> instructions);

    reprise::detail::Column* machines_ = nullptr; ///< The column of machines, once that is known.
    Ref<InstructionSet> instructions_;
    const Program* program_ = nullptr;
    const Program* coming_ = nullptr; ///< What a queued `use` asks for.
    const State* handling_ = nullptr; ///< The state whose handler is running; null means the innermost.
    Change* change_ = nullptr;
    const Host* host_;
    Run* outer_;
};

/// Reads entities' clocks in a loop.
class ClockReader {
public:
    explicit ClockReader(const WorldAccess& world)
        : roster_(&world.clocks.core().roster), now_(world.clocks.core().now.tick) {}

    /// Negative while it is frozen. Precondition: the entity exists.
    [[nodiscard]] Tick running_time(Entity entity) const { return running_time(roster_->clock(entity.index)); }
    /// By entity index, until the next entity is created. Precondition: one exists.
    [[nodiscard]] const reprise::detail::Clock* all() const { return &roster_->clock(0); }
    [[nodiscard]] Tick running_time(const reprise::detail::Clock& clock) const {
        if (clock.frozen_until == 0) [[likely]]
            return now_ - clock.origin;
        return clock.frozen_on(now_) ? -1 : clock.read_on(now_);
    }

private:
    const reprise::detail::Roster* roster_;
    Tick now_;
};

} // namespace reprise::fsm::detail
